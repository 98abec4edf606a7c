use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Name, Pose};

/// What a bug scene adds to its level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scene {
    /// What went wrong, for people.
    pub note: String,
    /// The level that it came from, relative to the scene.
    pub level: Option<Name>,
    /// Whether the bug is still open. `check` reports such a scene without failing.
    pub open: bool,
    /// The second at which the recording begins. Before it, nobody notices anything. Default 0.
    pub start: f32,
    /// The moment that it shows, in seconds.
    pub time: f32,
    /// Where the editor was looking.
    pub view: Option<Viewpoint>,
    /// Remarks on places.
    pub pins: Vec<Pin>,
    /// The recorded movement, one track for each entity that was moved.
    pub tracks: Vec<Track>,
}

/// Where the editor looks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Viewpoint {
    /// The point in the middle of the picture.
    pub centre: Vec3,
    /// Metres from the top of the picture to the bottom, at that point; positive. Default 30.
    pub span: f32,
    /// The yaw and pitch of the 3D view, in degrees. Without them it is the top view.
    pub orbit: Option<[f32; 2]>,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self { centre: Vec3::ZERO, span: 30.0, orbit: None }
    }
}

/// A remark on a place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pin {
    /// The place.
    pub at: Vec3,
    /// The remark.
    pub note: String,
}

/// How one entity was moved. Before its first key it does as the level says; after its last it stays so.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Track {
    /// The entity's name.
    pub entity: Name,
    /// In order of time. It moves and turns evenly from each pose to the next.
    pub keys: Vec<Key>,
}

/// An entity at one moment of a [`Track`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Key {
    /// Seconds, taken to the nearest step.
    pub t: f32,
    /// Where it is. Without one, the level places, sweeps and walks it until the next key.
    pub pose: Option<Pose>,
    /// How it is until the next key. Default `Usual`.
    pub state: State,
}

/// How an entity is, apart from its pose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    /// As the level has it.
    #[default]
    Usual,
    /// A player or guard that crouches.
    Crouching,
    /// An open door.
    Open,
    /// A closed door.
    Closed,
    /// Not in the game: it has no body and no sight, and nobody looks for it.
    Absent,
}
