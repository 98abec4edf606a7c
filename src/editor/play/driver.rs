//! A player under the keyboard.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::geometry::angle;
use crate::level::{Name, Pose, Role, Sight, State};
use crate::perception::{Aim, Eye, Handle, Stance, World};
use crate::play::{STEPS_PER_SECOND, Simulation};

/// Metres a second.
const WALKING: f32 = 3.0;
const SNEAKING: f32 = 1.5;
/// Degrees a second at which the keys turn the aim.
const TURNING: f32 = 120.0;
const STEP: f32 = 1.0 / STEPS_PER_SECOND as f32;

/// What the user asks for in a step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Steering {
    /// Along X and Z; no longer than 1.
    pub walk: Vec2,
    pub aim: Option<Aiming>,
}

#[derive(Clone, Copy, Debug)]
pub enum Aiming {
    At(Vec3),
    /// From −1, to the right, to 1.
    Turning(f32),
}

#[derive(Clone, Debug)]
pub struct Driver {
    pub player: Name,
    pub crouches: bool,
    /// While it aims: the yaw before aim assist, and what that picked.
    pub aim: Option<(f32, Option<Aim>)>,
}

impl Driver {
    pub fn new(player: Name) -> Self {
        Self { player, crouches: false, aim: None }
    }

    /// How the player is in the next step. `None` if it is gone.
    pub fn steer(&mut self, simulation: &Simulation, steering: &Steering) -> Option<(Pose, State)> {
        let world = simulation.world();
        let player = world.find(&self.player)?;
        let is_low = world.stance(player)? == Stance::Crouching;
        let crouches = self.crouches || (is_low && !simulation.has_headroom(player));
        let way = steering.walk * STEP * if crouches { SNEAKING } else { WALKING };
        let mut pose = Pose { at: simulation.walked(player, way)?, ..world.pose(player)? };
        let towards = |offset: Vec2| {
            Pose::new(Vec3::ZERO, pose.yaw).looking_at([offset.x, 0.0, offset.y]).yaw
        };
        let held = self.aim.map_or(pose.yaw, |(yaw, _)| yaw);
        self.aim = steering.aim.map(|aim| {
            let yaw = match aim {
                Aiming::At(point) => towards((point - pose.at).xz()),
                Aiming::Turning(rate) => angle::wrap((held + rate * TURNING * STEP).into()) as f32,
            };
            (yaw, assist(world, player, Pose { yaw, ..pose }))
        });
        pose.yaw = match self.aim {
            Some((_, Some(aim))) => towards(aim.direction.xz()),
            Some((yaw, None)) => yaw,
            None => towards(way),
        };
        Some((pose, if crouches { State::Crouching } else { State::Usual }))
    }
}

fn assist(world: &World, player: Handle, pose: Pose) -> Option<Aim> {
    let eye =
        world.eye(player).map(|eye| eye.posed(pose)).or_else(|| plain_eye(world, player, pose))?;
    // The keys and the pointer aim on the level, so the aim is tilted to each target in turn.
    let mut seen = Vec::new();
    eye.seen_targets(&mut seen);
    let aims = seen.into_iter().filter_map(|target| {
        let pitch = Pose { at: eye.position(), ..pose }.looking_at(world.centre(target)?).pitch;
        eye.aim_assist(Pose { pitch, ..pose }.forward())
    });
    aims.min_by(|a, b| a.error.total_cmp(&b.error))
}

/// For a player who has no sight of its own: one that picks guards and turrets.
fn plain_eye(world: &World, player: Handle, pose: Pose) -> Option<Eye<'_>> {
    let height = (world.centre(player)?.y - world.pose(player)?.at.y) * 2.0;
    let targets = [Role::Guard, Role::Turret].map(|role| role.name().into()).into();
    let sight = Sight { fov: 180.0, range: 30.0, eye: 0.9 * height, targets, ..Sight::default() };
    Some(world.probe(pose, &sight).ok()?.past(player))
}
