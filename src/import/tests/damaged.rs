use serde_json::json;

use super::tiled::{RING, encoded, layer, map};
use super::tiled_objects::objects;
use super::*;
use crate::import::underlay_pixels;

#[test]
fn each_refusal_names_its_cause() {
    let files = Files::new();
    files.write("self.tsx", r#"<tileset><tile id="0"><objectgroup><object template="gone.tx"/></objectgroup></tile></tileset>"#);
    let walls = map(&layer("Walls", RING));
    let mesh = || gltf::scene(json!([{"mesh": 0}])).to_string();
    let mut draco = gltf::scene(json!([]));
    draco["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    for (name, contents, cause) in [
        ("a.txt", String::new(), "its ending is not one that can be imported: .tmx"),
        ("a.tmx", walls.replace("</map>", ""), "cut short at line 8"),
        ("a.tmx", walls.replace("1,1,1,0,1", "1"), "layer `Walls`: it holds 8 of its 12 tiles"),
        ("a.tmx", walls.replace("1,1,1,0,1", "1,x"), "\"x\" is not a tile number"),
        ("a.tmx", walls.replace("tilewidth=\"16\"", "tilewidth=\"0\""), "have no area"),
        (
            "a.tmx",
            walls.replace("width=\"4\" height=\"3\"><", "width=\"90000\" height=\"90000\"><"),
            "8100000000 cells",
        ),
        ("a.tmx", map(&encoded("zstd", &vec![0; 1 << 24])), "more than its 12 tiles"),
        ("a.tmx", map(&"<group>".repeat(100_000)), "nested more than 64 deep"),
        (
            "a.tmx",
            map(r#"<tileset firstgid="9" source="self.tsx"/>"#),
            "in `self.tsx`: in `gone.tx`",
        ),
        (
            "a.tmx",
            objects(r#"<object x="NaN"/>"#),
            "`x` is \"NaN\", which is not a number at line 7",
        ),
        ("a.tmx", objects(r#"<object x="3200000"/>"#), "100"),
        (
            "a.ldtk",
            ldtk::project("Free").to_string().replace("[1,2,1,", "["),
            "do not fit its 3 by 2",
        ),
        ("a.ldtk", "[".repeat(100_000), "not a valid LDtk file"),
        ("a.ldtk", String::new(), "it is empty"),
        ("a.dd2vtt", "{}".to_owned(), "missing field `resolution`"),
        (
            "a.gltf",
            gltf::scene(json!([{"children": [1]}, {"children": [1]}])).to_string(),
            "its own ancestor",
        ),
        ("a.gltf", mesh().replace("\"count\":4", "\"count\":3"), "uses vertex 3"),
        ("a.gltf", mesh().replace("\"count\":4", "\"count\":40"), "cut short"),
        ("a.gltf", mesh().replace("\"POSITION\":0", "\"POSITION\":7"), "no accessor 7"),
        ("a.gltf", draco.to_string(), "needs the extension KHR_draco_mesh_compression"),
        ("a.glb", "glTF\u{2}\0\0\0\0\0\0\0".to_owned(), "cut short"),
    ] {
        let refusal = files.refusal(name, contents);
        assert!(refusal.contains(cause) && refusal.contains(name), "{refusal}\nshould say {cause}");
    }
}

/// Changes a few bytes or, more often, swaps a number for an awkward one, which gets past the parser.
fn mutate(original: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    const AWKWARD: [&str; 12] = [
        "0",
        "1",
        "-1",
        "2",
        "7",
        "0.001",
        "1e-30",
        "1e30",
        "1e308",
        "4294967295",
        "18446744073709551615",
        "null",
    ];
    let mut bytes = original.to_vec();
    for _ in 0..random.usize(1..4) {
        let place = random.usize(..bytes.len());
        let start = (place..bytes.len()).find(|&at| bytes[at].is_ascii_digit()).unwrap_or(place);
        let end = (start..bytes.len()).find(|&at| !bytes[at].is_ascii_digit()).unwrap_or(start);
        match random.u8(..10) {
            0 => bytes[place] = random.u8(..),
            1 => drop(bytes.drain(place + 1..(place + random.usize(1..40)).min(bytes.len()))),
            _ => drop(bytes.splice(start..end, AWKWARD[random.usize(..AWKWARD.len())].bytes())),
        }
    }
    bytes
}

#[test]
fn a_mutated_file_is_refused_or_gives_a_level_that_reads_back() {
    let files = Files::new();
    files.write("tiles.png", red_and_blue(32, 16));
    let things = r#"<objectgroup name="Things" offsetx="3"><object id="1" gid="2" x="9" y="9" width="8" height="8" rotation="30"/>
        <object id="2" x="1" y="1" width="9" height="4"><ellipse/></object><object id="3" name="door" width="9" height="4"/>
        <object id="4" x="2" y="2"><polygon points="0,0 9,1 4,8"/></object></objectgroup>"#;
    let tiled = map(&[
        &layer("Ground", [2; 12]),
        &encoded("zlib", &RING.map(u32::to_le_bytes).concat()),
        things,
    ]
    .concat());
    let scene = gltf::scene(
        json!([{"children": [1], "scale": [1, 2, 3]}, {"mesh": 0, "rotation": [0, 1, 0, 1], "translation": [1, 2, 3]}]),
    );
    let originals = [
        (
            "a.tmx",
            tiled.replace(r#""orthogonal""#, r#""hexagonal" hexsidelength="8""#).into_bytes(),
        ),
        ("a.tmx", tiled.into_bytes()),
        ("a.ldtk", ldtk::project("Free").to_string().into_bytes()),
        ("a.uvtt", uvtt::map().to_string().into_bytes()),
        ("a.gltf", scene.to_string().into_bytes()),
        ("a.glb", gltf::binary(scene)),
    ];
    let mut random = fastrand::Rng::with_seed(9);
    for (name, original) in originals {
        let mut imported = 0;
        for round in 0..300 {
            let path = files.write(name, mutate(&original, &mut random));
            let Ok((level, _)) = import(&path, &Import::default()) else { continue };
            assert_eq!(Level::from_ron(&level.to_ron()).unwrap().entities, level.entities);
            if level.underlay.is_some() && round % 10 == 0 {
                assert!(underlay_pixels(&path).map_or(true, |pixels| pixels.width() <= 4096));
            }
            imported += 1;
        }
        assert!((1..300).contains(&imported), "{name}: {imported} of 300 were imported");
    }
}
