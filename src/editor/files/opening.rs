//! Opening a level, and reading it again.

use std::path::{Path, PathBuf};

use egui::{Align2, Context, LayerId, Order};

use super::dialog::Dialog;
use super::{Choice, after_saving_or_discarding, choose, file_name, refuse, shared_config};
use crate::editor::commands::entities_text;
use crate::editor::task::Task;
use crate::editor::{Document, Editor, play, theme, widgets};
use crate::level::{self, Name};

/// A larger file is read while the window goes on painting.
const QUICK_BYTES: u64 = 2 << 20;

/// Opens a level, having asked about unsaved edits.
pub fn open(editor: &mut Editor, path: PathBuf) {
    if play::is_recording(&path) {
        return play::open_recording(editor, path);
    }
    after_saving_or_discarding(editor, |editor| load(editor, path, take_up));
}

pub fn ask_and_open(editor: &mut Editor) {
    choose(editor, Choice::open("Open a level", &["ron"]), open);
}

/// Reads the level again, keeping the views and the selection.
pub fn reload(editor: &mut Editor) {
    if let Some(path) = editor.document.file().path() {
        load(editor, path.into(), swap_in);
    }
}

/// Gives up the user's edits to the level or its shared config, whichever `file` is.
pub fn take_from_disk(editor: &mut Editor, file: &Path) {
    if editor.document.file().path() == Some(file) {
        reload(editor)
    } else {
        shared_config::reload(editor)
    }
}

/// A level that is being read on another thread.
pub struct Loading {
    path: PathBuf,
    /// Started when the dialog is first shown.
    reader: Option<Task<Result<Document, level::Error>>>,
    then: fn(&mut Editor, Document),
}

fn load(editor: &mut Editor, path: PathBuf, then: fn(&mut Editor, Document)) {
    if path.metadata().is_ok_and(|file| file.len() > QUICK_BYTES) {
        editor.files.dialogs.push(Dialog::Loading(Loading { path, reader: None, then }));
    } else {
        arrive(editor, &path, Document::open(&path), then);
    }
}

impl Loading {
    /// Gives itself back until the level is there.
    pub fn show(mut self, editor: &mut Editor, ctx: &Context) -> Option<Self> {
        let path = self.path.clone();
        self.reader.get_or_insert_with(|| Task::start(ctx, || Document::open(path)));
        if let Some(read) = Task::finished(&mut self.reader) {
            arrive(editor, &self.path, read, self.then);
        }
        let dialog = widgets::modal(ctx, "Opening", 360.0, |ui| {
            ui.label(self.path.to_string_lossy());
            widgets::modal_buttons(ui, |ui| ui.button("Cancel").clicked())
        });
        (self.reader.is_some() && !dialog.inner).then_some(self)
    }
}

fn arrive(
    editor: &mut Editor,
    path: &Path,
    read: Result<Document, level::Error>,
    then: fn(&mut Editor, Document),
) {
    match read {
        Ok(document) => {
            then(editor, document);
            editor.files.recent.add(path);
            report_problems(editor);
        }
        Err(error) => {
            editor.files.recent.forget_if_gone(path);
            refuse(editor, "The level could not be opened", &error);
        }
    }
}

fn take_up(editor: &mut Editor, document: Document) {
    editor.open(document);
    let count = entities_text(editor.document.handles().len());
    editor.say(format!("Opened {} ({count})", file_name(&editor.document)));
}

fn swap_in(editor: &mut Editor, mut document: Document) {
    let old = &editor.document;
    let names: Vec<Name> = old
        .selection()
        .iter()
        .filter_map(|entity| Some(old.entity(entity)?.name.clone()))
        .collect();
    let selected: Vec<_> = names.iter().filter_map(|name| document.world().find(name)).collect();
    document.select(selected);
    (editor.document, editor.hovered) = (document, None);
    editor.say(format!("Reloaded {} from disk", file_name(&editor.document)));
}

fn report_problems(editor: &mut Editor) {
    match &editor.document.level().problems()[..] {
        [] => {}
        [only] => editor.warn(only.to_string()),
        [first, rest @ ..] => editor.warn(format!(
            "{first}\nThe Problems tab lists {} more.",
            widgets::grouped(rest.len())
        )),
    }
}

/// Opens a level that is dropped on the window. Other files are left for the importer.
pub fn take_dropped(editor: &mut Editor, ctx: &Context) {
    let is_level =
        |path: &&Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"));
    let dropped = ctx.input(|input| {
        input.raw.dropped_files.iter().map(|file| file.path()).find(is_level).map(Path::to_owned)
    });
    if let Some(path) = dropped {
        open(editor, path);
    }
    if ctx.input(|input| !input.raw.hovered_files.is_empty()) {
        let (painter, colours) = (
            ctx.layer_painter(LayerId::new(Order::Foreground, egui::Id::unique("drop"))),
            theme::colours(ctx),
        );
        let window = ctx.content_rect();
        painter.rect_filled(window, 0, colours.canvas.gamma_multiply(0.85));
        painter.text(
            window.center(),
            Align2::CENTER_CENTER,
            "Drop to open",
            theme::bold_font(22.0),
            colours.strong,
        );
    }
}
