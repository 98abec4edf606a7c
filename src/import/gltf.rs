//! A glTF scene as mesh props, cameras and markers.

use std::sync::Arc;

use ::gltf::json;
use glam::{DMat3, DVec3, Vec3};
use serde_json::{Map, Value};

use super::build::tidy;
use super::object::{actor, property};
use super::{Source, words};
use crate::geometry::angle;
use crate::level::assets::AssetError;
use crate::level::assets::gltf::{Gltf, Placement, lookup};
use crate::level::{Camera, Entity, Kind, Lens, MeshRef, Name, Pose, Role, Shape, Species, limits};

/// The far plane, in the file's units, of a camera that has none.
const ENDLESS: f32 = 10_000.0;
/// What is left of an axis that the file scales to nothing, as it may to make a plane.
const SLIVER: f64 = 1e-5;

pub(super) fn read(source: &mut Source) -> Result<(), AssetError> {
    let gltf = Gltf::open(&source.path)?;
    for placement in gltf.placements(limits::TRIANGLES)? {
        add_node(source, &gltf, &placement)?;
    }
    let root = &gltf.root;
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let morphs = primitives.clone().filter_map(|it| it.targets.as_ref()).map(Vec::len);
    let is_surface = |it: &&json::mesh::Primitive| {
        use json::mesh::Mode::{TriangleFan, TriangleStrip, Triangles};
        matches!(it.mode, json::validation::Checked::Valid(Triangles | TriangleStrip | TriangleFan))
    };
    let lights = root.extensions.as_ref().and_then(|all| all.others.get("KHR_lights_punctual"));
    for (what, count) in [
        ("primitive, of points or lines", primitives.filter(|it| !is_surface(it)).count()),
        ("morph target", morphs.sum()),
        ("other scene", root.scenes.len().saturating_sub(1)),
        ("animation", root.animations.len()),
        ("skin", root.skins.len()),
        ("material", root.materials.len()),
        ("light", lights.and_then(|it| it["lights"].as_array()).map_or(0, Vec::len)),
    ] {
        source.skipped.add(what, count);
    }
    Ok(())
}

fn add_node(source: &mut Source, gltf: &Gltf, placement: &Placement) -> Result<(), AssetError> {
    let node = placement.node;
    let is_leaf = node.children.as_ref().is_none_or(Vec::is_empty);
    let Some((turn, distortion)) = decompose(placement.transform.matrix3) else {
        source.skipped.add("node, scaled to nothing", 1);
        return Ok(());
    };
    let pose = pose(placement.transform.translation, turn);
    let name = node.name.as_deref().filter(|name| !name.trim().is_empty());
    // A camera needs a lens, and a door's mesh is already its panel.
    let role = name.and_then(words::role);
    let role = role.filter(|role| is_leaf && !matches!(role, Role::Camera | Role::Door));
    let add = |source: &mut Source, group, noun: &str, mut entity: Entity| {
        entity.name = source.names.claim(name.unwrap_or(noun));
        let extras = node.extras.as_ref().map(|raw| serde_json::from_str(raw.get()));
        let extras: Map<String, Value> = extras.and_then(Result::ok).unwrap_or_default();
        let fields = extras.iter().filter_map(|(key, value)| Some((key.into(), property(value)?)));
        entity.properties = fields.collect();
        let layer = source.layer(group, "nodes", true);
        source.count(layer, noun, 1);
        source.add_entity(layer, entity).map(|()| layer)
    };
    let upright = |kind, at: Vec3| Entity::new("", kind).with_pose(Pose::new(at, pose.yaw));
    if let Some(index) = node.camera {
        let camera = lookup(&gltf.root.cameras, index, "camera")?;
        let own_name = camera.name.clone().unwrap_or_else(|| format!("camera_{index}"));
        let lens_name = Name::from(format!("{}_{own_name}", source.title()));
        let lens = lens(camera)?;
        let is_other = source.lenses.get(&lens_name).is_some_and(|known| *known != lens);
        let lens_name = if is_other { format!("{lens_name}_{index}").into() } else { lens_name };
        source.lenses.insert(lens_name.clone(), lens);
        let kind = Kind::Camera(Camera { lens: Some(lens_name), ..Camera::default() });
        add(source, "cameras", "camera", Entity::new("", kind).with_pose(pose))?;
    }
    let Some(number) = placement.mesh else {
        let is_light = node
            .extensions
            .as_ref()
            .is_some_and(|it| it.others.contains_key("KHR_lights_punctual"));
        if is_leaf && node.camera.is_none() && node.mesh.is_none() && !is_light {
            add(source, "entities", "node", upright(role.map_or(Kind::Marker, actor), pose.at))?;
        }
        return Ok(());
    };
    let reference = Name::from(format!("#{number}"));
    if !source.meshes.contains_key(&reference) {
        source.meshes.insert(reference.clone(), Arc::new(gltf.mesh(number, limits::TRIANGLES)?));
    }
    let mesh = source.meshes[&reference].clone();
    if let Some(role @ (Role::Player | Role::Guard | Role::Turret)) = role {
        let placed =
            mesh.vertices.iter().map(|it| placement.transform.transform_point3(it.as_dvec3()));
        let [low, high] =
            placed.fold([DVec3::MAX, DVec3::MIN], |[low, high], it| [low.min(it), high.max(it)]);
        source.skipped.add("mesh, standing for a player, guard or turret", 1);
        add(
            source,
            "entities",
            "node",
            upright(actor(role), low.midpoint(high).with_y(low.y).as_vec3()),
        )?;
        return Ok(());
    }
    let mut entity = prop(reference, distortion).with_pose(pose);
    if role == Some(Role::Tree) {
        plant(source, &mut entity, number);
    }
    let layer = add(source, "meshes", "mesh", entity)?;
    source.count(layer, "triangle", mesh.indices.len());
    Ok(())
}

