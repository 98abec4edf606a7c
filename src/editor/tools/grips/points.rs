//! Handles on the points of walls and floors, and on a wall's openings.

use glam::{Vec2, Vec3};

use super::{Grip, Grips, Outcome, Pull, Subject};
use crate::editor::document::tidy;
use crate::editor::tools::sketch::metres;
use crate::editor::tools::{Knob, Seats, floor_point, openings, outline, snap};
use crate::editor::{EditError, Editor};
use crate::level::{Entity, Kind, Opening};
use crate::perception::Handle;

/// Screen points that a side must span to offer a new point in its middle.
const LEAST_SIDE: f32 = 44.0;
/// An outline with more points shows only those near the pointer.
const MOST_POINTS: usize = 200;
const NEAR_POINTER: f32 = 120.0;

/// A part of an entity that can be deleted on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Removable {
    entity: Handle,
    point: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point {
    Corner { ring: usize, index: usize },
    Opening(usize),
    Patrol(usize),
}

impl Removable {
    pub(super) fn new(subject: &Subject, point: Point) -> Self {
        Self { entity: subject.handle, point }
    }

    pub fn label(&self) -> &'static str {
        if matches!(self.point, Point::Opening(_)) { "Delete opening" } else { "Delete point" }
    }
}

pub fn remove_point(editor: &mut Editor, removable: Removable) {
    let Removable { entity: handle, point } = removable;
    let Some(mut entity) = editor.document.entity(handle).cloned() else { return };
    let seats = Seats::of(&editor.document, handle);
    editor.edit(removable.label(), |edit| {
        match (point, &mut entity.kind, &mut entity.patrol) {
            (Point::Corner { ring, index }, kind, _) => {
                let fewest = if matches!(kind, Kind::Wall(_)) { 2 } else { 3 };
                let count = outline::rings(kind)
                    .nth(ring)
                    .map(Vec::len)
                    .filter(|&count| index < count)
                    .ok_or(EditError::Removed)?;
                if ring == 0 && count <= fewest {
                    return Err(EditError::Other(format!(
                        "a {} needs at least {fewest} points",
                        kind.role().name()
                    )));
                }
                outline::reshape(kind, ring, |points| _ = points.remove(index));
            }
            (Point::Opening(index), Kind::Wall(wall), _) if index < wall.openings.len() => {
                wall.openings.remove(index);
                edit.remove(&seats.doors_in(index))?;
                return edit.entity(handle, |old| *old = entity);
            }
            (Point::Patrol(index), _, Some(patrol)) if index < patrol.points.len() => {
                patrol.remove_stop(index);
                entity.patrol.take_if(|patrol| patrol.points.is_empty());
            }
            _ => return Err(EditError::Removed),
        }
        edit.entity(handle, |old| *old = entity)?;
        seats.refit(edit)
    });
}

pub(super) fn has_room_between(subject: &Subject, from: Vec3, to: Vec3) -> bool {
    subject.projector.line(from, to).is_some_and(|[from, to]| from.distance(to) >= LEAST_SIDE)
}

pub(super) fn add(subject: &Subject, grips: &mut Grips) {
    let (editor, entity) = (subject.editor, subject.entity);
    let is_crowded = outline::rings(&entity.kind).map(Vec::len).sum::<usize>() > MOST_POINTS;
    let pointed = editor
        .tools
        .pointer
        .filter(|_| is_crowded)
        .and_then(|pointer| floor_point(editor, &pointer));
    let nearby = pointed.map(|at| {
        (
            outline::to_local(entity, at),
            NEAR_POINTER * subject.projector.metres_per_point(at) / entity.scale,
        )
    });
    let is_wanted = |point: Vec2| {
        !is_crowded || nearby.is_some_and(|(centre, reach)| centre.distance(point) <= reach)
    };
    openings(subject, grips, is_wanted);
    let is_open = matches!(&entity.kind, Kind::Wall(wall) if !wall.closed);
    for (ring, points) in outline::rings(&entity.kind).enumerate() {
        for (index, &point) in points.iter().enumerate().filter(|&(_, &point)| is_wanted(point)) {
            let at = outline::to_world(entity, point);
            let words = ["Move point", "Drag to move this point. Double-click deletes it."];
            let grip = Grip::reshape(at, Knob::Square, words, move |pull| {
                reshaped(pull, ring, |points, to| points[index] = to)
            });
            grips.all.push(Grip {
                removable: Some(Removable::new(subject, Point::Corner { ring, index })),
                ..grip
            });
            let next = outline::to_world(entity, points[(index + 1) % points.len()]);
            if !(is_open && index + 1 == points.len()) && has_room_between(subject, at, next) {
                let insert = move |pull: &Pull| {
                    reshaped(pull, ring, |points, to| points.insert(index + 1, to))
                };
                // A lone side's middle is under the gizmo.
                let share = if points.len() == 2 { 0.25 } else { 0.5 };
                grips.all.push(Grip::reshape(
                    at.lerp(next, share),
                    Knob::Plus,
                    ["Add point", "Drag to add a point."],
                    insert,
                ));
            }
        }
    }
}

