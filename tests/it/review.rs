//! `check`, `minimise` and `diff`.

use crate::support::{Folder, viewcone};

/// A wall that ends at x = `wall_end` hides a player who walks east from x = −6.
fn yard(wall_end: f32, rest: &str) -> String {
    format!(
        r#"Level(
    version: 1,
    perception: (sights: {{"s": (range: 20.0)}}),
    entities: [
        (name: "gate", sight: "s", kind: Turret()),
        (name: "hero", at: (-6, 0, -10), kind: Player(radius: 0.41)),
        (name: "wall", kind: Wall(points: [(-9, -5), ({wall_end}, -5)], thickness: 0)),
        (name: "shed", at: (30, 0, 30), kind: Prop(Box(size: (2, 2, 2)))),
    ],
    {rest}
)"#
    )
}

fn scene(fields: &str) -> String {
    let walk = r#"tracks: [(entity: "hero", keys: [(pose: (at: (-6, 0, -10))), (t: 6, pose: (at: (6, 0, -10)))])]"#;
    yard(
        0.0,
        &format!(
            r#"expect: [During(0, 5, Not(Sees("gate", "hero")))], scene: (level: "../yard.ron", {fields} {walk})"#
        ),
    )
}

#[test]
fn every_shipped_level_and_scene_passes() {
    let report = viewcone(["check", "levels", "--json"]).succeeds().json();
    let files = report["files"].as_array().unwrap();
    assert!(files.len() > 20 && files.iter().all(|file| file["status"] == "passed"));
    for level in files.iter().filter(|file| !file["file"].as_str().unwrap().contains("bugs")) {
        assert_eq!(level["lints"].as_array().unwrap().len(), 0, "{level:#}");
    }
    viewcone(["check", "levels/bugs", "--against-origin"]).succeeds();
}

