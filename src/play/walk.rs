//! Walking a player as a keyboard does.

use glam::Vec3;

use super::Simulation;
use super::footing::floor_ahead;
use crate::level::{Figure, Kind, Pose, Space};
use crate::perception::{Handle, STEP_HEIGHT, Stance, World};

/// Metres that are walked at a time, and how many times at most.
const STRIDE: f32 = 0.1;
const MOST_STRIDES: f32 = 200.0;
/// The degrees by which a walker tries to veer, in order, to slide along what is in its way.
const VEERS: [f32; 11] = [0.0, 15.0, -15.0, 30.0, -30.0, 46.0, -46.0, 61.0, -61.0, 76.0, -76.0];

struct Walker<'w> {
    world: &'w World,
    entity: Handle,
    figure: Figure,
}

impl Simulation {
    /// Where a player or guard ends up that tries to walk so many metres along X and Z. Bodies stop
    /// it, it slides along walls, and it follows floors, ramps and terrain. Nothing is moved.
    /// `None` for any other kind.
    pub fn walked(&self, figure: Handle, way: impl Into<[f32; 2]>) -> Option<Vec3> {
        let walker = Walker::new(&self.world, figure, self.world.stance(figure)?)?;
        let [x, z] = way.into();
        let way = Vec3::new(x, 0.0, z).clamp_length_max(STRIDE * MOST_STRIDES);
        let strides = if way.is_finite() { (way.length() / STRIDE).ceil() } else { 0.0 };
        let start = self.world.pose(figure)?.at;
        Some(
            (0..strides as u32).fold(start, |at, _| walker.stride(at, way / strides).unwrap_or(at)),
        )
    }

    /// Whether a player or guard would fit where it is, standing up.
    pub fn has_headroom(&self, figure: Handle) -> bool {
        let at = self.world.pose(figure).unwrap_or_default().at;
        let overlap = |stance| Walker::new(&self.world, figure, stance)?.obstacle(at, at, None);
        overlap(Stance::Standing) == overlap(Stance::Crouching)
    }
}

impl<'w> Walker<'w> {
    fn new(world: &'w World, entity: Handle, stance: Stance) -> Option<Self> {
        let (Kind::Player(figure) | Kind::Guard(figure)) = *world.kind(entity)? else {
            return None;
        };
        let scale = world.body(entity)?.placement.scale as f32;
        let height = figure.in_stance(stance).height;
        Some(Self {
            world,
            entity,
            figure: Figure { radius: figure.radius * scale, height: height * scale, ..figure },
        })
    }

    fn obstacle(&self, from: Vec3, to: Vec3, past: Option<Handle>) -> Option<Handle> {
        self.world.obstacle_past(from, to, &self.figure, [Some(self.entity), past])
    }

    fn stride(&self, from: Vec3, way: Vec3) -> Option<Vec3> {
        // It may leave what it already overlaps, such as a guard who has walked into it.
        let overlapped = self.obstacle(from, from, None);
        VEERS.iter().find_map(|&veer| {
            let turned = Pose::new(Vec3::ZERO, veer).rotation();
            let to =
                self.footed(from, from + (turned * way.as_dvec3() * turned.x_axis.x).as_vec3())?;
            // Off a ledge it walks on the level, and then drops.
            let level = to.with_y(if from.y - to.y > STEP_HEIGHT { from.y } else { to.y });
            let is_free = self.obstacle(from, level, overlapped).is_none();
            is_free.then(|| if self.obstacle(to, to, overlapped).is_none() { to } else { level })
        })
    }

    /// `to` on its floor. `None` at the edge of the world.
    fn footed(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        if self.world.space() == Space::TwoD {
            return Some(to);
        }
        match floor_ahead(self.world, to, STRIDE) {
            Some(floor) => Some(to.with_y(floor)),
            None => floor_ahead(self.world, from, STRIDE).is_none().then_some(to),
        }
    }
}
