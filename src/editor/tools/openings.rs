//! Windows, doorways and the doors that hang in them.

use glam::{Vec3, Vec3Swizzles};

use super::moving::{heading, yaw_of};
use super::outline::{self, Station};
use super::sketch::metres;
use super::{Drag, Gap, Ink, Pointer, Scope, Sketch, Tool, floor_point, pick, place, snap};
use crate::editor::document::tidy;
use crate::editor::{Document, Edit, EditError, Editor, Projector};
use crate::level::{Door, Entity, Kind, Opening, Pose, Wall};
use crate::perception::Handle;

/// Screen points within which a wall takes the opening.
const WALL_REACH: f32 = 16.0;
/// Metres from the middle of a doorway within which a door hangs in it.
const SEATED: f32 = 0.05;

fn wall_of(document: &Document, handle: Handle) -> Option<(&Entity, &Wall)> {
    let entity = document.entity(handle)?;
    if let Kind::Wall(wall) = &entity.kind { Some((entity, wall)) } else { None }
}

/// The pose of a door that fills the opening.
fn seat(entity: &Entity, wall: &Wall, opening: &Opening) -> Option<Pose> {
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

/// An opening that is about to be cut, in the wall's own metres.
#[derive(Clone, Copy)]
struct Cut {
    wall: Handle,
    station: Station,
    width: f32,
}

impl Cut {
    fn under(editor: &Editor, pointer: &Pointer) -> Option<Self> {
        let document = &editor.document;
        let on_wall =
            pick(editor, pointer).filter(|&(entity, _)| wall_of(document, entity).is_some());
        let point = on_wall.map(|(_, point)| point).or_else(|| floor_point(editor, pointer))?;
        let reach = WALL_REACH * pointer.projector.metres_per_point(point);
        let candidate = |handle| {
            let (entity, wall) = wall_of(document, handle)
                .filter(|_| Scope::of_view(editor, &pointer.projector).reaches(handle))?;
            let station = outline::nearest_station(wall, outline::to_local(entity, point))?;
            let distance = outline::to_world(entity, station.point).xz().distance(point.xz())
                - wall.thickness * entity.scale / 2.0;
            let on_this_storey = (-0.5..wall.height * entity.scale - 0.01)
                .contains(&(point.y - entity.at.y))
                || on_wall.is_some_and(|(hit, _)| hit == handle);
            let width = tidy(
                (editor.tools.options.gap_width / entity.scale)
                    .min(station.span[1] - station.span[0]),
            );
            let along = station.span[0]
                + editor.tools.snap.under(pointer).length(station.along - station.span[0]);
            let cut = Self { wall: handle, station: station.moved_to(along).fitting(width), width };
            (distance <= reach).then_some((!on_this_storey, distance, cut))
        };
        let candidates =
            pick::near(document.world(), point, reach).into_iter().filter_map(candidate);
        candidates.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, _, cut)| cut)
    }

    fn opening(&self, editor: &Editor) -> Opening {
        let gap =
            if editor.tools.tool == Tool::Door { Gap::Doorway } else { editor.tools.options.gap };
        let opening = gap.opening(self.station.along, self.width);
        let height =
            wall_of(&editor.document, self.wall).map_or(opening.height, |(_, wall)| wall.height);
        // A gate in a low wall is no taller than the wall.
        Opening { height: opening.height.min(height), ..opening }
    }

    /// The opening's frame, and its footprint for the view from above.
    fn lines(&self, editor: &Editor) -> Vec<Vec<Vec3>> {
        let Some((entity, wall)) = wall_of(&editor.document, self.wall) else { return Vec::new() };
        let (opening, Station { point, direction, .. }) = (self.opening(editor), self.station);
        let corner = |(along, across, up): (f32, f32, f32)| {
            let place = point
                + direction * along * self.width / 2.0
                + direction.perp() * across * (wall.thickness / 2.0 + 0.15);
            outline::to_world(entity, place)
                + Vec3::Y * (opening.sill + up * opening.height) * entity.scale
        };
        let round = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
        vec![
            round.map(|(a, b)| corner((a, b, 0.0))).into(),
            round.map(|(a, b)| corner((a, 0.0, (b + 1.0) / 2.0))).into(),
        ]
    }

    fn make(&self, editor: &mut Editor) -> Result<(), EditError> {
        let (mut opening, hangs_door) = (self.opening(editor), editor.tools.tool == Tool::Door);
        let (entity, wall) = wall_of(&editor.document, self.wall).ok_or(EditError::Removed)?;
        let overlaps = |other: &Opening| {
            (other.along - opening.along).abs() < (other.width + opening.width) / 2.0 - 1e-3
        };
        let existing = wall.openings.iter().position(overlaps);
        if let Some(index) = existing {
            opening = wall.openings[index];
            if !hangs_door || !Seats::of(&editor.document, self.wall).doors_in(index).is_empty() {
                return Err(EditError::Other("the wall already has an opening there".into()));
            }
        }
        let panel = Door { width: opening.width, height: opening.height, ..Door::default() };
        let door = seat(entity, wall, &opening).filter(|_| hangs_door);
        let door = door.map(|pose| Entity {
            scale: entity.scale,
            ..Entity::new("door", Kind::Door(panel)).with_pose(pose)
        });
        editor.document.edit(label(editor), |edit| {
            edit.entity(self.wall, |entity| {
                if let (Kind::Wall(wall), None) = (&mut entity.kind, existing) {
                    wall.openings.push(opening);
                }
            })?;
            edit.select([self.wall]);
            door.map_or(Ok(()), |door| place::add_selected(edit, door).map(drop))
        })
    }
}

