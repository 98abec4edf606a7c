use std::sync::Arc;

use crate::level::Pose;
use crate::play::{STEPS_PER_SECOND, Schedule, seconds_at, step_at};

/// Seconds beyond which a common cycle is cut short, unless one period alone is longer.
const LONGEST_CYCLE: f64 = 300.0;

/// Where an entity is at any time while nobody has noticed the player.
#[derive(Clone, Debug)]
pub enum Motion {
    Scheduled(Schedule),
    /// A pose for each step, for a turret that somebody else draws off its sweep.
    Recorded(Arc<[Pose]>),
}

impl Motion {
    pub fn pose_at(&self, seconds: f64) -> Pose {
        match self {
            Self::Scheduled(schedule) => schedule.pose_at(seconds),
            Self::Recorded(poses) => poses[(step_at(seconds) as usize).min(poses.len() - 1)],
        }
    }

    /// The seconds after which each of its movements repeats.
    pub fn periods(&self) -> impl Iterator<Item = f64> + use<> {
        let periods = match self {
            Self::Scheduled(schedule) => [schedule.sweep_period(), schedule.patrol_period()],
            Self::Recorded(poses) => [Some(seconds_at(poses.len() as u64)), None],
        };
        periods.into_iter().flatten()
    }
}

/// The first time at which all of the periods end together, to within a step; failing that, a
/// whole number of the longest. `None` if there are none.
pub fn common_period(periods: impl IntoIterator<Item = f64>) -> Option<f64> {
    let periods: Vec<f64> = periods.into_iter().collect();
    let longest = periods.iter().copied().reduce(f64::max)?;
    let ends_at = |time: f64, period: f64| {
        let slack = f64::from(STEPS_PER_SECOND).recip().min(period / 200.0);
        (time - (time / period).round() * period).abs() <= slack
    };
    let most = ((LONGEST_CYCLE / longest) as u32).clamp(1, 1000);
    let mut times = (1..=most).map(|rounds| f64::from(rounds) * longest);
    let together = times.find(|&time| periods.iter().all(|&period| ends_at(time, period)));
    Some(together.unwrap_or(f64::from(most) * longest))
}
