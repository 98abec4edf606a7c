use std::path::{Path, PathBuf};

use egui::{Key, Modifiers, PointerButton};
use egui_kittest::kittest::Queryable;

use super::*;
use crate::editor::Document;
use crate::editor::play::{self, Run};
use crate::editor::testing::Rig;
use crate::editor::widgets::testing::Gestures;
use crate::level::{Kind, text};
use crate::review::check::{Against, Report, Status};

const YARD: &str = r#"Level(
    version: 1,
    perception: (sights: {"s": (range: 20.0)}),
    entities: [
        (name: "gate", sight: "s", kind: Turret()),
        (name: "hero", at: (-6, 0, -10), kind: Player(radius: 0.41)),
        (name: "wall", kind: Wall(points: [(-9, -5), (0, -5)], thickness: 0)),
        (name: "shed", at: (9, 0, 3), kind: Prop(Box(size: (2, 2, 2)))),
    ],
)"#;

/// Runs frames until the other threads have nothing more to say.
fn rest(rig: &mut Rig) {
    rig.settle();
    while rig.editor().review.is_busy() {
        std::thread::sleep(std::time::Duration::from_millis(2));
        rig.harness.step();
    }
    rig.settle();
}

fn press(rig: &mut Rig, name: &str) {
    rest(rig);
    rig.harness.press(name);
    rest(rig);
}

fn shows(rig: &Rig, words: &str) -> bool {
    rig.harness.query_all_by_label_contains(words).next().is_some()
}

fn expected(rig: &Rig) -> Vec<String> {
    rig.editor().document.level().expect.iter().map(text::line).collect()
}

fn yard_in(folder: &Path) -> (Rig, PathBuf) {
    let file = folder.join("yard.ron");
    std::fs::write(&file, YARD).unwrap();
    (Rig::of(Document::open(&file).unwrap()), file)
}

fn end_wall_at(rig: &mut Rig, x: f32) {
    let wall = rig.handle("wall");
    let lengthen = |entity: &mut crate::level::Entity| {
        if let Kind::Wall(wall) = &mut entity.kind {
            wall.points[1].x = x;
        }
    };
    rig.editor_mut().edit("Move", |edit| edit.entity(wall, lengthen));
    rest(rig);
}

/// Shows the hero 4 s into a walk that leaves the wall's cover at 2.8 s.
fn walk_into_view(rig: &mut Rig) {
    let track =
        r#"(entity: "hero", keys: [(pose: (at: (-6, 0, -10))), (t: 6, pose: (at: (6, 0, -10)))])"#;
    play::replay(
        rig.editor_mut(),
        Run { tracks: vec![text::parse(track).unwrap()], ..Run::default() },
        240,
    );
    rest(rig);
}

fn right_click(rig: &mut Rig, at: [f32; 3]) {
    rig.hover(at);
    rig.button(PointerButton::Secondary, true);
    rig.button(PointerButton::Secondary, false);
    rig.settle();
}

fn choose(rig: &mut Rig, words: &str) {
    rig.harness.get_by_label_contains(words).click();
    rest(rig);
}

#[test]
fn a_quick_fix_is_one_undo_step() {
    let mut rig = Rig::new(&YARD.replace(
        r#"(name: "shed""#,
        r#"(name: "east", kind: Wall(points: [(0.01, -5), (9, -5)], thickness: 0)), (name: "shed""#,
    ));
    press(&mut rig, "1 problem");
    press(&mut rig, "a gap of 1 cm between wall and east, at (0, 0, -5)");
    assert_eq!(rig.editor().document.selection().primary(), Some(rig.handle("wall")));
    press(&mut rig, "Close the gap");
    assert!(shows(&rig, "No problems"));
    rig.key(Modifiers::COMMAND, Key::Z);
    rest(&mut rig);
    assert!(shows(&rig, "a gap of 1 cm") && !rig.editor().document.is_modified());
}

