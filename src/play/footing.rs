//! How a walker follows floors, ramps and terrain.

use glam::{DVec3, Vec3, Vec3Swizzles};

use crate::geometry::Segment;
use crate::level::{Kind, limits};
use crate::perception::{STEP_HEIGHT, World};

/// Metres between the places at which a leg's height is taken.
const STRIDE: f32 = 0.125;
const MOST_STRIDES: f32 = 4096.0;
/// Metres of rise in a metre that a walker still manages.
const STEEPEST: f32 = 2.0;

/// The heights of what is underfoot, at even spaces along a straight leg.
#[derive(Clone, Debug)]
pub struct Profile(Vec<f32>);

impl Profile {
    /// `None` where the straight line is the way: on the level, or where no surface joins the ends.
    pub fn between(world: &World, from: Vec3, to: Vec3) -> Option<Self> {
        floor_at(world, from)?;
        let length = from.xz().distance(to.xz());
        let strides = (length / STRIDE).ceil().clamp(1.0, MOST_STRIDES);
        let mut heights = vec![from.y];
        let mut height = from.y;
        for stride in 1..=strides as usize {
            let place = from.lerp(to, stride as f32 / strides).with_y(height);
            height = floor_ahead(world, place, length / strides)?;
            heights.push(height);
        }
        *heights.last_mut()? = to.y;
        let is_level = heights.iter().all(|&each| each == from.y);
        (!is_level && (height - to.y).abs() <= STEP_HEIGHT).then_some(Self(heights))
    }

    /// The height at a share of the way.
    pub fn height(&self, share: f64) -> f32 {
        let place = share * (self.0.len() - 1) as f64;
        let index = (place as usize).min(self.0.len() - 2);
        let (before, after) = (f64::from(self.0[index]), f64::from(self.0[index + 1]));
        (before + (after - before) * (place - index as f64)) as f32
    }
}

/// The floor on which a stride of that length ends, from the height of `feet`.
pub fn floor_ahead(world: &World, feet: Vec3, stride: f32) -> Option<f32> {
    world.floor_below(feet + Vec3::Y * STEP_HEIGHT.max(stride * STEEPEST))
}

/// The floor that the feet rest on.
fn floor_at(world: &World, feet: Vec3) -> Option<f32> {
    floor_ahead(world, feet, 0.0).filter(|floor| feet.y - floor <= STEP_HEIGHT)
}

/// A point that lies under terrain, and on no floor there, moved up onto the terrain.
pub fn unburied(world: &World, point: Vec3) -> Vec3 {
    if floor_at(world, point).is_some_and(|floor| floor != 0.0 || !world.has_ground()) {
        return point;
    }
    let below = point.as_dvec3();
    let drop = Segment::new(DVec3 { y: limits::COORDINATE.into(), ..below }, below);
    let terrain = world.pick(&drop, |entity| matches!(world.kind(entity), Some(Kind::Terrain(_))));
    terrain.map_or(point, |(_, t)| point.with_y(drop.at(t).y as f32))
}
