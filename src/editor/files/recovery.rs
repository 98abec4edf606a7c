//! Keeping unsaved edits in a file of their own, to offer after a crash.
//!
//! Each running editor holds a lock beside its file, so one with no lock was left by a crash.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{SystemTime, UNIX_EPOCH};

use egui::Context;
use serde::{Deserialize, Serialize};

use super::dialog::Dialog;
use super::watching::{Stamp, stamp};
use super::{file_name, refuse, shared_config};
use crate::editor::{Document, Editor};
use crate::level::{self, Cause, LevelFile, Perception, text, write_atomically};

/// Edits are written after this many seconds without another.
const QUIET: f64 = 1.0;
/// They are written after this many seconds even if more keep coming.
const LONGEST: f64 = 5.0;

const LOCK: &str = "lock";
const LEVEL: &str = "level.ron";
const ABOUT: &str = "about.ron";

/// What it takes to put a recovered level back in its place.
#[derive(Serialize, Deserialize)]
struct About {
    name: String,
    /// The folder that the level's paths start from.
    folder: PathBuf,
    /// The level's file, unless that no longer held what the edits were made to.
    file: Option<(PathBuf, Stamp)>,
    edited_config: Option<Perception>,
}

/// This editor's own recovery folder.
pub struct Recovery {
    folder: PathBuf,
    lock: Option<File>,
    /// The revision that the folder holds, or is about to.
    written: Option<u64>,
    unwritten: Option<Unwritten>,
    writer: Option<JoinHandle<Result<(), level::Error>>>,
    has_warned: bool,
}

struct Unwritten {
    revision: u64,
    first_at: f64,
    last_at: f64,
}

/// Starts to keep edits under `root`, and offers those that a crash left there.
pub fn start(editor: &mut Editor, root: PathBuf) {
    let mut folders: Vec<PathBuf> =
        fs::read_dir(&root).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    folders.sort();
    editor
        .files
        .dialogs
        .extend(folders.into_iter().filter_map(Abandoned::claim).map(Dialog::Recover));
    let started = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
    let folder = root.join(format!("{started}-{}", std::process::id()));
    editor.files.recovery = Some(Recovery::new(folder, None));
}

pub fn update(editor: &mut Editor, ctx: &Context) {
    let Some(mut recovery) = editor.files.recovery.take() else { return };
    if let Err(error) = recovery.update(editor, ctx)
        && !std::mem::replace(&mut recovery.has_warned, true)
    {
        editor.warn(format!("Unsaved edits cannot be kept for recovery: {error}"));
    }
    editor.files.recovery = Some(recovery);
}

impl Recovery {
    fn new(folder: PathBuf, lock: Option<File>) -> Self {
        Self { folder, lock, written: None, unwritten: None, writer: None, has_warned: false }
    }

    fn update(&mut self, editor: &Editor, ctx: &Context) -> Result<(), level::Error> {
        if let Some(writer) = self.writer.take_if(|writer| writer.is_finished()) {
            writer
                .join()
                .unwrap_or_else(|_| Err(Cause::Other("writing them failed".into()).into()))?;
        }
        let (document, now) = (&editor.document, ctx.input(|input| input.time));
        let revision = document.revision();
        if self.writer.is_some() {
            ctx.request_repaint_after_secs(QUIET as f32);
        } else if !document.is_modified() {
            self.clear();
        } else if self.written != Some(revision) {
            let unwritten =
                self.unwritten.get_or_insert(Unwritten { revision, first_at: now, last_at: now });
            if std::mem::replace(&mut unwritten.revision, revision) != revision {
                unwritten.last_at = now;
            }
            let wait = (unwritten.last_at + QUIET).min(unwritten.first_at + LONGEST) - now;
            let mid_gesture = document.in_gesture() || ctx.input(|input| input.pointer.any_down());
            if wait <= 0.0 && !mid_gesture {
                self.write(editor)?;
            }
            if !mid_gesture {
                ctx.request_repaint_after_secs(wait.max(0.1) as f32);
            }
        }
        Ok(())
    }

