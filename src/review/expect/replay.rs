//! Going through time once for many claims.

use std::ops::{ControlFlow, RangeInclusive};

use super::{Claim, Evidence, Extent, Fact, Outcome, Question};
use crate::level::Level;
use crate::play::{STEPS_PER_SECOND, Simulation};

/// The steps before a failure in which its beginning is looked for.
const LOOK_BACK: u64 = 600 * STEPS_PER_SECOND as u64;

/// A level with its simulation, ready to answer for any time.
pub struct Replay<'a> {
    pub level: &'a Level,
    pub simulation: Simulation,
    is_cancelled: &'a dyn Fn() -> bool,
}

/// A question to be asked at each of some steps, and what is kept between them.
pub struct Watch<'a, Notes> {
    pub question: Question<'a>,
    pub steps: RangeInclusive<u64>,
    pub notes: Notes,
}

impl<'a> Replay<'a> {
    /// `simulation` is of that level, with its entities in the level's order.
    pub fn new(
        level: &'a Level,
        simulation: Simulation,
        is_cancelled: &'a dyn Fn() -> bool,
    ) -> Self {
        Self { level, simulation, is_cancelled }
    }

    /// Calls `visit` for each watch at each of its steps, in order of time, until it breaks off.
    pub fn run<Notes>(
        &mut self,
        mut waiting: Vec<Watch<'a, Notes>>,
        mut visit: impl FnMut(&mut Watch<'a, Notes>, &mut Simulation) -> ControlFlow<()>,
    ) {
        waiting.sort_by_key(|watch| std::cmp::Reverse(*watch.steps.start()));
        let remembered = waiting.iter().filter(|watch| watch.question.fact.has_memory());
        let memory_until = remembered.map(|watch| *watch.steps.end()).max();
        let (mut active, mut step) = (Vec::new(), 0);
        while !(self.is_cancelled)() {
            match waiting.last() {
                Some(next) if active.is_empty() => step = *next.steps.start(),
                None if active.is_empty() => return,
                _ => step += 1,
            }
            active.extend(std::iter::from_fn(|| {
                waiting.pop_if(|watch| *watch.steps.start() <= step)
            }));
            if memory_until.is_some_and(|last| step <= last) {
                self.simulation.seek(step);
            } else {
                self.simulation.skip_to(step);
            }
            active.retain_mut(|watch| {
                visit(watch, &mut self.simulation).is_continue() && step < *watch.steps.end()
            });
        }
    }

    /// How each of the level's expectations comes out.
    pub fn outcomes(&mut self) -> Vec<Outcome> {
        let (mut outcomes, mut watches) = (Vec::new(), Vec::new());
        for (index, expectation) in self.level.expect.iter().enumerate() {
            let claim = Claim::of(expectation);
            let mut outcome = Outcome::undecided(&claim);
            match Question::new(self.level, claim.fact, self.simulation.world()) {
                Ok(question) if matches!(claim.fact, Fact::Passable { .. }) => {
                    let (holds, why) = question.route(self.is_cancelled);
                    outcome.passed = holds == Some(claim.wanted);
                    let happened = holds
                        .map_or("it cannot be answered".into(), |holds| claim.fact.sentence(holds));
                    outcome.evidence = Evidence { happened, why, ..Evidence::default() };
                }
                Ok(question) => watches.push(Watch {
                    question,
                    steps: claim.steps.clone(),
                    notes: (index, claim),
                }),
                Err(name) => outcome.evidence = Evidence::of_missing(name),
            }
            outcomes.push(outcome);
        }
        self.run(watches, |Watch { question, notes: (index, claim), .. }, simulation| {
            let (outcome, step, holds) =
                (&mut outcomes[*index], simulation.steps(), question.holds(simulation));
            let (is_right, is_first) = (holds == claim.wanted, step == *claim.steps.start());
            let decides = match claim.extent {
                Extent::Every => !is_right && outcome.passed,
                Extent::Any => is_right,
            };
            if is_first || decides {
                (outcome.passed, outcome.step) = (is_right, step);
                outcome.evidence = Evidence::gather(question, holds, simulation);
            }
            if !is_right {
                outcome.until = step;
            }
            let is_over = is_right && (claim.extent == Extent::Any || !outcome.passed);
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        outcomes
    }

    /// For each failure that was already there at its first step, finds when it began.
    pub fn trace_back(&mut self, outcomes: &mut [Outcome]) {
        let world = self.simulation.world();
        let failures = self
            .level
            .expect
            .iter()
            .map(Claim::of)
            .zip(outcomes)
            .filter(|(_, outcome)| !outcome.passed);
        let watches = failures
            .filter(|(claim, outcome)| outcome.step == *claim.steps.start())
            .filter_map(|(claim, outcome)| {
                let steps = outcome.step.saturating_sub(LOOK_BACK)..=outcome.step.checked_sub(1)?;
                let question = Question::new(self.level, claim.fact, world).ok()?;
                outcome.since = Some(*steps.start());
                Some(Watch { question, steps, notes: (claim.wanted, outcome) })
            });
        self.run(
            watches.collect(),
            |Watch { question, notes: (wanted, outcome), .. }, simulation| {
                if question.holds(simulation) == *wanted {
                    outcome.since = Some(simulation.steps() + 1);
                }
                ControlFlow::Continue(())
            },
        );
    }
}
