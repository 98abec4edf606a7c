use glam::{DVec2, DVec3, Vec3};

use super::reference::{Tally, Viewer, distance_to_ring, pieces, seeds};
use super::scenes::scene;
use crate::level::{ConeStyle, Sight, Space};
use crate::perception::{Cone, ConeMesh, World};

fn is_off_the_outline(cone: &Cone, point: DVec3) -> bool {
    distance_to_ring(
        point,
        &cone.outline().iter().map(|corner| corner.as_dvec3()).collect::<Vec<_>>(),
    ) > 0.01
}

#[test]
fn the_cone_holds_just_the_points_of_its_plane_that_are_seen() {
    let (mut against_reference, mut against_sight) = (Tally::default(), Tally::default());
    for seed in seeds(140) {
        let (level, mut dice) = scene(seed);
        let (world, pieces) = (World::new(&level).unwrap(), pieces(&level, level.space));
        for _ in 0..4 {
            let (pose, sight) = (dice.eye_pose(&level), dice.sight());
            let (eye, viewer) =
                (world.probe(pose, &sight).unwrap(), Viewer::new(&level, &pieces, &pose, &sight));
            let cone = eye.cone();
            for round in 0..90 {
                let flat = DVec2::from_angle(dice.between(0.0, 7.0).into())
                    * f64::from(dice.between(0.0, 1.0).powi(2) * 30.0);
                let point = viewer.eye + viewer.turn * DVec3::new(flat.x, 0.0, flat.y);
                if !is_off_the_outline(&cone, point) {
                    continue;
                }
                let (inside, case) =
                    (cone.contains(point.as_vec3()), || format!("seed {seed}, {pose:?}, {point}"));
                if round < 30 {
                    against_reference.check(viewer.sees(point, None), inside, case);
                }
                if level.space == Space::TwoD {
                    against_sight.check(Some(eye.sees_point(point.as_vec3())), inside, case);
                }
            }
        }
    }
    against_reference.expect_at_least(1500);
    against_sight.expect_at_least(2500);
}

#[test]
fn the_area_is_what_a_very_fine_fan_finds() {
    for seed in seeds(40) {
        let (level, mut dice) = scene(seed);
        let world = World::new(&level).unwrap();
        let sight = Sight { close: None, peripheral: None, range: 14.0, ..dice.sight() };
        let eye = world.probe(dice.pose(), &sight).unwrap();
        let (exact, fan) = (eye.cone().area(), eye.ray_fan(20_000).area());
        assert!((exact - fan).abs() <= exact * 0.001 + 0.1, "seed {seed}: {exact} against {fan}");
    }
}

fn areas(mesh: &ConeMesh) -> impl Iterator<Item = f32> {
    mesh.indices.chunks(3).map(|corners| {
        let [a, b, c] =
            [0, 1, 2].map(|corner| Vec3::from(mesh.positions[corners[corner] as usize]));
        (b - a).cross(c - a).dot(mesh.normals[0].into()) / 2.0
    })
}

#[test]
fn the_mesh_covers_the_cone_and_keeps_to_its_cap() {
    for seed in seeds(150) {
        let (level, mut dice) = scene(seed);
        let (world, pose, sight) = (World::new(&level).unwrap(), dice.pose(), dice.sight());
        let eye = world.probe(pose, &sight).unwrap();
        let (cone, mesh) = (eye.cone(), eye.cone().mesh());
        let perimeter: f32 = mesh
            .positions
            .windows(2)
            .map(|pair| Vec3::from(pair[0]).distance(pair[1].into()))
            .sum();
        assert!((areas(&mesh).sum::<f32>() - cone.area()).abs() <= perimeter * 0.01, "seed {seed}");
        assert!(areas(&mesh).all(|area| area > -1e-3), "seed {seed}: a triangle faces down");
        for (&position, &uv) in mesh.positions.iter().zip(&mesh.uvs) {
            let from_uv = (glam::Vec2::from(uv) - 0.5).length() * 2.0 * eye.reach();
            assert!(
                (from_uv - eye.position().distance(position.into())).abs() < 1e-3,
                "seed {seed}"
            );
        }
        for most in [4, 40] {
            let capped = Sight {
                cone: ConeStyle { max_triangles: Some(most), ..sight.cone },
                ..sight.clone()
            };
            let mesh = world.probe(pose, &capped).unwrap().cone().mesh();
            assert!(mesh.indices.len() <= most as usize * 3, "seed {seed}");
            assert!(
                most < 40 || (areas(&mesh).sum::<f32>() - cone.area()).abs() <= cone.area() * 0.05,
                "seed {seed}"
            );
        }
    }
}
