use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::editor::widgets::testing::{Gestures, harness};

type Asking = (Chooser, Option<Answer>);

fn asking(chooser: Chooser) -> Harness<'static, Asking> {
    harness([800.0, 600.0], (chooser, None), |ui, (chooser, answer): &mut Asking| {
        if answer.is_none() {
            *answer = chooser.show(ui.ctx());
        }
    })
}

/// A chooser whose system dialog has already given that answer after that long.
fn answered(choice: Choice, path: Option<PathBuf>, took: Duration) -> Chooser {
    let (sender, receiver) = mpsc::channel();
    sender.send((path, took)).unwrap();
    Chooser { choice, stage: Stage::System(receiver) }
}

fn saving_in(folder: &tempfile::TempDir) -> Choice {
    Choice::save("Save as", &["ron"], "untitled.ron").starting_in(folder.path().into())
}

#[test]
fn with_no_system_dialog_the_user_can_still_choose() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("levels")).unwrap();
    let mut window = asking(answered(saving_in(&folder), None, Duration::from_millis(20)));
    window.press("levels");
    window.enter("File name", "yard");
    assert_eq!(window.state().1, Some(Answer::Chosen(folder.path().join("levels/yard.ron"))));
}

#[test]
fn a_cancel_in_the_system_dialog_is_a_cancel() {
    let window = asking(answered(Choice::folder("Scenes"), None, Duration::from_secs(2)));
    assert_eq!(window.state().1, Some(Answer::Cancelled));
}

#[test]
fn replacing_a_file_is_confirmed_even_when_its_ending_was_left_off() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("yard.ron");
    std::fs::write(&file, "").unwrap();
    let mut own = asking(Chooser::own(saving_in(&folder)));
    own.enter("File name", "yard");
    let system = asking(answered(
        saving_in(&folder),
        Some(folder.path().join("yard")),
        Duration::from_secs(2),
    ));
    for mut window in [own, system] {
        assert_eq!(window.state().1, None);
        window.press("Replace");
        assert_eq!(window.state().1, Some(Answer::Chosen(file.clone())));
    }
}

#[test]
fn opening_lists_suitable_files_and_refuses_a_missing_one() {
    let folder = tempfile::tempdir().unwrap();
    ["Yard.RON", "notes.txt"]
        .iter()
        .for_each(|name| std::fs::write(folder.path().join(name), "").unwrap());
    let mut window = asking(Chooser::own(
        Choice::open("Open a level", &["ron"]).starting_in(folder.path().into()),
    ));
    assert!(window.query_by_label("notes.txt").is_none());
    window.enter("File name", "gone.ron");
    window.get_by_label_contains("There is no file");
    window.press("Yard.RON");
    window.press("Open");
    assert_eq!(window.state().1, Some(Answer::Chosen(folder.path().join("Yard.RON"))));
}
