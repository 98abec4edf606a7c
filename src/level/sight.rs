use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Name, Role};

/// How a viewer sees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sight {
    /// The full angle in degrees, 0 to 360. Default 90.
    pub fov: f32,
    /// A full vertical angle in degrees, 0 to 180. With it, `fov` is the horizontal limit alone.
    pub fov_vertical: Option<f32>,
    /// Metres from the eye; not negative. Default 15.
    pub range: f32,
    /// Metres straight above the entity's position. Default 1.6.
    pub eye: f32,
    /// Moves the eye, in metres along the entity's own axes (−Z is ahead). Default none.
    pub offset: Vec3,
    /// What of a target must show. Default `Body`.
    pub detect: Detect,
    /// The share of a body that must show, 0 to 1. Default 0: any part.
    pub min_exposure: f32,
    /// The layers that do not block. Default none.
    pub ignore: Vec<Name>,
    /// The layers that it looks for. Default `["player"]`.
    pub targets: Vec<Name>,
    /// Metres within which it sees all round.
    pub close: Option<f32>,
    /// A wider zone in which awareness fills more slowly.
    pub peripheral: Option<Peripheral>,
    /// Metres out to which it keeps a target that it has found. Default `range`.
    pub keep_range: Option<f32>,
    /// How quickly it finds and loses a target.
    pub awareness: Awareness,
    /// Degrees either side of the aim within which aim assist picks a target, 0 to 180. Default 5.
    pub aim_assist: f32,
    /// How its cone is drawn. This changes no verdict.
    pub cone: ConeStyle,
}

impl Default for Sight {
    fn default() -> Self {
        Self {
            fov: 90.0,
            fov_vertical: None,
            range: 15.0,
            eye: 1.6,
            offset: Vec3::ZERO,
            detect: Detect::default(),
            min_exposure: 0.0,
            ignore: Vec::new(),
            targets: vec![Role::Player.name().into()],
            close: None,
            peripheral: None,
            keep_range: None,
            awareness: Awareness::default(),
            aim_assist: 5.0,
            cone: ConeStyle::default(),
        }
    }
}

/// What of a target must show for it to be seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Detect {
    /// Its centre.
    Centre,
    /// Some part of its body.
    #[default]
    Body,
}

/// The corner of the eye.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Peripheral {
    /// The full angle in degrees, 0 to 360. Default 180.
    pub fov: f32,
    /// Metres from the eye; not negative. Default 6.
    pub range: f32,
    /// Multiplies the rate at which awareness fills, 0 to 1. Default 0.4.
    pub strength: f32,
}

impl Default for Peripheral {
    fn default() -> Self {
        Self { fov: 180.0, range: 6.0, strength: 0.4 }
    }
}

/// How quickly a viewer finds and loses a target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Awareness {
    /// Seconds to find a target that is near, central and fully exposed; 0 is at once. Default 0.5.
    pub fill: f32,
    /// Seconds to lose a found target that is out of sight; 0 is at once. Default 3.
    pub drain: f32,
}

impl Default for Awareness {
    fn default() -> Self {
        Self { fill: 0.5, drain: 3.0 }
    }
}

/// How a cone is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ConeStyle {
    /// Red, green and blue in sRGB. Default amber.
    pub colour: [u8; 3],
    /// 0 to 1. Default 0.3.
    pub opacity: f32,
    /// A cap on the triangles of the cone's mesh; at least 3.
    pub max_triangles: Option<u32>,
    /// The ray count of a classic fan to show beside the exact cone; 2 to 100,000.
    pub detail: Option<u32>,
}

impl Default for ConeStyle {
    fn default() -> Self {
        Self { colour: [255, 184, 48], opacity: 0.3, max_triangles: None, detail: None }
    }
}
