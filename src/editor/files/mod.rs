//! Opening, saving and exporting, and never losing work on the way.

mod actions;
mod chooser;
mod dialog;
mod opening;
mod recent;
mod recovery;
mod saving;
mod shared_config;
#[cfg(test)]
mod tests;
mod watching;

use std::path::PathBuf;

use egui::{Context, ViewportCommand};

use super::{Document, Editor, Feature};
pub use chooser::Choice;
use dialog::Dialog;
pub use dialog::{after_saving_or_discarding, choose, refuse};
pub use opening::open;
use recent::Recent;
use recovery::Recovery;
pub use saving::stem;
use shared_config::SharedConfig;
use watching::Watcher;

type Command = fn(&mut Editor);
/// What to do once the user has answered.
type Then = Box<dyn FnOnce(&mut Editor)>;

#[derive(Default)]
pub struct State {
    /// The last one is shown.
    dialogs: Vec<Dialog>,
    /// Whether to try the system's file dialog before our own.
    system_dialogs: bool,
    /// A command that waits for the frame after that one, by which a field has applied its text.
    waiting: Option<(u64, Command)>,
    recent: Recent,
    shared_config: SharedConfig,
    watcher: Watcher,
    recovery: Option<Recovery>,
    title: String,
    may_close: bool,
}

pub const FEATURE: Feature = Feature {
    actions: actions::OPENING,
    update,
    menu: recent::menu,
    restore: |editor, storage| editor.files.recent = Recent::restore(storage),
    remember: |editor, storage| editor.files.recent.remember(storage),
    ..Feature::NONE
};

/// The middle of the File menu, below the recent files.
pub const SAVING: Feature = Feature { actions: actions::SAVING, ..Feature::NONE };
/// Its end.
pub const QUITTING: Feature = Feature { actions: actions::QUITTING, ..Feature::NONE };

/// Opens the level that the editor was started on, and offers what a crash left behind.
pub fn start(editor: &mut Editor, path: Option<PathBuf>) {
    editor.files.system_dialogs = true;
    if let Some(storage) = eframe::storage_dir("viewcone") {
        recovery::start(editor, storage.join("recovery"));
    }
    if let Some(path) = path {
        editor.open(Document::default());
        open(editor, path);
    }
}

fn update(editor: &mut Editor, ctx: &Context) {
    shared_config::follow(editor);
    if let Some((_, command)) =
        editor.files.waiting.take_if(|(frame, _)| *frame < ctx.cumulative_frame_nr())
    {
        command(editor);
    }
    opening::take_dropped(editor, ctx);
    watching::update(editor, ctx);
    guard_closing(editor, ctx);
    dialog::show(editor, ctx);
    recovery::update(editor, ctx);
    if editor.files.may_close {
        editor.files.recovery.take().into_iter().for_each(Recovery::finish);
        ctx.send_viewport_cmd(ViewportCommand::Close);
    }
    let mark = if editor.document.is_modified() { "• " } else { "" };
    let title = format!("{mark}{} – Viewcone", file_name(&editor.document));
    if title != editor.files.title {
        ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
        editor.files.title = title;
    }
}

fn guard_closing(editor: &mut Editor, ctx: &Context) {
    if is_closing_unasked(editor, ctx) {
        ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        if !editor.files.dialogs.iter().any(Dialog::is_about_unsaved_edits) {
            after_typing(editor, ctx, quit);
        }
    }
}

/// A minimised window shows no frames, so it is brought back to ask before it closes.
pub fn guard_hidden_window(editor: &Editor, ctx: &Context) {
    if is_closing_unasked(editor, ctx) && editor.document.is_modified() {
        for command in [
            ViewportCommand::CancelClose,
            ViewportCommand::Minimized(false),
            ViewportCommand::Focus,
        ] {
            ctx.send_viewport_cmd(command);
        }
    }
}

fn is_closing_unasked(editor: &Editor, ctx: &Context) -> bool {
    ctx.input(|input| input.viewport().close_requested()) && !editor.files.may_close
}

fn quit(editor: &mut Editor) {
    after_saving_or_discarding(editor, |editor| editor.files.may_close = true);
}

/// Runs the command once what is being typed into a field has reached the level.
fn after_typing(editor: &mut Editor, ctx: &Context, command: Command) {
    let Some(field) = ctx.memory(|memory| memory.focused()) else { return command(editor) };
    ctx.memory_mut(|memory| memory.surrender_focus(field));
    editor.files.waiting = Some((ctx.cumulative_frame_nr(), command));
    ctx.request_repaint();
}

/// Whether profiles of the shared config have been changed and not saved.
pub fn has_shared_edits(editor: &Editor) -> bool {
    shared_config::edited(editor).is_some()
}

/// What the document is called in titles and questions.
pub fn file_name(document: &Document) -> String {
    match document.file().path().and_then(|path| path.file_name()) {
        Some(name) => name.to_string_lossy().into(),
        None if document.level().name.is_empty() => "Untitled".into(),
        None => document.level().name.clone(),
    }
}
