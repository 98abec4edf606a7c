use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Name;

/// A file that was imported into a level, and the choices that importing it again starts from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Import {
    /// The other tool's file, relative to the level.
    pub file: Name,
    /// Metres to a map's cell or a scene's unit; positive. Default 1.
    pub scale: f32,
    /// The height in metres of what blocks; positive. Default 3.
    pub height: f32,
    /// The file's layers for which it was chosen whether they block.
    #[serde(deserialize_with = "super::unique::keys")]
    pub blocks: BTreeMap<Name, bool>,
    /// The file's layers that have a height of their own.
    #[serde(deserialize_with = "super::unique::keys")]
    pub heights: BTreeMap<Name, f32>,
    /// The properties that came from the file. Any other was added here, and is kept.
    pub fields: Vec<Name>,
}

impl Default for Import {
    fn default() -> Self {
        Self {
            file: Name::default(),
            scale: 1.0,
            height: 3.0,
            blocks: BTreeMap::new(),
            heights: BTreeMap::new(),
            fields: Vec::new(),
        }
    }
}
