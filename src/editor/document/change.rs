use std::path::Path;

use crate::level::{Entity, Level};

/// A change to a level. Applying one gives back the change that undoes it.
pub enum Change {
    /// Puts the entity in that place of the list.
    Entity(usize, Box<Entity>),
    /// Inserts the entities so that they end up in those places, which rise.
    Insert(Vec<(usize, Entity)>),
    /// Removes the entities in those places, which rise.
    Remove(Vec<usize>),
    /// Replaces everything but the entities and the files that were read, of which this level has none.
    Settings(Box<Level>),
    Level(Box<Level>),
}

impl Change {
    /// Keeps its paths right when `level` moves to another folder.
    pub fn rebase_paths(&mut self, level: &Level, from: &Path, to: &Path) {
        let rebase = |entity: &mut Entity| {
            let mut has_path = false;
            entity.visit_references(|referent, _| has_path |= referent.is_path());
            if has_path {
                let (meshes, heights) = (level.meshes.clone(), level.heights.clone());
                let mut holder =
                    Level { meshes, heights, entities: vec![entity.clone()], ..Level::default() };
                holder.rebase_paths(from, to);
                *entity = holder.entities.remove(0);
            }
        };
        match self {
            Self::Entity(_, entity) => rebase(entity),
            Self::Insert(entities) => entities.iter_mut().for_each(|(_, entity)| rebase(entity)),
            Self::Remove(_) => {}
            Self::Settings(level) | Self::Level(level) => level.rebase_paths(from, to),
        }
    }
}
