//! The picture under the top view: choosing it, and keeping its pixels loaded.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Context;
use glam::Vec2;

use super::bodies::reference;
use crate::editor::files::{self, Choice};
use crate::editor::{Editor, task::Task};
use crate::import::{Error, underlay_pixels};
use crate::level::{Underlay, paths};
use crate::overlay::Image;

const ENDINGS: &[&str] = &["png", "jpg", "jpeg", "webp"];
/// The width in metres of a new picture, in a level that does not count in pixels.
const FIRST_WIDTH: f32 = 40.0;

#[derive(Default)]
pub struct State {
    /// The file whose pixels the views have, or are about to get.
    shown: Option<PathBuf>,
    is_stale: bool,
    loading: Option<Task<Result<Image, Error>>>,
}

impl State {
    /// Has the file read again.
    pub fn forget_pixels(&mut self) {
        self.is_stale = true;
    }
}

pub fn is_picture(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ENDINGS.iter().any(|it| ending.eq_ignore_ascii_case(it)))
}

pub fn choose(editor: &mut Editor, _: &Context) {
    files::choose(editor, Choice::open("Picture to trace on", ENDINGS), |editor, path| {
        lay(editor, &path)
    });
}

/// Lays an image in the middle of the top view or, if the level counts in pixels, pixel for pixel.
pub fn lay(editor: &mut Editor, path: &Path) {
    let pixels = match image::image_dimensions(path) {
        Ok((width, height)) => Vec2::new(width as f32, height as f32),
        Err(error) => return files::refuse(editor, "The picture cannot be read", &error),
    };
    let (corner, size) = match editor.document.level().pixels {
        Some(grid) => (Vec2::ZERO, pixels / grid.per_metre),
        None => {
            let size = pixels * FIRST_WIDTH / pixels.x;
            ((editor.cameras.top.centre - size / 2.0).round(), size)
        }
    };
    let underlay = Some(Underlay { file: reference(editor, path), corner, size });
    editor.edit("Picture to trace on", |edit| edit.settings(|level| level.underlay = underlay));
    editor.import.underlay.forget_pixels();
    // With nothing selected, the inspector shows the level's own fields.
    editor.document.select([]);
    editor.say("Set the picture's corner and extent under Underlay in the inspector.");
}

pub fn update(editor: &mut Editor, ctx: &Context) {
    let underlay = editor.document.level().underlay.as_ref();
    let wanted = underlay.map(|it| paths::resolve(&editor.document.file().folder(), &it.file));
    let state = &mut editor.import.underlay;
    if std::mem::take(&mut state.is_stale) || state.shown != wanted {
        state.shown.clone_from(&wanted);
        state.loading =
            wanted.map(|path| Task::start(ctx, move || underlay_pixels(&path).map(Image::faint)));
        editor.views.set_underlay(None);
    }
    match Task::finished(&mut editor.import.underlay.loading) {
        Some(Ok(image)) => editor.views.set_underlay(Some(Arc::new(image))),
        Some(Err(error)) => editor.warn(format!("The picture to trace on is not shown. {error}")),
        None => {}
    }
}
