//! The questions and messages about files.

use std::error::Error;
use std::path::PathBuf;

use egui::text::LayoutJob;
use egui::{Context, Frame, Key, Modifiers, Stroke, TextFormat, TextStyle, Ui};

use super::chooser::{Answer, Choice, Chooser};
use super::opening::{self, Loading};
use super::recovery::{self, Abandoned};
use super::{Then, file_name, saving};
use crate::editor::widgets::{self, Tone};
use crate::editor::{Editor, theme};
use crate::level::{self, Location};

type WithPath = Box<dyn FnOnce(&mut Editor, PathBuf)>;

pub enum Dialog {
    Choosing {
        chooser: Chooser,
        then: WithPath,
    },
    Loading(Loading),
    Unsaved {
        then: Then,
    },
    Reload,
    /// Both the user and something else have changed that file. `then` follows an overwrite.
    ChangedOnDisk {
        file: PathBuf,
        then: Then,
    },
    Refusal {
        title: String,
        message: String,
        place: Option<Location>,
    },
    Recover(Abandoned),
}

impl Dialog {
    pub fn is_about_unsaved_edits(&self) -> bool {
        matches!(self, Self::Unsaved { .. })
    }
}

/// Asks for a path, starting in the level's folder, and passes it on unless the user cancels.
pub fn choose(
    editor: &mut Editor,
    choice: Choice,
    then: impl FnOnce(&mut Editor, PathBuf) + 'static,
) {
    let file = editor.document.file();
    let last_folder = editor.files.recent.paths().first().filter(|_| file.path().is_none());
    let choice = choice.starting_in(
        last_folder.map_or_else(|| file.folder(), |last| level::paths::folder_of(last)),
    );
    let chooser =
        if editor.files.system_dialogs { Chooser::system(choice) } else { Chooser::own(choice) };
    editor.files.dialogs.push(Dialog::Choosing { chooser, then: Box::new(then) });
}

/// Goes on at once if there are no unsaved edits, and otherwise when they are saved or given up.
pub fn after_saving_or_discarding(editor: &mut Editor, then: impl FnOnce(&mut Editor) + 'static) {
    if editor.document.is_modified() {
        editor.files.dialogs.push(Dialog::Unsaved { then: Box::new(then) });
    } else {
        then(editor);
    }
}

pub fn confirm_reload(editor: &mut Editor) {
    if editor.document.is_modified() {
        editor.files.dialogs.push(Dialog::Reload);
    } else {
        opening::reload(editor);
    }
}

