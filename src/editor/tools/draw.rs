//! Walls, rooms, floors, holes and ramps, drawn point by point or in one drag.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::moving::{heading, yaw_of};
use super::sketch::metres;
use super::{
    Drag, Ink, Knob, Outline, Pointer, Scope, Sketch, Tool, floors, outline, pick, place, snap,
};
use crate::editor::document::tidy;
use crate::editor::{EditError, Editor, Projector};
use crate::geometry::polygon;
use crate::level::{Entity, Floor, Kind, Pose, Ramp, Wall};

/// Screen points within which a click is on an earlier point.
const ON_POINT: f32 = 8.0;

impl Outline {
    fn label(self) -> &'static str {
        match self {
            Self::Wall => "Draw wall",
            Self::Room => "Draw room",
            Self::Floor => "Draw floor",
            Self::Hole => "Cut hole",
            Self::Ramp => "Draw ramp",
        }
    }
}

pub fn hint(outline: Outline, under_way: bool) -> &'static str {
    match (outline, under_way) {
        (Outline::Wall, false) => "Click each corner of a wall, or drag one straight piece.",
        (Outline::Room, false) => "Drag from corner to corner for four walls.",
        (Outline::Floor, false) => {
            "Drag a rectangle, or click each corner. The slab lies on the active storey."
        }
        (Outline::Hole, false) => {
            "Drag a rectangle, or click each corner, inside a floor of the active storey."
        }
        (Outline::Ramp, false) => {
            "Drag from the foot of the ramp to its top. It rises to the next storey."
        }
        (Outline::Room, true) => "Click the opposite corner.",
        (Outline::Ramp, true) => "Click where the ramp reaches the next storey.",
        (_, true) => {
            "Click the first point to close it. Double-click or Enter ends it; Backspace takes a point back."
        }
    }
}

/// The next point, at the height of the first. Shift keeps to an axis.
fn next_point(editor: &Editor, pointer: &Pointer, chain: &[Vec3]) -> Option<Vec3> {
    let Some((&first, &last)) = chain.first().zip(chain.last()) else {
        let at = snap::on_floor(editor, pointer)?;
        let is_slab = matches!(editor.tools.tool, Tool::Draw(Outline::Floor | Outline::Hole));
        return if is_slab {
            Some(snap::point(
                editor,
                pointer,
                pointer.projector.on_plane(pointer.at, editor.storey.floor)?,
                |_| false,
            ))
        } else {
            Some(at)
        };
    };
    let is_under = |point: &Vec3| {
        pointer.projector.to_screen(*point).is_some_and(|at| at.distance(pointer.at) <= ON_POINT)
    };
    let snapped =
        snap::point(editor, pointer, pointer.projector.on_plane(pointer.at, first.y)?, |_| false);
    let offset = (snapped - last).abs();
    let straight =
        if offset.x >= offset.z { snapped.with_z(last.z) } else { snapped.with_x(last.x) };
    Some([last, first].into_iter().find(is_under).unwrap_or(if pointer.shift {
        straight
    } else {
        snapped
    }))
}

pub fn click(editor: &mut Editor, outline: Outline, pointer: &Pointer) {
    if let Some(point) = next_point(editor, pointer, &editor.tools.chain) {
        extend(editor, outline, point);
    }
}

fn extend(editor: &mut Editor, outline: Outline, point: Vec3) {
    let chain = &mut editor.tools.chain;
    let ends = chain.last() == Some(&point) || (chain.len() > 2 && chain[0] == point);
    if chain.last() != Some(&point) && (ends || chain.first() != Some(&point)) {
        chain.push(point);
    }
    if ends || (chain.len() == 2 && matches!(outline, Outline::Room | Outline::Ramp)) {
        finish(editor);
    }
}

/// Builds what has been drawn, if it is enough for that.
pub fn finish(editor: &mut Editor) {
    let chain = std::mem::take(&mut editor.tools.chain);
    if let Tool::Draw(outline) = editor.tools.tool
        && chain.len() >= 2
    {
        let outcome = build(editor, outline, &chain);
        editor.report(outline.label(), outcome);
    }
}

/// The line that the points stand for. One that is closed ends on its first point.
fn figure(editor: &Editor, outline: Outline, points: &[Vec3]) -> Vec<Vec3> {
    match (outline, points) {
        (Outline::Ramp, &[foot, top]) => {
            let side = (top - foot).normalize_or_zero().cross(Vec3::Y)
                * editor.tools.options.ramp_width
                / 2.0;
            let top = top + Vec3::Y * rise(editor, foot);
            vec![foot - side, foot + side, top + side, top - side, foot - side]
        }
        (Outline::Room | Outline::Floor | Outline::Hole, &[from, to]) => {
            vec![from, from.with_x(to.x), to, from.with_z(to.z), from]
        }
        (Outline::Floor | Outline::Hole, [first, .., last]) if first != last => {
            [points, &[*first]].concat()
        }
        _ => points.to_vec(),
    }
}

fn rise(editor: &Editor, foot: Vec3) -> f32 {
    let ceiling = floors::storey_of(editor, foot.y).ceiling;
    ceiling.map_or(editor.tools.options.wall_height, |ceiling| tidy(ceiling - foot.y))
}

