use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use glam::Vec3;

use super::session::{Run, Session};
use crate::editor::Document;
use crate::editor::testing::Rig;
use crate::level::{Expectation, Level, Pose};
use crate::perception::Stance;
use crate::play::{Recorder, Simulation};

const YARD: &str = r#"Level(
    version: 1,
    perception: (sights: {"eye": (fov: 40, range: 12, detect: Centre, awareness: (fill: 0.1))}),
    entities: [
        (name: "hero", at: (-5, 0, 0), kind: Player()),
        (name: "turret", at: (0, 0, 6), sight: "eye", kind: Turret(turn_rate: 90)),
        (name: "guard", at: (-8, 0, -6), patrol: (points: [(8, 0, -6)]), kind: Guard()),
        (name: "wall", at: (0, 0, -2), kind: Wall(points: [(-8, 0), (8, 0)])),
        (name: "cam", at: (-5, 4, -8), yaw: 180, kind: Camera(focus: "hero", follow: Offset)),
    ],
)"#;

/// Frames last a twentieth of a second.
impl Rig {
    fn session(&self) -> &Session {
        self.editor().play.session.as_ref().unwrap()
    }

    fn shown(&self, name: &str) -> Pose {
        let world = self.editor().shown_world();
        world.pose(world.find(name).unwrap()).unwrap()
    }

    fn hold(&mut self, key: Key, steps: u64) {
        self.harness.key_down(key);
        let until = self.editor().play.step() + steps;
        self.run_until(|rig| rig.editor().play.step() >= until);
        self.harness.key_up(key);
        self.harness.step();
    }

    fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..2000 {
            self.harness.step();
            if is_done(self) {
                return;
            }
        }
        panic!("it never came to that");
    }

    fn finish_evaluating(&mut self) {
        self.run_until(|rig| rig.session().log.end > rig.session().length);
        self.settle();
    }

    fn move_wall(&mut self, z: f32) {
        let wall = self.handle("wall");
        self.editor_mut().edit("Move", |edit| edit.entity(wall, |wall| wall.at.z = z)).unwrap();
        self.finish_evaluating();
    }

    /// Takes the hero into the turret's view, and pauses.
    fn walk_into_view() -> Self {
        let mut rig = Self::new(YARD);
        rig.key(Modifiers::NONE, Key::F5);
        rig.hold(Key::D, 100);
        rig.key(Modifiers::NONE, Key::Escape);
        rig.finish_evaluating();
        rig
    }
}

#[test]
fn playing_moves_a_copy_and_leaves_the_level_alone() {
    let mut rig = Rig::new(YARD);
    let revision = rig.editor().document.revision();
    rig.key(Modifiers::NONE, Key::Space);
    rig.run_until(|rig| rig.editor().play.step() >= 30);
    rig.key(Modifiers::NONE, Key::Space);
    let step = rig.editor().play.step();
    rig.key(Modifiers::NONE, Key::Period);
    rig.finish_evaluating();
    assert_eq!(rig.editor().play.step(), step + 1);
    assert!((rig.shown("guard").at.x - (-8.0 + (step + 1) as f32 / 30.0)).abs() < 1e-5);
    rig.harness.try_run().expect("a paused window comes to rest");

    rig.act("Stop");
    assert_eq!(rig.shown("guard").at.x, -8.0);
    assert_eq!(rig.editor().document.revision(), revision);
}

#[test]
fn the_keyboard_walks_and_crouches_a_player_whom_walls_stop() {
    let mut rig = Rig::new(YARD);
    rig.key(Modifiers::NONE, Key::F5);
    rig.hold(Key::W, 60);
    assert!((-1.5001..-1.4).contains(&rig.shown("hero").at.z), "{:?}", rig.shown("hero"));
    rig.key(Modifiers::NONE, Key::C);
    assert_eq!(rig.editor().shown_world().stance(rig.handle("hero")), Some(Stance::Crouching));
    rig.act("Go to the start");
    assert_eq!(rig.shown("hero").at, Vec3::new(-5.0, 0.0, 0.0));
    assert!(!rig.editor().document.is_modified());
}

#[test]
fn aim_assist_turns_the_player_onto_a_turret() {
    let mut rig = Rig::new(YARD);
    rig.key(Modifiers::NONE, Key::F5);
    rig.hover([-2.1, 0.0, 3.0]);
    rig.harness.event(egui::Event::ModifiersChanged(Modifiers::SHIFT));
    rig.settle();
    let exact = rig.shown("hero").looking_at([0.0, 0.0, 6.0]).yaw;
    assert!((rig.shown("hero").yaw - exact).abs() < 0.1, "{:?}", rig.shown("hero"));
}

#[test]
fn an_edit_evaluates_the_same_run_again() {
    let mut rig = Rig::walk_into_view();
    let (pair, hero) = ((rig.handle("turret"), rig.handle("hero")), rig.shown("hero"));
    let before = rig.session().log.pairs[&pair].clone();
    assert!(!before.shots.is_empty() && rig.shown("turret").pitch < 0.0);

    rig.move_wall(3.0);
    assert!(rig.session().log.pairs.is_empty());
    assert_eq!((rig.shown("hero"), rig.shown("turret").pitch), (hero, 0.0));
    assert_eq!(rig.shown("cam").at.x, hero.at.x);

    rig.editor_mut().document.undo();
    let player = rig.handle("hero");
    rig.editor_mut()
        .edit("Rename", |edit| edit.entity(player, |hero| hero.name = "thief".into()))
        .unwrap();
    rig.finish_evaluating();
    assert_eq!((rig.shown("thief"), &rig.session().log.pairs[&pair]), (hero, &before));
}

