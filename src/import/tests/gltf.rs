use glam::{Quat, Vec3};
use serde_json::{Value, json};

use super::*;
use crate::level::assets::read_mesh;
use crate::level::{Role, Shape};

const CORNERS: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 3.0]];

fn buffer() -> Vec<u8> {
    let positions = CORNERS.as_flattened().iter().flat_map(|number| number.to_le_bytes());
    positions.chain([0, 1, 2, 0, 2, 3, 0, 0]).collect()
}

/// A file with no scene, whose one mesh has two triangles.
pub fn scene(nodes: Value) -> Value {
    json!({"asset": {"version": "2.0"}, "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 6, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": 56}],
        "buffers": [{"byteLength": 56, "uri": format!("data:application/octet-stream;base64,{}", base64(&buffer()))}]})
}

pub fn binary(mut scene: Value) -> Vec<u8> {
    scene["buffers"] = json!([{"byteLength": 56}]);
    let header = ::gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    let (json, bin) = (scene.to_string().into_bytes().into(), Some(buffer().into()));
    ::gltf::Glb { header, json, bin }.to_vec().unwrap()
}

/// The vertices of every mesh prop, where the level puts them.
pub fn placed_vertices(level: &Level) -> Vec<Vec3> {
    let props = level.entities.iter().filter_map(|entity| match &entity.kind {
        Kind::Prop(Shape::Mesh(mesh)) => Some((entity, mesh)),
        _ => None,
    });
    let placed = props.flat_map(|(entity, mesh)| {
        let matrix = entity.pose().rotation().as_mat3() * mesh.distortion() * entity.scale;
        level.mesh(&mesh.file).unwrap().vertices.iter().map(move |it| matrix * *it + entity.at)
    });
    placed.collect()
}

#[test]
fn props_lie_where_random_hierarchies_put_them_mirrored_and_sheared() {
    let (files, mut random) = (Files::new(), fastrand::Rng::with_seed(3));
    for round in 0..200 {
        let mut whole = glam::Affine3A::IDENTITY;
        let nodes = (1..=3).map(|next| {
            let mut vector = || {
                Vec3::from_array(
                    [(); 3].map(|()| (0.5 + random.f32()) * if random.bool() { 1.0 } else { -1.0 }),
                )
            };
            let (translation, scale, axis) = (vector(), vector(), vector());
            // Every other round has quarter turns, at which yaw and roll share an axis.
            let rotation = Quat::from_scaled_axis(if round % 2 == 0 {
                axis
            } else {
                Vec3::AXES[random.usize(..3)] * std::f32::consts::FRAC_PI_2
            });
            whole *= glam::Affine3A::from_scale_rotation_translation(scale, rotation, translation);
            let mut node =
                json!({"translation": translation, "rotation": rotation, "scale": scale});
            if next < 3 {
                node["children"] = json!([next])
            } else {
                node["mesh"] = json!(0)
            }
            node
        });
        let (level, _) = files.import("a.gltf", scene(nodes.collect()).to_string());
        let expected =
            CORNERS.map(|corner| whole.transform_point3(corner.into()).to_array()).concat();
        for vertices in
            [placed_vertices(&level), read_mesh(files.folder(), "a.gltf", 2).unwrap().vertices]
        {
            assert_near(bytemuck::cast_slice(&vertices), &expected, 1e-4);
        }
    }
}

#[test]
fn a_plain_mirror_needs_no_turn_and_reverses_the_winding_of_a_whole_scene() {
    let files = Files::new();
    let (level, _) =
        files.import("a.glb", binary(scene(json!([{"mesh": 0, "scale": [-2, 2, 2]}]))));
    let Entity { kind: Kind::Prop(Shape::Mesh(mesh)), scale, .. } = &level.entities[0] else {
        panic!("no prop")
    };
    assert_eq!(
        (mesh.file.as_str(), *scale, mesh.stretch),
        ("a.glb#0", 2.0, Vec3::new(-1.0, 1.0, 1.0))
    );
    assert_eq!(level.entities[0].pose(), Default::default());
    assert_eq!(read_mesh(files.folder(), "a.glb", 2).unwrap().indices[0], [0, 2, 1]);
    assert_eq!(read_mesh(files.folder(), "a.glb#0", 2).unwrap().indices[0], [0, 1, 2]);
}

