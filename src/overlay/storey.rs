use crate::level::{Kind, Level, Space};
use crate::perception::{Handle, World};

/// Metres below a floor from which a thing still counts as standing on it.
const SUNK: f32 = 0.05;
/// Metres below the next floor at which a plan is cut, so that its slab is cut away too.
const SLAB: f32 = 0.6;

/// The heights that a plan shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Storey {
    /// The height at which things are placed.
    pub floor: f32,
    /// The height of the next storey, from which everything is cut away.
    pub ceiling: Option<f32>,
}

impl Storey {
    /// Slabs nearer than this many metres in height are steps of one storey.
    pub const LEAST_HEADROOM: f32 = 1.5;

    /// The storeys of a level, rising. There is at least one.
    pub fn all(level: &Level) -> Vec<Self> {
        let slabs = level
            .entities
            .iter()
            .filter(|entity| matches!(entity.kind, Kind::Floor(_)) && level.space == Space::ThreeD);
        let mut floors: Vec<f32> = slabs.map(|slab| slab.at.y).collect();
        floors.extend((level.ground || floors.is_empty()).then_some(0.0));
        let floors = Self::merged(floors);
        floors
            .iter()
            .zip(1..)
            .map(|(&floor, next)| Self { floor, ceiling: floors.get(next).copied() })
            .collect()
    }

    /// The heights in rising order, without those that are mere steps.
    pub fn merged(mut floors: Vec<f32>) -> Vec<f32> {
        floors.sort_by(f32::total_cmp);
        floors.dedup_by(|upper, lower| *upper - *lower < Self::LEAST_HEADROOM);
        floors
    }

    /// Whether the entity stands on a higher storey. Cameras hang at any height, and always show.
    pub fn cuts(&self, world: &World, entity: Handle) -> bool {
        self.upstairs().is_some_and(|upstairs| {
            world.pose(entity).is_some_and(|pose| pose.at.y >= upstairs)
                && !matches!(world.kind(entity), Some(Kind::Camera(_)))
        })
    }

    /// Whether a plan leaves the entity unmarked: it is cut away, or stands under this storey's floor.
    pub fn hides(&self, world: &World, entity: Handle) -> bool {
        let is_covered = |at: glam::Vec3| {
            let over = at.y + Self::LEAST_HEADROOM;
            over < self.floor
                && world.floor_below(at.with_y(self.floor + SUNK)).is_some_and(|floor| floor > over)
        };
        self.cuts(world, entity) || world.pose(entity).is_some_and(|pose| is_covered(pose.at))
    }

    /// The height from which things stand on a higher storey.
    pub fn upstairs(&self) -> Option<f32> {
        self.ceiling.map(|ceiling| ceiling - SUNK)
    }

    /// The height from which its floor is looked down on.
    pub fn cut_height(&self) -> Option<f32> {
        self.ceiling.map(|ceiling| ceiling - SLAB)
    }
}
