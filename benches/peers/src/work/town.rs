//! A level of 500,000 triangles: rolling ground, boulders and houses.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use viewcone::glam::Vec3;
use viewcone::level::Triangles;

use crate::forest::{between, spot};

pub const HALF_SIDE: f32 = 200.0;

pub fn ground(at: Vec3) -> f32 {
    2.0 * (at.x / 23.0).sin() * (at.z / 17.0).cos() + 0.3 * (at.x / 3.1 + at.z / 4.3).sin()
}

/// Adds a grid of `columns × rows × 2` triangles, given each corner's place for u and v from 0 to 1.
fn add_sheet(mesh: &mut Triangles, [columns, rows]: [u32; 2], place: impl Fn(f32, f32) -> Vec3) {
    let first = mesh.vertices.len() as u32;
    for row in 0..=rows {
        mesh.vertices.extend(
            (0..=columns)
                .map(|column| place(column as f32 / columns as f32, row as f32 / rows as f32)),
        );
    }
    for corner in (0..rows)
        .flat_map(|row| (0..columns).map(move |column| first + row * (columns + 1) + column))
    {
        let below = corner + columns + 1;
        mesh.indices.extend([[corner, below, below + 1], [corner, below + 1, corner + 1]]);
    }
}

pub fn triangles(rng: &mut Rng) -> Triangles {
    let mut mesh = Triangles::default();
    let settled = |at: Vec3| at.with_y(ground(at));
    add_sheet(&mut mesh, [300, 300], |u, v| {
        settled((Vec3::new(u, 0.0, v) * 2.0 - 1.0) * HALF_SIDE)
    });
    for _ in 0..1_200 {
        let (at, size) =
            (settled(spot(rng, HALF_SIDE)), Vec3::from([(); 3].map(|()| between(rng, 0.5, 2.5))));
        add_sheet(&mut mesh, [12, 10], |u, v| {
            at + Vec3::Y.rotate_x(0.05 + v * (PI - 0.1)).rotate_y(u * TAU) * size
        });
    }
    for _ in 0..400 {
        let (at, radius, turn) =
            (settled(spot(rng, HALF_SIDE)), between(rng, 3.0, 7.0), between(rng, 0.0, TAU));
        // Four walls that lean in to a roof.
        let place = |u: f32, v: f32| {
            (Vec3::X * radius * (3.1 - 3.0 * v).min(1.0))
                .rotate_y(turn + u * TAU)
                .with_y(v * 8.0 - 1.0)
        };
        add_sheet(&mut mesh, [4, 10], |u, v| at + place(u, v));
    }
    assert_eq!(mesh.indices.len(), 500_000);
    mesh
}
