//! The rows for a shape, of a prop or of a species.

use egui::Ui;
use glam::Vec3;

use super::form::{Form, field, variant};
use crate::editor::files::Choice;
use crate::editor::widgets::{self, MIXED, Quantity};
use crate::level::{MeshRef, Shape};

/// Makes a solid of about that radius and height.
type Solid = fn(f32, f32) -> Shape;

const SOLIDS: [Solid; 4] = [
    |radius, height| Shape::Box { size: Vec3::new(2.0 * radius, height, 2.0 * radius) },
    |radius, height| Shape::Cylinder { radius, height },
    |radius, _| Shape::Sphere { radius },
    |radius, height| Shape::Cone { radius, height },
];

pub fn rows(ui: &mut Ui, shape: &Form<Shape>) {
    form_of_shape(ui, shape);
    variant!(shape, Shape::Box { size } => size).vector(
        ui,
        "Size",
        Quantity::SIZE,
        "Width, height and depth",
    );
    variant!(shape, Shape::Cylinder { radius, .. } | Shape::Sphere { radius } | Shape::Cone { radius, .. } => radius)
        .number(ui, "Radius", Quantity::SIZE, "At the widest");
    variant!(shape, Shape::Cylinder { height, .. } | Shape::Cone { height, .. } => height).number(
        ui,
        "Height",
        Quantity::SIZE,
        "From the base to the top",
    );
    if let Some(mesh) = variant!(shape, Shape::Mesh(mesh) => mesh).present() {
        let tip = "A glTF or GLB file, relative to the level. Add #2 to use only that mesh of it";
        field!(mesh.file).file(ui, "Mesh file", mesh_file(), tip);
        field!(mesh.stretch).vector(
            ui,
            "Stretch",
            Quantity::FACTOR,
            "A factor for each axis; a negative one mirrors",
        );
        field!(mesh.shear).vector(
            ui,
            "Shear",
            Quantity::FACTOR,
            "How far x moves with y, x with z, and y with z",
        );
    }
}

fn form_of_shape(ui: &mut Ui, shape: &Form<Shape>) {
    let Some(shared) = shape.survey("name", name) else { return };
    let current = if shared.mixed { MIXED } else { shared.value };
    widgets::row(ui, "Shape", "Every shape stands on its position", |ui| {
        widgets::dropdown(ui, "Shape", current, |ui| {
            for solid in SOLIDS {
                let chosen = name(&solid(1.0, 1.0));
                if ui.selectable_label(chosen == current, chosen).clicked() {
                    shape.change("Change shape", move |shape| {
                        if name(shape) != chosen {
                            *shape = like(shape, solid);
                        }
                    });
                }
            }
            if ui.selectable_label(current == "Mesh", "Mesh…").clicked() {
                shape.change_with_file("Shape", mesh_file(), |shape, file| {
                    *shape = Shape::Mesh(MeshRef::new(file))
                });
            }
        })
    });
}

fn mesh_file() -> Choice {
    Choice::open("Choose a mesh", &["glb", "gltf"])
}

fn name(shape: &Shape) -> &'static str {
    match shape {
        Shape::Box { .. } => "Box",
        Shape::Cylinder { .. } => "Cylinder",
        Shape::Sphere { .. } => "Sphere",
        Shape::Cone { .. } => "Cone",
        Shape::Mesh(_) => "Mesh",
    }
}

/// The solid at about the size of `old`.
fn like(old: &Shape, solid: Solid) -> Shape {
    match *old {
        Shape::Box { size } => solid(size.x.max(size.z) / 2.0, size.y),
        Shape::Cylinder { radius, height } | Shape::Cone { radius, height } => {
            solid(radius, height)
        }
        Shape::Sphere { radius } => solid(radius, 2.0 * radius),
        Shape::Mesh(_) => solid(0.5, 1.0),
    }
}
