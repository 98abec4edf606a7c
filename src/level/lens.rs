use serde::{Deserialize, Serialize};

use super::{Name, Role};

/// What a camera draws, and what it does about things that hide its focus.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lens {
    /// The full vertical angle in degrees, between 0 and 180. Default 60.
    pub fov_y: f32,
    /// The picture's height in metres; positive. With it, the lens is orthographic.
    pub ortho: Option<f32>,
    /// Width over height; positive. Default 1.778.
    pub aspect: f32,
    /// Metres to the near plane; not negative. Default 0.1.
    pub near: f32,
    /// Metres to the far plane; beyond `near`. Default 200.
    pub far: f32,
    /// How it decides what to draw. Default `Boxes`.
    pub cull: Cull,
    /// Metres by which bounds grow before culling, so that shadow casters stay drawn. Default 0.
    pub margin: f32,
    /// Rising distances in metres at which each next level of detail starts. Default `[40, 100]`.
    pub lod: Vec<f32>,
    /// How it finds what hides the focus. Default `Silhouette`.
    pub occluders: Occluders,
    /// What it does about them. Default a fade to 0.25.
    pub response: Response,
    /// The layers, or kinds, that never occlude. Default players, guards, turrets and terrain.
    pub exempt: Vec<Name>,
    /// Seconds that an occluder takes to fade away. Default 0.15.
    pub fade_out: f32,
    /// Seconds that it stays faded once it is out of the way. Default 0.25.
    pub fade_hold: f32,
    /// Seconds that it then takes to come back. Default 0.3.
    pub fade_in: f32,
}

impl Default for Lens {
    fn default() -> Self {
        let exempt = [Role::Player, Role::Guard, Role::Turret, Role::Terrain];
        Self {
            fov_y: 60.0,
            ortho: None,
            aspect: 1.778,
            near: 0.1,
            far: 200.0,
            cull: Cull::default(),
            margin: 0.0,
            lod: vec![40.0, 100.0],
            occluders: Occluders::default(),
            response: Response::Fade { opacity: faded() },
            exempt: exempt.map(|role| role.name().into()).into(),
            fade_out: 0.15,
            fade_hold: 0.25,
            fade_in: 0.3,
        }
    }
}

/// When an entity with a body is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cull {
    /// When its bounding box meets the frustum.
    #[default]
    Boxes,
    /// When its bounding sphere meets the frustum.
    Spheres,
    /// When its position is within half the horizontal angle of the facing. Wrong for large things.
    Angle,
}

/// When an entity occludes a camera's focus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Occluders {
    /// When its body meets the convex hull of the camera's position and the focus's body.
    #[default]
    Silhouette,
    /// When its body meets the segment from the camera to the focus's centre.
    Ray,
    /// When its position is near both the camera and the focus's centre.
    Venn {
        /// How near, as a multiple of their distance; positive. Default 1.
        #[serde(default = "whole_distance")]
        scale: f32,
    },
}

fn whole_distance() -> f32 {
    1.0
}

/// What a camera does about occluders.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Response {
    /// They turn see-through.
    Fade {
        /// What is left of them, 0 to 1. Default 0.25.
        #[serde(default = "faded")]
        opacity: f32,
    },
    /// They are not drawn.
    Hide,
    /// The camera moves towards the focus until it is clear.
    PullIn,
}

fn faded() -> f32 {
    0.25
}

impl Response {
    /// The opacity at which an occluder comes to rest.
    pub fn opacity(self) -> f32 {
        match self {
            Self::Fade { opacity } => opacity,
            Self::Hide => 0.0,
            Self::PullIn => 1.0,
        }
    }
}
