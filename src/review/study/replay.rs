//! Walking a player along a path in the simulation itself, step by step.

use glam::Vec3;

use super::{Progress, Stopped, Subject};
use crate::level::{Entity, Key, Kind, Level, Name, Pose, State, Track};
use crate::overlay::{Drawing, Ink, Stroke, Swatch, Symbol};
use crate::perception::{Stance, World};
use crate::play::{STEPS_PER_SECOND, Simulation, seconds_at, track};
use crate::review::words;

/// In seconds.
pub const LONGEST_WALK: f64 = 3600.0;

/// A walker goes evenly, in a straight line, from each waypoint to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    /// Seconds.
    pub time: f64,
    pub at: Vec3,
    /// How it is until the next waypoint.
    pub stance: Stance,
}

impl Waypoint {
    /// What a walker does up to the next, such as "wait 2 s".
    pub fn describe(&self, next: &Self) -> String {
        let (seconds, metres) =
            (words::seconds(next.time - self.time), words::length(self.at.distance(next.at)));
        match (self.stance, self.at == next.at) {
            (Stance::Standing, true) => format!("wait {seconds}"),
            (Stance::Crouching, true) => format!("wait {seconds}, crouching"),
            (Stance::Standing, false) => format!("walk {metres} in {seconds}"),
            (Stance::Crouching, false) => format!("creep {metres} in {seconds}"),
        }
    }

    /// Where a walker is at a time on its way to the next.
    pub fn towards(&self, next: &Self, time: f64) -> Vec3 {
        let share = if time < next.time {
            ((time - self.time) / (next.time - self.time)).max(0.0)
        } else {
            1.0
        };
        self.at.as_dvec3().lerp(next.at.as_dvec3(), share).as_vec3()
    }
}

/// A key for each step of a path, facing the way that it leads.
pub fn keys_of(path: &[Waypoint], yaw: f32) -> Vec<Key> {
    let Some(last) = path.last() else { return Vec::new() };
    let mut pose = Pose::new(path[0].at, yaw);
    let key = |step: u64| {
        let leg = path.partition_point(|point| point.time <= seconds_at(step)).max(1) - 1;
        let (from, to) = (&path[leg], path.get(leg + 1).unwrap_or(last));
        pose = Pose::new(
            from.towards(to, seconds_at(step)),
            Pose { at: from.at, ..pose }.looking_at(to.at).yaw,
        );
        track::key(
            step,
            Some(pose),
            if from.stance == Stance::Crouching { State::Crouching } else { State::Usual },
        )
    };
    (0..=(last.time * f64::from(STEPS_PER_SECOND)).ceil() as u64).map(key).collect()
}

/// When and where a viewer first sees, or finds, the walker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighted {
    pub time: f64,
    pub at: Vec3,
}

/// What one viewer gets of a walk.
#[derive(Clone, Debug, PartialEq)]
pub struct Exposure {
    pub viewer: Name,
    pub seconds: f64,
    pub first_seen: Sighted,
    /// When its awareness filled.
    pub first_found: Option<Sighted>,
    pub shots: u32,
}

/// How a walk went.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replay {
    /// Of each viewer that saw the walker, the earliest first.
    pub exposures: Vec<Exposure>,
    /// Seconds in anybody's sight.
    pub seconds_seen: f64,
    /// The steps that were taken in sight.
    pub seen: Vec<[Vec3; 2]>,
}

impl Replay {
    pub fn of(
        level: &Level,
        subject: &Subject,
        path: &[Waypoint],
        progress: &Progress,
    ) -> Result<Self, Stopped> {
        if path.last().is_some_and(|last| last.time > LONGEST_WALK) {
            return Err(Stopped::TooLong);
        }
        let mut world = World::lenient(level);
        let stand_in = subject.name.is_none().then(|| {
            let names = (1..).map(|count| "+".repeat(count));
            let name =
                names.into_iter().find(|name| world.find(name).is_none()).unwrap_or_default();
            Entity::new(name, Kind::Player(subject.figure))
        });
        let spawned = stand_in.as_ref().map(|entity| world.spawn_leniently(entity));
        let Some(walker) = spawned.or_else(|| world.find(subject.name.as_ref()?)) else {
            return Ok(Self::default());
        };
        let keys = keys_of(path, world.pose(walker).unwrap_or_default().yaw);
        let steps = keys.len();
        let track = Track { entity: world.name(walker).unwrap_or_default().into(), keys };
        let cast = level
            .entities
            .iter()
            .chain(&stand_in)
            .filter(|entity| !matches!(entity.kind, Kind::Camera(_)));
        let mut simulation = Simulation::staged(world, cast, &[track], 0);
        let viewers: Vec<_> = simulation.watchers().collect();

        progress.begin(0.3, steps);
        let (mut replay, mut before) = (Self::default(), None);
        for step in 0..steps {
            progress.advance()?;
            if step > 0 {
                simulation.step();
            }
            let now = Sighted {
                time: simulation.time(),
                at: simulation.world().pose(walker).unwrap_or_default().at,
            };
            let mut is_seen = false;
            for &viewer in &viewers {
                if let Some(contact) =
                    simulation.contact(viewer, walker).filter(|contact| contact.seen)
                {
                    let exposure = replay
                        .exposure_of(simulation.world().name(viewer).unwrap_or_default(), now);
                    exposure.seconds += seconds_at(1);
                    exposure.first_found = exposure.first_found.or(contact.found.then_some(now));
                    exposure.shots = contact.shots;
                    is_seen = true;
                }
            }
            replay.seen.extend(is_seen.then_some([before.unwrap_or(now.at), now.at]));
            before = Some(now.at);
        }
        replay.seconds_seen = seconds_at(replay.seen.len() as u64);
        Ok(replay)
    }

    fn exposure_of(&mut self, viewer: &str, now: Sighted) -> &mut Exposure {
        let place =
            self.exposures.iter().position(|exposure| exposure.viewer == viewer).unwrap_or_else(
                || {
                    self.exposures.push(Exposure {
                        viewer: viewer.into(),
                        seconds: 0.0,
                        first_seen: now,
                        first_found: None,
                        shots: 0,
                    });
                    self.exposures.len() - 1
                },
            );
        &mut self.exposures[place]
    }

    /// Marks where the walker is in sight, and where it is first found.
    pub fn draw(&self, drawing: &mut Drawing) {
        let stroke = Stroke::new(Ink::Seen, 5.0);
        if !self.seen.is_empty() {
            drawing.segments(self.seen.clone(), stroke);
            drawing.explain("In sight", Swatch::Stroke(stroke));
        }
        if let Some((viewer, Sighted { time, at })) = self.first_found() {
            drawing.symbol(at, Symbol::Alert, Ink::Seen);
            drawing.label(at, format!("found by {viewer} at {}", words::seconds(time)), Ink::Seen);
            drawing.explain("First found", Swatch::Symbol(Symbol::Alert, Ink::Seen));
        }
    }

    /// Who finds the walker first.
    pub fn first_found(&self) -> Option<(&Name, Sighted)> {
        let found = self
            .exposures
            .iter()
            .filter_map(|exposure| Some((&exposure.viewer, exposure.first_found?)));
        found.min_by(|a, b| a.1.time.total_cmp(&b.1.time))
    }
}
