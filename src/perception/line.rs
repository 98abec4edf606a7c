//! What is in the way of a straight line.

use std::ops::ControlFlow;

use glam::Vec3;

use super::model::Part;
use super::world::{Layer, Parts, Slot};
use super::{Handle, World};
use crate::geometry::{Dimension, Ray, SKIN, Segment};

/// What cuts a line off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blocker {
    /// The body of an entity.
    Entity(Handle),
    /// The flat ground at y = 0.
    Ground,
}

impl Blocker {
    /// The entity's name, or `ground`.
    pub fn name(self, world: &World) -> &str {
        match self {
            Self::Entity(entity) => world.name(entity).unwrap_or_default(),
            Self::Ground => "ground",
        }
    }
}

/// Where a line is first cut off.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What it meets.
    pub by: Blocker,
    /// Where it meets it.
    pub at: Vec3,
}

/// What a line passes through.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Passes<'a> {
    pub entities: [Option<Handle>; 3],
    pub layers: [&'a [Layer]; 2],
}

impl Passes<'_> {
    #[inline]
    pub fn through(&self, entity: Handle, layer: Layer) -> bool {
        self.entities.contains(&Some(entity))
            || self.layers.iter().any(|layers| layers.contains(&layer))
    }
}

/// Something that was in the way of a line, and may be in the way of the next.
#[derive(Clone, Copy, Debug)]
pub(super) enum Obstacle<'a> {
    Part(&'a Slot, &'a Part),
    Ground,
}

impl Obstacle<'_> {
    #[inline]
    pub fn obstructs(&self, segment: &Segment, dimension: Dimension) -> bool {
        match self {
            Self::Part(slot, part) => {
                let placement = slot.placement(dimension);
                part.solid.obstructs(
                    &placement.segment_to_local(segment),
                    placement.scale.recip(),
                    dimension,
                )
            }
            Self::Ground => ground_obstruction(segment).is_some(),
        }
    }
}

#[inline]
fn ground_obstruction(segment: &Segment) -> Option<f64> {
    let (from, to) = (segment.start.y, segment.end().y);
    (from.min(to) < -SKIN).then(|| if from > 0.0 { from / (from - to) } else { 0.0 })
}

impl World {
    /// Whether no body, nor the ground, lies between two points. In a 2D level heights are ignored.
    #[inline]
    pub fn line_is_clear(&self, from: impl Into<Vec3>, to: impl Into<Vec3>) -> bool {
        self.obstacle(
            &Segment::new(from.into().as_dvec3(), to.into().as_dvec3()),
            &Passes::default(),
        )
        .is_none()
    }

    /// The first body, or the ground, between two points. In a 2D level heights are ignored.
    pub fn first_hit(&self, from: impl Into<Vec3>, to: impl Into<Vec3>) -> Option<Hit> {
        self.hit(&Segment::new(from.into().as_dvec3(), to.into().as_dvec3()), &Passes::default())
    }

    /// The first whole body along a pointer's ray, of those that `wanted` accepts, in 2D levels too.
    #[doc(hidden)]
    pub fn pick(
        &self,
        segment: &Segment,
        wanted: impl Fn(Handle) -> bool,
    ) -> Option<(Handle, f64)> {
        self.first_body(segment, Dimension::Whole, |slot| wanted(slot.handle))
    }

    pub(super) fn hit(&self, segment: &Segment, passes: &Passes) -> Option<Hit> {
        self.first_blocker(segment, passes).map(|(by, t)| Hit { by, at: segment.at(t).as_vec3() })
    }

    /// Anything that cuts the segment off.
    #[inline]
    pub(super) fn obstacle(&self, segment: &Segment, passes: &Passes) -> Option<Obstacle<'_>> {
        if self.ground_blocks() && ground_obstruction(segment).is_some() {
            return Some(Obstacle::Ground);
        }
        let dimension = self.dimension;
        let ray = Ray::new(segment, 0.0, dimension);
        let found = self.index.search_parts(&self.slots, &ray, Parts::All, |slot, parts| {
            if passes.through(slot.handle, slot.layer) {
                return ControlFlow::Continue(());
            }
            let placement = slot.placement(dimension);
            let (local, metre) = (placement.segment_to_local(segment), placement.scale.recip());
            match parts.iter().find(|part| {
                part.counts_in(dimension) && part.solid.obstructs(&local, metre, dimension)
            }) {
                Some(part) => ControlFlow::Break(Obstacle::Part(slot, part)),
                None => ControlFlow::Continue(()),
            }
        });
        found.break_value()
    }

    /// What cuts the segment off first, and how far along it.
    pub(super) fn first_blocker(
        &self,
        segment: &Segment,
        passes: &Passes,
    ) -> Option<(Blocker, f64)> {
        let body = self
            .first_body(segment, self.dimension, |slot| !passes.through(slot.handle, slot.layer));
        let ground = ground_obstruction(segment)
            .filter(|&t| self.ground_blocks() && body.is_none_or(|(_, first)| t < first));
        ground
            .map(|t| (Blocker::Ground, t))
            .or(body.map(|(entity, t)| (Blocker::Entity(entity), t)))
    }

    fn first_body(
        &self,
        segment: &Segment,
        dimension: Dimension,
        wanted: impl Fn(&Slot) -> bool,
    ) -> Option<(Handle, f64)> {
        let mut first: Option<(Handle, f64)> = None;
        self.each_part(&Ray::new(segment, 0.0, dimension), |slot, part| {
            let placement = slot.placement(dimension);
            if part.counts_in(dimension)
                && wanted(slot)
                && let Some(t) = part.solid.obstruction(&placement.segment_to_local(segment), placement.scale.recip(), dimension)
                // A tie goes to the earlier entity, whatever order the index has them in.
                && first.is_none_or(|(entity, least)| (t, slot.handle) < (least, entity))
            {
                first = Some((slot.handle, t));
            }
        });
        first
    }

    /// Visits every part that the probe may meet.
    #[inline]
    pub(super) fn each_part<'a>(
        &'a self,
        probe: &impl crate::geometry::Probe,
        mut visit: impl FnMut(&'a Slot, &'a Part),
    ) {
        let _: ControlFlow<()> =
            self.index.search_parts(&self.slots, probe, Parts::All, |slot, parts| {
                parts.iter().for_each(|part| visit(slot, part));
                ControlFlow::Continue(())
            });
    }
}
