use serde::{Deserialize, Serialize};

use super::Name;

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
    /// The moment that it shows, in seconds.
    pub time: f32,
}
