use glam::{Vec2, vec2};
use quick_xml::events::Event;

use super::{Format, Options, Picture};
use crate::level::{Level, Space};
use crate::overlay::{Ink, Material, Overlay, Palette, Storey, Switches};
use crate::perception::World;

const YARD: &str = r#"Level(
    version: 1,
    perception: (sights: {"sentry": (range: 9.0, detect: Centre, cone: (colour: (255, 0, 0), opacity: 1.0))}),
    entities: [
        (name: "<b>gate</b> & \u{1}\"co\"", sight: "sentry", kind: Turret()),
        (name: "north", kind: Wall(points: [(1.0, -4.0), (6.0, -4.0)], thickness: 1.0)),
        (name: "loft", at: (-6.0, 3.0, 6.0), kind: Prop(Box(size: (2.0, 1.0, 2.0)))),
    ],
)"#;

fn options() -> Options {
    let switches = Switches::usual(Space::TwoD).with(Overlay::Grid, false);
    Options {
        width: 400,
        region: Some([Vec2::splat(-10.0), Vec2::splat(10.0)]),
        switches,
        ..Options::default()
    }
}

fn picture(options: &Options) -> Picture {
    Picture::new(&World::new(&Level::from_ron(YARD).unwrap()).unwrap(), options)
}

fn colours_at<const N: usize>(options: &Options, places: [Vec2; N]) -> [[u8; 3]; N] {
    let image = image::load_from_memory(&picture(options).encode(Format::Png)).unwrap().into_rgb8();
    places
        .map(|place| ((place + 10.0) * 20.0).as_uvec2())
        .map(|pixel| image.get_pixel(pixel.x, pixel.y).0)
}

#[test]
fn a_png_shows_the_cone_the_wall_and_the_shadow_behind_it() {
    let palette = &Palette::DARK;
    let colours = colours_at(&options(), [vec2(-2.0, -6.0), vec2(5.0, -4.0), vec2(3.0, -6.0)]);
    assert_eq!(colours, [[255, 0, 0], palette.ink(Ink::Body(Material::Wall)), palette.ground]);
}

#[test]
fn what_stands_on_a_higher_storey_is_cut_away() {
    let downstairs = Options { storey: Storey { floor: 0.0, ceiling: Some(3.0) }, ..options() };
    assert_eq!(
        colours_at(&options(), [vec2(-6.0, 6.0)]),
        [Palette::DARK.ink(Ink::Body(Material::Prop))]
    );
    assert_eq!(colours_at(&downstairs, [vec2(-6.0, 6.0)]), [Palette::DARK.ground]);
}

#[test]
fn whoever_stands_under_the_storey_s_floor_is_not_marked_on_it() {
    let level = Level::from_ron(
        r#"Level(version: 1, entities: [
            (name: "slab", at: (0.0, 3.0, 0.0), kind: Floor(points: [(-2.0, -2.0), (2.0, -2.0), (0.0, 2.0)])),
            (name: "indoors", kind: Player()),
            (name: "outdoors", at: (6.0, 0.0, 0.0), kind: Player()),
        ])"#,
    );
    let level = level.unwrap();
    let upstairs = Options { storey: Storey::all(&level)[1], ..options() };
    let svg = String::from_utf8(
        Picture::new(&World::new(&level).unwrap(), &upstairs).encode(Format::Svg),
    )
    .unwrap();
    assert!(svg.contains(">outdoors<") && !svg.contains(">indoors<"));
}

#[test]
fn names_and_notes_stay_text_in_svg() {
    let options =
        Options { title: "</title><script/>".into(), note: "a ]]> b".into(), ..options() };
    let svg = String::from_utf8(picture(&options).encode(Format::Svg)).unwrap();
    let (mut reader, mut tags) = (quick_xml::Reader::from_str(&svg), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => tags.push(format!("{:?}", tag.name())),
            Event::Eof => break,
            _ => {}
        }
    }
    assert!(
        tags.iter().any(|tag| tag.contains("text"))
            && !tags.iter().any(|tag| tag.contains("script") || tag.contains("\"b\""))
    );
    assert!(
        svg.contains(">&lt;b&gt;gate&lt;/b&gt; &amp;  &quot;co&quot;</text>")
            && svg.contains(">a ]]&gt; b</text>")
    );
}
