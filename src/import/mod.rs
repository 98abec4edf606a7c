//! Levels from other tools' files.
//!
//! A format's reader fills a [`Source`], in cells. [`Source::import_into`] then applies the
//! designer's choices and puts the result into a level, in place of what that file gave it before.

mod again;
mod build;
mod gltf;
mod ldtk;
mod names;
mod object;
mod outline;
mod picture;
mod report;
mod source;
#[cfg(test)]
mod tests;
mod tiled;
mod uvtt;
mod words;

use std::path::{Path, PathBuf};

pub use picture::underlay_pixels;
pub use report::{Changes, LayerReport, Report, Tally};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use source::{Layer, Source};

use crate::level::Invalid;
use crate::level::assets::{AssetError, decode_text, read_file};

/// A kind of file that can be imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Tiled,
    Ldtk,
    UniversalVtt,
    Gltf,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Tiled, Self::Ldtk, Self::UniversalVtt, Self::Gltf];

    pub fn title(self) -> &'static str {
        match self {
            Self::Tiled => "Tiled",
            Self::Ldtk => "LDtk",
            Self::UniversalVtt => "Universal VTT",
            Self::Gltf => "glTF",
        }
    }

    /// Its file endings. Tiled saved its JSON maps as `.json` before it had `.tmj`.
    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Tiled => &["tmx", "tmj", "json"],
            Self::Ldtk => &["ldtk"],
            Self::UniversalVtt => &["dd2vtt", "df2vtt", "uvtt"],
            Self::Gltf => &["gltf", "glb"],
        }
    }

    /// The format that a file's ending stands for.
    pub fn of(path: &Path) -> Option<Self> {
        let ending = path.extension()?.to_str()?.to_ascii_lowercase();
        Self::ALL.into_iter().find(|format| format.endings().contains(&ending.as_str()))
    }

    /// Whether it is a flat map of cells, which says nothing of heights.
    pub fn is_map(self) -> bool {
        self != Self::Gltf
    }
}

/// Why a file was not imported.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", file.display())]
pub struct Error {
    pub file: PathBuf,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(
        "its ending is not one that can be imported: .{}",
        Format::ALL.map(|format| format.endings().join(", .")).join(", .")
    )]
    UnknownEnding,
    #[error(transparent)]
    Unreadable(#[from] AssetError),
    #[error("it has no layer `{name}`; its layers are `{}`", known.join("`, `"))]
    UnknownLayer { name: String, known: Vec<String> },
    #[error("the level would not be valid: {0}")]
    Invalid(Box<Invalid>),
}

impl Source {
    /// Reads a file in the format that its ending stands for.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let refuse = |cause| Error { file: path.to_owned(), cause };
        let format = Format::of(path).ok_or_else(|| refuse(Cause::UnknownEnding))?;
        let mut source = Self::new(path, format);
        let read = match format {
            Format::Tiled => tiled::read,
            Format::Ldtk => ldtk::read,
            Format::UniversalVtt => uvtt::read,
            Format::Gltf => gltf::read,
        };
        read(&mut source).map_err(|error| refuse(error.into()))?;
        source.finish();
        Ok(source)
    }
}

fn read_text(path: &Path) -> Result<String, AssetError> {
    decode_text(&read_file(path)?)
}

fn parse_json<T: DeserializeOwned>(text: &str, format: Format) -> Result<T, AssetError> {
    serde_json::from_str(text).map_err(|error| not_valid(format, error))
}

fn not_valid(format: Format, cause: impl std::fmt::Display) -> AssetError {
    AssetError::Damaged(format!("it is not a valid {} file: {cause}", format.title()))
}
