use super::{EVERYTHING, YARD, read};
use crate::level::text::{full_document, line, parse, reformat};
use crate::level::{Entity, Kind, Level, Property, Sight};

#[test]
fn defaults_are_left_out() {
    assert_eq!(Level::default().to_ron(), "Level(\n    version: 1,\n)\n");
    assert_eq!(line(&Sight::default()), "()");
    let mut hero = Entity::new("hero", Kind::Player(Default::default()));
    hero.properties
        .extend([("hp".into(), Property::Integer(3)), ("x".into(), Property::Number(3.0))]);
    assert_eq!(line(&hero), r#"(name: "hero", properties: {"hp": 3, "x": 3.0}, kind: Player())"#);
}

#[test]
fn every_feature_survives_being_written() {
    let level = read(EVERYTHING);
    assert_eq!(read(&level.to_ron()), level);
    assert_eq!(read(&full_document(&level)), level);
    assert_eq!(reformat(&level.to_ron()), level.to_ron());
    for entity in &level.entities {
        assert!(level.to_ron().contains(&format!("\n        {},\n", line(entity))));
    }
}

#[test]
fn any_name_stays_text() {
    for name in [
        "a\"), (name: \"b",
        "back\\slash\\",
        "// no",
        "/* no",
        "two\r\nlines\0\u{1b}",
        "नमस्ते",
        "\u{feff}'",
    ] {
        let level = Level { entities: vec![Entity::new(name, Kind::Marker)], ..Level::default() };
        assert_eq!(read(&level.to_ron()), level);
        assert_eq!(level.to_ron().lines().count(), 6);
    }
    assert_eq!(line("नमस्ते"), "\"नमस्ते\"");
    assert_eq!(parse::<f32>(&line(&1e-30_f32)).unwrap(), 1e-30);
}

#[test]
fn formatting_keeps_comments_and_spelling() {
    let untidy = r#"// The yard.
Level ( version:1,space:ThreeD , // or TwoD
  perception:(sights:{"sentry":(
  fov:90,
  range:12.0,
  ) // slow
  }),entities:[(name:"gate",yaw:90.0,sight:"sentry",kind:Turret( )),



// Trees
(name:"oak_1",at:(-6,0,7),/* big */scale:1.20,kind:Tree("oak")),   // old
(name:"oak_2",at:(2.0,0.0,7.0),kind:Tree("oak"))])"#;
    let tidy = YARD.replace("0,  7", "0, 7");
    assert_eq!(reformat(untidy), tidy);
    assert_eq!(reformat(&untidy.replace('\n', "\r\n")), tidy.replace('\n', "\r\n"));
    assert_eq!(reformat(EVERYTHING), EVERYTHING);
}
