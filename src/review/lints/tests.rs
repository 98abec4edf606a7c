use super::*;
use crate::review::Review;
use crate::review::testing::{CROSSING, level};

fn findings(level: &Level) -> Vec<Finding> {
    Review::of(level).findings
}

/// Holds that the level has just that finding, and none once it is fixed. Returns the mended level.
#[track_caller]
fn mended(mut level: Level, lint: Lint, message: &str) -> Level {
    let found = findings(&level);
    assert_eq!(
        found.iter().map(|finding| (finding.lint, finding.message.as_str())).collect::<Vec<_>>(),
        [(lint, message)]
    );
    found[0].fix.clone().unwrap().change.apply(&mut level);
    level.check().unwrap();
    assert_eq!(findings(&level), []);
    level
}

fn wall(name: &str, points: &str, rest: &str) -> String {
    format!(r#"(name: "{name}", kind: Wall(points: [{points}], {rest})),"#)
}

#[test]
fn gaps_are_found_once_and_closed() {
    for thickness in ["thickness: 0", "thickness: 0.2"] {
        let in_line =
            wall("a", "(0, 0), (5, 0)", thickness) + &wall("b", "(5.004, 0), (9, 0)", thickness);
        mended(
            level(&in_line, ""),
            Lint::HairlineGap,
            "a gap of 4 mm between `a` and `b`, at (5, 0, 0)",
        );
    }
    let tee = wall("a", "(0, 0), (4.88, 0)", "") + &wall("b", "(5, -3), (5, 3)", "");
    mended(
        level(&tee, ""),
        Lint::HairlineGap,
        "a gap of 2 cm between `a` and `b`, at (4.88, 0, 0)",
    );
    let ring = wall("a", "(0, 0), (5, 0), (5, 5), (0, 5), (0, 0.01)", "thickness: 0");
    mended(level(&ring, "space: TwoD"), Lint::HairlineGap, "a gap of 1 cm in `a`, at (0, 0, 0)");
    let corner = wall("a", "(0, 0), (4, 2), (0, 4)", "thickness: 0, closed: true")
        + &wall("b", "(4.01, -5), (4.01, 9)", "thickness: 0");
    mended(
        level(&corner, ""),
        Lint::HairlineGap,
        "a gap of 1 cm between `a` and `b`, at (4, 0, 2)",
    );
    let doorway = wall("a", "(0, 0), (6, 0)", "openings: [(along: 3, width: 1.04)]")
        + r#"(name: "door", at: (3.01, 0, 0), kind: Door(width: 1.02))"#;
    mended(
        level(&doorway, ""),
        Lint::HairlineGap,
        "a gap of 2 cm between `door` and `a`, at (2.5, 0, 0)",
    );
}

#[test]
fn sound_walls_raise_no_alarm() {
    let curve: String = (0..200)
        .map(|step| format!("({}, {}),", step as f32 * 0.01, (step * step) as f32 * 1e-5))
        .collect();
    for walls in [
        wall("a", "(0, 0), (5, 0)", "") + &wall("b", "(5, 0), (5, 5)", ""),
        wall("a", "(0, 0), (4.9, 0)", "") + &wall("b", "(5, -3), (5, 3)", ""),
        wall("a", "(0, 0), (5.01, 0)", "thickness: 0")
            + &wall("b", "(5, -3), (5, 3)", "thickness: 0"),
        wall("a", "(0, 0), (5, 0)", "") + &wall("b", "(5.5, 0), (9, 0)", ""),
        wall("a", "(0, 0), (5, 0), (5, 5), (0, 0)", ""),
        wall("a", &curve, "thickness: 0"),
        wall("a", "(0, 0), (5, 0)", "")
            + &wall("b", "(5.01, 0), (9, 0)", "")
            + r#"(name: "post", at: (5, 0, 0), kind: Prop(Cylinder(radius: 0.3, height: 3)))"#,
        wall("a", "(0, 0), (5, 0)", "")
            + r#"(name: "upstairs", at: (0, 3, 0), kind: Wall(points: [(5.01, 0), (9, 0)]))"#,
    ] {
        assert_eq!(findings(&level(&walls, "")), [], "{walls}");
    }
}

#[test]
fn any_turned_gap_is_closed_by_its_fix() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..100 {
        let (yaw, gap, x) =
            (random.f32() * 360.0, 0.002 + random.f32() * 0.04, random.f32() * 200.0);
        let thickness = if random.bool() { 0.0 } else { 0.3 };
        let placed = |name: &str, points: String| {
            format!(
                r#"(name: "{name}", at: ({x}, 0, 7), yaw: {yaw}, kind: Wall(points: [{points}], thickness: {thickness})),"#
            )
        };
        let walls = placed("a", format!("(0, 0), ({}, 0)", 5.0 - gap - thickness / 2.0))
            + &placed("b", "(5, -3), (5, 3)".into());
        let level = level(&walls, "");
        mended(level.clone(), Lint::HairlineGap, &findings(&level)[0].message);
    }
}

