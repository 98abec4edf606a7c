//! Sweeps and patrols as pure functions of time.

use super::round::Round;
use crate::level::{Entity, Pose, Sweep};
use crate::perception::World;

/// Where an entity is at any time, as long as nothing distracts it.
#[derive(Clone, Debug)]
pub struct Schedule {
    home: Pose,
    sweep: Option<Sweep>,
    round: Option<Round>,
}

impl Schedule {
    /// The world supplies the floors and terrain that a walker follows.
    pub fn of(entity: &Entity, world: &World) -> Self {
        Self {
            home: entity.pose(),
            sweep: entity.sweep.filter(|sweep| sweep.arc > 0.0),
            round: Round::of(entity, world),
        }
    }

    /// Whether it neither sweeps nor patrols.
    pub fn is_still(&self) -> bool {
        self.sweep.is_none() && self.round.is_none()
    }

    /// Seconds from one swing to the next.
    pub fn sweep_period(&self) -> Option<f64> {
        self.sweep.as_ref().map(period)
    }

    /// Seconds from one round to the next, waits and turns included.
    pub fn patrol_period(&self) -> Option<f64> {
        self.round.as_ref().map(Round::period)
    }

    /// The seconds at which it reaches each point of its patrol, and then home.
    pub fn arrivals(&self) -> impl Iterator<Item = f64> {
        self.round.iter().flat_map(Round::arrivals)
    }

    /// Its pose after that many seconds.
    pub fn pose_at(&self, seconds: f64) -> Pose {
        let base = self.patrol_pose_at(seconds);
        Pose { yaw: (f64::from(base.yaw) + self.swing_at(seconds)) as f32, ..base }
    }

    /// The pose without the sweep.
    pub fn patrol_pose_at(&self, seconds: f64) -> Pose {
        let Some(round) = &self.round else { return self.home };
        let (at, yaw) = round.at(seconds);
        Pose { at, yaw, ..self.home }
    }

    /// Degrees to the left by which the sweep turns it.
    pub fn swing_at(&self, seconds: f64) -> f64 {
        let Some(sweep) = &self.sweep else { return 0.0 };
        let (half_arc, speed) = (f64::from(sweep.arc) / 2.0, f64::from(sweep.speed));
        let half_period = period(sweep) / 2.0;
        let phase = seconds.rem_euclid(2.0 * half_period);
        let (side, phase) =
            if phase < half_period { (1.0, phase) } else { (-1.0, phase - half_period) };
        side * (phase.min(half_period - phase) * speed).min(half_arc)
    }

    /// Degrees a second at which it sweeps.
    pub(super) fn sweep_speed(&self) -> f64 {
        self.sweep.map_or(0.0, |sweep| sweep.speed.into())
    }
}

fn period(sweep: &Sweep) -> f64 {
    2.0 * (f64::from(sweep.arc) / f64::from(sweep.speed) + f64::from(sweep.pause))
}
