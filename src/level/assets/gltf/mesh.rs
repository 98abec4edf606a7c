use ::gltf::json::Index;
use ::gltf::json::accessor::Type;
use ::gltf::json::mesh::{Mode, Primitive, Semantic};
use ::gltf::json::validation::Checked::Valid;
use foldhash::HashMap;
use glam::DVec3;

use super::{AssetError, Gltf, Triangles, lookup};

impl Gltf {
    /// One mesh in its own space. Its points and lines are left out.
    pub fn mesh(&self, mesh: u32, budget: usize) -> Result<Triangles, AssetError> {
        AssetError::check_limit(self.triangle_count(mesh)?, budget as u64, "triangles")?;
        let mut triangles = Triangles::default();
        for primitive in self.primitives(mesh)? {
            self.add_primitive(primitive, &mut triangles)?;
        }
        Ok(triangles)
    }

    /// Every placed mesh of the scene as one surface.
    pub fn whole_scene(&self, budget: usize) -> Result<Triangles, AssetError> {
        let mut meshes = HashMap::default();
        let mut whole = Triangles::default();
        for placement in self.placements(budget)? {
            let Some(index) = placement.mesh else { continue };
            if let std::collections::hash_map::Entry::Vacant(entry) = meshes.entry(index) {
                entry.insert(self.mesh(index, budget)?);
            }
            let (mesh, first) = (&meshes[&index], whole.vertices.len() as u32);
            let transform = placement.transform;
            let placed = mesh.vertices.iter().map(|it| transform.transform_point3(it.as_dvec3()));
            whole.vertices.extend(placed.map(|vertex| vertex.as_vec3()));
            let mirrored = transform.matrix3.determinant() < 0.0;
            let wound = |&[a, b, c]: &[u32; 3]| if mirrored { [a, c, b] } else { [a, b, c] };
            whole.indices.extend(mesh.indices.iter().map(|it| wound(it).map(|at| at + first)));
        }
        if !whole.vertices.iter().all(|vertex| vertex.is_finite()) {
            return Err(AssetError::damaged("a node's transform is too large to be a number"));
        }
        Ok(whole)
    }

    /// How many triangles a mesh states, without reading them.
    pub(super) fn triangle_count(&self, mesh: u32) -> Result<u64, AssetError> {
        let mut counts = self.primitives(mesh)?.iter().map(|it| self.triangles_in(it));
        counts.try_fold(0, |total: u64, count| Ok(total.saturating_add(count?)))
    }

    fn primitives(&self, mesh: u32) -> Result<&[Primitive], AssetError> {
        Ok(&lookup(&self.root.meshes, Index::new(mesh), "mesh")?.primitives)
    }

    fn triangles_in(&self, primitive: &Primitive) -> Result<u64, AssetError> {
        let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else {
            return Ok(0);
        };
        let corners = primitive.indices.unwrap_or(positions);
        let corners = lookup(&self.root.accessors, corners, "accessor")?.count.0;
        match primitive.mode {
            Valid(Mode::Triangles) => Ok(corners / 3),
            Valid(Mode::TriangleStrip | Mode::TriangleFan) => Ok(corners.saturating_sub(2)),
            Valid(_) => Ok(0),
            _ => Err(AssetError::damaged("a primitive's mode is not one of 0 to 6")),
        }
    }

    /// Takes only the vertices that are used: primitives may share one large accessor.
    fn add_primitive(&self, primitive: &Primitive, into: &mut Triangles) -> Result<(), AssetError> {
        let count = self.triangles_in(primitive)? as usize;
        if count == 0 {
            return Ok(());
        }
        let source = primitive.attributes[&Valid(Semantic::Positions)];
        let positions = self.accessor(source, Type::Vec3)?;
        let indices = primitive.indices.map(|it| self.accessor(it, Type::Scalar)).transpose()?;
        let mut taken = HashMap::default();
        for triangle in 0..count {
            let corners = match primitive.mode {
                Valid(Mode::TriangleFan) => [triangle + 1, triangle + 2, 0],
                Valid(Mode::TriangleStrip) => {
                    [triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2]
                }
                _ => [0, 1, 2].map(|corner| 3 * triangle + corner),
            };
            let places = corners.map(|at| indices.as_ref().map_or(at, |it| it.get(at)[0] as usize));
            if let Some(place) = places.iter().find(|&&place| place >= positions.count) {
                return Err(AssetError::Damaged(format!(
                    "a triangle uses vertex {place} of accessor {source}, which has {}",
                    positions.count
                )));
            }
            let corners = places.map(|place| {
                *taken.entry(place).or_insert_with(|| {
                    into.vertices.push(DVec3::from_slice(&positions.get(place)).as_vec3());
                    into.vertices.len() as u32 - 1
                })
            });
            if !corners.iter().all(|&corner| into.vertices[corner as usize].is_finite()) {
                return Err(AssetError::Damaged(format!(
                    "accessor {source} holds a position that is not a finite number"
                )));
            }
            into.indices.push(corners);
        }
        Ok(())
    }
}
