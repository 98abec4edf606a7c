use super::tiled_objects::objects;
use super::*;
use crate::import::Changes;
use crate::level::{Property, Sweep, Turret};

const GATE: &str = r#"<object id="1" name="gate" type="turret" x="16" y="16">
    <properties><property name="old" value="x"/></properties><point/></object>"#;
const MOVED_GATE: &str =
    r#"<object id="1" name="gate" type="turret" x="48" y="16"><point/></object>"#;
const CRATE: &str = r#"<object id="2" name="crate" width="16" height="16"/>"#;

fn again(files: &Files, level: Level, contents: &str) -> (Level, Changes) {
    let source = Source::read(&files.write("a.tmx", objects(contents))).unwrap();
    let choices = source.earlier_import(&level, files.folder()).unwrap().clone();
    let (level, report) = source.import_into(level, files.folder(), &choices).unwrap();
    (level, report.changes.unwrap())
}

#[test]
fn an_unchanged_file_changes_nothing() {
    let files = Files::new();
    let (level, _) = files.import("a.tmx", objects(&[GATE, CRATE].concat()));
    assert_eq!(again(&files, level.clone(), &[GATE, CRATE].concat()), (level, Changes::default()));
}

#[test]
fn what_the_file_says_is_replaced_and_what_it_cannot_say_is_kept() {
    let files = Files::new();
    let (mut level, _) = files.import("a.tmx", objects(&[GATE, CRATE].concat()));
    let gate = &mut level.entities[0];
    (gate.name, gate.yaw, gate.sweep) = ("north_gate".into(), 30.0, Some(Sweep::default()));
    gate.kind = Kind::Turret(Turret { fire_rate: 9.0, ..Turret::default() });
    gate.properties.insert("mine".into(), Property::Bool(true));
    let mut expected = gate.clone();
    expected.at.x = 3.0;
    expected.properties.remove("old");
    level.entities.insert(1, Entity::new("exit", Kind::Marker));
    level.perception.sights.get_mut("turret").unwrap().range = 4.0;

    let (level, changes) = again(&files, level, MOVED_GATE);
    assert_eq!(level.entities, [expected, Entity::new("exit", Kind::Marker)]);
    assert_eq!(level.perception.sights["turret"].range, 4.0);
    assert_eq!(changes, Changes { added: 0, changed: 1, removed: 1, kept: 1 });
}

#[test]
fn copies_and_namesakes_are_the_designers_own() {
    let files = Files::new();
    let (mut level, _) = files.import("a.tmx", objects(GATE));
    let copy = Entity { name: "gate_copy".into(), ..level.entities[0].clone() };
    level.entities.splice(..0, [copy, Entity::new("crate", Kind::Marker)]);
    for _ in 0..2 {
        level = again(&files, level, &[MOVED_GATE, CRATE].concat()).0;
        let found: Vec<_> = level
            .entities
            .iter()
            .map(|it| (it.name.as_str(), it.at.x, it.source.is_some()))
            .collect();
        assert_eq!(
            found,
            [
                ("gate_copy", 1.0, false),
                ("crate", 0.0, false),
                ("gate", 3.0, true),
                ("crate_2", 0.5, true)
            ]
        );
    }
}

#[test]
fn another_files_entities_are_left_alone() {
    let files = Files::new();
    let (level, _) = files.import("a.tmx", objects(GATE));
    let other = Source::read(&files.write("b.tmx", objects(CRATE))).unwrap();
    let (level, _) = other.import_into(level, files.folder(), &Import::default()).unwrap();
    let (level, _) = again(&files, level, "");
    assert_eq!(
        level.entities.iter().map(|it| it.source.as_deref()).collect::<Vec<_>>(),
        [Some("b.tmx#crate")]
    );
}
