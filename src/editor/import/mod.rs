//! Bringing other tools' files into the editor: maps and scenes, meshes, terrain and pictures.

mod bodies;
mod dialog;
mod layers;
mod preview;
#[cfg(test)]
mod tests;
mod underlay;

use std::path::PathBuf;
use std::sync::LazyLock;

use egui::Context;

use super::files::{self, Choice};
use super::theme::Icon;
use super::{Action, Editor, Feature, Menu, task::Task, widgets};
use crate::import::{Error, Format, Source};
use crate::level::{Level, paths};
use dialog::Dialog;

static ENDINGS: LazyLock<Vec<&str>> = LazyLock::new(|| Format::ALL.map(Format::endings).concat());

#[derive(Default)]
pub struct State {
    reading: Option<Task<Result<Source, Error>>>,
    dialog: Option<Dialog>,
    underlay: underlay::State,
}

pub const TRACE: Action = Action::new(Menu::File, "Picture to trace on…", underlay::choose)
    .icon(Icon::Image)
    .help("Lays an image under the top view.");

pub const FEATURE: Feature = Feature {
    actions: &[
        Action::new(Menu::File, "Import…", choose_source)
            .icon(Icon::Import)
            .help("Takes a level from Tiled, LDtk, Universal VTT or glTF.")
            .starts_group(),
        Action::new(Menu::File, "Import again", import_again)
            .icon(Icon::RefreshCw)
            .help("Replaces what came from imported files, and keeps what you added.")
            .enabled(|editor| !editor.document.level().imports.is_empty()),
        Action::new(Menu::File, "Add mesh…", bodies::choose_mesh)
            .icon(Icon::Pyramid)
            .help("Places a glTF or GLB file as one prop."),
        Action::new(Menu::File, "Add terrain…", bodies::choose_terrain)
            .icon(Icon::Mountain)
            .help("Makes a height field from a greyscale PNG."),
        TRACE,
    ],
    update,
    ..Feature::NONE
};

fn update(editor: &mut Editor, ctx: &Context) {
    let dropped =
        ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
    match dropped {
        Some(path) if Format::of(&path).is_some() => read(editor, ctx, path),
        Some(path) if underlay::is_picture(&path) => underlay::lay(editor, &path),
        _ => {}
    }
    match Task::finished(&mut editor.import.reading) {
        Some(Ok(source)) => editor.import.dialog = Some(Dialog::new(source, editor)),
        Some(Err(error)) => files::refuse(editor, "The file cannot be imported", &error),
        None => {}
    }
    if editor.import.reading.is_some() {
        let waiting = widgets::modal(ctx, "Reading the file", 240.0, |ui| {
            ui.spinner();
            widgets::modal_buttons(ui, |ui| ui.button("Cancel").clicked())
        });
        editor.import.reading.take_if(|_| waiting.inner || waiting.should_close());
    }
    dialog::show(editor, ctx);
    underlay::update(editor, ctx);
}

fn choose_source(editor: &mut Editor, ctx: &Context) {
    let ctx = ctx.clone();
    files::choose(editor, Choice::open("Import", &ENDINGS), move |editor, path| {
        read(editor, &ctx, path)
    });
}

fn read(editor: &mut Editor, ctx: &Context, path: PathBuf) {
    editor.import.reading = Some(Task::start(ctx, move || Source::read(&path)));
}

fn import_again(editor: &mut Editor, _: &Context) {
    let folder = editor.document.file().folder();
    let level = editor.document.level();
    let mut changes = Vec::new();
    let imported = level.imports.iter().try_fold(level.clone(), |level, choices| {
        let source = Source::read(&paths::resolve(&folder, &choices.file))?;
        let (level, report) = source.import_into(level, &folder, choices)?;
        changes.extend(report.changes.map(|changes| format!("{}: {changes}", source.title())));
        Ok::<_, Error>(level)
    });
    match imported {
        Ok(level) => replace(editor, "Import again", level, changes.join("; ")),
        Err(error) => files::refuse(editor, "The file cannot be imported", &error),
    }
}

fn replace(editor: &mut Editor, label: &str, level: Level, summary: String) {
    if editor.edit(label, |edit| edit.replace_level(level)).is_some() {
        editor.import.underlay.forget_pixels();
        editor.say(summary);
    }
}
