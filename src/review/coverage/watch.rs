use glam::Vec3;

use super::patch::longest_gap;
use crate::level::Name;
use crate::perception::Stance;
use crate::play::step_at;
use crate::review::study::{Glance, Progress, Span, Spans, Spot, Stage, Stopped};
use crate::review::words;

impl Stage {
    /// Who watches a spot when, asked of the evaluator at every step of the cycle.
    pub fn watch_of(
        &self,
        spot: Spot,
        stance: Stance,
        progress: &Progress,
    ) -> Result<Watch, Stopped> {
        let figure = spot.figure(&self.subject.figure);
        let glance = Glance::new(spot.feet, &figure, stance, self.world.space());
        let near: Vec<_> =
            self.watchers.iter().filter(|watcher| watcher.may_reach(spot.feet, &figure)).collect();
        let mut moving = (!self.movers.is_empty()).then(|| self.world_with_movers());
        let mut times = vec![Spans::default(); near.len()];
        let steps = step_at(self.cycle).clamp(1, 100_000);
        let tick = self.cycle / steps as f64;
        for step in 0..steps {
            progress.check()?;
            let from = step as f64 * tick;
            moving.iter_mut().for_each(|world| self.pose(world, from));
            for (watcher, times) in near.iter().zip(&mut times) {
                let eye = watcher.eye_at(moving.as_ref().unwrap_or(&self.world), from);
                if eye.is_some_and(|eye| glance.is_seen(&eye)) {
                    times.push(Span { from, to: from + tick });
                }
            }
        }
        let names = near.into_iter().map(|watcher| watcher.name.clone());
        let viewers = names.zip(times).filter(|(_, times)| !times.is_empty()).collect();
        Ok(Watch { at: spot.feet, cycle: self.cycle, viewers })
    }
}

/// Who watches one spot when.
#[derive(Clone, Debug, PartialEq)]
pub struct Watch {
    pub at: Vec3,
    pub cycle: f64,
    pub viewers: Vec<(Name, Spans)>,
}

impl Watch {
    /// The times at which anybody does.
    pub fn by_anybody(&self) -> Spans {
        Spans::union(self.viewers.iter().flat_map(|(_, times)| times.iter().copied()))
    }

    pub fn share(&self) -> f64 {
        self.by_anybody().seconds() / self.cycle
    }

    /// In words, such as "never watched".
    pub fn summary(&self) -> String {
        match self.longest_safe() {
            f64::INFINITY => "never watched".into(),
            0.0 => "watched all the time".into(),
            safe => format!(
                "watched {} of the time, and safe for up to {}",
                words::percent(self.share()),
                words::seconds(safe)
            ),
        }
    }

    /// The most seconds for which the spot goes unwatched.
    pub fn longest_safe(&self) -> f64 {
        longest_gap(&self.by_anybody(), self.cycle)
    }
}
