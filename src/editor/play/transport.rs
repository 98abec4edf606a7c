//! The controls of time.

use egui::{Align, Layout, RichText, Slider, Ui, UiBuilder};

use super::actions::{self, BACK, FORGET, FORWARD, NEXT_DIFFERENCE, PLAY, REWIND, STOP, TAKE_OVER};
use super::link::Difference;
use super::{controls, show};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{self, Quantity, Tone};
use crate::editor::{Editor, Viewport};
use crate::play::{seconds_at, step_at};

const SPEEDS: [(f32, &str); 6] =
    [(0.1, "0.1×"), (0.25, "0.25×"), (0.5, "0.5×"), (1.0, "1×"), (2.0, "2×"), (8.0, "8×")];
/// Widths in points.
const FIELD: f32 = 72.0;

pub fn toolbar(editor: &mut Editor, ui: &mut Ui) {
    play_button(editor, ui);
    STOP.icon_button(editor, ui);
    TAKE_OVER.icon_button(editor, ui);
    if editor.play.session.is_some() {
        let time = RichText::new(format!("{:.2} s", seconds_at(editor.play.step()))).monospace();
        ui.label(time.color(theme::colours(ui).accent));
    }
}

fn play_button(editor: &mut Editor, ui: &mut Ui) {
    PLAY.icon(if editor.play.is_playing() { Icon::Pause } else { Icon::Play })
        .icon_button(editor, ui);
}

/// The row above the timeline.
pub fn bar(editor: &mut Editor, ui: &mut Ui) {
    ui.horizontal(|ui| {
        for action in [REWIND, BACK, FORWARD] {
            action.icon_button(editor, ui);
        }
        let mut seconds = seconds_at(editor.play.step()) as f32;
        if field(ui, |ui| widgets::number(ui, "Time", &mut seconds, Quantity::SECONDS).changed()) {
            show(editor, step_at(seconds));
        }
        field(ui, |ui| widgets::choice(ui, "Playback speed", &mut editor.play.speed, &SPEEDS));
        scrubber(editor, ui);
    });
}

fn field<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.allocate_ui(egui::vec2(FIELD, theme::ROW_HEIGHT), contents).inner
}

fn scrubber(editor: &mut Editor, ui: &mut Ui) {
    let Some(session) = &editor.play.session else { return };
    let (mut step, range) =
        (session.playhead, session.start().min(session.playhead)..=session.length);
    ui.spacing_mut().slider_width = ui.available_width().max(FIELD);
    let response = ui.add(Slider::new(&mut step, range).show_value(false).smart_aim(false));
    response.widget_info(|| egui::WidgetInfo::slider(true, seconds_at(step), "Scrubber"));
    if response.changed() {
        show(editor, step);
    }
}

/// Whose run this is, from the right.
pub fn standing(editor: &mut Editor, ui: &mut Ui, differences: &[Difference]) {
    let Some(session) = &editor.play.session else { return };
    let is_behind = !session.is_caught_up() && session.playhead >= session.start();
    let progress = is_behind.then(|| {
        let share =
            (session.log.end - session.start()) * 100 / (session.playhead + 1 - session.start());
        format!("Working out the run: {share} %")
    });
    if editor.play.link.is_some() {
        return game_standing(editor, ui, differences, progress);
    }
    if actions::is_driving(editor) {
        widgets::badge(ui, Tone::Bad, "Recording");
    } else if session.simulation.recorded_keys().next().is_some() {
        FORGET.icon_button(editor, ui);
        widgets::badge(ui, Tone::Neutral, "Recorded run");
    }
    if let Some(progress) = progress {
        widgets::badge(ui, Tone::Neutral, &progress);
    }
}

fn game_standing(
    editor: &mut Editor,
    ui: &mut Ui,
    differences: &[Difference],
    progress: Option<String>,
) {
    let Some(link) = &mut editor.play.link else { return };
    if link.is_live(ui) {
        link.follows ^=
            widgets::icon_toggle(ui, Icon::Radio, "Follow the game", link.follows).clicked();
        widgets::badge(ui, Tone::Bad, "Live");
    }
    if let Some(fault) = &link.fault {
        widgets::badge(ui, Tone::Bad, "Damaged")
            .on_hover_text(format!("It is shown up to the damage: {fault}"));
    }
    let name = link.name();
    if !differences.is_empty() {
        NEXT_DIFFERENCE.icon_button(editor, ui);
    }
    let (tone, verdict) = match (progress, differences.len()) {
        (Some(progress), _) => (Tone::Neutral, progress),
        (_, 0) => (Tone::Good, "Same verdicts as the game".into()),
        (_, 1) => (Tone::Warning, "1 difference from the game".into()),
        (_, count) => {
            (Tone::Warning, format!("{} differences from the game", widgets::grouped(count)))
        }
    };
    widgets::badge(ui, tone, &verdict).on_hover_text(name);
}

/// Names the keys over a view while they steer.
pub fn key_hints(editor: &mut Editor, viewport: &Viewport, ui: &mut Ui) {
    if !actions::is_driving(editor) {
        return;
    }
    let place = UiBuilder::new()
        .max_rect(viewport.rect.shrink(theme::PADDING))
        .layout(Layout::top_down(Align::Min));
    let mut ui = ui.new_child(place);
    theme::floating_frame(&ui).show(&mut ui, |ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.horizontal_wrapped(|ui| {
            for (key, effect) in controls::KEYS {
                ui.label(theme::bold(key));
                ui.weak(effect);
            }
        });
    });
}
