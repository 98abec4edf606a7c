//! The whole editor, driven through its window's events.

mod building;
mod commands;
mod handles;
mod manual;
mod monkey;
mod selecting;
mod window;

use glam::Vec3;

use super::testing::Rig;
use super::{Document, TopCamera};
use crate::level::{Kind, Wall};

fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// A level with those fields, seen from above at 20 points to the metre, round the origin.
fn rig(fields: &str) -> Rig {
    let mut rig = Rig::new(&format!("Level(version: 1, {fields})"));
    rig.editor_mut().cameras.set_top(TopCamera::default());
    rig.settle();
    rig
}

impl Rig {
    fn document(&self) -> &Document {
        &self.editor().document
    }

    fn selected(&self) -> Vec<&str> {
        self.document()
            .selection()
            .iter()
            .map(|entity| self.document().world().name(entity).unwrap())
            .collect()
    }

    fn wall(&self, name: &str) -> &Wall {
        let Kind::Wall(wall) = &self.entity(name).kind else { panic!("{name} is no wall") };
        wall
    }

    fn sees(&self, viewer: &str, target: &str) -> bool {
        self.document().world().eye(self.handle(viewer)).unwrap().sees(self.handle(target))
    }

    /// Undoes everything, and counts the steps.
    fn undo_all(&mut self) -> usize {
        std::iter::from_fn(|| self.document().undo_label().is_some().then(|| self.act("Undo")))
            .count()
    }

    fn hold_modifiers(&mut self, modifiers: egui::Modifiers) {
        self.harness.event(egui::Event::ModifiersChanged(modifiers));
        self.harness.step();
    }

    fn double_click(&mut self, point: Vec3) {
        // Long enough after any earlier click not to make a triple one.
        self.harness.run_steps(14);
        self.hover(point);
        [true, false, true, false]
            .into_iter()
            .for_each(|pressed| self.button(egui::PointerButton::Primary, pressed));
        self.settle();
    }
}
