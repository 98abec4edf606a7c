//! The tool bar and the status bar.

use egui::{Align, Label, Layout, Ui};

use crate::editor::feature::FEATURES;
use crate::editor::{Editor, controls, theme, tools};

pub fn toolbar(editor: &mut Editor, ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.set_min_height(theme::TOOL_SIZE);
        ui.spacing_mut().item_spacing.x = 2.0;
        FEATURES.iter().for_each(|feature| (feature.toolbar)(editor, ui));
        ui.add_space(theme::PADDING);
        controls::tool_options(editor, ui);
    });
}

pub fn status(editor: &mut Editor, ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            FEATURES.iter().for_each(|feature| (feature.status)(editor, ui));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let hint = egui::RichText::new(tools::hint(editor)).weak();
                let text = editor.messages.remark(ui.ctx()).map_or(hint, theme::bold);
                ui.add(Label::new(text).truncate());
            });
        });
    });
}
