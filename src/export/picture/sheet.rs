//! A picture in pixels, as both formats take it.

use std::sync::Arc;

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles, vec2};

use crate::geometry::Bounds;
use crate::overlay::{Flat, Image, Pattern, Rgb, Rgba};

/// From the world to the pixels of the map.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The (x, z) at the top left.
    pub corner: Vec2,
    pub pixels_per_metre: f32,
    pub size: Vec2,
}

impl Plan {
    /// The region lies in the middle of a map that is neither a strip nor a tower.
    pub fn new([min, max]: [Vec2; 2], width: u32) -> Self {
        let (extent, width) = ((max - min).abs().max(Vec2::splat(0.01)), width as f32);
        let size = vec2(width, (width * (extent.y / extent.x).clamp(0.3, 1.25)).round());
        let pixels_per_metre = (size / extent).min_element();
        Self { corner: min.midpoint(max) - size / pixels_per_metre / 2.0, pixels_per_metre, size }
    }

    pub fn pixel(&self, point: Vec3) -> Vec2 {
        (point.xz() - self.corner) * self.pixels_per_metre
    }

    pub fn ground(&self, pixel: Vec2) -> Vec2 {
        self.corner + pixel / self.pixels_per_metre
    }

    /// All that it shows, at any height.
    pub fn region(&self) -> Bounds {
        let corner = |pixel: Vec2, y: f64| {
            DVec3::new(self.ground(pixel).x.into(), y, self.ground(pixel).y.into())
        };
        Bounds { min: corner(Vec2::ZERO, -1e6), max: corner(self.size, 1e6) }
    }

    /// False only if the shape with those corners lies wholly off the map.
    pub fn may_show(&self, corners: &[Vec2]) -> bool {
        let (min, max) = corners
            .iter()
            .fold((Vec2::MAX, Vec2::MIN), |(min, max), &corner| (min.min(corner), max.max(corner)));
        max.cmpge(Vec2::splat(-20.0)).all() && min.cmple(self.size + 20.0).all()
    }
}

/// From the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Floors,
    Grid,
    Rasters,
    Areas,
    Bodies,
    Crowns,
    Lines,
    Symbols,
}

#[derive(Clone, Debug)]
pub enum Item {
    /// The union of polygons that turn the same way.
    Polygons {
        rings: Vec<Vec<Vec2>>,
        colour: Rgba,
    },
    /// The same, with a colour between the lines of a pattern and one on them.
    Patterned {
        rings: Vec<Vec<Vec2>>,
        pattern: Pattern,
        colours: [Rgba; 2],
    },
    Lines {
        lines: Vec<Vec<Vec2>>,
        pen: Pen,
    },
    Disc {
        centre: Vec2,
        radius: f32,
        colour: Rgba,
        rim: Rgba,
    },
    Image {
        corner: Vec2,
        size: Vec2,
        image: Arc<Image>,
        smooth: bool,
    },
    /// `start` is the left end of its baseline.
    Text {
        start: Vec2,
        text: String,
        size: f32,
        colour: Rgb,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Pen {
    pub colour: Rgba,
    pub width: f32,
    pub dashes: Option<[f32; 2]>,
}

impl Pen {
    pub fn solid(colour: Rgba, width: f32) -> Self {
        Self { colour, width, dashes: None }
    }
}

impl From<Flat> for Item {
    fn from(flat: Flat) -> Self {
        match flat {
            Flat::Convex { points, colour } => Self::Polygons { rings: vec![points], colour },
            Flat::Line { points, width, colour } => {
                Self::Lines { lines: vec![points], pen: Pen::solid(colour, width) }
            }
            Flat::Ring { points, width, colour } => {
                Self::Lines { lines: vec![closed(points)], pen: Pen::solid(colour, width) }
            }
        }
    }
}

pub fn closed(mut ring: Vec<Vec2>) -> Vec<Vec2> {
    ring.extend(ring.first().copied());
    ring
}

/// The shapes of one tile of a pattern.
pub fn pattern_tile(pattern: Pattern, [between, colour]: [Rgba; 2]) -> Vec<Item> {
    let period = Pattern::PERIOD;
    let rising = [0.0, period, 2.0 * period]
        .map(|sum| vec![vec2(-period, sum + period), vec2(sum + period, -period)]);
    let falling = rising
        .clone()
        .map(|line| line.into_iter().map(|point| point.with_y(period - point.y)).collect());
    let lines = |lines| Item::Lines { lines, pen: Pen::solid(colour, 1.4) };
    let dot =
        |at: f32| Item::Disc { centre: Vec2::splat(at * period), radius: 1.2, colour, rim: [0; 4] };
    let mut items = vec![Flat::rectangle(Vec2::ZERO, Vec2::splat(period), between).into()];
    match pattern {
        Pattern::Solid => {}
        Pattern::Hatched => items.push(lines(rising.into())),
        Pattern::Crossed => items.push(lines([rising, falling].concat())),
        Pattern::Dotted => items.extend([dot(0.25), dot(0.75)]),
    }
    items
}

/// The map, and the furniture that lies over it and runs on below it.
pub struct Sheet<'a> {
    pub size: Vec2,
    pub background: Rgb,
    pub title: &'a str,
    pub map: Vec<&'a Item>,
    pub furniture: Vec<Item>,
}

impl Sheet<'_> {
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.map.iter().copied().chain(&self.furniture)
    }
}
