//! The layers, to hide, lock, select and rename.

use std::collections::BTreeSet;

use egui::Ui;

use crate::editor::Editor;
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{self, ListRow, grouped};
use crate::level::{Name, Referent};

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    let layers: Vec<(Name, usize)> =
        editor.document.layers().iter().map(|(name, &count)| (name.clone(), count)).collect();
    if layers.is_empty() {
        return widgets::empty_state(
            ui,
            Icon::Layers,
            "No layers yet",
            "Each kind of entity starts on a layer of its own.",
        );
    }
    egui::Panel::bottom("layers hint")
        .frame(theme::panel_frame(ui))
        .show_separator_line(false)
        .show(ui, |ui| {
            widgets::padded(ui, |ui| ui.weak("Hidden layers still block sight."));
        });
    ui.add_space(theme::GAP);
    widgets::list(ui, "layers", layers.len(), None, |ui, place| {
        let (layer, count) = &layers[place];
        let count = grouped(*count);
        let row = ListRow::new(layer)
            .icon(Icon::Layers)
            .detail(&count)
            .dimmed(editor.layers.hidden.contains(layer));
        let row = row.show_with(ui, |ui| switches(editor, ui, layer));
        if row.clicked() {
            editor.document.select(editor.document.world().on_layer(layer).collect::<Vec<_>>());
        }
        let menu = egui::Popup::context_menu(&row)
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        menu.show(|ui| self::menu(editor, ui, layer));
    });
}

/// The buttons that lock and hide a layer, added from the right.
pub fn switches(editor: &mut Editor, ui: &mut Ui, layer: &Name) {
    let mut switch = |set: &mut BTreeSet<Name>, [off, on]: [(Icon, &str); 2]| {
        let is_on = set.contains(layer);
        let (icon, verb) = if is_on { on } else { off };
        let button = ui.scope(|ui| {
            ui.visuals_mut().weak_text_color =
                Some(if is_on { theme::colours(ui).accent } else { theme::colours(ui).weak });
            widgets::icon_button(ui, icon, &format!("{verb} {layer}"))
        });
        if button.inner.clicked() && !set.remove(layer) {
            set.insert(layer.clone());
        }
    };
    switch(&mut editor.layers.hidden, [(Icon::Eye, "Hide"), (Icon::EyeOff, "Show")]);
    switch(&mut editor.layers.locked, [(Icon::LockOpen, "Lock"), (Icon::Lock, "Unlock")]);
}

fn menu(editor: &mut Editor, ui: &mut Ui, layer: &Name) {
    ui.set_width(190.0);
    if let Some(typed) = widgets::text_field(ui, "Layer name", layer, "") {
        let new = Name::from(typed.trim());
        if editor.edit("Rename layer", |edit| edit.rename(Referent::Layer, layer, &new)).is_some() {
            for set in [&mut editor.layers.hidden, &mut editor.layers.locked] {
                if set.remove(layer) {
                    set.insert(new.clone());
                }
            }
        }
        ui.close();
    }
    if widgets::menu_item(ui, Icon::Focus, "Show only this layer") {
        editor.layers.hidden =
            editor.document.layers().keys().filter(|other| *other != layer).cloned().collect();
    }
    if widgets::menu_item(ui, Icon::Eye, "Show every layer") {
        editor.layers.hidden.clear();
    }
}
