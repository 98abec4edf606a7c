//! From text or a file to a checked level.

use std::collections::BTreeSet;
use std::path::Path;

use super::assets::Loader;
use super::text::{self, Source};
use super::{Cause, Error, Invalid, Level, Perception, Referent, limits, paths};

impl Level {
    /// Reads a level, with the files that it refers to, and refuses it if anything is wrong.
    ///
    /// ```
    /// let level = viewcone::level::Level::load("levels/courtyard.ron")?;
    /// assert!(!level.entities.is_empty());
    /// # Ok::<(), viewcone::level::Error>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let text = Source::read(path)?.text;
        let level = Self::read(&text, Some(path))?;
        let Some(problem) = level.problems().into_iter().next() else { return Ok(level) };
        let place = text::locate(&text, &problem.steps(), Some(&problem.name));
        Err(Error::from(problem).at(&text, place).in_file(path))
    }

    /// Reads a level from text and [validates](Self::validate) it. It opens no file, and leaves
    /// broken references to [`problems`](Self::problems).
    ///
    /// ```
    /// use viewcone::level::Level;
    ///
    /// let level = Level::from_ron(r#"Level(version: 1, entities: [(name: "exit", kind: Marker)])"#)?;
    /// assert!(level.entity("exit").is_some());
    ///
    /// let error = Level::from_ron("Level(version: 1, entitys: [])").unwrap_err();
    /// assert_eq!(error.to_string(), "1:19: unknown field `entitys`; did you mean `entities`?");
    /// # Ok::<(), viewcone::level::Error>(())
    /// ```
    pub fn from_ron(text: &str) -> Result<Self, Error> {
        Self::read(text.trim_start_matches('\u{feff}'), None)
    }

    /// The level as text in the standard layout, with defaults left out.
    pub fn to_ron(&self) -> String {
        text::document(self)
    }

    /// Reads the text of `file`, and the files that it refers to.
    pub(super) fn read(text: &str, file: Option<&Path>) -> Result<Self, Error> {
        if text.len() as u64 > limits::FILE_BYTES {
            return Err(Cause::TooLarge.into());
        }
        let parsed = text::too_many_entities(text).map_or_else(|| text::parse::<Self>(text), Err);
        let checked = parsed.and_then(|mut level| {
            if let Some(file) = file {
                level.load_assets(&paths::folder_of(file));
            }
            level.validate().map_err(|invalid| located(invalid, text))?;
            Ok(level)
        });
        checked.map_err(|error| {
            let is_config =
                || text::is_config(text).then(|| Error::from(Cause::ConfigForLevel).at(text, 0..0));
            let error = text::newer_version(text).or_else(is_config).unwrap_or(error);
            file.into_iter().fold(error, Error::in_file)
        })
    }

    /// Reads the shared config again, and each mesh and height field that is not there yet.
    /// What cannot be read shows in [`problems`](Self::problems).
    pub fn load_assets(&mut self, folder: &Path) {
        let mut wanted = BTreeSet::new();
        self.visit_references(|_, referent, path| {
            let missing = match referent {
                Referent::Config => true,
                Referent::Mesh => self.mesh(path).is_none(),
                Referent::Heights => self.height_field(path).is_none(),
                _ => false,
            };
            if missing {
                wanted.insert((referent, path.clone()));
            }
        });
        self.assets.config = Perception::default();
        self.assets.failures.clear();
        let mut loader = Loader::default();
        for (referent, path) in wanted {
            let loaded = if referent == Referent::Config {
                let config = Perception::load(paths::resolve(folder, &path));
                config.map(|config| self.assets.config = config).map_err(|error| error.to_string())
            } else {
                loader.load(self, folder, referent, &path)
            };
            self.assets.failures.extend(loaded.err().map(|reason| (path, reason)));
        }
    }
}

impl Perception {
    /// Reads and validates a config that several levels share.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        // A level could name a pipe, which might never end.
        if path.exists() && !path.is_file() {
            return Err(Error::io(path, std::io::Error::other("it is not a regular file")));
        }
        Self::from_ron(&Source::read(path)?.text).map_err(|error| error.in_file(path))
    }

    /// Reads and validates the text of a shared config.
    pub fn from_ron(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        let config: Self = text::parse(text)?;
        config.validate().map_err(|invalid| located(invalid, text))?;
        Ok(config)
    }
}

fn located(invalid: Invalid, text: &str) -> Error {
    let place = text::locate(text, invalid.steps(), None);
    Error::from(invalid).at(text, place)
}
