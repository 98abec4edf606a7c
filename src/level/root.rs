use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Assets, Entity, Expectation, Heights, Import, Lens, Scene, Sight, Species, Triangles};

/// The name of an entity, profile, species, layer or file. Cheap to clone.
pub type Name = smol_str::SmolStr;

/// The newest file format that this release reads, and the one that it writes.
pub const FORMAT_VERSION: u32 = 1;

/// Everything that a level file holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    /// The file format's version.
    pub version: u32,
    /// A title for people.
    #[serde(default)]
    pub name: String,
    /// Whether sight takes heights into account. Default `ThreeD`.
    #[serde(default)]
    pub space: Space,
    /// Whether flat ground at y = 0 blocks sight and carries walkers. Default true.
    #[serde(default = "has_ground")]
    pub ground: bool,
    /// How a 2D game's pixels map to metres.
    #[serde(default)]
    pub pixels: Option<Pixels>,
    /// A shared perception config, relative to the level. The level's own profiles come first.
    #[serde(default)]
    pub config: Option<Name>,
    /// The level's own sights and lenses.
    #[serde(default)]
    pub perception: Perception,
    /// The kinds of tree, by name.
    #[serde(default, deserialize_with = "super::unique::keys")]
    pub species: BTreeMap<Name, Species>,
    /// What stands in the level.
    #[serde(default)]
    pub entities: Vec<Entity>,
    /// Embedded meshes, under the path by which shapes refer to them.
    #[serde(default, deserialize_with = "super::unique::keys")]
    pub meshes: BTreeMap<Name, Arc<Triangles>>,
    /// Embedded height fields, under the path by which terrains refer to them.
    #[serde(default, deserialize_with = "super::unique::keys")]
    pub heights: BTreeMap<Name, Arc<Heights>>,
    /// A picture under the top view, to trace on.
    #[serde(default)]
    pub underlay: Option<Underlay>,
    /// The files that entities were imported from.
    #[serde(default)]
    pub imports: Vec<Import>,
    /// Where the editor writes an export at every save, relative to the level.
    #[serde(default)]
    pub export_to: Option<Name>,
    /// What `viewcone check` holds the level to.
    #[serde(default)]
    pub expect: Vec<Expectation>,
    /// Present when the level is a saved bug scene.
    #[serde(default)]
    pub scene: Option<Scene>,
    /// What was read from the files that the level refers to. Not saved with it.
    #[serde(skip)]
    pub assets: Assets,
}

fn has_ground() -> bool {
    true
}

impl Default for Level {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            name: String::new(),
            space: Space::default(),
            ground: has_ground(),
            pixels: None,
            config: None,
            perception: Perception::default(),
            species: BTreeMap::new(),
            entities: Vec::new(),
            meshes: BTreeMap::new(),
            heights: BTreeMap::new(),
            underlay: None,
            imports: Vec::new(),
            export_to: None,
            expect: Vec::new(),
            scene: None,
            assets: Assets::default(),
        }
    }
}

impl Level {
    /// The entity of that name, by a linear search.
    pub fn entity(&self, name: &str) -> Option<&Entity> {
        self.entities.iter().find(|entity| entity.name == name)
    }

    /// The sights and lenses in force: the level's own, over those of its shared config.
    pub fn profiles(&self) -> Perception {
        let mut all = self.assets.config.clone();
        all.sights.extend(self.perception.sights.clone());
        all.lenses.extend(self.perception.lenses.clone());
        all
    }

    /// The mesh for a path, whether embedded or read from its file.
    pub fn mesh(&self, file: &str) -> Option<&Arc<Triangles>> {
        self.meshes.get(file).or(self.assets.meshes.get(file))
    }

    /// The height field for a path, whether embedded or read from its file.
    pub fn height_field(&self, file: &str) -> Option<&Arc<Heights>> {
        self.heights.get(file).or(self.assets.heights.get(file))
    }
}

/// Whether sight takes heights into account.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Space {
    /// Sight ignores y, heights, pitch and roll: each body blocks with its footprint.
    TwoD,
    /// Bodies block with their whole shape.
    #[default]
    ThreeD,
}

/// Named sights and lenses: part of a level, or a config that several levels share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Perception {
    /// The profiles that an entity's `sight` names.
    #[serde(deserialize_with = "super::unique::keys")]
    pub sights: BTreeMap<Name, Sight>,
    /// The profiles that a camera's `lens` names.
    #[serde(deserialize_with = "super::unique::keys")]
    pub lenses: BTreeMap<Name, Lens>,
}

/// How a 2D game's pixels map to the ground. Pixel (0, 0) is the origin and x runs along +X.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pixels {
    /// Pixels to the metre; positive.
    pub per_metre: f32,
    /// Which way the game's y runs in the top view. Default `Down`.
    #[serde(default)]
    pub y: YAxis,
}

/// Which way a 2D game's y runs in the top view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum YAxis {
    /// Along +Z, as in Tiled, LDtk and Godot.
    #[default]
    Down,
    /// Along −Z, as in Bevy and Unity.
    Up,
}

/// A picture under the top view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Underlay {
    /// An image, or a map that holds one, relative to the level.
    pub file: Name,
    /// The picture's top left corner, as (x, z) in metres.
    #[serde(default)]
    pub corner: Vec2,
    /// The picture's extent along X and Z, in metres.
    pub size: Vec2,
}
