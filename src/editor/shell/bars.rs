//! The tool bar and the status bar.

use egui::{Align, Label, Layout, Ui};

use super::layout::ARRANGEMENTS;
use crate::editor::Editor;
use crate::editor::feature::FEATURES;

pub fn toolbar(editor: &mut Editor, ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.set_min_height(30.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        FEATURES.iter().for_each(|feature| (feature.toolbar)(editor, ui));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for action in ARRANGEMENTS.iter().rev() {
                action.icon_button(editor, ui);
            }
        });
    });
}

pub fn status(editor: &mut Editor, ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            FEATURES.iter().for_each(|feature| (feature.status)(editor, ui));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let text = editor.messages.remark(ui.ctx()).unwrap_or_default();
                ui.add(Label::new(text).truncate());
            });
        });
    });
}
