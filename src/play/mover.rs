//! An entity that the simulation moves: by its schedule, or by a recorded track.

use glam::DVec3;

use super::{Schedule, seconds_at, track};
use crate::level::{Camera, Entity, Follow, Key, Kind, Pose, State};
use crate::perception::{Handle, Stance, World};

#[derive(Clone, Debug)]
pub struct Mover {
    pub schedule: Schedule,
    /// Whether the game has taken it over.
    pub driven: bool,
    /// For a camera that keeps its offset: its focus, and that offset.
    pub carried: Option<(Handle, DVec3)>,
    replay: Option<Box<Replay>>,
}

#[derive(Clone, Debug)]
struct Replay {
    keys: Vec<Key>,
    entity: Entity,
    /// The state that the world has it in.
    state: State,
}

impl Mover {
    pub fn new(entity: &Entity, world: &World) -> Self {
        let carried = || {
            let Kind::Camera(Camera { follow: Some(Follow::Offset), focus: Some(focus), .. }) =
                &entity.kind
            else {
                return None;
            };
            let [camera, focus] = [world.find(&entity.name)?, world.find(focus)?];
            Some((focus, world.pose(camera)?.at.as_dvec3() - world.pose(focus)?.at.as_dvec3()))
        };
        Self {
            schedule: Schedule::of(entity, world),
            driven: false,
            carried: carried().filter(|_| entity.patrol.is_none()),
            replay: None,
        }
    }

    pub fn replay(&mut self, entity: &Entity, keys: Vec<Key>) {
        let state = self.replay.as_ref().map_or(State::Usual, |replay| replay.state);
        self.replay = Some(Box::new(Replay { keys, entity: entity.clone(), state }));
    }

    pub fn keys(&self) -> &[Key] {
        self.replay.as_ref().map_or(&[], |replay| &replay.keys)
    }

    pub fn keys_mut(&mut self) -> Option<&mut Vec<Key>> {
        self.replay.as_mut().map(|replay| &mut replay.keys)
    }

    /// Puts it where it is at that step. `steer` may turn it from its schedule, and is not asked
    /// while the game or a track has it.
    pub fn place(
        &mut self,
        entity: Handle,
        step: u64,
        world: &mut World,
        steer: impl FnOnce(&Schedule, &World) -> Option<Pose>,
    ) {
        if self.driven {
            return;
        }
        let recorded = self.replay.as_mut().and_then(|replay| replay.enter(entity, step, world));
        let pose = recorded.or_else(|| steer(&self.schedule, world)).unwrap_or_else(|| {
            let pose = self.schedule.pose_at(seconds_at(step));
            let carried = self
                .carried
                .and_then(|(focus, offset)| Some(world.pose(focus)?.at.as_dvec3() + offset));
            Pose { at: carried.map_or(pose.at, |at| at.as_vec3()), ..pose }
        });
        // Refused only beyond the limits of a level, where it then waits.
        world.set_pose(entity, pose).ok();
    }
}

impl Replay {
    /// Gives the entity its state at that step, and returns its pose if the track has one.
    fn enter(&mut self, entity: Handle, step: u64, world: &mut World) -> Option<Pose> {
        let Key { pose, state, .. } = track::sample(&self.keys, step);
        let before = std::mem::replace(&mut self.state, state);
        if state == before {
            return pose;
        }
        if [before, state].contains(&State::Absent) {
            // A camera that follows it comes along, and so keeps its offset through the change.
            world.set_pose(entity, self.entity.pose()).ok();
        }
        // An absent entity leaves a marker, so that its handle holds when time runs back.
        if state == State::Absent {
            let marker = Entity::new(self.entity.name.clone(), Kind::Marker);
            world.replace_leniently(entity, &marker.with_pose(self.entity.pose()));
        } else if before == State::Absent {
            world.replace_leniently(entity, &self.entity);
        }
        match self.entity.kind {
            Kind::Door(door) => {
                let open = state == State::Open || (door.open && state != State::Closed);
                world.set_open(entity, open).ok()
            }
            _ if state == State::Crouching => world.set_stance(entity, Stance::Crouching).ok(),
            _ => world.set_stance(entity, Stance::Standing).ok(),
        };
        pose
    }
}
