//! Rows for the files that a level refers to.

use std::cell::OnceCell;
use std::rc::Rc;

use egui::Ui;

use super::{Change, Form, change_of};
use crate::editor::files::{self, Choice};
use crate::editor::theme::{Icon, ROW_HEIGHT};
use crate::editor::{Editor, widgets};
use crate::level::{Name, paths};

/// A question for the user, and where a change looks for the answer.
pub struct FileRequest {
    choice: Choice,
    path: Rc<OnceCell<Name>>,
}

impl<T: 'static> Change<T> {
    /// Hands the change to `apply`: at once, or when the user has chosen the file that it needs.
    pub fn when_ready(
        mut self,
        editor: &mut Editor,
        apply: impl FnOnce(&mut Editor, Self) + 'static,
    ) {
        let Some(FileRequest { choice, path }) = self.file.take() else {
            return apply(editor, self);
        };
        files::choose(editor, choice, move |editor, file| {
            path.get_or_init(|| paths::relative(&editor.document.file().folder(), &file));
            apply(editor, self);
        });
    }
}

impl<T: 'static> Form<'_, T> {
    /// Asks for a file, and then has `apply` done with its path as the level would write it.
    pub fn change_with_file(
        &self,
        name: &str,
        choice: Choice,
        apply: impl Fn(&mut T, Name) + 'static,
    ) {
        let path = Rc::new(OnceCell::<Name>::new());
        let file = Some(FileRequest { choice, path: Rc::clone(&path) });
        let apply = Box::new(move |value: &mut T| {
            path.get().into_iter().for_each(|path| apply(value, path.clone()))
        });
        (self.submit)(Change { label: change_of(name), apply, file });
    }

    /// A row for the path that `read` finds, to type or to browse for. `write` gets `None` when it is erased.
    pub fn path(
        &self,
        ui: &mut Ui,
        (label, tip): (&str, &str),
        choice: Choice,
        read: fn(&T) -> Option<&Name>,
        write: fn(&mut T, Option<Name>),
    ) {
        let Some(shared) = self.survey("path", read) else { return };
        let (text, hint) = match shared.value {
            _ if shared.mixed => ("", widgets::MIXED),
            path => (path.map_or("", Name::as_str), "None"),
        };
        widgets::row(ui, label, tip, |ui| {
            if let Some(typed) = widgets::leaving_room(ui, ROW_HEIGHT, |ui| {
                widgets::text_field(ui, label, text, hint)
            }) {
                let path = Some(Name::from(typed.trim())).filter(|path| !path.is_empty());
                self.change(change_of(label), move |value| write(value, path.clone()));
            }
            if widgets::icon_button(
                ui,
                Icon::FolderOpen,
                &format!("Browse for {}", label.to_lowercase()),
            )
            .clicked()
            {
                self.change_with_file(label, choice, move |value, path| write(value, Some(path)));
            }
        });
    }
}

impl Form<'_, Name> {
    /// A row for a path that cannot be left out.
    pub fn file(&self, ui: &mut Ui, label: &str, choice: Choice, tip: &str) {
        self.path(
            ui,
            (label, tip),
            choice,
            |path| Some(path),
            |path, new| new.into_iter().for_each(|new| *path = new),
        );
    }
}

impl Form<'_, Option<Name>> {
    /// A row for a path that can.
    pub fn optional_file(&self, ui: &mut Ui, label: &str, choice: Choice, tip: &str) {
        self.path(ui, (label, tip), choice, Option::as_ref, |path, new| *path = new);
    }
}