fn build(editor: &mut Editor, outline: Outline, points: &[Vec3]) -> Result<(), EditError> {
    let (origin, mut line) = (points[0], figure(editor, outline, points));
    let closed = line.len() > 3 && line.pop_if(|last| *last == origin).is_some();
    let local: Vec<Vec2> = line.iter().map(|&point| (point - origin).xz().map(tidy)).collect();
    let area: f32 = local.iter().zip(&local[1..]).map(|(a, b)| a.perp_dot(*b)).sum();
    if !matches!(outline, Outline::Wall | Outline::Ramp) && area.abs() < 1e-4 {
        return Err(EditError::Other("the outline has no area".into()));
    }
    let options = &editor.tools.options;
    let wall = Wall {
        height: options.wall_height,
        thickness: options.wall_thickness,
        closed,
        ..Wall::default()
    };
    let at_origin = |name, kind| Entity::new(name, kind).with_pose(Pose::new(origin, 0.0));
    let entity = match outline {
        Outline::Wall => at_origin("wall", Kind::Wall(Wall { points: local, ..wall })),
        Outline::Room => at_origin("room", Kind::Wall(Wall { points: local, ..wall })),
        Outline::Floor => {
            at_origin("floor", Kind::Floor(Floor { points: local, ..Floor::default() }))
        }
        Outline::Hole => return cut_hole(editor, &line),
        Outline::Ramp => {
            let run = points[1] - origin;
            let size = Vec3::new(options.ramp_width, rise(editor, origin), tidy(run.length()));
            Entity::new("ramp", Kind::Ramp(Ramp { size }))
                .with_pose(Pose::new((origin + run / 2.0).map(tidy), heading(yaw_of(run))))
        }
    };
    editor.document.edit(outline.label(), |edit| place::add_selected(edit, entity).map(drop))
}

fn cut_hole(editor: &mut Editor, corners: &[Vec3]) -> Result<(), EditError> {
    let (document, middle) =
        (&editor.document, corners.iter().sum::<Vec3>() / corners.len() as f32);
    let height_above = |handle| {
        let entity =
            document.entity(handle).filter(|_| Scope::of_window(editor).reaches(handle))?;
        let Kind::Floor(floor) = &entity.kind else { return None };
        let holds = polygon::contains(
            floor.points.iter().map(|point| point.as_dvec2()),
            outline::to_local(entity, middle).as_dvec2(),
        );
        holds
            .then_some(((entity.at.y - middle.y).abs(), handle))
            .filter(|&(height, _)| height < 1.0)
    };
    let floors = pick::near(document.world(), middle, 0.1).into_iter().filter_map(height_above);
    let (_, floor) = floors
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .ok_or(EditError::Other("this storey has no floor slab there".into()))?;
    editor.document.edit(Outline::Hole.label(), |edit| {
        edit.select([floor]);
        edit.entity(floor, |entity| {
            let hole = corners.iter().map(|&corner| outline::to_local(entity, corner)).collect();
            if let Kind::Floor(floor) = &mut entity.kind {
                floor.holes.push(hole);
            }
        })
    })
}

pub fn sketch(editor: &Editor, outline: Outline, pointer: Option<&Pointer>, sketch: &mut Sketch) {
    let mut points = editor.tools.chain.clone();
    points.iter().for_each(|&point| sketch.knob(point, Knob::Square, Ink::Handle));
    if let Some(next) = pointer.and_then(|pointer| next_point(editor, pointer, &points)) {
        sketch.knob(next, Knob::Target, Ink::Accent);
        if let Some(&last) = points.last().filter(|&&last| last != next) {
            sketch.readout = measure(outline == Outline::Room, next - last);
            points.push(next);
        }
    }
    let is_polygon_so_far = points.len() == 2 && matches!(outline, Outline::Floor | Outline::Hole);
    sketch.line(
        if is_polygon_so_far { points } else { figure(editor, outline, &points) },
        Ink::Accent,
    );
}

fn measure(both_ways: bool, span: Vec3) -> String {
    if both_ways {
        format!("{} × {}", metres(span.x.abs()), metres(span.z.abs()))
    } else {
        metres(span.length())
    }
}

pub fn drag(editor: &Editor, outline: Outline, start: &Pointer) -> Option<Box<dyn Drag>> {
    let continues = editor.tools.is_drawing();
    let from = editor.tools.chain.last().copied().or_else(|| next_point(editor, start, &[]))?;
    Some(Box::new(Stroke { outline, continues, ends: [from; 2], line: Vec::new() }))
}

/// A whole figure in one drag; or, in the middle of a chain, its next point.
struct Stroke {
    outline: Outline,
    continues: bool,
    ends: [Vec3; 2],
    line: Vec<Vec3>,
}

impl Drag for Stroke {
    fn label(&self) -> &'static str {
        self.outline.label()
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Result<(), EditError> {
        let so_far = if self.continues { &editor.tools.chain[..] } else { &self.ends[..1] };
        self.ends[1] = next_point(editor, pointer, so_far).unwrap_or(self.ends[1]);
        self.line = if self.continues {
            self.ends.into()
        } else {
            figure(editor, self.outline, &self.ends)
        };
        Ok(())
    }

    fn finish(&mut self, editor: &mut Editor) -> Result<(), EditError> {
        if self.continues || self.ends[0] == self.ends[1] {
            extend(editor, self.outline, self.ends[1]);
            return Ok(());
        }
        build(editor, self.outline, &self.ends)
    }

    fn sketch(&self, _: &Projector, sketch: &mut Sketch) {
        sketch.line(self.line.clone(), Ink::Accent);
        sketch.knob(self.ends[1], Knob::Target, Ink::Accent);
    }

    fn readout(&self) -> String {
        measure(
            !self.continues && !matches!(self.outline, Outline::Wall | Outline::Ramp),
            self.ends[1] - self.ends[0],
        )
    }
}
