//! Quick fixes, as plain data.

use std::mem::discriminant;

use crate::level::{Entity, Lens, Level, Name, Referent, Sight, Species};

/// An edit that mends a finding in the level that it was found in.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    /// What it does, such as "Close the gap".
    pub label: String,
    pub change: Change,
}

/// Entities and expectations go by their place in the level's lists.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    ReplaceEntity(usize, Box<Entity>),
    /// In rising order.
    RemoveEntities(Vec<usize>),
    /// Every use of a name for that kind of thing.
    Respell {
        referent: Referent,
        typed: Name,
        meant: Name,
    },
    RemoveExpectation(usize),
    SetSight(Name, Box<Sight>),
    SetLens(Name, Box<Lens>),
    SetSpecies(Name, Box<Species>),
    RemoveConfig,
}

impl Fix {
    pub(super) fn new(label: impl Into<String>, change: Change) -> Self {
        Self { label: label.into(), change }
    }

    /// Replaces the entity at `index` by an edited copy of it.
    pub(super) fn edit(
        label: impl Into<String>,
        level: &Level,
        index: usize,
        edit: impl FnOnce(&mut Entity),
    ) -> Self {
        let mut entity = level.entities[index].clone();
        edit(&mut entity);
        Self::new(label, Change::ReplaceEntity(index, Box::new(entity)))
    }
}

impl Change {
    pub fn apply(self, level: &mut Level) {
        match self {
            Self::ReplaceEntity(index, entity) => level.entities[index] = *entity,
            Self::RemoveEntities(indices) => {
                let mut places = 0..;
                level.entities.retain(|_| {
                    places.next().is_some_and(|place| indices.binary_search(&place).is_err())
                });
            }
            Self::Respell { referent, typed, meant } => {
                level.visit_references_mut(|_, kind, name| {
                    if discriminant(&kind) == discriminant(&referent) && *name == typed {
                        *name = meant.clone();
                    }
                })
            }
            Self::RemoveExpectation(index) => drop(level.expect.remove(index)),
            Self::SetSight(name, sight) => drop(level.perception.sights.insert(name, *sight)),
            Self::SetLens(name, lens) => drop(level.perception.lenses.insert(name, *lens)),
            Self::SetSpecies(name, species) => drop(level.species.insert(name, *species)),
            Self::RemoveConfig => level.config = None,
        }
    }
}
