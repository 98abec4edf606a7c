//! The shapes of symbols.

use glam::{Vec2, vec2};

use super::{Flat, Ink, Palette, Rgba, translucent};
use crate::geometry::angle;

/// A small sign that keeps its size on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symbol {
    Dot,
    Ring,
    /// A ring wide enough to go round another symbol.
    Halo,
    Cross,
    Diamond,
    /// A badge over its place.
    Alert,
    /// A badge over its place.
    Question,
    Target,
    Pin,
    Flag,
    Camera,
    Eye,
    /// A ring round its place that fills with a share from 0 to 1.
    Gauge(f32),
    Player,
    Guard,
    Turret,
}

/// How far a badge stands from its place.
const BADGE: Vec2 = vec2(0.0, -19.0);

/// Gathers a symbol's shapes, each on a halo that sets it off from any background.
struct Pen {
    halos: Vec<Flat>,
    shapes: Vec<Flat>,
    colour: Rgba,
    halo: Rgba,
}

impl Symbol {
    /// Its shapes at a place on the screen. It is upright when `heading` is (0, −1).
    pub fn flats(self, at: Vec2, heading: Vec2, ink: Ink, palette: &Palette) -> Vec<Flat> {
        let (colour, halo) = (translucent(palette.ink(ink), 1.0), translucent(palette.halo, 0.9));
        let mut pen = Pen { halos: Vec::new(), shapes: Vec::new(), colour, halo };
        self.trace(&mut pen);
        let turn = heading.normalize_or(Vec2::NEG_Y).perp();
        let place = |point: Vec2| at + self.offset() + turn.rotate(point);
        pen.halos.into_iter().chain(pen.shapes).map(|flat| flat.mapped(place)).collect()
    }

    /// The middle of the symbol, from its place.
    pub fn offset(self) -> Vec2 {
        match self {
            Self::Alert | Self::Question => BADGE,
            Self::Pin => vec2(0.0, -9.0),
            Self::Flag => vec2(4.0, -8.0),
            _ => Vec2::ZERO,
        }
    }

    pub(super) fn swatch(self, centre: Vec2, ink: Ink, palette: &Palette) -> Vec<Flat> {
        let scale =
            if matches!(self, Self::Gauge(_) | Self::Target | Self::Halo) { 0.55 } else { 0.85 };
        let flats = self.flats(-self.offset(), Vec2::NEG_Y, ink, palette);
        flats.into_iter().map(|flat| flat.mapped(|point| centre + point * scale)).collect()
    }

    fn trace(self, pen: &mut Pen) {
        match self {
            Self::Dot => pen.solid(disc(0.0, 3.0)),
            Self::Ring => pen.line(arc(0.0, 6.5, 0.0, 360.0), 1.8),
            Self::Halo => pen.line(arc(0.0, 14.0, 0.0, 360.0), 1.6),
            Self::Cross => {
                pen.line(path(&[[-3.5, -3.5], [3.5, 3.5]]), 2.0);
                pen.line(path(&[[-3.5, 3.5], [3.5, -3.5]]), 2.0);
            }
            Self::Diamond => pen.solid(path(&[[0.0, -6.5], [6.5, 0.0], [0.0, 6.5], [-6.5, 0.0]])),
            Self::Alert => {
                pen.solid(disc(0.0, 7.5));
                pen.engrave(path(&[[0.0, -4.6], [0.0, 1.2]]));
                pen.punch(disc(3.8, 1.3));
            }
            Self::Question => {
                pen.solid(disc(0.0, 7.5));
                pen.engrave(
                    [arc(-2.2, 2.3, -90.0, 150.0), path(&[[0.0, 0.6], [0.0, 1.8]])].concat(),
                );
                pen.punch(disc(4.1, 1.2));
            }
            Self::Target => {
                pen.line(arc(0.0, 9.0, 0.0, 360.0), 1.5);
                for axis in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                    pen.line(vec![axis * 5.5, axis * 13.0], 1.5);
                }
            }
            Self::Pin => {
                pen.solid([arc(-3.0, 6.0, -120.0, 120.0), path(&[[0.0, 9.0]])].concat());
                pen.punch(disc(-3.0, 2.3));
            }
            Self::Flag => {
                pen.line(path(&[[-4.0, 8.0], [-4.0, -8.0]]), 1.8);
                pen.solid(path(&[[-4.0, -8.0], [7.0, -4.0], [-4.0, 0.0]]));
            }
            Self::Camera => {
                pen.solid(path(&[[-5.0, -3.0], [5.0, -3.0], [5.0, 8.0], [-5.0, 8.0]]));
                pen.solid(path(&[[-5.0, -9.5], [5.0, -9.5], [1.5, -3.8], [-1.5, -3.8]]));
            }
            Self::Eye => {
                pen.solid([arc(5.0, 10.0, -60.0, 50.0), arc(-5.0, 10.0, 120.0, 230.0)].concat());
                pen.punch(disc(0.0, 2.8));
            }
            Self::Gauge(share) => {
                pen.line(arc(0.0, 13.0, 0.0, 360.0), 0.8);
                pen.line(arc(0.0, 13.0, 0.0, 360.0 * share.clamp(0.01, 1.0)), 3.2);
            }
            Self::Player => {
                pen.solid([arc(0.0, 6.0, 55.0, 305.0), path(&[[0.0, -10.5]])].concat());
                pen.punch(disc(0.0, 2.2));
            }
            Self::Guard => {
                pen.solid(path(&[[0.0, -9.0], [6.0, -2.0], [4.5, 5.5], [-4.5, 5.5], [-6.0, -2.0]]))
            }
            Self::Turret => {
                pen.line(path(&[[0.0, 0.0], [0.0, -12.0]]), 3.0);
                pen.solid(path(&[[-5.0, -5.0], [5.0, -5.0], [5.0, 5.0], [-5.0, 5.0]]));
                pen.punch(disc(0.0, 2.0));
            }
        }
    }
}

impl Pen {
    fn solid(&mut self, points: Vec<Vec2>) {
        self.halos.push(Flat::Ring { points: points.clone(), width: 2.6, colour: self.halo });
        self.shapes.push(Flat::Convex { points, colour: self.colour });
    }

    fn line(&mut self, points: Vec<Vec2>, width: f32) {
        self.halos.push(Flat::Line {
            points: points.clone(),
            width: width + 2.2,
            colour: self.halo,
        });
        self.shapes.push(Flat::Line { points, width, colour: self.colour });
    }

    fn engrave(&mut self, points: Vec<Vec2>) {
        self.shapes.push(Flat::Line { points, width: 2.0, colour: self.halo });
    }

    fn punch(&mut self, points: Vec<Vec2>) {
        self.shapes.push(Flat::Convex { points, colour: self.halo });
    }
}

fn path(points: &[[f32; 2]]) -> Vec<Vec2> {
    points.iter().copied().map(Vec2::from).collect()
}

/// Clockwise between two angles from straight up, round (0, `y`).
fn arc(y: f32, radius: f32, from: f32, to: f32) -> Vec<Vec2> {
    let steps = ((to - from) / 18.0).ceil().max(1.0);
    let point = |step: u16| {
        let (sin, cos) = angle::sin_cos((from + (to - from) * f32::from(step) / steps).into());
        vec2(sin as f32 * radius, y - cos as f32 * radius)
    };
    (0..=steps as u16).map(point).collect()
}

fn disc(y: f32, radius: f32) -> Vec<Vec2> {
    arc(y, radius, 0.0, 342.0)
}