#[test]
fn strips_fans_strides_sparse_values_and_encoded_paths_are_read() {
    let files = Files::new();
    files.write("my data.bin", buffer());
    let read = |change: &dyn Fn(&mut Value)| {
        let mut scene = scene(json!([{"mesh": 0}]));
        scene["buffers"][0]["uri"] = json!("my%20data.bin");
        scene["meshes"][0]["primitives"][0] = json!({"attributes": {"POSITION": 0}});
        change(&mut scene);
        files.write("a.gltf", scene.to_string());
        let mesh = read_mesh(files.folder(), "a.gltf", 9).unwrap();
        mesh.indices
            .iter()
            .map(|it| it.map(|at| mesh.vertices[at as usize].to_array()))
            .collect::<Vec<_>>()
    };
    let [a, b, c, d] = CORNERS;
    assert_eq!(
        read(&|it| it["meshes"][0]["primitives"][0]["mode"] = json!(5)),
        [[a, b, c], [b, d, c]]
    );
    assert_eq!(
        read(&|it| it["meshes"][0]["primitives"][0]["mode"] = json!(6)),
        [[b, c, a], [c, d, a]]
    );
    let strided = read(&|it| {
        (it["bufferViews"][0]["byteStride"], it["accessors"][0]["count"]) = (json!(16), json!(3))
    });
    assert_eq!(strided, [[a, a, a]]);
    let sparse = json!({"componentType": 5126, "count": 3, "type": "VEC3", "sparse": {"count": 1,
        "indices": {"bufferView": 0, "byteOffset": 49, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 36}}});
    assert_eq!(read(&|it| it["accessors"][0] = sparse.clone()), [[a, d, a]]);
}

#[test]
fn instances_are_placed_before_their_node_and_count_towards_the_limit() {
    let files = Files::new();
    let instancing =
        |accessor| json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": accessor}}});
    let mut scene = scene(json!([{"mesh": 0, "scale": [2, 2, 2], "extensions": instancing(0)}]));
    let (level, _) = files.import("a.gltf", scene.to_string());
    let places: Vec<_> = level.entities.iter().map(|entity| (entity.at / 2.0).to_array()).collect();
    assert_eq!(places, CORNERS);
    scene["nodes"][0]["extensions"] = instancing(2);
    scene["accessors"]
        .as_array_mut()
        .unwrap()
        .push(json!({"componentType": 5126, "count": 4_000_000_000_u64, "type": "VEC3"}));
    assert!(files.refusal("a.gltf", scene.to_string()).contains("8000000000 placed triangles"));
}

#[test]
fn cameras_keep_their_lenses_and_names_give_kinds() {
    let mut scene = scene(json!([
        {"name": "wide", "camera": 0, "translation": [0, 2, 0], "rotation": Quat::from_rotation_x(-0.5)},
        {"name": "plan", "camera": 1}, {"name": "Tree.001", "mesh": 0}, {"name": "Guard", "extras": {"hp": 3}}]));
    scene["cameras"] = json!([{"type": "perspective", "perspective": {"yfov": 1.0, "znear": 0.5}},
        {"type": "orthographic", "orthographic": {"xmag": 8, "ymag": 4, "znear": 0, "zfar": 9}}]);
    let (level, _) = Files::new().import("a.gltf", scene.to_string());
    let roles: Vec<_> = level.entities.iter().map(|entity| entity.kind.role()).collect();
    assert_eq!(roles, [Role::Camera, Role::Camera, Role::Tree, Role::Guard]);
    let (wide, plan) =
        (&level.perception.lenses["a_camera_0"], &level.perception.lenses["a_camera_1"]);
    assert_near(&[wide.fov_y, wide.near, level.entities[0].pitch], &[57.2958, 0.5, -28.6479], 1e-3);
    assert_eq!((plan.ortho, plan.aspect, plan.far), (Some(8.0), 2.0, 9.0));
    assert!(
        level.problems().is_empty() && !level.ground && level.entities[3].properties.len() == 1
    );
}
