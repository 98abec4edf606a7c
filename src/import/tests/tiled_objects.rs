use glam::Vec3;

use super::tiled::map;
use super::*;
use crate::level::{Property, Role, Shape};

pub fn objects(objects: &str) -> String {
    map(&format!(r#"<objectgroup name="Things">{objects}</objectgroup>"#))
}

fn imported(text: &str) -> Level {
    Files::new().import("a.tmx", objects(text)).0
}

#[test]
fn shapes_turn_clockwise_about_their_corner() {
    for shape in [
        "",
        "<ellipse/>",
        "<capsule/>",
        r#"<polygon points="0,0 32,0 0,16"/>"#,
        r#"<polyline points="0,0 32,16"/>"#,
    ] {
        let level = imported(&format!(
            r#"<object id="1" x="32" y="16" width="32" height="16" rotation="90">{shape}</object>"#
        ));
        assert_near(&bounds(&level.entities), &[1.0, 1.0, 2.0, 3.0], 1e-6);
    }
    let circle =
        &imported(r#"<object id="7" x="16" y="0" width="16" height="16"><ellipse/></object>"#)
            .entities[0];
    assert_eq!((circle.name.as_str(), circle.at), ("ellipse_7", Vec3::new(1.5, 0.0, 0.5)));
    assert_eq!(circle.kind, Kind::Prop(Shape::Cylinder { radius: 0.5, height: 3.0 }));
}

#[test]
fn a_tile_object_stands_on_its_bottom_left_and_is_stretched_and_flipped() {
    let level =
        imported(r#"<object id="1" gid="2147483650" x="16" y="48" width="32" height="32"/>"#);
    assert_eq!(bounds(&level.entities), [2.0, 1.0, 3.0, 1.5]);
}

#[test]
fn classes_and_names_give_kinds_and_fields_become_properties() {
    let level = imported(
        r#"<object id="1" name="A &amp; &quot;B&quot;" type="Turret" x="16" y="32" rotation="90"><properties>
            <property name="hp" type="int" value="5"/><property name="rate" type="float" value="2"/>
            <property name="armed" type="bool" value="true"/><property name="note">1 &lt; 2</property>
            <property name="loot" type="class"><properties><property name="gold" type="int" value="3"/></properties></property>
        </properties><point/></object>
        <object id="2" class="guard"/><object id="3" name="PlayerStart"/><object id="4" name="camera"/>
        <object id="5" name="tree"/><object id="6" name="tree"/><object id="7" name="door" width="4" height="32"/>
        <object id="8" type="trigger" width="32" height="32"/>
        <object id="9" name="guard path"><polyline points="0,0 16,0"/></object>"#,
    );
    let roles: Vec<_> = level.entities.iter().map(|entity| entity.kind.role()).collect();
    use Role::*;
    assert_eq!(roles, [Turret, Guard, Player, Camera, Tree, Tree, Door, Marker, Marker]);
    assert!(level.entity("tree_6").is_some() && level.problems().is_empty());
    let turret = level.entity(r#"A & "B""#).unwrap();
    assert_eq!((turret.at, turret.pose().forward()), (Vec3::new(1.0, 0.0, 2.0), Vec3::Z));
    let expected = [
        ("armed".into(), Property::Bool(true)),
        ("hp".into(), Property::Integer(5)),
        ("loot".into(), Property::Text(r#"{"gold":3}"#.into())),
        ("note".into(), Property::Text("1 < 2".into())),
        ("rate".into(), Property::Number(2.0)),
    ];
    assert_eq!(turret.properties, expected.into());
    assert_eq!(Level::from_ron(&level.to_ron()).unwrap().entities, level.entities);
}

#[test]
fn an_object_goes_by_its_layer_unless_it_says_more_itself() {
    let layers = r#"<objectgroup name="Guards"><object id="1"/><object id="2" name="radio"/></objectgroup>
        <objectgroup name="Collision"><object id="3" name="ground" width="8" height="8"/>
        <object id="4" name="water" width="8" height="8"/></objectgroup>"#;
    let (level, _) = Files::new().import("a.tmx", map(layers));
    let roles: Vec<_> = level.entities.iter().map(|entity| entity.kind.role()).collect();
    assert_eq!(roles, [Role::Guard, Role::Marker, Role::Prop, Role::Marker]);
}

#[test]
fn a_template_gives_what_its_instance_leaves_out_with_paths_from_its_own_folder() {
    let files = Files::new();
    files.write(
        "art/people.tsj",
        r#"{"tilewidth": 16, "tileheight": 16, "tiles": [{"id": 1, "type": "guard"}]}"#,
    );
    files.write(
        "parts/watch.tx",
        r#"<template><tileset firstgid="1" source="..\art\people.tsj"/><object gid="2" width="16" height="16">
        <properties><property name="a" value="old"/><property name="b" value="old"/></properties></object></template>"#,
    );
    let instance = r#"<object id="1" template="parts/watch.tx" x="16" y="16" height="32">
        <properties><property name="b" value="new"/></properties></object>"#;
    let guard = &files.import("a.tmx", objects(instance)).0.entities[0];
    assert_eq!((guard.kind.role(), guard.at), (Role::Guard, Vec3::new(1.5, 0.0, 0.0)));
    let values: Vec<_> = guard.properties.values().cloned().collect();
    assert_eq!(values, ["old", "new"].map(|text| Property::Text(text.into())));
}