#[test]
fn a_run_outlasts_a_stop_until_it_is_forgotten() {
    let mut rig = Rig::walk_into_view();
    let (step, hero) = (rig.editor().play.step(), rig.shown("hero"));
    rig.act("Stop");
    super::show(rig.editor_mut(), step);
    assert_eq!(rig.shown("hero"), hero);
    rig.act("Forget the recorded run");
    assert_eq!(rig.editor().play.run(), Some(Run::default()));
}

#[test]
fn a_walked_run_can_be_had_back_after_others_took_its_place() {
    let mut rig = Rig::walk_into_view();
    let (step, hero) = (rig.editor().play.step(), rig.shown("hero"));
    for _ in 0..2 {
        super::replay(rig.editor_mut(), Run::default(), step);
        assert_ne!(rig.shown("hero"), hero);
    }
    rig.act("Back to my run");
    super::show(rig.editor_mut(), step);
    assert_eq!(rig.shown("hero"), hero);
}

#[test]
fn a_click_on_the_timeline_goes_there() {
    let mut rig = Rig::walk_into_view();
    let lanes = rig.harness.get_by_label("Lanes").rect();
    rig.harness.hover_at(lanes.lerp_inside([0.5, 0.0]) + egui::vec2(0.0, 10.0));
    rig.settle();
    rig.button(egui::PointerButton::Primary, true);
    rig.button(egui::PointerButton::Primary, false);
    assert!(rig.editor().play.step().abs_diff(900) < 10, "{}", rig.editor().play.step());
    assert_eq!(rig.editor().sight_line.as_ref().unwrap().viewer, "turret");

    rig.harness.get_by_label("Scrubber").click();
    rig.settle();
    rig.key(Modifiers::NONE, Key::Space);
    assert!(rig.editor().play.is_playing());
}

#[test]
fn a_right_click_on_the_timeline_keeps_that_moment_s_verdict() {
    let mut rig = Rig::new(&YARD.replace("(-5, 0, 0)", "(0, 0, 0)"));
    rig.act("Play or pause");
    rig.act("Play or pause");
    rig.finish_evaluating();
    let lanes = rig.harness.get_by_label("Lanes").rect();
    rig.harness.hover_at(lanes.lerp_inside([0.5, 0.0]) + egui::vec2(0.0, 10.0));
    rig.settle();
    rig.button(egui::PointerButton::Secondary, true);
    rig.button(egui::PointerButton::Secondary, false);
    rig.settle();
    rig.harness.get_all_by_label_contains("shot at").next().unwrap().click();
    rig.settle();
    let [Expectation::At(seconds, fact)] = &rig.editor().document.level().expect[..] else {
        panic!("nothing was kept")
    };
    assert!((seconds - 15.0).abs() < 0.2);
    assert_eq!(**fact, Expectation::ShootsAt("turret".into(), "hero".into()));
}

#[test]
fn a_bug_scene_opens_at_its_moment() {
    let scene = r#"scene: (time: 1, tracks: [(entity: "hero", keys: [(pose: ()), (t: 2, pose: (at: (4, 0, 0)))])]), entities:"#;
    let mut rig = Rig::new(&YARD.replace("entities:", scene));
    assert_eq!((rig.editor().play.step(), rig.shown("hero").at.x), (60, 2.0));
    rig.editor_mut().open(Document::from_text(YARD).unwrap());
    assert!(rig.editor().play.simulation().is_none());
}

#[test]
fn the_editor_follows_a_game_and_marks_where_its_verdicts_differ() {
    let folder = tempfile::tempdir().unwrap();
    let (level, recording) = (folder.path().join("yard.ron"), folder.path().join("run.recording"));
    std::fs::write(&level, YARD).unwrap();
    let mut game = Simulation::new(&Level::load(&level).unwrap()).unwrap();
    let mut recorder = Recorder::new(&level).writing_to(&recording).unwrap();
    let mut play = |frames: u32| {
        for _ in 0..frames {
            let pose = Pose::new([game.time() as f32 * 3.0 - 5.0, 0.0, 0.0], 0.0);
            game.set_pose(game.world().find("hero").unwrap(), pose).unwrap();
            game.advance(0.05);
            recorder.record(&game).unwrap();
        }
        (
            game.steps(),
            ["hero", "turret"]
                .map(|name| game.world().pose(game.world().find(name).unwrap()).unwrap()),
        )
    };

    let mut rig = Rig::sample();
    play(10);
    super::open_recording(rig.editor_mut(), recording);
    rig.run_until(|rig| rig.editor().play.link.is_some());
    for _ in 0..3 {
        let now = play(15);
        rig.finish_evaluating();
        assert_eq!((rig.editor().play.step(), [rig.shown("hero"), rig.shown("turret")]), now);
    }
    rig.harness.get_by_label("Live");
    rig.harness.get_by_label("Same verdicts as the game");
    let first_seen = rig.session().log.pairs.values().next().unwrap().seen.0[0];

    rig.move_wall(3.0);
    rig.harness.get_by_label("1 difference from the game");
    rig.act("Next difference from the game");
    assert_eq!(rig.editor().play.step(), first_seen);
}
