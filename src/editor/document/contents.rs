//! A level and everything that is kept in step with it.

use std::collections::BTreeMap;
use std::mem::{replace, swap, take};
use std::path::PathBuf;
use std::sync::Arc;

use super::journal::Journal;
use super::places::{insert_at, remove_at};
use super::{Change, Selection};
use crate::level::{Entity, Kind, Level, Name, Referent};
use crate::perception::{Handle, World};

pub struct Contents {
    pub level: Arc<Level>,
    pub world: World,
    /// The handle of each of the level's entities.
    pub handles: Vec<Handle>,
    /// Each entity's place in the level, by its handle's index.
    places: Vec<u32>,
    pub layers: BTreeMap<Name, usize>,
    pub floors: BTreeMap<i32, usize>,
    pub selection: Selection,
    pub journal: Journal,
    folder: PathBuf,
    /// Put off until the edit is over, so that handles hold throughout it.
    pending: Pending,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Pending {
    #[default]
    Nothing,
    Rebuild,
    /// Reads the meshes and height fields that are new, and keeps the edits to shared profiles.
    LoadFiles,
    /// Reads the shared config as well.
    LoadAll,
}

impl Contents {
    pub fn new(level: Level, folder: PathBuf) -> Self {
        let mut contents = Self {
            level: Arc::new(level),
            world: World::lenient(&Level::default()),
            handles: Vec::new(),
            places: Vec::new(),
            layers: BTreeMap::new(),
            floors: BTreeMap::new(),
            selection: Selection::default(),
            journal: Journal::new(),
            folder,
            pending: Pending::Nothing,
        };
        contents.rebuild();
        contents
    }

    pub fn place_of(&self, handle: Handle) -> Option<usize> {
        let place = *self.places.get(handle.index())? as usize;
        (self.handles.get(place) == Some(&handle)).then_some(place)
    }

    pub fn select(&mut self, entities: impl IntoIterator<Item = Handle>) {
        let living =
            entities.into_iter().filter(|&entity| self.place_of(entity).is_some()).collect();
        self.selection.set(living);
    }

    pub fn selected_places(&self) -> Vec<u32> {
        self.selection.iter().map(|entity| self.places[entity.index()]).collect()
    }

    pub fn select_places(&mut self, places: &[u32]) {
        self.selection.set(
            places.iter().filter_map(|&place| self.handles.get(place as usize)).copied().collect(),
        );
    }

    /// A copy of everything but the entities, and the meshes and heights that were read from files.
    pub fn settings(&mut self) -> Level {
        let level = Arc::make_mut(&mut self.level);
        let bulk = (take(&mut level.entities), take(&mut level.assets));
        let mut settings = level.clone();
        settings.assets.config = bulk.1.config.clone();
        (level.entities, level.assets) = bulk;
        settings
    }

    /// Whether the change would leave the level as it is.
    pub fn already_has(&mut self, change: &Change) -> bool {
        match change {
            Change::Entity(place, entity) => self.level.entities.get(*place) == Some(entity),
            Change::Settings(settings) => {
                let current = self.settings();
                same_embedded(settings, &current)
                    && without_embedded(settings) == without_embedded(&current)
            }
            Change::Level(level) => **level == *self.level,
            Change::Insert(_) | Change::Remove(_) => false,
        }
    }

    pub fn apply_in_reverse(&mut self, changes: Vec<Change>) -> Vec<Change> {
        changes.into_iter().rev().map(|change| self.apply(change)).collect()
    }

    /// Gives back the change that undoes it.
    pub fn apply(&mut self, change: Change) -> Change {
        match change {
            Change::Entity(place, entity) => {
                Change::Entity(place, self.replace_entity(place, entity))
            }
            Change::Insert(entities) => Change::Remove(self.insert(entities)),
            Change::Remove(places) => Change::Insert(self.remove(&places)),
            Change::Settings(settings) => Change::Settings(self.replace_settings(settings)),
            Change::Level(mut level) => {
                let selected: Vec<Name> = self
                    .selection
                    .iter()
                    .filter_map(|entity| self.world.name(entity))
                    .map(Name::from)
                    .collect();
                swap(Arc::make_mut(&mut self.level), &mut level);
                self.rebuild();
                self.selection
                    .set(selected.iter().filter_map(|name| self.world.find(name)).collect());
                Change::Level(level)
            }
        }
    }

    /// Does what the changes have put off.
    pub fn settle(&mut self) {
        let pending = take(&mut self.pending);
        if pending >= Pending::LoadFiles {
            let level = Arc::make_mut(&mut self.level);
            let (config, failure) = (
                take(&mut level.assets.config),
                level.config.as_ref().and_then(|file| level.assets.failures.remove_entry(file)),
            );
            level.load_assets(&self.folder);
            if pending == Pending::LoadFiles {
                level.assets.config = config;
                level.assets.failures.extend(failure);
            }
        }
        if pending != Pending::Nothing {
            let selected = self.selected_places();
            self.rebuild();
            self.select_places(&selected);
        }
    }

    pub fn move_to(&mut self, folder: PathBuf) {
        (self.folder, self.pending) = (folder, Pending::Rebuild);
        self.settle();
    }

