use egui::{Event, Key, Modifiers, OutputCommand};
use egui_kittest::kittest::Queryable;
use glam::Vec3;

use super::selecting::yard;
use super::{Rig, at, rig};
use crate::editor::Document;
use crate::editor::commands::clipboard;
use crate::editor::tools::Tool;
use crate::level::Kind;

fn focus_of<'a>(rig: &'a Rig, camera: &str) -> Option<&'a str> {
    let Kind::Camera(camera) = &rig.entity(camera).kind else { panic!("{camera} is no camera") };
    camera.focus.as_deref()
}

fn send(rig: &mut Rig, event: Event) {
    rig.harness.event(event);
    rig.settle();
}

#[test]
fn nudges_merge_into_one_step() {
    let mut rig = yard();
    rig.select(&["oak"]);
    [Key::ArrowRight, Key::ArrowRight, Key::ArrowUp]
        .into_iter()
        .for_each(|key| rig.key(Modifiers::NONE, key));
    assert_eq!((rig.entity("oak").at, rig.undo_all()), (at(-7.0, -0.5), 1));
}

#[test]
fn deleting_a_focus_frees_its_camera_and_undo_brings_back_both_and_the_selection() {
    let mut rig = yard();
    rig.select(&["hero", "oak"]);
    rig.key(Modifiers::NONE, Key::Delete);
    assert_eq!((rig.document().handles().len(), focus_of(&rig, "cam")), (5, None));
    rig.key(Modifiers::COMMAND, Key::Z);
    assert_eq!((rig.selected(), focus_of(&rig, "cam")), (vec!["hero", "oak"], Some("hero")));
}

#[test]
fn a_duplicated_camera_looks_at_the_duplicated_focus() {
    let mut rig = yard();
    rig.select(&["hero", "cam"]);
    rig.key(Modifiers::COMMAND, Key::D);
    assert_eq!(
        (rig.selected(), focus_of(&rig, "cam_2")),
        (vec!["hero_2", "cam_2"], Some("hero_2"))
    );
    assert_eq!(rig.entity("hero_2").at, at(1.0, -1.0));
}

#[test]
fn a_copy_brings_its_profiles_to_another_level_without_replacing_any() {
    let mut source = yard();
    source.select(&["gate", "oak", "cam"]);
    source.harness.event(Event::Copy);
    source.harness.step();
    let copied =
        source.harness.output().platform_output.commands.iter().find_map(|command| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
    let mut rig = rig(r#"perception: (sights: {"sentry": (fov: 30.0)})"#);
    rig.hover(at(5.0, 5.0));
    for _ in 0..2 {
        send(&mut rig, Event::Paste(copied.clone().unwrap()));
    }
    let level = rig.document().level();
    level.check().unwrap();
    let sights: Vec<_> =
        level.perception.sights.iter().map(|(name, sight)| (name.as_str(), sight.fov)).collect();
    assert_eq!(sights, [("sentry", 30.0), ("sentry_2", 90.0)]);
    assert_eq!(
        (rig.entity("gate_2").sight.as_deref(), rig.entity("gate_2").at),
        (Some("sentry_2"), at(9.0, 6.5))
    );
}

#[test]
fn a_pasted_mesh_is_found_from_the_other_level() {
    let mut source =
        Document::open(concat!(env!("CARGO_MANIFEST_DIR"), "/levels/hills.ron")).unwrap();
    let is_mesh = |&entity: &_| {
        matches!(source.world().kind(entity), Some(Kind::Prop(crate::level::Shape::Mesh(_))))
    };
    source.select(source.handles().iter().copied().find(is_mesh));
    let mut rig = rig("");
    send(&mut rig, Event::Paste(clipboard::copy(&source)));
    assert!(
        rig.document().level().problems().is_empty()
            && rig.document().level().placed_triangles() > 0
    );
}

#[test]
fn lines_from_a_level_file_paste_and_other_text_is_refused() {
    let mut rig = rig("");
    send(&mut rig, Event::Paste("// Two.\n(name: \"a\", at: (1, 2, 3), kind: Marker),\n(name: \"a\", kind: Player()), // Last.".into()));
    assert_eq!((rig.selected(), rig.entity("a").at), (vec!["a", "a_2"], Vec3::new(1.0, 2.0, 3.0)));
    for text in ["milk, eggs", r#"(name: "b", kind: Marker), (name: "c", scale: -1, kind: Marker)"#]
    {
        send(&mut rig, Event::Paste(text.into()));
    }
    assert_eq!(
        (rig.document().handles().len(), rig.harness.get_all_by_label_contains("Paste: ").count()),
        (2, 2)
    );
}

#[test]
fn bodies_align_and_spread_evenly() {
    let mut rig = yard();
    rig.select(&["crate", "hero", "back"]);
    rig.act("Distribute along Z");
    assert_eq!(rig.entity("hero").at, at(0.0, -4.0));
    rig.act("Align left");
    assert_eq!(["crate", "hero", "back"].map(|name| rig.entity(name).at.x), [-9.0, -9.1, -9.1]);
}

#[test]
fn renaming_refuses_a_taken_name_and_updates_references() {
    let mut rig = yard();
    rig.select(&["hero"]);
    rig.key(Modifiers::NONE, Key::F2);
    send(&mut rig, Event::Text("oak".into()));
    rig.key(Modifiers::NONE, Key::Enter);
    rig.harness.get_by_label_contains("is taken");
    send(&mut rig, Event::Text("thief".into()));
    rig.key(Modifiers::NONE, Key::Enter);
    assert_eq!((rig.selected(), focus_of(&rig, "cam")), (vec!["thief"], Some("thief")));
}

#[test]
fn the_palette_runs_what_is_typed() {
    let mut rig = yard();
    rig.key(Modifiers::COMMAND, Key::K);
    rig.key(Modifiers::NONE, Key::R);
    assert_eq!(rig.editor().tools.tool(), Tool::Select, "typing is not taken for a shortcut");
    send(&mut rig, Event::Text("rulr".into()));
    rig.key(Modifiers::NONE, Key::Enter);
    assert_eq!(rig.editor().tools.tool(), Tool::Ruler);
    rig.key(Modifiers::NONE, Key::V);
    assert_eq!(rig.editor().tools.tool(), Tool::Select);
}

#[test]
fn what_is_locked_is_neither_moved_nor_deleted() {
    let mut rig = yard();
    rig.select(&["oak", "crate"]);
    rig.editor_mut().layers.locked.insert("tree".into());
    [Key::ArrowRight, Key::Delete].into_iter().for_each(|key| rig.key(Modifiers::NONE, key));
    assert_eq!((rig.selected(), rig.entity("oak").at), (vec!["oak"], at(-8.0, 0.0)));
}
