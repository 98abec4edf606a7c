use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::{SeenGround, Walker};
use crate::level::{Detect, Entity, Heights, Kind, Level, Perception, Pose, Sight, Space, Terrain};
use crate::perception::{Eye, Stance, World};

const YARD: &str = r#"Level(
    version: 1,
    perception: (sights: {"sentry": (range: 10.0, eye: 1.3)}),
    species: {"oak": (trunk: Cylinder(radius: 0.3, height: 3.0), crown: Sphere(radius: 2.0), crown_base: 2.5), "bush": (crown: Sphere(radius: 0.8))},
    entities: [
        (name: "gate", at: (0.0, 0.0, 1.0), sight: "sentry", kind: Turret()),
        (name: "hero", at: (0.0, 0.0, -2.0), kind: Player()),
        (name: "hedge", kind: Wall(points: [(-5.0, -3.0), (-1.0, -4.0)], height: 1.1, thickness: 0.5)),
        (name: "house", kind: Wall(points: [(1.0, -9.0), (1.0, -5.0), (7.0, -4.0)], openings: [(along: 5.5, sill: 1.0, height: 1.0)])),
        (name: "crate", at: (40.0, 0.0, 0.0), kind: Prop(Box(size: (1.0, 1.0, 1.0)))),
    ],
)"#;

fn yard() -> Level {
    Level::from_ron(YARD).unwrap()
}

fn forest(random: &mut fastrand::Rng) -> Level {
    let mut tree = |index: usize| {
        let at = Vec3::new(random.f32() * 30.0 - 15.0, 0.0, -1.5 - random.f32() * 14.0);
        let kind = Kind::Tree(if index.is_multiple_of(3) { "bush" } else { "oak" }.into());
        Entity { at, scale: 0.7 + 0.7 * random.f32(), ..Entity::new(format!("tree_{index}"), kind) }
    };
    Level { entities: (0..20).map(&mut tree).collect(), ..yard() }
}

/// The share of verdicts that the mesh gets right, at random points ahead of the eye and within its reach.
fn agreement(world: &World, eye: &Eye, ground: &SeenGround, walker: &Walker) -> f32 {
    let (mut random, eye) = (fastrand::Rng::with_seed(7), eye.clone().past_targets());
    let (mut agreed, mut seen, points) = (0, 0, 600);
    for _ in 0..points {
        let turn = Vec2::from_angle((random.f32() - 0.5) * eye.sight().fov.to_radians() * 1.1);
        let point = eye.position().xz()
            + turn.rotate(eye.forward().xz().normalize()) * eye.reach() * random.f32().sqrt();
        let floor = world.floor_below([point.x, walker.ceiling.unwrap_or(100.0), point.y]);
        for stance in [Stance::Standing, Stance::Crouching] {
            let verdict = floor.is_some_and(|floor| {
                eye.sees_figure([point.x, floor, point.y], &walker.figure, stance)
            });
            agreed += u16::from(verdict == ground.contains(point, stance));
            seen += u16::from(verdict);
        }
    }
    assert!(
        seen > points / 10 && seen < points * 2,
        "{seen} seen: the scene shows too little to judge by"
    );
    f32::from(agreed) / f32::from(points * 2)
}

#[track_caller]
fn assert_agrees(level: &Level, pose: Pose, sight: &Sight, walker: &Walker) -> SeenGround {
    let world = World::new(level).unwrap();
    let eye = world.probe(pose, sight).unwrap();
    let mut ground = SeenGround::default();
    ground.update_roughly(&eye, walker);
    let rough = agreement(&world, &eye, &ground, walker);
    assert!(ground.update(&eye, walker));
    let exact = agreement(&world, &eye, &ground, walker);
    assert!(exact >= 0.99 && rough >= 0.95, "{exact} agree, and {rough} when rough, for {sight:?}");
    ground
}

fn sights() -> [Sight; 2] {
    [Detect::Body, Detect::Centre].map(|detect| Sight {
        range: 10.0,
        fov: 80.0,
        detect,
        ..Sight::default()
    })
}

#[test]
fn it_agrees_with_the_verdict_among_walls_windows_and_low_cover() {
    for space in [Space::ThreeD, Space::TwoD] {
        for sight in sights() {
            assert_agrees(&Level { space, ..yard() }, Pose::default(), &sight, &Walker::default());
        }
    }
}

#[test]
fn it_agrees_with_the_verdict_in_forests() {
    let mut random = fastrand::Rng::with_seed(3);
    for sight in sights() {
        assert_agrees(
            &forest(&mut random),
            Pose::default(),
            &Sight { range: 14.0, ..sight },
            &Walker::default(),
        );
    }
}

#[test]
fn it_agrees_with_the_verdict_under_a_raised_and_pitched_viewer() {
    let pose = Pose { pitch: -40.0, ..Pose::new([0.0, 3.0, 0.0], 20.0) };
    for sight in sights() {
        let ground =
            assert_agrees(&yard(), pose, &Sight { fov: 50.0, ..sight }, &Walker::default());
        assert!(
            !ground.contains([0.0, -0.2], Stance::Standing),
            "it looks over what is at its foot"
        );
    }
}

