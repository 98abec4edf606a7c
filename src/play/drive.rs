//! What a game does to a simulation.

use std::collections::{BTreeMap, BTreeSet};

use super::Simulation;
use super::watcher::Watcher;
use crate::level::{Entity, Name, Perception, Pose};
use crate::perception::{Handle, Projection, Stance, WorldError};

/// How the game has changed the level: what a recorder writes, and a reload keeps.
#[derive(Clone, Debug, Default)]
pub(super) struct Touches {
    pub living: BTreeMap<Handle, Touch>,
    /// The level's entities that the game has removed.
    pub removed: BTreeSet<Name>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Touch {
    /// Whether its pose is the game's.
    pub posed: bool,
    /// What it was spawned as, if it is not the level's.
    pub spawned: Option<Box<Entity>>,
}

impl Simulation {
    /// Adds an entity. Its species, sight, lens and mesh must be the level's. It joins its sweep or
    /// patrol where that is by now, since both count from time 0.
    pub fn spawn(&mut self, entity: &Entity) -> Result<Handle, WorldError> {
        let handle = self.world.spawn(entity)?;
        self.adopt(handle, entity);
        Ok(handle)
    }

    pub(super) fn adopt(&mut self, handle: Handle, entity: &Entity) {
        self.enlist(handle, entity);
        self.touch(handle).spawned = Some(Box::new(entity.clone()));
    }

    /// Takes an entity out. Viewers that had found it lose it with the next step.
    pub fn remove(&mut self, entity: Handle) -> Result<(), WorldError> {
        let name = Name::from(self.world.name(entity).ok_or(WorldError::Removed)?);
        self.world.remove(entity)?;
        if self.touches.living.remove(&entity).is_none_or(|touch| touch.spawned.is_none()) {
            self.touches.removed.insert(name);
        }
        self.movers.remove(&entity);
        self.projections.remove(&entity);
        self.now.cameras.remove(&entity);
        self.now.watchers.remove(&entity);
        for (&viewer, watcher) in &mut self.now.watchers {
            watcher.forget(viewer, entity, self.now.step + 1, &mut self.untold);
        }
        Ok(())
    }

    /// Moves and turns an entity. From now on the game drives it: it no longer sweeps, patrols or tracks.
    pub fn set_pose(&mut self, entity: Handle, pose: Pose) -> Result<(), WorldError> {
        self.world.set_pose(entity, pose)?;
        self.touch(entity).posed = true;
        self.movers.entry(entity).and_modify(|mover| mover.driven = true);
        Ok(())
    }

    /// Hands an entity back to its sweep or patrol, where that is by now. One with neither stays where it is.
    pub fn release(&mut self, entity: Handle) {
        if let Some(mover) = self.movers.get_mut(&entity) {
            mover.driven = false;
            self.touch(entity).posed = false;
        }
    }

    /// Makes a player or guard stand or crouch.
    pub fn set_stance(&mut self, figure: Handle, stance: Stance) -> Result<(), WorldError> {
        self.world.set_stance(figure, stance)?;
        self.touch(figure);
        Ok(())
    }

    /// Opens or closes a door.
    pub fn set_open(&mut self, door: Handle, open: bool) -> Result<(), WorldError> {
        self.world.set_open(door, open)?;
        self.touch(door);
        Ok(())
    }

    /// Gives a camera the projection that the game really draws with, in place of its lens's.
    pub fn set_projection(
        &mut self,
        camera: Handle,
        projection: Projection,
    ) -> Result<(), WorldError> {
        let role = self.world.kind(camera).ok_or(WorldError::Removed)?.role();
        self.world.view(camera).ok_or(WorldError::WrongKind(role))?.with_projection(projection)?;
        self.projections.insert(camera, projection);
        Ok(())
    }

    /// Replaces every sight and lens.
    pub fn set_perception(&mut self, perception: &Perception) -> Result<(), WorldError> {
        self.world.set_perception(perception)?;
        self.now.watchers.values_mut().for_each(Watcher::blink);
        self.now.cameras.values_mut().for_each(|fades| *fades = Default::default());
        Ok(())
    }

    fn touch(&mut self, entity: Handle) -> &mut Touch {
        self.touches.living.entry(entity).or_default()
    }
}
