//! Overlay marks as a picture's items.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Picture;
use super::sheet::{Item, Layer, Pen};
use crate::overlay::{Drawing, Fill, Mark, Pattern, Stroke, translucent};

impl Picture {
    /// Draws the marks, and adds their rows to the legend.
    pub fn add(&mut self, drawing: &Drawing) {
        let plan = self.plan;
        for mark in &drawing.marks {
            match mark {
                Mark::Raster(raster) => {
                    let corner = (raster.corner - plan.corner) * plan.pixels_per_metre;
                    let (size, image) = (raster.size * plan.pixels_per_metre, raster.image.clone());
                    self.items.push((
                        Layer::Rasters,
                        Item::Image { corner, size, image, smooth: raster.smooth },
                    ));
                }
                Mark::Area { triangles, fill } => self.add_area(triangles, fill),
                Mark::Lines { segments, stroke } => self.add_lines(segments, stroke),
                Mark::Symbol { at, facing, symbol, ink } if plan.may_show(&[plan.pixel(*at)]) => {
                    let flats = symbol.flats(plan.pixel(*at), facing.xz(), *ink, self.palette);
                    self.items.extend(flats.into_iter().map(|flat| (Layer::Symbols, flat.into())));
                }
                Mark::Symbol { .. } => {}
                Mark::Label { at, text, ink } => {
                    self.labels.push((plan.pixel(*at), text.clone(), *ink))
                }
            }
        }
        for entry in &drawing.legend {
            if !self.legend.contains(entry) {
                self.legend.push(entry.clone());
            }
        }
    }

    fn add_area(&mut self, triangles: &[[Vec3; 3]], fill: &Fill) {
        let turned = |[a, b, c]: [Vec2; 3]| {
            if (b - a).perp_dot(c - a) < 0.0 { vec![a, c, b] } else { vec![a, b, c] }
        };
        let flat = triangles.iter().map(|triangle| triangle.map(|corner| self.plan.pixel(corner)));
        let rings = flat.filter(|triangle| self.plan.may_show(triangle)).map(turned).collect();
        let colours = fill.tones().map(|tone| translucent(self.palette.ink(fill.ink), tone));
        let item = match fill.pattern {
            Pattern::Solid => Item::Polygons { rings, colour: colours[0] },
            pattern => Item::Patterned { rings, pattern, colours },
        };
        self.items.push((Layer::Areas, item));
    }

    fn add_lines(&mut self, segments: &[[Vec3; 2]], stroke: &Stroke) {
        let mut lines: Vec<Vec<Vec2>> = Vec::new();
        let flat = segments.iter().map(|ends| ends.map(|end| self.plan.pixel(end)));
        for [from, to] in flat.filter(|ends| ends[0] != ends[1] && self.plan.may_show(ends)) {
            match lines.last_mut().filter(|line| line.last() == Some(&from)) {
                Some(line) => line.push(to),
                None => lines.push(vec![from, to]),
            }
        }
        let colour = translucent(self.palette.ink(stroke.ink), stroke.opacity);
        self.items.push((
            Layer::Lines,
            Item::Lines {
                lines,
                pen: Pen { colour, width: stroke.width, dashes: stroke.dashes() },
            },
        ));
    }
}
