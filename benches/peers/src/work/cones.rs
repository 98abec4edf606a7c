use std::hint::black_box;
use std::path::Path;

use fastrand::Rng;
use viewcone::glam::{Vec2, Vec3};
use viewcone::level::{Pose, Sight};
use viewcone::perception::{Cone, World};

use super::{EYE, TREES, clearing, with_viewer};
use crate::forest::{between, forest};
use crate::maps;
use crate::native::{self, CgalMap, Fan, Motion, Scene};
use crate::race::{Outcome, expect_agreement, race};

/// Works out a cone, with its outline and area, at each pose.
fn cones(world: &World, poses: &[Pose], areas: &mut [f32]) {
    let (viewer, mut cone) = (world.find("viewer").expect("it was added"), Cone::default());
    let mut eye = world.eye(viewer).expect("it has a sight");
    for (&pose, area) in poses.iter().zip(areas) {
        eye.set_pose(pose);
        assert!(cone.update(&eye), "every query is fresh");
        black_box(cone.outline());
        *area = cone.area();
    }
}

pub fn on_maps(folder: &Path, rng: &mut Rng) -> Vec<Outcome> {
    const QUERIES: usize = 2_000;
    let on_map = |map: &str| {
        let rings = maps::rings(folder, map);
        let edges = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        let segments: Vec<[f32; 4]> =
            edges.map(|(from, to)| [from.x, from.y, to.x, to.y]).collect();
        let (min, max) = rings[0]
            .iter()
            .fold((Vec2::MAX, Vec2::MIN), |(min, max), &corner| (min.min(corner), max.max(corner)));
        let is_on_floor = |&[x, y]: &[f32; 2]| {
            let crossed = |&&[ax, ay, bx, by]: &&[f32; 4]| {
                (ay > y) != (by > y) && x < ax + (bx - ax) * (y - ay) / (by - ay)
            };
            segments.iter().filter(crossed).count() % 2 == 1
        };
        let world = World::new(&with_viewer(
            maps::level(&rings),
            Sight { fov: 360.0, range: 1e5, ..Sight::default() },
        ))
        .expect("it is sound");
        // An eye within a hair of a wall is on it for Viewcone, and beside it for CGAL.
        let is_off_walls = |&[x, y]: &[f32; 2]| {
            [Vec3::X, Vec3::Z].iter().all(|&axis| {
                world.line_is_clear(
                    Vec3::new(x, 0.0, -y) - axis * 0.01,
                    Vec3::new(x, 0.0, -y) + axis * 0.01,
                )
            })
        };
        let anywhere =
            std::iter::repeat_with(|| [between(rng, min.x, max.x), between(rng, min.y, max.y)]);
        let eyes: Vec<[f32; 2]> =
            anywhere.filter(is_on_floor).filter(is_off_walls).take(QUERIES).collect();
        let poses: Vec<Pose> = eyes.iter().map(|&[x, y]| Pose::new([x, 0.0, -y], 0.0)).collect();

        let (cgal, mut ours, mut theirs) =
            (CgalMap::new(&segments), vec![0.0; QUERIES], vec![0.0; QUERIES]);
        let outcome = race(
            map,
            QUERIES,
            &mut || cones(&world, &poses, &mut ours),
            &mut [("CGAL", &mut || cgal.areas(&eyes, &mut theirs))],
        );
        assert!(
            ours.iter().zip(&theirs).all(|(ours, exact)| (ours / exact - 1.0).abs() < 1e-5),
            "{map}: an area differs from CGAL's"
        );
        outcome
    };
    ["pol01", "2p02", "2p01", "4p01", "sax04", "pol06", "aurora"].map(on_map).into()
}

pub fn in_forest(rng: &mut Rng) -> Outcome {
    const QUERIES: usize = 10_000;
    const RANGE: f32 = 20.0;
    let level = with_viewer(
        forest(TREES, rng),
        Sight { fov: 90.0, range: RANGE, eye: EYE, ..Sight::default() },
    );
    let (world, scene) =
        (World::new(&level).expect("it is sound"), [Scene::new(Motion::Still).with_forest(&level)]);
    let poses: Vec<Pose> = (0..QUERIES).map(|_| clearing(&world, rng)).collect();
    let eyes: Vec<[f32; 4]> =
        poses.iter().map(|pose| [pose.at.x, EYE, pose.at.z, pose.yaw.to_radians()]).collect();
    let (mut areas, mut outlines, mut fan_areas) =
        (vec![0.0; QUERIES], [[[0.0; 3]; 80]; 100], [0.0; 100]);
    let mut embree = || {
        eyes.chunks(100)
            .for_each(|eyes| native::fans(&scene, eyes, RANGE, &mut outlines, &mut fan_areas))
    };
    let outcome = race(
        "90°, 20 m, 5,700 trees",
        QUERIES,
        &mut || cones(&world, &poses, &mut areas),
        &mut [("Embree, 80-ray fan", &mut embree)],
    );

    let eye = world.eye(world.find("viewer").expect("it was added")).expect("it has a sight");
    let last_batch = poses[QUERIES - 100..].iter().zip(&outlines);
    expect_agreement(
        "cone_forest",
        last_batch.flat_map(|(&pose, fan)| ends_on_outline(eye.clone().posed(pose).cone(), fan)),
    );
    outcome
}

/// Whether each ray of a fan ends within a centimetre of the cone's outline. The fan is exact only along its rays.
pub fn ends_on_outline(cone: Cone, fan: &Fan) -> impl Iterator<Item = bool> {
    fan.iter().map(move |&end| {
        let (end, outline) = (Vec3::from(end), cone.outline());
        outline.iter().zip(outline.iter().cycle().skip(1)).any(|(&from, &to)| {
            end.distance(from.lerp(
                to,
                ((end - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0),
            )) < 0.01
        })
    })
}