fn reshaped(
    pull: &Pull,
    ring: usize,
    change: impl FnOnce(&mut Vec<Vec2>, Vec2),
) -> Option<(Outcome, String)> {
    let under = pull.pointer.projector.on_plane(pull.pointer.at, pull.entity.at.y)?;
    let to = snap::point(pull.editor, &pull.pointer, under, |entity| entity == pull.handle);
    let local = outline::to_local(pull.entity, to);
    let outcome = pull
        .changed(|entity| outline::reshape(&mut entity.kind, ring, |points| change(points, local)));
    Some((outcome, format!("x {}   z {}", metres(to.x), metres(to.z))))
}

fn with_opening(pull: &Pull, index: usize, opening: Opening) -> Outcome {
    pull.changed(|entity| {
        if let Kind::Wall(wall) = &mut entity.kind {
            wall.openings[index] = opening;
        }
    })
}

pub(super) fn opening_slider(entity: &Entity, index: usize) -> Option<Grip> {
    let Kind::Wall(wall) = &entity.kind else { return None };
    let opening = *wall.openings.get(index)?;
    let at = outline::to_world(entity, outline::station_at(wall, opening.along)?.point);
    let words =
        ["Move opening", "Drag to slide this opening along the wall. Double-click deletes it."];
    Some(Grip::reshape(at, Knob::Round, words, move |pull| {
        let Kind::Wall(wall) = &pull.entity.kind else { return None };
        let under = pull.pointer.projector.on_plane(pull.pointer.at, pull.entity.at.y)?;
        let station = outline::nearest_station(wall, outline::to_local(pull.entity, under))?;
        let along = station
            .moved_to(station.span[0] + pull.snap.length(station.along - station.span[0]))
            .fitting(opening.width)
            .along;
        Some((
            with_opening(pull, index, Opening { along, ..opening }),
            format!("{} from the corner", metres(along - station.span[0])),
        ))
    }))
}

fn openings(subject: &Subject, grips: &mut Grips, is_wanted: impl Fn(Vec2) -> bool) {
    let entity = subject.entity;
    let Kind::Wall(wall) = &entity.kind else { return };
    for (index, &opening) in wall.openings.iter().enumerate() {
        let Some(station) =
            outline::station_at(wall, opening.along).filter(|station| is_wanted(station.point))
        else {
            continue;
        };
        let removable = Some(Removable::new(subject, Point::Opening(index)));
        grips.all.extend(opening_slider(entity, index).map(|slider| Grip { removable, ..slider }));
        for side in [-1.0, 1.0] {
            let jamb = outline::to_world(
                entity,
                station.point + station.direction * side * opening.width / 2.0,
            );
            grips.all.push(Grip::reshape(
                jamb,
                Knob::Diamond,
                ["Resize opening", "Drag to change the opening's width."],
                move |pull| {
                    let width = pull.snap.size(
                        side * openings::along_wall(pull.entity, station, &pull.pointer)?
                            + opening.width / 2.0,
                    );
                    let along = tidy(opening.along + side * (width - opening.width) / 2.0);
                    Some((
                        with_opening(pull, index, Opening { along, width, ..opening }),
                        metres(width),
                    ))
                },
            ));
        }
    }
}
