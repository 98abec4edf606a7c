//! `viewcone render`.

use crate::support::Folder;

const YARD: &str = r#"Level(
    version: 1,
    perception: (sights: {"sentry": (range: 6.0, detect: Centre)}),
    entities: [
        (name: "gate", sight: "sentry", sweep: (arc: 180.0, speed: 90.0), kind: Turret()),
        (name: "hero", at: (-4.0, 0.0, 0.0), kind: Player()),
    ],
    underlay: (file: "plan.png", size: (4.0, 4.0)),
)"#;

#[test]
fn a_picture_shows_the_moment_that_is_asked_for() {
    let folder = Folder::new();
    folder.write("yard.ron", YARD);
    let seen_lines = |time: &str| {
        folder.viewcone(["render", "yard.ron", "-o", "yard.svg", "--time", time]).succeeds();
        folder.read("yard.svg").matches(r##"stroke="#ff5c64""##).count()
    };
    assert_eq!([seen_lines("0"), seen_lines("1")], [0, 1]);
    folder.viewcone(["render", "yard.ron", "-o", "yard.PNG", "--width", "320"]).succeeds();
    assert!(std::fs::read(folder.path("yard.PNG")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn what_cannot_be_drawn_is_refused_and_nothing_is_written() {
    let folder = Folder::new();
    folder.write("yard.ron", YARD);
    folder.write("plan.png", "the designer's own");
    let render =
        |options: &[&str]| folder.viewcone([&["render", "yard.ron", "-o"], options].concat());
    render(&["yard.jpg"]).is_refused(&["yard.jpg", ".png or .svg"]);
    render(&["plan.png"]).is_refused(&["plan.png", "made of"]);
    render(&["out.png", "--around", "villain"]).is_refused(&["villain"]);
    render(&["out.png", "--camera", "hero"]).is_refused(&["not a camera"]);
    render(&["out.png", "--storey", "1"]).is_refused(&["no storey 1"]);
    assert!(!folder.path("out.png").exists() && folder.read("plan.png") == "the designer's own");
}
