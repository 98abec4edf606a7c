//! What the editor shows and lets the pointer reach. None of it changes a verdict.

use std::collections::BTreeSet;

use super::Document;
use crate::level::{Name, Space};
pub use crate::overlay::Storey;
use crate::perception::{Handle, World};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layers {
    pub hidden: BTreeSet<Name>,
    pub locked: BTreeSet<Name>,
}

impl Layers {
    pub fn hides(&self, world: &World, entity: Handle) -> bool {
        !self.hidden.is_empty()
            && world.layer(entity).is_some_and(|layer| self.hidden.contains(layer))
    }

    pub fn locks(&self, world: &World, entity: Handle) -> bool {
        !self.locked.is_empty()
            && world.layer(entity).is_some_and(|layer| self.locked.contains(layer))
    }
}

impl Storey {
    /// The floor heights of a level, rising: the ground, its slabs, and `active` even while that is empty.
    pub fn floors(document: &Document, active: f32) -> Vec<f32> {
        let level = document.level();
        if level.space == Space::TwoD {
            return vec![0.0];
        }
        let slabs = document.floor_heights().keys().map(|&centimetres| centimetres as f32 / 100.0);
        let ground = (level.ground || document.floor_heights().is_empty()).then_some(0.0);
        let mut floors: Vec<f32> = slabs
            .chain(ground)
            .filter(|floor| (floor - active).abs() >= Self::LEAST_HEADROOM)
            .collect();
        floors.push(active);
        Self::merged(floors)
    }

    /// The storey with that floor.
    pub fn at(document: &Document, floor: f32) -> Self {
        let floor = if document.level().space == Space::TwoD { 0.0 } else { floor };
        Self {
            floor,
            ceiling: Self::floors(document, floor).into_iter().find(|&other| other > floor),
        }
    }
}
