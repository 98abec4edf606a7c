//! The rows of a lens.

use egui::Ui;

use crate::editor::panels::form::{Form, Variant, field, variant};
use crate::editor::theme::Icon;
use crate::editor::widgets::{self, Quantity, Unit, section};
use crate::level::{Cull, Lens, Name, Occluders, Response};

const CULL: [Variant<Cull>; 3] = [
    (Cull::Boxes, "Boxes", "Draws what has its bounding box in the frustum"),
    (Cull::Spheres, "Spheres", "Draws what has its bounding sphere in the frustum"),
    (
        Cull::Angle,
        "Angle",
        "One dot product on each position. It drops large things that still show",
    ),
];

const OCCLUDERS: [Variant<Occluders>; 3] = [
    (Occluders::Silhouette, "Silhouette", "Whatever hides any part of the focus"),
    (Occluders::Ray, "Ray", "Whatever meets the line to the focus's centre"),
    (Occluders::Venn { scale: 1.0 }, "Venn", "Whatever stands near both the camera and the focus"),
];

const RESPONSES: [Variant<Response>; 3] = [
    (Response::Fade { opacity: 0.25 }, "Fade", "Occluders turn see-through"),
    (Response::Hide, "Hide", "Occluders are not drawn"),
    (Response::PullIn, "Pull in", "The camera moves towards the focus until it is clear"),
];

pub fn main_rows(ui: &mut Ui, lens: &Form<Lens>) {
    let tip = "The picture's height. With it, the lens has no perspective";
    field!(lens.ortho).optional_number(ui, "Orthographic", Quantity::SIZE, 20.0, tip);
    if lens.first().is_some_and(|lens| lens.ortho.is_none()) {
        field!(lens.fov_y).number(
            ui,
            "Field of view",
            Quantity::new(Unit::Degrees, 1.0, 179.0),
            "The full vertical angle",
        );
    }
    field!(lens.aspect).number(
        ui,
        "Aspect",
        Quantity::new(Unit::Plain, 0.05, 20.0),
        "Width over height: 1.778 is 16:9",
    );
    let pushing_far = lens.mended(|lens| lens.far = lens.far.max(beyond(lens.near)));
    field!(pushing_far.near).number(ui, "Near plane", Quantity::LENGTH, "Nothing nearer is drawn");
    field!(pushing_far.far).number(
        ui,
        "Far plane",
        Quantity::SIZE,
        "Nothing further is drawn. It stays beyond the near plane",
    );
}

fn beyond(near: f32) -> f32 {
    (near + 0.01).max(near.next_up())
}

pub fn sections(ui: &mut Ui, lens: &Form<Lens>, layers: &[Name]) {
    section(ui, "Culling", |ui| culling(ui, lens));
    section(ui, "Occlusion", |ui| occlusion(ui, lens, layers));
}

fn culling(ui: &mut Ui, lens: &Form<Lens>) {
    field!(lens.cull).variants(ui, "Cull by", &CULL, "How it decides what to draw");
    field!(lens.margin).number(
        ui,
        "Margin",
        Quantity::LENGTH,
        "Bounds grow by this first, so that shadow casters stay drawn",
    );
    let distances = field!(lens.lod);
    let Some(all) = distances.first() else { return };
    for place in 0..all.len() {
        let label = format!("Detail {} from", place + 1);
        // Each stays between its neighbours, so that the distances keep rising.
        let nearest = place.checked_sub(1).map_or(0.0, |before| all[before].into());
        let furthest =
            all.get(place + 1).map_or(Quantity::LENGTH.clamp(f64::MAX), |&next| next.into());
        distances.item_row(
            ui,
            &label,
            "The distance at which this level of detail starts",
            place,
            0,
            |ui, distance| {
                distance.number_field(
                    ui,
                    &label,
                    Quantity::new(Unit::Metres, nearest, furthest),
                    |field| field,
                );
            },
        );
    }
    if widgets::add_row(ui, Icon::Plus, "Add a level") {
        distances.change("Add a level of detail", |all| {
            all.push(all.last().map_or(40.0, |last| last + 50.0))
        });
    }
}

fn occlusion(ui: &mut Ui, lens: &Form<Lens>, layers: &[Name]) {
    let (occluders, response) = (field!(lens.occluders), field!(lens.response));
    occluders.variants(ui, "Find by", &OCCLUDERS, "How it finds what hides the focus");
    let tip = "The radius of both circles, as a multiple of the distance from camera to focus";
    variant!(occluders, Occluders::Venn { scale } => scale).number(
        ui,
        "Venn scale",
        Quantity::SCALE,
        tip,
    );
    response.variants(ui, "Response", &RESPONSES, "What it does about occluders");
    variant!(response, Response::Fade { opacity } => opacity).number(
        ui,
        "Faded opacity",
        Quantity::SHARE,
        "What is left of an occluder",
    );
    field!(lens.exempt).layers(ui, "Exempt", layers, "The layers, or kinds, that never occlude");
    field!(lens.fade_out).number(
        ui,
        "Fade out",
        Quantity::SECONDS,
        "The time that an occluder takes to fade away",
    );
    field!(lens.fade_hold).number(
        ui,
        "Hold",
        Quantity::SECONDS,
        "It stays faded this long once out of the way, so nothing flickers",
    );
    field!(lens.fade_in).number(
        ui,
        "Fade in",
        Quantity::SECONDS,
        "The time that it then takes to come back",
    );
}
