//! Meshes and height fields as plain data, and the readers of the files that hold them.

#[cfg(feature = "assets")]
mod file;
#[cfg(feature = "assets")]
pub mod gltf;
mod loader;
#[cfg(feature = "assets")]
mod picture;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub(super) use loader::Loader;

use super::{Name, Perception};
#[cfg(feature = "assets")]
pub use {
    file::{AssetError, decode_base64, decode_text, read_file},
    gltf::{MeshReader, read_mesh},
    picture::{decode_picture, read_heights},
};

/// The contents of the files that a level refers to, under the paths that it uses for them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assets {
    /// The profiles of the shared config.
    pub config: Perception,
    /// Meshes read from glTF files.
    pub meshes: BTreeMap<Name, Arc<Triangles>>,
    /// Height fields read from PNG files.
    pub heights: BTreeMap<Name, Arc<Heights>>,
    /// Why each of the other files could not be read.
    pub failures: BTreeMap<Name, String>,
}

/// A two-sided triangle surface.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Triangles {
    /// Positions in metres, relative to the entity.
    pub vertices: Vec<Vec3>,
    /// Three places in `vertices` for each triangle.
    pub indices: Vec<[u32; 3]>,
}

/// A grid of heights, at least 2 by 2.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heights {
    /// Samples along X.
    pub columns: u32,
    /// Samples along Z.
    pub rows: u32,
    /// Row after row from −Z to +Z; 0 is the terrain's base and 65535 its full height.
    pub samples: Vec<u16>,
}

impl Heights {
    /// Two for each square between four samples.
    pub(super) fn triangles(&self) -> usize {
        let [across, down] =
            [self.columns, self.rows].map(|count| count.saturating_sub(1) as usize);
        across.saturating_mul(down).saturating_mul(2)
    }
}
