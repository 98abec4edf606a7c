//! What the views show.

use egui::{Rect, Response, Ui};

use super::{Editor, Feature, ViewKind, Viewport};

#[derive(Default)]
pub struct State {}

pub const FEATURE: Feature = Feature::NONE;

pub fn header(_: &mut Editor, _: ViewKind, _: &mut Ui) {}

pub fn navigate(_: &mut Editor, _: &Response) {}

pub fn paint_top(_: &mut Editor, _: &Viewport, _: &mut Ui) {}

pub fn paint_scene(_: &mut Editor, _: &Viewport, _: &mut Ui) {}

pub fn paint_camera(_: &mut Editor, _: Rect, _: &mut Ui) {}
