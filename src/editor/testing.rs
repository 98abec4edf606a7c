//! The whole editor without a window or a GPU, driven as a user would drive it.

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use glam::Vec3;

use super::shell::{self, Arrangement};
use super::{Action, Document, Editor, ViewKind, Viewport, theme};
use crate::level::Entity;
use crate::perception::Handle;

pub struct Rig {
    pub harness: Harness<'static, Editor>,
}

impl Rig {
    pub fn new(ron: &str) -> Self {
        Self::of(Document::from_text(ron).unwrap_or_else(|error| panic!("{error}")))
    }

    pub fn sample() -> Self {
        Self::of(Document::sample())
    }

    pub fn of(document: Document) -> Self {
        let mut editor = Editor::default();
        editor.open(document);
        // It is the slowest answer by far, and takes frames to settle.
        editor.views.hide(crate::overlay::Overlay::SeenGround);
        let builder = Harness::builder()
            .with_size([1280.0, 800.0])
            .with_step_dt(1.0 / 20.0)
            .with_context_setup(theme::install);
        let mut rig =
            Self { harness: builder.build_ui_state(|ui, editor| shell::show(editor, ui), editor) };
        rig.settle();
        rig
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state()
    }

    pub fn editor_mut(&mut self) -> &mut Editor {
        self.harness.state_mut()
    }

    /// Runs the queued input, and enough frames for every panel to catch up.
    pub fn settle(&mut self) {
        self.harness.run_steps(2);
    }

    pub fn handle(&self, name: &str) -> Handle {
        self.editor()
            .document
            .world()
            .find(name)
            .unwrap_or_else(|| panic!("no entity is named {name}"))
    }

    pub fn entity(&self, name: &str) -> &Entity {
        self.editor().document.entity(self.handle(name)).unwrap()
    }

    pub fn select(&mut self, names: &[&str]) {
        let handles: Vec<_> = names.iter().map(|name| self.handle(name)).collect();
        self.editor_mut().document.select(handles);
        self.settle();
    }

    /// Runs the action with that label.
    pub fn act(&mut self, label: &str) {
        let action = Action::find(label).unwrap_or_else(|| panic!("no action is labelled {label}"));
        assert!(action.is_enabled(self.editor()), "{label} is disabled");
        let ctx = self.harness.ctx.clone();
        action.run(self.editor_mut(), &ctx);
        self.settle();
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// The top view, unless the 3D view is alone.
    pub fn viewport(&self) -> Viewport {
        let kind = if self.editor().layout.views == Arrangement::Scene {
            ViewKind::Scene
        } else {
            ViewKind::Top
        };
        shell::last_viewport(&self.harness.ctx, kind).expect("the view has been drawn")
    }

    /// Where a point of the world is on the screen.
    pub fn pos(&self, point: impl Into<Vec3>) -> Pos2 {
        let (viewport, point) = (self.viewport(), point.into());
        viewport
            .pos(point)
            .filter(|&pos| viewport.rect.contains(pos))
            .unwrap_or_else(|| panic!("{point} is out of view"))
    }

    pub fn hover(&mut self, point: impl Into<Vec3>) {
        self.harness.hover_at(self.pos(point));
        self.settle();
    }

    /// Presses or releases a button where the pointer is.
    pub fn button(&mut self, button: PointerButton, pressed: bool) {
        let (pos, modifiers) =
            self.harness.ctx.input(|input| (input.pointer.latest_pos(), input.modifiers));
        self.harness.event(Event::PointerButton {
            pos: pos.expect("the pointer is in the window"),
            button,
            pressed,
            modifiers,
        });
        self.harness.step();
    }

    pub fn click(&mut self, point: impl Into<Vec3>) {
        self.hover(point);
        self.button(PointerButton::Primary, true);
        self.button(PointerButton::Primary, false);
        self.settle();
    }

    /// Drags with the left button, and keeps it down.
    pub fn pull(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>) {
        let (from, to) = (from.into(), to.into());
        self.hover(from);
        self.button(PointerButton::Primary, true);
        self.hover(from.midpoint(to));
        self.hover(to);
    }

    pub fn drag(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>) {
        self.pull(from, to);
        self.button(PointerButton::Primary, false);
        self.settle();
    }
}
