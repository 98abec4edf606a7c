//! Doors, which hang in an opening by standing in its middle.

use std::collections::HashSet;

use glam::Vec3;

use super::moving::{heading, yaw_of};
use super::{outline, pick};
use crate::editor::document::tidy;
use crate::editor::{Document, Edit, EditError, Editor};
use crate::level::{Entity, Kind, Opening, Pose, Wall};
use crate::perception::Handle;

/// Metres from the middle of a doorway within which a door hangs in it.
const SEATED: f32 = 0.05;

pub fn wall_of(document: &Document, handle: Handle) -> Option<(&Entity, &Wall)> {
    let entity = document.entity(handle)?;
    if let Kind::Wall(wall) = &entity.kind { Some((entity, wall)) } else { None }
}

/// The pose of a door that fills the opening.
pub fn seat(entity: &Entity, wall: &Wall, opening: &Opening) -> Option<Pose> {
    let station = outline::station_at(wall, opening.along)?;
    let [at, ahead] = [station.point, station.point - station.direction.perp()]
        .map(|point| outline::to_world(entity, point));
    Some(Pose::new(
        (at + Vec3::Y * opening.sill * entity.scale).map(tidy),
        heading(yaw_of(ahead - at)),
    ))
}

/// The doors that hang in a wall, with the place of each one's opening in the wall's list.
pub struct Seats {
    wall: Handle,
    doors: Vec<(usize, Handle)>,
}

impl Seats {
    pub fn of(document: &Document, handle: Handle) -> Self {
        let (world, mut doors) = (document.world(), Vec::new());
        if let Some((entity, wall)) = wall_of(document, handle) {
            for (index, opening) in wall.openings.iter().enumerate() {
                let Some(Pose { at, .. }) = seat(entity, wall, opening) else { continue };
                let hangs = |&door: &Handle| {
                    world.is_open(door).is_some()
                        && world.pose(door).is_some_and(|pose| pose.at.distance(at) <= SEATED)
                };
                doors.extend(
                    pick::near(world, at, SEATED)
                        .into_iter()
                        .filter(hangs)
                        .map(|door| (index, door)),
                );
            }
        }
        Self { wall: handle, doors }
    }

    pub fn doors(self) -> impl Iterator<Item = Handle> {
        self.doors.into_iter().map(|(_, door)| door)
    }

    pub fn doors_in(&self, opening: usize) -> Vec<Handle> {
        self.doors.iter().filter(|&&(index, _)| index == opening).map(|&(_, door)| door).collect()
    }

    /// Fits the doors to their openings again, after a change to the wall.
    pub fn refit(&self, edit: &mut Edit) -> Result<(), EditError> {
        for &(index, door) in &self.doors {
            let fit = wall_of(edit, self.wall).and_then(|(entity, wall)| {
                let opening = wall.openings.get(index)?;
                Some((seat(entity, wall, opening)?, opening.width * entity.scale))
            });
            let Some((pose, width)) = fit else { continue };
            edit.entity(door, |entity| {
                // A door that faces the other way goes on doing so.
                let flip = if heading(entity.yaw - pose.yaw).abs() > 90.0 { 180.0 } else { 0.0 };
                (entity.at, entity.yaw) = (pose.at, heading(pose.yaw + flip));
                if let Kind::Door(door) = &mut entity.kind {
                    door.width = tidy(width / entity.scale);
                }
            })?;
        }
        Ok(())
    }
}

/// The entities, followed by those doors of their walls that are not among them.
pub fn with_doors(document: &Document, entities: impl IntoIterator<Item = Handle>) -> Vec<Handle> {
    let mut handles: Vec<Handle> = entities.into_iter().collect();
    let doors: Vec<Handle> =
        handles.iter().flat_map(|&wall| Seats::of(document, wall).doors()).collect();
    if !doors.is_empty() {
        let mut listed: HashSet<Handle> = handles.iter().copied().collect();
        handles.extend(doors.into_iter().filter(|&door| listed.insert(door)));
    }
    handles
}

/// Changes any entity. A wall's doors follow their openings, and go when those do.
/// A door that is selected too is left to whatever changes the selection.
pub fn change_with_doors(
    edit: &mut Edit,
    handle: Handle,
    change: impl FnOnce(&mut Entity),
) -> Result<(), EditError> {
    let mut seats = Seats::of(edit, handle);
    seats.doors.retain(|&(_, door)| !edit.selection().contains(door));
    let old = Document::entity(edit, handle).filter(|_| !seats.doors.is_empty()).cloned();
    edit.entity(handle, change)?;
    let Some((old, new)) = old.and_then(|old| Some((old, Document::entity(edit, handle)?.clone())))
    else {
        return Ok(());
    };
    let (Kind::Wall(was), Kind::Wall(is)) = (&old.kind, &new.kind) else { return Ok(()) };
    if is.openings.len() < was.openings.len() {
        seats.doors.retain(|&(index, _)| !is.openings.contains(&was.openings[index]));
        return edit.remove(&seats.doors().collect::<Vec<_>>());
    }
    let fit = |entity: &Entity, wall: &Wall, index: usize| {
        (seat(entity, wall, &wall.openings[index]), wall.openings[index], entity.scale)
    };
    seats.doors.retain(|&(index, _)| fit(&old, was, index) != fit(&new, is, index));
    for &(index, door) in &seats.doors {
        edit.entity(door, |entity| {
            if new.scale != old.scale {
                entity.scale = tidy(entity.scale * new.scale / old.scale).max(0.001);
            }
            let height = is.openings[index].height;
            if let Kind::Door(door) = &mut entity.kind
                && height != was.openings[index].height
            {
                door.height = height * new.scale / entity.scale;
            }
        })?;
    }
    seats.refit(edit)
}

/// The wall that a door hangs in, and the place of its opening.
pub fn seat_of(document: &Document, door: Handle) -> Option<(Handle, usize)> {
    let at = document.entity(door).filter(|entity| matches!(entity.kind, Kind::Door(_)))?.at;
    let in_wall = |wall| {
        Seats::of(document, wall)
            .doors
            .iter()
            .find(|&&(_, hung)| hung == door)
            .map(|&(index, _)| (wall, index))
    };
    pick::near(document.world(), at, 4.0).into_iter().find_map(in_wall)
}

/// Opens the doors among the entities, or closes them if all are open.
pub fn toggle_doors(editor: &mut Editor, entities: &[Handle]) {
    let world = editor.document.world();
    let doors: Vec<(Handle, bool)> =
        entities.iter().filter_map(|&door| Some((door, world.is_open(door)?))).collect();
    let open = doors.iter().any(|&(_, open)| !open);
    let set = |entity: &mut Entity| {
        if let Kind::Door(door) = &mut entity.kind {
            door.open = open;
        }
    };
    editor.edit(if open { "Open door" } else { "Close door" }, |edit| {
        doors.iter().try_for_each(|&(door, _)| edit.entity(door, set))
    });
}