#[test]
fn a_broken_reference_is_listed_and_mended() {
    let mut rig = Rig::new(&YARD.replace(r#"sight: "s""#, r#"sight: "sniper""#));
    rig.act("Show problems");
    press(&mut rig, "Add the sight sniper");
    assert_eq!(rig.editor().document.level().problems(), []);
}

#[test]
fn expectations_are_added_follow_edits_and_are_removed() {
    let mut rig = Rig::new(YARD);
    rig.act("Show expectations");
    press(&mut rig, "Add an expectation…");
    for name in ["About", "Being found", "throughout", "Add"] {
        press(&mut rig, name);
    }
    assert_eq!(expected(&rig), [r#"During(0.0, 10.0, Not(Finds("gate", "hero")))"#]);
    assert!(shows(&rig, "1 of 1 pass"));

    end_wall_at(&mut rig, -8.0);
    press(&mut rig, "gate has not found hero from 0 s to 10 s");
    assert!(shows(&rig, "1 failing expectation") && shows(&rig, "awareness is 100 %"));
    assert_eq!(rig.editor().play.step(), rig.editor().review.checks()[0].1.step);
    press(&mut rig, "Remove the expectation");
    assert!(expected(&rig).is_empty());
}

#[test]
fn a_right_click_keeps_a_verdict_or_its_opposite() {
    let mut rig = Rig::new(YARD);
    for entry in ["Expect: gate does not see hero", "Expect: gate sees hero"] {
        right_click(&mut rig, [-6.0, 0.0, -10.0]);
        for words in ["Keep a verdict", entry] {
            choose(&mut rig, words);
        }
    }
    assert_eq!(expected(&rig), [r#"Not(Sees("gate", "hero"))"#, r#"Sees("gate", "hero")"#]);
    assert_eq!(rig.editor().review.failures(), 1);
}

#[test]
fn a_moment_is_saved_opened_and_replayed_on_the_mended_level() {
    let folder = tempfile::tempdir().unwrap();
    let (mut rig, yard) = yard_in(folder.path());
    right_click(&mut rig, [1.0, 0.0, -5.0]);
    press(&mut rig, "Add a pin…");
    rig.harness.enter("Pin note", "Too short");
    walk_into_view(&mut rig);
    rig.key(Modifiers::NONE, Key::F9);
    rig.harness.event(egui::Event::Text("Seen too soon".into()));
    rig.key(Modifiers::COMMAND, Key::Enter);
    rest(&mut rig);

    let file = folder.path().join("bugs/yard_1.ron");
    let saved = Level::load(&file).unwrap();
    let scene = saved.scene.unwrap();
    assert_eq!(text::line(&saved.expect), r#"[At(4.0, Not(Sees("gate", "hero")))]"#);
    assert_eq!(
        (&*scene.note, scene.time, &*scene.pins[0].note),
        ("Seen too soon", 4.0, "Too short")
    );
    assert!(shows(&rig, "fails today") && !rig.editor().document.is_modified());

    press(&mut rig, "yard_1.ron   Seen too soon");
    let editor = rig.editor();
    assert_eq!((editor.document.file().path(), editor.play.step()), (Some(&*file), 240));
    assert_eq!(editor.sight_line.as_ref().unwrap().viewer, "gate");

    press(&mut rig, "Replay on today's level");
    assert!(crate::level::paths::same_file(rig.editor().document.file().path().unwrap(), &yard));
    assert_eq!((rig.editor().review.failures(), rig.editor().play.step()), (1, 240));
    end_wall_at(&mut rig, 9.0);
    assert_eq!((rig.editor().review.checks().len(), rig.editor().review.failures()), (1, 0));
    rig.act("Show bug scenes");
    rig.key(Modifiers::COMMAND, Key::S);
    rest(&mut rig);
    assert!(shows(&rig, "passes today"));
    assert_eq!(
        [Against::Itself, Against::Origin].map(|against| Report::of(&file, against).status()),
        [Status::Failed, Status::Passed]
    );
    assert!(!std::fs::read_to_string(&yard).unwrap().contains("expect"));

    press(&mut rig, "Take in the fix");
    assert_eq!(Report::of(&file, Against::Itself).status(), Status::Failed);
    rig.key(Modifiers::COMMAND, Key::S);
    assert_eq!(Report::of(&file, Against::Itself).status(), Status::Passed);
}

#[test]
fn a_verdict_of_a_recorded_run_goes_into_a_scene_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (mut rig, yard) = yard_in(folder.path());
    walk_into_view(&mut rig);
    keep::keep(rig.editor_mut(), text::parse(r#"At(3, Not(Sees("gate", "hero")))"#).unwrap());
    rest(&mut rig);
    rig.harness.enter("Scene file", "yard");
    press(&mut rig, "Save the scene");
    assert!(shows(&rig, "exists already") && expected(&rig).is_empty());
    assert_eq!(std::fs::read_to_string(yard).unwrap(), YARD);

    rig.harness.enter("Scene file", "small");
    choose(&mut rig, "Minimise:");
    press(&mut rig, "Save the scene");
    let saved = Level::load(folder.path().join("small.ron")).unwrap();
    assert_eq!((saved.entities.len(), saved.scene.unwrap().time), (2, 3.0));
}

#[test]
fn an_opened_scene_shows_its_blocker_and_is_minimised_in_one_step() {
    let scene = r#"expect: [At(2, Sees("gate", "hero"))], scene: (time: 5, view: (centre: (3, 0, 4), span: 12)), entities"#;
    let mut rig = Rig::new(&YARD.replace("entities", scene));
    rest(&mut rig);
    let editor = rig.editor();
    assert_eq!(
        (editor.play.step(), editor.document.selection().primary()),
        (120, Some(rig.handle("wall")))
    );
    assert_eq!(
        moment::viewpoint(editor),
        editor.document.level().scene.clone().unwrap().view.unwrap()
    );
    press(&mut rig, "Minimise the scene");
    assert_eq!(rig.editor().document.handles().len(), 3);
    rig.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(rig.editor().document.handles().len(), 4);
}

#[test]
fn changes_are_shown_against_the_saved_level() {
    let folder = tempfile::tempdir().unwrap();
    let (mut rig, _) = yard_in(folder.path());
    rig.act("Compare with the saved level");
    end_wall_at(&mut rig, -8.0);
    assert!(shows(&rig, "gate now sees hero"));
    rig.key(Modifiers::COMMAND, Key::S);
    rest(&mut rig);
    assert!(shows(&rig, "0 m² gained, 0 m² lost. No verdict has changed."));

    // At 4 s of the walk only a much longer wall hides the hero.
    walk_into_view(&mut rig);
    rig.editor_mut().layout.open_tab(compare::TITLE);
    end_wall_at(&mut rig, 0.0);
    assert!(shows(&rig, "the cone of gate") && !shows(&rig, "sees hero"));
    end_wall_at(&mut rig, 9.0);
    assert!(shows(&rig, "gate no longer sees hero"));
}

#[test]
fn a_level_reloaded_from_disk_is_the_saved_level() {
    let folder = tempfile::tempdir().unwrap();
    let (mut rig, file) = yard_in(folder.path());
    rig.act("Compare with the saved level");
    std::fs::write(&file, YARD.replace("(0, -5)]", "(-8, -5)]")).unwrap();
    rig.editor_mut().document = Document::open(&file).unwrap();
    rest(&mut rig);
    assert!(shows(&rig, "0 m² gained, 0 m² lost. No verdict has changed."));
}

#[test]
fn a_scene_opens_on_the_storey_that_it_was_saved_on() {
    let rig = Rig::new(
        r#"Level(version: 1, scene: (view: (centre: (0, 3, 0))), entities: [
            (name: "loft", at: (0, 3, 0), kind: Floor(points: [(-4, -4), (4, -4), (4, 4), (-4, 4)])),
            (name: "roof", at: (0, 6, 0), kind: Floor(points: [(-4, -4), (4, -4), (4, 4), (-4, 4)])),
        ])"#,
    );
    assert_eq!(rig.editor().storey, crate::overlay::Storey { floor: 3.0, ceiling: Some(6.0) });
}
