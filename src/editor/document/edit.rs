//! The changes that can be made to a document.

use std::collections::BTreeMap;
use std::ops::Deref;

use glam::Vec3;

use super::contents::{same_embedded, without_embedded};
use super::{Change, Document};
use crate::level::{Camera, Entity, Follow, Invalid, Kind, Level, Name, Referent, limits};
use crate::perception::Handle;

/// Why an edit was refused.
#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error("the name \"{0}\" is taken")]
    NameTaken(Name),
    #[error("a name cannot be empty")]
    EmptyName,
    #[error("\"{0}\" is not defined in this level")]
    Undefined(Name),
    #[error("that entity no longer exists")]
    Removed,
    #[error("a level holds at most {} entities", limits::ENTITIES)]
    Full,
    #[error("{0}")]
    Other(String),
}

/// A document in the middle of an edit. Handles hold until the edit ends, unless it replaces the level.
pub struct Edit<'d> {
    document: &'d mut Document,
    undoing: Vec<Change>,
}

impl Deref for Edit<'_> {
    type Target = Document;

    fn deref(&self) -> &Document {
        self.document
    }
}

impl<'d> Edit<'d> {
    pub(super) fn new(document: &'d mut Document) -> Self {
        Self { document, undoing: Vec::new() }
    }

    pub(super) fn finish(self) -> Vec<Change> {
        self.undoing
    }

    fn apply(&mut self, change: Change) {
        if !self.document.contents.already_has(&change) {
            self.undoing.push(self.document.contents.apply(change));
        }
    }

    /// Changes an entity. References follow a new name, and cameras keep their offset from it.
    pub fn entity(
        &mut self,
        handle: Handle,
        change: impl FnOnce(&mut Entity),
    ) -> Result<(), EditError> {
        let place = self.place_of(handle).ok_or(EditError::Removed)?;
        let mut entity = Box::new(self.level().entities[place].clone());
        let (old_name, from) = (entity.name.clone(), entity.at);
        change(&mut entity);
        entity.validate()?;
        let (name, to) = (entity.name.clone(), entity.at);
        if name != old_name && self.world().find(&name).is_some() {
            return Err(EditError::NameTaken(name));
        }
        self.apply(Change::Entity(place, entity));
        if name != old_name {
            let cameras = self.world().cameras().collect();
            self.redirect(
                cameras,
                |referent| matches!(referent, Referent::Entity(_)),
                &old_name,
                &name,
            )?;
        }
        if to != from {
            self.bring_cameras(handle, &name, to - from)?;
        }
        Ok(())
    }

    /// A camera that is selected with its focus is left to whatever moves the selection.
    fn bring_cameras(&mut self, focus: Handle, name: &Name, by: Vec3) -> Result<(), EditError> {
        let follows = |&camera: &Handle| {
            matches!(self.world().kind(camera),
                Some(Kind::Camera(Camera { focus: Some(followed), follow: Some(Follow::Offset), .. })) if followed == name)
                && !(self.selection().contains(camera) && self.selection().contains(focus))
        };
        for camera in self.world().cameras().filter(follows).collect::<Vec<_>>() {
            let place = self.place_of(camera).ok_or(EditError::Removed)?;
            let mut moved = Box::new(self.level().entities[place].clone());
            moved.at = (moved.at + by).map(tidy);
            moved.validate()?;
            self.apply(Change::Entity(place, moved));
        }
        Ok(())
    }

    /// Adds an entity at the end of the level, numbering its name if that is taken.
    pub fn add(&mut self, mut entity: Entity) -> Result<Handle, EditError> {
        let place = self.level().entities.len();
        if place >= limits::ENTITIES {
            return Err(EditError::Full);
        }
        entity.name = free_name(&entity.name, |name| self.world().find(name).is_some());
        entity.validate()?;
        self.apply(Change::Insert(vec![(place, entity)]));
        // One removal undoes a run of additions in one pass.
        if let [.., Change::Remove(earlier), Change::Remove(_)] = &mut self.undoing[..] {
            earlier.push(place);
            self.undoing.pop();
        }
        Ok(self.handles()[place])
    }

    /// Removes those of the entities that exist.
    pub fn remove(&mut self, entities: &[Handle]) -> Result<(), EditError> {
        let mut places: Vec<usize> =
            entities.iter().filter_map(|&entity| self.place_of(entity)).collect();
        places.sort_unstable();
        places.dedup();
        if !places.is_empty() {
            self.apply(Change::Remove(places));
        }
        Ok(())
    }

