//! The regions that an index can be asked about.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::{DVec3, Vec2, Vec3, Vec3A, Vec3Swizzles};

use super::pack::{Boxes, ROUNDING};
use super::{Bounds, Dimension, Segment};

/// Stands in for the height of a region that ignores heights.
const ANY_HEIGHT: f32 = 1e7;
/// Puts such a region under every waist, since a footprint is that of the narrow part.
const BELOW_ALL: f32 = -1e30;

/// Something that lies over part of the ground.
pub trait Region {
    /// The least and greatest (x, z).
    fn extent(&self) -> [Vec2; 2];

    /// The least and greatest x between two values of z, where that is worth knowing.
    #[inline(always)]
    fn span_between<S: Simd>(&self, _: S, _low_z: f32, _high_z: f32) -> Option<[f32; 2]> {
        None
    }
}

/// A region that can pick out the boxes that it may meet.
pub trait Probe: Region {
    /// A bit for each box that may meet it.
    fn test<S: Simd>(&self, boxes: &Boxes<S>) -> u32;

    /// The same for boxes that are narrower below a height.
    #[inline(always)]
    fn test_waisted<S: Simd>(&self, boxes: &Boxes<S>, _: &Waists<S>) -> u32 {
        self.test(boxes)
    }
}

/// A [`Waist`](super::Waist) for each box. One that has none has it at `f32::MIN`.
pub struct Waists<S: Simd> {
    pub height: f32x16<S>,
    pub half_width: f32x16<S>,
}

fn rounding_near(point: Vec3, reach: f32) -> f32 {
    (point.abs().max_element() + reach) * ROUNDING
}

/// A segment with a thickness.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    start: Vec3A,
    along: Vec3A,
    inverse: Vec3A,
    pad: Vec3A,
    /// The height of its upper side at the start.
    top: f32,
}

/// Where a ray enters and leaves each of a pack's boxes, from 0 to 1.
struct Passage<S: Simd> {
    enter: f32x16<S>,
    leave: f32x16<S>,
}

impl Ray {
    #[inline(always)]
    pub fn new(segment: &Segment, radius: f64, dimension: Dimension) -> Self {
        let (start, along) = (segment.start.as_vec3a(), segment.along.as_vec3a());
        let mut pad =
            Vec3A::splat(radius as f32 + (start.abs() + along.abs()).max_element() * ROUNDING);
        let mut top = start.y + pad.y;
        if dimension == Dimension::Footprint {
            (pad.y, top) = (ANY_HEIGHT, BELOW_ALL);
        }
        let inverse = along.abs().max(Vec3A::splat(1e-20)).copysign(along).recip();
        Self { start, along, inverse, pad, top }
    }

    /// The same ray, as thick as a box with those half sizes.
    #[inline(always)]
    pub fn widened(self, half: DVec3) -> Self {
        Self { pad: self.pad + half.as_vec3a(), top: self.top + half.y as f32, ..self }
    }

    /// A bit for each box that is met before `limit`, which runs from 0 to 1.
    #[inline(always)]
    pub(super) fn before<S: Simd>(&self, boxes: &Boxes<S>, limit: f32) -> u32 {
        let Passage { enter, leave } = self.passage(boxes);
        enter.simd_le(leave.min(limit)).to_bitmask() as u32
    }

    #[inline(always)]
    fn passage<S: Simd>(&self, boxes: &Boxes<S>) -> Passage<S> {
        let Boxes { centre: [x, y, z], half: [half_x, half_y, half_z] } =
            boxes.relative_to(self.start.into());
        let (pace, pad) = (self.inverse.abs(), self.pad * self.inverse.abs());
        let half_x = half_x.mul_add(pace.x, pad.x);
        let half_y = half_y.mul_add(pace.y, pad.y);
        let half_z = half_z.mul_add(pace.z, pad.z);
        let Vec3 { x: per_x, y: per_y, z: per_z } = self.inverse.into();
        Passage {
            enter: x
                .mul_sub(per_x, half_x)
                .max(z.mul_sub(per_z, half_z))
                .max(y.mul_sub(per_y, half_y).max(0.0)),
            leave: x
                .mul_add(per_x, half_x)
                .min(z.mul_add(per_z, half_z))
                .min(y.mul_add(per_y, half_y).min(1.0)),
        }
    }
}

