//! The regions that an index can be asked about.

use fearless_simd::prelude::*;
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};

use super::pack::{Boxes, ROUNDING};
use super::{Bounds, Dimension, Segment};

/// Stands in for the height of a region that ignores heights.
const ANY_HEIGHT: f32 = 1e7;

/// The rectangle of ground that a region lies over.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub min: Vec2,
    pub max: Vec2,
    /// The region's highest point. Below its waist, only the narrow part of an entry counts.
    pub top: f32,
}

/// A region that can pick out the boxes that it may meet.
pub trait Probe {
    fn extent(&self) -> Extent;

    /// The least and greatest x of the region between two values of z, where that is worth knowing.
    #[inline(always)]
    fn span_between(&self, _low_z: f32, _high_z: f32) -> Option<[f32; 2]> {
        None
    }

    /// A bit for each box that may meet the region.
    fn test<S: Simd>(&self, simd: S, boxes: &Boxes<S>) -> u32;
}

fn rounding_near(point: Vec3, reach: f32) -> f32 {
    (point.abs().max_element() + reach) * ROUNDING
}

/// A segment with a thickness.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    start: Vec3,
    along: Vec3,
    inverse: Vec3,
    pad: Vec3,
    top: f32,
}

impl Ray {
    #[inline]
    pub fn new(segment: &Segment, radius: f64, dimension: Dimension) -> Self {
        let (start, along) = (segment.start.as_vec3(), segment.along.as_vec3());
        let mut pad = Vec3::splat(radius as f32 + rounding_near(start, along.abs().max_element()));
        let mut top = start.y + along.y.max(0.0) + pad.y;
        if dimension == Dimension::Footprint {
            (pad.y, top) = (ANY_HEIGHT, f32::MIN);
        }
        let inverse = along.abs().max(Vec3::splat(1e-20)).copysign(along).recip();
        Self { start, along, inverse, pad, top }
    }

    /// A bit for each box that is met before `limit`, which runs from 0 to 1.
    #[inline(always)]
    pub(super) fn before<S: Simd>(&self, boxes: &Boxes<S>, limit: f32) -> u32 {
        let Boxes { centre: [x, y, z], half: [half_x, half_y, half_z] } =
            boxes.relative_to(self.start);
        let (x, y, z) = (x * self.inverse.x, y * self.inverse.y, z * self.inverse.z);
        let half_x = (half_x + self.pad.x) * self.inverse.x.abs();
        let half_y = (half_y + self.pad.y) * self.inverse.y.abs();
        let half_z = (half_z + self.pad.z) * self.inverse.z.abs();
        let enter = (x - half_x).max(y - half_y).max((z - half_z).max(0.0));
        let leave = (x + half_x).min(y + half_y).min((z + half_z).min(limit));
        enter.simd_le(leave).to_bitmask() as u32
    }
}

impl Probe for Ray {
    #[inline(always)]
    fn extent(&self) -> Extent {
        let (start, end) = (self.start.xz(), (self.start + self.along).xz());
        Extent { min: start.min(end) - self.pad.x, max: start.max(end) + self.pad.x, top: self.top }
    }

    #[inline(always)]
    fn span_between(&self, low_z: f32, high_z: f32) -> Option<[f32; 2]> {
        let x_at = |z: f32| {
            self.start.x + self.along.x * ((z - self.start.z) * self.inverse.z).clamp(0.0, 1.0)
        };
        let (one, other) = (x_at(low_z - self.pad.z), x_at(high_z + self.pad.z));
        Some([one.min(other) - self.pad.x, one.max(other) + self.pad.x])
    }

    #[inline(always)]
    fn test<S: Simd>(&self, _: S, boxes: &Boxes<S>) -> u32 {
        self.before(boxes, 1.0)
    }
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug)]
pub struct Around {
    centre: Vec3,
    half: Vec3,
}

impl Around {
    pub fn new(bounds: &Bounds, dimension: Dimension) -> Self {
        let (centre, half) = (bounds.centre().as_vec3(), bounds.half().as_vec3());
        let half = half + rounding_near(centre, half.max_element());
        Self {
            centre,
            half: if dimension == Dimension::Whole { half } else { half.with_y(ANY_HEIGHT) },
        }
    }
}

impl Probe for Around {
    #[inline(always)]
    fn extent(&self) -> Extent {
        let (min, max) = (self.centre - self.half, self.centre + self.half);
        Extent { min: min.xz(), max: max.xz(), top: f32::MAX }
    }

    #[inline(always)]
    fn test<S: Simd>(&self, _: S, boxes: &Boxes<S>) -> u32 {
        let Boxes { centre: [x, y, z], half: [half_x, half_y, half_z] } =
            boxes.relative_to(self.centre);
        let near = (x.abs() - half_x).simd_le(self.half.x)
            & (y.abs() - half_y).simd_le(self.half.y)
            & (z.abs() - half_z).simd_le(self.half.z);
        near.to_bitmask() as u32
    }
}

/// A flat ring, or a sector of one.
#[derive(Clone, Copy, Debug)]
pub struct Disc {
    centre: Vec3,
    /// Zero where heights are ignored.
    normal: Vec3,
    /// The inward normals of a sector's two edges; zero for a whole ring.
    edges: [Vec3; 2],
    /// Boxes nearer than this are left out.
    inner: f32,
    outer: f32,
    pad: f32,
}

impl Disc {
    pub fn new(centre: DVec3, normal: DVec3, radius: f64, dimension: Dimension) -> Self {
        let (centre, outer) = (centre.as_vec3(), radius as f32);
        let normal = if dimension == Dimension::Whole { normal.as_vec3() } else { Vec3::ZERO };
        Self {
            centre,
            normal,
            edges: [Vec3::ZERO; 2],
            inner: 0.0,
            outer,
            pad: rounding_near(centre, outer),
        }
    }

    /// Only the part on the inner side of both planes through the centre.
    pub fn between(self, edges: [DVec3; 2]) -> Self {
        Self { edges: edges.map(|edge| edge.as_vec3()), ..self }
    }

    /// Without the boxes that a disc of that radius has picked.
    pub fn beyond(self, radius: f64) -> Self {
        Self { inner: radius as f32, ..self }
    }
}

impl Probe for Disc {
    #[inline(always)]
    fn extent(&self) -> Extent {
        let reach = self.outer + self.pad;
        let rise = self.normal.xz().length() * self.outer + self.pad;
        let top = if self.normal == Vec3::ZERO { f32::MIN } else { self.centre.y + rise };
        Extent { min: self.centre.xz() - reach, max: self.centre.xz() + reach, top }
    }

    #[inline(always)]
    fn test<S: Simd>(&self, _: S, boxes: &Boxes<S>) -> u32 {
        let boxes = boxes.relative_to(self.centre);
        let Boxes { centre: [x, _, z], half: [half_x, _, half_z] } = boxes;
        let (x, z) = ((x.abs() - half_x).max(0.0), (z.abs() - half_z).max(0.0));
        let (gap, reach) = (x * x + z * z, self.outer + self.pad);
        let off_plane = boxes.centres_along(self.normal).abs() - boxes.reach_along(self.normal);
        let [right, left] = self.edges;
        let inside = (boxes.centres_along(right) + boxes.reach_along(right))
            .min(boxes.centres_along(left) + boxes.reach_along(left));
        let met = gap.simd_le(reach * reach)
            & gap.simd_ge(self.inner * self.inner)
            & off_plane.simd_le(self.pad)
            & inside.simd_ge(-self.pad);
        met.to_bitmask() as u32
    }
}