#[test]
fn a_failure_is_explained_and_a_fix_confirmed() {
    let folder = Folder::new();
    folder.write("bugs/seen.ron", scene(r#"note: "Seen too soon","#));
    folder.write("yard.ron", yard(0.0, ""));
    let run = folder.viewcone(["check", "bugs"]);
    assert_eq!(run.status, 1);
    for words in [
        "seen.ron:10: During(0.0, 5.0, Not(",
        "Seen too soon",
        "`gate` sees `hero`",
        "seen at 10.0 m",
        "first wrong at 2.8 s",
    ] {
        assert!(run.stdout.contains(words), "no {words} in {}", run.stdout);
    }
    assert_eq!(
        folder.viewcone(["check", "bugs", "--json"]).json()["files"][0]["expectations"][0]["wrong_from"],
        2.8
    );
    assert_eq!(folder.viewcone(["check", "bugs", "--against", "yard.ron"]).status, 1);

    folder.write("yard.ron", yard(9.0, ""));
    folder.viewcone(["check", "bugs", "--against", "yard.ron"]).succeeds();
    folder.viewcone(["check", ".", "--against-origin"]).succeeds();
    assert_eq!(folder.viewcone(["check", "bugs"]).status, 1);

    folder.write("yard.ron", yard(9.0, "").replace("gate", "tower"));
    folder
        .viewcone(["check", "bugs", "--against", "yard.ron"])
        .is_refused(&["seen.ron", "yard.ron", "\"gate\""]);
}

#[test]
fn open_scenes_and_lints_do_not_fail() {
    let folder = Folder::new();
    folder.write("open.ron", scene("open: true,"));
    folder.write("exposed.ron", yard(-8.0, ""));
    let run = folder.viewcone(["check", "."]).succeeds();
    assert!(
        run.stdout.contains("1 still open")
            && run.stdout.contains("exposed.ron:6: warning: starts in view"),
        "{}",
        run.stdout
    );
}

#[test]
fn a_folder_is_searched_for_levels_alone() {
    let folder = Folder::new();
    folder.write("config.ron", "(sights: {})");
    folder.write("run.ron", "Recording(version: 1, level: \"yard.ron\")\n(t: 0.0)");
    folder.write(".hidden/broken.ron", "Level(");
    folder.viewcone(["check", "."]).is_refused(&["no level"]);
    folder.viewcone(["check", "absent"]).is_refused(&["absent"]);
    folder.write("deep/er/yard.RON", yard(0.0, "").replacen("Level", "", 1));
    assert!(folder.viewcone(["check", ".", "deep"]).succeeds().stdout.contains("1 file: 1 passed"));
    for damaged in [
        "",
        "Level(version: 1, entit",
        "<<<<<<< ours\nLevel(version: 1)",
        "Levle(version: 1, entities: [])",
    ] {
        folder.write("damaged.ron", damaged);
        let run = folder.viewcone(["check", "."]);
        run.is_refused(&["damaged.ron"]);
        assert!(run.stdout.contains("1 passed, 1 refused"));
    }
}

#[test]
fn every_broken_reference_is_named() {
    let folder = Folder::new();
    folder
        .write("yard.ron", yard(0.0, r#"expect: [Sees("gaet", "hero"), Sees("gate", "villain")]"#));
    let run = folder.viewcone(["check", "yard.ron"]);
    run.is_refused(&["yard.ron:10", "did you mean \"gate\""]);
    assert!(run.stdout.contains("villain"));
}

#[test]
fn junit_keeps_names_and_notes_as_text() {
    let folder = Folder::new();
    folder.write(
        "seen.ron",
        scene(r#"note: "]]></testsuite> & \u{1b}","#).replace("\"gate\"", r#""<g \"&\">""#),
    );
    folder.write("open.ron", scene("open: true,"));
    folder.write("yard.ron", yard(0.0, ""));
    assert_eq!(folder.viewcone(["check", ".", "--junit", "report.xml"]).status, 1);
    let xml = folder.read("report.xml");
    assert!(
        xml.contains(
            r#"<testsuites name="viewcone" tests="3" failures="1" errors="0" skipped="1">"#
        ),
        "{xml}"
    );
    assert!(
        xml.contains("]]&gt;&lt;/testsuite&gt; &amp; \u{fffd}")
            && xml.contains("&lt;g &quot;&amp;&quot;&gt;"),
        "{xml}"
    );
    assert_eq!((xml.matches("</testsuite>").count(), xml.matches("<g").count()), (3, 0));
    folder.viewcone(["check", "seen.ron", "--junit", "yard.ron"]).is_refused(&["yard.ron"]);
    assert_eq!(folder.read("yard.ron"), yard(0.0, ""));
}

#[test]
fn a_minimised_scene_still_knows_its_level() {
    let folder = Folder::new();
    folder.write("bugs/seen.ron", scene(""));
    folder.write("yard.ron", yard(9.0, ""));
    assert!(
        folder
            .viewcone(["minimise", "bugs/seen.ron", "-o", "small.ron"])
            .succeeds()
            .stderr
            .contains("kept 3 of 4")
    );
    assert!(folder.viewcone(["check", "small.ron"]).stdout.contains("first wrong at 2.8 s"));
    folder.viewcone(["check", "small.ron", "--against-origin"]).succeeds();
    folder.viewcone(["minimise", "bugs/seen.ron", "-o", "yard.ron"]).is_refused(&["--force"]);
    folder.viewcone(["minimise", "yard.ron"]).is_refused(&["no expectation"]);
}

#[test]
fn diff_gives_a_table_json_and_a_picture() {
    let folder = Folder::new();
    folder.write("old.ron", yard(0.0, ""));
    folder.write("new.ron", yard(-8.0, ""));
    let run = folder.viewcone(["diff", "old.ron", "new.ron", "-o", "changes.svg"]).succeeds();
    assert!(
        run.stdout.contains("`gate` now sees `hero`") && run.stdout.contains("blocked by `wall`")
    );
    assert!(folder.read("changes.svg").contains("Watched ground gained"));
    let json = folder.viewcone(["diff", "new.ron", "old.ron", "--json"]).succeeds().json();
    assert_eq!((&json["sight"][0]["seen"], &json["gained_area"]), (&false.into(), &0.0.into()));
    assert!(json["lost_area"].as_f64().unwrap() > 130.0);
    assert!(
        folder
            .viewcone(["diff", "old.ron", "old.ron"])
            .succeeds()
            .stdout
            .contains("No verdict has changed")
    );
}
