//! The levels that were opened or saved lately.

use std::path::{Path, PathBuf};

use eframe::Storage;
use egui::{Button, Ui};

use crate::editor::theme::{self, Icon};
use crate::editor::{Editor, Menu};

const KEY: &str = "recent files";
const MOST: usize = 10;

/// The latest first.
#[derive(Default)]
pub struct Recent(Vec<PathBuf>);

impl Recent {
    pub fn restore(storage: &dyn Storage) -> Self {
        Self(eframe::get_value(storage, KEY).unwrap_or_default())
    }

    pub fn remember(&self, storage: &mut dyn Storage) {
        eframe::set_value(storage, KEY, &self.0);
    }

    pub fn paths(&self) -> &[PathBuf] {
        &self.0
    }

    pub fn add(&mut self, path: &Path) {
        let Ok(path) = std::path::absolute(path) else { return };
        self.0.retain(|other| *other != path);
        self.0.insert(0, path);
        self.0.truncate(MOST);
    }

    pub fn forget_if_gone(&mut self, path: &Path) {
        self.0.retain(|other| other != path || path.exists());
    }
}

pub fn menu(editor: &mut Editor, menu: Menu, ui: &mut Ui) {
    if menu != Menu::File || editor.files.recent.0.is_empty() {
        return;
    }
    let response = ui.menu_button((theme::icon(Icon::Clock), "Open recent"), |ui| {
        for path in editor.files.recent.0.clone() {
            let [name, folder] = [Some(&*path), path.parent()]
                .map(|part| part.and_then(Path::file_name).unwrap_or_default().to_string_lossy());
            let entry = ui.add(Button::new(&*name).shortcut_text(&*folder)).accessible_name(&*name);
            if entry.on_hover_text(path.to_string_lossy()).clicked() {
                super::open(editor, path);
            }
        }
        ui.separator();
        if ui.button("Clear the list").clicked() {
            editor.files.recent.0.clear();
        }
    });
    response.response.accessible_name("Open recent");
}
