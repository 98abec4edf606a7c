//! The rows of a sight.

use egui::Ui;

use crate::editor::panels::form::{Form, Variant, field};
use crate::editor::widgets::{self, Quantity, Unit, folded_section};
use crate::level::{Detect, Name, Peripheral, Sight};

const DETECT: [Variant<Detect>; 2] = [
    (Detect::Body, "Any part of the body", "Seen as soon as part of it shows"),
    (Detect::Centre, "The centre", "One line to its middle, as most engine scripts do"),
];

pub fn main_rows(ui: &mut Ui, sight: &Form<Sight>, layers: &[Name]) {
    field!(sight.fov).number(
        ui,
        "Angle",
        Quantity::FULL_TURN,
        "The full angle of view, half of it to each side",
    );
    field!(sight.range).number(ui, "Range", Quantity::LENGTH, "How far it sees, from the eye");
    let tip = "Replaces the round cone with separate horizontal and vertical limits";
    field!(sight.fov_vertical).optional_number(
        ui,
        "Vertical angle",
        Quantity::HALF_TURN,
        60.0,
        tip,
    );

    field!(sight.eye).number(
        ui,
        "Eye height",
        Quantity::COORDINATE,
        "Straight above the viewer's position",
    );
    let tip = "Moves the eye along the viewer's own axes, as to the end of a barrel; −Z is ahead";
    field!(sight.offset).vector(ui, "Eye offset", Quantity::COORDINATE, tip);
    field!(sight.detect).variants(ui, "Detects", &DETECT, "What of a target must show");
    field!(sight.min_exposure).number(
        ui,
        "Least exposure",
        Quantity::SHARE,
        "The share of a body that must show; 0 is any part",
    );
    field!(sight.targets).layers(
        ui,
        "Looks for",
        layers,
        "The layers whose entities are its targets",
    );
    field!(sight.ignore).layers(
        ui,
        "Sees through",
        layers,
        "The layers that do not block it, such as glass",
    );
}

pub fn sections(ui: &mut Ui, sight: &Form<Sight>) {
    folded_section(ui, "Awareness", |ui| awareness(ui, sight));
    folded_section(ui, "Cone", |ui| cone(ui, sight));
}

fn awareness(ui: &mut Ui, sight: &Form<Sight>) {
    let tip = "To find a target that is near, central and fully exposed; 0 is at once";
    field!(sight.awareness.fill).number(ui, "Time to find", Quantity::SECONDS, tip);
    field!(sight.awareness.drain).number(
        ui,
        "Time to lose",
        Quantity::SECONDS,
        "To lose a found target that is out of sight",
    );
    let range = sight.first().map_or(0.0, |sight| sight.range);
    let tip = "How far it keeps a target that it has found; otherwise its range";
    field!(sight.keep_range).optional_number(
        ui,
        "Keep range",
        Quantity::LENGTH,
        (1.25 * range).round(),
        tip,
    );
    field!(sight.close).optional_number(
        ui,
        "Close zone",
        Quantity::LENGTH,
        1.5,
        "Within this distance it sees all round",
    );
    let peripheral = field!(sight.peripheral);
    widgets::row(
        ui,
        "Peripheral zone",
        "A wider zone in which awareness fills more slowly",
        |ui| {
            peripheral.switch(ui, "Use peripheral zone", Peripheral::default());
        },
    );
    let zone = peripheral.some();
    field!(zone.fov).number(
        ui,
        "Zone angle",
        Quantity::FULL_TURN,
        "The full angle of the peripheral zone",
    );
    field!(zone.range).number(
        ui,
        "Zone range",
        Quantity::LENGTH,
        "How far the peripheral zone reaches",
    );
    field!(zone.strength).number(
        ui,
        "Zone strength",
        Quantity::SHARE,
        "How fast awareness fills there, against the main cone",
    );
    let tip = "How far to either side of the aim a target is picked";
    field!(sight.aim_assist).number(ui, "Aim assist", Quantity::HALF_TURN, tip);
}

fn cone(ui: &mut Ui, sight: &Form<Sight>) {
    let colour = field!(sight.cone.colour);
    if let Some(&(mut rgb)) = colour.first() {
        widgets::row(ui, "Colour", "Of its cone and seen ground. This changes no verdict", |ui| {
            ui.spacing_mut().interact_size.x = ui.available_width();
            if ui.color_edit_button_srgb(&mut rgb).changed() {
                colour.set("Colour", rgb);
            }
        });
    }
    field!(sight.cone.opacity).number(ui, "Opacity", Quantity::SHARE, "Of its cone");
    let tip = "The most triangles that the cone's mesh may have";
    field!(sight.cone.max_triangles).optional_number(
        ui,
        "Triangle cap",
        Quantity::new(Unit::Count, 3.0, 1e6),
        40,
        tip,
    );
    let tip = "Shows a classic fan of that many rays beside the exact cone, as an engine script would draw it";
    field!(sight.cone.detail).optional_number(
        ui,
        "Ray fan",
        Quantity::new(Unit::Count, 2.0, 1e5),
        32,
        tip,
    );
}
