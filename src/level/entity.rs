use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Kind, Name, Property};
use crate::geometry::angle;

/// One thing in a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entity {
    /// Unique within the level.
    pub name: Name,
    /// Where it stands, in metres. Default the origin.
    #[serde(default)]
    pub at: Vec3,
    /// Degrees to the left; at 0 it faces −Z.
    #[serde(default)]
    pub yaw: f32,
    /// Degrees upwards.
    #[serde(default)]
    pub pitch: f32,
    /// Degrees about its facing.
    #[serde(default)]
    pub roll: f32,
    /// Multiplies the body, and not the sight; positive. Default 1.
    #[serde(default = "unscaled")]
    pub scale: f32,
    /// Default the kind's name in lower case.
    #[serde(default)]
    pub layer: Option<Name>,
    /// The sight profile that makes it a viewer.
    #[serde(default)]
    pub sight: Option<Name>,
    /// Swings it from side to side.
    #[serde(default)]
    pub sweep: Option<Sweep>,
    /// Walks it along a round.
    #[serde(default)]
    pub patrol: Option<Box<Patrol>>,
    /// Free-form values for the game's own use.
    #[serde(default, deserialize_with = "super::unique::keys")]
    pub properties: BTreeMap<Name, Property>,
    /// The file that it was imported from, then `#` and its name there. Importing again replaces it.
    #[serde(default)]
    pub source: Option<Name>,
    /// What it is.
    pub kind: Kind,
}

fn unscaled() -> f32 {
    1.0
}

impl Entity {
    /// An entity at the origin, with every other field at its default.
    pub fn new(name: impl Into<Name>, kind: Kind) -> Self {
        Self {
            name: name.into(),
            at: Vec3::ZERO,
            yaw: 0.0,
            pitch: 0.0,
            roll: 0.0,
            scale: unscaled(),
            layer: None,
            sight: None,
            sweep: None,
            patrol: None,
            properties: BTreeMap::new(),
            source: None,
            kind,
        }
    }

    /// The same entity in another place.
    #[must_use]
    pub fn with_pose(mut self, pose: Pose) -> Self {
        self.set_pose(pose);
        self
    }

    /// The same entity as a viewer with that sight profile.
    #[must_use]
    pub fn with_sight(mut self, sight: impl Into<Name>) -> Self {
        self.sight = Some(sight.into());
        self
    }

    /// Its position and angles.
    pub fn pose(&self) -> Pose {
        Pose { at: self.at, yaw: self.yaw, pitch: self.pitch, roll: self.roll }
    }

    /// Its pose at time 0: on a patrol, it faces the way that it sets out.
    pub fn starting_pose(&self) -> Pose {
        let mut points = self.patrol.iter().flat_map(|patrol| &patrol.points);
        let first = points.find(|point| (point.x, point.z) != (self.at.x, self.at.z));
        let pose = self.pose();
        first.map_or(pose, |&point| Pose { yaw: pose.looking_at(point).yaw, ..pose })
    }

    /// Sets its position and angles.
    pub fn set_pose(&mut self, pose: Pose) {
        (self.at, self.yaw, self.pitch, self.roll) = (pose.at, pose.yaw, pose.pitch, pose.roll);
    }

    /// The layer that it is on, stated or not.
    pub fn layer_name(&self) -> &str {
        self.layer.as_deref().unwrap_or(self.kind.role().name())
    }
}

/// A position in metres and angles in degrees, applied as yaw, pitch, roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pose {
    /// The position.
    pub at: Vec3,
    /// Degrees to the left; at 0 it faces −Z.
    pub yaw: f32,
    /// Degrees upwards.
    pub pitch: f32,
    /// Degrees about the facing.
    pub roll: f32,
}

impl Pose {
    /// A level pose, from a glam vector or a plain array.
    pub fn new(at: impl Into<Vec3>, yaw: f32) -> Self {
        Self { at: at.into(), yaw, pitch: 0.0, roll: 0.0 }
    }

    /// The pose at the same position that faces `point`; unchanged if it stands there.
    #[must_use]
    pub fn looking_at(self, point: impl Into<Vec3>) -> Self {
        let offset = point.into().as_dvec3() - self.at.as_dvec3();
        let level = offset.with_y(0.0).length();
        let mut turned = self;
        if level > 0.0 {
            turned.yaw = angle::atan2(-offset.x, -offset.z) as f32;
        }
        if offset != glam::DVec3::ZERO {
            turned.pitch = angle::atan2(offset.y, level) as f32;
        }
        turned
    }

    /// The unit vector that it faces along.
    pub fn forward(&self) -> Vec3 {
        (-self.rotation().z_axis).as_vec3()
    }

    /// The turn from its own axes to the world's: the columns are right, up and backward.
    pub fn rotation(&self) -> glam::DMat3 {
        angle::rotation(self.yaw.into(), self.pitch.into(), self.roll.into())
    }
}

/// A swing of `arc / 2` either side of the entity's yaw, to the left first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sweep {
    /// The full swing in degrees, 0 to 360. Default 90.
    pub arc: f32,
    /// Degrees a second; positive. Default 30.
    pub speed: f32,
    /// Seconds of rest at each end. Default 0.
    pub pause: f32,
}

impl Default for Sweep {
    fn default() -> Self {
        Self { arc: 90.0, speed: 30.0, pause: 0.0 }
    }
}

/// A round from the entity's `at`, through the points and back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Patrol {
    /// Positions in world space.
    pub points: Vec<Vec3>,
    /// Metres a second; positive. Default 2.
    pub speed: f32,
    /// Seconds of rest at each point in turn, and then back at `at`. Missing ones are 0.
    pub waits: Vec<f32>,
    /// Degrees a second at which it turns on the spot before each leg. Default at once.
    pub turn_speed: Option<f32>,
}

impl Default for Patrol {
    fn default() -> Self {
        Self { points: Vec::new(), speed: 2.0, waits: Vec::new(), turn_speed: None }
    }
}
