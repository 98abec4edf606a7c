use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::names::Names;
use super::outline::{Line, REACH, Ring};
use super::picture::Picture;
use super::{Cause, Error, Format, Tally};
use crate::level::assets::AssetError;
use crate::level::{Entity, Import, Kind, Lens, Name, Shape, Species, Triangles, limits, paths};

/// More would not fit in a level file.
const MOST_CORNERS: u64 = 16_000_000;

/// What another tool's file holds, in its cells or units, before any choice is applied.
#[derive(Debug)]
pub struct Source {
    pub path: PathBuf,
    pub format: Format,
    pub layers: Vec<Layer>,
    pub(super) pixels_per_cell: Option<f64>,
    pub(super) picture: Picture,
    pub(super) lenses: BTreeMap<Name, Lens>,
    pub(super) species: BTreeMap<Name, Species>,
    /// Under `#` and their number, as the entities and species here refer to them.
    pub(super) meshes: BTreeMap<Name, Arc<Triangles>>,
    /// The entities whose facing the file does not state.
    pub(super) unturned: HashSet<Name>,
    pub(super) names: Names,
    pub(super) skipped: Tally,
    pub(super) notes: Vec<String>,
    places: HashMap<(Name, Name), LayerId>,
    corners: u64,
}

/// A layer of the file, or a part of one, that blocks or does not as a whole.
#[derive(Debug)]
pub struct Layer {
    /// `group/part`, or the group alone if it has no other part.
    pub name: Name,
    /// The layer's name in the file.
    pub group: Name,
    /// Whether it blocks unless the designer says otherwise.
    pub blocks: bool,
    pub contents: Tally,
    /// Areas to merge into outlines, under the name of the region that they lie in.
    pub(super) solids: BTreeMap<Name, Vec<Ring>>,
    /// Walls with no name of their own.
    pub(super) lines: Vec<Line>,
    pub(super) entities: Vec<Entity>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LayerId(pub usize);

impl Source {
    pub(super) fn new(path: &Path, format: Format) -> Self {
        Self {
            path: path.to_owned(),
            format,
            layers: Vec::new(),
            pixels_per_cell: None,
            picture: Picture::default(),
            lenses: BTreeMap::new(),
            species: BTreeMap::new(),
            meshes: BTreeMap::new(),
            unturned: HashSet::default(),
            names: Names::default(),
            skipped: Tally::default(),
            notes: Vec::new(),
            places: HashMap::default(),
            corners: 0,
        }
    }

    /// The file's name without its ending.
    pub fn title(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The part with that name, or every part of the layer with that name.
    pub fn layers_named(&self, name: &str) -> Result<impl Iterator<Item = &Layer>, Error> {
        let named = self.layers.iter().filter(move |it| it.name == name || it.group == name);
        if named.clone().next().is_some() {
            return Ok(named);
        }
        let known = self.layers.iter().map(|layer| layer.name.to_string()).collect();
        Err(self.refusal(Cause::UnknownLayer { name: name.to_owned(), known }))
    }

    pub(super) fn refusal(&self, cause: Cause) -> Error {
        Error { file: self.path.clone(), cause }
    }

    pub(super) fn folder(&self) -> PathBuf {
        paths::folder_of(&self.path)
    }

    /// Finds a part of a layer, or starts it.
    pub(super) fn layer(&mut self, group: &str, part: &str, blocks: bool) -> LayerId {
        *self.places.entry((group.into(), part.into())).or_insert_with(|| {
            self.layers.push(Layer {
                name: format!("{group}/{part}").into(),
                group: group.into(),
                blocks,
                contents: Tally::default(),
                solids: BTreeMap::new(),
                lines: Vec::new(),
                entities: Vec::new(),
            });
            LayerId(self.layers.len() - 1)
        })
    }

    pub(super) fn count(&mut self, layer: LayerId, what: &str, count: usize) {
        self.layers[layer.0].contents.add(what, count);
    }

    pub(super) fn add_solid(
        &mut self,
        layer: LayerId,
        region: &str,
        ring: Ring,
    ) -> Result<(), AssetError> {
        self.count_corners(ring.len())?;
        if !ring.iter().all(|point| point.abs().cmplt(glam::DVec2::splat(REACH)).all()) {
            return Err(AssetError::damaged("a shape lies far beyond the limit of 100 km"));
        }
        self.layers[layer.0].solids.entry(region.into()).or_default().push(ring);
        Ok(())
    }

    pub(super) fn add_line(&mut self, layer: LayerId, line: Line) -> Result<(), AssetError> {
        self.count_corners(line.points.len())?;
        self.layers[layer.0].lines.push(line);
        Ok(())
    }

    pub(super) fn add_entity(&mut self, layer: LayerId, entity: Entity) -> Result<(), AssetError> {
        if let Kind::Wall(wall) = &entity.kind {
            self.count_corners(wall.points.len())?;
        }
        let entities = &mut self.layers[layer.0].entities;
        entities.push(entity);
        AssetError::check_limit(entities.len() as u64, limits::ENTITIES as u64, "entities")
    }

    fn count_corners(&mut self, count: usize) -> Result<(), AssetError> {
        self.corners += count as u64;
        AssetError::check_limit(self.corners, MOST_CORNERS, "wall corners")
    }

    pub(super) fn finish(&mut self) {
        let mut parts: HashMap<Name, usize> = HashMap::default();
        for layer in &self.layers {
            *parts.entry(layer.group.clone()).or_default() += 1;
        }
        for layer in self.layers.iter_mut().filter(|layer| parts[&layer.group] == 1) {
            layer.name = layer.group.clone();
        }
        for file in self.picture.unusable() {
            self.skipped.add(&format!("picture, missing or not PNG, JPEG or WebP: {file}"), 1);
        }
        if self.picture.is_overfull() {
            self.skipped.add("picture, with too many tiles to paint", 1);
        }
    }
}

impl Layer {
    /// Whether it holds anything that a choice to block would change.
    pub fn can_block(&self) -> bool {
        let is_obstacle =
            |it: &Entity| matches!(it.kind, Kind::Wall(_) | Kind::Prop(_) | Kind::Door(_));
        !self.solids.is_empty() || !self.lines.is_empty() || self.entities.iter().any(is_obstacle)
    }

    /// Whether it has no heights of its own, as a mesh has.
    pub fn takes_height(&self) -> bool {
        let is_mesh = |entity: &Entity| matches!(entity.kind, Kind::Prop(Shape::Mesh(_)));
        self.can_block() && !self.entities.iter().any(is_mesh)
    }

    pub fn blocks_with(&self, choices: &Import) -> bool {
        self.chosen(&choices.blocks).unwrap_or(self.blocks)
    }

    pub fn height_with(&self, choices: &Import) -> f32 {
        self.chosen(&choices.heights).unwrap_or(choices.height)
    }

    fn chosen<T: Copy>(&self, choices: &BTreeMap<Name, T>) -> Option<T> {
        choices.get(&self.name).or(choices.get(&self.group)).copied()
    }
}
