//! The rows of a sweep and of a patrol.

use egui::Ui;
use glam::Vec3;

use crate::editor::panels::form::{Form, field, removable_row, tick_box};
use crate::editor::theme::Icon;
use crate::editor::widgets::{self, NumberField, Quantity};
use crate::level::{Entity, Patrol};

/// How far ahead of the last one a new point of a patrol lies.
const STRIDE: f32 = 4.0;

pub fn sweep_rows(ui: &mut Ui, entity: &Form<Entity>) {
    let sweep = field!(entity.sweep).some();
    field!(sweep.arc).number(
        ui,
        "Arc",
        Quantity::FULL_TURN,
        "The full swing, half of it to each side of its yaw",
    );
    field!(sweep.speed).number(ui, "Sweep speed", Quantity::TURN_RATE, "It turns left first");
    field!(sweep.pause).number(ui, "Pause", Quantity::SECONDS, "The rest at each end");
}

pub fn patrol_switch(ui: &mut Ui, entity: &Form<Entity>) {
    let Some(has) = entity.survey("patrols", |entity| entity.patrol.is_some()) else { return };
    match widgets::row(
        ui,
        "Patrol",
        "Walks it through some stops and back, again and again",
        |ui| tick_box(ui, "Patrol", &has),
    ) {
        Some(true) => entity.change("Add a patrol", |entity| {
            entity.patrol = entity.patrol.take().or_else(|| Some(first_patrol(entity)))
        }),
        Some(false) => entity.change("Remove a patrol", |entity| entity.patrol = None),
        None => {}
    }
}

/// A patrol that goes a few steps ahead and back.
fn first_patrol(entity: &Entity) -> Box<Patrol> {
    let ahead = entity.pose().forward().with_y(0.0).normalize_or(Vec3::NEG_Z);
    Box::new(Patrol { points: vec![entity.at + (STRIDE * ahead).round()], ..Patrol::default() })
}

pub fn patrol_rows(ui: &mut Ui, entity: &Form<Entity>) {
    let patrol = entity.part(
        "patrol itself",
        |entity| entity.patrol.as_deref(),
        |entity| entity.patrol.as_deref_mut(),
    );
    field!(patrol.speed).number(ui, "Walking speed", Quantity::SPEED, "Along the whole round");
    let tip = "It turns on the spot before each leg; otherwise it faces the new way at once";
    field!(patrol.turn_speed).optional_number(ui, "Turning speed", Quantity::TURN_RATE, 180.0, tip);
    let Some(count) = patrol.only().map(|patrol| patrol.points.len()) else { return };
    widgets::items_in_sight(ui, count, 2, |ui, place| {
        let label = format!("Stop {}", place + 1);
        let fields = |ui: &mut Ui| field!(patrol.points).item(place).place_fields(ui, &label);
        if removable_row(ui, &label, "A position in the world", true, fields) {
            patrol.change("Remove a stop", move |patrol| patrol.remove_stop(place));
        }
        widgets::indented(ui, |ui| wait_row(ui, &patrol, "Wait", place));
    });
    wait_row(ui, &patrol, "Wait at start", count);
    if widgets::add_row(ui, Icon::Plus, "Add a stop") {
        entity.change("Add a stop", add_stop);
    }
}

fn add_stop(entity: &mut Entity) {
    let Some(patrol) = &mut entity.patrol else { return };
    let count = patrol.points.len();
    let mut backwards = patrol.points.iter().rev().copied().chain([entity.at; 2]);
    let [last, before] = [(); 2].map(|()| backwards.next().unwrap_or_default());
    patrol.insert_stop(count, last + STRIDE * Vec3::Y.cross(last - before).normalize_or(Vec3::X));
}

fn wait_row(ui: &mut Ui, patrol: &Form<Patrol>, label: &str, place: usize) {
    let wait = patrol
        .first()
        .and_then(|patrol| patrol.waits.get(place))
        .map_or(0.0, |&wait| f64::from(wait));
    let field = NumberField::new(wait, Quantity::SECONDS);
    let (_, edit) = widgets::row(ui, label, "How long it rests there", |ui| field.show(ui, label));
    if let Some(edit) = edit {
        patrol.change("Change wait", move |patrol| {
            patrol.waits.resize(patrol.waits.len().max(place + 1), 0.0);
            patrol.waits[place] = edit.applied(wait, Quantity::SECONDS) as f32;
        });
    }
}
