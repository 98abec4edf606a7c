//! The outliner, the inspector and the dock's panels.

use super::{Editor, Feature};

#[derive(Default)]
pub struct State {}

pub const FEATURE: Feature = Feature::NONE;

pub fn outliner(_: &mut Editor, _: &mut egui::Ui) {}

pub fn inspector(_: &mut Editor, _: &mut egui::Ui) {}