impl Region for Ray {
    #[inline(always)]
    fn extent(&self) -> [Vec2; 2] {
        let end = self.start + self.along;
        [(self.start.min(end) - self.pad).xz(), (self.start.max(end) + self.pad).xz()]
    }

    #[inline(always)]
    fn span_between<S: Simd>(&self, _: S, low_z: f32, high_z: f32) -> Option<[f32; 2]> {
        let x_at = |z: f32| {
            self.start.x + self.along.x * ((z - self.start.z) * self.inverse.z).clamp(0.0, 1.0)
        };
        let (one, other) = (x_at(low_z - self.pad.z), x_at(high_z + self.pad.z));
        Some([one.min(other) - self.pad.x, one.max(other) + self.pad.x])
    }
}

impl Probe for Ray {
    #[inline(always)]
    fn test<S: Simd>(&self, boxes: &Boxes<S>) -> u32 {
        let Passage { enter, leave } = self.passage(boxes);
        enter.simd_le(leave).to_bitmask() as u32
    }

    #[inline(always)]
    fn test_waisted<S: Simd>(&self, boxes: &Boxes<S>, waists: &Waists<S>) -> u32 {
        let Passage { enter, leave } = self.passage(boxes);
        let highest = (enter * self.along.y).max(leave * self.along.y) + self.top;
        let above_waist = enter.simd_le(leave) & highest.simd_ge(waists.height);
        let narrow =
            Boxes { half: [waists.half_width, boxes.half[1], waists.half_width], ..*boxes };
        above_waist.to_bitmask() as u32 | self.test(&narrow)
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

impl Region for Around {
    #[inline(always)]
    fn extent(&self) -> [Vec2; 2] {
        [(self.centre - self.half).xz(), (self.centre + self.half).xz()]
    }
}

impl Probe for Around {
    #[inline(always)]
    fn test<S: Simd>(&self, boxes: &Boxes<S>) -> u32 {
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
    last_ring: f32,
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
            last_ring: outer,
            outer,
            pad: rounding_near(centre, outer),
        }
    }

    /// Only the part on the inner side of both planes through the centre.
    pub fn between(self, edges: [DVec3; 2]) -> Self {
        Self { edges: edges.map(|edge| edge.as_vec3()), ..self }
    }

    /// Only the boxes whose nearest point is between two distances.
    pub fn ring(self, inner: f64, outer: f64) -> Self {
        Self { inner: inner as f32, outer: outer as f32, ..self }
    }
}

impl Region for Disc {
    #[inline(always)]
    fn extent(&self) -> [Vec2; 2] {
        let reach = self.outer + self.pad;
        [self.centre.xz() - reach, self.centre.xz() + reach]
    }
}

impl Probe for Disc {
    #[inline(always)]
    fn test_waisted<S: Simd>(&self, boxes: &Boxes<S>, waists: &Waists<S>) -> u32 {
        // Rings must agree on each box's width, or one could fall between two of them.
        let rise = self.normal.xz().length() * self.last_ring + self.pad;
        let narrow = waists.height.simd_gt(if self.normal == Vec3::ZERO {
            BELOW_ALL
        } else {
            self.centre.y + rise
        });
        let [x, y, z] = boxes.half;
        self.test(&Boxes {
            half: [narrow.select(waists.half_width, x), y, narrow.select(waists.half_width, z)],
            ..*boxes
        })
    }

    #[inline(always)]
    fn test<S: Simd>(&self, boxes: &Boxes<S>) -> u32 {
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
