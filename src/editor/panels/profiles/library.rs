//! The list of a level's profiles.

use egui::{Popup, ScrollArea, Ui};

use super::{Home, Open, Profile, add, opened, preset_entries};
use crate::editor::Editor;
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{self, ListRow};
use crate::level::{Lens, Sight, Species};

pub fn library(editor: &mut Editor, ui: &mut Ui) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        shelf::<Sight>(editor, ui, "Sights");
        shelf::<Lens>(editor, ui, "Lenses");
        shelf::<Species>(editor, ui, "Species");
    });
}

fn shelf<P: Profile>(editor: &mut Editor, ui: &mut Ui, title: &str) {
    let adding = format!("Add a {}", P::REFERENT);
    let mut new = None;
    widgets::header(ui, title, |ui| {
        Popup::menu(&widgets::icon_button(ui, Icon::Plus, &adding))
            .show(|ui| new = preset_entries::<P>(ui));
    });
    let mut chosen =
        new.and_then(|(name, preset)| editor.edit(&adding, |edit| add(edit, &name, preset)));

    let open = opened(editor);
    let level = editor.document.level();
    let names = P::names(level);
    ui.add_space(theme::GAP);
    if names.is_empty() {
        widgets::padded(ui, |ui| ui.weak("None yet"));
    }
    for name in names {
        let is_open =
            open.as_ref().is_some_and(|open| open.key() == (P::REFERENT.to_string(), name.clone()));
        let detail = if P::home(level, name) == Some(Home::SharedConfig) { "shared" } else { "" };
        if ListRow::new(name).icon(P::ICON).detail(detail).selected(is_open).show(ui).clicked() {
            chosen = Some(name.clone());
        }
    }
    ui.add_space(theme::GAP);
    if let Some(name) = chosen {
        Open::start::<P>(editor, name);
    }
}
