//! Importing other tools' levels.

use super::Feature;

#[derive(Default)]
pub struct State {}

pub const FEATURE: Feature = Feature::NONE;
