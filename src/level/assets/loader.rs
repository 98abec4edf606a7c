use std::path::Path;

use crate::level::{Level, Name, Referent};

/// Reads the meshes and height fields of one level, within one budget of triangles.
#[derive(Default)]
pub struct Loader {
    #[cfg(feature = "assets")]
    meshes: super::MeshReader,
    #[cfg(feature = "assets")]
    triangles: u64,
}

impl Loader {
    /// Adds a file's contents to the level's assets, or says why it cannot.
    #[cfg(feature = "assets")]
    pub fn load(
        &mut self,
        level: &mut Level,
        folder: &Path,
        referent: Referent,
        path: &Name,
    ) -> Result<(), String> {
        use crate::level::{limits, paths};

        let mut read = || {
            // Many files, each within the limit, must not fill the memory before the level is checked.
            super::AssetError::check_limit(
                self.triangles,
                limits::TRIANGLES as u64,
                "triangles in all",
            )?;
            if referent == Referent::Mesh {
                let mesh = self.meshes.read(folder, path, limits::TRIANGLES)?;
                self.triangles += mesh.indices.len() as u64;
                level.assets.meshes.insert(path.clone(), mesh.into());
            } else {
                let heights = super::read_heights(&paths::resolve(folder, path))?;
                self.triangles += heights.triangles() as u64;
                level.assets.heights.insert(path.clone(), heights.into());
            }
            Ok(())
        };
        read().map_err(|error: super::AssetError| error.to_string())
    }

    /// Says that this build reads no such file.
    #[cfg(not(feature = "assets"))]
    pub fn load(&mut self, _: &mut Level, _: &Path, _: Referent, _: &Name) -> Result<(), String> {
        Err("reading it needs the `assets` feature; an export has it embedded".into())
    }
}
