//! Every place where a level names something else: an entity, a profile, a layer or a file.

use std::fmt;

use super::error::excerpt;
use super::{Entity, Expectation, Kind, Level, Name, Shape, Species};

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Referent {
    /// An entity.
    Entity(Need),
    /// A sight profile.
    Sight,
    /// A lens profile.
    Lens,
    /// A species.
    Species,
    /// A layer, which exists by being named.
    Layer,
    /// The path of a mesh, embedded or not.
    Mesh,
    /// The path of a height field, embedded or not.
    Heights,
    /// The path of the shared config.
    Config,
    /// The path of a file that no verdict depends on.
    File,
}

/// What an entity must be for a reference to it to make sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Need {
    /// Anything.
    Any,
    /// Anything with a sight.
    Viewer,
    /// A camera.
    Camera,
    /// A turret with a sight.
    Turret,
}

/// The part of a level that holds a reference.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Holder {
    /// One of the level's own fields.
    Level,
    /// The entity at that place in the list.
    Entity(usize),
    /// The expectation at that place in the list.
    Expectation(usize),
    /// The species of that name.
    Species(Name),
    /// The level's own sight of that name.
    Sight(Name),
    /// The level's own lens of that name.
    Lens(Name),
}

impl Referent {
    /// Whether the name is a path, relative to the level.
    pub fn is_path(self) -> bool {
        matches!(self, Self::Mesh | Self::Heights | Self::Config | Self::File)
    }
}

impl fmt::Display for Referent {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Entity(_) => "entity",
            Self::Sight => "sight",
            Self::Lens => "lens",
            Self::Species => "species",
            Self::Layer => "layer",
            Self::Mesh => "mesh",
            Self::Heights => "height field",
            Self::Config => "config",
            Self::File => "file",
        })
    }
}

impl Holder {
    pub(super) fn describe(&self, level: &Level) -> String {
        match self {
            Self::Level => "the level".into(),
            Self::Entity(index) => format!("\"{}\"", excerpt(&level.entities[*index].name)),
            Self::Expectation(index) => format!("expectation {}", index + 1),
            Self::Species(name) => format!("species \"{}\"", excerpt(name)),
            Self::Sight(name) => format!("sight \"{}\"", excerpt(name)),
            Self::Lens(name) => format!("lens \"{}\"", excerpt(name)),
        }
    }
}

/// The one walk, for shared and for mutable references.
macro_rules! visits {
    ($visit:ident, $iter:ident $(, $mut:tt)?) => {
        impl Level {
            /// Calls `visit` with every name and path that the level uses, in a fixed order.
            /// The names that it defines, those of entities and the keys of maps, are not among them.
            #[doc(hidden)]
            pub fn $visit<'a>(&'a $($mut)? self, mut visit: impl FnMut(&Holder, Referent, &'a $($mut)? Name)) {
                let files = [
                    (Referent::Config, self.config.$iter().next()),
                    (Referent::File, self.export_to.$iter().next()),
                    (Referent::File, self.underlay.$iter().next().map(|underlay| &$($mut)? underlay.file)),
                ];
                for (referent, file) in files {
                    file.into_iter().for_each(|file| visit(&Holder::Level, referent, file));
                }
                for import in self.imports.$iter() {
                    visit(&Holder::Level, Referent::File, &$($mut)? import.file);
                }
                for (name, sight) in self.perception.sights.$iter() {
                    for layer in sight.ignore.$iter().chain(sight.targets.$iter()) {
                        visit(&Holder::Sight(name.clone()), Referent::Layer, layer);
                    }
                }
                for (name, lens) in self.perception.lenses.$iter() {
                    for layer in lens.exempt.$iter() {
                        visit(&Holder::Lens(name.clone()), Referent::Layer, layer);
                    }
                }
                for (name, species) in self.species.$iter() {
                    species.$visit(|referent, file| visit(&Holder::Species(name.clone()), referent, file));
                }
                for (index, entity) in self.entities.$iter().enumerate() {
                    entity.$visit(|referent, name| visit(&Holder::Entity(index), referent, name));
                }
                if let Some(scene) = &$($mut)? self.scene {
                    scene.level.$iter().for_each(|file| visit(&Holder::Level, Referent::File, file));
                    for track in scene.tracks.$iter() {
                        visit(&Holder::Level, Referent::Entity(Need::Any), &$($mut)? track.entity);
                    }
                }
                for (index, expectation) in self.expect.$iter().enumerate() {
                    expectation.$visit(|referent, name| visit(&Holder::Expectation(index), referent, name));
                }
            }
        }

        impl Entity {
            /// Calls `visit` with every name and path that the entity uses, other than its own name.
            #[doc(hidden)]
            pub fn $visit<'a>(&'a $($mut)? self, mut visit: impl FnMut(Referent, &'a $($mut)? Name)) {
                self.layer.$iter().for_each(|name| visit(Referent::Layer, name));
                self.sight.$iter().for_each(|name| visit(Referent::Sight, name));
                self.source.$iter().for_each(|file| visit(Referent::File, file));
                match &$($mut)? self.kind {
                    Kind::Camera(camera) => {
                        camera.lens.$iter().for_each(|name| visit(Referent::Lens, name));
                        camera.focus.$iter().for_each(|name| visit(Referent::Entity(Need::Any), name));
                    }
                    Kind::Tree(species) => visit(Referent::Species, species),
                    Kind::Prop(Shape::Mesh(mesh)) => visit(Referent::Mesh, &$($mut)? mesh.file),
                    Kind::Terrain(terrain) => visit(Referent::Heights, &$($mut)? terrain.file),
                    _ => {}
                }
            }
        }

        impl Species {
            /// Calls `visit` with the path of each of its meshes.
            #[doc(hidden)]
            pub fn $visit<'a>(&'a $($mut)? self, mut visit: impl FnMut(Referent, &'a $($mut)? Name)) {
                for shape in self.trunk.$iter().chain(self.crown.$iter()) {
                    if let Shape::Mesh(mesh) = shape {
                        visit(Referent::Mesh, &$($mut)? mesh.file);
                    }
                }
            }
        }

        impl Expectation {
            /// Calls `visit` with the name of each entity that it speaks of.
            #[doc(hidden)]
            pub fn $visit<'a>(&'a $($mut)? self, mut visit: impl FnMut(Referent, &'a $($mut)? Name)) {
                let (first, second, needs) = match self {
                    Self::Not(inner) | Self::At(_, inner) | Self::During(_, _, inner) => return inner.$visit(visit),
                    Self::ConeArea(viewer, _) => return visit(Referent::Entity(Need::Viewer), viewer),
                    Self::Sees(viewer, target) | Self::Finds(viewer, target) => (viewer, target, [Need::Viewer, Need::Any]),
                    Self::ShootsAt(turret, target) => (turret, target, [Need::Turret, Need::Any]),
                    Self::Draws(camera, entity) => (camera, entity, [Need::Camera, Need::Any]),
                    Self::Occludes(entity, camera) | Self::Opacity(entity, camera, _) => (entity, camera, [Need::Any, Need::Camera]),
                    Self::Passable(player, goal, _) => (player, goal, [Need::Any; 2]),
                };
                visit(Referent::Entity(needs[0]), first);
                visit(Referent::Entity(needs[1]), second);
            }
        }
    };
}

visits!(visit_references, iter);
visits!(visit_references_mut, iter_mut, mut);
