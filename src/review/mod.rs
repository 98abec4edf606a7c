//! Holding a level to what its designer meant: expectations, lints, bug scenes and differences.

pub mod audit;
pub mod check;
pub mod coverage;
pub mod diff;
pub mod expect;
pub mod lints;
mod minimise;
pub mod route;
pub mod scene;
pub mod study;
#[cfg(test)]
mod testing;
pub mod words;

use crate::level::Level;
use crate::perception::World;
use crate::play::Simulation;
use expect::Outcome;
use lints::Finding;
pub use minimise::minimise;

/// How a level's expectations came out, in their order, and its lints, the gravest first.
#[derive(Clone, Debug, Default)]
pub struct Review {
    pub outcomes: Vec<Outcome>,
    pub findings: Vec<Finding>,
}

impl Review {
    /// Reviews a level whose values are valid. Its references may be broken.
    pub fn of(level: &Level) -> Self {
        Self::unless(level, &|| false)
    }

    /// The same, but it stops soon after `is_cancelled` turns true, and then means nothing.
    pub fn unless(level: &Level, is_cancelled: &dyn Fn() -> bool) -> Self {
        let world = World::lenient(level);
        let mut findings = lints::layout(level, &world);
        let mut replay = expect::Replay::new(level, Simulation::over(world, level), is_cancelled);
        let mut outcomes = replay.outcomes();
        replay.trace_back(&mut outcomes);
        findings.extend(lints::fragile_expectations(&mut replay, &outcomes));
        Self { outcomes, findings }
    }

    pub fn failures(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(|outcome| !outcome.passed)
    }
}
