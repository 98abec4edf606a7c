//! From answers to marks.

mod bodies;
mod camera;
mod legend;
mod section;
mod viewer;

pub(super) use camera::{shot, stubs};
pub use legend::legend;
pub(super) use viewer::{ground, viewer};
