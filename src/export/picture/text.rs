//! Measures text, and gives the shapes of its letters.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, OutlineCurve, Point};
use glam::Vec2;
use tiny_skia::{Path, PathBuilder};

/// More lines of a paragraph than this are left out.
const MOST_LINES: usize = 12;

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the built-in font is sound")
});

fn pixels_per_unit(size: f32) -> f32 {
    size / FONT.units_per_em().unwrap_or(1000.0)
}

fn advance(letter: char, size: f32) -> f32 {
    FONT.h_advance_unscaled(FONT.glyph_id(letter)) * pixels_per_unit(size)
}

pub fn width(text: &str, size: f32) -> f32 {
    text.chars().map(|letter| advance(letter, size)).sum()
}

/// The text in lines no wider than `room`, unless one word is.
pub fn wrapped(text: &str, size: f32, room: f32) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_inclusive(' ') {
            if !line.is_empty() && width(&line, size) + width(word, size) > room {
                lines.push(std::mem::take(&mut line));
            }
            line.push_str(word);
        }
        lines.push(line);
    }
    lines.truncate(MOST_LINES);
    lines
}

/// `None` for text with nothing to draw.
pub fn outline(text: &str, mut start: Vec2, size: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    for letter in text.chars() {
        let place = |point: Point| start + Vec2::new(point.x, -point.y) * pixels_per_unit(size);
        let mut reached = None;
        for curve in
            FONT.outline(FONT.glyph_id(letter)).into_iter().flat_map(|outline| outline.curves)
        {
            let [from, first, second, to] = match curve {
                OutlineCurve::Line(from, to) => [from, from, to, to].map(place),
                OutlineCurve::Cubic(from, first, second, to) => {
                    [from, first, second, to].map(place)
                }
                OutlineCurve::Quad(from, pull, to) => {
                    let [from, pull, to] = [from, pull, to].map(place);
                    [from, from.lerp(pull, 2.0 / 3.0), to.lerp(pull, 2.0 / 3.0), to]
                }
            };
            if reached.replace(to) != Some(from) {
                path.move_to(from.x, from.y);
            }
            path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
        }
        start.x += advance(letter, size);
    }
    path.finish()
}
