use super::*;

const ASKING: &str = "The file has changed on disk";

fn theirs() -> String {
    YARD.replace("-5.0", "-12.5")
}

#[test]
fn a_clean_level_reloads_and_keeps_its_selection() {
    let mut desk = Desk::new();
    desk.rig.select(&["hero"]);
    desk.write("yard.ron", &theirs());
    desk.until("it reloaded", |desk| desk.rig.entity("hero").at.z == -12.5);
    assert_eq!(desk.document().selection().only(), Some(desk.rig.handle("hero")));
    assert!(!desk.document().is_modified());
}

#[test]
fn an_edited_level_asks_and_is_never_overwritten_unasked() {
    let mut desk = Desk::new();
    desk.turn_gate(45.0);
    desk.write("yard.ron", &theirs());
    desk.until("it asked", |desk| desk.shows(ASKING));
    desk.press("Keep editing");
    desk.rig.act("Save");
    assert!(desk.shows(ASKING) && desk.document().is_modified());
    assert_eq!(desk.read("yard.ron"), theirs());
    desk.press("Overwrite it");
    assert!(desk.read("yard.ron").contains("yaw: 45.0") && !desk.document().is_modified());
}

#[test]
fn the_version_on_disk_can_be_taken_instead() {
    let mut desk = Desk::new();
    desk.turn_gate(45.0);
    desk.write("yard.ron", &theirs());
    desk.until("it asked", |desk| desk.shows(ASKING));
    desk.press("Reload, losing my edits");
    assert_eq!((desk.rig.entity("gate").yaw, desk.rig.entity("hero").at.z), (0.0, -12.5));
}

#[test]
fn a_file_that_breaks_on_disk_leaves_the_last_good_level_open() {
    let mut desk = Desk::new();
    desk.write("yard.ron", &format!("<<<<<<< HEAD\n{YARD}=======\n{YARD}>>>>>>> theirs\n"));
    desk.until("it said why", |desk| desk.shows("merge conflict"));
    assert_eq!(desk.document().handles().len(), 2);
}

#[test]
fn a_level_whose_file_is_deleted_counts_as_unsaved() {
    let mut desk = Desk::new();
    fs::remove_file(desk.path("yard.ron")).unwrap();
    desk.until("it was marked", |desk| desk.document().is_modified());
    desk.rig.act("Save");
    assert_eq!(desk.read("yard.ron"), YARD);
}

#[test]
fn a_changed_config_is_taken_up_beside_other_edits() {
    let mut desk = Desk::new();
    desk.turn_gate(45.0);
    desk.write("shared.ron", &SHARED.replace("12.0", "3.0"));
    desk.until("it was taken up", |desk| {
        desk.document().level().profiles().sights["sentry"].range == 3.0
    });
    assert_eq!(desk.rig.entity("gate").yaw, 45.0);
}

#[test]
fn a_config_that_both_sides_changed_is_not_overwritten_unasked() {
    let mut desk = Desk::new();
    desk.set_shared_range("7");
    let theirs = SHARED.replace("12.0", "3.0");
    desk.write("shared.ron", &theirs);
    desk.until("it asked", |desk| desk.shows(ASKING));
    desk.press("Keep editing");
    desk.rig.act("Save");
    assert!(desk.shows(ASKING) && desk.document().is_modified());
    assert_eq!(desk.read("shared.ron"), theirs);
    desk.press("Overwrite it");
    assert_eq!(desk.read("shared.ron"), SHARED.replace("12.0", "7.0"));
}
