use std::io::Write;

use super::*;
use crate::import::underlay_pixels;

/// A map of 4 by 3 cells of 16 pixels. Tile 2 is solid in its top left 8 by 4 pixels.
pub fn map(layers: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" columns="2">
  <image source="tiles.png" width="32" height="16"/>
  <tile id="1"><objectgroup><object id="1" x="0" y="0" width="8" height="4"/></objectgroup></tile>
 </tileset>
{layers}
</map>"#
    )
}

pub fn layer(name: &str, cells: [u32; 12]) -> String {
    let csv = cells.map(|cell| cell.to_string()).join(",");
    format!(
        r#"<layer name="{name}" width="4" height="3"><data encoding="csv">{csv}</data></layer>"#
    )
}

pub const RING: [u32; 12] = [1, 1, 1, 0, 1, 0, 1, 0, 1, 1, 1, 0];

fn alone(gid: u32) -> [u32; 12] {
    std::array::from_fn(|place| if place == 0 { gid } else { 0 })
}

pub fn encoded(compression: &str, plain: &[u8]) -> String {
    let level = flate2::Compression::fast();
    let mut packed = Vec::new();
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut packed, level).write_all(plain).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut packed, level).write_all(plain).unwrap(),
        "zstd" => {
            packed = ruzstd::encoding::compress_to_vec(
                plain,
                ruzstd::encoding::CompressionLevel::Fastest,
            )
        }
        _ => packed = plain.to_vec(),
    }
    format!(
        r#"<layer name="Walls" width="4" height="3">
        <data encoding="base64" compression="{compression}">
        {}
        </data></layer>"#,
        base64(&packed)
    )
}

#[test]
fn solid_cells_merge_into_an_outline_and_its_hole() {
    let layers = layer("Floor", [1; 12]) + &layer("Walls", RING);
    let (level, report) = Files::new().import("a.tmx", map(&layers));
    let names: Vec<_> = level.entities.iter().map(|entity| entity.name.as_str()).collect();
    assert_eq!(names, ["Walls_0_0", "Walls_1_1"]);
    assert_eq!(outlines(&level)[0], [[0.0, 0.0], [3.0, 0.0], [3.0, 3.0], [0.0, 3.0]]);
    assert_eq!(bounds(&level.entities[1..]), [1.0, 1.0, 2.0, 2.0]);
    assert!(level.entities.iter().filter_map(wall).all(|it| it.closed && it.thickness == 0.0));
    assert_eq!(report.layers[0].blocks, Some(false));
    assert_eq!(
        report.skipped.to_string(),
        "1 picture, missing or not PNG, JPEG or WebP: tiles.png"
    );
}

