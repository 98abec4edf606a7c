//! Moving, turning and scaling whole entities.

use std::cell::Cell;
use std::collections::HashSet;

use glam::{Vec3, Vec3Swizzles};

use super::sketch::{self, degrees, metres};
use super::{Drag, Ink, Knob, Pointer, Seats, Sketch, floors, outline, snap};
use crate::editor::document::tidy;
use crate::editor::{Edit, EditError, Editor, Projector, Storey};
use crate::geometry::{Bounds, angle};
use crate::level::{Entity, Kind, Pose};
use crate::perception::Handle;

/// A larger selection is dragged as an outline, and moved on release.
const MOST_LIVE: usize = 6000;

/// Scales and turns about a point, then shifts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub about: Vec3,
    pub scale: f32,
    /// Degrees to the left.
    pub turn: f32,
    pub shift: Vec3,
}

impl Motion {
    pub const NONE: Self = Self { about: Vec3::ZERO, scale: 1.0, turn: 0.0, shift: Vec3::ZERO };

    pub fn shift(shift: Vec3) -> Self {
        Self { shift, ..Self::NONE }
    }

    /// A coordinate that does not change keeps its digits.
    pub fn of(&self, point: Vec3) -> Vec3 {
        let (about, turn) = (self.about.as_dvec3(), angle::rotation(self.turn.into(), 0.0, 0.0));
        let moved = (about
            + turn * (point.as_dvec3() - about) * f64::from(self.scale)
            + self.shift.as_dvec3())
        .as_vec3();
        Vec3::select(moved.cmpeq(point), point, moved.map(tidy))
    }
}

/// Entities as they were before a motion.
pub struct Moving(Vec<Start>);

struct Start {
    handle: Handle,
    pose: Pose,
    scale: f32,
    /// Empty if its patrol stays where it is.
    route: Vec<Vec3>,
    /// The storey on whose floor it stays.
    rests_on: Option<Storey>,
}

impl Moving {
    /// What is locked stays. Doors go with their walls. A patrol goes along unless its walker moves alone.
    pub fn of(editor: &Editor, entities: impl IntoIterator<Item = Handle>) -> Self {
        let document = &editor.document;
        let is_free = |&entity: &Handle| !editor.layers.locks(document.world(), entity);
        let mut handles: Vec<Handle> = entities.into_iter().filter(is_free).collect();
        let doors: Vec<Handle> =
            handles.iter().flat_map(|&wall| Seats::of(document, wall).doors()).collect();
        if !doors.is_empty() {
            let mut listed: HashSet<Handle> = handles.iter().copied().collect();
            handles.extend(doors.into_iter().filter(|&door| listed.insert(door)));
        }
        let entities =
            || handles.iter().filter_map(|&handle| Some((handle, document.entity(handle)?)));
        let floors_move = entities().any(|(_, entity)| floors::carries(&entity.kind));
        let start = |(handle, entity): (Handle, &Entity)| {
            let settles = !floors_move && floors::settles(document, entity);
            Start {
                handle,
                pose: entity.pose(),
                scale: entity.scale,
                route: entity
                    .patrol
                    .iter()
                    .filter(|_| handles.len() > 1)
                    .flat_map(|patrol| patrol.points.clone())
                    .collect(),
                rests_on: settles.then(|| floors::storey_of(editor, entity.at.y)),
            }
        };
        Self(entities().map(start).collect())
    }

    pub fn apply(&self, edit: &mut Edit, motion: Motion) -> Result<(), EditError> {
        self.apply_each(edit, |_| motion)
    }

