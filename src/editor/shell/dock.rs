//! The tabbed panel under the views. Its tabs stay in sight while it is closed.

use egui::{Frame, Panel, Ui};

use super::Layout;
use crate::editor::feature::FEATURES;
use crate::editor::{Editor, Tab, theme, widgets};

/// In a narrower dock the tabs leave out their icons, to stay on one line.
const ROOM_FOR_ICONS: f32 = 1000.0;

fn tabs() -> impl Iterator<Item = &'static Tab> {
    FEATURES.iter().flat_map(|feature| feature.tabs)
}

pub fn current(layout: &Layout) -> Option<&'static Tab> {
    tabs().find(|tab| tab.title == layout.tab).or(tabs().next())
}

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    let Some(tab) = current(&editor.layout) else { return };
    if !editor.layout.dock {
        Panel::bottom("closed dock")
            .frame(Frame::NONE)
            .show(ui, |ui| strip(&mut editor.layout, ui));
        return;
    }
    let tallest = (ui.available_height() - 120.0).max(120.0);
    let dock = Panel::bottom("dock").frame(theme::panel_frame(ui)).resizable(true);
    dock.default_size(220.0).size_range(120.0..=tallest).show(ui, |ui| {
        ui.take_available_space();
        strip(&mut editor.layout, ui);
        ui.push_id(tab.title, |ui| (tab.show)(editor, ui));
    });
}

fn strip(layout: &mut Layout, ui: &mut Ui) {
    let has_room = ui.available_width() > ROOM_FOR_ICONS;
    widgets::tab_strip(ui, |ui| {
        for tab in tabs() {
            let open = layout.shows_tab(tab.title);
            let button = widgets::tab(ui, has_room.then_some(tab.icon), tab.title, open);
            if button.accessible_name(format!("{} tab", tab.title)).clicked() {
                layout.open_tab(tab.title);
                layout.dock = !open;
            }
        }
    });
}
