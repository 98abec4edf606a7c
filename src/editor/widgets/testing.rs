//! Driving widgets the way a user does.

use egui::{Key, Modifiers, Pos2, Role, Ui, Vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::editor::theme;

/// A window of that size, in the editor's theme.
pub fn harness<'a, S>(
    size: [f32; 2],
    state: S,
    show: impl FnMut(&mut Ui, &mut S) + 'a,
) -> Harness<'a, S> {
    let builder = Harness::builder().with_size(size).with_max_steps(16);
    let mut harness = builder.with_context_setup(theme::install).build_ui_state(show, state);
    harness.run();
    harness
}

/// Gestures on widgets that are found by their accessible names.
pub trait Gestures {
    /// The middle of the first input of that name.
    fn middle_of(&self, name: &str) -> Pos2;
    /// Clicks a button, row or other input.
    fn press(&mut self, name: &str);
    /// Replaces the text of a field and presses Enter.
    fn enter(&mut self, name: &str, text: &str);
    /// Presses on an input and moves in several steps, without letting go.
    fn pull(&mut self, name: &str, by: Vec2) -> Pos2;
    /// What a field shows.
    fn shown(&self, name: &str) -> String;
}

fn input<'h, S>(harness: &'h Harness<'_, S>, name: &'h str) -> egui_kittest::Node<'h> {
    use egui_kittest::kittest::NodeT;
    let is_input = |role| role == Role::Row || egui::accessibility::is_input(role);
    let mut named = harness.query_all_by_label(name);
    named
        .find(|node| is_input(node.accesskit_node().role()))
        .unwrap_or_else(|| panic!("no input is called {name:?}"))
}

impl<S> Gestures for Harness<'_, S> {
    fn middle_of(&self, name: &str) -> Pos2 {
        input(self, name).rect().center()
    }

    fn press(&mut self, name: &str) {
        input(self, name).click();
        self.run_ok();
    }

    fn enter(&mut self, name: &str, text: &str) {
        self.press(name);
        self.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.key_press(Key::Backspace);
        self.event(egui::Event::Text(text.into()));
        self.key_press(Key::Enter);
        self.run_ok();
    }

    fn pull(&mut self, name: &str, by: Vec2) -> Pos2 {
        let start = self.middle_of(name);
        self.hover_at(start);
        self.drag_at(start);
        (1..=4).for_each(|step| self.hover_at(start + by * step as f32 / 4.0));
        self.run_ok();
        start + by
    }

    fn shown(&self, name: &str) -> String {
        input(self, name).value().unwrap_or_default()
    }
}
