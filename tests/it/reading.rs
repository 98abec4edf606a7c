//! Files as people save them, files with broken references, and files past the limits.

use std::process::Command;

use viewcone::level::{Entity, Kind, Level, LevelFile, limits};

use crate::support::{BINARY, Folder, Run, every_feature, viewcone};

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes_of).collect()
}

#[test]
fn the_frozen_version_1_level_loads_and_means_the_same() {
    viewcone(["check", "tests/data/version_1.ron"]).succeeds();
    let report = viewcone(["inspect", "tests/data/version_1.ron", "--json"]).succeeds().json();
    assert_eq!(report["viewers"][0]["targets"][0]["reason"], "seen");
    assert_eq!(report["cameras"][0]["occluders"][0], "oak_1");
}

#[test]
fn ordinary_files_read_alike_and_are_saved_in_kind() {
    let folder = every_feature();
    let clean = folder.read("version_1.ron");
    let expected = Level::load(folder.path("version_1.ron")).unwrap();
    let forms: [fn(&str) -> Vec<u8>; 6] = [
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
        |text| text.replace("    ", "\t").into(),
        |text| text.replace(".0)", ")").replace("#![enable(implicit_some)]", "").into(),
        |text| format!("{} // the end", text.trim_end()).into(),
    ];
    for form in forms {
        let path = folder.write("уровень 一.ron", form(&clean));
        let (mut file, mut level) = LevelFile::open(&path).unwrap();
        assert_eq!(level, expected);

        level.entities[1].at.x = 31.5;
        level.entities.push(Entity::new("新", Kind::Marker));
        file.save(&level).unwrap();
        let moved = clean.replace("at: (30.0,", "at: (31.5,");
        let added = moved.replace(
            "    ],\n    meshes",
            "        (name: \"新\", kind: Marker),\n    ],\n    meshes",
        );
        assert!(std::fs::read(&path).unwrap() == form(&added));

        file.save(&expected).unwrap();
        assert!(std::fs::read(&path).unwrap() == form(&clean));
    }
}

#[test]
fn text_in_another_encoding_is_refused_where_it_goes_wrong() {
    let folder = Folder::new();
    folder.write("old.ron", b"Level(version: 1,\n name: \"caf\xe9\")");
    folder.viewcone(["inspect", "old.ron"]).is_refused(&["old.ron:2:12", "UTF-8"]);
}

#[test]
fn a_broken_level_opens_and_saves_whole_but_is_not_evaluated() {
    let cases = [
        ("Tree(\"oak\")", "Tree(\"oka\")", "\"oka\""),
        ("focus: \"hero\"", "focus: \"ghost\"", "\"ghost\""),
        ("Sees(\"gate\", \"hero\")", "Sees(\"exit\", \"hero\")", "has no `sight`"),
        ("(entity: \"door\"", "(entity: \"hatch\"", "\"hatch\""),
        ("Prop(Mesh(file: \"wedge.glb\"", "Prop(Mesh(file: \"gone.glb\"", "gone.glb"),
        ("Terrain(file: \"mound.png\"", "Terrain(file: \"gone.png\"", "gone.png"),
        ("version_1_config.ron", "gone.ron", "gone.ron"),
    ];
    for (from, to, word) in cases {
        let folder = every_feature();
        let text = folder.read("version_1.ron").replace(from, to);
        let line = text.lines().position(|line| line.contains(to)).unwrap() + 1;
        let path = folder.write("broken.ron", &text);
        folder
            .viewcone(["export", "broken.ron", "-o", "out.ron"])
            .is_refused(&[word, &format!("broken.ron:{line}:")]);
        assert!(!folder.path("out.ron").exists());
        folder.viewcone(["fmt", "broken.ron"]).succeeds();

        let (mut file, mut level) = LevelFile::open(path).unwrap();
        assert_eq!(level.problems().len(), 1, "{to}");
        level.ground = false;
        file.save(&level).unwrap();
        assert_eq!(folder.read("broken.ron"), text.replace("ground: true", "ground: false"));
    }
}

/// Inspects the file with half a gigabyte of memory and a minute of processor time.
#[cfg(target_os = "linux")]
fn inspect_under_caps(folder: &Folder) -> Run {
    let script = r#"ulimit -d 500000 && ulimit -t 60 && exec "$0" inspect "$1""#;
    Run::of(Command::new("sh").args(["-c", script, BINARY]).arg(folder.path("big.ron")))
}

#[test]
#[cfg(target_os = "linux")]
fn too_many_bytes_and_triangles_are_refused_under_caps() {
    let folder = Folder::new();
    let file = std::fs::File::create(folder.path("big.ron")).unwrap();
    file.set_len(limits::FILE_BYTES + 1).unwrap();
    inspect_under_caps(&folder).is_refused(&["256 MiB"]);

    let props: String =
        (0..5001).map(|n| format!("(name: \"{n}\", kind: Prop(Mesh(file: \"m\"))),")).collect();
    let mesh = format!(
        "(vertices: [(0, 0, 0), (1, 0, 0), (0, 1, 0)], indices: [{}])",
        "(0, 1, 2),".repeat(1000)
    );
    folder
        .write("big.ron", format!("(version: 1, entities: [{props}], meshes: {{\"m\": {mesh}}})"));
    inspect_under_caps(&folder).is_refused(&["5001000 placed triangles", "5 million"]);

    // Terrains of different sizes share no triangles.
    let hills: String = (1..=251)
        .map(|n| format!("(name: \"{n}\", kind: Terrain(file: \"h\", size: ({n}, 1, 1))),"))
        .collect();
    let field = format!("(columns: 101, rows: 101, samples: [{}])", "0,".repeat(101 * 101));
    folder.write(
        "big.ron",
        format!("(version: 1, entities: [{hills}], heights: {{\"h\": {field}}})"),
    );
    inspect_under_caps(&folder).is_refused(&["5020000 placed triangles", "5 million"]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "scans 50 MB, which is slow without optimisation"]
fn too_many_entities_are_refused_under_caps() {
    let folder = Folder::new();
    let markers: String =
        (0..=limits::ENTITIES).map(|n| format!("(name:\"{n}\",kind:Marker),\n")).collect();
    folder.write("big.ron", format!("(version: 1, entities: [{markers}])"));
    inspect_under_caps(&folder).is_refused(&["big.ron:2000001:1", "2 million"]);
}
