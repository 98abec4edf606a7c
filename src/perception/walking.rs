//! Where a figure can stand and walk.

use glam::{DVec3, Vec3};

use super::line::Passes;
use super::model::{Part, Purpose};
use super::{Handle, World};
use crate::geometry::{Around, Bounds, Dimension, Ray, SKIN, Segment, Solid, gjk};
use crate::level::Figure;

/// Metres that a walker steps up without a ramp.
pub const STEP_HEIGHT: f32 = 0.35;
/// Metres below a point that a floor is looked for.
const DEEPEST: f64 = 2e5;

/// Floors, ramps, terrain and mesh props are walked on; other bodies are walked round.
fn carries(part: &Part) -> bool {
    part.purpose == Purpose::Underfoot
        || (part.purpose == Purpose::Main && matches!(part.solid, Solid::Mesh(_)))
}

impl World {
    /// The height of the highest floor, ramp, terrain, mesh prop or ground at or below a point.
    pub fn floor_below(&self, point: impl Into<Vec3>) -> Option<f32> {
        let start = point.into().as_dvec3() + DVec3::Y * 10.0 * SKIN;
        let ground = (self.has_ground() && start.y >= 0.0).then_some(0.0);
        let drop = Segment::new(start, start.with_y(ground.unwrap_or(start.y - DEEPEST)));
        let mut highest = ground;
        self.each_part(&Ray::new(&drop, 0.0, Dimension::Whole), |slot, part| {
            let placement = slot.placement(Dimension::Whole);
            if carries(part)
                && let Some(t) =
                    part.solid.touch(&placement.segment_to_local(&drop), 0.0, Dimension::Whole)
            {
                highest = Some(highest.unwrap_or(f64::MIN).max(drop.at(t).y));
            }
        });
        // Rounded to a micrometre, so that a floor at 0 is not at 1e-9.
        highest.map(|height| ((height * 1e6).round() / 1e6) as f32)
    }

    /// Whether anything that is walked on may lie within `reach` of a point, at any height.
    pub(crate) fn has_floors_near(&self, point: Vec3, reach: f32) -> bool {
        let half = DVec3::splat(reach.into()).with_y(DEEPEST);
        let region = Bounds { min: point.as_dvec3() - half, max: point.as_dvec3() + half };
        let mut found = false;
        self.each_part(&Around::new(&region, Dimension::Whole), |_, part| found |= carries(part));
        found
    }

    /// The first entity, in order, whose body a figure would overlap on its straight way between two
    /// places for its feet. `walker` is not in its own way, and nor is a step up onto a floor.
    pub fn obstacle_between(
        &self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        figure: &Figure,
        walker: Option<Handle>,
    ) -> Option<Handle> {
        self.obstacle_past(from.into(), to.into(), figure, [walker, None])
    }

    /// The same, with up to two entities that are not in the way.
    pub(crate) fn obstacle_past(
        &self,
        from: Vec3,
        to: Vec3,
        figure: &Figure,
        [walker, other]: [Option<Handle>; 2],
    ) -> Option<Handle> {
        let (dimension, ends) = (self.dimension, [from.as_dvec3(), to.as_dvec3()]);
        let Solid::Capsule { low, high, radius } =
            Part::figure(figure, figure.height.into(), dimension).solid
        else {
            return None;
        };
        let flatten = |point| dimension.flatten(point);
        let axis =
            |low: f64| [low, high.max(low)].map(|y| ends.map(|end| flatten(end + DVec3::Y * y)));
        let (body, lifted) = (axis(low), axis(low + f64::from(STEP_HEIGHT)));
        let region = Bounds::of(body.into_iter().chain(lifted).flatten()).grown(radius);
        let passes = Passes { entities: [walker, other, None], ..Passes::default() };
        let mut first: Option<Handle> = None;
        self.each_part(&Around::new(&region, dimension), |slot, part| {
            let axis = if carries(part) { &lifted } else { &body };
            let swept = gjk::hull(axis.as_flattened());
            if part.counts_in(dimension)
                && !passes.through(slot.handle, slot.layer)
                && first.is_none_or(|first| slot.handle < first)
                && slot.placement(dimension).comes_within(
                    &part.solid,
                    &swept,
                    radius - SKIN,
                    dimension,
                )
            {
                first = Some(slot.handle);
            }
        });
        first
    }
}
