use std::path::Path;
use std::sync::Arc;

use egui::{Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};

use super::*;
use crate::level::{Level, Perception};

#[test]
fn saving_changes_one_line_and_clears_the_mark() {
    let mut desk = Desk::new();
    desk.turn_gate(45.0);
    assert_eq!(desk.rig.editor().files.title, "• yard.ron – Viewcone");
    desk.rig.key(Modifiers::COMMAND, Key::S);
    assert_eq!(
        desk.read("yard.ron"),
        YARD.replace(r#""gate", sight"#, r#""gate", yaw: 45.0, sight"#)
    );
    assert_eq!(desk.rig.editor().files.title, "yard.ron – Viewcone");
    assert_eq!(desk.read("shared.ron"), SHARED);
}

#[test]
fn saving_takes_in_what_is_still_being_typed() {
    let mut desk = Desk::new();
    desk.rig.select(&["gate"]);
    desk.press("Yaw");
    desk.rig.harness.event(egui::Event::Text("30".into()));
    desk.rig.key(Modifiers::COMMAND, Key::S);
    assert!(desk.read("yard.ron").contains("yaw: 30.0"));
    assert!(!desk.document().is_modified());
}

#[test]
fn a_new_level_asks_for_a_name_and_joins_the_recent_files() {
    let mut desk = Desk::new();
    desk.rig.act("New 2D level");
    desk.rig.act("Save");
    desk.choose("flat");
    assert_eq!(Level::load(desk.path("flat.ron")).unwrap().space, crate::level::Space::TwoD);
    assert_eq!(
        desk.rig.editor().files.recent.paths(),
        [desk.path("flat.ron"), desk.path("yard.ron")]
    );
    ["File", "Open recent", "yard.ron"].into_iter().for_each(|name| desk.press(name));
    assert_eq!(desk.document().file().path(), Some(&*desk.path("yard.ron")));
}

#[test]
fn a_level_saved_in_another_folder_still_finds_its_config() {
    let mut desk = Desk::new();
    fs::create_dir(desk.path("deep")).unwrap();
    desk.set_shared_range("7");
    desk.rig.act("Save as…");
    desk.choose("deep/yard.ron");
    assert_eq!(
        Level::load(desk.path("deep/yard.ron")).unwrap().profiles().sights["sentry"].range,
        7.0
    );
}

#[test]
fn a_failed_save_says_why_and_leaves_the_old_file_and_the_mark() {
    let mut desk = Desk::new();
    desk.turn_gate(45.0);
    let mut permissions = desk.path("yard.ron").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("yard.ron"), permissions).unwrap();
    desk.rig.act("New level");
    desk.press("Save");
    assert!(desk.shows("The level was not saved") && desk.shows("read-only"));
    desk.press("OK");
    assert_eq!((desk.read("yard.ron"), desk.rig.entity("gate").yaw), (YARD.into(), 45.0));
    assert!(desk.document().is_modified());
}

#[test]
fn opening_another_level_asks_about_unsaved_edits() {
    for (reply, is_saved, is_opened) in
        [("Cancel", false, false), ("Discard", false, true), ("Save", true, true)]
    {
        let mut desk = Desk::new();
        desk.write("other.ron", "Level(version: 1)");
        desk.turn_gate(45.0);
        desk.open("other.ron");
        desk.press(reply);
        assert_eq!(desk.read("yard.ron") != YARD, is_saved, "{reply}");
        assert_eq!(desk.document().handles().is_empty(), is_opened, "{reply}");
    }
}

/// Asks the window to close, and returns whether the editor lets it.
fn closes(desk: &mut Desk) -> bool {
    let harness = &mut desk.rig.harness;
    harness
        .input_mut()
        .viewports
        .get_mut(&ViewportId::ROOT)
        .unwrap()
        .events
        .push(ViewportEvent::Close);
    harness.step();
    let commands = harness.output().viewport_output[&ViewportId::ROOT].commands.clone();
    harness.run_ok();
    commands.contains(&ViewportCommand::Close) || !commands.contains(&ViewportCommand::CancelClose)
}

#[test]
fn closing_asks_only_when_there_are_unsaved_edits() {
    assert!(closes(&mut Desk::new()));
    let mut desk = Desk::new();
    desk.turn_gate(45.0);
    assert!(!closes(&mut desk));
    desk.press("Cancel");
    assert!(!closes(&mut desk));
    desk.press("Save");
    assert!(desk.read("yard.ron").contains("yaw: 45.0") && closes(&mut desk));
}

#[test]
fn a_refused_file_shows_its_place_and_cause_and_replaces_nothing() {
    let mut desk = Desk::new();
    desk.write("typo.ron", "Level(version: 1,\n  entitys: [])");
    desk.rig.act("Open…");
    desk.choose("typo.ron");
    assert!(desk.shows("typo.ron:2:3: unknown field `entitys`; did you mean `entities`?"));
    assert_eq!(desk.document().handles().len(), 2);
}

