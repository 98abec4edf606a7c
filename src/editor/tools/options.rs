use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::level::{Name, Opening, Shape, Wall};

/// The settings of the tools, in metres. They are remembered between runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub prop: PropShape,
    pub species: Name,
    pub wall_height: f32,
    pub wall_thickness: f32,
    pub gap: Gap,
    pub gap_width: f32,
    pub ramp_width: f32,
    pub brush_radius: f32,
    pub brush_spacing: f32,
    /// The share by which a tree's scale may differ from 1, either way.
    pub brush_variety: f32,
    pub brush_erases: bool,
}

impl Default for Options {
    fn default() -> Self {
        let wall = Wall::default();
        Self {
            prop: PropShape::Crate,
            species: "oak".into(),
            wall_height: wall.height,
            wall_thickness: wall.thickness,
            gap: Gap::Window,
            gap_width: 1.2,
            ramp_width: 2.0,
            brush_radius: 5.0,
            brush_spacing: 3.5,
            brush_variety: 0.25,
            brush_erases: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PropShape {
    Crate,
    /// Hides someone who crouches, and not someone who stands.
    Cover,
    Pillar,
    Ball,
    Cone,
}

impl PropShape {
    pub const ALL: [(Self, &str); 5] = [
        (Self::Crate, "Crate"),
        (Self::Cover, "Cover"),
        (Self::Pillar, "Pillar"),
        (Self::Ball, "Ball"),
        (Self::Cone, "Cone"),
    ];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn shape(self) -> Shape {
        match self {
            Self::Crate => Shape::Box { size: Vec3::splat(2.0) },
            Self::Cover => Shape::Box { size: Vec3::new(3.0, 1.2, 0.6) },
            Self::Pillar => Shape::Cylinder { radius: 0.5, height: 3.0 },
            Self::Ball => Shape::Sphere { radius: 1.0 },
            Self::Cone => Shape::Cone { radius: 1.0, height: 2.0 },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gap {
    Window,
    Doorway,
}

impl Gap {
    pub fn opening(self, along: f32, width: f32) -> Opening {
        let doorway = Opening { along, width, ..Opening::default() };
        match self {
            Self::Window => Opening { sill: 1.0, height: 1.1, ..doorway },
            Self::Doorway => doorway,
        }
    }
}
