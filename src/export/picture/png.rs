use glam::Vec2;
use tiny_skia::{
    ColorU8, FillRule, FilterQuality, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint,
    Rect, SpreadMode, Stroke, StrokeDash, Transform,
};

use super::sheet::{Item, Pen, Sheet, pattern_tile};
use super::text;
use crate::overlay::{Image, Pattern, Rgba, translucent};

pub fn encode(sheet: &Sheet) -> Vec<u8> {
    let mut pixmap = blank(sheet.size);
    let [red, green, blue] = sheet.background;
    pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, u8::MAX));
    sheet.items().for_each(|item| _ = draw(&mut pixmap, item));
    pixmap.encode_png().expect("writing to memory cannot fail")
}

pub fn pixmap_of(image: &Image) -> Option<Pixmap> {
    let mut pixmap = Pixmap::new(image.width, image.height)?;
    for (pixel, &[red, green, blue, alpha]) in pixmap.pixels_mut().iter_mut().zip(&image.pixels) {
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Some(pixmap)
}

fn blank(size: Vec2) -> Pixmap {
    Pixmap::new(size.x as u32, size.y as u32).expect("a picture's size is within limits")
}

/// `None` where the item has no extent.
fn draw(pixmap: &mut Pixmap, item: &Item) -> Option<()> {
    match item {
        Item::Polygons { rings, colour } => fill(pixmap, &path(rings)?, &paint(*colour)),
        Item::Patterned { rings, pattern, colours } => {
            let mut tile = blank(Vec2::splat(Pattern::PERIOD));
            pattern_tile(*pattern, *colours).iter().for_each(|item| _ = draw(&mut tile, item));
            let shader = tiny_skia::Pattern::new(
                tile.as_ref(),
                SpreadMode::Repeat,
                FilterQuality::Nearest,
                1.0,
                Transform::identity(),
            );
            fill(pixmap, &path(rings)?, &Paint { shader, ..Paint::default() });
        }
        Item::Lines { lines, pen } => stroke(pixmap, &path(lines)?, pen),
        // A forest seen from afar is mostly these.
        &Item::Disc { centre, radius: radius @ ..1.0, rim, .. } => {
            let speck =
                Rect::from_xywh(centre.x - radius, centre.y - radius, 2.0 * radius, 2.0 * radius)?;
            pixmap.fill_rect(speck, &paint(rim), Transform::identity(), None);
        }
        Item::Disc { centre, radius, colour, rim } => {
            let circle = PathBuilder::from_circle(centre.x, centre.y, *radius)?;
            fill(pixmap, &circle, &paint(*colour));
            stroke(pixmap, &circle, &Pen::solid(*rim, 1.0));
        }
        Item::Image { corner, size, image, smooth } => {
            let scale = *size / Vec2::new(image.width as f32, image.height as f32);
            let quality = if *smooth { FilterQuality::Bilinear } else { FilterQuality::Nearest };
            let transform = Transform::from_row(scale.x, 0.0, 0.0, scale.y, corner.x, corner.y);
            pixmap.draw_pixmap(
                0,
                0,
                pixmap_of(image)?.as_ref(),
                &PixmapPaint { quality, ..PixmapPaint::default() },
                transform,
                None,
            );
        }
        Item::Text { start, text, size, colour } => {
            let (letters, colour) =
                (text::outline(text, *start, *size)?, translucent(*colour, 1.0));
            fill(pixmap, &letters, &paint(colour));
            // The face is a light one, and needs more weight at this size.
            stroke(pixmap, &letters, &Pen::solid(colour, 0.3));
        }
    }
    Some(())
}

fn path(lines: &[Vec<Vec2>]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (first, rest) in lines.iter().filter_map(|line| line.split_first()) {
        path.move_to(first.x, first.y);
        rest.iter().for_each(|point| path.line_to(point.x, point.y));
    }
    path.finish()
}

fn paint([red, green, blue, alpha]: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn fill(pixmap: &mut Pixmap, path: &Path, paint: &Paint) {
    pixmap.fill_path(path, paint, FillRule::Winding, Transform::identity(), None);
}

fn stroke(pixmap: &mut Pixmap, path: &Path, pen: &Pen) {
    let dash = pen.dashes.and_then(|dashes| StrokeDash::new(dashes.into(), 0.0));
    let stroke = Stroke { width: pen.width, line_join: LineJoin::Round, dash, ..Stroke::default() };
    pixmap.stroke_path(path, &paint(pen.colour), &stroke, Transform::identity(), None);
}
