//! A scene on its level as that is today.

use std::path::PathBuf;
use std::sync::Arc;

use super::moment::Arrival;
use crate::editor::{Document, Editor, files};
use crate::level::{Level, paths};
use crate::review::scene;

/// A scene that runs on the open level.
pub struct Replay {
    pub file: PathBuf,
    pub scene: Arc<Level>,
}

/// Opens the scene's level, unless that is open, and runs the scene on it from then on.
pub fn begin(editor: &mut Editor, file: PathBuf, origin: PathBuf) {
    let scene = match Level::load(&file) {
        Ok(scene) => Arc::new(scene),
        Err(error) => return files::refuse(editor, "The scene cannot be read", &error),
    };
    let begin = move |editor: &mut Editor| {
        let state = &mut editor.review;
        state.scenes.stay_with(&file);
        (state.replay, state.arrival) = (Some(Replay { file, scene }), Arrival::Opened);
        (state.live, state.chosen) = Default::default();
    };
    if editor.document.file().path().is_some_and(|open| paths::same_file(open, &origin)) {
        return begin(editor);
    }
    files::after_saving_or_discarding(editor, move |editor| match Document::open(&origin) {
        Ok(document) => {
            editor.open(document);
            begin(editor);
        }
        Err(error) => files::refuse(editor, "The scene's level cannot be opened", &error),
    });
}

pub fn stop(editor: &mut Editor) {
    (editor.review.replay, editor.review.chosen, editor.sight_line) = (None, None, None);
    editor.review.live.invalidate();
    editor.play.stop();
}

/// Opens the scene and puts today's level into it, as an edit that is not yet saved.
pub fn take_in_fix(editor: &mut Editor, file: PathBuf, origin: PathBuf) {
    files::after_saving_or_discarding(editor, move |editor| {
        match Level::load(&origin).and_then(|today| Ok((today, Document::open(&file)?))) {
            Ok((today, document)) => {
                let renewed = scene::renewed(&today, document.level());
                editor.open(document);
                if editor.edit("Take in the fix", |edit| edit.replace_level(renewed)).is_some() {
                    editor.say("The scene now holds today's level. Save it to keep it as a test.");
                }
            }
            Err(error) => files::refuse(editor, "The scene cannot be brought up to date", &error),
        }
    });
}
