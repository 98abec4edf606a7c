//! Small shapes in screen points, which windows and pictures paint alike.

use glam::{Vec2, vec2};

use super::{Fill, Palette, Pattern, Rgba, Swatch, translucent};

/// The room that a legend's swatch takes.
pub const SWATCH_SIZE: Vec2 = vec2(22.0, 12.0);

/// A shape in screen points, with y down.
#[derive(Clone, Debug, PartialEq)]
pub enum Flat {
    Convex { points: Vec<Vec2>, colour: Rgba },
    Line { points: Vec<Vec2>, width: f32, colour: Rgba },
    Ring { points: Vec<Vec2>, width: f32, colour: Rgba },
}

impl Flat {
    pub fn rectangle(min: Vec2, max: Vec2, colour: Rgba) -> Self {
        Self::Convex { points: vec![min, vec2(max.x, min.y), max, vec2(min.x, max.y)], colour }
    }

    #[must_use]
    pub fn mapped(mut self, map: impl Fn(Vec2) -> Vec2) -> Self {
        let (Self::Convex { points, .. } | Self::Line { points, .. } | Self::Ring { points, .. }) =
            &mut self;
        points.iter_mut().for_each(|point| *point = map(*point));
        self
    }
}

impl Swatch {
    /// Its shapes, within [`SWATCH_SIZE`] round `centre`.
    pub fn flats(&self, centre: Vec2, palette: &Palette) -> Vec<Flat> {
        let Vec2 { x: width, y: height } = SWATCH_SIZE;
        let flats = match self {
            Self::Symbol(symbol, ink) => return symbol.swatch(centre, *ink, palette),
            Self::Fill(fill) => filled(fill, palette),
            Self::Stroke(stroke) => {
                let colour = translucent(palette.ink(stroke.ink), stroke.opacity.max(0.7));
                let [drawn, gap] = stroke.dashes().unwrap_or([width, width]);
                let starts =
                    (0..).map(|dash| dash as f32 * (drawn + gap)).take_while(|&x| x < width);
                let dash = |x: f32| [x, width.min(x + drawn)].map(|x| vec2(x, height / 2.0)).into();
                starts
                    .map(|x| Flat::Line { points: dash(x), width: stroke.width, colour })
                    .collect()
            }
            Self::Ramp(colours) => {
                let step = width / colours.len() as f32;
                let band = |(&colour, index): (_, u16)| {
                    Flat::rectangle(
                        vec2(f32::from(index) * step, 0.0),
                        SWATCH_SIZE,
                        translucent(colour, 1.0),
                    )
                };
                colours.iter().zip(0..).map(band).collect()
            }
        };
        flats
            .into_iter()
            .map(|flat| flat.mapped(|point| point + centre - SWATCH_SIZE / 2.0))
            .collect()
    }
}

fn filled(fill: &Fill, palette: &Palette) -> Vec<Flat> {
    let Vec2 { x: width, y: height } = SWATCH_SIZE;
    let [between, colour] = fill.tones().map(|tone| translucent(palette.ink(fill.ink), tone * 1.4));
    let places = || (0..5).map(|index| index as f32 * Pattern::PERIOD + 4.0);
    let rising = || {
        places().take_while(|&sum| sum < width + height).map(|sum| {
            let points = [(sum - height).max(0.0), sum.min(width)].map(|x| vec2(x, sum - x)).into();
            Flat::Line { points, width: 1.3, colour }
        })
    };
    let falling = rising().map(|line| line.mapped(|point| vec2(point.x, height - point.y)));
    let dot = |at: Vec2| Flat::rectangle(at - 1.0, at + 1.0, colour);
    let mut flats = vec![Flat::rectangle(Vec2::ZERO, SWATCH_SIZE, between)];
    match fill.pattern {
        Pattern::Solid => {}
        Pattern::Hatched => flats.extend(rising()),
        Pattern::Crossed => flats.extend(rising().chain(falling)),
        Pattern::Dotted => flats
            .extend(places().take(3).flat_map(|x| [dot(vec2(x, 3.5)), dot(vec2(x - 2.0, 8.5))])),
    }
    flats
}
