use std::sync::Arc;

use glam::Vec3;

use super::*;
use crate::level::Heights;
use crate::perception::World;
use crate::play::{Schedule, step_at};

fn schedule(entities: &str) -> Schedule {
    let level = Level::from_ron(&format!("Level(version: 1, entities: [{entities}])")).unwrap();
    Schedule::of(&level.entities[0], &World::new(&level).unwrap())
}

#[test]
fn a_sweep_turns_left_first_and_pauses_at_each_end() {
    let sweep =
        schedule(r#"(name: "t", yaw: 10, sweep: (arc: 90, speed: 30, pause: 1), kind: Turret())"#);
    assert_eq!(sweep.sweep_period(), Some(8.0));
    let yaws = [0.0, 1.0, 1.5, 2.5, 3.0, 4.0, 5.5, 6.5, 7.0, 8.0, 8001.0]
        .map(|time| sweep.pose_at(time).yaw);
    assert_eq!(yaws, [10.0, 40.0, 55.0, 55.0, 40.0, 10.0, -35.0, -35.0, -20.0, 10.0, 40.0]);
}

#[test]
fn a_patrol_goes_through_its_points_and_back_facing_the_way_it_walks() {
    let patrol = schedule(
        r#"(name: "g", yaw: 33, patrol: (points: [(4, 0, 0), (4, 0, 3)], speed: 2), kind: Guard())"#,
    );
    assert_eq!(patrol.patrol_period(), Some(6.0));
    assert_eq!(patrol.pose_at(0.0), Pose::new([0.0, 0.0, 0.0], -90.0));
    assert_eq!(patrol.pose_at(601.0), Pose::new([2.0, 0.0, 0.0], -90.0));
    assert_eq!(
        (patrol.pose_at(3.0).at, patrol.pose_at(3.0).forward()),
        (Vec3::new(4.0, 0.0, 2.0), Vec3::Z)
    );
    assert!(patrol.pose_at(4.75).at.abs_diff_eq(Vec3::new(2.0, 0.0, 1.5), 1e-6));
}

#[test]
fn a_patrol_waits_and_then_turns_on_the_spot() {
    let patrol = schedule(
        r#"(name: "g", patrol: (points: [(0, 0, -4), (-4, 0, -4), (-4, 0, 0)], waits: [1], turn_speed: 90), kind: Guard())"#,
    );
    assert_eq!(patrol.patrol_period(), Some(8.0 + 1.0 + 4.0));
    assert_eq!(patrol.pose_at(2.9), Pose::new([0.0, 0.0, -4.0], 0.0));
    assert_eq!(patrol.pose_at(3.5), Pose::new([0.0, 0.0, -4.0], 45.0));
    assert_eq!(patrol.pose_at(5.0), Pose::new([-2.0, 0.0, -4.0], 90.0));
}

#[test]
fn a_patrol_that_leads_nowhere_stands_still() {
    for points in ["[]", "[(1, 0, 1), (1, 0, 1)]"] {
        let patrol = schedule(&format!(
            r#"(name: "g", at: (1, 0, 1), yaw: 5, patrol: (points: {points}), kind: Guard())"#
        ));
        assert!(patrol.is_still());
        assert_eq!(patrol.pose_at(3.0), Pose::new([1.0, 0.0, 1.0], 5.0));
    }
}

#[test]
fn a_world_is_as_its_simulation_at_time_0() {
    let (world, game) = (World::new(&yard()).unwrap(), Simulation::new(&yard()).unwrap());
    assert!(world.entities().all(|entity| world.pose(entity) == game.world().pose(entity)));
}

#[test]
fn a_walker_follows_a_ramp_and_a_floor_but_flies_where_nothing_joins_the_points() {
    let building = r#"(name: "ramp", at: (0, 0, -7), kind: Ramp(size: (2, 3, 6))),
        (name: "floor", at: (0, 3, 0), kind: Floor(points: [(-9, -10), (9, -10), (9, -20), (-9, -20)]))"#;
    let height_at = |x: f32, share: f64| {
        let walker = schedule(&format!(
            r#"(name: "g", at: ({x}, 0, 0), patrol: (points: [({x}, 3, -16)]), kind: Guard()), {building}"#
        ));
        walker.pose_at(walker.patrol_period().unwrap() / 2.0 * share).at.y
    };
    assert_near(height_at(0.0, 2.0 / 16.0), 0.0, 1e-3);
    assert_near(height_at(0.0, 7.0 / 16.0), 1.5, 1e-3);
    assert_near(height_at(0.0, 12.0 / 16.0), 3.0, 1e-3);
    assert_near(height_at(0.0, 2.0 - 7.0 / 16.0), 1.5, 1e-3);
    assert_near(height_at(5.0, 0.25), 0.75, 1e-3);
}

#[test]
fn a_walker_goes_over_a_hill_to_a_point_typed_under_it() {
    let mut level = Level::from_ron(
        r#"Level(version: 1, entities: [
        (name: "g", at: (-10, 0, 1), patrol: (points: [(5, 0, 1)]), kind: Guard()),
        (name: "hill", kind: Terrain(file: "hill", size: (20, 4, 20))),
    ])"#,
    )
    .unwrap();
    level.heights.insert(
        "hill".into(),
        Arc::new(Heights { columns: 3, rows: 2, samples: [0, u16::MAX, 0].repeat(2) }),
    );
    let mut game = Simulation::new(&level).unwrap();
    for _ in 0..900 {
        game.step();
        let at = game.pose_of("g").at;
        assert_near(at.y, f64::from(4.0 - 0.4 * at.x.abs()), 0.03);
    }
}

#[test]
fn a_plain_turret_keeps_to_its_sweep_whomever_it_finds() {
    let mut game = game(
        "(fov: 30, awareness: (fill: 0))",
        r#"(name: "t", sight: "eye", sweep: (arc: 90, speed: 30), kind: Turret()), (name: "p", at: (0, 0, -2), kind: Player())"#,
    );
    assert_eq!(game.run_for(90, EventKind::Found).len(), 1);
    assert_eq!(game.pose_of("t").yaw, 45.0);
    game.skip_to(step_at(86_399.0));
    assert_eq!(game.pose_of("t").yaw, -30.0);
}

#[test]
fn a_game_takes_a_patrol_over_and_hands_it_back() {
    let mut game = game("()", r#"(name: "g", patrol: (points: [(8, 0, 0)]), kind: Guard())"#);
    game.put("g", 0.0, 5.0);
    game.advance(1.0);
    assert_eq!(game.pose_of("g").at.z, 5.0);
    game.release(game.named("g"));
    game.advance(1.0);
    assert_eq!(game.pose_of("g").at, Vec3::new(4.0, 0.0, 0.0));
}
