//! Small scenes whose answers are known.

use glam::Vec3;

use crate::level::{Figure, Level, Pose};
use crate::perception::{Blocker, Occluder, Reason, Stance, Verdict, World, Zone};

/// A level with a viewer `eye` at the origin that faces +X and has that sight.
fn world(space: &str, sight: &str, entities: &str) -> World {
    let text = format!(
        r#"Level(version: 1, space: {space}, perception: (sights: {{"s": ({sight})}}), entities: [
            (name: "eye", yaw: -90, sight: "s", kind: Marker), {entities}])"#
    );
    World::new(&Level::from_ron(&text).unwrap()).unwrap()
}

fn verdict(world: &World, target: &str) -> Verdict {
    world.eye(world.find("eye").unwrap()).unwrap().verdict(world.find(target).unwrap()).unwrap()
}

fn words(world: &World, target: &str) -> String {
    verdict(world, target).explain(world)
}

fn area(world: &World) -> f32 {
    world.eye(world.find("eye").unwrap()).unwrap().cone().area()
}

#[test]
fn a_verdict_says_by_how_much_it_failed() {
    let entities = r#"(name: "far", at: (12.4, 0, 0), kind: Player()), (name: "aside", at: (0, 0, 4), kind: Player(radius: 2)),
        (name: "limit", at: (3, 0, -3), kind: Player()), (name: "hid", at: (8, 0, 4), kind: Player()),
        (name: "wall", kind: Wall(points: [(6, 2), (6, 5)], thickness: 0))"#;
    let centre = world("TwoD", "range: 12, detect: Centre", entities);
    assert_eq!(words(&centre, "far"), "0.4 m out of range");
    assert_eq!(words(&centre, "aside"), "45.0° outside the field of view");
    assert_eq!(words(&centre, "limit"), "seen at 4.2 m");
    assert_eq!(words(&centre, "hid"), "blocked by `wall`");
    assert!(
        matches!(verdict(&centre, "hid").reason, Reason::Blocked { metres, .. } if (metres - 5_f32.sqrt()).abs() < 1e-3)
    );
    let body = world("TwoD", "range: 11.5", entities);
    assert_eq!(words(&body, "far"), "0.5 m out of range");
    assert_eq!(words(&body, "aside"), "15.0° outside the field of view");
    assert_eq!(words(&body, "limit"), "seen at 4.2 m, 50 % exposed");
    assert_eq!(
        words(&world("TwoD", "min_exposure: 0.6", entities), "limit"),
        "only 50 % exposed, of the 60 % needed"
    );
}

#[test]
fn the_blocker_of_a_body_is_not_low_cover_in_front_of_a_wall() {
    let entities = r#"(name: "hero", at: (10, 0, 0), kind: Player()), (name: "low", kind: Wall(points: [(7, -3), (7, 3)], height: 1.2)),
        (name: "tall", kind: Wall(points: [(8, -3), (8, 3)])), (name: "later", kind: Wall(points: [(9, -3), (9, 3)]))"#;
    assert_eq!(words(&world("ThreeD", "", entities), "hero"), "blocked by `tall`");
    assert_eq!(words(&world("ThreeD", "detect: Centre", entities), "hero"), "blocked by `low`");
}

#[test]
fn no_seam_leaks_however_it_is_turned_or_rounded() {
    for (space, detect) in
        [("TwoD", "Centre"), ("TwoD", "Body"), ("ThreeD", "Centre"), ("ThreeD", "Body")]
    {
        for yaw in (0..360).step_by(7) {
            let place = |ahead: f32, aside: f32| {
                let at = Vec3::new(aside, 0.0, -ahead).rotate_y((yaw as f32).to_radians());
                format!("at: ({}, 0, {}), yaw: {yaw}", at.x, at.z)
            };
            // Side by side, and corner to corner.
            for second in [place(5.0, 0.7), place(6.4, 0.7)] {
                let (first, hero, cube) =
                    (place(5.0, -0.7), place(10.0, 0.0), "kind: Prop(Box(size: (1.4, 3, 1.4)))");
                let entities = format!(
                    r#"(name: "a", {first}, {cube}), (name: "b", {second}, {cube}), (name: "hero", {hero}, kind: Player())"#
                );
                let world = world(space, &format!("fov: 360, detect: {detect}"), &entities);
                assert!(!verdict(&world, "hero").is_seen(), "{space}, {detect}, {yaw}");
                let towards =
                    world.centre(world.find("hero").unwrap()).unwrap().with_y(0.0).normalize();
                let cone = world.eye(world.find("eye").unwrap()).unwrap().cone();
                let spike = |point: &&Vec3| {
                    point.with_y(0.0).normalize().dot(towards) > 0.9999
                        && point.with_y(0.0).length() > 8.0
                };
                assert_eq!(cone.outline().iter().find(spike), None, "{space}, {yaw}");
            }
        }
    }
}