#[test]
fn a_level_with_broken_references_opens_and_saves_with_nothing_dropped() {
    let broken = r#"Level(version: 1, config: "gone.ron", entities: [
        (name: "gate", sight: "sentry", kind: Turret()),
        (name: "rock", kind: Prop(Mesh(file: "gone.glb"))),
        (name: "elm", kind: Tree("elm")),
        (name: "eye", kind: Camera(focus: "nobody")),
    ], expect: [Sees("gate", "nobody")])"#;
    let mut desk = Desk::with(broken);
    assert!(desk.shows("gone.ron"));
    ["gate", "rock", "elm", "eye"].iter().for_each(|name| desk.rig.select(&[name]));
    desk.turn_gate(45.0);
    desk.rig.act("Save");
    assert_eq!(
        desk.read("yard.ron"),
        broken.replace(r#""gate", sight"#, r#""gate", yaw: 45.0, sight"#)
    );
    assert!(!desk.path("gone.ron").exists());
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_dropped_level_opens_even_when_it_is_large() {
    let mut desk = Desk::new();
    desk.write(
        "large.ron",
        &format!("Level(version: 1, name: \"Large\") /* {} */", "x".repeat(2 << 20)),
    );
    let file = Arc::new(Dropped(desk.path("large.ron")));
    desk.rig.harness.input_mut().dropped_files.push(file);
    desk.until("it opened", |desk| desk.document().level().name == "Large");
}

#[test]
fn exports_are_written_and_never_over_their_source() {
    let mut desk = Desk::new();
    for (action, file) in [
        ("Export level…", "game.ron"),
        ("Export as JSON for Unity…", "game"),
        ("Export sights and lenses…", "eyes"),
    ] {
        desk.rig.act(action);
        desk.choose(file);
    }
    assert_eq!(
        Level::from_ron(&desk.read("game.ron")).unwrap().perception.sights["sentry"].range,
        12.0
    );
    let json: serde_json::Value = serde_json::from_str(&desk.read("game.json")).unwrap();
    assert_eq!(json["entities"][1]["at"][2], 5.0);
    assert!(Perception::load(desk.path("eyes.ron")).unwrap().sights.contains_key("sentry"));
    desk.rig.act("Export level…");
    desk.choose("yard.ron");
    desk.press("Replace");
    assert!(desk.shows("Nothing was exported"));
    assert_eq!(desk.read("yard.ron"), YARD);
}

#[test]
fn an_export_follows_every_save_once_it_is_chosen() {
    let mut desk = Desk::new();
    desk.press("Browse for export on save");
    desk.choose("game.ron");
    assert_eq!(desk.document().level().export_to.as_deref(), Some("game.ron"));
    desk.turn_gate(45.0);
    desk.rig.act("Save");
    assert_eq!(Level::load(desk.path("game.ron")).unwrap().entities[0].yaw, 45.0);
}

#[test]
fn a_shared_profile_is_saved_to_its_own_file_and_can_be_undone_there() {
    let mut desk = Desk::new();
    desk.set_shared_range("7");
    assert!(desk.document().is_modified());
    desk.rig.act("Save");
    assert_eq!(
        (desk.read("shared.ron"), desk.read("yard.ron")),
        (SHARED.replace("12.0", "7.0"), YARD.into())
    );
    desk.rig.editor_mut().document.undo();
    desk.rig.act("Save");
    assert_eq!(desk.read("shared.ron"), SHARED);
}

#[test]
fn an_edit_to_a_shared_profile_outlives_the_loading_of_another_file() {
    let mut desk = Desk::new();
    desk.set_shared_range("7");
    let rock =
        crate::level::text::parse(r#"(name: "rock", kind: Prop(Mesh(file: "rock.glb")))"#).unwrap();
    desk.rig.editor_mut().edit("Place", |edit| edit.add(rock)).unwrap();
    desk.rig.act("Save");
    assert_eq!(desk.read("shared.ron"), SHARED.replace("12.0", "7.0"));
}

#[test]
fn a_handle_on_a_cone_changes_a_shared_sight_in_its_own_file() {
    let mut desk = Desk::new();
    desk.rig.editor_mut().cameras.set_top(crate::editor::TopCamera::default());
    desk.rig.select(&["gate"]);
    desk.rig.drag([0.0, 0.0, -12.0], [0.0, 0.0, -7.0]);
    desk.rig.act("Save");
    assert_eq!(
        (desk.read("shared.ron"), desk.read("yard.ron")),
        (SHARED.replace("12.0", "7.0"), YARD.into())
    );
}
