//! What makes a map readable: grid, labels, title, scale bar and legend.

use glam::{Vec2, vec2};

use super::sheet::{Item, Layer, Pen, Sheet};
use super::{Picture, text};
use crate::overlay::{
    Flat, Ink, LabelPlacer, Overlay, SWATCH_SIZE, mix, round_length, translucent,
};

const MARGIN: f32 = 16.0;
const TEXT: f32 = 13.0;
const TITLE: f32 = 17.0;
const ROW: f32 = 22.0;
/// The fewest pixels between grid lines.
const LEAST_CELL: f32 = 12.0;

impl Picture {
    /// Metres between grid lines: a power of ten.
    fn cell(&self) -> f32 {
        10.0_f32.powf((LEAST_CELL / self.plan.pixels_per_metre).log10().ceil())
    }

    pub(super) fn add_grid(&mut self) {
        let plan = self.plan;
        for (cell, opacity) in [(self.cell(), 0.07), (self.cell() * 10.0, 0.12)] {
            let lines_across = |axis: usize| {
                let first = (-plan.corner[axis]).rem_euclid(cell) * plan.pixels_per_metre;
                let places =
                    (0..).map(move |count| first + count as f32 * cell * plan.pixels_per_metre);
                places.take_while(move |&place| place < plan.size[axis]).map(move |place| {
                    let mut ends = vec![Vec2::ZERO, plan.size];
                    ends.iter_mut().for_each(|end| end[axis] = place.floor() + 0.5);
                    ends
                })
            };
            let pen = Pen::solid(translucent(self.palette.grid, opacity), 1.0);
            self.items.push((
                Layer::Grid,
                Item::Lines { lines: (0..2).flat_map(lines_across).collect(), pen },
            ));
        }
    }

    pub(super) fn lay_out(&self) -> Sheet<'_> {
        let mut map: Vec<&(Layer, Item)> = self.items.iter().collect();
        map.sort_by_key(|(layer, _)| *layer);
        let mut furniture = self.placed_labels();
        let (caption, bottom) = self.caption();
        let size = vec2(self.plan.size.x, bottom);
        let paper = mix(self.palette.ground, self.palette.halo, 0.7);
        furniture.push(
            Flat::rectangle(self.plan.size.with_x(0.0), size, translucent(paper, 1.0)).into(),
        );
        furniture.extend(self.scale_bar().into_iter().chain(caption));
        let map = map.into_iter().map(|(_, item)| item).collect();
        Sheet { size, background: self.palette.ground, title: &self.options.title, map, furniture }
    }

    /// `left` is half way up the text's left edge.
    fn text(&self, left: Vec2, text: &str, size: f32, ink: Ink) -> Item {
        Item::Text {
            start: (left + Vec2::Y * size * 0.36).round(),
            text: text.into(),
            size,
            colour: self.palette.ink(ink),
        }
    }

    fn placed_labels(&self) -> Vec<Item> {
        let (mut placer, mut items) = (LabelPlacer::new(Vec2::ZERO, self.plan.size), Vec::new());
        for (place, label, ink) in &self.labels {
            let size = || vec2(text::width(label, TEXT) + 10.0, TEXT + 6.0);
            let Some(corner) =
                placer.has_room_near(*place).then(|| placer.place(*place, size())).flatten()
            else {
                continue;
            };
            items.push(
                Flat::rectangle(corner, corner + size(), translucent(self.palette.halo, 0.72))
                    .into(),
            );
            items.push(self.text(corner + vec2(5.0, size().y / 2.0), label, TEXT, *ink));
        }
        items
    }

    fn scale_bar(&self) -> [Item; 2] {
        let metres = round_length(60.0 / self.plan.pixels_per_metre);
        let (left, right) = (
            vec2(MARGIN, self.plan.size.y - MARGIN),
            Vec2::X * metres * self.plan.pixels_per_metre,
        );
        let line = vec![left - Vec2::Y * 5.0, left, left + right, left + right - Vec2::Y * 5.0];
        let pen = Pen::solid(translucent(self.palette.ink(Ink::Muted), 1.0), 1.5);
        [
            Item::Lines { lines: vec![line], pen },
            self.text(left + right + vec2(8.0, -3.0), &format!("{metres} m"), TEXT, Ink::Muted),
        ]
    }

    /// The title, note and legend under the map, and the height at which they end.
    fn caption(&self) -> (Vec<Item>, f32) {
        let (room, top) = (self.plan.size.x - 2.0 * MARGIN, self.plan.size.y);
        let (mut items, mut pen) = (Vec::new(), vec2(MARGIN, top));
        for (paragraph, size, ink) in
            [(&self.options.title, TITLE, Ink::Text), (&self.options.note, TEXT, Ink::Muted)]
        {
            for line in text::wrapped(paragraph, size, room) {
                pen.y += ROW;
                items.push(self.text(pen, &line, size, ink));
            }
        }
        pen += vec2(room, 4.0);
        for entry in self.legend.iter().filter(|_| self.options.switches.has(Overlay::Legend)) {
            let width = SWATCH_SIZE.x + 8.0 + text::width(&entry.text, TEXT);
            if pen.x + width > MARGIN + room {
                pen = vec2(MARGIN, pen.y + ROW);
            }
            items.extend(
                entry
                    .swatch
                    .flats(pen + Vec2::X * SWATCH_SIZE.x / 2.0, self.palette)
                    .into_iter()
                    .map(Item::from),
            );
            items.push(self.text(
                pen + Vec2::X * (SWATCH_SIZE.x + 8.0),
                &entry.text,
                TEXT,
                Ink::Text,
            ));
            pen.x += width + 24.0;
        }
        let bottom = if items.is_empty() { top } else { pen.y + ROW };
        (items, bottom.round())
    }
}