#[test]
fn every_encoding_gives_the_same_level() {
    let files = Files::new();
    let expected = outlines(&files.import("a.tmx", map(&layer("Walls", RING))).0);
    let bytes = RING.map(u32::to_le_bytes).concat();
    let elements = RING.map(|gid| if gid == 0 { "<tile/>" } else { r#"<tile gid="1"/>"# }).concat();
    let elements =
        format!(r#"<layer name="Walls" width="4" height="3"><data>{elements}</data></layer>"#);
    for layer in
        ["", "zlib", "gzip", "zstd"].map(|it| encoded(it, &bytes)).iter().chain([&elements])
    {
        assert_eq!(outlines(&files.import("a.tmx", map(layer)).0), expected, "{layer}");
    }
    let json = serde_json::json!({"tilewidth": 16, "tileheight": 16, "layers": [
        {"type": "tilelayer", "name": "Walls", "width": 4, "height": 3, "data": RING}]});
    assert_eq!(outlines(&files.import("a.TMJ", json.to_string()).0), expected);
    let windows = format!("\u{feff}{}", map(&layer("Walls", RING)).replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(outlines(&files.import("a.tmx", utf16).0), expected);
}

#[test]
fn outlines_are_as_long_as_the_edges_of_random_cells_and_enclose_them() {
    let (files, mut random) = (Files::new(), fastrand::Rng::with_seed(5));
    for _ in 0..100 {
        let cells: [u32; 12] = std::array::from_fn(|_| random.u32(0..2));
        let is_solid = |x: i32, y: i32| {
            (0..4).contains(&x) && (0..3).contains(&y) && cells[(y * 4 + x) as usize] == 1
        };
        let places = (-1..5).flat_map(|x| (-1..4).map(move |y| (x, y)));
        let sides = places.flat_map(|(x, y)| {
            [(x + 1, y), (x, y + 1)].map(|(u, v)| is_solid(x, y) != is_solid(u, v))
        });
        let (level, _) = files.import("a.tmx", map(&layer("Walls", cells)));
        assert_eq!(length(&level.entities), sides.filter(|differs| *differs).count() as f32);
        let segments = level.entities.iter().filter_map(wall).flat_map(Wall::segments);
        let area: f32 = segments.map(|[from, to]| from.perp_dot(to) / 2.0).sum();
        assert_eq!(area, cells.iter().sum::<u32>() as f32);
    }
}

#[test]
fn collision_shapes_flip_diagonally_first() {
    let files = Files::new();
    for (flags, expected) in [
        (0b0000, [0.0, 0.0, 0.5, 0.25]),
        (0b0001, [0.0, 0.0, 0.5, 0.25]),
        (0b1000, [0.5, 0.0, 1.0, 0.25]),
        (0b0100, [0.0, 0.75, 0.5, 1.0]),
        (0b0010, [0.0, 0.0, 0.25, 0.5]),
        (0b1010, [0.75, 0.0, 1.0, 0.5]),
        (0b0110, [0.0, 0.5, 0.25, 1.0]),
        (0b1110, [0.75, 0.5, 1.0, 1.0]),
    ] {
        let (level, _) = files.import("a.tmx", map(&layer("Ground", alone(flags << 28 | 2))));
        assert_eq!(bounds(&level.entities), expected, "flags {flags:04b}");
    }
}

#[test]
fn chunks_lie_anywhere_and_groups_pass_their_offset_and_name_down() {
    let layers = r#"<group name="Collision" offsetx="8"><layer name="1" offsety="4" visible="0"><data encoding="csv">
        <chunk x="-16" y="-2" width="2" height="1">0,1</chunk><chunk x="-14" y="-2" width="2" height="1">1,0</chunk>
        </data></layer></group>"#;
    let (level, _) = Files::new().import("a.tmx", map(layers));
    assert_eq!(
        outlines(&level),
        [[[-14.5, -1.75], [-12.5, -1.75], [-12.5, -0.75], [-14.5, -0.75]]]
    );
}

#[test]
fn an_unnamed_layer_with_gaps_is_taken_for_walls_unless_another_says_so() {
    let files = Files::new();
    let unnamed = layer("Layer 1", [1; 12]) + &layer("Layer 2", RING);
    let (level, report) = files.import("a.tmx", map(&unnamed));
    assert_eq!((length(&level.entities), report.notes.len()), (16.0, 1));
    let (level, _) = files.import("a.tmx", map(&(unnamed + &layer("Walls", alone(1)))));
    assert_eq!(length(&level.entities), 4.0);
}

#[test]
fn choices_set_scale_heights_and_what_blocks() {
    let files = Files::new();
    let path = files.write("a.tmx", map(&(layer("Water", alone(1)) + &layer("Walls", RING))));
    let choices = Import {
        scale: 2.0,
        blocks: [("Water".into(), true), ("Walls".into(), false)].into(),
        heights: [("Water".into(), 0.5)].into(),
        ..Import::default()
    };
    let (level, _) = import(&path, &choices).unwrap();
    assert_eq!(bounds(&level.entities), [0.0, 0.0, 2.0, 2.0]);
    assert_eq!(wall(&level.entities[0]).unwrap().height, 0.5);
    assert_eq!(level.pixels.unwrap().per_metre, 8.0);
}

#[test]
fn isometric_cells_are_square_and_hexagons_join() {
    let files = Files::new();
    let walls = map(&layer("Walls", RING));
    let isometric = walls.replace(
        r#""orthogonal" width="4" height="3" tilewidth="16""#,
        r#""isometric" width="4" height="3" tilewidth="32""#,
    );
    assert_eq!(bounds(&files.import("a.tmx", isometric).0.entities), [0.0, 0.0, 3.0, 3.0]);
    let three = map(&layer("Walls", [1, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0]));
    let hexagonal = three.replace(
        r#""orthogonal""#,
        r#""hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd""#,
    );
    let (level, _) = files.import("a.tmx", hexagonal);
    assert_eq!(outlines(&level).iter().map(Vec::len).collect::<Vec<_>>(), [12]);
    assert_eq!(bounds(&level.entities), [0.0, 0.0, 2.0, 1.75]);
}

#[test]
fn the_tiles_are_painted_as_the_underlay() {
    let files = Files::new();
    files.write("tiles.png", red_and_blue(32, 16));
    let (level, _) =
        files.import("a.tmx", map(&layer("Floor", [0, 0, 0, 0, 0, 2, 1, 0, 0, 0, 0, 0])));
    let underlay = level.underlay.unwrap();
    assert_eq!((underlay.corner, underlay.size), (Vec2::ONE, Vec2::new(2.0, 1.0)));
    let pixels = underlay_pixels(&files.folder().join(underlay.file.as_str())).unwrap();
    assert_eq!((pixels.dimensions(), pixels[(15, 8)], pixels[(16, 8)]), ((32, 16), BLUE, RED));
}
