//! The forest that the benchmarks share: one tree to 28 m², scaled 0.7 to 1.4.

use fastrand::Rng;
use viewcone::glam::Vec3;
use viewcone::level::{Entity, Kind, Level, Pose, Shape, Species};

pub const TRUNK_RADIUS: f32 = 0.3;
pub const TRUNK_HEIGHT: f32 = 3.0;
pub const CROWN_RADIUS: f32 = 2.0;
pub const CROWN_BASE: f32 = 2.5;

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// Half the side of the square that holds that many trees.
pub fn half_side(trees: usize) -> f32 {
    (trees as f32 * 28.0).sqrt() / 2.0
}

/// A place on the ground within `half` metres of the origin along both axes.
pub fn spot(rng: &mut Rng, half: f32) -> Vec3 {
    Vec3::new(between(rng, -half, half), 0.0, between(rng, -half, half))
}

pub fn forest(trees: usize, rng: &mut Rng) -> Level {
    let oak = Species {
        trunk: Some(Shape::Cylinder { radius: TRUNK_RADIUS, height: TRUNK_HEIGHT }),
        crown: Some(Shape::Sphere { radius: CROWN_RADIUS }),
        crown_base: CROWN_BASE,
    };
    // Rounded as a saved level has them.
    let mut tree = |index| {
        let pose =
            Pose::new((spot(rng, half_side(trees)) * 100.0).round() / 100.0, rng.u32(..360) as f32);
        Entity {
            scale: rng.u32(70..=140) as f32 / 100.0,
            ..Entity::new(format!("oak_{index}"), Kind::Tree("oak".into()))
        }
        .with_pose(pose)
    };
    Level {
        species: [("oak".into(), oak)].into(),
        entities: (0..trees).map(&mut tree).collect(),
        ..Level::default()
    }
}
