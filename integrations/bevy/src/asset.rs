//! Level files as assets.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext, ParseAssetPathError, ReadAssetBytesError};
use bevy::prelude::*;
use viewcone::level::text::Source;
use viewcone::level::{self, Level, Perception};

/// A checked level, with its shared config. One that uses meshes or terrain must be an export.
#[derive(Asset, TypePath, Debug, Deref)]
pub struct LevelAsset(pub Level);

/// Why a level could not be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// Its file could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// It, or its config, is not valid.
    #[error(transparent)]
    Level(#[from] level::Error),
    /// The path of its config is not one that Bevy takes.
    #[error(transparent)]
    ConfigPath(#[from] ParseAssetPathError),
    /// Its config could not be read.
    #[error(transparent)]
    Config(#[from] Box<ReadAssetBytesError>),
}

#[derive(TypePath)]
pub struct Loader;

impl AssetLoader for Loader {
    type Asset = LevelAsset;
    type Settings = ();
    type Error = LoadError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset, LoadError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let mut level = Level::from_ron(&Source::decode(&bytes)?.text)?;
        if let Some(config) = &level.config {
            let path = context.path().resolve_embed_str(&config.replace('\\', "/"))?;
            let bytes = context.read_asset_bytes(&path).await.map_err(Box::new)?;
            let config =
                Source::decode(&bytes).and_then(|source| Perception::from_ron(&source.text));
            level.assets.config = config.map_err(|error| error.in_file(path.path()))?;
        }
        level.check()?;
        Ok(LevelAsset(level))
    }

    /// A plain `.ron` file is loaded too, when it is asked for as a [`LevelAsset`].
    fn extensions(&self) -> &[&str] {
        &["level.ron"]
    }
}