    /// Changes anything but the entities, which `change` finds empty. The shared profiles are in `assets.config`.
    pub fn settings(&mut self, change: impl FnOnce(&mut Level)) -> Result<(), EditError> {
        let mut settings = self.document.contents.settings();
        change(&mut settings);
        settings.assets.config.validate()?;
        if same_embedded(&settings, self.level()) {
            without_embedded(&settings).validate()?;
        } else {
            settings.validate()?;
        }
        self.apply(Change::Settings(Box::new(settings)));
        Ok(())
    }

    /// Replaces the whole level, whose assets must be loaded.
    pub fn replace_level(&mut self, level: Level) -> Result<(), EditError> {
        level.validate()?;
        self.apply(Change::Level(Box::new(level)));
        Ok(())
    }

    /// Renames an entity, sight, lens, species or layer, and every reference to it.
    pub fn rename(&mut self, referent: Referent, old: &str, new: &str) -> Result<(), EditError> {
        let (old, new) = (Name::from(old), Name::from(new));
        if new.is_empty() {
            return Err(EditError::EmptyName);
        } else if old == new {
            return Ok(());
        }
        let mut settings = self.document.contents.settings();
        let shared = &self.level().assets.config;
        match referent {
            Referent::Entity(_) => {
                let entity = self.world().find(&old).ok_or(EditError::Undefined(old))?;
                return self.entity(entity, |entity| entity.name = new);
            }
            Referent::Sight if shared.sights.contains_key(&new) => {
                return Err(EditError::NameTaken(new));
            }
            Referent::Lens if shared.lenses.contains_key(&new) => {
                return Err(EditError::NameTaken(new));
            }
            Referent::Sight => rename_key(&mut settings.perception.sights, &old, &new)?,
            Referent::Lens => rename_key(&mut settings.perception.lenses, &old, &new)?,
            Referent::Species => rename_key(&mut settings.species, &old, &new)?,
            Referent::Layer => {
                for entity in self.world().on_layer(&old).collect::<Vec<_>>() {
                    self.entity(entity, |entity| {
                        entity.layer = (new != entity.kind.role().name()).then(|| new.clone())
                    })?;
                }
            }
            _ => {}
        }
        self.settings(|level| *level = settings)?;
        self.redirect(self.handles().to_vec(), |found| found == referent, &old, &new)
    }

    /// Points the references of the settings, and of those entities, at a new name.
    fn redirect(
        &mut self,
        holders: Vec<Handle>,
        applies: impl Fn(Referent) -> bool,
        old: &Name,
        new: &Name,
    ) -> Result<(), EditError> {
        let redirect = |referent: Referent, name: &mut Name| {
            if applies(referent) && name == old {
                *name = new.clone();
            }
        };
        for holder in holders {
            let mut refers = false;
            let entity = self.document.entity(holder).ok_or(EditError::Removed)?;
            entity.visit_references(|referent, name| refers |= applies(referent) && name == old);
            if refers {
                // `entity` calls back here, so a closure type of its own would be instantiated without end.
                let change: &dyn Fn(&mut Entity) = &|entity| entity.visit_references_mut(redirect);
                self.entity(holder, change)?;
            }
        }
        self.settings(|level| {
            level.visit_references_mut(|_, referent, name| redirect(referent, name))
        })
    }

    /// Replaces the selection, which undo puts back.
    pub fn select(&mut self, entities: impl IntoIterator<Item = Handle>) {
        self.document.contents.select(entities);
    }
}

fn rename_key<T>(map: &mut BTreeMap<Name, T>, old: &Name, new: &Name) -> Result<(), EditError> {
    if map.contains_key(new) {
        return Err(EditError::NameTaken(new.clone()));
    }
    let value = map.remove(old).ok_or_else(|| EditError::Undefined(old.clone()))?;
    map.insert(new.clone(), value);
    Ok(())
}

/// The name itself if it is free, or else its stem with a number that is: `oak_7` gives `oak_8`.
pub fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> Name {
    if !is_taken(name) {
        return name.into();
    }
    let split =
        name.rsplit_once('_').and_then(|(stem, number)| Some((stem, number.parse::<u32>().ok()?)));
    let (stem, first) = split.unwrap_or((name, 1));
    let numbered = |number: u64| smol_str::format_smolstr!("{stem}_{number}");
    // Doubling, then halving, finds the end of a run of half a million names in forty looks.
    let (mut taken, mut free) = (u64::from(first), u64::from(first) + 1);
    while is_taken(&numbered(free)) {
        (taken, free) = (free, free + (free - taken) * 2);
    }
    while free - taken > 1 {
        let middle = taken.midpoint(free);
        *(if is_taken(&numbered(middle)) { &mut taken } else { &mut free }) = middle;
    }
    numbered(free)
}

/// Rounds to four decimals, so that arithmetic leaves no noise in the file.
pub fn tidy(value: f32) -> f32 {
    // Adding 0 turns −0 into 0.
    ((f64::from(value) * 1e4).round() / 1e4) as f32 + 0.0
}
