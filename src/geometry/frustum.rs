use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use super::pack::Boxes;
use super::{Bounds, Extent, Frame, Grid, Probe, gjk};

/// The cross-section of a view at each depth: half its width and height are `base + spread × depth`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volume {
    pub base: DVec2,
    pub spread: DVec2,
    pub near: f64,
    pub far: f64,
}

/// What a perspective or orthographic camera can show.
#[derive(Clone, Debug)]
pub struct Frustum {
    origin: DVec3,
    corners: [DVec3; 8],
    /// Inward unit normals, with the origin's distance inside each plane.
    planes: [(DVec3, f64); 6],
}

impl Frustum {
    pub fn new(frame: &Frame, volume: &Volume) -> Self {
        let Volume { base, spread, near, far } = *volume;
        let corners = std::array::from_fn(|index| {
            let depth = if index < 4 { near } else { far };
            let sides = [(1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];
            let aside = (base + spread * depth) * DVec2::from(sides[index % 4]);
            frame.origin + frame.forward * depth + frame.left * aside.x + frame.up * aside.y
        });
        let side = |outward: DVec3, base: f64, spread: f64| {
            let shrink = (1.0 + spread * spread).sqrt().recip();
            ((frame.forward * spread - outward) * shrink, base * shrink)
        };
        let planes = [
            side(frame.left, base.x, spread.x),
            side(-frame.left, base.x, spread.x),
            side(frame.up, base.y, spread.y),
            side(-frame.up, base.y, spread.y),
            (frame.forward, -near),
            (-frame.forward, far),
        ];
        Self { origin: frame.origin, corners, planes }
    }

    /// The near corners, then the far ones: each bottom left, bottom right, top right, top left.
    pub fn corners(&self) -> &[DVec3; 8] {
        &self.corners
    }

    pub fn meets_box(&self, bounds: &Bounds) -> bool {
        let (centre, half) = (bounds.centre(), bounds.half());
        self.by_planes(centre, |normal| normal.abs().dot(half)).unwrap_or_else(|| {
            gjk::meet(|d| gjk::farthest(self.corners, d), |d| bounds.support(d), 0.0)
        })
    }

    pub fn meets_sphere(&self, centre: DVec3, radius: f64) -> bool {
        self.by_planes(centre, |_| radius)
            .unwrap_or_else(|| gjk::meet(|d| gjk::farthest(self.corners, d), |_| centre, radius))
    }

    /// The planes cannot tell for something that lies across two of them with its centre outside.
    fn by_planes(&self, centre: DVec3, reach_along: impl Fn(DVec3) -> f64) -> Option<bool> {
        let (mut across, mut centre_is_inside) = (0, true);
        for &(normal, offset) in &self.planes {
            let (depth, reach) = (normal.dot(centre - self.origin) + offset, reach_along(normal));
            if depth < -reach {
                return Some(false);
            }
            across += usize::from(depth < reach);
            centre_is_inside &= depth >= 0.0;
        }
        (centre_is_inside || across <= 1).then_some(true)
    }

    /// Picks the indexed boxes that may come within `margin` of it. None of them is larger than `largest`.
    pub fn probe(&self, margin: f64, largest: f32) -> FrustumProbe {
        let bounds = Bounds::of(self.corners);
        let magnitude = bounds.min.abs().max(bounds.max.abs()).max_element() as f32 + 2.0 * largest;
        let doubt = 4.0 * Grid::slack(magnitude);
        FrustumProbe {
            origin: self.origin.as_vec3(),
            planes: self.planes.map(|(normal, offset)| (normal.as_vec3(), offset as f32)),
            corners: self.corners.map(|corner| corner.xz().as_vec2()),
            margin: margin as f32 + doubt,
            doubt,
        }
    }
}

/// A frustum in the form that an index tests.
#[derive(Clone, Debug)]
pub struct FrustumProbe {
    origin: Vec3,
    planes: [(Vec3, f32); 6],
    corners: [Vec2; 8],
    margin: f32,
    /// Metres within which f32 cannot tell inside from outside.
    doubt: f32,
}

impl FrustumProbe {
    /// A bit for each box that meets the frustum beyond doubt, and one for each that lies wholly inside.
    #[inline(always)]
    pub fn certain<S: Simd>(&self, simd: S, boxes: &Boxes<S>) -> Certain {
        let boxes = boxes.relative_to(self.origin);
        let most = f32x16::splat(simd, f32::MAX);
        let (mut centres, mut outermost) = (most, most);
        let (mut across_one, mut across_two) = (0, 0);
        for &(normal, offset) in &self.planes {
            let (depth, reach) =
                (boxes.centres_along(normal) + (offset - self.doubt), boxes.reach_along(normal));
            (centres, outermost) = (centres.min(depth), outermost.min(depth + reach));
            let across = depth.simd_lt(reach).to_bitmask() as u32;
            across_two |= across_one & across;
            across_one |= across;
        }
        let (centred, reaching) =
            (centres.simd_ge(0.0).to_bitmask() as u32, outermost.simd_ge(0.0).to_bitmask() as u32);
        Certain { meeting: centred | (reaching & !across_two), inside: !across_one }
    }
}

/// Bits for the lanes that need no exact test.
#[derive(Clone, Copy, Debug)]
pub struct Certain {
    pub meeting: u32,
    pub inside: u32,
}

impl Probe for FrustumProbe {
    #[inline(always)]
    fn extent(&self) -> Extent {
        let min = self.corners.into_iter().fold(Vec2::MAX, Vec2::min);
        let max = self.corners.into_iter().fold(Vec2::MIN, Vec2::max);
        Extent { min: min - self.margin, max: max + self.margin, top: f32::MAX }
    }

    #[inline(always)]
    fn span_between(&self, low_z: f32, high_z: f32) -> Option<[f32; 2]> {
        let (low_z, high_z) = (low_z - self.margin, high_z + self.margin);
        let (mut low, mut high) = (f32::MAX, f32::MIN);
        for side in 0..4 {
            let next = (side + 1) % 4;
            for (from, to) in [(side, next), (side + 4, next + 4), (side, side + 4)] {
                let (from, to) = (self.corners[from], self.corners[to]);
                if from.y.max(to.y) >= low_z && from.y.min(to.y) <= high_z {
                    let slope =
                        if from.y == to.y { 0.0 } else { (to.x - from.x) / (to.y - from.y) };
                    let one = from.x + (from.y.clamp(low_z, high_z) - from.y) * slope;
                    let other = to.x + (to.y.clamp(low_z, high_z) - to.y) * slope;
                    (low, high) = (low.min(one).min(other), high.max(one).max(other));
                }
            }
        }
        Some([low - self.margin, high + self.margin])
    }

    #[inline(always)]
    fn test<S: Simd>(&self, simd: S, boxes: &Boxes<S>) -> u32 {
        let boxes = boxes.relative_to(self.origin);
        let mut outermost = f32x16::splat(simd, f32::MAX);
        for &(normal, offset) in &self.planes {
            outermost =
                outermost.min(boxes.centres_along(normal) + boxes.reach_along(normal) + offset);
        }
        outermost.simd_ge(-self.margin).to_bitmask() as u32
    }
}