/// Makes an upright, undistorted mesh a tree of a species of its own. Any other joins their layer.
fn plant(source: &mut Source, entity: &mut Entity, number: u32) {
    match &entity.kind {
        Kind::Prop(shape @ Shape::Mesh(mesh))
            if mesh.distortion() == glam::Mat3::IDENTITY
                && (entity.pitch, entity.roll) == (0.0, 0.0) =>
        {
            let name = Name::from(format!("{}_tree_{number}", source.title()));
            source
                .species
                .insert(name.clone(), Species { trunk: Some(shape.clone()), ..Species::default() });
            entity.kind = Kind::Tree(name);
        }
        _ => entity.layer = Some(Role::Tree.name().into()),
    }
}

/// A prop whose `scale` holds the size along X, and whose mesh holds only what is left over.
fn prop(file: Name, distortion: DMat3) -> Entity {
    let scale = distortion.x_axis.x.abs();
    let rest = distortion / scale;
    let tidied = |vector: DVec3| Vec3::from(vector.to_array().map(tidy_factor));
    let mesh = MeshRef {
        file,
        stretch: tidied(DVec3::new(rest.x_axis.x, rest.y_axis.y, rest.z_axis.z)),
        shear: Vec3::from([rest.y_axis.x, rest.z_axis.x, rest.z_axis.y].map(tidy)),
    };
    Entity { scale: tidy_factor(scale), ..Entity::new("", Kind::Prop(Shape::Mesh(mesh))) }
}

/// A small factor needs all of its digits.
fn tidy_factor(factor: f64) -> f32 {
    if factor.abs() < 0.5 { factor as f32 } else { tidy(factor) }
}

/// Splits a matrix into a turn and an upper triangular distortion. None if it leaves no surface.
fn decompose(mut matrix: DMat3) -> Option<(DMat3, DMat3)> {
    for axis in 0..3 {
        if matrix.col(axis) == DVec3::ZERO {
            let normal = matrix.col((axis + 1) % 3).cross(matrix.col((axis + 2) % 3));
            *matrix.col_mut(axis) = normal.try_normalize()? * SLIVER;
        }
    }
    let x = matrix.x_axis.try_normalize()?;
    let y = matrix.y_axis.reject_from_normalized(x).try_normalize()?;
    let mut turn = DMat3::from_cols(x, y, x.cross(y));
    if matrix.determinant() < 0.0 {
        // Any one axis may take the mirroring. The file most likely meant the one with the least turn.
        let mirrorings = [[-1.0, 1.0, -1.0], [1.0, -1.0, -1.0], [1.0, 1.0, 1.0]];
        let turns = mirrorings.map(|signs| turn * DMat3::from_diagonal(signs.into()));
        let trace = |turn: &DMat3| turn.x_axis.x + turn.y_axis.y + turn.z_axis.z;
        turn = turns.into_iter().max_by(|a, b| trace(a).total_cmp(&trace(b)))?;
    }
    Some((turn, turn.transpose() * matrix))
}

fn pose(at: DVec3, turn: DMat3) -> Pose {
    let (right, back) = (turn.x_axis, turn.z_axis);
    let level = back.with_y(0.0).length();
    let pitch = angle::atan2(-back.y, level);
    // Facing straight up or down, yaw and roll turn about the same axis.
    let yaw =
        if level > 1e-6 { angle::atan2(back.x, back.z) } else { angle::atan2(-right.z, right.x) };
    let unrolled = angle::rotation(yaw, pitch, 0.0);
    let roll = angle::atan2(right.dot(unrolled.y_axis), right.dot(unrolled.x_axis));
    // A quaternion of single precision holds an angle to about 0.00001°.
    let [yaw, pitch, roll] = [yaw, pitch, roll].map(|it| ((it * 1e4).round() / 1e4 + 0.0) as f32);
    Pose { at: at.as_vec3(), yaw, pitch, roll }
}

fn lens(camera: &json::Camera) -> Result<Lens, AssetError> {
    let plain = Lens::default();
    match (&camera.perspective, &camera.orthographic) {
        (Some(lens), _) => Ok(Lens {
            fov_y: tidy(f64::from(lens.yfov).to_degrees()),
            aspect: lens.aspect_ratio.unwrap_or(plain.aspect),
            near: lens.znear,
            far: lens.zfar.unwrap_or(ENDLESS),
            ..plain
        }),
        (None, Some(lens)) => Ok(Lens {
            ortho: Some(2.0 * lens.ymag.abs()),
            aspect: (lens.xmag / lens.ymag).abs(),
            near: lens.znear,
            far: lens.zfar,
            ..plain
        }),
        (None, None) => {
            Err(AssetError::damaged("a camera is neither perspective nor orthographic"))
        }
    }
}
