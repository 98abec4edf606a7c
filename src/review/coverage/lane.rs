//! What the viewers get of somebody who walks a given way, as a creep does down a lane.

use glam::Vec3;

use crate::level::{Entity, Kind, Level, Name, Patrol, Role};
use crate::perception::{Stance, World};
use crate::play::Schedule;
use crate::review::study::{Progress, Replay, Stopped, Subject, Waypoint};
use crate::review::words;

/// Metres between the waypoints by which a lane follows the floor.
const STRIDE: f64 = 0.25;
const MOST_WAYPOINTS: f64 = 100_000.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    /// The entity whose patrol it is. `None` for a drawn path.
    pub name: Option<Name>,
    pub path: Vec<Waypoint>,
    pub replay: Replay,
}

impl Lane {
    /// The patrol of every player that has one.
    pub fn all(level: &Level, stance: Stance, progress: &Progress) -> Result<Vec<Self>, Stopped> {
        const MOST: usize = 32;
        let walkers = level
            .entities
            .iter()
            .filter(|entity| entity.kind.role() == Role::Player && entity.patrol.is_some());
        let lanes = walkers
            .take(MOST)
            .map(|entity| Self::of_patrol(level, &entity.name, None, stance, progress));
        lanes.filter(|lane| !matches!(lane, Err(Stopped::TooLong | Stopped::NoLane(_)))).collect()
    }

    /// The way from an entity through its patrol's points, without the way back. A player
    /// walks it itself; any other is a mere mark for `player` to follow.
    pub fn of_patrol(
        level: &Level,
        name: &str,
        player: Option<&str>,
        stance: Stance,
        progress: &Progress,
    ) -> Result<Self, Stopped> {
        let entity = Subject::entity(level, name)?;
        let patrol = entity
            .patrol
            .as_deref()
            .filter(|patrol| !patrol.points.is_empty())
            .ok_or_else(|| Stopped::NoLane(name.into()))?;
        let subject = Subject::of(
            level,
            if entity.kind.role() == Role::Player { Some(name) } else { player },
        )?;
        let lane = Self::walked(level, &subject, entity.at, patrol.clone(), stance, progress)?;
        Ok(Self { name: Some(entity.name.clone()), ..lane })
    }

    /// The way through some points, at so many metres a second.
    pub fn drawn(
        level: &Level,
        player: Option<&str>,
        points: &[Vec3],
        speed: f32,
        stance: Stance,
        progress: &Progress,
    ) -> Result<Self, Stopped> {
        let (&start, points) = points.split_first().unwrap_or((&Vec3::ZERO, &[]));
        let patrol = Patrol { points: points.to_vec(), speed, ..Patrol::default() };
        Self::walked(level, &Subject::of(level, player)?, start, patrol, stance, progress)
    }

    fn walked(
        level: &Level,
        subject: &Subject,
        start: Vec3,
        patrol: Patrol,
        stance: Stance,
        progress: &Progress,
    ) -> Result<Self, Stopped> {
        if patrol.speed <= 0.0 {
            return Err(Stopped::Standstill);
        }
        let (last_point, stride) = (patrol.points.len(), STRIDE / f64::from(patrol.speed));
        let walker = Entity {
            at: start,
            patrol: Some(Box::new(patrol)),
            ..Entity::new("", Kind::Player(subject.figure))
        };
        let schedule = Schedule::of(&walker, &World::lenient(level));
        let corners: Vec<f64> = schedule.arrivals().take(last_point).collect();
        let end = corners.last().copied().unwrap_or(0.0);
        let stride = stride.max(end / MOST_WAYPOINTS);
        let mut times: Vec<f64> = (0..)
            .map(|count| f64::from(count) * stride)
            .take_while(|&time| time < end)
            .chain(corners)
            .chain([end])
            .collect();
        times.sort_by(f64::total_cmp);
        times.dedup();
        let path: Vec<Waypoint> = times
            .into_iter()
            .map(|time| Waypoint { time, at: schedule.pose_at(time).at, stance })
            .collect();
        Ok(Self { name: None, replay: Replay::of(level, subject, &path, progress)?, path })
    }

    /// In words, such as "takes 12 s, and is never in sight".
    pub fn summary(&self) -> String {
        let (takes, seen) =
            (words::seconds(self.seconds()), words::seconds(self.replay.seconds_seen));
        match self.replay.first_found() {
            Some((viewer, found)) => format!(
                "takes {takes}, {seen} of it in sight; `{viewer}` finds the walker first, at {}",
                words::seconds(found.time)
            ),
            None if self.replay.seen.is_empty() => format!("takes {takes}, and is never in sight"),
            None => format!("takes {takes}, {seen} of it in sight, but nobody finds the walker"),
        }
    }

    pub fn seconds(&self) -> f64 {
        self.path.last().map_or(0.0, |last| last.time)
    }
}
