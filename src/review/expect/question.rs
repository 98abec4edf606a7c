//! Asking a simulation about a fact.

use super::Fact;
use crate::level::{Level, Name};
use crate::perception::{Eye, Handle, World};
use crate::play::Simulation;
use crate::review::route;
use crate::review::study::Progress;

/// The share by which a cone's area may be off.
const AREA_TOLERANCE: f64 = 1e-3;
/// By how much an opacity may be off, with room for rounding.
const OPACITY_TOLERANCE: f32 = 0.010_001;

/// A fact whose names have been looked up.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub level: &'a Level,
    pub fact: Fact<'a>,
    /// Who looks.
    pub subject: Handle,
    /// At what.
    pub object: Handle,
}

impl<'a> Question<'a> {
    /// Fails with the name that no entity has.
    pub fn new(level: &'a Level, fact: Fact<'a>, world: &World) -> Result<Self, &'a Name> {
        let [subject, object] = fact.names().map(|name| world.find(name).ok_or(name));
        Ok(Self { level, fact, subject: subject?, object: object? })
    }

    /// Whether the fact is so in the simulation's present step.
    pub fn holds(&self, simulation: &Simulation) -> bool {
        let (world, Self { subject, object, .. }) = (simulation.world(), *self);
        let contact = || simulation.contact(subject, object);
        match self.fact {
            Fact::Sees { .. } => self.eye(world).is_some_and(|eye| eye.sees(object)),
            Fact::Draws { .. } => world.view(subject).is_some_and(|view| view.draws(object)),
            Fact::Occludes { .. } => {
                world.view(subject).is_some_and(|view| view.is_occluded_by(object))
            }
            Fact::ConeArea { area, .. } => {
                let (wanted, found) = (f64::from(area), f64::from(self.cone_area(world)));
                (found - wanted).abs() <= wanted * AREA_TOLERANCE + 1e-6
            }
            Fact::Finds { .. } => contact().is_some_and(|contact| contact.found),
            Fact::ShootsAt { .. } => contact().is_some_and(|contact| contact.shots > 0),
            Fact::Opacity { opacity, .. } => {
                (simulation.opacity(subject, object) - opacity).abs() <= OPACITY_TOLERANCE
            }
            Fact::Passable { .. } => self.route(&|| false).0 == Some(true),
        }
    }

    /// Whether there is an unseen route, if that can be told, and why.
    pub(super) fn route(&self, is_cancelled: &dyn Fn() -> bool) -> (Option<bool>, String) {
        let Fact::Passable { player, goal, speed } = self.fact else {
            return (None, String::new());
        };
        let options = route::Options {
            player: player.clone(),
            goal: goal.clone(),
            speed,
            crouch_speed: None,
            effort: route::Effort::AnyRoute,
        };
        let look = |progress: &Progress| _ = is_cancelled().then(|| progress.cancel());
        match Progress::attend(|progress| route::find(self.level, &options, progress), look) {
            Ok(outcome) => (Some(outcome.found), outcome.explain()),
            Err(stopped) => (None, stopped.to_string()),
        }
    }

    /// The subject's eye, unless a recording has taken either of the two out of the game.
    pub(super) fn eye<'w>(&self, world: &'w World) -> Option<Eye<'w>> {
        let role = self.level.entities[self.object.index()].kind.role();
        world
            .eye(self.subject)
            .filter(|_| world.kind(self.object).is_some_and(|kind| kind.role() == role))
    }

    pub(super) fn cone_area(&self, world: &World) -> f32 {
        world.eye(self.subject).map_or(0.0, |eye| eye.cone().area())
    }
}
