//! What is said of the entity under the pointer: for a player, who sees it and why the others do not.

use egui::{Grid, Response, RichText, Tooltip, Ui};

use crate::editor::Editor;
use crate::editor::theme::{self, Icon};
use crate::perception::{Handle, Verdict, World};

const MOST_ROWS: usize = 10;

pub fn tooltip(editor: &Editor, entity: Handle, response: &Response) {
    let world = editor.shown_world();
    let Some(entity) = editor.to_shown(entity) else { return };
    let watchers = world.viewers().filter_map(|viewer| {
        Some((viewer, world.eye(viewer).filter(|eye| eye.looks_for(entity))?.verdict(entity)?))
    });
    let mut verdicts: Vec<_> = watchers.collect();
    verdicts.sort_by(|(_, a), (_, b)| {
        b.is_seen().cmp(&a.is_seen()).then(a.distance.total_cmp(&b.distance))
    });
    // Verdicts show at once. A mere name waits until the pointer rests.
    let tooltip = if verdicts.is_empty() {
        Tooltip::for_enabled(response)
    } else {
        Tooltip::always_open(
            response.ctx.clone(),
            response.layer_id,
            response.id,
            egui::PopupAnchor::Pointer,
        )
    };
    tooltip.at_pointer().gap(18.0).width(480.0).show(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.horizontal(|ui| {
            ui.label(theme::bold(world.name(entity).unwrap_or_default()));
            match verdicts.iter().filter(|(_, verdict)| verdict.is_seen()).count() {
                _ if verdicts.is_empty() => ui.weak(world.layer(entity).unwrap_or_default()),
                0 => ui.colored_label(theme::colours(ui).good, "is not seen"),
                count => ui.colored_label(
                    theme::colours(ui).bad,
                    format!("is seen by {count} of {}", verdicts.len()),
                ),
            };
        });
        if !verdicts.is_empty() {
            rows(world, &verdicts, ui);
        }
    });
}

fn rows(world: &World, verdicts: &[(Handle, Verdict)], ui: &mut Ui) {
    Grid::new("verdicts").min_col_width(0.0).min_row_height(0.0).spacing([8.0, 3.0]).show(
        ui,
        |ui| {
            for (viewer, verdict) in verdicts.iter().take(MOST_ROWS) {
                let colours = theme::colours(ui);
                let (icon, colour) = if verdict.is_seen() {
                    (Icon::Eye, colours.bad)
                } else {
                    (Icon::EyeOff, colours.weak)
                };
                ui.label(theme::icon(icon).color(colour));
                ui.label(world.name(*viewer).unwrap_or_default());
                ui.label(RichText::new(verdict.explain(world)).color(colour));
                ui.end_row();
            }
        },
    );
    if verdicts.len() > MOST_ROWS {
        ui.weak(format!("and {} more, farther away", verdicts.len() - MOST_ROWS));
    }
}
