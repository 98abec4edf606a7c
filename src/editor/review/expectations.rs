//! The open level's expectations, with pass or fail.

use egui::{Label, Panel, RichText, ScrollArea, Ui};

use super::{MINIMISE, add, moment, plain};
use crate::editor::Editor;
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{self, ListRow, Tone};
use crate::review::expect::Outcome;
use crate::review::words;

pub const TITLE: &str = "Expectations";

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    widgets::padded(ui, |ui| ui.horizontal(|ui| toolbar(editor, ui)));
    let count = editor.review.checks().len();
    if count == 0 {
        let hint = "Right-click a player, or a verdict in the table or on the timeline, to keep it as a test.";
        return widgets::empty_state(ui, Icon::ListChecks, "No expectations", hint);
    }
    if let Some((_, outcome)) =
        editor.review.chosen.and_then(|place| editor.review.checks().get(place))
    {
        let panel = Panel::right("expectation")
            .resizable(false)
            .exact_size(ui.available_width() * 0.42)
            .frame(theme::panel_frame(ui));
        panel.show(ui, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| widgets::padded(ui, |ui| account(outcome, ui)))
        });
    }
    widgets::list(ui, "expectations", count, None, |ui, place| row(editor, place, ui));
}

fn toolbar(editor: &mut Editor, ui: &mut Ui) {
    if editor.review.replay.is_none() {
        add::ADD.button(editor, ui);
    }
    if let Some(mut open) = editor.document.level().scene.as_ref().map(|scene| scene.open) {
        MINIMISE.button(editor, ui);
        if ui
            .checkbox(&mut open, "Still open")
            .on_hover_text("An open scene is reported without failing CI")
            .changed()
        {
            editor.edit("Mark the scene", |edit| {
                edit.settings(|level| level.scene.iter_mut().for_each(|scene| scene.open = open))
            });
        }
    }
    let (all, failing) = (editor.review.checks().len(), editor.review.failures());
    if all > 0 {
        ui.weak(format!("{} of {all} pass", all - failing));
    }
}

fn row(editor: &mut Editor, place: usize, ui: &mut Ui) {
    let (state, mut is_removed) = (&editor.review, false);
    let (expectation, outcome) = &state.checks()[place];
    let tone = if outcome.passed { Tone::Good } else { Tone::Bad };
    let detail = if outcome.passed {
        "passes".into()
    } else {
        format!("fails at {}", words::time(outcome.step))
    };
    let (text, is_own) = (
        plain(&outcome.expected),
        state.replay.is_none() && editor.document.level().expect.get(place) == Some(expectation),
    );
    let row = ListRow::new(&text)
        .tinted_icon(tone.icon(), tone.colour(ui))
        .detail(&detail)
        .selected(state.chosen == Some(place));
    let row = row.show_with(ui, |ui| {
        is_removed =
            is_own && widgets::icon_button(ui, Icon::Trash2, "Remove the expectation").clicked()
    });
    if is_removed {
        editor.review.chosen = None;
        editor.edit("Remove the expectation", |edit| {
            edit.settings(|level| drop(level.expect.remove(place)))
        });
    } else if row.clicked() && state.chosen == Some(place) {
        (editor.review.chosen, editor.sight_line) = (None, None);
    } else if row.clicked() {
        moment::look_into(editor, place);
        moment::frame_line(editor, place);
    }
}

pub fn account(outcome: &Outcome, ui: &mut Ui) {
    egui::Grid::new("account").num_columns(2).min_row_height(0.0).show(ui, |ui| {
        for (label, text) in
            outcome.account().into_iter().filter(|(label, _)| !outcome.passed || *label != "when")
        {
            ui.label(RichText::new(label).weak());
            ui.add(Label::new(plain(&text)).wrap());
            ui.end_row();
        }
    });
}