    fn rebuild(&mut self) {
        self.world = World::lenient(&self.level);
        self.handles = self.world.entities().collect();
        self.renumber(0);
        (self.layers, self.floors) = Default::default();
        let level = self.level.clone();
        level.entities.iter().for_each(|entity| self.count(entity, 1));
        self.journal = Journal::new();
    }

    fn replace_entity(&mut self, place: usize, mut entity: Box<Entity>) -> Box<Entity> {
        let handle = self.handles[place];
        self.world.replace_leniently(handle, &entity);
        self.arrive(handle, &entity);
        let current = &mut Arc::make_mut(&mut self.level).entities[place];
        swap(current, &mut entity);
        if (&current.name, current.layer_name(), current.kind.role())
            != (&entity.name, entity.layer_name(), entity.kind.role())
        {
            self.journal.list_changed();
        }
        self.count(&entity, -1);
        entity
    }

    fn insert(&mut self, entities: Vec<(usize, Entity)>) -> Vec<usize> {
        let (places, entities): (Vec<_>, Vec<_>) = entities.into_iter().unzip();
        let mut handles = Vec::with_capacity(places.len());
        for entity in &entities {
            let handle = self.world.spawn_leniently(entity);
            self.arrive(handle, entity);
            handles.push(handle);
        }
        insert_at(&mut Arc::make_mut(&mut self.level).entities, &places, entities);
        insert_at(&mut self.handles, &places, handles);
        self.renumber(places[0]);
        self.journal.list_changed();
        places
    }

    fn remove(&mut self, places: &[usize]) -> Vec<(usize, Entity)> {
        let entities = remove_at(&mut Arc::make_mut(&mut self.level).entities, places);
        for (handle, entity) in remove_at(&mut self.handles, places).into_iter().zip(&entities) {
            self.world.remove(handle).expect("the world holds every entity of the level");
            self.count(entity, -1);
            self.journal.entity_changed(handle);
        }
        self.renumber(places[0]);
        self.journal.list_changed();
        self.select(self.selection.to_vec());
        places.iter().copied().zip(entities).collect()
    }

    fn replace_settings(&mut self, mut settings: Box<Level>) -> Box<Level> {
        let level = Arc::make_mut(&mut self.level);
        settings.entities = take(&mut level.entities);
        swap(&mut settings.assets, &mut level.assets);
        swap(&mut settings.assets.config, &mut level.assets.config);
        let old = Box::new(replace(level, *settings));
        if old.config != level.config {
            self.pending = Pending::LoadAll;
        } else if level
            .species
            .values()
            .any(|species| lacks_file(level, |visit| species.visit_references(visit)))
        {
            self.pending = self.pending.max(Pending::LoadFiles);
        } else if (old.space, old.ground, &old.species)
            != (level.space, level.ground, &level.species)
            || !same_embedded(&old, level)
        {
            self.pending = self.pending.max(Pending::Rebuild);
        }
        if (&old.perception, &old.assets.config) != (&level.perception, &level.assets.config) {
            self.world
                .set_perception(&level.profiles())
                .expect("profiles are validated before they are applied");
        }
        self.journal.settings_changed();
        old
    }

    fn arrive(&mut self, handle: Handle, entity: &Entity) {
        self.count(entity, 1);
        self.journal.entity_changed(handle);
        if lacks_file(&self.level, |visit| entity.visit_references(visit)) {
            self.pending = self.pending.max(Pending::LoadFiles);
        }
    }

    fn count(&mut self, entity: &Entity, by: isize) {
        tally(&mut self.layers, entity.layer_name().into(), by);
        if matches!(entity.kind, Kind::Floor(_)) {
            tally(&mut self.floors, (entity.at.y * 100.0).round() as i32, by);
        }
    }

    fn renumber(&mut self, from: usize) {
        for (place, handle) in self.handles.iter().enumerate().skip(from) {
            if self.places.len() <= handle.index() {
                self.places.resize(handle.index() + 1, u32::MAX);
            }
            self.places[handle.index()] = place as u32;
        }
    }
}

/// Whether any of the references is to a file that has not been tried yet.
fn lacks_file(level: &Level, references: impl FnOnce(&mut dyn FnMut(Referent, &Name))) -> bool {
    let mut lacks = false;
    references(&mut |referent, file| {
        let missing = match referent {
            Referent::Mesh => level.mesh(file).is_none(),
            Referent::Heights => level.height_field(file).is_none(),
            _ => false,
        };
        lacks |= missing && !level.assets.failures.contains_key(file);
    });
    lacks
}

/// By identity, since comparing millions of triangles at each tick of a slider is too slow.
pub fn same_embedded(one: &Level, other: &Level) -> bool {
    fn same<T>(one: &BTreeMap<Name, Arc<T>>, other: &BTreeMap<Name, Arc<T>>) -> bool {
        one.keys().eq(other.keys())
            && one.values().zip(other.values()).all(|(one, other)| Arc::ptr_eq(one, other))
    }
    same(&one.meshes, &other.meshes) && same(&one.heights, &other.heights)
}

pub fn without_embedded(settings: &Level) -> Level {
    Level { meshes: BTreeMap::new(), heights: BTreeMap::new(), ..settings.clone() }
}

fn tally<K: Ord + Clone>(counts: &mut BTreeMap<K, usize>, key: K, by: isize) {
    let count = counts.entry(key.clone()).or_default();
    *count = count.saturating_add_signed(by);
    if *count == 0 {
        counts.remove(&key);
    }
}