#[test]
fn it_follows_terrain() {
    let hill = |index: u32| {
        (f32::from((index % 9) as u8).sin() * f32::from((index / 9) as u8).cos() * 3e4 + 3e4) as u16
    };
    let mut level = Level { ground: false, ..Level::default() };
    level.heights.insert(
        "hills.png".into(),
        Arc::new(Heights { columns: 9, rows: 9, samples: (0..81).map(hill).collect() }),
    );
    level.entities.push(Entity::new(
        "hills",
        Kind::Terrain(Terrain { file: "hills.png".into(), size: Vec3::new(24.0, 3.2, 24.0) }),
    ));
    let low = |sight: Sight| Sight { eye: 0.5, ..sight };
    let [_, ground] = sights().map(|sight| {
        assert_agrees(&level, Pose::new([0.0, 2.3, 0.0], 0.0), &low(sight), &Walker::default())
    });
    let world = World::new(&level).unwrap();
    for [a, b, c] in ground.mesh(Stance::Standing) {
        let middle = (a + b + c) / 3.0;
        assert!((world.floor_below(middle.with_y(9.0)).unwrap() - middle.y).abs() < 0.15);
        assert!((b - a).cross(c - a).y >= -1e-5, "it faces up");
    }
}

#[test]
fn it_lies_on_the_chosen_storey() {
    let slab = r#"(name: "slab", at: (0.0, 3.0, 0.0), kind: Floor(points: [(-9.0, -6.0), (9.0, -6.0), (9.0, 3.0), (-9.0, 3.0)]))"#;
    let level = Level::from_ron(&format!("Level(version: 1, entities: [{slab}])")).unwrap();
    let [_, sight] = sights();
    let upstairs =
        assert_agrees(&level, Pose::new([0.0, 3.0, 0.0], 0.0), &sight, &Walker::default());
    assert!(upstairs.contains([0.0, -4.0], Stance::Standing));
    let downstairs = assert_agrees(
        &level,
        Pose::default(),
        &sight,
        &Walker { ceiling: Some(2.5), ..Walker::default() },
    );
    assert!(downstairs.mesh(Stance::Standing).flatten().all(|corner| corner.y == 0.0));
}

#[test]
fn patching_after_any_move_gives_the_mesh_of_a_fresh_start() {
    let (mut random, mut world) = (fastrand::Rng::with_seed(11), World::new(&yard()).unwrap());
    let (walker, sight) = (Walker::default(), Sight { range: 6.0, fov: 200.0, ..Sight::default() });
    world
        .set_perception(&Perception {
            sights: [("sentry".into(), sight)].into(),
            ..Perception::default()
        })
        .unwrap();
    let [gate, prop] = ["gate", "crate"].map(|name| world.find(name).unwrap());
    let mut patched = SeenGround::default();
    for step in 0..12 {
        let at = [random.f32() * 10.0 - 5.0, 0.0, random.f32() * 10.0 - 6.0];
        world.set_pose(prop, Pose::new(at, random.f32() * 90.0)).unwrap();
        let (eye, mut fresh) = (world.eye(gate).unwrap(), SeenGround::default());
        patched.update_roughly(&eye, &walker);
        if step < 11 {
            fresh.update_roughly(&eye, &walker);
        } else {
            while patched.refine(&eye, &walker) {}
            fresh.update(&eye, &walker);
        }
        assert!(patched.mesh(Stance::Crouching).eq(fresh.mesh(Stance::Crouching)), "at {at:?}");
    }
}

#[test]
fn in_the_open_its_area_is_the_sector() {
    let world = World::new(&Level { space: Space::TwoD, ..Level::default() }).unwrap();
    let mut ground = SeenGround::default();
    ground.update(&world.probe(Pose::default(), &sights()[1]).unwrap(), &Walker::default());
    assert!((ground.area(Stance::Standing) / (100.0 * 40.0_f32.to_radians()) - 1.0).abs() < 0.005);
}

#[test]
fn only_a_change_that_matters_makes_it_stale() {
    let level = yard();
    let mut world = World::new(&level).unwrap();
    let [gate, hero, prop] = ["gate", "hero", "crate"].map(|name| world.find(name).unwrap());
    let mut ground = SeenGround::default();
    let mut update =
        |world: &World| ground.update_roughly(&world.eye(gate).unwrap(), &Walker::default());
    assert!(update(&world) && !update(&world));
    for (entity, to, matters) in [
        (hero, vec2(1.0, -3.0), false),
        (prop, vec2(41.0, 0.0), false),
        (prop, vec2(0.0, -3.0), true),
        (gate, vec2(0.1, 1.0), true),
    ] {
        world.set_pose(entity, Pose::new([to.x, 0.0, to.y], 0.0)).unwrap();
        assert_eq!(update(&world), matters, "{:?} to {to}", world.name(entity));
    }
}
