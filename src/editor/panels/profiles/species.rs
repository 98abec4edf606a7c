//! The rows of a species.

use egui::Ui;

use crate::editor::panels::form::{Form, field};
use crate::editor::panels::shape;
use crate::editor::widgets::{Quantity, section_with};
use crate::level::{Shape, Species};

pub fn sections(ui: &mut Ui, species: &Form<Species>) {
    let (trunk, crown) = (field!(species.trunk), field!(species.crown));
    let switch =
        |ui: &mut Ui| trunk.switch(ui, "Has a trunk", Shape::Cylinder { radius: 0.3, height: 3.0 });
    section_with(ui, "Trunk", switch, |ui| match trunk.some().present() {
        Some(trunk) => shape::rows(ui, &trunk),
        None => _ = ui.weak("In a 2D level only a trunk blocks sight."),
    });
    let switch = |ui: &mut Ui| crown.switch(ui, "Has a crown", Shape::Sphere { radius: 2.0 });
    section_with(ui, "Crown", switch, |ui| match crown.some().present() {
        Some(crown) => {
            shape::rows(ui, &crown);
            field!(species.crown_base).number(
                ui,
                "Base",
                Quantity::COORDINATE,
                "How far above the tree's position the crown stands",
            );
        }
        None => _ = ui.weak("A bare trunk."),
    });
}
