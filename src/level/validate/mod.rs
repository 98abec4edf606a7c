//! Checks that every value is in range, so that nothing later has to.

mod bodies;
mod profiles;
mod rules;
mod scene;

use std::collections::BTreeMap;
use std::fmt;

use foldhash::fast::FixedState;
use hashbrown::HashSet;

use super::error::excerpt;
use super::text::Step;
use super::{Expectation, FORMAT_VERSION, Kind, Level, Name, Shape, limits};
use rules::{Checked, Rule, Within, fields};

/// A value that is out of range, or a level that is past a limit.
#[derive(Clone, Debug, PartialEq)]
pub struct Invalid(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    steps: Vec<Step>,
    entity: Option<Name>,
    found: String,
    expected: String,
}

impl Invalid {
    fn new(found: impl fmt::Display, expected: impl Into<String>) -> Self {
        let (found, expected) = (excerpt(&found.to_string()), expected.into());
        Self(Box::new(Details { steps: Vec::new(), entity: None, found, expected }))
    }

    /// The entity that holds the value, if one does.
    pub fn entity(&self) -> Option<&str> {
        self.0.entity.as_deref()
    }

    /// The way to the value, such as `kind.points[2]`, from its entity if it has one.
    pub fn field(&self) -> String {
        let in_list = matches!(self.0.steps[..], [Step::Field("entities"), Step::Index(_), ..]);
        let steps = self.0.steps.iter().skip(if in_list { 2 } else { 0 }).map(|step| match step {
            Step::Field(name) => format!(".{name}"),
            Step::Index(index) => format!("[{index}]"),
            Step::Key(key) => format!("[\"{}\"]", excerpt(key)),
        });
        steps.collect::<String>().trim_start_matches('.').into()
    }

    /// The offending value.
    pub fn found(&self) -> &str {
        &self.0.found
    }

    /// What would have been accepted.
    pub fn expected(&self) -> &str {
        &self.0.expected
    }

    pub(super) fn steps(&self) -> &[Step] {
        &self.0.steps
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "`{}`", self.field())?;
        if let Some(entity) = self.entity() {
            write!(out, " of \"{}\"", excerpt(entity))?;
        }
        write!(out, " is {}; expected {}", self.found(), self.expected())
    }
}

impl std::error::Error for Invalid {}

impl Level {
    /// Checks every value's range, that names are unique, and the [`limits`].
    /// Whether names refer to anything is left to [`problems`](Self::problems).
    pub fn validate(&self) -> Result<(), Invalid> {
        rules::require(
            (1..=FORMAT_VERSION).contains(&self.version),
            self.version,
            &FORMAT_VERSION.to_string(),
        )
        .field("version")?;
        if let Some(pixels) = self.pixels {
            Rule::POSITIVE.check(pixels.per_metre).field("per_metre").field("pixels")?;
        }
        if let Some(underlay) = &self.underlay {
            fields!(underlay => corner: COORDINATE, size: SIZE).field("underlay")?;
        }
        rules::each(&self.imports, |import| {
            fields!(import => scale: POSITIVE, height: SIZE)?;
            rules::each_entry(&import.heights, |height| Rule::SIZE.check(*height)).field("heights")
        })
        .field("imports")?;
        if let Some(scene) = &self.scene {
            scene.validate().field("scene")?;
        }
        self.perception.validate().field("perception")?;
        rules::each_entry(&self.species, |species| species.validate()).field("species")?;
        rules::each_entry(&self.meshes, |mesh| mesh.validate()).field("meshes")?;
        rules::each_entry(&self.heights, |heights| heights.validate()).field("heights")?;
        self.validate_entities().field("entities")?;
        rules::each(&self.expect, Expectation::validate).field("expect")
    }

    fn validate_entities(&self) -> Checked {
        let count = self.entities.len();
        let limit =
            format!("at most the limit of {} million entities", limits::ENTITIES / 1_000_000);
        rules::require(count <= limits::ENTITIES, format_args!("{count} entities"), &limit)?;
        let mut names = HashSet::with_capacity_and_hasher(count, FixedState::default());
        rules::each(&self.entities, |entity| {
            let (name, expected) = (&entity.name, "a name that no other entity has");
            rules::require(
                names.insert(name.as_str()),
                format_args!("a duplicate, \"{name}\""),
                expected,
            )
            .field("name")?;
            entity.validate()
        })?;
        let placed = self.placed_triangles();
        let limit = format!("at most the limit of {} million", limits::TRIANGLES / 1_000_000);
        rules::require(
            placed <= limits::TRIANGLES,
            format_args!("{placed} placed triangles"),
            &limit,
        )
    }

    /// The triangles of the meshes and height fields that are loaded, counted once for each instance.
    #[doc(hidden)]
    pub fn placed_triangles(&self) -> usize {
        let has_meshes = !self.meshes.is_empty() || !self.assets.meshes.is_empty();
        if !has_meshes && self.heights.is_empty() && self.assets.heights.is_empty() {
            return 0;
        }
        let of_shape = |shape: &Shape| match shape {
            Shape::Mesh(mesh) => self.mesh(&mesh.file).map_or(0, |mesh| mesh.indices.len()),
            _ => 0,
        };
        let of_species: BTreeMap<&Name, usize> = (self.species.iter())
            .map(|(name, species)| {
                (name, species.trunk.iter().chain(&species.crown).map(of_shape).sum())
            })
            .collect();
        let counts = self.entities.iter().map(|entity| match &entity.kind {
            Kind::Prop(shape) => of_shape(shape),
            Kind::Tree(species) => of_species.get(species).copied().unwrap_or(0),
            Kind::Terrain(terrain) => {
                self.height_field(&terrain.file).map_or(0, |field| field.triangles())
            }
            _ => 0,
        });
        counts.fold(0, usize::saturating_add)
    }
}

impl Expectation {
    /// Checks every value's range.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.validate_nested(0)
    }

    fn validate_nested(&self, depth: usize) -> Checked {
        if depth > limits::NESTING {
            return Err(Invalid::new(
                "nested too deeply",
                format!("at most {} levels", limits::NESTING),
            ));
        }
        let inner = |inner: &Self, index| match inner.validate_nested(depth + 1) {
            // The way down to a value that lies too deep would fill the message.
            Err(invalid) if invalid.steps().is_empty() => Err(invalid),
            checked => checked.index(index),
        };
        match self {
            Self::Sees(..)
            | Self::Draws(..)
            | Self::Occludes(..)
            | Self::Finds(..)
            | Self::ShootsAt(..) => Ok(()),
            Self::ConeArea(_, area) => Rule::NOT_NEGATIVE.check(*area).index(1),
            Self::Opacity(_, _, opacity) => Rule::SHARE.check(*opacity).index(2),
            Self::Passable(_, _, speed) => Rule::POSITIVE.check(*speed).index(2),
            Self::Not(expectation) => inner(expectation, 0),
            Self::At(time, expectation) => {
                Rule::SECONDS.check(*time).index(0).and_then(|()| inner(expectation, 1))
            }
            Self::During(from, to, expectation) => {
                Rule::SECONDS.check(*from).index(0)?;
                Rule::SECONDS.check(*to).index(1)?;
                rules::require(to >= from, to, "an end that is not before the start").index(1)?;
                inner(expectation, 2)
            }
        }
    }
}
