//! The lints of the open level, with their quick fixes.

use egui::{RichText, Ui};

use super::{expectations, plain, row_button};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{self, ListRow, Tone};
use crate::editor::{Edit, EditError, Editor};
use crate::geometry::Bounds;
use crate::review::lints::{Change, Finding, Lint};
use crate::review::words;

pub const TITLE: &str = "Problems";

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    let (count, is_fresh) =
        (editor.review.findings().len(), editor.review.live.is_fresh(&editor.document));
    if editor.review.live.latest().is_none() {
        return widgets::empty_state(ui, Icon::Hourglass, "Looking for problems…", "");
    } else if count == 0 {
        let hint = "Gaps between walls, buried eyes, blind viewers and broken references appear here as you edit.";
        return widgets::empty_state(ui, Icon::CircleCheck, "No problems", hint);
    }
    widgets::list(ui, "problems", count, None, |ui, place| {
        let finding = &editor.review.findings()[place];
        let tone = if finding.lint == Lint::BrokenReference { Tone::Bad } else { Tone::Warning };
        let (message, mut is_fixed) = (plain(&finding.message), false);
        let row =
            ListRow::new(&message).tinted_icon(tone.icon(), tone.colour(ui)).show_with(ui, |ui| {
                if let Some(fix) = &finding.fix {
                    // A fix goes by places in the level as it was.
                    is_fixed = ui
                        .add_enabled_ui(is_fresh, |ui| {
                            row_button(ui, Icon::Wrench, &plain(&fix.label))
                        })
                        .inner
                        .clicked();
                }
            });
        if let Some(fix) = finding.fix.as_ref().filter(|_| is_fixed).cloned() {
            editor.edit(&plain(&fix.label), |edit| apply(edit, fix.change));
        } else if row.clicked() {
            reveal(editor, finding.clone());
        }
    });
}

fn apply(edit: &mut Edit, change: Change) -> Result<(), EditError> {
    match change {
        Change::ReplaceEntity(place, mended) => edit
            .entity(edit.handle_at(place).ok_or(EditError::Removed)?, |entity| *entity = *mended),
        Change::RemoveEntities(places) => {
            let entities: Vec<_> =
                places.into_iter().filter_map(|place| edit.handle_at(place)).collect();
            edit.remove(&entities)
        }
        Change::Respell { .. } => {
            let mut level = edit.level().clone();
            change.apply(&mut level);
            edit.replace_level(level)
        }
        other => edit.settings(|level| other.apply(level)),
    }
}

fn reveal(editor: &mut Editor, finding: Finding) {
    let culprit = finding.entities.first().and_then(|name| editor.document.world().find(name));
    editor.document.select(culprit);
    if let Some(at) = finding.at {
        editor.frame(Bounds::point(at.as_dvec3()));
    }
}

/// The counts of problems and failing expectations, for the status bar.
pub fn status(editor: &mut Editor, ui: &mut Ui) {
    let counts = [
        (editor.review.findings().len(), "problem", Tone::Warning, TITLE),
        (editor.review.failures(), "failing expectation", Tone::Bad, expectations::TITLE),
    ];
    for (count, noun, tone, tab) in counts.into_iter().filter(|(count, ..)| *count > 0) {
        let (text, colour) = (words::count(count, noun), tone.colour(ui));
        let button = egui::Button::new((
            theme::icon(tone.icon()).color(colour),
            RichText::new(&text).color(colour),
        ))
        .frame(false);
        if ui.add(button).accessible_name(&text).clicked() {
            editor.layout.open_tab(tab);
        }
    }
}
