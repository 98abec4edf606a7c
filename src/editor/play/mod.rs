//! Playing the level.

use super::Feature;
use crate::perception::World;

#[derive(Default)]
pub struct State {}

pub const FEATURE: Feature = Feature::NONE;

impl State {
    /// The world of the run that is under way.
    pub fn world(&self) -> Option<&World> {
        None
    }
}
