use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::level::{Cause, Error, limits};

/// A file's text, and how to turn text back into its kind of bytes.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// Without its byte-order mark.
    pub text: String,
    marked: Option<&'static Encoding>,
}

impl Source {
    /// Reads UTF-8, or whatever a byte-order mark announces.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::decode(&Self::read_bytes(path)?).map_err(|error| error.in_file(path))
    }

    /// Reads a file that is within the size limit.
    pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
        let failed = |error| Error::io(path, error);
        let file = File::open(path).map_err(failed)?;
        let stated = file.metadata().map_err(failed)?.len();
        let mut bytes = Vec::new();
        if stated <= limits::FILE_BYTES {
            bytes.reserve_exact(stated as usize + 1);
            file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
        }
        if stated.max(bytes.len() as u64) > limits::FILE_BYTES {
            return Err(Error::from(Cause::TooLarge).in_file(path));
        }
        Ok(bytes)
    }

    /// The text that the bytes stand for.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let (text, _, damaged) = UTF_8.decode(bytes);
        if let Some((at, mark)) = damaged.then(|| text.match_indices('\u{fffd}').next()).flatten() {
            return Err(Error::from(Cause::Encoding).at(&text, at..at + mark.len()));
        }
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        Ok(Self { text: text.into_owned(), marked })
    }

    /// Other text in the same encoding, with the same byte-order mark.
    pub fn encode(&self, mut text: String) -> Vec<u8> {
        if self.marked.is_some() {
            text.insert(0, '\u{feff}');
        }
        if self.marked == Some(UTF_16LE) {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.marked == Some(UTF_16BE) {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        }
    }
}
