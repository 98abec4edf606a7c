//! References that lead nowhere. A level with some can be edited and saved, but not evaluated.

use std::cell::LazyCell;
use std::fmt;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::error::{excerpt, nearest};
use super::text::Step;
use super::{Entity, Error, Holder, Kind, Level, Name, Need, Referent};

/// A name that stands for nothing suitable, or a file that could not be read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// The part of the level that uses the name.
    pub holder: Holder,
    /// What the name should stand for.
    pub referent: Referent,
    /// The name or path.
    pub name: Name,
    /// What is wrong with it.
    pub fault: Fault,
    user: String,
}

/// What is wrong with a reference.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fault {
    /// Nothing has that name.
    Unknown {
        /// A name that is spelt nearly the same.
        suggestion: Option<Name>,
    },
    /// The entity exists, but is not what is needed.
    Unfit(Need),
    /// The file could not be read, for this reason.
    Unreadable(String),
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { user, referent, .. } = self;
        write!(out, "{user} refers to the {referent} \"{}\", which ", excerpt(&self.name))?;
        match &self.fault {
            Fault::Unknown { suggestion: None } => write!(out, "does not exist"),
            Fault::Unknown { suggestion: Some(name) } => {
                write!(out, "does not exist; did you mean \"{}\"?", excerpt(name))
            }
            Fault::Unfit(Need::Camera) => write!(out, "is not a camera"),
            Fault::Unfit(Need::Turret) => write!(out, "is not a turret with a `sight`"),
            Fault::Unfit(Need::Viewer | Need::Any) => write!(out, "has no `sight`"),
            Fault::Unreadable(reason) => write!(out, "cannot be read: {reason}"),
        }
    }
}

impl std::error::Error for Problem {}

impl Problem {
    /// The way to the part of the file that holds the name.
    pub(super) fn steps(&self) -> Vec<Step> {
        let field = if self.referent == Referent::Sight { "sight" } else { "kind" };
        match &self.holder {
            Holder::Entity(index) => {
                vec![Step::Field("entities"), Step::Index(*index), Step::Field(field)]
            }
            Holder::Expectation(index) => vec![Step::Field("expect"), Step::Index(*index)],
            Holder::Species(name) => vec![Step::Field("species"), Step::Key(name.clone())],
            Holder::Level if !self.referent.is_path() => {
                vec![Step::Field("scene"), Step::Field("tracks")]
            }
            Holder::Level | Holder::Sight(_) | Holder::Lens(_) => vec![Step::Field("config")],
        }
    }
}

impl Need {
    /// Whether the entity is what is needed.
    #[doc(hidden)]
    pub fn is_met_by(self, entity: &Entity) -> bool {
        match self {
            Self::Any => true,
            Self::Viewer => entity.sight.is_some(),
            Self::Camera => matches!(entity.kind, Kind::Camera(_)),
            Self::Turret => entity.sight.is_some() && matches!(entity.kind, Kind::Turret(_)),
        }
    }
}

/// Looking for a near name reads every name, so only the first problems get one.
const SUGGESTIONS: usize = 5;

impl Level {
    /// Refuses a level that has an invalid value or a broken reference.
    pub fn check(&self) -> Result<(), Error> {
        self.validate()?;
        self.problems().into_iter().next().map_or(Ok(()), |problem| Err(problem.into()))
    }

    /// Every broken reference and unread file.
    pub fn problems(&self) -> Vec<Problem> {
        let entities = LazyCell::new(|| -> HashMap<&str, &Entity, FixedState> {
            self.entities.iter().map(|entity| (entity.name.as_str(), entity)).collect()
        });
        let (own, shared) = (&self.perception, &self.assets.config);
        // Profiles that an unread config may hold are not reported on top of it.
        let config_failed =
            self.config.as_ref().is_some_and(|file| self.assets.failures.contains_key(file));
        let mut problems = Vec::new();
        self.visit_references(|holder, referent, name| {
            let sound = match referent {
                Referent::Entity(need) => {
                    entities.get(name.as_str()).is_some_and(|entity| need.is_met_by(entity))
                }
                Referent::Sight => {
                    config_failed
                        || own.sights.contains_key(name)
                        || shared.sights.contains_key(name)
                }
                Referent::Lens => {
                    config_failed
                        || own.lenses.contains_key(name)
                        || shared.lenses.contains_key(name)
                }
                Referent::Species => self.species.contains_key(name),
                Referent::Mesh => self.mesh(name).is_some(),
                Referent::Heights => self.height_field(name).is_some(),
                Referent::Config => !config_failed,
                Referent::Layer | Referent::File => true,
            };
            if sound {
                return;
            }
            let fault = match referent {
                Referent::Entity(need) if entities.contains_key(name.as_str()) => {
                    Fault::Unfit(need)
                }
                _ if referent.is_path() => {
                    let reason = self.assets.failures.get(name).cloned();
                    Fault::Unreadable(
                        reason.unwrap_or_else(|| "it is neither embedded nor loaded".into()),
                    )
                }
                _ if problems.len() < SUGGESTIONS => {
                    Fault::Unknown { suggestion: self.suggest(referent, name) }
                }
                _ => Fault::Unknown { suggestion: None },
            };
            let user = holder.describe(self);
            problems.push(Problem {
                holder: holder.clone(),
                referent,
                name: name.clone(),
                fault,
                user,
            });
        });
        problems
    }

    fn suggest(&self, referent: Referent, typed: &str) -> Option<Name> {
        let profiles = self.profiles();
        let names: Vec<&Name> = match referent {
            Referent::Sight => profiles.sights.keys().collect(),
            Referent::Lens => profiles.lenses.keys().collect(),
            Referent::Species => self.species.keys().collect(),
            _ => self.entities.iter().map(|entity| &entity.name).collect(),
        };
        nearest(typed, names.into_iter().map(Name::as_str)).map(Name::from)
    }
}
