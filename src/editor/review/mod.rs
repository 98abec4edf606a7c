//! Problems, expectations and bug scenes.

use super::Feature;

#[derive(Default)]
pub struct State {}

pub const FEATURE: Feature = Feature::NONE;
