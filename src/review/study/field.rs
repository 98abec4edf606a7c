//! How far a figure is from coming into an eye's view, or from leaving it. That says for how long
//! the evaluator need not be asked.

use glam::{DVec3, Vec3, Vec3Swizzles};

use crate::geometry::{Frame, angle};
use crate::level::{Detect, Figure, Sight, Space};
use crate::perception::Stance;

/// The balls along a capsule's axis that, with the middle one, hold it.
const BALLS: [f64; 4] = [-0.5, 0.5, -1.0, 1.0];

/// What of a figure an eye may notice: the points within `radius` of an upright axis.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    pub centre: DVec3,
    half_axis: f64,
    pub radius: f64,
}

/// Metres by which an outline lies outside a zone; negative by as much as it reaches into it.
#[derive(Clone, Copy, Debug)]
pub struct Clearance {
    pub range: f64,
    pub angle: f64,
}

impl Clearance {
    pub fn metres(&self) -> f64 {
        self.range.max(self.angle)
    }

    fn nearer(self, other: Self) -> Self {
        if other.metres() < self.metres() { other } else { self }
    }
}

#[derive(Clone, Copy, Debug)]
struct Limit {
    sin: f64,
    cos: f64,
}

impl Limit {
    /// `None` where the angle leaves nothing out.
    fn of(full: f32, whole: f32) -> Option<Self> {
        let (sin, cos) = angle::sin_cos(f64::from(full) / 2.0);
        (full < whole).then_some(Self { sin, cos })
    }

    #[inline]
    fn clearance(self, ahead: f64, aside: f64) -> f64 {
        let across = aside * self.cos - ahead * self.sin;
        let is_beside_edge = ahead * self.cos + aside * self.sin >= 0.0;
        if is_beside_edge {
            across
        } else {
            (ahead * ahead + aside * aside).sqrt().copysign(self.cos)
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Zone {
    range: f64,
    across: Option<Limit>,
    /// With a vertical angle, `across` is the horizontal limit alone.
    is_split: bool,
    vertical: Option<Limit>,
}

impl Zone {
    #[inline]
    fn clearance(&self, point: DVec3, radius: f64) -> Clearance {
        let aside = if self.is_split { point.y.abs() } else { point.yz().length() };
        let across = self.across.map_or(f64::MIN, |limit| limit.clearance(point.x, aside));
        let vertical = self
            .vertical
            .map_or(f64::MIN, |limit| limit.clearance(point.xy().length(), point.z.abs()));
        let (range, angle) = (point.length() - self.range, across.max(vertical));
        // Off the corner where the rim meets the edge, it is the corner that is nearest.
        let angle =
            if range > 0.0 && angle > 0.0 { (range * range + angle * angle).sqrt() } else { angle };
        Clearance { range: range - radius, angle: angle - radius }
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    zones: Vec<Zone>,
    detect: Detect,
    space: Space,
}

impl Field {
    pub fn new(sight: &Sight, space: Space) -> Self {
        let zone = |fov: f32, range: f32, vertical: Option<f32>| Zone {
            range: range.into(),
            across: Limit::of(fov, 360.0),
            is_split: vertical.is_some(),
            vertical: vertical.and_then(|full| Limit::of(full, 180.0)),
        };
        let zones = [
            Some(zone(sight.fov, sight.range, sight.fov_vertical)),
            sight.close.map(|range| zone(360.0, range, None)),
            sight.peripheral.map(|wide| zone(wide.fov, wide.range, sight.fov_vertical)),
        ];
        Self { zones: zones.into_iter().flatten().collect(), detect: sight.detect, space }
    }

    pub fn outline(&self, feet: Vec3, figure: &Figure, stance: Stance) -> Outline {
        let half_height = f64::from(figure.in_stance(stance).height) / 2.0;
        let centre = feet.as_dvec3() + DVec3::Y * half_height;
        let (half_axis, radius) = match (self.detect, self.space) {
            (Detect::Centre, _) => (0.0, 0.0),
            (Detect::Body, Space::TwoD) => (0.0, figure.radius.into()),
            (Detect::Body, Space::ThreeD) => {
                let radius = f64::from(figure.radius).min(half_height);
                let half_axis = half_height - radius;
                (half_axis, (radius * radius + half_axis * half_axis / 16.0).sqrt())
            }
        };
        // A little more, so that what lies exactly on a limit is left to the evaluator.
        Outline { centre, half_axis, radius: radius + 1e-5 }
    }

    /// For each zone. A clearance may be too near to 0, but never has the wrong sign.
    #[inline]
    pub fn clearances(&self, eye: &Frame, outline: &Outline) -> impl Iterator<Item = Clearance> {
        let offset = outline.centre - eye.origin;
        let centre =
            eye.resolve(if self.space == Space::TwoD { offset.with_y(0.0) } else { offset });
        let Outline { half_axis, radius, .. } = *outline;
        let axis = DVec3::new(eye.forward.y, eye.left.y, eye.up.y) * half_axis;
        self.zones.iter().map(move |zone| {
            let middle = zone.clearance(centre, radius);
            if middle.metres() > 2.0 * half_axis {
                Clearance { range: middle.range - half_axis, angle: middle.angle - half_axis }
            } else if middle.metres() < -half_axis {
                middle
            } else {
                let balls = BALLS.map(|share| zone.clearance(centre + axis * share, radius));
                let nearest = balls.into_iter().fold(middle, Clearance::nearer);
                // The head can be in range while the feet, which are nearer to the edge, are not.
                let range = balls.iter().map(|ball| ball.range).fold(middle.range, f64::min);
                if nearest.metres() > 0.0 {
                    Clearance { range, angle: nearest.metres() }
                } else {
                    nearest
                }
            }
        })
    }
}
