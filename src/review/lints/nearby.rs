//! Places to try, for fixes that move something.

use glam::{DVec3, Vec3};

use crate::geometry::angle;
use crate::level::Pose;

/// Positions round a pose at its height, on whole centimetres: the nearest first, and of those the one ahead.
pub(super) fn places(pose: Pose) -> impl Iterator<Item = Vec3> {
    const TURNS: [f64; 12] =
        [0.0, 30.0, -30.0, 60.0, -60.0, 90.0, -90.0, 120.0, -120.0, 150.0, -150.0, 180.0];
    let distances = std::iter::successors(Some(0.1), |metres| Some(metres * 1.3))
        .take_while(|&metres| metres < 60.0);
    distances.flat_map(move |metres: f64| {
        TURNS.map(|turn| {
            let (sin, cos) = angle::sin_cos(f64::from(pose.yaw) + turn);
            let place = pose.at.as_dvec3() - DVec3::new(sin, 0.0, cos) * metres;
            ((place * 100.0).round() / 100.0 + 0.0).as_vec3().with_y(pose.at.y)
        })
    })
}
