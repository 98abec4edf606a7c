//! The shared config, whose profiles are edited from any level and saved to its own file.

use std::path::PathBuf;

use super::dialog::Dialog;
use crate::editor::{Document, Editor};
use crate::level::{self, Cause, Perception, paths};

/// The config as it was last read or written, by which edits here and elsewhere are told apart.
#[derive(Default)]
pub struct SharedConfig {
    file: Option<PathBuf>,
    on_disk: Perception,
    seen_revision: u64,
}

pub fn file_of(document: &Document) -> Option<PathBuf> {
    document.level().config.as_ref().map(|config| paths::resolve(&document.file().folder(), config))
}

/// Notes a config that the document has just read.
pub fn follow(editor: &mut Editor) {
    let (document, shared) = (&editor.document, &mut editor.files.shared_config);
    if std::mem::replace(&mut shared.seen_revision, document.settings_revision())
        == document.settings_revision()
    {
        return;
    }
    let file = file_of(document);
    let is_same = file
        .as_ref()
        .zip(shared.file.as_ref())
        .is_some_and(|(new, old)| new == old || paths::same_file(new, old));
    if !is_same || !document.is_modified() {
        shared.on_disk = document.level().assets.config.clone();
    }
    shared.file = file;
}

/// The shared profiles, if the user has changed them.
pub fn edited(editor: &Editor) -> Option<&Perception> {
    let level = editor.document.level();
    Some(&level.assets.config)
        .filter(|config| level.config.is_some() && **config != editor.files.shared_config.on_disk)
}

/// Whether the file holds something other than what was last read or written. One that is gone does not.
fn changed_on_disk(editor: &Editor) -> bool {
    let known = &editor.files.shared_config.on_disk;
    file_of(&editor.document)
        .is_some_and(|file| file.exists() && !Perception::load(file).is_ok_and(|now| now == *known))
}

/// Writes the shared profiles if the user has changed them, unless something else has too.
pub fn save(editor: &mut Editor) -> Result<(), level::Error> {
    follow(editor);
    match edited(editor).and(file_of(&editor.document)) {
        Some(file) if changed_on_disk(editor) => {
            Err(level::Error::from(Cause::ChangedOnDisk).in_file(&file))
        }
        Some(_) => overwrite(editor),
        None => Ok(()),
    }
}

pub fn overwrite(editor: &mut Editor) -> Result<(), level::Error> {
    let config = &editor.document.level().assets.config;
    file_of(&editor.document).map_or(Ok(()), |file| level::save_config(&file, config))?;
    editor.files.shared_config.on_disk = config.clone();
    Ok(())
}

/// Takes up a change that something else has made, or asks if the user has made one too.
pub fn check(editor: &mut Editor) {
    let Some(file) = file_of(&editor.document).filter(|_| changed_on_disk(editor)) else { return };
    match (edited(editor), Perception::load(&file)) {
        (Some(_), _) => {
            editor.files.dialogs.push(Dialog::ChangedOnDisk { file, then: Box::new(|_| {}) })
        }
        (None, Ok(_))
            if !editor.document.is_modified() && editor.document.file().path().is_some() =>
        {
            super::opening::reload(editor)
        }
        (None, Ok(_)) => reload(editor),
        (None, Err(error)) => editor.warn(error.to_string()),
    }
}

/// As an undo step of its own, since undoing an earlier one would otherwise bring the old profiles back unseen.
pub fn reload(editor: &mut Editor) {
    match file_of(&editor.document).map(Perception::load) {
        Some(Ok(config)) => {
            editor.files.shared_config.on_disk = config.clone();
            editor.edit("Reload the shared config", |edit| {
                edit.settings(|level| level.assets.config = config)
            });
            editor.say("Reloaded the shared config");
        }
        Some(Err(error)) => super::refuse(editor, "The shared config could not be read", &error),
        None => {}
    }
}
