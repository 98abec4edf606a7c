//! `coverage`, `route` and `audit`, as a script would use them.

use crate::support::Folder;

const YARD: &str = r#"// A yard.
Level(version: 1, space: TwoD,
    perception: (sights: {"s": (range: 4, detect: Centre, cone: (detail: 999))}), // tune me
    entities: [
        (name: "gate", sight: "s", kind: Turret()),
        (name: "hero", at: (-3, 0, -1), kind: Player()),
        (name: "exit", at: (3, 0, -1), kind: Marker),
        (name: "vault", at: (0, 0, -3), kind: Marker),
    ],
)"#;

fn yard() -> Folder {
    let folder = Folder::new();
    folder.write("yard.ron", YARD);
    folder
}

#[test]
fn coverage_reports_areas_a_spot_and_a_path_and_draws_them() {
    let folder = yard();
    let path = ["--via", "-3,0,-2", "--via", "3,0,-2", "--speed", "1"];
    let report = folder
        .viewcone(
            ["coverage", "yard.ron", "--json", "--at", "0,0,-2", "-o", "heat.svg"]
                .into_iter()
                .chain(path),
        )
        .json();
    let near = |value: &serde_json::Value, wanted: f64| {
        (value.as_f64().unwrap() / wanted - 1.0).abs() < 0.02
    };
    assert!(
        near(&report["watched_area"], 4.0 * std::f64::consts::PI)
            && near(&report["crouching"]["watched_area"], 4.0 * std::f64::consts::PI),
        "{report}"
    );
    assert!(
        near(&report["lanes"][0]["viewers"][0]["seconds"], 4.0)
            && near(&report["spot"]["share"], 1.0),
        "{report}"
    );
    assert!(folder.read("heat.svg").contains("Never watched"));
    assert!(
        folder
            .viewcone(["coverage", "yard.ron"])
            .succeeds()
            .stdout
            .contains("Watched at some time")
    );
}

#[test]
fn route_exits_with_0_whether_or_not_it_finds_one() {
    let folder = yard();
    let route = |goal: &str| {
        folder
            .viewcone([
                "route", "yard.ron", "--player", "hero", "--to", goal, "--speed", "2", "--json",
            ])
            .json()
    };
    let (open, sealed) = (route("exit"), route("vault"));
    let path = open["path"].as_array().unwrap();
    assert_eq!((&open["found"], &path[0]["t"]), (&true.into(), &0.0.into()));
    assert_eq!(
        [&path[0]["at"], &path[path.len() - 1]["at"]],
        [&serde_json::json!([-3.0, 0.0, -1.0]), &serde_json::json!([3.0, 0.0, -1.0])]
    );
    assert_eq!((&sealed["found"], &sealed["resolution"]["cell"]), (&false.into(), &0.25.into()));
    assert_eq!(sealed["least_exposed"]["viewers"][0]["name"], "gate");
}

#[test]
fn audit_changes_the_file_only_to_tune_it_and_keeps_its_comments() {
    let folder = yard();
    let report = folder.viewcone(["audit", "yard.ron", "--json"]).json();
    assert_eq!(
        (&report["tuning"][0]["detail"], folder.read("yard.ron").as_str()),
        (&8.into(), YARD)
    );
    folder.viewcone(["audit", "yard.ron", "--tune"]).succeeds();
    assert_eq!(folder.read("yard.ron"), YARD.replace("999", "8"));
}

#[test]
fn wrong_requests_are_refused_by_name() {
    let folder = yard();
    let refused = |args: &str, words: &[&str]| folder.viewcone(args.split(' ')).is_refused(words);
    refused("route yard.ron --player hreo --to exit --speed 2", &["hreo"]);
    refused("route yard.ron --player hero --to exit --speed 0", &["--speed"]);
    refused("coverage yard.ron --cell 0.001", &["4 million"]);
    refused("coverage yard.ron --lane gate", &["no patrol"]);
    refused("coverage yard.ron -o heat.bmp", &[".png"]);
    refused("audit yard.ron --camera hero", &["not a camera"]);
}