    /// With a motion of its own for each entity.
    pub fn apply_each(
        &self,
        edit: &mut Edit,
        motion: impl Fn(Handle) -> Motion,
    ) -> Result<(), EditError> {
        for start in &self.0 {
            let motion = motion(start.handle);
            let mut at = motion.of(start.pose.at);
            if let Some(storey) =
                start.rests_on.filter(|_| motion.shift.y == 0.0 && at.xz() != start.pose.at.xz())
            {
                at = floors::settled(edit, storey, at);
            }
            edit.entity(start.handle, |entity| {
                entity.at = at;
                entity.yaw = if motion.turn == 0.0 {
                    start.pose.yaw
                } else {
                    heading(start.pose.yaw + motion.turn)
                };
                entity.scale = if motion.scale == 1.0 {
                    start.scale
                } else {
                    tidy(start.scale * motion.scale).max(0.01)
                };
                let route = entity.patrol.iter_mut().flat_map(|patrol| &mut patrol.points);
                route.zip(&start.route).for_each(|(point, &from)| *point = motion.of(from));
            })?;
        }
        Ok(())
    }
}

/// The same angle, above −180 and up to 180.
pub fn heading(degrees: f32) -> f32 {
    tidy(-angle::wrap(-f64::from(degrees)) as f32)
}

/// The yaw that faces along a direction.
pub fn yaw_of(direction: Vec3) -> f32 {
    angle::atan2((-direction.x).into(), (-direction.z).into()) as f32
}

/// The box round the selection's positions and corners, whose middle it turns about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pivot {
    pub at: Vec3,
    extent: Bounds,
}

/// The box round an entity's corners, or else its position.
pub fn extent_of(entity: &Entity) -> Bounds {
    match entity.kind {
        Kind::Wall(_) | Kind::Floor(_) => {
            Bounds::of(outline::corners(entity).map(|corner| corner.as_dvec3()))
        }
        _ => Bounds::point(entity.at.as_dvec3()),
    }
}

/// By the revisions of the document and its selection.
pub type PivotCache = Cell<Option<([u64; 2], Option<Pivot>)>>;

impl Pivot {
    pub fn of_selection(editor: &Editor) -> Option<Self> {
        let document = &editor.document;
        let key = [document.revision(), document.selection().revision()];
        if let Some((_, pivot)) = editor.tools.pivot.get().filter(|&(cached, _)| cached == key) {
            return pivot;
        }
        let extent = document
            .selection()
            .iter()
            .filter_map(|entity| document.entity(entity))
            .map(extent_of)
            .reduce(Bounds::union);
        let pivot = extent
            .map(|extent| Self { at: extent.centre().with_y(extent.min.y).as_vec3(), extent });
        editor.tools.pivot.set(Some((key, pivot)));
        pivot
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    /// Over the level plane of the point that was grabbed, snapping the anchor.
    Slide {
        grabbed: Vec3,
        anchor: Vec3,
    },
    Axis(usize),
    Turn,
    Scale,
}

/// A drag of the whole selection.
pub struct Transform {
    manner: Manner,
    start: Pointer,
    pivot: Pivot,
    /// `None` for a selection too large to move at every frame.
    moving: Option<Moving>,
    /// The yaw and scale that snap: those of a lone entity.
    from: (f32, f32),
    motion: Motion,
}

impl Transform {
    pub fn begin(editor: &Editor, manner: Manner, start: &Pointer) -> Option<Box<dyn Drag>> {
        let selection = editor.document.selection();
        let only = selection.only().and_then(|entity| editor.document.entity(entity));
        Some(Box::new(Self {
            manner,
            start: *start,
            pivot: Pivot::of_selection(editor)?,
            moving: (selection.len() <= MOST_LIVE).then(|| Moving::of(editor, selection.iter())),
            from: only.map_or((0.0, 1.0), |entity| (entity.yaw, entity.scale)),
            motion: Motion::NONE,
        }))
    }

