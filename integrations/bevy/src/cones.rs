//! Cones as meshes.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use viewcone::perception::Cone;

use crate::{LevelEntity, Viewcone};

/// Gives its entity a `Mesh3d` of a viewer's exact cone, in world space. Add a material, and no
/// parent. It is despawned with the viewer.
#[derive(Component, Debug)]
#[require(Transform, Visibility, NoFrustumCulling)]
pub struct ConeOf {
    viewer: Entity,
    cone: Cone,
}

impl ConeOf {
    /// For a [`LevelEntity`] with a sight.
    pub fn new(viewer: Entity) -> Self {
        Self { viewer, cone: Cone::default() }
    }

    /// Whose cone it is.
    pub fn viewer(&self) -> Entity {
        self.viewer
    }
}

pub fn update(
    mut commands: Commands,
    game: Res<Viewcone>,
    viewers: Query<Option<&LevelEntity>>,
    mut cones: Query<(Entity, &mut ConeOf, Option<&Mesh3d>)>,
    meshes: Option<ResMut<Assets<Mesh>>>,
) {
    let Some(mut meshes) = meshes else { return };
    for (entity, mut of, held) in &mut cones {
        let Ok(viewer) = viewers.get(of.viewer) else {
            commands.entity(entity).try_despawn();
            continue;
        };
        let eye = viewer.and_then(|viewer| game.world().eye(**viewer));
        if eye.as_ref().is_some_and(|eye| !of.cone.update(eye)) {
            continue;
        }
        match (eye.and_then(|_| mesh(&of.cone)), held) {
            (Some(mesh), Some(held)) => _ = meshes.insert(held.id(), mesh),
            (Some(mesh), None) => _ = commands.entity(entity).try_insert(Mesh3d(meshes.add(mesh))),
            (None, Some(_)) => _ = commands.entity(entity).try_remove::<Mesh3d>(),
            (None, None) => {}
        }
    }
}

/// `None` for an eye that sees nothing.
fn mesh(cone: &Cone) -> Option<Mesh> {
    let fan = Some(cone.mesh()).filter(|fan| !fan.indices.is_empty())?;
    let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, fan.positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, fan.normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, fan.uvs);
    Some(mesh.with_inserted_indices(Indices::U32(fan.indices)))
}
