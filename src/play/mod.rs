//! Time: a [`Simulation`] runs a level's sweeps, patrols, awareness, turrets and fades at a fixed
//! step, with the same results on every run and at every frame rate.

mod budget;
mod clock;
mod drive;
mod event;
mod fades;
mod footing;
mod gun;
mod mover;
mod pixels;
mod recorder;
#[doc(hidden)]
pub mod recording;
mod reload;
mod round;
mod schedule;
mod seek;
mod simulation;
#[doc(hidden)]
pub mod track;
mod walk;
mod watcher;

pub use budget::Budget;
#[doc(hidden)]
pub use clock::Metronome;
pub use clock::{STEPS_PER_SECOND, seconds_at, step_at};
pub use event::{Event, EventKind};
pub use recorder::Recorder;
pub use reload::LiveLevel;
#[doc(hidden)]
pub use schedule::Schedule;
pub use simulation::Simulation;
pub use watcher::Contact;

#[cfg(test)]
mod tests;

#[cfg(doctest)]
#[doc = include_str!("../../docs/games.md")]
struct Manual;
