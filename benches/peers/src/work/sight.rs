use std::ops::Range;
use std::sync::Arc;

use fastrand::Rng;
use viewcone::glam::Vec3;
use viewcone::level::{Entity, Kind, Level, MeshRef, Pose, Shape};
use viewcone::perception::World;

use super::{EYE, TREES, town};
use crate::forest::{between, forest, half_side, spot};
use crate::native::{self, Motion, Scene};
use crate::race::{Outcome, expect_agreement, race};

const QUERIES: usize = 200_000;

/// Two places on the ground up to 30 m apart.
fn span(rng: &mut Rng, half: f32) -> [Vec3; 2] {
    let from = spot(rng, half);
    [from, from + Pose::new(from, between(rng, 0.0, 360.0)).forward() * between(rng, 1.0, 30.0)]
}

fn run(case: &str, world: &World, scene: Scene, lines: &[[Vec3; 2]]) -> Outcome {
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    let mut viewcone = || {
        ours.clear();
        ours.extend(lines.iter().map(|&[from, to]| world.line_is_clear(from, to)));
    };
    let outcome = race(
        case,
        lines.len(),
        &mut viewcone,
        &mut [("Embree", &mut || native::lines_are_clear(&[scene], lines, &mut theirs))],
    );
    expect_agreement(case, ours.iter().zip(&theirs).map(|(ours, theirs)| ours == theirs));
    outcome
}

pub fn in_forest(rng: &mut Rng) -> Vec<Outcome> {
    let level = forest(TREES, rng);
    let (world, scene) =
        (World::new(&level).expect("it is sound"), Scene::new(Motion::Still).with_forest(&level));
    let mut case = |name: &str, heights: [Range<f32>; 2]| {
        let line = || {
            let ends = span(rng, half_side(TREES));
            [0, 1].map(|end| ends[end].with_y(between(rng, heights[end].start, heights[end].end)))
        };
        // Embree's trees are hollow, so no line starts or ends inside one.
        let is_outside = |ends: &[Vec3; 2]| ends.iter().all(|&end| world.line_is_clear(end, end));
        run(
            name,
            &world,
            scene,
            &std::iter::repeat_with(line).filter(is_outside).take(QUERIES).collect::<Vec<_>>(),
        )
    };
    vec![
        case("eye to chest", [EYE..EYE, 0.9..0.9]),
        case("ends 0.5 to 8 m high", [0.5..8.0, 0.5..8.0]),
    ]
}

pub fn in_town(rng: &mut Rng) -> Outcome {
    let triangles = Arc::new(town::triangles(rng));
    let scene = Scene::new(Motion::Still).with_mesh(&triangles);
    let level = Level {
        ground: false,
        entities: vec![Entity::new("town", Kind::Prop(Shape::Mesh(MeshRef::new("town"))))],
        meshes: [("town".into(), triangles)].into(),
        ..Level::default()
    };
    let line = |_| {
        let [from, to] = span(rng, town::HALF_SIDE - 30.0);
        [from.with_y(town::ground(from) + EYE), to.with_y(town::ground(to) + 0.9)]
    };
    run(
        "500,000 triangles",
        &World::new(&level).expect("it is sound"),
        scene,
        &(0..QUERIES).map(line).collect::<Vec<_>>(),
    )
}
