//! What the three tabs are built from.

use egui::{Align, Grid, Layout, Panel, ProgressBar, RichText, ScrollArea, Ui};
use glam::Vec3;

use super::runner::{Pass, Runner, Status};
use crate::editor::Editor;
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{self, Tone};
use crate::level::Name;
use crate::perception::World;
use crate::review::study::Replay;
use crate::review::words;

/// A drop-down offers so many names at most.
const MOST_NAMES: usize = 200;

/// The column of settings at the left of a tab.
pub fn settings(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Panel::left("settings")
        .frame(theme::panel_frame(ui))
        .resizable(false)
        .exact_size(268.0)
        .show(ui, |ui| scrolled(ui, "settings", contents));
}

pub fn scrolled(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical()
        .id_salt(name)
        .auto_shrink(false)
        .show(ui, |ui| widgets::padded(ui, contents));
}

/// How far the work has got, a way to stop it, and the pin that keeps the overlay.
pub fn status<Request: Clone + PartialEq + Send + 'static, T: Send + Sync + 'static>(
    ui: &mut Ui,
    runner: &mut Runner<Request, T>,
    is_pinned: &mut bool,
) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            *is_pinned ^= widgets::icon_toggle(
                ui,
                Icon::Pin,
                "Keep the overlay when this tab is closed",
                *is_pinned,
            )
            .clicked();
            let (tone, text) = match runner.status() {
                Status::Working(pass, share) => {
                    if widgets::icon_button(ui, Icon::X, "Cancel").clicked() {
                        runner.cancel();
                    }
                    let doing = if pass == Pass::Coarse { "First look" } else { "Refining" };
                    ui.add(
                        ProgressBar::new(share)
                            .desired_height(theme::ROW_HEIGHT - 4.0)
                            .corner_radius(theme::RADIUS)
                            .text(doing),
                    );
                    return;
                }
                Status::Cancelled => {
                    if widgets::icon_button(ui, Icon::RefreshCw, "Go on").clicked() {
                        runner.resume();
                    }
                    (Tone::Warning, "Cancelled: coarse or out of date")
                }
                Status::Done => (Tone::Neutral, "Up to date"),
            };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(RichText::new(text).color(tone.colour(ui)))
            });
        });
    });
}

/// The result or, in its place, why there is none.
pub fn result<Request: Clone + PartialEq + Send + 'static, T: Send + Sync + 'static>(
    ui: &mut Ui,
    runner: &Runner<Request, T>,
) -> Option<std::sync::Arc<T>> {
    if let Some(refusal) = runner.refusal() {
        widgets::padded(ui, |ui| widgets::notice(ui, Tone::Bad, &sentence(&refusal.to_string())));
    }
    runner.result()
}

/// A report's words as they read in a panel.
pub fn sentence(text: &str) -> String {
    let (plain, starts_with_name) = (words::plain(text), text.starts_with('`'));
    let (first, rest) =
        plain.split_at_checked(usize::from(!starts_with_name)).unwrap_or(("", &plain));
    format!("{}{rest}.", first.to_uppercase())
}

/// The entity that was chosen, while it is there; or else the first of some layers.
pub fn chosen_or_first(world: &World, chosen: Option<&Name>, layers: &[&str]) -> Option<Name> {
    let first = || layers.iter().flat_map(|layer| world.on_layer(layer)).next();
    world.name(chosen.and_then(|name| world.find(name)).or_else(first)?).map(Name::from)
}

/// A row that chooses among the selected entities and those on some layers.
pub fn entity_row(
    editor: &Editor,
    ui: &mut Ui,
    label: &str,
    current: Option<&Name>,
    layers: &[&str],
) -> Option<Name> {
    let (world, mut chosen) = (editor.document.world(), None);
    widgets::row(ui, label, "To choose one that is not listed, select it first", |ui| {
        widgets::dropdown(ui, label, current.map_or("None", Name::as_str), |ui| {
            let others = editor.document.selection().iter().filter(|&entity| {
                world.layer(entity).is_some_and(|layer| !layers.contains(&layer))
            });
            let entities = layers
                .iter()
                .flat_map(|layer| world.on_layer(layer).take(MOST_NAMES))
                .chain(others.take(MOST_NAMES));
            for name in entities.filter_map(|entity| world.name(entity)) {
                if ui
                    .selectable_label(current.is_some_and(|current| current == name), name)
                    .clicked()
                {
                    chosen = Some(name.into());
                }
            }
        });
    });
    chosen
}

pub fn table<const COLUMNS: usize>(
    ui: &mut Ui,
    headers: [&str; COLUMNS],
    rows: impl IntoIterator<Item = [String; COLUMNS]>,
) {
    Grid::new(headers)
        .striped(true)
        .min_row_height(0.0)
        .spacing([2.0 * theme::PADDING, theme::GAP])
        .show(ui, |ui| {
            headers.iter().for_each(|header| _ = ui.label(RichText::new(*header).weak()));
            ui.end_row();
            for row in rows {
                row.into_iter().for_each(|cell| _ = ui.label(cell));
                ui.end_row();
            }
        });
}

pub fn exposures(ui: &mut Ui, replay: &Replay) {
    let rows = replay.exposures.iter().map(|exposure| {
        let found = exposure.first_found.map_or("never".into(), |found| words::seconds(found.time));
        [
            exposure.viewer.to_string(),
            words::seconds(exposure.seconds),
            words::seconds(exposure.first_seen.time),
            found,
            exposure.shots.to_string(),
        ]
    });
    if !replay.exposures.is_empty() {
        table(ui, ["Viewer", "In sight", "First seen", "First found", "Shots"], rows);
    }
}

/// Brings a place into the views.
pub fn go_to(editor: &mut Editor, place: Vec3) {
    editor.frame(crate::geometry::Bounds::point(place.as_dvec3()).grown(9.0));
}

/// The strip that chooses among a tab's pages.
pub fn pages<T: Copy + PartialEq>(ui: &mut Ui, open: &mut T, pages: &[(T, &str)]) {
    widgets::tab_strip(ui, |ui| {
        for &(page, title) in pages {
            if widgets::tab(ui, None, title, *open == page).clicked() {
                *open = page;
            }
        }
    });
}