fn label(editor: &Editor) -> &'static str {
    if editor.tools.tool == Tool::Door { "Place door" } else { "Cut opening" }
}

pub fn click(editor: &mut Editor, pointer: &Pointer) {
    if let Some(cut) = Cut::under(editor, pointer) {
        let outcome = cut.make(editor);
        editor.report(label(editor), outcome);
    } else if let Some(at) =
        snap::on_floor(editor, pointer).filter(|_| editor.tools.tool == Tool::Door)
    {
        let door = Kind::Door(Door { width: editor.tools.options.gap_width, ..Door::default() });
        editor.edit(label(editor), |edit| {
            place::add_selected(edit, Entity::new("door", door).with_pose(Pose::new(at, 0.0)))
        });
    } else {
        editor.say("An opening needs a wall: click on one.");
    }
}

pub fn sketch(editor: &Editor, pointer: &Pointer, sketch: &mut Sketch) {
    if let Some(cut) = Cut::under(editor, pointer) {
        cut.lines(editor).into_iter().for_each(|line| sketch.line(line, Ink::Accent));
    } else if let Some(at) =
        snap::on_floor(editor, pointer).filter(|_| editor.tools.tool == Tool::Door)
    {
        let half = Vec3::X * editor.tools.options.gap_width / 2.0;
        sketch.dashes([at - half, at + half], Ink::Accent);
    }
}

pub fn drag(editor: &Editor, start: &Pointer) -> Option<Box<dyn Drag>> {
    let first = Cut::under(editor, start)?;
    Some(Box::new(Widen { label: label(editor), first, cut: first, lines: Vec::new() }))
}

/// Cuts from where the drag began to where it ends.
struct Widen {
    label: &'static str,
    first: Cut,
    cut: Cut,
    lines: Vec<Vec<Vec3>>,
}

impl Drag for Widen {
    fn label(&self) -> &'static str {
        self.label
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Result<(), EditError> {
        let (entity, _) = wall_of(&editor.document, self.first.wall).ok_or(EditError::Removed)?;
        let from = self.first.station;
        if let Some(travel) = along_wall(entity, from, pointer) {
            let to = (from.along + editor.tools.snap.under(pointer).length(travel))
                .clamp(from.span[0], from.span[1]);
            let width = tidy((to - from.along).abs());
            let station = from.moved_to(tidy(from.along.midpoint(to)));
            self.cut = if width < 0.1 { self.first } else { Cut { station, width, ..self.first } };
        }
        self.lines = self.cut.lines(editor);
        Ok(())
    }

    fn finish(&mut self, editor: &mut Editor) -> Result<(), EditError> {
        self.cut.make(editor)
    }

    fn sketch(&self, _: &Projector, sketch: &mut Sketch) {
        self.lines.iter().for_each(|line| sketch.line(line.clone(), Ink::Accent));
    }

    fn readout(&self) -> String {
        metres(self.cut.width)
    }
}

/// How far the pointer is from a station along its segment, in the wall's own metres.
pub fn along_wall(entity: &Entity, from: Station, pointer: &Pointer) -> Option<f32> {
    let [here, ahead] =
        [from.point, from.point + from.direction].map(|point| outline::to_world(entity, point));
    let direction = (ahead - here).try_normalize()?;
    let on_face =
        pointer.projector.on_slope(pointer.at, here, direction.cross(Vec3::Y).try_normalize()?);
    let travel = on_face
        .map(|point| (point - here).dot(direction))
        .or_else(|| pointer.projector.along_line(pointer.at, here, direction));
    Some(travel? / entity.scale)
}
