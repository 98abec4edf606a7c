//! `inspect` and `probe`.

use serde_json::json;

use crate::support::Folder;

fn room() -> Folder {
    let folder = Folder::new();
    folder.write(
        "room.ron",
        r#"Level(
    version: 1,
    space: TwoD,
    perception: (sights: {"s": (fov: 90, range: 10, detect: Centre)}),
    entities: [
        (name: "gate", sight: "s", sweep: (arc: 180, speed: 90), kind: Turret()),
        (name: "plain", at: (-2, 0, -5), kind: Player()),
        (name: "far", at: (0, 0, -13), kind: Player()),
        (name: "left", at: (-5, 0, 0), kind: Player()),
        (name: "hid", at: (4, 0, -6), kind: Player()),
        (name: "screen", kind: Wall(points: [(1, -3), (2, -3), (9, -3)], thickness: 0)),
        (name: "cam", at: (4, 1, -1), kind: Camera(focus: "hid")),
    ],
)"#,
    );
    folder
}

#[test]
fn every_verdict_has_its_reason() {
    let report = room().viewcone(["inspect", "room.ron", "--json"]).succeeds().json();
    let targets = report["viewers"][0]["targets"].as_array().unwrap();
    let verdicts: Vec<_> =
        targets.iter().map(|it| json!([it["name"], it["seen"], it["reason"], it["by"]])).collect();
    assert_eq!(
        json!(verdicts),
        json!([
            ["plain", true, "seen", null],
            ["far", false, "out_of_range", null],
            ["left", false, "out_of_fov", null],
            ["hid", false, "blocked", "screen"]
        ])
    );
    assert_eq!((&targets[1]["missed_by"], &targets[2]["missed_by"]), (&json!(3.0), &json!(45.0)));
    assert_eq!(report["cameras"][0]["occluders"], json!(["screen"]));
    assert_eq!(report["cameras"][0]["drawn"], json!(["far", "hid", "screen"]));

    let table = room().viewcone(["inspect", "room.ron"]).succeeds().stdout;
    assert!(
        table.contains("3.0 m out of range") && table.contains("blocked by `screen`"),
        "{table}"
    );
}

#[test]
fn a_sweep_moves_with_time() {
    let report =
        room().viewcone(["inspect", "room.ron", "--time", "1", "--json"]).succeeds().json();
    let seen = |index: usize| report["viewers"][0]["targets"][index]["seen"].clone();
    assert_eq!([seen(0), seen(2)], [false, true]);
}

#[test]
fn a_probe_sees_all_round() {
    let report = room()
        .viewcone(["probe", "room.ron", "--at", "-50,0,-50", "--range", "2", "--json"])
        .json();
    assert!((report["cone_area"].as_f64().unwrap() - 4.0 * std::f64::consts::PI).abs() < 1e-3);
    assert_eq!(report["eye"], json!([-50.0, 0.0, -50.0]));
}

#[test]
fn bad_options_are_refused() {
    let folder = room();
    for time in ["-1", "NaN", "1e30"] {
        folder.viewcone(["inspect", "room.ron", "--time", time]).is_refused(&["--time", "seconds"]);
    }
    for (at, range, word) in
        [("1,2", "1", "three numbers"), ("0,nan,0", "1", "100 km"), ("0,0,0", "-1", "0 or more")]
    {
        folder.viewcone(["probe", "room.ron", "--at", at, "--range", range]).is_refused(&[word]);
    }
}
