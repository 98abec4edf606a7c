//! Levels and settings for games, and pictures.

mod data;
pub mod picture;
mod unity;

pub use data::{Axes, Content, Options, write, write_on_save};
