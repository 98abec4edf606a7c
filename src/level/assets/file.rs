use std::path::Path;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use crate::level::limits;

/// Why a mesh, a picture or a map could not be read. Whoever asked for the file adds its path.
#[derive(Debug, thiserror::Error)]
pub enum AssetError {
    /// The system would not give the file.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The file breaks its format's rules.
    #[error("{0}")]
    Damaged(String),
    /// The file uses a part of its format that is not read.
    #[error("{0}")]
    Unsupported(String),
    /// The file holds more than a level may.
    #[error("it comes to {found} {unit}, past the limit of {limit}")]
    PastLimit {
        /// How many it holds, at least.
        found: u64,
        /// How many it may hold.
        limit: u64,
        /// What is counted, in the plural.
        unit: &'static str,
    },
    /// The fault lies in a file that this one refers to.
    #[error("in `{file}`: {cause}")]
    Within {
        /// The path as it was written.
        file: String,
        /// What is wrong with that file.
        cause: Box<AssetError>,
    },
}

impl AssetError {
    /// A fault in the file, in a reader's own words.
    pub fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    /// Refuses a count that is past its limit.
    pub fn check_limit(found: u64, limit: u64, unit: &'static str) -> Result<(), Self> {
        if found > limit { Err(Self::PastLimit { found, limit, unit }) } else { Ok(()) }
    }

    /// The same fault, as seen from a file that refers to the faulty one.
    #[must_use]
    pub fn within(self, file: &str) -> Self {
        Self::Within { file: file.to_owned(), cause: Box::new(self) }
    }
}

/// The bytes of an ordinary file within the size limit. A pipe or a device might never end.
pub fn read_file(path: &Path) -> Result<Vec<u8>, AssetError> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(AssetError::damaged("it is not a file"));
    }
    AssetError::check_limit(metadata.len(), limits::FILE_BYTES, "bytes")?;
    Ok(std::fs::read(path)?)
}

/// The text of a file in UTF-8 or, after a byte-order mark, UTF-16.
pub fn decode_text(bytes: &[u8]) -> Result<String, AssetError> {
    match encoding_rs::UTF_8.decode(bytes) {
        (_, _, true) => Err(AssetError::damaged("it is not text in UTF-8 or UTF-16")),
        (text, ..) if text.trim().is_empty() => Err(AssetError::damaged("it is empty")),
        (text, ..) => Ok(text.into_owned()),
    }
}

/// Decodes base64 that may be wrapped over lines, with or without its padding.
pub fn decode_base64(text: &str) -> Result<Vec<u8>, AssetError> {
    let config =
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let digits: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    GeneralPurpose::new(&base64::alphabet::STANDARD, config)
        .decode(digits)
        .map_err(|error| AssetError::Damaged(format!("its base64 data is damaged: {error}")))
}
