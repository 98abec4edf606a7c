//! The points of a wall or floor, and the holes in it.

use egui::Ui;
use glam::Vec2;

use crate::editor::panels::form::{Form, field};
use crate::editor::theme::Icon;
use crate::editor::widgets::{self, Quantity, section_with};
use crate::level::{Floor, Opening, Wall};

pub fn of_wall(ui: &mut Ui, wall: &Form<Wall>) {
    let add = |ui: &mut Ui| {
        if widgets::icon_button(ui, Icon::Grid2x2, "Add a window").clicked() {
            wall.change("Add a window", |wall| {
                add_opening(wall, Opening { width: 1.2, sill: 1.0, height: 1.2, along: 0.0 })
            });
        }
        if widgets::icon_button(ui, Icon::DoorOpen, "Add a doorway").clicked() {
            wall.change("Add a doorway", |wall| add_opening(wall, Opening::default()));
        }
    };
    section_with(ui, "Openings", add, |ui| openings(ui, &field!(wall.openings)));
    let points = field!(wall.points);
    section_with(
        ui,
        "Points",
        |ui| add_point(ui, &points),
        |ui| point_rows(ui, &points, "Point", 2),
    );
}

pub fn of_floor(ui: &mut Ui, floor: &Form<Floor>) {
    let (points, holes) = (field!(floor.points), field!(floor.holes));
    section_with(
        ui,
        "Points",
        |ui| add_point(ui, &points),
        |ui| point_rows(ui, &points, "Point", 3),
    );
    let add = |ui: &mut Ui| {
        if widgets::icon_button(ui, Icon::Plus, "Add a hole").clicked() {
            floor.change("Add a hole", |floor| {
                let middle = floor.points.iter().sum::<Vec2>() / floor.points.len() as f32;
                let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
                floor.holes.push(corners.map(|corner| middle + Vec2::from(corner)).into());
            });
        }
    };
    section_with(ui, "Holes", add, |ui| {
        if holes.count() == 0 {
            ui.weak("Cut one for a stairwell.");
        }
        for place in 0..holes.count() {
            let label = format!("Hole {}", place + 1);
            ui.push_id(place, |ui| {
                holes.item_row(ui, &label, "", place, 0, add_point);
                point_rows(ui, &holes.item(place), "Corner", 3);
            });
        }
    });
}

/// Puts it in the middle of the longest stretch of a segment that has no opening yet.
fn add_opening(wall: &mut Wall, opening: Opening) {
    let corners = wall.segments().scan(0.0, |along, [from, to]| {
        *along += from.distance(to);
        Some(*along)
    });
    let mut stops: Vec<f32> =
        corners.chain(wall.openings.iter().map(|other| other.along)).chain([0.0]).collect();
    stops.sort_by(f32::total_cmp);
    let longest = stops.array_windows().max_by(|[a, b], [c, d]| (b - a).total_cmp(&(d - c)));
    wall.openings
        .extend(longest.map(|[from, to]| Opening { along: from.midpoint(*to), ..opening }));
}

fn openings(ui: &mut Ui, openings: &Form<Vec<Opening>>) {
    if openings.count() == 0 {
        ui.weak("No doorways or windows.");
    }
    widgets::items_in_sight(ui, openings.count(), 4, |ui, place| {
        let opening = openings.item(place);
        let noun = if opening.first().is_some_and(|opening| opening.sill > 0.0) {
            "Window"
        } else {
            "Doorway"
        };
        let label = format!("{noun} {}", place + 1);
        openings.item_row(
            ui,
            &label,
            "How far along the wall its middle is, from the first point",
            place,
            0,
            |ui, opening| {
                field!(opening.along).number_field(ui, &label, Quantity::COORDINATE, |field| field);
            },
        );
        widgets::indented(ui, |ui| {
            field!(opening.width).number(ui, "Width", Quantity::SIZE, "Along the wall");
            field!(opening.height).number(
                ui,
                "Height",
                Quantity::SIZE,
                "From the sill to the top of the hole",
            );
            field!(opening.sill).number(
                ui,
                "Sill",
                Quantity::LENGTH,
                "From the foot of the wall; 0 makes a doorway",
            );
        });
    });
}

fn add_point(ui: &mut Ui, points: &Form<Vec<Vec2>>) {
    if widgets::icon_button(ui, Icon::Plus, "Add a point").clicked() {
        points.change("Add a point", |points| {
            if let [.., before, last] = points[..] {
                points.push(last + 2.0 * (last - before).perp().normalize_or(Vec2::X));
            }
        });
    }
}

fn point_rows(ui: &mut Ui, points: &Form<Vec<Vec2>>, noun: &str, fewest: usize) {
    widgets::items_in_sight(ui, points.count(), 1, |ui, place| {
        let label = format!("{noun} {}", place + 1);
        points.item_row(
            ui,
            &label,
            "Relative to the entity's position",
            place,
            fewest,
            |ui, point| point.place_fields(ui, &label),
        );
    });
}
