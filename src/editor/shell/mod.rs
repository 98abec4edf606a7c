//! The window's frame: bars, side panels, the dock and the views.

mod bars;
mod dock;
mod keys;
mod layout;
mod menus;
mod messages;
mod panes;

use egui::{CentralPanel, Panel, Ui};

use super::feature::FEATURES;
use super::{Editor, Feature, Storey, controls, panels, theme, tools};
pub use layout::{Arrangement, Layout};
pub use menus::submenu;
pub(super) use messages::Messages;
pub use panes::last_viewport;

const LAYOUT_KEY: &str = "layout";

pub const FEATURE: Feature = Feature {
    actions: layout::ACTIONS,
    restore: |editor, storage| {
        editor.layout = eframe::get_value(storage, LAYOUT_KEY).unwrap_or_default()
    },
    remember: |editor, storage| eframe::set_value(storage, LAYOUT_KEY, &editor.layout),
    ..Feature::NONE
};

/// One frame of the whole editor.
pub fn show(editor: &mut Editor, ui: &mut Ui) {
    let ctx = ui.ctx().clone();
    let before = shown_state(editor);
    keys::seal_tweaks(editor, &ctx);
    keys::run_shortcuts(editor, &ctx);
    FEATURES.iter().for_each(|feature| (feature.update)(editor, &ctx));
    editor.storey = Storey::at(&editor.document, editor.storey.floor);

    let (bar, side) = (theme::bar_frame(ui), theme::panel_frame(ui));
    let upper = bar.inner_margin(egui::Margin { bottom: 0, ..bar.inner_margin });
    Panel::top("menus")
        .frame(upper)
        .show_separator_line(false)
        .show(ui, |ui| menus::bar(editor, ui));
    Panel::top("tools").frame(bar).show(ui, |ui| bars::toolbar(editor, ui));
    Panel::bottom("status").frame(bar).show(ui, |ui| bars::status(editor, ui));
    if editor.layout.outliner {
        Panel::left("outliner")
            .frame(side)
            .default_size(230.0)
            .size_range(150.0..=480.0)
            .show(ui, |ui| panels::outliner(editor, ui));
    }
    if editor.layout.inspector {
        Panel::right("inspector")
            .frame(side)
            .default_size(300.0)
            .size_range(220.0..=560.0)
            .show(ui, |ui| panels::inspector(editor, ui));
    }
    controls::rail(editor, ui);
    dock::show(editor, ui);
    let views = CentralPanel::no_frame().show(ui, |ui| panes::show(editor, ui)).response.rect;
    editor.messages.show_warnings(&ctx, views);

    // Panels that were drawn before the change are a frame behind.
    if shown_state(editor) != before {
        ctx.request_repaint();
    }
}

fn shown_state(editor: &Editor) -> impl PartialEq + use<> {
    let (document, pointer) = (&editor.document, editor.tools.pointer().map(|pointer| pointer.at));
    (
        document.revision(),
        document.selection().revision(),
        editor.hovered,
        tools::hint(editor),
        pointer,
    )
}
