//! Plain meshes for a level that has no art yet.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use viewcone::geometry::Solid;
use viewcone::level::Role;
use viewcone::perception::model::{Part, Purpose};

use crate::poses::vector;
use crate::{
    ConeOf, Crouching, LevelEntity, LevelLoaded, Open, Segment, Viewcone, ViewconeSystems,
};

/// Draws every body in a plain colour, and every cone in that of its sight.
pub struct GreyboxPlugin;

impl Plugin for GreyboxPlugin {
    fn build(&self, app: &mut App) {
        let systems = (bodies, cones).in_set(ViewconeSystems::Report).before(crate::cameras::fade);
        app.add_systems(PostUpdate, systems.chain());
    }
}

#[derive(Component)]
struct Greybox;

type Reshaped = Or<(Added<LevelEntity>, Changed<Crouching>, Changed<Open>)>;

#[derive(bevy::ecs::system::SystemParam)]
struct Stores<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
}

fn bodies(
    mut commands: Commands,
    game: Res<Viewcone>,
    mut loads: MessageReader<LevelLoaded>,
    (all, reshaped): (Query<Entity, With<LevelEntity>>, Query<Entity, Reshaped>),
    entities: Query<(Entity, &LevelEntity, Option<&Children>)>,
    drawn: Query<Entity, With<Greybox>>,
    mut stores: Stores,
) {
    let stale: Vec<Entity> =
        if loads.read().count() > 0 { all.iter().collect() } else { reshaped.iter().collect() };
    // Entities of one species have the very same parts, and so share their meshes.
    let (mut meshes, mut materials) = (HashMap::new(), HashMap::new());
    for (entity, handle, children) in entities.iter_many(stale) {
        drawn
            .iter_many(children.into_iter().flatten())
            .for_each(|old| commands.entity(old).despawn());
        let world = game.world();
        let (Some(model), Some(kind)) = (world.model(**handle), world.kind(**handle)) else {
            continue;
        };
        for part in &model.parts {
            let mesh = meshes
                .entry(std::ptr::from_ref(part))
                .or_insert_with(|| stores.meshes.add(mesh(&part.solid)));
            let colour = colour(kind.role(), world.layer(**handle), part);
            let material =
                materials.entry(colour).or_insert_with(|| stores.materials.add(material(colour)));
            let mut child = commands.spawn((
                Greybox,
                ChildOf(entity),
                Mesh3d(mesh.clone()),
                MeshMaterial3d(material.clone()),
            ));
            part.segment.map(|segment| child.insert(Segment(segment)));
        }
    }
}

fn cones(
    mut commands: Commands,
    game: Res<Viewcone>,
    mut loads: MessageReader<LevelLoaded>,
    drawn: Query<Entity, (With<ConeOf>, With<Greybox>)>,
    joined: Query<(), Added<LevelEntity>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    if loads.read().count() == 0 && joined.is_empty() {
        return;
    }
    drawn.iter().for_each(|old| commands.entity(old).try_despawn());
    for viewer in game.world().viewers() {
        let (Some(entity), Some(eye)) = (game.entity(viewer), game.world().eye(viewer)) else {
            continue;
        };
        let ([red, green, blue], opacity) = (eye.sight().cone.colour, eye.sight().cone.opacity);
        let glow = StandardMaterial {
            unlit: true,
            ..material([red, green, blue, (opacity * 255.0) as u8])
        };
        commands.spawn((
            Greybox,
            ConeOf::new(entity),
            MeshMaterial3d(materials.add(glow)),
            bevy::light::NotShadowCaster,
        ));
    }
}

fn colour(role: Role, layer: Option<&str>, part: &Part) -> [u8; 4] {
    match (role, part.purpose) {
        _ if layer == Some("glass") => [170, 215, 235, 70],
        (Role::Tree, Purpose::Crown) => [70, 135, 80, 255],
        (Role::Tree | Role::Door, _) => [125, 90, 60, 255],
        (Role::Player, _) => [70, 210, 150, 255],
        (Role::Guard, _) => [80, 140, 230, 255],
        (Role::Turret, _) => [220, 90, 70, 255],
        (Role::Terrain, _) => [105, 125, 90, 255],
        (Role::Prop, _) => [170, 150, 120, 255],
        _ => [160, 162, 170, 255],
    }
}

fn material([red, green, blue, alpha]: [u8; 4]) -> StandardMaterial {
    let plain = StandardMaterial::from(Color::srgba_u8(red, green, blue, alpha));
    StandardMaterial { perceptual_roughness: 0.9, double_sided: true, cull_mode: None, ..plain }
}

fn mesh(solid: &Solid) -> Mesh {
    let between =
        |mesh: Mesh, low: f64, high: f64| mesh.translated_by(Vec3::Y * low.midpoint(high) as f32);
    match *solid {
        Solid::Capsule { low, high, radius } => {
            between(Capsule3d::new(radius as f32, (high - low) as f32).into(), low, high)
        }
        Solid::Cylinder { bottom, top, radius } => {
            between(Cylinder::new(radius as f32, (top - bottom) as f32).into(), bottom, top)
        }
        Solid::Cone { bottom, top, radius } => {
            between(Cone::new(radius as f32, (top - bottom) as f32).into(), bottom, top)
        }
        Solid::Block(ref block) => {
            let faces = [
                [0, 1, 2, 3],
                [7, 6, 5, 4],
                [0, 4, 5, 1],
                [1, 5, 6, 2],
                [2, 6, 7, 3],
                [3, 7, 4, 0],
            ];
            let corners = block.corners().map(|corner| corner.as_vec3());
            faceted(
                faces
                    .into_iter()
                    .flat_map(|[a, b, c, d]| [a, b, c, a, c, d])
                    .map(|corner| corners[corner]),
            )
        }
        Solid::Mesh(ref mesh) => faceted(mesh.triangles().as_flattened().iter().copied()),
    }
}

fn faceted(corners: impl Iterator<Item = viewcone::glam::Vec3>) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners.map(vector).collect::<Vec<_>>())
        .with_computed_flat_normals()
}
