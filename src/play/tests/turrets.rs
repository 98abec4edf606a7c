use super::*;
use crate::geometry::angle;

fn turret(settings: &str) -> Simulation {
    let entities = format!(
        r#"(name: "t", sight: "eye", sweep: (arc: 40, speed: 10), kind: Turret({settings})),
        (name: "p", at: (0, 0, 50), kind: Player()), (name: "door", at: (-4, 0, 0), yaw: 90, kind: Door(width: 4, open: true))"#
    );
    game("(fov: 200, eye: 0.9, awareness: (fill: 0, drain: 1))", &entities)
}

#[test]
fn a_turret_tracks_at_its_rate_shoots_once_aimed_and_goes_back_to_its_sweep() {
    let (mut game, mut undisturbed) = (turret("turn_rate: 60, fire_rate: 4"), turret(""));
    game.put("p", -8.0, 0.0);
    assert_eq!(game.run_for(61, EventKind::Shot), []);
    assert_near(game.pose_of("t").yaw, 60.0, 0.2);
    assert_eq!(game.target(game.named("t")), Some(game.named("p")));
    let shots = game.run_for(120, EventKind::Shot);
    assert_near(game.pose_of("t").yaw, 90.0, 1e-3);
    assert_eq!(shots.len(), 7);
    assert!(shots.windows(2).all(|pair| pair[1].step - pair[0].step == 15));

    game.set_open(game.named("door"), false).unwrap();
    assert_eq!(game.run_for(59, EventKind::Shot), []);
    assert_near(game.pose_of("t").yaw, 90.0, 1e-3);
    for _ in 0..200 {
        let before = game.pose_of("t").yaw;
        game.step();
        assert_near(angle::wrap((game.pose_of("t").yaw - before).into()), 0.0, 70.001 / 60.0);
    }
    undisturbed.seek(game.steps());
    assert_eq!((game.pose_of("t"), game.target(game.named("t"))), (undisturbed.pose_of("t"), None));
}

#[test]
fn a_turret_holds_its_fire_at_the_limits_of_its_mount() {
    let mut game = turret("turn_rate: 200, traverse: 100, elevation: 10");
    game.put("p", -8.0, 0.0);
    assert_eq!(game.run_for(120, EventKind::Shot), []);
    assert_near(game.pose_of("t").yaw, 50.0, 1e-3);
    game.set_pose(game.named("p"), Pose::new([0.0, 6.0, -6.0], 0.0)).unwrap();
    assert_eq!(game.run_for(120, EventKind::Shot), []);
    assert_near(game.pose_of("t").pitch, 10.0, 1e-3);
}

#[test]
fn a_fire_rate_holds_between_whole_steps() {
    for (rate, expected) in [(0.0, 0), (7.0, 70), (45.0, 450), (1000.0, 600)] {
        let mut game = turret(&format!("fire_rate: {rate:?}"));
        game.put("p", 0.0, -5.0);
        assert_eq!(game.run_for(600, EventKind::Shot).len(), expected, "at {rate} a second");
    }
}
