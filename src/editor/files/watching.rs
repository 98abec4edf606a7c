//! Noticing that something else has changed the level or its shared config.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use egui::Context;

use super::dialog::Dialog;
use super::{file_name, opening, shared_config};
use crate::editor::Editor;

const POLL: Duration = Duration::from_millis(200);

/// When a file was last written, and its length.
pub type Stamp = (SystemTime, u64);

pub fn stamp(file: &Path) -> Option<Stamp> {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Polls on a thread, which works on network drives too, and wakes the window only for a change.
#[derive(Default)]
pub struct Watcher {
    files: Vec<PathBuf>,
    /// Raised by the thread, which ends when this is dropped.
    changed: Arc<AtomicBool>,
}

impl Watcher {
    fn new(files: Vec<PathBuf>, ctx: &Context) -> Self {
        let changed = Arc::new(AtomicBool::new(false));
        let (flag, watched, ctx) = (Arc::downgrade(&changed), files.clone(), ctx.clone());
        let stamps = move || watched.iter().map(|file| stamp(file)).collect::<Vec<_>>();
        let mut reported = stamps();
        let watch = move || {
            let mut last = reported.clone();
            while let Some(flag) = flag.upgrade() {
                let now = stamps();
                // A file that is still being written is left until it has settled.
                if now == last && now != reported {
                    reported.clone_from(&now);
                    flag.store(true, Ordering::Relaxed);
                    ctx.request_repaint();
                }
                last = now;
                drop(flag);
                std::thread::sleep(POLL);
            }
        };
        if !files.is_empty() {
            std::thread::spawn(watch);
        }
        Self { files, changed }
    }
}

pub fn update(editor: &mut Editor, ctx: &Context) {
    let level = editor.document.file().path().map(Path::to_owned);
    let files: Vec<PathBuf> =
        level.iter().cloned().chain(shared_config::file_of(&editor.document)).collect();
    if files != editor.files.watcher.files {
        editor.files.watcher = Watcher::new(files, ctx);
    }
    let is_busy = !editor.files.dialogs.is_empty()
        || editor.document.in_gesture()
        || ctx.input(|input| input.pointer.any_down());
    if is_busy || !editor.files.watcher.changed.swap(false, Ordering::Relaxed) {
        return;
    }
    match level {
        Some(file) if !file.exists() => {
            editor.document.mark_modified();
            editor.warn(format!(
                "{} is no longer on disk. Saving writes it again.",
                file_name(&editor.document)
            ));
        }
        Some(file) if editor.document.file().changed_on_disk() => {
            match editor.document.is_modified() {
                true => editor
                    .files
                    .dialogs
                    .push(Dialog::ChangedOnDisk { file, then: Box::new(|_| {}) }),
                false => opening::reload(editor),
            }
        }
        _ => shared_config::check(editor),
    }
}
