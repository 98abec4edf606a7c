//! The dialog's lists: the file's layers, and what is left out.

use egui::{Align, Checkbox, Label, Layout, RichText, Ui};

use crate::editor::theme::{self, PADDING};
use crate::editor::widgets::{self, Quantity, Tone};
use crate::import::{Layer, Report, Source};
use crate::level::Import;

/// A row for each layer: whether it blocks, what it holds and how tall it is.
pub fn table(ui: &mut Ui, source: &Source, choices: &mut Import) {
    ui.label(theme::bold("Layers that block sight"));
    if !source.layers.iter().any(Layer::can_block) {
        ui.weak("Nothing in this file could.");
    }
    for layer in source.layers.iter().filter(|layer| layer.can_block()) {
        ui.horizontal(|ui| row(ui, layer, choices));
    }
}

fn row(ui: &mut Ui, layer: &Layer, choices: &mut Import) {
    let mut blocks = layer.blocks_with(choices);
    if ui.add(Checkbox::new(&mut blocks, layer.name.as_str())).changed() {
        choices.blocks.insert(layer.name.clone(), blocks);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if layer.takes_height() {
            let (mut height, name) =
                (layer.height_with(choices), format!("Height of {}", layer.name));
            ui.add_enabled_ui(blocks, |ui| widgets::number(ui, &name, &mut height, Quantity::SIZE));
            if height != layer.height_with(choices) {
                choices.heights.insert(layer.name.clone(), height);
            }
        }
        ui.add(Label::new(RichText::new(layer.contents.to_string()).weak()).truncate());
    });
}

pub fn omissions(ui: &mut Ui, report: &Report) {
    for note in &report.notes {
        ui.add_space(PADDING);
        widgets::notice(ui, Tone::Neutral, note);
    }
    for (place, phrase) in report.skipped.phrases().enumerate() {
        if place == 0 {
            ui.add_space(PADDING);
            ui.label(theme::bold("Skipped"));
        }
        ui.add(Label::new(RichText::new(phrase).weak()).wrap());
    }
}