#[test]
fn eyes_and_cameras_are_moved_out_of_bodies() {
    let pillar = r#"(name: "pillar", kind: Prop(Box(size: (1, 3, 1)))),"#;
    let eye = format!(r#"{pillar} (name: "eye", sight: "s", kind: Marker)"#);
    assert!(
        mended(level(&eye, ""), Lint::InsideBody, "the eye of `eye` is inside `pillar`").entities
            [1]
        .at
        .z < -0.5
    );
    let camera = format!(r#"{pillar} (name: "cam", at: (0, 1, 0), kind: Camera())"#);
    mended(level(&camera, ""), Lint::InsideBody, "the camera `cam` is inside `pillar`");
    mended(
        level(r#"(name: "cam", at: (0, -1, 0), kind: Camera())"#, ""),
        Lint::InsideBody,
        "the camera `cam` is under the ground",
    );

    let first_person = r#"(name: "hero", kind: Player()), (name: "cam", at: (0, 1.5, 0), kind: Camera(focus: "hero"))"#;
    let on_the_surface =
        format!(r#"{pillar} (name: "eye", at: (0, 0, -0.5), sight: "s", kind: Marker)"#);
    for sound in [first_person, &on_the_surface] {
        assert_eq!(findings(&level(sound, "")), []);
    }
}

#[test]
fn blind_viewers_are_turned_or_given_sight() {
    let facing_wall = |sweep: &str| {
        format!(r#"(name: "eye", sight: "s", {sweep} kind: Marker),"#)
            + &wall("w", "(-5, -0.3), (5, -0.3)", "")
    };
    for space in ["space: TwoD", "space: ThreeD"] {
        mended(
            level(&facing_wall(""), space),
            Lint::BlindViewer,
            "`eye` can see nothing: `w` is 20 cm in front of its eye",
        );
        assert_eq!(findings(&level(&facing_wall("sweep: (arc: 180),"), space)), []);
    }
    let skyward = r#"(name: "eye", at: (0, 6, 0), pitch: 50, sight: "s", kind: Turret()),"#;
    mended(
        level(skyward, ""),
        Lint::BlindViewer,
        "`eye` can see nothing: its view reaches no place where anyone could stand",
    );
    assert_eq!(
        findings(&level(
            &format!(r#"{skyward} (name: "drone", at: (0, 9, 30), kind: Player())"#),
            ""
        )),
        []
    );

    let mut no_range = level(r#"(name: "eye", sight: "s", kind: Marker)"#, "");
    no_range.perception.sights.values_mut().for_each(|sight| sight.range = 0.0);
    mended(no_range, Lint::BlindViewer, "`eye` can see nothing: its sight `s` has a range of 0");
}

#[test]
fn a_player_in_view_is_hidden_unless_that_is_meant() {
    let exposed = r#"(name: "gate", sight: "s", kind: Turret()), (name: "hero", at: (3, 0, -5), kind: Player())"#;
    mended(level(exposed, ""), Lint::StartsInView, "`hero` starts in view of `gate`");
    assert_eq!(findings(&level(exposed, r#"expect: [Sees("gate", "hero")]"#)), []);
}

#[test]
fn broken_references_are_respelt_or_removed() {
    for (entities, rest) in [
        (r#"(name: "t", kind: Tree("oaak"))"#, ""),
        (r#"(name: "t", kind: Tree("baobab"))"#, ""),
        (r#"(name: "eye", sight: "sniper", kind: Marker)"#, ""),
        (r#"(name: "cam", kind: Camera(focus: "nobody"))"#, ""),
        (r#"(name: "rock", kind: Prop(Mesh(file: "gone.glb")))"#, ""),
        (CROSSING, r#"expect: [Not(Sees("gate", "heor"))]"#),
        (CROSSING, r#"expect: [Sees("wall", "hero")]"#),
    ] {
        let level = level(entities, rest);
        mended(level.clone(), Lint::BrokenReference, &level.problems()[0].to_string());
    }
    let mut level = level(r#"(name: "pane", layer: "glass", kind: Marker)"#, "");
    level
        .perception
        .sights
        .values_mut()
        .for_each(|sight| sight.ignore = vec!["glas".into(), "smoke".into()]);
    mended(
        level,
        Lint::BrokenReference,
        "sight `s` names the layer `glas`, which nothing is on; did you mean `glass`?",
    );
}

#[test]
fn a_name_that_many_use_is_one_finding() {
    let three = |kind: &str| {
        ["a", "b", "c"].map(|name| format!(r#"(name: "{name}", kind: {kind}),"#)).concat()
    };
    let message = r#""a" refers to the species "oaak", which does not exist; did you mean "oak"? (2 more uses)"#;
    assert_eq!(
        mended(level(&three(r#"Tree("oaak")"#), ""), Lint::BrokenReference, message).entities.len(),
        3
    );
    let rocks = level(&(three(r#"Prop(Mesh(file: "gone.glb"))"#) + CROSSING), "");
    let message = findings(&rocks).remove(0).message;
    assert_eq!(
        mended(rocks, Lint::BrokenReference, &message).entities,
        level(CROSSING, "").entities
    );
}

#[test]
fn an_expectation_on_the_edge_is_fragile() {
    let at_range = |z: f32| {
        format!(
            r#"(name: "gate", sight: "s", kind: Turret()), (name: "hero", at: (0, 0, {z}), kind: Player())"#
        )
    };
    let expect = r#"space: TwoD, expect: [Sees("gate", "hero")]"#;
    let message = "moving `hero` 1 cm along −Z would flip the expectation that `gate` sees `hero`";
    assert_eq!(
        mended(level(&at_range(-20.395), expect), Lint::FragileExpectation, message).entities[1]
            .at
            .z,
        -20.345
    );
    assert_eq!(findings(&level(&at_range(-20.37), expect)), []);

    let lints = |expectation| findings(&level(CROSSING, &format!("expect: [{expectation}]"))).len();
    assert_eq!(lints(r#"During(2.8, 5, Sees("gate", "hero"))"#), 1);
    assert_eq!(lints(r#"Not(During(0, 2.8, Not(Sees("gate", "hero"))))"#), 1);
    assert_eq!(lints(r#"Not(During(0, 5, Not(Sees("gate", "hero"))))"#), 0);
}
