use std::collections::HashSet;
use std::hint::black_box;

use fastrand::Rng;
use viewcone::glam::Vec3;
use viewcone::level::{Lens, Occluders, Pose};
use viewcone::perception::{DrawList, World};

use super::{TREES, camera_behind, with_camera};
use crate::forest::{between, forest, half_side, spot};
use crate::parry::{Trees, planes};
use crate::race::{Outcome, expect_agreement, race};

fn players(trees: usize, count: usize, rng: &mut Rng) -> Vec<Pose> {
    (0..count).map(|_| Pose::new(spot(rng, half_side(trees)), between(rng, 0.0, 360.0))).collect()
}

pub fn cull(count: usize, rng: &mut Rng) -> Outcome {
    let lens = Lens { far: 200.0, ..Lens::default() };
    let level = with_camera(forest(count, rng), lens.clone());
    let (world, trees) = (World::new(&level).expect("it is sound"), Trees::new(&level));
    let poses: Vec<Pose> = players(count, if count > TREES { 300 } else { 2_000 }, rng)
        .into_iter()
        .map(camera_behind)
        .collect();
    let camera = world.find("camera").expect("it was added");
    let view =
        |pose| world.view(camera).expect("it is a camera").posed(pose).expect("the pose is sound");
    let (mut list, mut scanned, mut found) = (DrawList::default(), Vec::new(), Vec::new());
    let outcome = race(
        format!("{count} trees"),
        poses.len(),
        &mut || poses.iter().for_each(|&pose| view(pose).cull_into(black_box(&mut list))),
        &mut [
            ("linear scan", &mut || {
                poses.iter().for_each(|pose| {
                    trees.cull_by_scan(&planes(pose, &lens), black_box(&mut scanned))
                })
            }),
            ("parry BVH", &mut || {
                poses
                    .iter()
                    .for_each(|pose| trees.cull_by_bvh(&planes(pose, &lens), black_box(&mut found)))
            }),
        ],
    );

    // The peers test planes alone, so they also keep a few boxes beside the frustum's edges.
    let (mut ours, mut theirs, mut shared) = (0, 0, Vec::new());
    for &pose in &poses[..100] {
        trees.cull_by_bvh(&planes(&pose, &lens), &mut found);
        trees.cull_by_scan(&planes(&pose, &lens), &mut scanned);
        assert!(found.len().abs_diff(scanned.len()) <= 1, "cull: the peers differ");
        let kept: HashSet<usize> = found.iter().map(|&tree| tree as usize).collect();
        shared.extend(
            view(pose)
                .cull()
                .iter()
                .map(|(entity, _)| entity.index())
                .filter(|&index| index < count)
                .map(|tree| kept.contains(&tree)),
        );
        (ours, theirs) = (shared.len(), theirs + kept.len());
    }
    expect_agreement("cull", shared.into_iter());
    assert!(ours * 100 >= theirs * 98, "cull: {ours} drawn against {theirs}");
    outcome
}

pub fn occluders(method: Occluders, rng: &mut Rng) -> Outcome {
    let level = with_camera(forest(TREES, rng), Lens { occluders: method, ..Lens::default() });
    let (mut world, trees) = (World::new(&level).expect("it is sound"), Trees::new(&level));
    let poses: Vec<[Pose; 2]> = players(TREES, 50_000, rng)
        .into_iter()
        .map(|player| [player, camera_behind(player)])
        .collect();
    let [hero, camera] = ["hero", "camera"].map(|name| world.find(name).expect("it was added"));
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    // Viewcone pays for moving the player too; parry has no player to move.
    let mut viewcone = |[player, pose]: [Pose; 2], occluders: &mut _| {
        world.set_pose(hero, player).expect("the pose is sound");
        world
            .view(camera)
            .expect("it is a camera")
            .posed(pose)
            .expect("the pose is sound")
            .occluders_into(occluders);
    };
    let parry = |[player, pose]: [Pose; 2], hits: &mut _| {
        trees.all_hits(pose.at, player.at + Vec3::Y * 0.9, hits)
    };
    let outcome = race(
        "17 m, 5,700 trees",
        poses.len(),
        &mut || poses.iter().for_each(|&poses| viewcone(poses, black_box(&mut ours))),
        &mut [("parry ray, every hit", &mut || {
            poses.iter().for_each(|&poses| parry(poses, black_box(&mut theirs)))
        })],
    );
    let agrees = |&poses: &[Pose; 2]| {
        viewcone(poses, &mut ours);
        parry(poses, &mut theirs);
        let has_all = theirs
            .iter()
            .all(|&tree| ours.iter().any(|occluder| occluder.entity.index() == tree as usize));
        has_all && (method == Occluders::Silhouette || ours.len() == theirs.len())
    };
    expect_agreement("occluders", poses.iter().map(agrees));
    outcome
}