/// Shows why something could not be done, until the user has read it.
pub fn refuse(editor: &mut Editor, title: &str, error: &(dyn Error + 'static)) {
    let place = error.downcast_ref::<level::Error>().and_then(level::Error::location).cloned();
    editor.files.dialogs.push(Dialog::Refusal {
        title: title.into(),
        message: error.to_string(),
        place,
    });
}

pub fn show(editor: &mut Editor, ctx: &Context) {
    let Some(dialog) = editor.files.dialogs.pop() else { return };
    match answer(editor, ctx, dialog) {
        Some(unanswered) => editor.files.dialogs.push(unanswered),
        None => ctx.request_repaint(),
    }
}

/// Gives the dialog back while it is still open.
fn answer(editor: &mut Editor, ctx: &Context, dialog: Dialog) -> Option<Dialog> {
    let name = file_name(&editor.document);
    match dialog {
        Dialog::Choosing { mut chooser, then } => match chooser.show(ctx) {
            None => return Some(Dialog::Choosing { chooser, then }),
            Some(Answer::Chosen(path)) => then(editor, path),
            Some(Answer::Cancelled) => {}
        },
        Dialog::Loading(loading) => return loading.show(editor, ctx).map(Dialog::Loading),
        Dialog::Unsaved { then } => {
            let text = format!("{name} has changes that are not saved.");
            match ask(ctx, "Save your changes?", ["Save", "Discard", "Cancel"], |ui| {
                _ = ui.label(text)
            }) {
                None => return Some(Dialog::Unsaved { then }),
                Some(Reply::Main) => saving::save(editor, then),
                Some(Reply::Other) => then(editor),
                Some(Reply::Leave) => {}
            }
        }
        Dialog::Reload => {
            let text = format!("Reloading {name} discards the changes that are not saved.");
            match ask(ctx, "Reload from disk?", ["", "Discard and reload", "Cancel"], |ui| {
                _ = ui.label(text)
            }) {
                None => return Some(Dialog::Reload),
                Some(Reply::Other) => opening::reload(editor),
                Some(_) => {}
            }
        }
        Dialog::ChangedOnDisk { file, then } => match ask_whose(ctx, &file) {
            None => return Some(Dialog::ChangedOnDisk { file, then }),
            Some(Keep::Mine) => saving::overwrite(editor, &file, then),
            Some(Keep::Theirs) => opening::take_from_disk(editor, &file),
            Some(Keep::Both) => {}
        },
        Dialog::Refusal { ref title, ref message, ref place } => {
            let body = |ui: &mut Ui| {
                widgets::notice(ui, Tone::Bad, message);
                place.iter().for_each(|place| snippet(ui, place));
            };
            return ask(ctx, title, ["OK", "", ""], body).is_none().then_some(dialog);
        }
        Dialog::Recover(work) => {
            match ask(ctx, "Recover unsaved work?", ["Recover", "Discard", "Later"], |ui| {
                _ = ui.label(work.description())
            }) {
                None => return Some(Dialog::Recover(work)),
                Some(Reply::Main) => {
                    after_saving_or_discarding(editor, |editor| recovery::recover(editor, work))
                }
                Some(Reply::Other) => work.discard(),
                Some(Reply::Leave) => {}
            }
        }
    }
    None
}

#[derive(Clone, Copy)]
enum Reply {
    /// Also given by Enter, so it never destroys anything.
    Main,
    Other,
    /// Also given by Escape.
    Leave,
}

/// A question with a button for each reply that has a label.
fn ask(
    ctx: &Context,
    title: &str,
    [main, other, leave]: [&str; 3],
    body: impl FnOnce(&mut Ui),
) -> Option<Reply> {
    let dialog = widgets::modal(ctx, title, 440.0, |ui| {
        body(ui);
        widgets::modal_buttons(ui, |ui| {
            let mut reply = None;
            if !main.is_empty() {
                let unfocused = ui.memory(|memory| memory.focused().is_none());
                let entered = unfocused
                    && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
                reply =
                    (widgets::primary_button(ui, main).clicked() || entered).then_some(Reply::Main);
            }
            for (label, meaning) in [(other, Reply::Other), (leave, Reply::Leave)] {
                if !label.is_empty() && ui.button(label).clicked() {
                    reply = Some(meaning);
                }
            }
            reply
        })
    });
    dialog.inner.or(dialog.should_close().then_some(Reply::Leave))
}

enum Keep {
    Mine,
    Theirs,
    Both,
}

/// Either answer destroys something, so neither is on Enter.
fn ask_whose(ctx: &Context, file: &std::path::Path) -> Option<Keep> {
    let dialog = widgets::modal(ctx, "The file has changed on disk", 460.0, |ui| {
        ui.label(format!("Something else has changed {} since it was read here.", file.display()));
        ui.weak("To keep both versions, go on editing and use Save as.");
        widgets::modal_buttons(ui, |ui| {
            let both = widgets::primary_button(ui, "Keep editing").clicked().then_some(Keep::Both);
            let theirs = ui.button("Reload, losing my edits").clicked().then_some(Keep::Theirs);
            both.or(theirs).or(ui.button("Overwrite it").clicked().then_some(Keep::Mine))
        })
    });
    let closed = dialog.should_close().then_some(Keep::Both);
    dialog.inner.or(closed)
}

/// The offending line, with the fault underlined.
fn snippet(ui: &mut Ui, Location { line, snippet, marked, .. }: &Location) {
    let colours = theme::colours(ui);
    let format = |colour| TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), colour);
    let mut text = LayoutJob::default();
    text.append(&format!("{line}  "), 0.0, format(colours.weak));
    text.append(snippet[..marked.start].trim_start(), 0.0, format(colours.text));
    text.append(
        &snippet[marked.clone()],
        0.0,
        TextFormat { underline: Stroke::new(1.0, colours.bad), ..format(colours.bad) },
    );
    text.append(&snippet[marked.end..], 0.0, format(colours.text));
    Frame::new()
        .fill(colours.canvas)
        .corner_radius(theme::RADIUS)
        .inner_margin(theme::PADDING)
        .show(ui, |ui| {
            ui.take_available_width();
            ui.label(text);
        });
}