    fn write(&mut self, editor: &Editor) -> Result<(), level::Error> {
        let document = &editor.document;
        (self.written, self.unwritten) = (Some(document.revision()), None);
        if self.lock.is_none() {
            let locked = fs::create_dir_all(&self.folder).and_then(|()| lock(&self.folder));
            self.lock = Some(locked.map_err(|error| level::Error::io(&self.folder, error))?);
        }
        let (folder, file, snapshot) =
            (self.folder.clone(), document.file().clone(), document.snapshot());
        let (name, edited_config) = (file_name(document), shared_config::edited(editor).cloned());
        self.writer = Some(std::thread::spawn(move || {
            // An edit must copy a level that is still shared, so let go of it before the slow part.
            let level = Arc::unwrap_or_clone(snapshot);
            let absolute = |path: &Path| {
                std::path::absolute(path).map_err(|error| level::Error::io(path, error))
            };
            let source =
                file.path().filter(|_| !file.changed_on_disk()).map(absolute).transpose()?;
            let about = About {
                name,
                folder: absolute(&file.folder())?,
                file: source.and_then(|path| stamp(&path).map(|stamp| (path, stamp))),
                edited_config,
            };
            let about = ron::to_string(&about).map_err(|error| Cause::Other(error.to_string()))?;
            write_atomically(&folder.join(LEVEL), file.text(&level).as_bytes())?;
            write_atomically(&folder.join(ABOUT), about.as_bytes())
        }));
        Ok(())
    }

    fn clear(&mut self) {
        (self.written, self.unwritten) = (None, None);
        if let Some(lock) = self.lock.take() {
            remove(&self.folder, lock);
        }
    }

    /// For when the user has chosen to quit.
    pub fn finish(mut self) {
        self.writer.take().map(JoinHandle::join);
        self.clear();
    }
}

fn lock(folder: &Path) -> std::io::Result<File> {
    let file = File::create(folder.join(LOCK))?;
    file.try_lock()?;
    Ok(file)
}

fn remove(folder: &Path, lock: File) {
    drop(lock);
    // At worst, work that is safe is offered once more.
    fs::remove_dir_all(folder).ok();
}

/// Edits that no running editor owns.
pub struct Abandoned {
    folder: PathBuf,
    lock: File,
    about: About,
}

impl Abandoned {
    fn claim(folder: PathBuf) -> Option<Self> {
        let about = ron::from_str(&fs::read_to_string(folder.join(ABOUT)).ok()?).ok()?;
        Some(Self { lock: lock(&folder).ok()?, folder, about })
    }

    /// The level's file, if it still holds what the edits were made to.
    fn source(&self) -> Option<&Path> {
        self.about
            .file
            .as_ref()
            .filter(|(path, then)| stamp(path) == Some(*then))
            .map(|(path, _)| &**path)
    }

    pub fn description(&self) -> String {
        match self.source() {
            Some(path) => {
                format!("Viewcone closed while {} had changes that were not saved.", path.display())
            }
            None => format!(
                "Viewcone closed while {} had changes that were not saved. They open as a new level, \
                 because it had no file or its file has changed since.",
                self.about.name
            ),
        }
    }

    pub fn discard(self) {
        remove(&self.folder, self.lock);
    }

    fn document(&self) -> Result<Document, level::Error> {
        let (copy, mut level) =
            LevelFile::from_text(&text::Source::read(&self.folder.join(LEVEL))?.text)?;
        level.load_assets(&self.about.folder);
        let file = self
            .source()
            .and_then(|path| LevelFile::open(path).ok())
            .map_or(copy, |(file, _)| file);
        level.rebase_paths(&self.about.folder, &file.folder());
        Ok(Document::new(file, level))
    }
}

pub fn recover(editor: &mut Editor, work: Abandoned) {
    match work.document() {
        Ok(document) => editor.open(document),
        Err(error) => return refuse(editor, "The work could not be recovered", &error),
    }
    shared_config::follow(editor);
    editor.document.mark_modified();
    let Abandoned { folder, lock, about } = work;
    if let Some(config) = about.edited_config {
        editor.edit("Recover shared profiles", |edit| {
            edit.settings(|level| level.assets.config = config)
        });
    }
    // The folder becomes this editor's own, so the work is never without a copy on disk.
    editor.files.recovery.take().into_iter().for_each(Recovery::finish);
    editor.files.recovery = Some(Recovery::new(folder, Some(lock)));
    editor.say("Recovered the unsaved work. Save to keep it.");
}
