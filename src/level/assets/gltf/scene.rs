use ::gltf::json::accessor::Type;
use ::gltf::json::{Index, Node};
use glam::{DAffine3, DMat4, DQuat, DVec3};

use super::accessor::Accessor;
use super::{AssetError, Gltf, lookup};
use crate::level::limits;

/// A node of the scene, or one of its instances, in the rest pose.
pub struct Placement<'a> {
    /// The node as the document has it.
    pub node: &'a Node,
    /// From the node's space to the scene's.
    pub transform: DAffine3,
    /// Its mesh, if it has one with triangles.
    pub mesh: Option<u32>,
}

/// The accessors of `EXT_mesh_gpu_instancing`: translation, rotation and scale.
struct Instances<'a>([Option<Accessor<'a>>; 3]);

impl Gltf {
    /// Every node of the scene, parents first. The budget is held before any instance is expanded.
    pub fn placements(&self, budget: usize) -> Result<Vec<Placement<'_>>, AssetError> {
        let mut counts = vec![None; self.root.meshes.len()];
        let (mut triangles, mut copies) = (0_u64, 0_u64);
        let mut nodes = Vec::new();
        for mut placement in self.walk()? {
            let instances = self.instances(placement.node)?;
            let count = instances.count() as u64;
            if let Some(index) = placement.node.mesh {
                lookup(&self.root.meshes, index, "mesh")?;
                let mesh = index.value() as u32;
                let each = match counts[index.value()] {
                    Some(known) => known,
                    None => *counts[index.value()].insert(self.triangle_count(mesh)?),
                };
                triangles = triangles.saturating_add(each.saturating_mul(count));
                placement.mesh = (each > 0).then_some(mesh);
            }
            copies = copies.saturating_add(count);
            nodes.push((placement, instances));
        }
        AssetError::check_limit(triangles, budget as u64, "placed triangles")?;
        AssetError::check_limit(copies, limits::ENTITIES as u64, "entities")?;
        let expanded = nodes.iter().flat_map(|(placement, instances)| {
            (0..instances.count()).map(move |instance| Placement {
                transform: placement.transform * instances.transform(instance),
                ..*placement
            })
        });
        Ok(expanded.collect())
    }

    fn walk(&self) -> Result<Vec<Placement<'_>>, AssetError> {
        let mut waiting: Vec<_> =
            self.roots()?.into_iter().rev().map(|root| (root, DAffine3::IDENTITY)).collect();
        let mut visited = vec![false; self.root.nodes.len()];
        let mut placements = Vec::new();
        while let Some((index, parent)) = waiting.pop() {
            let node = lookup(&self.root.nodes, index, "node")?;
            if std::mem::replace(&mut visited[index.value()], true) {
                return Err(AssetError::Damaged(format!(
                    "node {index} has two parents, or is its own ancestor"
                )));
            }
            let transform = parent * local_transform(node);
            waiting.extend(node.children.iter().flatten().rev().map(|&child| (child, transform)));
            placements.push(Placement { node, transform, mesh: None });
        }
        Ok(placements)
    }

    /// The nodes of the default scene, else of the first, else those that have no parent.
    fn roots(&self) -> Result<Vec<Index<Node>>, AssetError> {
        let root = &self.root;
        if !root.scenes.is_empty() {
            let scene = lookup(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?;
            return Ok(scene.nodes.clone());
        }
        let children = root.nodes.iter().flat_map(|node| node.children.iter().flatten());
        let children: foldhash::HashSet<_> = children.map(Index::value).collect();
        let parentless = (0..root.nodes.len()).filter(|node| !children.contains(node));
        Ok(parentless.map(|node| Index::new(node as u32)).collect())
    }

    fn instances(&self, node: &Node) -> Result<Instances<'_>, AssetError> {
        let extension = node.extensions.as_ref().filter(|_| node.mesh.is_some());
        let extension = extension.and_then(|all| all.others.get("EXT_mesh_gpu_instancing"));
        let read = |name: &str, expected| {
            let index = extension.and_then(|it| it["attributes"][name].as_u64());
            index.map(|index| self.accessor(Index::new(index as u32), expected)).transpose()
        };
        let instances = Instances([
            read("TRANSLATION", Type::Vec3)?,
            read("ROTATION", Type::Vec4)?,
            read("SCALE", Type::Vec3)?,
        ]);
        if instances.0.iter().flatten().any(|accessor| accessor.count != instances.count()) {
            return Err(AssetError::damaged("a node's instance attributes differ in length"));
        }
        Ok(instances)
    }
}

impl Instances<'_> {
    fn count(&self) -> usize {
        self.0.iter().flatten().next().map_or(1, |accessor| accessor.count)
    }

    fn transform(&self, instance: usize) -> DAffine3 {
        let [translation, rotation, scale] =
            self.0.each_ref().map(|accessor| accessor.as_ref().map(|it| it.get(instance)));
        let vector = |element: [f64; 4]| DVec3::from_slice(&element);
        compose(translation.map(vector), rotation, scale.map(vector))
    }
}

fn local_transform(node: &Node) -> DAffine3 {
    if let Some(matrix) = node.matrix {
        return DAffine3::from_mat4(DMat4::from_cols_array(&matrix.map(f64::from)));
    }
    let vector = |array: [f32; 3]| DVec3::from(array.map(f64::from));
    let rotation = node.rotation.map(|rotation| rotation.0.map(f64::from));
    compose(node.translation.map(vector), rotation, node.scale.map(vector))
}

fn compose(
    translation: Option<DVec3>,
    rotation: Option<[f64; 4]>,
    scale: Option<DVec3>,
) -> DAffine3 {
    let rotation = rotation.and_then(|rotation| glam::DVec4::from(rotation).try_normalize());
    DAffine3::from_scale_rotation_translation(
        scale.unwrap_or(DVec3::ONE),
        rotation.map_or(DQuat::IDENTITY, DQuat::from_vec4),
        translation.unwrap_or_default(),
    )
}
