//! Likely mistakes in a level, each with its culprit and a quick fix.

mod blind_viewer;
mod broken_reference;
mod fix;
mod fragile_expectation;
mod hairline_gap;
mod inside_body;
mod nearby;
mod starts_in_view;
#[cfg(test)]
mod tests;

use glam::Vec3;
use serde::Serialize;

use crate::level::{Entity, Holder, Level, Name};
use crate::perception::{Handle, World};
pub use fix::{Change, Fix};
pub(super) use fragile_expectation::find as fragile_expectations;

/// A kind of mistake, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Lint {
    BrokenReference,
    InsideBody,
    BlindViewer,
    HairlineGap,
    StartsInView,
    FragileExpectation,
}

impl Lint {
    pub fn title(self) -> &'static str {
        match self {
            Self::BrokenReference => "broken reference",
            Self::InsideBody => "inside a body",
            Self::BlindViewer => "sees nothing",
            Self::HairlineGap => "hairline gap",
            Self::StartsInView => "starts in view",
            Self::FragileExpectation => "fragile expectation",
        }
    }
}

/// One mistake.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub lint: Lint,
    pub message: String,
    /// The part of the level to mend.
    pub holder: Holder,
    /// The entities concerned, the culprit first.
    pub entities: Vec<Name>,
    /// Where to look.
    pub at: Option<Vec3>,
    pub fix: Option<Fix>,
}

/// A level with a world fresh from it, so that a handle's index is its entity's place in the level.
struct Subject<'a> {
    level: &'a Level,
    world: &'a World,
}

impl Subject<'_> {
    fn entity(&self, handle: Handle) -> &Entity {
        &self.level.entities[handle.index()]
    }

    fn finding(&self, lint: Lint, culprit: Handle, at: Vec3, message: String) -> Finding {
        let (holder, entities) =
            (Holder::Entity(culprit.index()), vec![self.entity(culprit).name.clone()]);
        Finding { lint, message, holder, entities, at: Some(at), fix: None }
    }
}

/// The mistakes in how a level is laid out. `world` is fresh from it; references may be broken.
pub(super) fn layout(level: &Level, world: &World) -> Vec<Finding> {
    let lints = [
        broken_reference::find,
        inside_body::find,
        blind_viewer::find,
        hairline_gap::find,
        starts_in_view::find,
    ];
    lints.into_iter().flat_map(|find| find(&Subject { level, world })).collect()
}
