//! Where a standing or crouching player would be seen.
//!
//! Spokes run out from under the eye. Along each, the sight verdict is sampled and every change is
//! narrowed down; between two that differ, more spokes are put.

mod mesh;
mod sampler;
mod spoke;
#[cfg(test)]
mod tests;
mod wedge;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::geometry::polygon;
use crate::level::Figure;
use crate::perception::{Eye, Freshness, Stance};
pub(super) use sampler::Exposure;
use sampler::{Precision, Sampler};
use wedge::Wedge;

/// The wedges that one stage of refinement makes exact.
const STAGE: usize = 3;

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
/// Keep one for each viewer and [`update`](Self::update) it every frame: only the part of it
/// that may have changed is worked out again. The viewer's own targets cast no shadow in it.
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
    wedges: Vec<Wedge>,
    freshness: Freshness,
    walker: Walker,
}

impl SeenGround {
    /// Makes this the eye's seen ground, which agrees with [`Eye::sees_figure`] at 99 % of points.
    /// Returns false, having done no work, if nothing that it depends on has changed.
    pub fn update(&mut self, eye: &Eye, walker: &Walker) -> bool {
        self.update_with(eye, walker, Precision::Exact, usize::MAX)
    }

    /// Like [`update`](Self::update), but rougher and several times quicker: for a viewer that moves
    /// every frame. It may miss a player who shows only through a slit.
    pub fn update_roughly(&mut self, eye: &Eye, walker: &Walker) -> bool {
        self.update_with(eye, walker, Precision::Rough, usize::MAX)
    }

    /// Makes a little more of it exact. Returns false once all of it is.
    pub(super) fn refine(&mut self, eye: &Eye, walker: &Walker) -> bool {
        self.update_with(eye, walker, Precision::Exact, STAGE)
    }

    fn update_with(
        &mut self,
        eye: &Eye,
        walker: &Walker,
        precision: Precision,
        most_wedges: usize,
    ) -> bool {
        let eye = eye.clone().past_targets();
        // A figure beside a shadow shows less of itself, so a change tells a little way off too.
        let (hub, margin) = (eye.frame().origin.xz(), 2.0 * f64::from(walker.figure.radius));
        let is_new = self
            .freshness
            .renew(&eye, margin, |place| wedge::spoil(&mut self.wedges, hub, &place.grown(margin)));
        if is_new || self.walker != *walker {
            (self.walker, self.wedges) = (*walker, Wedge::all_round(&sampler::bearings(&eye)));
        }
        let is_wanting = |wedge: &&mut Wedge| wedge.precision < Some(precision);
        let mut wanting: Vec<&mut Wedge> =
            self.wedges.iter_mut().filter(is_wanting).take(most_wedges).collect();
        if !wanting.is_empty() {
            wedge::survey(&mut wanting, &Sampler::new(eye, *walker, precision));
        }
        !wanting.is_empty()
    }

    /// The triangles on which a player in that stance is seen, counter-clockwise from above.
    pub fn mesh(&self, stance: Stance) -> impl Iterator<Item = [Vec3; 3]> {
        let only =
            if stance == Stance::Standing { Exposure::Standing } else { Exposure::Crouching };
        [Exposure::Always, only].into_iter().flat_map(|exposure| self.patch(exposure))
    }

    /// The triangles on which a player is seen standing, and can hide by crouching.
    pub fn cover(&self) -> impl Iterator<Item = [Vec3; 3]> {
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

    pub(super) fn patch(&self, exposure: Exposure) -> impl Iterator<Item = [Vec3; 3]> {
        self.wedges
            .iter()
            .flat_map(move |wedge| &wedge.patches.triangles[exposure as usize])
            .copied()
    }

    /// Where seen ground meets unseen.
    pub(super) fn edges(&self) -> impl Iterator<Item = [Vec3; 2]> {
        self.wedges.iter().flat_map(|wedge| &wedge.patches.edges).copied()
    }
}
