use glam::Vec3;

use super::{EVERYTHING, YARD, read};
use crate::level::text::splice_level;
use crate::level::{Entity, Expectation, Kind, Level, Sight, Space, Turret};

#[track_caller]
fn edited(text: &str, edit: impl FnOnce(&mut Level)) -> String {
    let (old, mut new) = (read(text), read(text));
    edit(&mut new);
    let spliced = splice_level(text, &old, &new);
    assert_eq!(read(&spliced), new);
    spliced
}

/// The edit does to the yard just what the replacement does, with any line ends and indentation.
#[track_caller]
fn replaces(from: &str, to: &str, edit: impl Fn(&mut Level)) {
    assert_eq!(YARD.matches(from).count(), 1);
    let expected = YARD.replace(from, to);
    for (standard, other) in [("\n", "\n"), ("\n", "\r\n"), ("    ", "\t")] {
        assert_eq!(
            edited(&YARD.replace(standard, other), &edit),
            expected.replace(standard, other)
        );
    }
}

#[test]
fn moving_a_tree_changes_one_number() {
    replaces("0,  7)", "0,  8.5)", |level| level.entities[1].at.z = 8.5);
}

#[test]
fn fields_come_and_go_in_their_standard_places() {
    replaces("yaw: 90.0", "at: (1.0, 1.0, 1.0), yaw: 90.0", |level| {
        level.entities[0].at = Vec3::ONE
    });
    replaces(r#" sight: "sentry","#, "", |level| level.entities[0].sight = None);
    replaces("yaw: 90.0", "yaw: 0.0", |level| level.entities[0].yaw = 0.0);
    replaces("ThreeD,", "TwoD,", |level| level.space = Space::TwoD);
    replaces("    ],\n", "    ],\n    expect: [\n        Sees(\"a\", \"b\"),\n    ],\n", |level| {
        level.expect.push(Expectation::Sees("a".into(), "b".into()));
    });
}

#[test]
fn a_new_entity_or_profile_is_one_line() {
    replaces("    ],", "        (name: \"exit\", kind: Marker),\n    ],", |level| {
        level.entities.push(Entity::new("exit", Kind::Marker));
    });
    replaces("// slow\n", "// slow\n            \"wide\": (fov: 200.0),\n", |level| {
        level.perception.sights.insert("wide".into(), Sight { fov: 200.0, ..Sight::default() });
    });
}

#[test]
fn a_deleted_entity_takes_its_own_line_and_leaves_the_heading() {
    let line = YARD.split_inclusive('\n').find(|line| line.contains("oak_1")).unwrap();
    replaces(line, "", |level| drop(level.entities.remove(1)));
}

#[test]
fn renaming_keeps_comments_and_spelling() {
    replaces("oak_1", "elm", |level| level.entities[1].name = "elm".into());
    replaces(r#""oak_1", at: (-6,"#, r#""elm", at: (3.0,"#, |level| {
        (level.entities[1].name, level.entities[1].at.x) = ("elm".into(), 3.0);
    });
    replaces("\"sentry\":", "\"watch\":", |level| {
        let sight = level.perception.sights.remove("sentry").unwrap();
        level.perception.sights.insert("watch".into(), sight);
    });
}

#[test]
fn comments_travel_with_a_reordered_entity() {
    let text = edited(YARD, |level| level.entities.swap(1, 2));
    let mut lines: Vec<&str> = YARD.lines().collect();
    lines[11..15].rotate_right(1);
    assert_eq!(text.lines().collect::<Vec<_>>(), lines);
}

#[test]
fn a_new_entity_does_not_inherit_the_comments_of_a_deleted_one() {
    let text = edited(YARD, |level| {
        let felled = level.entities.remove(1);
        level
            .entities
            .push(Entity { at: felled.at, ..Entity::new("elm", Kind::Tree("elm".into())) });
    });
    assert!(
        text.contains("// Trees\n        (name: \"oak_2\"") && !text.contains("// old"),
        "{text}"
    );
}

#[test]
fn a_comment_never_swallows_what_is_added_after_it() {
    let text = "(version: 1, entities: [(name: \"a\", kind: Marker) // last\n])";
    let added = edited(text, |level| level.entities.push(Entity::new("b", Kind::Marker)));
    assert!(added.contains("kind: Marker), // last\n"), "{added}");
}

#[test]
fn what_plain_serde_and_ron_write_is_read_and_edited() {
    let level = read(EVERYTHING);
    let pretty = ron::ser::to_string_pretty(&level, Default::default()).unwrap();
    for plain in [ron::to_string(&level).unwrap(), pretty] {
        assert!(plain.contains("Some((") && plain.contains("Player(("));
        assert_eq!(read(&plain), level);
        edited(&plain, |level| *level = read(YARD));
    }
}

#[test]
fn an_edit_keeps_a_second_pair_of_brackets() {
    let text = YARD.replace("kind: Turret()", "sweep: Some((arc: 90),), kind: Turret(())");
    let widened = edited(&text, |level| level.entities[0].sweep.as_mut().unwrap().arc = 120.0);
    assert_eq!(widened, text.replace("arc: 90", "arc: 120.0"));

    let turret = Kind::Turret(Turret { radius: 1.0, ..Turret::default() });
    let grown = edited(&text, |level| level.entities[0].kind = turret);
    assert_eq!(grown, text.replace("Turret(())", "Turret(radius: 1.0)"));
}
