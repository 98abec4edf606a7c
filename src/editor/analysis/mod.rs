//! Coverage, routes and camera audits.

use super::Feature;

#[derive(Default)]
pub struct State {}

pub const FEATURE: Feature = Feature::NONE;
