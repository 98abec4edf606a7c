//! Puts a source into a level, in place of what the same file gave it before.

use std::collections::BTreeSet;
use std::path::Path;

use foldhash::HashMap;

use super::build::{add_defaults, locate_mesh};
use super::names::Names;
use super::object::PLAIN_TREE;
use super::{Cause, Changes, Error, Report, Source};
use crate::level::paths::resolve;
use crate::level::{Entity, Import, Kind, Level, Name, Space, paths};

impl Source {
    /// The empty level that suits the file.
    pub fn blank_level(&self) -> Level {
        let is_map = self.format.is_map();
        let space = if is_map { Space::TwoD } else { Space::ThreeD };
        Level { name: self.title(), space, ground: is_map, ..Level::default() }
    }

    /// The choices with which the file was last imported into a level that lies in `folder`.
    pub fn earlier_import<'a>(&self, level: &'a Level, folder: &Path) -> Option<&'a Import> {
        level.imports.iter().find(|it| paths::same_file(&resolve(folder, &it.file), &self.path))
    }

    /// The level with the file's entities in it. Of `choices`, `file` and `fields` are filled in here.
    pub fn import_into(
        &self,
        mut level: Level,
        folder: &Path,
        choices: &Import,
    ) -> Result<(Level, Report), Error> {
        let earlier = self.earlier_import(&level, folder).cloned();
        let file = earlier
            .as_ref()
            .map_or_else(|| paths::relative(folder, &self.path), |it| it.file.clone());
        let mut fresh = self.entities(choices);
        for entity in &mut fresh {
            entity.source = Some(format!("{file}#{}", entity.name).into());
            if let Kind::Prop(shape) = &mut entity.kind {
                locate_mesh(shape, &file);
            }
        }
        let fields: BTreeSet<_> =
            fresh.iter().flat_map(|it| it.properties.keys()).cloned().collect();
        let record = Import { file, fields: Vec::from_iter(fields), ..choices.clone() };
        match level.imports.iter_mut().find(|import| import.file == record.file) {
            Some(import) => *import = record.clone(),
            None => level.imports.push(record.clone()),
        }
        self.furnish(&mut level, &record);
        let mut report = Report::new(self, &record, &fresh);
        let changes = self.replace(&mut level, fresh, earlier.as_ref().unwrap_or(&record));
        level.validate().map_err(|invalid| self.refusal(Cause::Invalid(Box::new(invalid))))?;
        report.changes = earlier.map(|_| changes);
        Ok((level, report))
    }

    /// Entities keep their places in the list, so that the file's comments stay beside them.
    fn replace(&self, level: &mut Level, fresh: Vec<Entity>, earlier: &Import) -> Changes {
        let mut old = std::mem::take(&mut level.entities);
        let originals = originals(&mut old, &earlier.file);
        let mut names = Names::default();
        for entity in &old {
            names.reserve(&entity.name);
        }
        let mut changes = Changes { kept: old.len() - originals.len(), ..Changes::default() };
        let mut stays = vec![true; old.len()];
        originals.values().for_each(|&place| stays[place] = false);
        let final_names: HashMap<Name, Name> = fresh
            .iter()
            .map(|Entity { name, .. }| {
                let known = originals.get(name).map(|&place| old[place].name.clone());
                (name.clone(), known.unwrap_or_else(|| names.claim(name)))
            })
            .collect();
        let mut added = Vec::new();
        for mut entity in fresh {
            let original = originals.get(&entity.name).copied();
            if let Kind::Camera(camera) = &mut entity.kind {
                camera.focus = camera.focus.take().map(|focus| final_names[&focus].clone());
            }
            if let Some(place) = original {
                self.keep_additions(&mut entity, &old[place], earlier);
            }
            entity.name = final_names[&entity.name].clone();
            add_defaults(level, &entity);
            match original {
                Some(place) => {
                    changes.changed += usize::from(old[place] != entity);
                    (old[place], stays[place]) = (entity, true);
                }
                None => added.push(entity),
            }
        }
        changes.added = added.len();
        changes.removed = stays.iter().filter(|stays| !**stays).count();
        let staying = old.into_iter().zip(stays).filter_map(|(it, stays)| stays.then_some(it));
        level.entities = staying.chain(added).collect();
        changes
    }

    /// Carries over whatever the file has no way to say.
    fn keep_additions(&self, new: &mut Entity, old: &Entity, earlier: &Import) {
        (new.sweep, new.patrol) = (old.sweep, old.patrol.clone());
        for (key, value) in old.properties.iter().filter(|(key, _)| !earlier.fields.contains(key)) {
            new.properties.entry(key.clone()).or_insert_with(|| value.clone());
        }
        if new.kind.role() != old.kind.role() {
            return;
        }
        new.sight.clone_from(&old.sight);
        let is_own_layer = |name: &&Name| self.layers.iter().all(|layer| layer.group != **name);
        if let Some(layer) = old.layer.as_ref().filter(is_own_layer) {
            new.layer = Some(layer.clone());
        }
        match (&mut new.kind, &old.kind) {
            (Kind::Wall(new), Kind::Wall(old)) if new.points == old.points => {
                new.openings.clone_from(&old.openings);
                return;
            }
            (Kind::Wall(_) | Kind::Prop(_) | Kind::Door(_), _) => return,
            (Kind::Tree(species), _) if species != PLAIN_TREE => return,
            (Kind::Camera(new), Kind::Camera(old)) if !self.format.is_map() => {
                (new.focus, new.follow) = (old.focus.clone(), old.follow);
            }
            (kind, old) => kind.clone_from(old),
        }
        new.scale = old.scale;
        if self.format.is_map() {
            (new.at.y, new.pitch, new.roll) = (old.at.y, old.pitch, old.roll);
            if self.unturned.contains(&new.name) || matches!(new.kind, Kind::Camera(_)) {
                new.yaw = old.yaw;
            }
        }
    }
}

/// Where the entities that came from `file` are, by their names in it. A copy that was made of one
/// is the designer's own, and loses its `source`.
fn originals(entities: &mut [Entity], file: &str) -> HashMap<Name, usize> {
    let mut originals = HashMap::default();
    for place in 0..entities.len() {
        let source = entities[place].source.as_ref().and_then(|source| source.rsplit_once('#'));
        let Some(name) = source.filter(|(from, _)| *from == file).map(|(_, name)| Name::from(name))
        else {
            continue;
        };
        let is_named_so = entities[place].name == name;
        let original = originals.entry(name).or_insert(place);
        if *original != place {
            let copy = if is_named_so { std::mem::replace(original, place) } else { place };
            entities[copy].source = None;
        }
    }
    originals
}
