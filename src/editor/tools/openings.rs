//! Cutting windows and doorways, and placing doors.

use glam::{Vec3, Vec3Swizzles};

use super::doors::{Seats, seat, wall_of};
use super::outline::{self, Station};
use super::sketch::metres;
use super::{Drag, Gap, Ink, Pointer, Scope, Sketch, Tool, floor_point, pick, place, snap};
use crate::editor::document::tidy;
use crate::editor::{EditError, Editor, Projector};
use crate::level::{Door, Entity, Kind, Opening, Pose};
use crate::perception::Handle;

/// Screen points within which a wall takes the opening.
const WALL_REACH: f32 = 16.0;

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
