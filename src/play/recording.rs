//! A game's run as a file that grows line by line, and reading one while it does.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{step_at, track};
use crate::level::{Cause, Entity, Error, FORMAT_VERSION, Key, Name, Track, limits, paths, text};

/// How the first line of every recording starts.
pub(super) const OPENING: &str = "Recording(";

/// One line of a recording. Times are in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Line {
    /// Begins a run of the level at that path, relative to the recording.
    Recording {
        version: u32,
        level: Name,
        start: f32,
    },
    Spawn(Box<Entity>),
    Move(Name, Key),
    /// From then on the viewer has the target in sight.
    Sees(f32, Name, Name),
    Misses(f32, Name, Name),
    /// Nothing else has happened up to then.
    Until(f32),
}

/// The steps in which a target came into and went out of a viewer's sight, by turns.
pub type Flips = Vec<u64>;

/// What a game did and saw.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording {
    /// The level that it ran, relative to the recording.
    pub level: Name,
    /// Its first and last step.
    pub start: u64,
    pub end: u64,
    /// What it added to the level.
    pub spawned: BTreeMap<Name, Entity>,
    pub keys: BTreeMap<Name, Vec<Key>>,
    /// By viewer and target.
    pub sightings: BTreeMap<(Name, Name), Flips>,
}

impl Recording {
    pub fn tracks(&self) -> Vec<Track> {
        self.keys
            .iter()
            .map(|(entity, keys)| Track { entity: entity.clone(), keys: keys.clone() })
            .collect()
    }

    pub(super) fn take(&mut self, line: Line) {
        let sees = matches!(line, Line::Sees(..));
        let time = match line {
            Line::Recording { level, start, .. } => {
                *self = Self { level, start: step_at(start), ..Self::default() };
                start
            }
            Line::Spawn(entity) => {
                self.spawned.insert(entity.name.clone(), *entity);
                0.0
            }
            Line::Move(entity, key) => {
                track::append(self.keys.entry(entity).or_default(), key);
                key.t
            }
            Line::Sees(time, viewer, target) | Line::Misses(time, viewer, target) => {
                let flips = self.sightings.entry((viewer, target)).or_default();
                if flips.len().is_multiple_of(2) == sees {
                    flips.push(step_at(time).max(flips.last().copied().unwrap_or(0)));
                }
                time
            }
            Line::Until(time) => time,
        };
        self.end = self.end.max(step_at(time));
    }
}

impl Line {
    fn read(text: &str) -> Result<Self, Error> {
        let line: Self = text::parse(text)?;
        match &line {
            Self::Recording { version, .. } if *version > FORMAT_VERSION => {
                return Err(Cause::NewerVersion((*version).into()).into());
            }
            Self::Spawn(entity) => entity.validate()?,
            Self::Move(_, key) => key.validate()?,
            &(Self::Recording { start: t, .. }
            | Self::Sees(t, ..)
            | Self::Misses(t, ..)
            | Self::Until(t)) => {
                Key { t, ..Key::default() }.validate()?;
            }
        }
        Ok(line)
    }
}

/// Reads a recording as far as it has been written, and later goes on from there.
#[derive(Debug)]
pub struct Follower {
    path: PathBuf,
    recording: Recording,
    /// How many lines and bytes have been taken, and the last of those bytes.
    lines: usize,
    offset: u64,
    tail: Vec<u8>,
}

/// What a [`Follower`] found since its last look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    None,
    Longer,
    /// The game has begun another run.
    Restarted,
}

impl Follower {
    /// Nothing is read before the first [`catch_up`](Self::catch_up).
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            recording: Recording::default(),
            lines: 0,
            offset: 0,
            tail: Vec::new(),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// The file of the level that the game ran, once the first line has been read.
    pub fn level_path(&self) -> Option<PathBuf> {
        (self.lines > 0)
            .then(|| paths::resolve(&paths::folder_of(&self.path), &self.recording.level))
    }

    /// Takes every whole line that is new. A last line without its end, as a crash leaves it, is
    /// left for later. At a damaged line it stops with an error, and keeps all that came before.
    pub fn catch_up(&mut self) -> Result<Growth, Error> {
        let mut growth = Growth::None;
        let mut bytes = self.read().map_err(|error| Error::io(&self.path, error))?;
        if !bytes.starts_with(&self.tail) {
            (*self, growth) = (Self::new(&self.path), Growth::Restarted);
            bytes = self.read().map_err(|error| Error::io(&self.path, error))?;
        }
        let fresh = &bytes[self.tail.len()..];
        if self.lines == 0 && !opens_recording(fresh) {
            return Err(self.fault("it is not a recording"));
        }
        for line in
            fresh.split_inclusive(|&byte| byte == b'\n').take_while(|line| line.ends_with(b"\n"))
        {
            let text = String::from_utf8_lossy(line);
            if !text.trim().is_empty() {
                let read = Line::read(&text).map_err(|error| {
                    self.fault(&format!("line {}: {}", self.lines + 1, error.cause()))
                })?;
                let begins = matches!(read, Line::Recording { .. }) || growth == Growth::Restarted;
                growth = if begins { Growth::Restarted } else { Growth::Longer };
                self.recording.take(read);
            }
            self.lines += 1;
            self.offset += line.len() as u64;
            line.clone_into(&mut self.tail);
        }
        Ok(growth)
    }

    /// The file from the last line that was taken.
    fn read(&self) -> io::Result<Vec<u8>> {
        let mut file = File::open(&self.path)?;
        if file.metadata()?.len() > limits::FILE_BYTES {
            return Err(io::Error::other(Cause::TooLarge));
        }
        file.seek(SeekFrom::Start(self.offset - self.tail.len() as u64))?;
        let mut bytes = Vec::new();
        file.take(limits::FILE_BYTES).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn fault(&self, message: &str) -> Error {
        Error::from(Cause::Other(message.into())).in_file(&self.path)
    }
}

/// Whether the bytes are the start of a recording, however short.
pub(super) fn opens_recording(bytes: &[u8]) -> bool {
    bytes.iter().zip(OPENING.as_bytes()).all(|(byte, expected)| byte == expected)
}
