//! The rows that are particular to each kind of entity.

use egui::Ui;

use super::outline;
use crate::editor::files::Choice;
use crate::editor::panels::form::{Form, field, variant};
use crate::editor::panels::shape;
use crate::editor::widgets::{Quantity, Unit};
use crate::level::{Door, Figure, Kind, Turret, Wall};

/// Trees and cameras, whose settings name other things, have modules of their own.
pub fn rows(ui: &mut Ui, kind: &Form<Kind>) {
    match kind.first() {
        Some(Kind::Player(_) | Kind::Guard(_)) => {
            figure(ui, &variant!(kind, Kind::Player(body) | Kind::Guard(body) => body))
        }
        Some(Kind::Turret(_)) => turret(ui, &variant!(kind, Kind::Turret(turret) => turret)),
        Some(Kind::Prop(_)) => shape::rows(ui, &variant!(kind, Kind::Prop(shape) => shape)),
        Some(Kind::Wall(_)) => wall(ui, &variant!(kind, Kind::Wall(wall) => wall)),
        Some(Kind::Door(_)) => door(ui, &variant!(kind, Kind::Door(door) => door)),
        Some(Kind::Floor(_)) => {
            let floor = variant!(kind, Kind::Floor(floor) => floor);
            field!(floor.thickness).number(
                ui,
                "Thickness",
                Quantity::LENGTH,
                "Downwards from its top",
            );
        }
        Some(Kind::Ramp(_)) => {
            let ramp = variant!(kind, Kind::Ramp(ramp) => ramp);
            field!(ramp.size).vector(
                ui,
                "Size",
                Quantity::SIZE,
                "Width, rise and length. It rises the way it faces",
            );
        }
        Some(Kind::Terrain(_)) => {
            let terrain = variant!(kind, Kind::Terrain(terrain) => terrain);
            let choice = Choice::open("Choose a height field", &["png"]);
            field!(terrain.file).file(
                ui,
                "Heights",
                choice,
                "A greyscale PNG of 8 or 16 bits, relative to the level",
            );
            field!(terrain.size).vector(
                ui,
                "Size",
                Quantity::SIZE,
                "The extent along X, the height of white, and the extent along Z",
            );
        }
        Some(Kind::Marker | Kind::Camera(_) | Kind::Tree(_)) | None => {}
    }
}

/// The points, openings and holes of a single wall or floor.
pub fn outline_sections(ui: &mut Ui, kind: &Form<Kind>) {
    match kind.only() {
        Some(Kind::Wall(_)) => outline::of_wall(ui, &variant!(kind, Kind::Wall(wall) => wall)),
        Some(Kind::Floor(_)) => outline::of_floor(ui, &variant!(kind, Kind::Floor(floor) => floor)),
        _ => {}
    }
}

fn figure(ui: &mut Ui, figure: &Form<Figure>) {
    field!(figure.radius).number(ui, "Radius", Quantity::SIZE, "Of its upright capsule");
    field!(figure.height).number(ui, "Height", Quantity::SIZE, "Standing, from foot to crown");
    let tip = "The share of its height that is left when it crouches";
    field!(figure.crouch).number(ui, "Crouch", Quantity::new(Unit::Share, 0.01, 1.0), tip);
}

fn turret(ui: &mut Ui, turret: &Form<Turret>) {
    field!(turret.radius).number(ui, "Radius", Quantity::SIZE, "Of its upright cylinder");
    field!(turret.height).number(ui, "Height", Quantity::SIZE, "Of its upright cylinder");
    let tip = "How fast it turns to track a target. At 0 it does not track, and keeps to its sweep";
    field!(turret.turn_rate).number(
        ui,
        "Turn rate",
        Quantity::new(Unit::DegreesASecond, 0.0, 1e6),
        tip,
    );
    field!(turret.traverse).number(
        ui,
        "Traverse",
        Quantity::FULL_TURN,
        "The full angle about its yaw that it can turn through",
    );
    let tip = "How far it can tilt above or below level";
    field!(turret.elevation).number(ui, "Elevation", Quantity::new(Unit::Degrees, 0.0, 90.0), tip);
    let tip = "Shots a second while its line is clear. At 0 it never shoots";
    field!(turret.fire_rate).number(
        ui,
        "Fire rate",
        Quantity::new(Unit::PerSecond, 0.0, 1000.0),
        tip,
    );
}

fn wall(ui: &mut Ui, wall: &Form<Wall>) {
    field!(wall.height).number(ui, "Height", Quantity::SIZE, "From its foot to its top");
    field!(wall.thickness).number(
        ui,
        "Thickness",
        Quantity::LENGTH,
        "A wall of no thickness still blocks",
    );
    field!(wall.closed).flag(ui, "Closed", "Joins the last point to the first");
}

fn door(ui: &mut Ui, door: &Form<Door>) {
    field!(door.open).flag(ui, "Open", "An open door blocks nothing");
    field!(door.width).number(ui, "Width", Quantity::SIZE, "Along its own X axis");
    field!(door.height).number(ui, "Height", Quantity::SIZE, "From its foot to its top");
    field!(door.thickness).number(
        ui,
        "Thickness",
        Quantity::LENGTH,
        "A door of no thickness still blocks",
    );
}
