//! A profile on its own in the inspector, with what can be done to it as a whole.

use egui::{Popup, Ui};

use super::{Home, Profile, add, main_rows, sections};
use crate::editor::commands::entities_text;
use crate::editor::panels::inspector::title;
use crate::editor::theme::{Icon, ROW_HEIGHT};
use crate::editor::{Document, Edit, EditError, Editor, widgets};
use crate::level::{Level, Name, Referent};
use crate::perception::Handle;

/// The profile that the inspector shows, until something is selected.
#[derive(Clone)]
pub struct Open {
    referent: Referent,
    name: Name,
    show: fn(&mut Editor, &mut Ui, &Name),
    exists: fn(&Level, &str) -> bool,
    /// How many entities name it, as of that revision.
    users: (u64, usize),
}

pub fn opened(editor: &mut Editor) -> Option<Open> {
    let document = &editor.document;
    editor.panels.open_profile.take_if(|open| {
        !document.selection().is_empty() || !(open.exists)(document.level(), &open.name)
    });
    editor.panels.open_profile.clone()
}

impl Open {
    pub fn start<P: Profile>(editor: &mut Editor, name: Name) {
        let exists = |level: &Level, name: &str| P::find(level, name).is_some();
        editor.document.select([]);
        editor.layout.inspector = true;
        editor.panels.open_profile =
            Some(Self { referent: P::REFERENT, name, show: show::<P>, exists, users: (0, 0) });
    }

    pub fn key(&self) -> (String, Name) {
        (self.referent.to_string(), self.name.clone())
    }

    pub fn show(self, editor: &mut Editor, ui: &mut Ui) {
        (self.show)(editor, ui, &self.name);
    }
}

fn users<'d>(
    document: &'d Document,
    kind: Referent,
    name: &'d str,
) -> impl Iterator<Item = Handle> + 'd {
    let entities = document.handles().iter().zip(&document.level().entities);
    entities.filter_map(move |(&handle, entity)| {
        let mut uses = false;
        entity.visit_references(|referent, used| uses |= referent == kind && used == name);
        uses.then_some(handle)
    })
}

fn user_count(editor: &mut Editor) -> usize {
    let (document, Some(open)) = (&editor.document, &mut editor.panels.open_profile) else {
        return 0;
    };
    if open.users.0 != document.revision() && !document.in_gesture() {
        open.users = (document.revision(), users(document, open.referent, &open.name).count());
    }
    open.users.1
}

fn show<P: Profile>(editor: &mut Editor, ui: &mut Ui, name: &Name) {
    let count = user_count(editor);
    title(ui, P::ICON, |ui| {
        let typed = widgets::leaving_room(ui, ROW_HEIGHT, |ui| {
            widgets::text_field(ui, "Profile name", name, "")
        });
        if let Some(new) = typed.map(|typed| Name::from(typed.trim()))
            && editor
                .edit(&format!("Rename {}", P::REFERENT), |edit| rename::<P>(edit, name, &new))
                .is_some()
        {
            Open::start::<P>(editor, new);
        }
        Popup::menu(&widgets::icon_button(ui, Icon::Ellipsis, "More"))
            .show(|ui| menu::<P>(editor, ui, name, count));
    });
    widgets::section(ui, &crate::editor::panels::capitalised(&P::REFERENT.to_string()), |ui| {
        widgets::row(ui, "Used by", "The entities of this level that name it", |ui| {
            if ui
                .add_enabled(count > 0, egui::Link::new(entities_text(count)))
                .on_hover_text("Select them")
                .clicked()
            {
                editor
                    .document
                    .select(users(&editor.document, P::REFERENT, name).collect::<Vec<_>>());
            }
        });
        main_rows::<P>(editor, ui, name);
    });
    sections::<P>(editor, ui, name);
}

fn menu<P: Profile>(editor: &mut Editor, ui: &mut Ui, name: &Name, users: usize) {
    let level = editor.document.level();
    let (Some(profile), Some(home)) = (P::find(level, name).cloned(), P::home(level, name)) else {
        return;
    };
    let can_share =
        P::shelf(level, Home::SharedConfig).is_some_and(|shelf| !shelf.contains_key(name));
    let noun = P::REFERENT;
    if widgets::menu_item(ui, Icon::Copy, "Duplicate")
        && let Some(copy) =
            editor.edit(&format!("Duplicate {noun}"), |edit| add(edit, name, profile.clone()))
    {
        Open::start::<P>(editor, copy);
    }
    if can_share && widgets::menu_item(ui, Icon::Share2, "Move to the shared config") {
        editor.edit(&format!("Share {noun}"), |edit| {
            edit.settings(|level| {
                put::<P>(level, Home::Level, name, None);
                put(level, Home::SharedConfig, name, Some(profile.clone()));
            })
        });
    }
    if home == Home::SharedConfig && widgets::menu_item(ui, Icon::FilePen, "Override in this level")
    {
        editor.edit(&format!("Override {noun}"), |edit| {
            edit.settings(|level| put(level, Home::Level, name, Some(profile)))
        });
    }
    ui.separator();
    for (preset_name, preset) in P::presets() {
        if widgets::menu_item(ui, Icon::RotateCcw, &format!("Reset to {preset_name}")) {
            editor.edit(&format!("Reset {noun}"), |edit| {
                edit.settings(|level| put(level, home, name, Some(preset.clone())))
            });
        }
    }
    ui.separator();
    let shared_stands_in = home == Home::Level
        && P::shelf(editor.document.level(), Home::SharedConfig)
            .is_some_and(|shelf| shelf.contains_key(name));
    let delete = ui
        .add_enabled_ui(users == 0 || shared_stands_in, |ui| {
            widgets::button(ui, Icon::Trash2, "Delete")
        })
        .inner;
    if delete
        .on_disabled_hover_text(format!("Give the entities that use it another {noun} first"))
        .clicked()
    {
        editor.edit(&format!("Delete {noun}"), |edit| {
            edit.settings(|level| put::<P>(level, home, name, None))
        });
    }
}

fn put<P: Profile>(level: &mut Level, home: Home, name: &Name, profile: Option<P>) {
    match (P::shelf_mut(level, home), profile) {
        (Some(shelf), Some(profile)) => _ = shelf.insert(name.clone(), profile),
        (Some(shelf), None) => _ = shelf.remove(name),
        (None, _) => {}
    }
}

fn rename<P: Profile>(edit: &mut Edit, old: &Name, new: &str) -> Result<(), EditError> {
    if P::home(edit.level(), old) == Some(Home::SharedConfig) {
        let reason = "other levels may use a shared profile by its name; duplicate it instead";
        return Err(EditError::Other(reason.into()));
    }
    edit.rename(P::REFERENT, old, new)
}
