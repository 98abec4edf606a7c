//! The strip over a view that says which scene is shown, and whether it passes.

use egui::{Align, Label, Layout, Ui, UiBuilder};

use super::{plain, shown_scene};
use crate::editor::theme::{self, Icon, PADDING};
use crate::editor::widgets::{self, Tone};
use crate::editor::{Editor, ViewKind, Viewport};

const WIDEST: f32 = 460.0;

pub fn show(editor: &mut Editor, viewport: &Viewport, ui: &mut Ui) {
    let is_first_view = viewport.kind == ViewKind::Top || !editor.layout.shows_view(ViewKind::Top);
    let Some(note) = shown_scene(editor).filter(|_| is_first_view).map(|scene| scene.note.clone())
    else {
        return;
    };
    let room = viewport.rect.shrink(PADDING);
    let mut ui = ui.new_child(
        UiBuilder::new()
            .max_rect(room.with_max_x(room.right().min(room.left() + WIDEST)))
            .layout(Layout::top_down(Align::Min)),
    );
    theme::floating_frame(&ui).show(&mut ui, |ui| {
        ui.horizontal(|ui| heading(editor, ui));
        if !note.is_empty() {
            ui.add(Label::new(note.lines().next().unwrap_or_default()).truncate())
                .on_hover_text(&note);
        }
        if let Some((_, outcome)) =
            editor.review.checks().iter().find(|(_, outcome)| !outcome.passed)
        {
            ui.weak(plain(&format!("{}: {}", outcome.evidence.happened, outcome.evidence.why)));
        }
    });
}

fn heading(editor: &mut Editor, ui: &mut Ui) {
    let state = &editor.review;
    if !state.checks().is_empty() {
        let (tone, word) =
            if state.failures() > 0 { (Tone::Bad, "fails") } else { (Tone::Good, "passes") };
        widgets::badge(ui, tone, word);
    }
    let Some(replay) = &state.replay else {
        ui.label(theme::bold("Bug scene"));
        return;
    };
    ui.label(theme::bold(format!(
        "Replaying {}",
        replay.file.file_name().unwrap_or_default().display()
    )));
    if widgets::icon_button(ui, Icon::X, "Stop replaying").clicked() {
        super::replay::stop(editor);
    }
}
