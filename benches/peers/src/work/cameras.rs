use std::collections::HashSet;
use std::hint::black_box;

use fastrand::Rng;
use viewcone::glam::Vec3;
use viewcone::level::{Lens, Occluders, Pose};
use viewcone::perception::{DrawList, Handle, Occluder, World};

use super::{TREES, add_camera, camera_behind};
use crate::forest::{between, forest, half_side, spot};
use crate::parry::{Trees, planes};
use crate::race::{Outcome, expect_agreement, race, untimed};

fn players(trees: usize, count: usize, rng: &mut Rng) -> Vec<Pose> {
    (0..count).map(|_| Pose::new(spot(rng, half_side(trees)), between(rng, 0.0, 360.0))).collect()
}

pub fn cull(count: usize, rng: &mut Rng) -> Outcome {
    let lens = Lens { far: 200.0, ..Lens::default() };
    let mut level = forest(count, rng);
    add_camera(&mut level, lens.clone(), 0);
    let (world, trees) = (World::new(&level).expect("it is sound"), Trees::new(&level));
    let poses: Vec<Pose> = players(count, if count > TREES { 300 } else { 2_000 }, rng)
        .into_iter()
        .map(camera_behind)
        .collect();
    let camera = world.cameras().next().expect("it was added");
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

/// Many cameras and their players are put in place at once, since parry has no player to move and is not charged for one.
const PAIRS: usize = 200;

pub fn occluders(method: Occluders, rng: &mut Rng) -> Outcome {
    let mut level = forest(TREES, rng);
    (0..PAIRS).for_each(|pair| {
        add_camera(&mut level, Lens { occluders: method, ..Lens::default() }, pair)
    });
    let (mut world, trees) = (World::new(&level).expect("it is sound"), Trees::new(&level));
    let poses: Vec<[Pose; 2]> = players(TREES, 50_000, rng)
        .into_iter()
        .map(|player| [player, camera_behind(player)])
        .collect();
    let pairs: Vec<[Handle; 2]> =
        world.on_layer("player").zip(world.cameras()).map(<[Handle; 2]>::from).collect();
    let mut occluders = Vec::new();
    let mut viewcone = |answer: &mut dyn FnMut(&[Occluder])| {
        for batch in poses.chunks(PAIRS) {
            untimed(|| {
                for (&entity, &pose) in pairs.as_flattened().iter().zip(batch.as_flattened()) {
                    world.set_pose(entity, pose).expect("the pose is sound");
                }
            });
            for &[_, camera] in &pairs {
                world.view(camera).expect("it is a camera").occluders_into(&mut occluders);
                answer(&occluders);
            }
        }
    };
    let parry = |[player, pose]: [Pose; 2], hits: &mut _| {
        trees.all_hits(pose.at, player.at + Vec3::Y * 0.9, hits)
    };
    let mut theirs = Vec::new();
    let outcome = race(
        "17 m, 5,700 trees",
        poses.len(),
        &mut || viewcone(&mut |ours| _ = black_box(ours)),
        &mut [("parry ray, every hit", &mut || {
            poses.iter().for_each(|&poses| parry(poses, black_box(&mut theirs)))
        })],
    );
    let mut agreements = Vec::new();
    viewcone(&mut |ours| {
        parry(poses[agreements.len()], &mut theirs);
        let has_all = theirs
            .iter()
            .all(|&tree| ours.iter().any(|occluder| occluder.entity.index() == tree as usize));
        agreements.push(has_all && (method == Occluders::Silhouette || ours.len() == theirs.len()));
    });
    expect_agreement("occluders", agreements.into_iter());
    outcome
}
