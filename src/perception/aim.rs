//! Aim assist.

use glam::Vec3;

use super::{Eye, Handle};
use crate::geometry::angle;

/// The target that aim assist picks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Aim {
    /// The visible target that is nearest to the aim.
    pub target: Handle,
    /// A point of it that shows.
    pub point: Vec3,
    /// The corrected aim: a unit vector from the eye to that point.
    pub direction: Vec3,
    /// Degrees by which the aim missed the target's body; 0 if it was on it.
    pub error: f32,
}

impl Eye<'_> {
    /// Of the targets that it sees within the sight's `aim_assist` degrees of `aim`, the nearest to it.
    pub fn aim_assist(&self, aim: impl Into<Vec3>) -> Option<Aim> {
        let aim = self.offset_to(self.frame.origin + aim.into().as_dvec3()).try_normalize()?;
        let mut best: Option<((f32, f64, Handle), Aim)> = None;
        self.each_near_target(|target| {
            let body = self.world.slots[target.index()].body(self.world.dimension);
            let off_aim = |point: glam::DVec3| angle::between(aim, self.offset_to(point));
            let nearest = self
                .surface_along(&body, aim)
                .or_else(|| self.edge_towards(&body, aim))
                .unwrap_or(body.centre);
            if off_aim(nearest) as f32 > self.sight().aim_assist {
                return;
            }
            let Some(verdict) = self.verdict(target).filter(|verdict| verdict.is_seen()) else {
                return;
            };
            let point = verdict.point.as_dvec3();
            let error =
                off_aim(if self.sees_spot(nearest, Some(target)) { nearest } else { point }) as f32;
            let error = if error < 1e-4 { 0.0 } else { error };
            let rank = (error, off_aim(point), target);
            if error <= self.sight().aim_assist && best.is_none_or(|(least, _)| rank < least) {
                let direction = self.offset_to(point).try_normalize().unwrap_or(aim).as_vec3();
                best = Some((rank, Aim { target, point: verdict.point, direction, error }));
            }
        });
        best.map(|(_, aim)| aim)
    }
}
