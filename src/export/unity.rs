//! Mirrors a level along Z, into Unity's left-handed axes.

use std::sync::Arc;

use crate::level::{Kind, Level, Shape};

/// Afterwards `Quaternion.Euler(pitch, yaw, roll)` is each entity's rotation.
pub(super) fn convert(level: &mut Level) {
    for sight in level.perception.sights.values_mut() {
        flip(&mut sight.offset.z);
    }
    for species in level.species.values_mut() {
        species.trunk.iter_mut().chain(&mut species.crown).for_each(mirror_shape);
    }
    for entity in &mut level.entities {
        [&mut entity.at.z, &mut entity.yaw, &mut entity.pitch].into_iter().for_each(flip);
        let round = entity.patrol.iter_mut().flat_map(|patrol| &mut patrol.points);
        round.for_each(|point| flip(&mut point.z));
        match &mut entity.kind {
            Kind::Prop(shape) => mirror_shape(shape),
            Kind::Wall(wall) => wall.points.iter_mut().for_each(|point| flip(&mut point.y)),
            Kind::Floor(floor) => {
                let points = floor.points.iter_mut().chain(floor.holes.iter_mut().flatten());
                points.for_each(|point| flip(&mut point.y));
            }
            _ => {}
        }
    }
    for mesh in level.meshes.values_mut().map(Arc::make_mut) {
        mesh.vertices.iter_mut().for_each(|vertex| flip(&mut vertex.z));
        mesh.indices.iter_mut().for_each(|corners| corners.swap(1, 2));
    }
    for field in level.heights.values_mut().map(Arc::make_mut) {
        field.samples = field.samples.rchunks(field.columns as usize).flatten().copied().collect();
    }
}

fn mirror_shape(shape: &mut Shape) {
    if let Shape::Mesh(mesh) = shape {
        flip(&mut mesh.shear.y);
        flip(&mut mesh.shear.z);
    }
}

/// Negates without making −0.
fn flip(value: &mut f32) {
    *value = 0.0 - *value;
}
