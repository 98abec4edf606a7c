//! Whether a level's expectations hold, and if not, when and why.

mod claim;
mod evidence;
mod question;
mod replay;
#[cfg(test)]
mod tests;

use super::words;
use crate::level::{Expectation, Level};
use crate::perception::World;
use crate::play::{Simulation, seconds_at};
pub use claim::{Claim, Extent, Fact};
pub use evidence::{Evidence, Line};
pub(super) use question::Question;
pub(super) use replay::{Replay, Watch};

/// How one expectation came out.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub passed: bool,
    pub expected: String,
    /// The step that decided it: the first wrong one, or the first right one where any will do.
    /// Failing that, its first step.
    pub step: u64,
    /// What happened at that step.
    pub evidence: Evidence,
    /// Where a failure began, if that was looked for before its first step.
    since: Option<u64>,
    /// The last step of a failure, as far as the expectation speaks of.
    until: u64,
}

impl Outcome {
    fn undecided(claim: &Claim) -> Self {
        let step = *claim.steps.start();
        Self {
            passed: false,
            expected: claim.describe(),
            step,
            evidence: Evidence::default(),
            since: None,
            until: step,
        }
    }

    /// The first and last step of a failure.
    pub fn wrong_steps(&self) -> [u64; 2] {
        [self.since.unwrap_or(self.step), self.until]
    }

    /// When a failure went wrong, such as "first wrong at 2.35 s, and until 4.1 s".
    pub fn when(&self) -> String {
        let ([since, until], at) = (self.wrong_steps(), words::time(self.step));
        let began = if since < self.step {
            format!("wrong at {at}, as it has been since {}", words::time(since))
        } else {
            format!("first wrong at {at}")
        };
        if until > self.step { format!("{began}, and until {}", words::time(until)) } else { began }
    }

    /// A failure's labelled lines.
    pub fn account(&self) -> [(&'static str, String); 4] {
        let Evidence { happened, why, .. } = &self.evidence;
        [
            ("expected", self.expected.clone()),
            ("happened", happened.clone()),
            ("why", why.clone()),
            ("when", self.when()),
        ]
    }
}

/// How each of a level's expectations comes out, in one pass through time.
pub fn evaluate(level: &Level) -> Vec<Outcome> {
    Replay::new(level, Simulation::over(World::lenient(level), level), &|| false).outcomes()
}

/// A step's time as it is written into a file: short, and still nearest to that step.
pub fn seconds_of(step: u64) -> f32 {
    ((seconds_at(step) * 100.0).round() / 100.0) as f32
}

/// The expectation that something without a time holds at that step.
pub fn at_step(step: u64, expectation: Expectation) -> Expectation {
    if step == 0 { expectation } else { Expectation::At(seconds_of(step), Box::new(expectation)) }
}

/// The opposite of an expectation, with no more `Not` than it needs.
pub fn opposite(expectation: Expectation) -> Expectation {
    match expectation {
        Expectation::Not(inner) => *inner,
        Expectation::At(time, inner) => Expectation::At(time, Box::new(opposite(*inner))),
        other => Expectation::Not(Box::new(other)),
    }
}
