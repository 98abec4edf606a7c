use std::sync::Arc;

use glam::{DVec3, Vec3Swizzles};

use super::segment::Stretch;
use super::{Block, Bounds, Mesh, SKIN, Segment, gjk};

/// A segment that starts or ends on a surface may run along it this many metres. Any farther and it
/// could be slipping through the seam between two bodies.
const GRAZE: f64 = 0.1;

/// Whether a query takes solids whole or by their footprints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    /// Heights are ignored.
    Footprint,
    Whole,
}

impl Dimension {
    /// A point or direction without its height, if heights are ignored.
    #[inline]
    pub fn flatten(self, vector: DVec3) -> DVec3 {
        if self == Self::Whole { vector } else { vector.with_y(0.0) }
    }
}

/// A shape in its own space. The round ones stand on the Y axis; all but a mesh are convex.
#[derive(Clone, Debug)]
pub enum Solid {
    /// The points within `radius` of the axis between two heights: a sphere when they are equal.
    Capsule {
        low: f64,
        high: f64,
        radius: f64,
    },
    Cylinder {
        bottom: f64,
        top: f64,
        radius: f64,
    },
    /// Its tip is at the top.
    Cone {
        bottom: f64,
        top: f64,
        radius: f64,
    },
    Block(Box<Block>),
    /// A two-sided surface.
    Mesh(Arc<Mesh>),
}

impl Solid {
    #[inline]
    pub fn bounds(&self) -> Bounds {
        let round = |radius: f64, bottom: f64, top: f64| Bounds {
            min: DVec3::new(-radius, bottom, -radius),
            max: DVec3::new(radius, top, radius),
        };
        match *self {
            Self::Capsule { low, high, radius } => round(radius, low - radius, high + radius),
            Self::Cylinder { bottom, top, radius } | Self::Cone { bottom, top, radius } => {
                round(radius, bottom, top)
            }
            Self::Block(ref block) => Bounds::of(block.corners()),
            Self::Mesh(ref mesh) => mesh.bounds(),
        }
    }

    /// The point that lies farthest along `direction`.
    #[inline]
    pub fn support(&self, direction: DVec3) -> DVec3 {
        let rim = |radius: f64| direction.with_y(0.0).normalize_or_zero() * radius;
        let end = |low: f64, high: f64| DVec3::Y * if direction.y < 0.0 { low } else { high };
        match *self {
            Self::Capsule { low, high, radius } => {
                end(low, high) + direction.normalize_or_zero() * radius
            }
            Self::Cylinder { bottom, top, radius } => end(bottom, top) + rim(radius),
            Self::Cone { bottom, top, radius } => {
                gjk::farthest([DVec3::Y * top, rim(radius).with_y(bottom)], direction)
            }
            Self::Block(ref block) => gjk::farthest(block.corners(), direction),
            Self::Mesh(ref mesh) => {
                gjk::farthest(mesh.vertices().iter().map(|v| v.as_dvec3()), direction)
            }
        }
    }

    /// The distance from `point` to the farthest point of the solid.
    pub fn reach_from(&self, point: DVec3) -> f64 {
        let aside = point.xz().length();
        let to_rim = |radius: f64, y: f64| DVec3::new(aside + radius, y - point.y, 0.0).length();
        match *self {
            Self::Capsule { low, high, radius } => to_rim(0.0, low).max(to_rim(0.0, high)) + radius,
            Self::Cylinder { bottom, top, radius } => {
                to_rim(radius, bottom).max(to_rim(radius, top))
            }
            Self::Cone { bottom, top, radius } => to_rim(radius, bottom).max(to_rim(0.0, top)),
            Self::Block(ref block) => {
                block.corners().iter().map(|c| c.distance(point)).fold(0.0, f64::max)
            }
            Self::Mesh(ref mesh) => {
                mesh.vertices().iter().map(|v| v.as_dvec3().distance(point)).fold(0.0, f64::max)
            }
        }
    }

    /// How far along the segment it first touches the solid grown by `margin`, from 0 to 1.
    /// A mesh cannot be grown, and is taken as it is.
    #[inline]
    pub fn touch(&self, segment: &Segment, margin: f64, dimension: Dimension) -> Option<f64> {
        match self {
            Self::Mesh(mesh) => mesh.first_crossing(segment, SKIN, dimension),
            // Without a little margin, rounding would lose a block that has no thickness.
            _ => self.stretch(segment, margin + 1e-9, dimension).map(|stretch| stretch.enter),
        }
    }

    /// Whether there is a [`touch`](Self::touch).
    #[inline(always)]
    pub fn touches(&self, segment: &Segment, margin: f64, dimension: Dimension) -> bool {
        self.is_pierced(segment, margin, dimension)
            .unwrap_or_else(|| self.touch(segment, margin, dimension).is_some())
    }

    /// How far along the segment the solid cuts it off, from 0 to 1. To brush the solid is enough,
    /// but an end that lies on its surface looks outwards. `metre` is a metre in the solid's units.
    #[inline]
    pub fn obstruction(&self, segment: &Segment, metre: f64, dimension: Dimension) -> Option<f64> {
        let skin = SKIN * metre;
        if let Self::Mesh(mesh) = self {
            return mesh.first_crossing(segment, skin, dimension);
        }
        let Stretch { enter, leave } = self.stretch(segment, skin, dimension)?;
        if enter > 0.0 && leave < 1.0 {
            return Some(enter);
        }
        let along = dimension.flatten(segment.along);
        let obstructs = self.stretch(segment, -skin, dimension).is_some()
            || ((leave - enter) * along.length() > GRAZE * metre
                && self.holds(self.inner_point(), skin, dimension));
        obstructs.then_some(enter)
    }

