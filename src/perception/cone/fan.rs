use glam::DVec2;

use super::Cone;
use crate::geometry::angle;
use crate::perception::Eye;

/// The fewest and the most rays of a fan.
const DETAIL: [u32; 2] = [2, 100_000];

impl Eye<'_> {
    /// What the classic engine script would draw: `detail` rays spread evenly from one edge of `fov`
    /// to the other, out to `range`, with their ends joined. It misses what falls between them.
    pub fn ray_fan(&self, detail: u32) -> Cone {
        let (sight, passes) = (self.sight(), self.passes(None));
        let gaps = detail.clamp(DETAIL[0], DETAIL[1]) - 1;
        let range = f64::from(sight.range).min(self.field().reach);
        let ray = |index: u32| {
            let (sin, cos) =
                angle::sin_cos(f64::from(sight.fov) * (f64::from(index) / f64::from(gaps) - 0.5));
            let end = DVec2::new(cos, sin) * range;
            end * self
                .world
                .first_blocker(&self.line_to(self.frame.to_world(end)), &passes)
                .map_or(1.0, |(_, t)| t)
        };
        let boundary: Vec<DVec2> = (0..=gaps).map(ray).collect();
        let area = boundary.windows(2).map(|pair| pair[0].perp_dot(pair[1]).abs() / 2.0).sum();
        let mut fan = Cone { boundary, area, all_round: sight.fov >= 360.0, ..Cone::default() };
        fan.finish(self);
        fan
    }
}
