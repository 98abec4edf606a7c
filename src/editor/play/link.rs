//! A game's recording, replayed on the level as it is today.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::Context;

use super::log::Switch;
use super::session::{Run, Session};
use crate::editor::{Document, Editor, files};
use crate::level::{Name, paths};
use crate::play::recording::{Follower, Growth, Recording};
use crate::play::step_at;

pub const ENDINGS: &[&str] = &["recording"];

/// Between looks at a recording that grows, and at one that has stopped.
const BUSY: Duration = Duration::from_millis(50);
const QUIET: Duration = Duration::from_millis(500);
/// Seconds without growth after which the game is taken to have stopped.
const PATIENCE: f64 = 2.0;

pub struct Link {
    follower: Follower,
    /// The window's time when the file last grew.
    grew_at: Option<f64>,
    /// Why it could not be read to its end.
    pub fault: Option<String>,
    /// Whether the playhead keeps to the end of the recording as that grows.
    pub follows: bool,
}

/// A stretch in which the game's verdict was not today's.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub viewer: Name,
    pub target: Name,
    pub steps: Range<u64>,
}

impl Link {
    pub fn recording(&self) -> &Recording {
        self.follower.recording()
    }

    pub fn name(&self) -> String {
        self.follower.path().file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn is_live(&self, ctx: &Context) -> bool {
        self.grew_at.is_some_and(|then| ctx.input(|input| input.time) - then < PATIENCE)
    }

    fn session(&self, document: &Document) -> Session {
        let recording = self.recording();
        let spawned = recording.spawned.values().cloned().collect();
        let mut session = Session::new(
            document,
            Run { start: recording.start, tracks: recording.tracks(), spawned },
        );
        session.length = recording.end;
        session
    }

    /// In order of time, as far as both the game and the session have got.
    pub fn differences(&self, session: &Session) -> Vec<Difference> {
        let (recording, world) = (self.recording(), session.simulation.world());
        let end = session.log.end.min(recording.end + 1);
        let name = |entity| Name::from(world.name(entity).unwrap_or_default());
        let mut today: BTreeMap<(Name, Name), &Switch> = session
            .log
            .pairs
            .iter()
            .map(|(&(viewer, target), pair)| ((name(viewer), name(target)), &pair.seen))
            .collect();
        let never = Switch::default();
        for pair in recording.sightings.keys() {
            today.entry(pair.clone()).or_insert(&never);
        }
        let mut differences = Vec::new();
        for (pair, seen) in today {
            let unlike = seen.unlike(recording.sightings.get(&pair).map_or(&[], Vec::as_slice));
            differences.extend(unlike.spans(end).map(|steps| Difference {
                viewer: pair.0.clone(),
                target: pair.1.clone(),
                steps,
            }));
        }
        differences.sort_by_key(|difference| difference.steps.start);
        differences
    }
}

/// Opens a recording on its level, or on the open level if its own is not to be found.
pub fn open(editor: &mut Editor, path: PathBuf) {
    let mut follower = Follower::new(path);
    let read = follower.catch_up();
    if let (Err(error), None) = (&read, follower.level_path()) {
        return files::refuse(editor, "The recording cannot be opened", error);
    }
    let level = follower
        .level_path()
        .filter(|level| level.is_file() && !is_recording(level) && !is_shown(editor, level));
    let link = Link {
        follower,
        grew_at: None,
        fault: read.err().map(|error| error.cause().to_string()),
        follows: true,
    };
    let Some(level) = level else { return attach(editor, link) };
    editor.play.awaited = Some(link);
    files::open(editor, level);
}

/// Takes up a recording for which a level has been opened.
pub fn resume(editor: &mut Editor, link: Link) {
    if link.follower.level_path().is_some_and(|level| is_shown(editor, &level)) {
        attach(editor, link);
    }
}

pub fn is_recording(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// Whether that file is the open level, or its export.
fn is_shown(editor: &Editor, level: &Path) -> bool {
    let file = editor.document.file();
    let export = editor
        .document
        .level()
        .export_to
        .as_ref()
        .map(|export| paths::resolve(&file.folder(), export));
    file.path().into_iter().chain(export.as_deref()).any(|path| paths::same_file(path, level))
}

fn attach(editor: &mut Editor, link: Link) {
    super::make_way(editor);
    editor.play.session = Some(link.session(&editor.document));
    editor.play.link = Some(link);
    editor.layout.open_tab(super::timeline::TITLE);
}

/// Takes in what the game has written since the last frame.
pub fn catch_up(editor: &mut Editor, ctx: &Context) {
    let (Some(link), Some(session)) = (&mut editor.play.link, &mut editor.play.session) else {
        return;
    };
    let (known, spawned) = (link.recording().end, link.recording().spawned.len());
    link.fault = link.follower.catch_up().map_or_else(
        |error| Some(error.cause().to_string()),
        |growth| {
            let recording = link.follower.recording();
            if growth == Growth::None {
                return None;
            }
            link.grew_at = Some(ctx.input(|input| input.time));
            if growth == Growth::Restarted || recording.spawned.len() != spawned {
                let playhead = session.playhead.clamp(recording.start, recording.end);
                *session = link.session(&editor.document);
                session.go_to(playhead);
            } else {
                for (name, keys) in &recording.keys {
                    let fresh = &keys[keys.partition_point(|key| step_at(key.t) < known)..];
                    fresh.iter().for_each(|&key| session.record(&editor.document, name, key));
                }
                session.length = session.length.max(recording.end);
            }
            if link.follows {
                session.go_to(recording.end);
            }
            None
        },
    );
    ctx.request_repaint_after(if link.is_live(ctx) { BUSY } else { QUIET });
}
