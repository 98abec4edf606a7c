use egui::{Align, Layout, MenuBar, Ui};

use super::layout::ARRANGEMENTS;
use crate::editor::feature::FEATURES;
use crate::editor::{Action, Editor, Menu, theme};

pub fn bar(editor: &mut Editor, ui: &mut Ui) {
    // As tall as the buttons at the end of the row, so that the titles are level with them.
    ui.spacing_mut().interact_size.y = theme::TOOL_SIZE;
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = theme::PADDING;
        ui.spacing_mut().item_spacing.x = 0.0;
        for menu in Menu::ALL {
            if Action::all().any(|action| action.menu == menu) {
                ui.menu_button(menu.title(), |ui| entries(editor, menu, ui));
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ARRANGEMENTS.iter().rev().for_each(|action| _ = action.switch_button(editor, ui));
        });
    });
}

fn entries(editor: &mut Editor, menu: Menu, ui: &mut Ui) {
    let in_menu = |action: &&Action| action.menu == menu;
    let mut submenus = Vec::new();
    let mut is_empty = true;
    for feature in FEATURES {
        for (place, action) in feature.actions.iter().filter(in_menu).enumerate() {
            if action.submenu.is_some_and(|title| submenus.contains(&title)) {
                continue;
            }
            if !std::mem::take(&mut is_empty) && (action.starts_group || place == 0) {
                ui.separator();
            }
            match action.submenu {
                None => drop(action.button(editor, ui)),
                Some(title) => {
                    submenus.push(title);
                    submenu(editor, title, ui);
                }
            }
        }
        (feature.menu)(editor, menu, ui);
    }
}

/// The actions of that submenu, behind its title.
pub fn submenu(editor: &mut Editor, title: &str, ui: &mut Ui) {
    let indent = egui::AtomExt::atom_size("", egui::Vec2::splat(theme::ICON_SIZE));
    ui.menu_button((indent, title), |ui| {
        for (place, action) in
            Action::all().filter(|action| action.submenu == Some(title)).enumerate()
        {
            if action.starts_group && place > 0 {
                ui.separator();
            }
            action.button(editor, ui);
        }
    });
}
