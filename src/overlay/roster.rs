//! Facts about a whole world, kept up to date without walking it.

use std::collections::BTreeSet;

use crate::level::{Kind, Role, Shape};
use crate::perception::{Handle, Stamp, World};

/// Who gets a symbol, and how many have a body.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    stamp: Stamp,
    actors: BTreeSet<Handle>,
    open_doors: BTreeSet<Handle>,
    mesh_props: BTreeSet<Handle>,
    /// The world's state when one of those last changed.
    mesh_stamp: Stamp,
    /// By each entity's index.
    has_body: Vec<bool>,
    bodies: usize,
    /// What changed before the latest update; `None` if that may be anything.
    touched: Option<Vec<Handle>>,
}

impl Roster {
    /// Returns whether any entity has changed since the last time.
    pub fn update(&mut self, world: &World) -> bool {
        let then = std::mem::replace(&mut self.stamp, world.stamp());
        let Some(touched) = world.touched_since(then) else {
            *self = Self { stamp: self.stamp, ..Self::default() };
            world.entities().for_each(|entity| self.enter(world, entity));
            return true;
        };
        let touched: Vec<Handle> = touched.collect();
        touched.iter().for_each(|&entity| self.enter(world, entity));
        !self.touched.insert(touched).is_empty()
    }

    fn enter(&mut self, world: &World, entity: Handle) {
        use Role::{Camera, Guard, Marker, Player, Turret};
        let role = world.kind(entity).map(|kind| kind.role());
        let is_actor = matches!(role, Some(Player | Guard | Turret | Camera | Marker))
            || world.eye(entity).is_some();
        let is_open = world.is_open(entity) == Some(true);
        let is_mesh = matches!(world.kind(entity), Some(Kind::Prop(Shape::Mesh(_))));
        if is_mesh || self.mesh_props.contains(&entity) {
            self.mesh_stamp = self.stamp;
        }
        for (set, belongs) in [
            (&mut self.actors, is_actor),
            (&mut self.open_doors, is_open),
            (&mut self.mesh_props, is_mesh),
        ] {
            if belongs {
                set.insert(entity)
            } else {
                set.remove(&entity)
            };
        }
        if self.has_body.len() <= entity.index() {
            self.has_body.resize(entity.index() + 1, false);
        }
        let has_body = world.model(entity).is_some_and(|model| !model.parts.is_empty());
        let had_body = std::mem::replace(&mut self.has_body[entity.index()], has_body);
        self.bodies = self.bodies + usize::from(has_body) - usize::from(had_body);
    }

    /// Players, guards, turrets, cameras, markers and any other viewer, in order.
    pub fn actors(&self) -> impl Iterator<Item = Handle> {
        self.actors.iter().copied()
    }

    pub fn open_doors(&self) -> impl Iterator<Item = Handle> {
        self.open_doors.iter().copied()
    }

    pub fn mesh_props(&self) -> impl Iterator<Item = Handle> {
        self.mesh_props.iter().copied()
    }

    /// Differs whenever the mesh props do.
    pub fn mesh_stamp(&self) -> Stamp {
        self.mesh_stamp
    }

    /// How many entities have a body.
    pub fn bodies(&self) -> usize {
        self.bodies
    }

    /// Whether an entity that `matters` may have changed before the latest update.
    pub fn has_touched(&self, matters: impl Fn(Handle) -> bool) -> bool {
        self.touched.as_ref().is_none_or(|touched| touched.iter().any(|&entity| matters(entity)))
    }
}
