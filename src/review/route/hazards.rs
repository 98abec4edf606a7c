//! When it is unsafe to stay at a place.

use glam::{Vec3, Vec3Swizzles};

use super::quest::Quest;
use crate::geometry::Bounds;
use crate::level::{Figure, Pose};
use crate::perception::Stance;
use crate::review::study::{Span, Spans, common_period};

/// Seconds by which an unsafe time is widened at either end.
const CAUTION: f64 = 0.04;
/// Seconds between the poses at which a moving body is taken, and metres that are kept from it.
const TICK: f64 = 0.05;
const BERTH: f32 = 0.1;
const MOST_TICKS: f64 = 20_000.0;
const LONGEST_SEARCH: f64 = 3000.0;

pub struct Hazards<'a> {
    quest: &'a Quest,
    /// In the order of the stage's movers.
    rounds: Vec<Round>,
    /// The seconds that are searched.
    pub horizon: f64,
}

/// One period of a moving body.
struct Round {
    period: f64,
    poses: Vec<Pose>,
    bounds: Bounds,
}

/// Times that come again and again.
#[derive(Clone, Debug)]
pub struct Recurring {
    pub period: f64,
    pub times: Spans,
}

impl Recurring {
    pub fn share(&self) -> f64 {
        self.times.seconds() / self.period
    }

    pub fn holds(&self, time: f64) -> bool {
        self.times.holds(time % self.period)
    }
}

impl<'a> Hazards<'a> {
    pub fn new(quest: &'a Quest) -> Self {
        let rounds = quest.stage.movers.iter().map(|mover| {
            let period = common_period(mover.motion.periods()).unwrap_or(1.0);
            let ticks = (period / TICK).ceil().min(MOST_TICKS);
            let poses: Vec<Pose> = (0..ticks as u32)
                .map(|tick| mover.motion.pose_at((f64::from(tick) + 0.5) * period / ticks))
                .collect();
            Round {
                period,
                bounds: Bounds::of(poses.iter().map(|pose| pose.at.as_dvec3())).grown(mover.girth),
                poses,
            }
        });
        // Time enough to go a long way round, and to wait out the cycle more than once.
        let way_round =
            8.0 * quest.region().half().xz().element_sum() / quest.speed(Stance::Crouching);
        let waiting = if quest.stage.is_still() {
            LONGEST_SEARCH
        } else {
            (3.0 * quest.stage.cycle).max(120.0)
        };
        Self {
            quest,
            rounds: rounds.collect(),
            horizon: (way_round + waiting).min(LONGEST_SEARCH).ceil(),
        }
    }

    /// When each watcher sees a player there.
    pub fn sightings(&self, feet: Vec3, stance: Stance) -> impl Iterator<Item = Recurring> {
        let stage = &self.quest.stage;
        let each = stage.watchers.iter().map(move |watcher| Recurring {
            period: watcher.period,
            times: watcher.times(&stage.world, feet, &stage.subject.figure, stance),
        });
        each.filter(|sighting| !sighting.times.is_empty())
    }

    /// When each moving body runs into a player there.
    pub fn collisions(&self, feet: Vec3, stance: Stance) -> impl Iterator<Item = Recurring> {
        let (stage, figure) = (&self.quest.stage, self.quest.figure(stance));
        let wide = Figure { radius: figure.radius + BERTH, ..figure };
        let near = stage.movers.iter().zip(&self.rounds).filter(move |(_, round)| {
            round
                .bounds
                .grown(wide.radius.into())
                .contains(feet.as_dvec3().with_y(round.bounds.min.y))
        });
        let each = near.map(move |(mover, round)| {
            let (tick, mut times) = (round.period / round.poses.len() as f64, Spans::default());
            for (count, _) in (0..)
                .zip(&round.poses)
                .filter(|&(_, &pose)| mover.meets(pose, feet, &wide, stage.world.space()))
            {
                times.push(Span { from: f64::from(count) * tick, to: f64::from(count + 1) * tick });
            }
            Recurring { period: round.period, times }
        });
        each.filter(|collision| !collision.times.is_empty())
    }

    /// The times up to the horizon that none of some hazards takes.
    pub fn safe_times(&self, hazards: &[Recurring]) -> Spans {
        let repeated: Vec<Spans> = hazards
            .iter()
            .map(|hazard| hazard.times.repeated(hazard.period, self.horizon))
            .collect();
        let widened = repeated
            .iter()
            .flat_map(|times| times.iter())
            .map(|span| Span { from: span.from - CAUTION, to: span.to + CAUTION });
        Spans::union(widened).gaps(self.horizon)
    }
}
