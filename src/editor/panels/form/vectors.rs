//! Rows for sizes and places.

use std::ops::IndexMut;

use egui::Ui;
use glam::{Vec2, Vec3};

use super::Form;
use crate::editor::theme::GAP;
use crate::editor::widgets::{self, Quantity};
use crate::level::YAxis;

/// One field of a vector.
struct Component {
    name: &'static str,
    /// Its place in the vector.
    place: usize,
    /// The axis of the world that it runs along.
    axis: usize,
    mirrored: bool,
}

const fn component(name: &'static str, place: usize, axis: usize) -> Component {
    Component { name, place, axis, mirrored: false }
}

const SPACE: [Component; 3] = [component("X", 0, 0), component("Y", 1, 1), component("Z", 2, 2)];
const GROUND: [Component; 2] = [component("X", 0, 0), component("Z", 1, 2)];

impl<T: IndexMut<usize, Output = f32> + 'static> Form<'_, T> {
    fn components(&self, ui: &mut Ui, name: &str, quantity: Quantity, components: &[Component]) {
        let width = (ui.available_width() + GAP) / components.len() as f32 - GAP;
        for &Component { name: letter, place, axis, mirrored } in components {
            let part =
                self.part(place, move |all| Some(&all[place]), move |all| Some(&mut all[place]));
            part.number_field(ui, &format!("{name} {letter}"), quantity, |field| {
                field.width(width).axis(axis).mirrored(mirrored)
            });
        }
    }

    /// A 2D game's y, which runs along Z, when the level states its pixels.
    fn game_y(&self, place: usize) -> Option<Component> {
        self.pixels
            .map(|pixels| Component { mirrored: pixels.y == YAxis::Up, ..component("Y", place, 2) })
    }
}

impl Form<'_, Vec3> {
    /// A row for X, Y and Z.
    pub fn vector(&self, ui: &mut Ui, label: &str, quantity: Quantity, tip: &str) {
        if self.first().is_some() {
            widgets::row(ui, label, tip, |ui| self.components(ui, label, quantity, &SPACE));
        }
    }

    /// The fields of a position: X, Y and Z, or a 2D game's x and y and then the height.
    pub fn place_fields(&self, ui: &mut Ui, name: &str) {
        let components =
            self.game_y(2).map_or(SPACE, |y| [component("X", 0, 0), y, component("height", 1, 1)]);
        self.components(ui, name, Quantity::COORDINATE, &components);
    }
}

impl Form<'_, Vec2> {
    /// A row for the extent along X and Z.
    pub fn extent(&self, ui: &mut Ui, label: &str, tip: &str) {
        widgets::row(ui, label, tip, |ui| self.components(ui, label, Quantity::SIZE, &GROUND));
    }

    /// The fields of a point on the ground: X and Z, or a 2D game's x and y.
    pub fn place_fields(&self, ui: &mut Ui, name: &str) {
        let components = self.game_y(1).map_or(GROUND, |y| [component("X", 0, 0), y]);
        self.components(ui, name, Quantity::COORDINATE, &components);
    }
}
