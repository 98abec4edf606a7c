use glam::{Vec2, Vec3};

use super::*;
use crate::level::{Pixels, YAxis};
use crate::perception::Stance;
use crate::play::{LiveLevel, Recorder};

#[test]
fn a_game_may_keep_the_runtime_on_any_thread() {
    fn is_shareable<T: Send + Sync + 'static>() {}
    is_shareable::<(Simulation, LiveLevel, Recorder, Level, Event)>();
    is_shareable::<(crate::level::Error, crate::perception::WorldError)>();
}

#[test]
fn angles_run_from_x_towards_y_whichever_way_that_runs() {
    let mut random = fastrand::Rng::with_seed(1);
    for y in [YAxis::Down, YAxis::Up] {
        let pixels = Pixels { per_metre: 16.0, y };
        assert_eq!(
            pixels.to_world([32.0, 8.0]),
            Vec3::new(2.0, 0.0, if y == YAxis::Down { 0.5 } else { -0.5 })
        );
        for _ in 0..100 {
            let degrees = random.f32() * 358.0 - 179.0;
            let ahead = pixels.to_pixel(Pose::new(Vec3::ZERO, pixels.to_yaw(degrees)).forward());
            assert!(
                Vec2::from(ahead).abs_diff_eq(Vec2::from_angle(degrees.to_radians()) * 16.0, 1e-3)
            );
            assert_near(pixels.to_angle(pixels.to_yaw(degrees)), degrees.into(), 1e-3);
        }
    }
}

#[test]
fn cones_sight_and_aim_answer_in_pixels() {
    let mut game = Simulation::from_ron(
        r#"Level(version: 1, space: TwoD, pixels: (per_metre: 10, y: Up),
        perception: (sights: {"eye": (fov: 90, range: 10, aim_assist: 20)}),
        entities: [(name: "g", sight: "eye", kind: Guard()), (name: "p", kind: Player())])"#,
    )
    .unwrap();
    let (guard, player) = (game.named("g"), game.named("p"));
    game.set_pose_2d(guard, [100.0, 100.0], 90.0).unwrap();
    game.set_pose_2d(player, [100.0, 150.0], 0.0).unwrap();
    assert_eq!((game.position_2d(guard), game.angle_2d(guard)), (Some([100.0, 100.0]), Some(90.0)));
    assert!(game.sees_2d(guard, [130.0, 150.0]) && !game.sees_2d(guard, [130.0, 50.0]));
    let outline = game.cone_2d(guard);
    assert!(
        outline[0] == [100.0, 100.0]
            && outline.iter().all(|point| (100.0..=200.1).contains(&point[1]))
    );
    let (target, corrected) = game.aim_assist_2d(guard, 105.0).unwrap();
    assert_eq!(target, player);
    assert_near(corrected, 90.0, 0.1);
}

fn walk(game: &mut Simulation, way: [f32; 2]) -> Vec3 {
    let at = game.walked(game.named("p"), way).unwrap();
    game.set_pose(game.named("p"), Pose::new(at, 0.0)).unwrap();
    at
}

#[test]
fn a_wall_stops_a_walker_and_lets_it_slide_even_while_a_guard_overlaps_it() {
    let game = &mut game(
        "()",
        r#"(name: "g", at: (0, 0, -1.4), kind: Guard()), (name: "p", at: (0, 0, -1), kind: Player()),
        (name: "w", kind: Wall(points: [(-20, -2), (20, -2)], thickness: 0))"#,
    );
    assert!(walk(game, [0.0, -1.0]).z >= -1.6001);
    game.remove(game.named("g")).unwrap();
    let before = game.pose_of("p").at;
    let after = walk(game, [5.0, -5.0]);
    assert!(after.z >= -1.6001 && after.x - before.x > 4.0, "{after}");
}

#[test]
fn a_walker_climbs_a_ramp_drops_off_its_end_and_ducks_through_a_low_gap() {
    let game = &mut game(
        "()",
        r#"(name: "p", kind: Player()), (name: "ramp", at: (0, 0, -4), kind: Ramp(size: (3, 2, 6))),
        (name: "w", kind: Wall(points: [(-20, -10), (20, -10)], openings: [(along: 20, width: 3, height: 1.2)]))"#,
    );
    let player = game.named("p");
    assert_near(walk(game, [0.0, -4.0]).y, 1.0, 1e-3);
    assert_eq!(walk(game, [0.0, -4.5]).y, 0.0);
    assert!(walk(game, [0.0, -1.5]).z > -9.6);
    game.set_stance(player, Stance::Crouching).unwrap();
    assert!(game.has_headroom(player));
    let z = game.pose_of("p").at.z;
    assert_near(walk(game, [0.0, -10.0 - z]).z, -10.0, 1e-3);
    assert!(!game.has_headroom(player));
}
