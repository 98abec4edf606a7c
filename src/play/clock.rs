//! Seconds and steps.

/// How many steps a simulation takes in a second.
pub const STEPS_PER_SECOND: u32 = 60;

/// Seconds in a step.
pub(super) const STEP: f64 = 1.0 / STEPS_PER_SECOND as f64;

/// Of a longer frame, such as a halt in a debugger, only this many seconds are run.
const LONGEST_FRAME: f64 = 5.0;
/// The share of a step by which rounded frame times may fall short of it.
const ROUNDING: f64 = 1e-3;

/// The step nearest to a time in seconds.
pub fn step_at(seconds: impl Into<f64>) -> u64 {
    (seconds.into() * f64::from(STEPS_PER_SECOND)).round() as u64
}

/// The time of a step, in seconds.
pub fn seconds_at(step: u64) -> f64 {
    step as f64 / f64::from(STEPS_PER_SECOND)
}

/// Turns frames of any length into whole steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Metronome {
    /// The part of a step that earlier frames left over.
    owed: f64,
}

impl Metronome {
    /// How many steps are due after a frame of that many seconds.
    pub fn steps_in(&mut self, seconds: f32) -> u64 {
        if seconds > 0.0 {
            self.owed += f64::from(seconds).min(LONGEST_FRAME) / STEP;
        }
        let steps = (self.owed + ROUNDING) as u64;
        self.owed -= steps as f64;
        steps
    }
}

/// The share of a span of seconds that `elapsed` makes up. A span of 0 is over at once.
pub(super) fn share_of(span: f32, elapsed: f64) -> f32 {
    // Slightly more, so that rounding never makes a span last a step longer than it should.
    if span > 0.0 { (elapsed * 1.0001 / f64::from(span)).min(1.0) as f32 } else { 1.0 }
}