    /// Whether there is an [`obstruction`](Self::obstruction), which a mesh can say sooner than where.
    #[inline(always)]
    pub fn obstructs(&self, segment: &Segment, metre: f64, dimension: Dimension) -> bool {
        match self {
            Self::Mesh(mesh) => mesh.is_crossed(segment, SKIN * metre, dimension),
            _ => self
                .is_pierced(segment, SKIN * metre, dimension)
                .unwrap_or_else(|| self.obstruction(segment, metre, dimension).is_some()),
        }
    }

    /// Whether the point is more than `depth` inside. Nothing is inside a mesh.
    pub fn holds(&self, point: DVec3, depth: f64, dimension: Dimension) -> bool {
        self.stretch(&Segment::new(point, point), -depth, dimension).is_some()
    }

    /// A point well inside a convex solid.
    #[inline]
    pub(super) fn inner_point(&self) -> DVec3 {
        match self {
            Self::Block(block) => block.corners().iter().sum::<DVec3>() / 8.0,
            _ => self.bounds().centre(),
        }
    }

    /// Whether the segment passes clean through the solid grown by `margin`, where that can be told
    /// with no root taken: a ball, or a cylinder from the side, with both ends outside it.
    #[inline(always)]
    fn is_pierced(&self, segment: &Segment, margin: f64, dimension: Dimension) -> Option<bool> {
        let Segment { start, along } = *segment;
        let (start, along, radius) = match (self, dimension) {
            (&Self::Capsule { low, high, radius }, Dimension::Whole) if low == high => {
                (start.with_y(start.y - low), along, radius)
            }
            (&(Self::Cylinder { radius, .. } | Self::Capsule { radius, .. }), _) => {
                (start.with_y(0.0), along.with_y(0.0), radius)
            }
            _ => return None,
        };
        let (a, b) = (along.length_squared(), start.dot(along));
        let c = start.length_squared() - (radius + margin) * (radius + margin);
        if c.min(a + 2.0 * b + c) <= 0.0 {
            return None;
        }
        let pierced = (b < 0.0) & (a + b > 0.0) & (b * b >= a * c);
        let between = |bottom: f64, top: f64| {
            let (from, to) = (segment.start.y, segment.end().y);
            (bottom <= from.min(to)) & (from.max(to) <= top)
        };
        let is_whole_story = match *self {
            Self::Cylinder { bottom, top, .. } => between(bottom, top),
            Self::Capsule { low, high, .. } => (low == high) | between(low, high),
            _ => false,
        };
        (!pierced | is_whole_story | (dimension == Dimension::Footprint)).then_some(pierced)
    }

    #[inline]
    fn stretch(&self, segment: &Segment, margin: f64, dimension: Dimension) -> Option<Stretch> {
        let Segment { start, along } = *segment;
        let (a, b, c) =
            (along.xz().length_squared(), start.xz().dot(along.xz()), start.xz().length_squared());
        let tube = |radius: f64| {
            let radius = radius + margin;
            Stretch::WHOLE.within(a, b, c - radius * radius).filter(|_| radius >= 0.0)
        };
        match (self, dimension) {
            (Self::Mesh(_), _) => None,
            (Self::Block(block), Dimension::Whole) => block.stretch(segment, margin),
            (Self::Block(block), Dimension::Footprint) => {
                block.stretch_in_footprint(segment, margin)
            }
            (
                &(Self::Capsule { radius, .. }
                | Self::Cylinder { radius, .. }
                | Self::Cone { radius, .. }),
                Dimension::Footprint,
            ) => tube(radius),
            (&Self::Cylinder { bottom, top, radius }, Dimension::Whole) => {
                tube(radius)?.between(start.y, along.y, bottom - margin, top + margin)
            }
            (&Self::Capsule { low, high, radius }, Dimension::Whole) => {
                let ball = |centre: f64| {
                    let (y, radius) = (start.y - centre, radius + margin);
                    let c = c + y * y - radius * radius;
                    Stretch::WHOLE
                        .within(a + along.y * along.y, b + y * along.y, c)
                        .filter(|_| radius >= 0.0)
                };
                if low == high {
                    return ball(low);
                }
                let tube = tube(radius)?;
                let (one, other) = (segment.at(tube.enter).y, segment.at(tube.leave).y);
                let foot = (one.min(other) < low).then(|| ball(low)).flatten();
                let head = (one.max(other) > high).then(|| ball(high)).flatten();
                Stretch::hull(tube.between(start.y, along.y, low, high), Stretch::hull(foot, head))
            }
            (&Self::Cone { bottom, top, radius }, Dimension::Whole) => {
                let taper = radius / (top - bottom);
                let tip = top + margin * (1.0 + taper * taper).sqrt() / taper;
                let (width, rate) = (taper * (tip - start.y), -taper * along.y);
                Stretch::WHOLE
                    .between(start.y, along.y, bottom - margin, tip.min(top + margin))?
                    .within(a - rate * rate, b - width * rate, c - width * width)
            }
        }
    }
}
