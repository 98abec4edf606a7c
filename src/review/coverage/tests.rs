use std::f64::consts::PI;
use std::fmt::Write;

use glam::{Vec2, Vec3};

use super::*;
use crate::overlay::Storey;
use crate::review::testing::{level_with_sight, on_threads};

const TURRET: &str = r#"(name: "gate", sight: "s", kind: Turret()),"#;

fn survey(level: &Level, resolution: Resolution) -> Coverage {
    Coverage::of(level, &Options { resolution, ..Options::default() }, &Progress::default())
        .unwrap()
}

fn usual(sight: &str, entities: &str, rest: &str) -> Coverage {
    survey(&level_with_sight(sight, entities, rest), Resolution::Usual)
}

fn patch(coverage: &Coverage, x: f32, z: f32) -> &Patch {
    coverage.patches.shown_at(Vec2::new(x, z), Storey::default()).unwrap()
}

#[track_caller]
fn assert_near(found: impl Into<f64>, wanted: f64, share: f64) {
    let found = found.into();
    assert!((found - wanted).abs() <= wanted * share, "{found} is not within {share} of {wanted}");
}

fn sector(degrees: f64, range: f64) -> f64 {
    PI * range * range * degrees / 360.0
}

#[test]
fn cones_of_every_size_and_width_have_their_area() {
    for (fov, range, yaw) in [
        (90.0, 10.0, 0),
        (360.0, 0.1, 0),
        (20.0, 1.0, 45),
        (1.0, 6.0, 0),
        (0.5, 30.0, 90),
        (200.0, 3.0, 17),
    ] {
        let sight = format!("fov: {fov}, range: {range}, detect: Centre");
        let coverage = usual(
            &sight,
            &format!(r#"(name: "gate", yaw: {yaw}, sight: "s", kind: Turret())"#),
            "space: TwoD",
        );
        assert_near(coverage.watched_area, sector(fov, range), 0.015);
    }
}

#[test]
fn a_sight_far_beyond_the_bodies_is_followed_to_its_end() {
    let level = level_with_sight("fov: 3, range: 900, detect: Centre", TURRET, "space: TwoD");
    assert_near(survey(&level, Resolution::Cell(16.0)).watched_area, sector(3.0, 900.0), 0.015);
}

#[test]
fn a_room_bounds_a_long_sight_and_nothing_shows_through_its_walls() {
    let room = r#"(name: "room", kind: Wall(points: [(-2, -2), (2.1, -2), (2.1, 2), (-2, 2)], closed: true, thickness: 0)),"#;
    let level = level_with_sight("fov: 360, range: 500", &format!("{TURRET}{room}"), "");
    assert_near(survey(&level, Resolution::Cell(20.0)).watched_area, 4.1 * 4.0, 0.015);
}

#[test]
fn a_body_is_seen_as_far_as_its_edge_reaches_into_the_cone() {
    let wanted = sector(90.0, 5.4) + 2.0 * 5.0 * 0.4 + sector(270.0, 0.4);
    assert_near(usual("range: 5", TURRET, "space: TwoD").watched_area, wanted, 0.015);
}

#[test]
fn a_fast_narrow_sweep_leaves_no_gaps() {
    let turret = r#"(name: "gate", sight: "s", sweep: (arc: 100, speed: 900), kind: Turret())"#;
    let coverage = usual("fov: 1, range: 6, detect: Centre", turret, "space: TwoD");
    assert_near(coverage.watched_area, sector(101.0, 6.0), 0.015);
}

#[test]
fn a_sweep_gives_each_spot_its_share_and_its_safe_window() {
    // The cycle is 6 s. Straight ahead is within the 30° for 1 s of each 3 s swing.
    let turret = r#"(name: "gate", at: (0.125, 0, 0), sight: "s", sweep: (arc: 90, speed: 30), kind: Turret())"#;
    let coverage = usual("fov: 30, range: 6, detect: Centre", turret, "space: TwoD");
    let ahead = patch(&coverage, 0.1, -4.1);
    assert_eq!(coverage.stage.cycle, 6.0);
    assert_near(ahead.share, 1.0 / 3.0, 0.03);
    assert_near(ahead.longest_safe, 2.0, 0.02);
    let watch =
        coverage.stage.watch_of(ahead.spot, Stance::Standing, &Progress::default()).unwrap();
    assert_near(watch.longest_safe(), 2.0, 0.02);
    assert!(watch.viewers[0].1.holds(3.0) && !watch.viewers[0].1.holds(1.5));
    assert!(patch(&coverage, 0.0, 3.0).is_blind());
}

#[test]
fn a_patrol_sweeps_out_its_whole_way() {
    let guard = r#"(name: "guard", sight: "s", patrol: (points: [(8, 0, 0)]), kind: Guard())"#;
    let coverage = usual("fov: 360, range: 2, detect: Centre", guard, "space: TwoD");
    assert_near(coverage.watched_area, 8.0 * 4.0 + sector(360.0, 2.0), 0.015);
}

#[test]
fn players_cast_no_shadow_and_a_moving_body_only_a_passing_one() {
    let others = r#"
        (name: "hero", at: (1, 0, -1.5), kind: Player()),
        (name: "cart", at: (0.125, 0, -2), patrol: (points: [(8.125, 0, -2)], speed: 2, waits: [0, 8]), kind: Prop(Box(size: (0.2, 2, 1)))),"#;
    let coverage = usual("range: 6, detect: Centre", &format!("{TURRET}{others}"), "space: TwoD");
    assert_near(coverage.watched_area, sector(90.0, 6.0), 0.015);
    // It stands before the turret for 8 s of its 16, and takes a fifth of a second to leave and to return.
    assert_near(patch(&coverage, 0.1, -5.0).share, 7.57 / 16.0, 0.05);
}

#[test]
fn overlapping_viewers_are_counted_and_credited() {
    let other = r#"(name: "other", yaw: 45, layer: "x", sight: "s", kind: Marker), (name: "gate", sight: "s", kind: Marker)"#;
    let coverage = usual("range: 6, detect: Centre", other, "space: TwoD");
    assert_near(coverage.watched_area, sector(135.0, 6.0), 0.015);
    assert_near(coverage.always_watched_area, sector(135.0, 6.0), 0.04);
    assert_near(coverage.viewers[0].area, sector(90.0, 6.0), 0.015);
    assert_near(coverage.viewers[1].alone, sector(45.0, 6.0), 0.02);
    assert_eq!(
        [patch(&coverage, -1.0, -4.0).viewers.len(), patch(&coverage, 1.0, -4.0).viewers.len()],
        [2, 1]
    );
}

#[test]
fn closed_rooms_are_blind_spots_of_their_own() {
    let rooms = r#"
        (name: "hall", kind: Wall(points: [(-4, -3), (4, -3), (4, 3), (-4, 3)], closed: true, thickness: 0)),
        (name: "east", kind: Wall(points: [(1, -3), (1, 3)], thickness: 0)),
        (name: "closet", kind: Wall(points: [(1, 1), (4, 1)], thickness: 0)),"#;
    let coverage = usual("fov: 360, range: 7", &format!("{TURRET}{rooms}"), "space: TwoD");
    let areas: Vec<f64> = coverage.blind_spots.iter().map(|spot| spot.area).collect();
    assert_eq!((areas, coverage.blind_area, coverage.floor_area), (vec![12.0, 6.0], 18.0, 48.0));
    assert!(coverage.blind_spots[1].at.distance(Vec3::new(2.5, 0.0, 2.0)) < 0.8);
}

#[test]
fn low_cover_hides_only_who_crouches_and_each_storey_counts() {
    let things = r#"
        (name: "hedge", kind: Wall(points: [(-5, -2), (5, -2)], height: 1.4)),
        (name: "deck", at: (0, 3, 0), kind: Floor(points: [(-1, -1), (1, -1), (1, 1), (-1, 1)])),
        (name: "lookout", at: (0, 3, 0), sight: "s", kind: Marker),"#;
    let level =
        level_with_sight("fov: 360, range: 3.5, eye: 1.4", &format!("{TURRET}{things}"), "");
    let standing = survey(&level, Resolution::Cell(0.5));
    let crouching = Coverage::on(
        standing.stage.clone(),
        Stance::Crouching,
        Resolution::Preview,
        &Progress::default(),
    )
    .unwrap();
    assert!(!patch(&standing, 0.0, -3.0).is_blind() && patch(&crouching, 0.0, -3.0).is_blind());
    let storeys = [None, Some(3.0)].map(|ceiling| {
        standing.patches.shown_at(Vec2::ZERO, Storey { floor: 0.0, ceiling }).unwrap()
    });
    assert_eq!(
        storeys.map(|patch| (patch.spot.feet.y, patch.viewers.to_vec())),
        [(3.0, vec![1]), (0.0, vec![0])]
    );
}

#[test]
fn it_agrees_with_asking_the_evaluator_at_every_step() {
    let mut random = fastrand::Rng::with_seed(8);
    for case in 0..6 {
        let mut between = |least: f32, most: f32| least + random.f32() * (most - least);
        let motion =
            ["sweep: (arc: 120, speed: 80)", "patrol: (points: [(3, 0, 1)], speed: 2)"][case % 2];
        let mut entities = format!(
            r#"(name: "v", pitch: {}, sight: "s", {motion}, kind: Guard()),"#,
            between(-25.0, 5.0)
        );
        for prop in 0..4 {
            let (x, z, height) = (between(-5.0, 5.0), between(-5.0, -1.5), between(0.8, 2.5));
            write!(entities, r#"(name: "p{prop}", at: ({x}, 0, {z}), kind: Prop(Box(size: (1, {height}, 0.5)))),"#).unwrap();
        }
        let extra =
            ["", "close: 1.5, fov_vertical: 40", "detect: Centre, offset: (0, 0, -0.5)"][case / 2];
        let level = level_with_sight(
            &format!("fov: {}, range: 6, {extra}", between(20.0, 110.0)),
            &entities,
            "",
        );
        let coverage = survey(&level, Resolution::Preview);
        let (mut gap, mut disputes, mut watched) = (0.0, 0.0, 0.0);
        for patch in coverage.patches.items.iter().step_by(13) {
            let exact = coverage
                .stage
                .watch_of(patch.spot, Stance::Standing, &Progress::default())
                .unwrap();
            gap += (exact.share() - f64::from(patch.share)).abs();
            disputes += f64::from(exact.viewers.is_empty() != patch.is_blind());
            watched += f64::from(!patch.is_blind());
        }
        assert!(
            watched > 30.0 && gap / watched < 0.02 && disputes / watched < 0.02,
            "case {case}: {gap} and {disputes} of {watched}"
        );
    }
}

#[test]
fn any_number_of_threads_gives_the_same_and_cancelling_stops_it() {
    let guard = r#"(name: "guard", at: (-2, 0, -2), sight: "s", patrol: (points: [(2, 0, -2)]), kind: Guard()),"#;
    let level = level_with_sight("range: 3", &format!("{TURRET}{guard}"), "space: TwoD");
    let [one, three] =
        [1, 3].map(|threads| on_threads(threads, || survey(&level, Resolution::Usual)));
    assert_eq!(
        (one.watched_area, one.viewers, one.patches.items),
        (three.watched_area, three.viewers, three.patches.items)
    );
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(
        Coverage::of(&level, &Options::default(), &progress).err(),
        Some(Stopped::Cancelled)
    );
}

#[test]
fn a_lane_tells_the_seconds_under_each_turret_and_where_it_is_found() {
    // It crosses the 90° at 5 m, which are 10 m wide, at 2 m/s.
    let creep =
        r#"(name: "creep", at: (-9, 0, -5), patrol: (points: [(9, 0, -5)]), kind: Player()),"#;
    let level = level_with_sight(
        "detect: Centre, awareness: (fill: 0)",
        &format!("{TURRET}{creep}"),
        "space: TwoD",
    );
    let lanes = Lane::all(&level, Stance::Standing, &Progress::default()).unwrap();
    let (viewer, found) = lanes[0].replay.first_found().unwrap();
    assert_eq!((viewer.as_str(), lanes[0].seconds()), ("gate", 9.0));
    assert_near(lanes[0].replay.exposures[0].seconds, 5.0, 0.01);
    assert_near(-found.at.x, 5.0, 0.02);
    let nobody = level_with_sight("detect: Centre", TURRET, "space: TwoD");
    let points = [Vec3::new(-9.0, 0.0, -5.0), Vec3::new(0.0, 0.0, -5.0)];
    let drawn =
        Lane::drawn(&nobody, None, &points, 1.0, Stance::Standing, &Progress::default()).unwrap();
    assert_near(drawn.replay.seconds_seen, 5.0, 0.01);
}
