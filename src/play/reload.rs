//! Changing the level under a running game.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::Simulation;
use crate::level::text::Source;
use crate::level::{Error, Level, Referent, paths};
use crate::perception::Handle;

/// How long [`LiveLevel::poll`] leaves the disk alone after a look.
const INTERVAL: Duration = Duration::from_millis(200);

impl Simulation {
    /// Goes on in an edited level. Handles hold for every entity whose name remains, and so do
    /// the time, awareness, and all that the game has moved, spawned or removed.
    /// A level that is refused changes nothing.
    pub fn reload(&mut self, level: &Level) -> Result<(), Error> {
        level.check()?;
        let mut next = Self::of_level(self.world.successor(level), level);
        for name in &self.touches.removed {
            next.world.find(name).and_then(|entity| next.remove(entity).ok());
        }
        for (&entity, touch) in &self.touches.living {
            if let Some(spawned) = &touch.spawned
                && next.world.revive(entity, spawned)
            {
                next.adopt(entity, spawned);
            }
            // Each is refused if the entity is gone, or no longer of a kind that can do it.
            let world = &self.world;
            world.pose(entity).filter(|_| touch.posed).map(|pose| next.set_pose(entity, pose));
            world.stance(entity).map(|stance| next.set_stance(entity, stance));
            world.is_open(entity).map(|open| next.set_open(entity, open));
        }
        for (&camera, &projection) in &self.projections {
            next.set_projection(camera, projection).ok();
        }
        next.inherit(self);
        *self = next;
        Ok(())
    }

    fn inherit(&mut self, earlier: &mut Self) {
        (self.now.step, self.budget, self.metronome) =
            (earlier.now.step, earlier.budget, earlier.metronome);
        self.now.events = std::mem::take(&mut earlier.now.events);
        self.untold = std::mem::take(&mut earlier.untold);
        for (&viewer, watcher) in &mut self.now.watchers {
            watcher.inherit(earlier.now.watchers.remove(&viewer).unwrap_or_default());
            let targets = watcher.contacts.iter().map(|contact| contact.target);
            let gone: Vec<Handle> =
                targets.filter(|&target| self.world.pose(target).is_none()).collect();
            for target in gone {
                watcher.forget(viewer, target, self.now.step + 1, &mut self.untold);
            }
        }
        self.place();
        self.now.cameras.iter_mut().for_each(|(&camera, fades)| fades.update(camera, &self.world));
    }
}

/// A level file that a running game follows, so that a save in the editor reaches it.
///
/// ```
/// use viewcone::{LiveLevel, Simulation};
///
/// let mut file = LiveLevel::open("levels/courtyard.ron")?;
/// let mut game = Simulation::new(file.level())?;
/// // Each frame:
/// if let Err(error) = file.poll(&mut game) {
///     eprintln!("still running the last good level: {error}");
/// }
/// # Ok::<(), viewcone::level::Error>(())
/// ```
#[derive(Debug)]
pub struct LiveLevel {
    level: Level,
    path: PathBuf,
    /// The level's file and those that it refers to, as they were when last read.
    watched: Vec<(PathBuf, Option<Version>)>,
    looked: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Version {
    modified: Option<SystemTime>,
    bytes: u64,
}

fn version_of(path: &Path) -> Option<Version> {
    path.metadata().ok().map(|file| Version { modified: file.modified().ok(), bytes: file.len() })
}

impl LiveLevel {
    /// Reads a level, with the files that it refers to.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, Error> {
        let path = path.into();
        let mut live =
            Self { level: Level::default(), path, watched: Vec::new(), looked: Instant::now() };
        live.level = live.read()?;
        Ok(live)
    }

    /// The last good level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Call it each frame. It [reloads](Simulation::reload) the game, and returns true, within a
    /// fifth of a second of a change to the level or a file that this refers to. A broken file is
    /// reported once, and leaves the game running as it was.
    pub fn poll(&mut self, game: &mut Simulation) -> Result<bool, Error> {
        if self.looked.elapsed() < INTERVAL {
            return Ok(false);
        }
        self.looked = Instant::now();
        if self.watched.iter().all(|(path, version)| version_of(path) == *version) {
            return Ok(false);
        }
        let level = self.read()?;
        game.reload(&level)?;
        self.level = level;
        Ok(true)
    }

    fn read(&mut self) -> Result<Level, Error> {
        // Versions are taken first, so that a save in the middle of the reading is not missed.
        self.watch([self.path.clone()]);
        self.watched.iter_mut().for_each(|(path, version)| *version = version_of(path));
        let read = Level::load(&self.path);
        // A level that lacks a file is refused, and mended when the file appears.
        let unchecked = read.is_err().then(|| Source::read(&self.path).ok()).flatten();
        let unchecked = unchecked.and_then(|source| Level::from_ron(&source.text).ok());
        let (folder, mut files) = (paths::folder_of(&self.path), BTreeSet::new());
        for level in read.iter().chain(&unchecked) {
            level.visit_references(|_, referent, name| {
                if referent.is_path() && referent != Referent::File {
                    files.insert(paths::split_part(name).0);
                }
            });
        }
        self.watch(files.into_iter().map(|file| paths::resolve(&folder, file)));
        read
    }

    fn watch(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        for file in files {
            if self.watched.iter().all(|(path, _)| *path != file) {
                let version = version_of(&file);
                self.watched.push((file, version));
            }
        }
    }
}
