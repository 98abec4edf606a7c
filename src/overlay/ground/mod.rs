//! Where a standing or crouching player would be seen.
//!
//! Spokes run out from under the eye. Along each, the sight verdict is sampled and every change is
//! narrowed down; between two that differ, more spokes are put.

mod mesh;
mod sampler;
mod spoke;
#[cfg(test)]
mod tests;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::geometry::polygon;
use crate::level::Figure;
use crate::perception::{Eye, Freshness, Stance};
use mesh::{Patches, Survey};
pub(super) use sampler::Exposure;
use sampler::{Precision, Sampler};

/// The spokes that are traced between two looks at the clock.
const STAGE: usize = 4;

/// Whom seen ground is worked out for, and on which floor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Walker {
    /// Its body. Default a player's.
    pub figure: Figure,
    /// It stands on the highest floor, ramp, terrain or ground below this height. Default the highest of all.
    pub ceiling: Option<f32>,
}

/// The floor on which an eye would see a player, as triangles that follow it.
///
/// Keep one for each viewer and [`update`](Self::update) it every frame: it is worked out again
/// only when it may have changed. The viewer's own targets cast no shadow in it.
///
/// ```
/// use viewcone::level::Level;
/// use viewcone::overlay::{SeenGround, Walker};
/// use viewcone::perception::{Stance, World};
///
/// let world = World::new(&Level::from_ron(r#"Level(
///     version: 1,
///     perception: (sights: {"sentry": (eye: 1.3)}),
///     entities: [
///         (name: "gate", sight: "sentry", kind: Turret()),
///         (name: "hedge", kind: Wall(points: [(-3.0, -5.0), (3.0, -5.0)], height: 1.2)),
///     ],
/// )"#)?)?;
/// let mut ground = SeenGround::default();
/// ground.update(&world.eye(world.find("gate").unwrap()).unwrap(), &Walker::default());
/// assert!(ground.contains([0.0, -7.0], Stance::Standing));
/// assert!(!ground.contains([0.0, -7.0], Stance::Crouching));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SeenGround {
    patches: Patches,
    freshness: Freshness,
    walker: Walker,
    /// That of `patches`, unless they are stale.
    precision: Option<Precision>,
    unfinished: Option<Survey>,
}

impl SeenGround {
    /// Makes this the eye's seen ground, which agrees with [`Eye::sees_figure`] at 99 % of points.
    /// Returns false, having done no work, if nothing that it depends on has changed.
    pub fn update(&mut self, eye: &Eye, walker: &Walker) -> bool {
        self.update_with(eye, walker, Precision::Exact, usize::MAX, || true)
    }

    /// Like [`update`](Self::update), but rougher and several times quicker: for a viewer that moves
    /// every frame. It may miss a player who shows only through a slit.
    pub fn update_roughly(&mut self, eye: &Eye, walker: &Walker) -> bool {
        self.update_with(eye, walker, Precision::Rough, usize::MAX, || true)
    }

    /// Like [`update`](Self::update), but it stops when time is up, and goes on from there the next time.
    /// The mesh stays as it was until it is done.
    pub(super) fn refine(
        &mut self,
        eye: &Eye,
        walker: &Walker,
        has_time: impl Fn() -> bool,
    ) -> bool {
        self.update_with(eye, walker, Precision::Exact, STAGE, has_time)
    }

    pub(super) fn is_unfinished(&self) -> bool {
        self.unfinished.is_some()
    }

    fn update_with(
        &mut self,
        eye: &Eye,
        walker: &Walker,
        precision: Precision,
        stage: usize,
        has_time: impl Fn() -> bool,
    ) -> bool {
        let eye = eye.clone().past_targets();
        if self.freshness.renew(&eye, walker.figure.radius) || self.walker != *walker {
            (self.walker, self.precision, self.unfinished) = (*walker, None, None);
        }
        if self.precision >= Some(precision) {
            return false;
        }
        let sampler = Sampler::new(eye, *walker, precision);
        let mut survey = self.unfinished.take().unwrap_or_else(|| Survey::new(&sampler));
        while !survey.advance(&sampler, stage) {
            if !has_time() {
                self.unfinished = Some(survey);
                return false;
            }
        }
        (self.patches, self.precision) = (survey.patches, Some(precision));
        true
    }

    /// The triangles on which a player in that stance is seen, counter-clockwise from above.
    pub fn mesh(&self, stance: Stance) -> impl Iterator<Item = [Vec3; 3]> {
        let only =
            if stance == Stance::Standing { Exposure::Standing } else { Exposure::Crouching };
        [Exposure::Always, only].into_iter().flat_map(|exposure| self.patch(exposure)).copied()
    }

    /// The triangles on which a player is seen standing, and can hide by crouching.
    pub fn cover(&self) -> &[[Vec3; 3]] {
        self.patch(Exposure::Standing)
    }

    /// The square metres, measured level, on which a player in that stance is seen.
    pub fn area(&self, stance: Stance) -> f32 {
        let area =
            |[a, b, c]: [Vec3; 3]| f64::from((b - a).xz().perp_dot((c - a).xz()).abs() / 2.0);
        self.mesh(stance).map(area).sum::<f64>() as f32
    }

    /// Whether the mesh for that stance covers a point, given as (x, z).
    pub fn contains(&self, point: impl Into<Vec2>, stance: Stance) -> bool {
        let point = point.into();
        let covers = |[a, b, c]: [Vec2; 3]| {
            point.cmpge(a.min(b).min(c)).all()
                && point.cmple(a.max(b).max(c)).all()
                && polygon::contains(
                    [a, b, c].map(|corner| corner.as_dvec2()).into_iter(),
                    point.as_dvec2(),
                )
        };
        self.mesh(stance).any(|[a, b, c]| covers([a.xz(), b.xz(), c.xz()]))
    }

    pub(super) fn patch(&self, exposure: Exposure) -> &[[Vec3; 3]] {
        &self.patches.triangles[exposure as usize]
    }

    /// Where seen ground meets unseen.
    pub(super) fn edges(&self) -> &[[Vec3; 2]] {
        &self.patches.edges
    }
}
