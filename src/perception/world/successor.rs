//! A world for an edited level, in which the old handles hold.

use super::{Handle, World};
use crate::level::{Entity, Level};

impl World {
    /// The world of another level. Each name that both have keeps its handle, and no other handle
    /// of this world names anything there.
    pub(crate) fn successor(&self, level: &Level) -> Self {
        let mut next = Self::empty(level);
        next.slots.clone_from(&self.slots);
        next.slots.iter_mut().for_each(|slot| slot.alive = false);
        next.free.clone_from(&self.free);
        for entity in &level.entities {
            next.free.extend(self.find(&entity.name));
            next.spawn_leniently(entity);
        }
        next.index.settle(&next.slots);
        next
    }

    /// Gives an entity of the world before this one its handle back, unless it has no place here.
    pub(crate) fn revive(&mut self, handle: Handle, entity: &Entity) -> bool {
        let is_vacant =
            self.slots.get(handle.index()).is_some_and(|slot| slot.handle == handle && !slot.alive);
        if !is_vacant {
            return false;
        }
        self.free.push(handle);
        self.spawn(entity).inspect_err(|_| self.free.truncate(self.free.len() - 1)).is_ok()
    }
}
