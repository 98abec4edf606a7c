//! Levels and settings for games.

mod data;
mod unity;

pub use data::{Axes, Content, Options, write, write_on_save};
