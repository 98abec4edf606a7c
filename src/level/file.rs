//! A level file that is open for editing.

use std::hash::BuildHasher;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::quality::FixedState;

use super::text::{self, Source};
use super::{Cause, Error, Level, Perception, paths, write_atomically};

/// The text that a level was read from, into which saving splices whatever has changed.
///
/// Each save starts from the text as it was opened, so edits that are undone leave no trace.
#[derive(Clone, Debug, Default)]
pub struct LevelFile {
    original: Option<Arc<Original>>,
    path: Option<PathBuf>,
    /// The hash of the bytes that were last read or written.
    on_disk: u64,
}

#[derive(Debug)]
struct Original {
    source: Source,
    level: Level,
}

impl LevelFile {
    /// Reads a level and the files that it refers to. Broken references are allowed.
    pub fn open(path: impl AsRef<Path>) -> Result<(Self, Level), Error> {
        let path = path.as_ref();
        Self::from_bytes(&Source::read_bytes(path)?, Some(path))
            .map_err(|error| error.in_file(path))
    }

    /// A level that has no path yet.
    pub fn from_text(text: &str) -> Result<(Self, Level), Error> {
        Self::from_bytes(text.as_bytes(), None)
    }

    fn from_bytes(bytes: &[u8], path: Option<&Path>) -> Result<(Self, Level), Error> {
        let source = Source::decode(bytes)?;
        let level = Level::read(&source.text, path)?;
        let original = Some(Arc::new(Original { source, level: level.clone() }));
        Ok((Self { original, path: path.map(Path::to_owned), on_disk: hash(bytes) }, level))
    }

    /// Where it was opened from or last saved to.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The folder that the level's paths start from: the current one until it has a path.
    pub fn folder(&self) -> PathBuf {
        self.path().map_or_else(|| ".".into(), paths::folder_of)
    }

    /// The text that saving the level would write.
    pub fn text(&self, level: &Level) -> String {
        match &self.original {
            Some(original) => text::splice_level(&original.source.text, &original.level, level),
            None => level.to_ron(),
        }
    }

    /// Whether the file now holds something other than what was last read or written.
    /// A file that is gone holds nothing that a save could destroy.
    pub fn changed_on_disk(&self) -> bool {
        self.path().is_some_and(|path| match Source::read_bytes(path) {
            Ok(bytes) => hash(&bytes) != self.on_disk,
            Err(error) => !is_missing(&error),
        })
    }

    /// Saves the level, unless the file has [changed on disk](Cause::ChangedOnDisk).
    pub fn save(&mut self, level: &Level) -> Result<(), Error> {
        match self.path() {
            Some(path) if self.changed_on_disk() => {
                Err(Error::from(Cause::ChangedOnDisk).in_file(path))
            }
            _ => self.overwrite(level),
        }
    }

    /// Saves the level over whatever the file holds.
    pub fn overwrite(&mut self, level: &Level) -> Result<(), Error> {
        let path = self
            .path
            .clone()
            .ok_or_else(|| Cause::Other("the level has no file name yet".into()))?;
        self.write(level, &path)
    }

    /// Saves the level under another path, rewriting its own paths to suit.
    /// After a failure, both the level and this file are as they were.
    pub fn save_as(&mut self, level: &mut Level, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let mut moved = level.clone();
        moved.rebase_paths(&self.folder(), &paths::folder_of(path));
        self.write(&moved, path)?;
        *level = moved;
        Ok(())
    }

    fn write(&mut self, level: &Level, path: &Path) -> Result<(), Error> {
        // A file that would not open again is worse than the old one.
        level.validate().map_err(|invalid| Error::from(invalid).in_file(path))?;
        let text = self.text(level);
        let bytes = match &self.original {
            Some(original) => original.source.encode(text),
            None => text.into_bytes(),
        };
        super::save::write_readable(path, &bytes)?;
        (self.path, self.on_disk) = (Some(path.into()), hash(&bytes));
        Ok(())
    }
}

/// Writes a shared config, keeping the comments and layout of the file that is there.
pub fn save_config(path: &Path, config: &Perception) -> Result<(), Error> {
    config.validate().map_err(|invalid| Error::from(invalid).in_file(path))?;
    let source = match Source::read(path) {
        Err(error) if is_missing(&error) => {
            return write_atomically(path, text::document(config).as_bytes());
        }
        read => read?,
    };
    let old = Perception::from_ron(&source.text).map_err(|error| error.in_file(path))?;
    if old == *config {
        return Ok(());
    }
    write_atomically(path, &source.encode(text::splice(&source.text, &old, config)))
}

fn hash(bytes: &[u8]) -> u64 {
    FixedState::default().hash_one(bytes)
}

fn is_missing(error: &Error) -> bool {
    matches!(error.cause(), Cause::Io(error) if error.kind() == ErrorKind::NotFound)
}
