use super::*;
use crate::editor::files::recovery;

const OFFER: &str = "Recover unsaved work?";

impl Desk {
    fn keep_edits(&mut self) {
        let root = self.path("recovery");
        recovery::start(self.rig.editor_mut(), root);
        self.rig.harness.run_ok();
    }

    /// How many whole copies of unsaved work there are.
    fn copies(&self) -> usize {
        let folders = fs::read_dir(self.path("recovery")).into_iter().flatten();
        folders.filter(|folder| folder.as_ref().unwrap().path().join("about.ron").exists()).count()
    }

    /// Drops the editor with no goodbye, and starts another.
    fn crash(&mut self) {
        self.until("the edits were kept", |desk| desk.copies() == 1);
        self.rig = Rig::sample();
        self.keep_edits();
    }
}

fn edited() -> Desk {
    let mut desk = Desk::new();
    desk.keep_edits();
    desk.turn_gate(45.0);
    desk
}

#[test]
fn edits_are_offered_after_a_crash_and_save_into_the_original_text() {
    let mut desk = Desk::new();
    desk.set_shared_range("7");
    desk.keep_edits();
    desk.turn_gate(45.0);
    desk.crash();
    assert_eq!(desk.read("yard.ron"), YARD);
    desk.press("Recover");
    assert!(desk.document().is_modified());
    assert_eq!(desk.copies(), 1, "the work stays on disk until it is saved");
    desk.rig.act("Save");
    assert_eq!(
        desk.read("yard.ron"),
        YARD.replace(r#""gate", sight"#, r#""gate", yaw: 45.0, sight"#)
    );
    assert_eq!(desk.read("shared.ron"), SHARED.replace("12.0", "7.0"));
    desk.until("the copy went", |desk| desk.copies() == 0);
}

#[test]
fn work_on_a_file_that_has_changed_since_does_not_replace_it() {
    let mut desk = edited();
    desk.crash();
    desk.write("yard.ron", "Level(version: 1)");
    desk.press("Recover");
    assert_eq!((desk.document().file().path(), desk.rig.entity("gate").yaw), (None, 45.0));
    assert_eq!(desk.document().level().problems(), []);
}

#[test]
fn an_offer_comes_again_until_it_is_discarded() {
    let mut desk = edited();
    desk.crash();
    desk.press("Later");
    desk.crash();
    desk.press("Discard");
    assert_eq!(desk.copies(), 0);
}

#[test]
fn the_work_of_an_editor_that_is_still_running_is_not_offered() {
    let mut desk = edited();
    desk.until("the edits were kept", |desk| desk.copies() == 1);
    let _running = std::mem::replace(&mut desk.rig, Rig::sample());
    desk.keep_edits();
    assert!(!desk.shows(OFFER));
}

#[test]
fn nothing_is_written_in_the_middle_of_a_gesture_and_it_is_within_seconds_after() {
    let mut desk = Desk::new();
    desk.keep_edits();
    desk.rig.select(&["gate"]);
    let end = desk.rig.harness.pull("Yaw", egui::vec2(40.0, 0.0));
    // The rig runs 20 frames to the second.
    desk.rig.harness.run_steps(120);
    assert!(desk.document().is_modified() && !desk.path("recovery").exists());
    desk.rig.harness.drop_at(end);
    desk.rig.harness.run_steps(25);
    assert!(desk.path("recovery").exists());
}

#[test]
fn quitting_without_saving_leaves_nothing_to_offer() {
    let mut desk = edited();
    desk.until("the edits were kept", |desk| desk.copies() == 1);
    desk.rig.act("Quit");
    desk.press("Discard");
    assert_eq!(desk.copies(), 0);
}
