//! The right panel: the selected entities, an open profile, or else the level's own settings.

mod entities;
mod kinds;
mod level;
mod links;
mod motion;
mod outline;
mod properties;
mod subjects;

use egui::{ScrollArea, Ui};

use super::form::{self, Form};
use super::profiles;
use crate::editor::theme::{self, GAP, Icon};
use crate::editor::{Editor, widgets};
use crate::level::Level;
pub use subjects::{State, conclude};

pub fn inspector(editor: &mut Editor, ui: &mut Ui) {
    let profile = profiles::opened(editor);
    // What is half typed for one subject must not reach the next.
    let subject =
        (editor.document.selection().revision(), profile.as_ref().map(profiles::Open::key));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        // A field that needs more room must not widen the panel.
        ui.set_max_width(ui.available_width());
        ui.push_id(subject, |ui| match profile {
            Some(profile) => profile.show(editor, ui),
            None if editor.document.selection().is_empty() => level::show(editor, ui),
            None => entities::show(editor, ui),
        });
    });
    conclude(editor, ui.ctx());
}

/// The top of the panel: what is being inspected.
pub fn title(ui: &mut Ui, icon: Icon, rest: impl FnOnce(&mut Ui)) {
    widgets::padded(ui, |ui| {
        ui.add_space(GAP - 2.0);
        ui.horizontal(|ui| {
            ui.label(theme::icon(icon).size(18.0).color(theme::colours(ui).accent));
            rest(ui);
        });
    });
}

/// Shows a form for everything but the entities, and applies what the user does in it.
pub fn settings_form(editor: &mut Editor, ui: &mut Ui, show: impl FnOnce(&mut Ui, &Form<Level>)) {
    let level = editor.document.level();
    for change in form::one(level, level.pixels, |form| show(ui, form)) {
        subjects::begin_drag(editor, ui, &change);
        change.when_ready(editor, |editor, change| {
            _ = editor.tweak(&change.label, |edit| edit.settings(change.apply))
        });
    }
}
