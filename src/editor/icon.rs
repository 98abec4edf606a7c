//! The window's icon: an eye whose cone is cut by a pillar's shadow.

use egui::IconData;
use tiny_skia::{Color, FillRule, LineJoin, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};

const SIDE: u32 = 128;
const NIGHT: [u8; 3] = [28, 32, 42];
const AMBER: [u8; 3] = [255, 184, 48];
const PALE: [u8; 3] = [236, 240, 248];

pub fn icon() -> IconData {
    let rgba = draw().expect("the icon's shapes are not empty").take_demultiplied();
    IconData { rgba, width: SIDE, height: SIDE }
}

fn draw() -> Option<Pixmap> {
    let mut picture = Pixmap::new(SIDE, SIDE)?;
    let paint = |[red, green, blue]: [u8; 3]| {
        let mut paint = Paint::default();
        paint.set_color(Color::from_rgba8(red, green, blue, 255));
        paint
    };
    // A wide stroke with round joins rounds the corners.
    let tile = PathBuilder::from_rect(Rect::from_ltrb(28.0, 28.0, 100.0, 100.0)?);
    let edge = Stroke { width: 48.0, line_join: LineJoin::Round, ..Stroke::default() };
    picture.stroke_path(&tile, &paint(NIGHT), &edge, Transform::identity(), None);

    let mut cone = PathBuilder::new();
    cone.move_to(30.0, 98.0);
    cone.line_to(40.0, 16.0);
    cone.quad_to(58.0, 18.0, 73.0, 27.0);
    cone.line_to(59.0, 50.0);
    cone.line_to(74.0, 63.0);
    cone.line_to(95.0, 47.0);
    cone.quad_to(109.0, 65.0, 112.0, 88.0);
    cone.close();
    let (pillar, eye) =
        (PathBuilder::from_circle(67.0, 57.0, 10.0)?, PathBuilder::from_circle(30.0, 98.0, 12.0)?);
    let pupil = PathBuilder::from_circle(32.0, 96.0, 5.0)?;
    for (shape, colour) in
        [(tile, NIGHT), (cone.finish()?, AMBER), (pillar, PALE), (eye, PALE), (pupil, NIGHT)]
    {
        picture.fill_path(&shape, &paint(colour), FillRule::Winding, Transform::identity(), None);
    }
    Some(picture)
}

#[test]
fn the_icon_has_a_cone_on_a_rounded_tile() {
    let icon = icon();
    let pixel = |x: usize, y: usize| &icon.rgba[(y * SIDE as usize + x) * 4..][..4];
    assert_eq!(
        (pixel(5, 5)[3], &pixel(90, 76)[..3], &pixel(100, 24)[..3]),
        (0, &AMBER[..], &NIGHT[..])
    );
}