    fn motion(&self, editor: &Editor, pointer: &Pointer) -> Option<Motion> {
        let (snap, about, (yaw, scale)) =
            (editor.tools.snap.under(pointer), self.pivot.at, self.from);
        Some(match self.manner {
            Manner::Slide { grabbed, anchor } => {
                let on_plane =
                    |pointer: &Pointer| pointer.projector.on_plane(pointer.at, grabbed.y);
                let travel = on_plane(pointer)? - on_plane(&self.start)?;
                let snapped = snap::point(editor, pointer, anchor + travel, |entity| {
                    editor.document.selection().contains(entity)
                });
                let main_axis = if travel.x.abs() >= travel.z.abs() { Vec3::X } else { Vec3::Z };
                Motion::shift(
                    (snapped - anchor) * if pointer.shift { main_axis } else { Vec3::ONE },
                )
            }
            Manner::Axis(axis) => {
                let along = |pointer: &Pointer| {
                    pointer.projector.along_line(pointer.at, about, Vec3::AXES[axis])
                };
                let low = self.pivot.extent.min[axis] as f32;
                Motion::shift(
                    Vec3::AXES[axis]
                        * (snap.length(low + along(pointer)? - along(&self.start)?) - low),
                )
            }
            Manner::Turn => {
                let bearing = |pointer: &Pointer| {
                    Some(yaw_of(pointer.projector.on_plane(pointer.at, about.y)? - about))
                };
                let turn = snap.degrees(yaw + bearing(pointer)? - bearing(&self.start)?) - yaw;
                Motion { about, turn: heading(turn), ..Motion::NONE }
            }
            Manner::Scale => {
                let reach = |pointer: &Pointer| {
                    Some(pointer.projector.to_screen(about)?.distance(pointer.at).max(1.0))
                };
                let step = if snap.to_grid { 0.05 } else { 0.001 };
                let scaled =
                    snap::nearest_multiple(scale * reach(pointer)? / reach(&self.start)?, step)
                        .max(step);
                Motion { about, scale: scaled / scale, ..Motion::NONE }
            }
        })
    }
}

impl Drag for Transform {
    fn label(&self) -> &'static str {
        match self.manner {
            Manner::Slide { .. } | Manner::Axis(_) => "Move",
            Manner::Turn => "Turn",
            Manner::Scale => "Scale",
        }
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Result<(), EditError> {
        let Some(motion) = self.motion(editor, pointer).filter(|&motion| motion != self.motion)
        else {
            return Ok(());
        };
        if let Some(moving) = &self.moving {
            editor.document.edit(self.label(), |edit| moving.apply(edit, motion))?;
        }
        self.motion = motion;
        Ok(())
    }

    fn finish(&mut self, editor: &mut Editor) -> Result<(), EditError> {
        if self.moving.is_some() {
            return Ok(());
        }
        let moving = Moving::of(editor, editor.document.selection().iter());
        editor.document.edit(self.label(), |edit| moving.apply(edit, self.motion))
    }

    fn sketch(&self, projector: &Projector, sketch: &mut Sketch) {
        let about = self.pivot.at;
        let point = projector.metres_per_point(about);
        match self.manner {
            Manner::Slide { anchor, .. } => {
                sketch.dashes([anchor, anchor + self.motion.shift], Ink::Handle);
                sketch.knob(anchor + self.motion.shift, Knob::Target, Ink::Accent);
            }
            Manner::Axis(axis) => sketch.dashes(
                [-900.0, 900.0].map(|end| about + Vec3::AXES[axis] * end * point),
                Ink::Axis(axis),
            ),
            Manner::Turn => {
                let facing = |turn: f32| {
                    Pose::new(about, self.from.0 + turn).forward() * super::grips::RING * point
                };
                sketch.dashes(sketch::level_circle(about, super::grips::RING * point), Ink::Handle);
                sketch.line(
                    [about + facing(0.0), about, about + facing(self.motion.turn)],
                    Ink::Accent,
                );
            }
            Manner::Scale => sketch.knob(about, Knob::Target, Ink::Accent),
        }
        if self.moving.is_none() {
            let corners = self.pivot.extent.corners();
            sketch.line(
                [0, 1, 5, 4, 0].map(|corner| self.motion.of(corners[corner].as_vec3())),
                Ink::Accent,
            );
        }
    }

    fn readout(&self) -> String {
        let shift = self.motion.shift;
        match self.manner {
            Manner::Slide { .. } => format!("x {}   z {}", metres(shift.x), metres(shift.z)),
            Manner::Axis(axis) => format!("{} {}", ["x", "y", "z"][axis], metres(shift[axis])),
            Manner::Turn => degrees(heading(self.from.0 + self.motion.turn)),
            Manner::Scale => format!("× {:.2}", self.from.1 * self.motion.scale),
        }
    }
}
