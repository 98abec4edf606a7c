//! Moving, turning and scaling whole entities.

use std::cell::Cell;

use glam::{Vec3, Vec3Swizzles};

use super::{floors, outline, with_doors};
use crate::editor::document::tidy;
use crate::editor::{Edit, EditError, Editor, Storey};
use crate::geometry::{Bounds, angle};
use crate::level::{Entity, Kind, Pose};
use crate::perception::Handle;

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
        let handles = with_doors(document, entities.into_iter().filter(is_free));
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
    pub(super) extent: Bounds,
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
