//! What a tool draws over a view.

use glam::{Vec2, Vec3};

use crate::geometry::angle;

#[derive(Default)]
pub struct Sketch {
    pub marks: Vec<Mark>,
    /// Shown beside the pointer.
    pub readout: String,
    /// Whether the pointer is on something that can be pulled.
    pub on_grip: bool,
}

pub enum Mark {
    Line {
        points: Vec<Vec3>,
        ink: Ink,
        width: f32,
    },
    Dashes {
        points: Vec<Vec3>,
        ink: Ink,
    },
    Knob {
        at: Vec3,
        knob: Knob,
        ink: Ink,
        lit: bool,
    },
    Label {
        at: Vec3,
        text: String,
    },
    /// Two corners on the screen.
    Marquee([Vec2; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Accent,
    Handle,
    Warning,
    Faint,
    /// Of X, Y or Z.
    Axis(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Knob {
    Round,
    Square,
    Diamond,
    /// Where a point can be added.
    Plus,
    /// Where the pointer has snapped to.
    Target,
    /// The head of an arrow from that point.
    Arrow(Vec3),
}

impl Sketch {
    pub fn line(&mut self, points: impl IntoIterator<Item = Vec3>, ink: Ink) {
        self.marks.push(Mark::Line { points: points.into_iter().collect(), ink, width: 2.0 });
    }

    pub fn dashes(&mut self, points: impl IntoIterator<Item = Vec3>, ink: Ink) {
        self.marks.push(Mark::Dashes { points: points.into_iter().collect(), ink });
    }

    pub fn knob(&mut self, at: Vec3, knob: Knob, ink: Ink) {
        self.marks.push(Mark::Knob { at, knob, ink, lit: false });
    }

    pub fn label(&mut self, at: Vec3, text: String) {
        self.marks.push(Mark::Label { at, text });
    }
}

/// From `centre + first`, turning towards `centre + second` at 90°, between two angles in degrees.
pub fn arc(centre: Vec3, [first, second]: [Vec3; 2], from: f32, to: f32) -> Vec<Vec3> {
    let steps = ((to - from).abs() / 6.0).ceil().max(1.0);
    let point = |step: u32| {
        let (sin, cos) = angle::sin_cos(f64::from(from + (to - from) * step as f32 / steps));
        centre + first * cos as f32 + second * sin as f32
    };
    (0..=steps as u32).map(point).collect()
}

pub fn level_circle(centre: Vec3, radius: f32) -> Vec<Vec3> {
    arc(centre, [Vec3::X * radius, Vec3::Z * radius], 0.0, 360.0)
}

pub fn metres(length: f32) -> String {
    format!("{} m", (length * 100.0).round() / 100.0 + 0.0)
}

pub fn degrees(angle: f32) -> String {
    format!("{}°", (angle * 10.0).round() / 10.0 + 0.0)
}
