use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;

use super::{Model, Part, Purpose, terrain, wall};
use crate::geometry::{Block, Dimension, Mesh, Solid};
use crate::level::{Heights, Kind, Level, MeshRef, Name, Role, Shape, Species, Triangles};
use crate::perception::WorldError;

/// A kind with its bodies.
#[derive(Debug)]
pub struct Archetype {
    pub kind: Kind,
    pub usual: Model,
    /// A figure crouching, or a door open.
    pub lowered: Model,
}

/// Makes archetypes, and shares those that repeat.
#[derive(Clone, Debug)]
pub struct Library {
    dimension: Dimension,
    species: BTreeMap<Name, Species>,
    triangles: BTreeMap<Name, Arc<Triangles>>,
    heights: BTreeMap<Name, Arc<Heights>>,
    trees: BTreeMap<Name, Arc<Archetype>>,
    /// The props made of each mesh, by the bits of its distortion and its lift.
    meshes: BTreeMap<(Name, [u32; 10]), Model>,
    /// The last of each role, since like tends to follow like.
    latest: [Option<Arc<Archetype>>; Role::ALL.len()],
}

impl Library {
    pub fn new(level: &Level, dimension: Dimension) -> Self {
        Self {
            dimension,
            species: level.species.clone(),
            triangles: level
                .assets
                .meshes
                .clone()
                .into_iter()
                .chain(level.meshes.clone())
                .collect(),
            heights: level
                .assets
                .heights
                .clone()
                .into_iter()
                .chain(level.heights.clone())
                .collect(),
            trees: BTreeMap::new(),
            meshes: BTreeMap::new(),
            latest: Default::default(),
        }
    }

    pub fn archetype(&mut self, kind: &Kind) -> Result<Arc<Archetype>, WorldError> {
        let known = match kind {
            Kind::Tree(species) => self.trees.get(species),
            _ => self.latest[kind.role() as usize].as_ref().filter(|latest| latest.kind == *kind),
        };
        if let Some(known) = known {
            return Ok(known.clone());
        }
        let lowered = match kind {
            Kind::Player(figure) | Kind::Guard(figure) => Model::new(vec![Part::figure(
                figure,
                (figure.height * figure.crouch).into(),
                self.dimension,
            )]),
            _ => Model::default(),
        };
        let archetype =
            Arc::new(Archetype { kind: kind.clone(), usual: self.model(kind)?, lowered });
        match kind {
            Kind::Tree(species) => self.trees.insert(species.clone(), archetype.clone()),
            _ => self.latest[kind.role() as usize].replace(archetype.clone()),
        };
        Ok(archetype)
    }

    fn model(&mut self, kind: &Kind) -> Result<Model, WorldError> {
        let single = |part| Model::new(vec![part]);
        Ok(match kind {
            Kind::Marker | Kind::Camera(_) => Model::default(),
            Kind::Player(figure) | Kind::Guard(figure) => {
                single(Part::figure(figure, figure.height.into(), self.dimension))
            }
            Kind::Turret(turret) => {
                self.shape(&Shape::Cylinder { radius: turret.radius, height: turret.height }, 0.0)?
            }
            Kind::Tree(name) => {
                let species = self
                    .species
                    .get(name)
                    .ok_or_else(|| WorldError::UnknownSpecies(name.clone()))?
                    .clone();
                let mut parts = Vec::new();
                for (shape, base, purpose) in [
                    (species.trunk, 0.0, Purpose::Trunk),
                    (species.crown, species.crown_base, Purpose::Crown),
                ] {
                    let Some(shape) = shape else { continue };
                    parts.extend(
                        self.shape(&shape, base)?
                            .parts
                            .into_iter()
                            .map(|part| Part { purpose, ..part }),
                    );
                }
                Model::new(parts)
            }
            Kind::Prop(shape) => self.shape(shape, 0.0)?,
            Kind::Wall(wall) => wall::model(wall),
            Kind::Door(door) => Model::door(door),
            Kind::Floor(floor) => Model::floor(floor),
            Kind::Ramp(ramp) => {
                single(Part::block(Block::wedge(ramp.size.as_dvec3()), Purpose::Underfoot))
            }
            Kind::Terrain(terrain) => {
                let heights = self
                    .heights
                    .get(&terrain.file)
                    .ok_or_else(|| WorldError::MissingFile(terrain.file.clone()))?;
                terrain::model(heights, terrain.size)
            }
        })
    }

    fn shape(&mut self, shape: &Shape, base: f32) -> Result<Model, WorldError> {
        let bottom = f64::from(base);
        let above = |height: f32| bottom + f64::from(height);
        let solid = match *shape {
            Shape::Box { size } => Solid::Block(Box::new(Block::cuboid(size.as_dvec3(), bottom))),
            Shape::Cylinder { radius, height } => {
                Solid::Cylinder { bottom, top: above(height), radius: radius.into() }
            }
            Shape::Sphere { radius } => {
                Solid::Capsule { low: above(radius), high: above(radius), radius: radius.into() }
            }
            Shape::Cone { radius, height } => {
                Solid::Cone { bottom, top: above(height), radius: radius.into() }
            }
            Shape::Mesh(ref mesh) => return self.mesh(mesh, base),
        };
        Ok(Model::new(vec![Part::new(solid, Purpose::Main)]))
    }

    fn mesh(&mut self, mesh: &MeshRef, base: f32) -> Result<Model, WorldError> {
        let source = self
            .triangles
            .get(&mesh.file)
            .ok_or_else(|| WorldError::MissingFile(mesh.file.clone()))?;
        let distortion = mesh.distortion();
        let bits = std::array::from_fn(|index| {
            distortion.to_cols_array().get(index).unwrap_or(&base).to_bits()
        });
        let build = || {
            let vertex = |index: u32| {
                source
                    .vertices
                    .get(index as usize)
                    .map(|&vertex| distortion * vertex + Vec3::Y * base)
            };
            let triangles = source
                .indices
                .iter()
                .filter_map(|&[a, b, c]| Some([vertex(a)?, vertex(b)?, vertex(c)?]));
            let part = |mesh| Part::new(Solid::Mesh(Arc::new(mesh)), Purpose::Main);
            Model::new(Mesh::new(triangles).map(part).into_iter().collect())
        };
        Ok(self.meshes.entry((mesh.file.clone(), bits)).or_insert_with(build).clone())
    }
}