#[test]
fn an_eye_inside_a_body_is_blind_and_one_on_a_surface_sees_outwards() {
    let players = r#"(name: "out", at: (5, 0, 0), kind: Player()), (name: "through", at: (-5, 0, 0), kind: Player())"#;
    let sight = r#"fov: 360, range: 10, ignore: ["player"]"#;
    for space in ["TwoD", "ThreeD"] {
        for shape in ["Box(size: (2, 3, 2))", "Cylinder(radius: 1, height: 3)"] {
            let inside = world(
                space,
                sight,
                &format!(r#"(name: "b", at: (-0.5, 0, 0), kind: Prop({shape})), {players}"#),
            );
            assert_eq!((area(&inside), words(&inside, "out")), (0.0, "blocked by `b`".into()));
            let on = world(
                space,
                sight,
                &format!(r#"(name: "b", at: (-1, 0, 0), kind: Prop({shape})), {players}"#),
            );
            assert!((area(&on) - 157.08).abs() < 0.01);
            assert!(verdict(&on, "out").is_seen() && !verdict(&on, "through").is_seen());
        }
        let corner =
            world(space, sight, r#"(name: "b", at: (-1, 0, 1), kind: Prop(Box(size: (2, 3, 2))))"#);
        assert!((area(&corner) - 235.62).abs() < 0.01);
    }
}

#[test]
fn a_thick_wall_is_mitred_and_its_openings_let_sight_through() {
    let room = r#"(name: "room", kind: Wall(points: [(-5, -5), (5, -5), (5, 5), (-5, 5)], thickness: 1, closed: true,
        openings: [(along: 15, width: 2, sill: 1, height: 1)])), (name: "hero", at: (8, 0, 0), kind: Player())"#;
    assert!((area(&world("ThreeD", "fov: 360, eye: 0.5", room)) - 81.0).abs() < 1e-3);
    assert!(verdict(&world("ThreeD", "eye: 1.6", room), "hero").is_seen());
    assert!(verdict(&world("TwoD", "eye: 0.5", room), "hero").is_seen());
    let world = world("ThreeD", "", room);
    assert!(!world.line_is_clear([4.9, 1.0, 6.0], [6.0, 1.0, 4.9]));
    assert!(world.line_is_clear([5.1, 1.0, 6.0], [6.0, 1.0, 5.1]));
}

#[test]
fn a_tenth_of_a_body_is_seen_through_any_slats() {
    for slats in 3..40 {
        let pitch = 1.0 / slats as f32;
        let slat = |index| {
            let (offset, width) = (index as f32 * pitch, pitch * 0.88);
            [
                format!("at: (5, {}, 0), kind: Prop(Box(size: (0.001, {width}, 4)))", offset + 0.7),
                format!("at: (5, 0, {offset}), kind: Prop(Box(size: (0.001, 4, {width})))"),
            ]
        };
        for direction in 0..2 {
            let fence: String = (-slats..=slats)
                .map(|index| format!(r#"(name: "s{index}", {}),"#, slat(index)[direction]))
                .collect();
            let world = world(
                "ThreeD",
                "",
                &format!(r#"{fence} (name: "hero", at: (8, 0, 0), kind: Player())"#),
            );
            assert!(verdict(&world, "hero").is_seen(), "{slats} slats");
        }
    }
}

#[test]
fn zones_ranges_and_the_ground_shape_what_is_seen() {
    let entities = r#"(name: "behind", at: (-1, 0, 0), kind: Player()), (name: "side", at: (1, 0, 4), kind: Player()),
        (name: "far", at: (18, 0, 0), kind: Player()), (name: "buried", at: (6, -3, 0), kind: Player())"#;
    let world =
        world("ThreeD", "detect: Centre, close: 2, peripheral: (), keep_range: 20", entities);
    assert_eq!(verdict(&world, "behind").reason, Reason::Seen(Zone::Close));
    assert_eq!(verdict(&world, "side").reason, Reason::Seen(Zone::Peripheral));
    assert_eq!(verdict(&world, "buried").blocker(), Some(Blocker::Ground));
    let (eye, far) = (world.eye(world.find("eye").unwrap()).unwrap(), world.find("far").unwrap());
    assert!(!eye.sees(far) && eye.clone().keeping().sees(far));
    // Pitched 30° down from 1.6 m, a right-angled cone meets the ground 3.2 m ahead.
    let bare = self::world("ThreeD", "", "");
    let pitched = bare
        .eye(bare.find("eye").unwrap())
        .unwrap()
        .posed(Pose { pitch: -30.0, ..Pose::default() });
    assert!((pitched.cone().area() - 3.2 * 3.2).abs() < 1e-4);
}

#[test]
fn crouching_and_doors_change_the_verdict() {
    let mut world = world(
        "ThreeD",
        "",
        r#"(name: "hero", at: (6, 0, 0), kind: Player()), (name: "door", at: (5, 0, 0), yaw: 90, kind: Door(width: 3, height: 1.1))"#,
    );
    let (hero, door) = (world.find("hero").unwrap(), world.find("door").unwrap());
    assert!(verdict(&world, "hero").is_seen());
    world.set_stance(hero, Stance::Crouching).unwrap();
    assert_eq!(verdict(&world, "hero").blocker(), Some(Blocker::Entity(door)));
    world.set_open(door, true).unwrap();
    assert_eq!(verdict(&world, "hero").exposure, 1.0);
}

#[test]
fn aim_assist_picks_the_visible_target_nearest_the_aim() {
    let world = world(
        "TwoD",
        "aim_assist: 8",
        r#"(name: "hidden", at: (12, 0, 0), kind: Player()), (name: "post", at: (6, 0, 0), kind: Prop(Cylinder(radius: 0.3, height: 3))),
        (name: "near", at: (10, 0, 1.2), kind: Player()), (name: "wide", at: (10, 0, -1.6), kind: Player())"#,
    );
    let eye = world.eye(world.find("eye").unwrap()).unwrap();
    let aim = eye.aim_assist(Vec3::X).unwrap();
    assert_eq!(world.name(aim.target), Some("near"));
    assert!(aim.direction.distance(Vec3::new(10.0, 0.0, 1.2).normalize()) < 1e-5);
    assert!((aim.error - 4.567).abs() < 0.01, "{aim:?}");
    assert_eq!(eye.aim_assist([1.0, 0.0, 0.6]), None);
}

#[test]
fn only_the_segments_in_the_way_occlude_and_never_what_is_stood_on() {
    let mut world = world(
        "ThreeD",
        "",
        r#"(name: "hero", at: (0, 1.5, 0), kind: Player()), (name: "ramp", kind: Ramp()),
        (name: "wall", kind: Wall(points: [(-9, 5), (-3, 5), (3, 5), (9, 5)], height: 9)),
        (name: "cam", at: (0, 6, 10), kind: Camera(focus: "hero", follow: Offset))"#,
    );
    let [hero, wall, camera] = ["hero", "wall", "cam"].map(|name| world.find(name).unwrap());
    assert_eq!(
        world.view(camera).unwrap().occluders(),
        [Occluder { entity: wall, segment: Some(1) }]
    );
    world.set_pose(hero, Pose::new([6.0, 0.0, 0.0], 0.0)).unwrap();
    assert_eq!(world.pose(camera).unwrap().at, Vec3::new(6.0, 4.5, 10.0));
    assert_eq!(
        world.view(camera).unwrap().occluders(),
        [Occluder { entity: wall, segment: Some(2) }]
    );
}

#[test]
fn walkers_stand_on_floors_and_are_stopped_by_walls() {
    let world = world(
        "ThreeD",
        "",
        r#"(name: "upstairs", at: (0, 3, 0), kind: Floor(points: [(-9, -9), (9, -9), (9, 9), (-9, 9)], holes: [[(-1, -3), (1, -3), (1, 3), (-1, 3)]])),
        (name: "ramp", kind: Ramp()), (name: "wall", kind: Wall(points: [(5, -5), (5, 5)], thickness: 0, height: 2))"#,
    );
    let floors =
        [[4.0, 9.0, 4.0], [4.0, 2.0, 4.0], [0.0, 9.0, 0.0], [4.0, 3.0, 4.0], [20.0, -1.0, 0.0]]
            .map(|point| world.floor_below(point));
    assert_eq!(floors, [Some(3.0), Some(0.0), Some(1.5), Some(3.0), None]);
    let in_the_way = |from: [f32; 3], to: [f32; 3]| {
        world
            .obstacle_between(from, to, &Figure::default(), None)
            .and_then(|entity| world.name(entity))
    };
    assert_eq!(in_the_way([3.0, 0.0, 0.0], [7.0, 0.0, 0.0]), Some("wall"));
    assert_eq!(in_the_way([4.6, 0.0, -4.0], [4.6, 0.0, 4.0]), None);
    assert_eq!(in_the_way([0.0, 0.0, 3.0], [0.0, 1.5, 0.0]), None);
    assert_eq!(in_the_way([3.0, 0.0, -2.0], [0.0, 0.0, -2.0]), Some("ramp"));
}
