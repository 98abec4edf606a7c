use std::io::Read;

use super::document::{Data, Layer};
use crate::level::assets::{AssetError, decode_base64};

/// The `count` tile numbers of a layer or a chunk. No more than that is ever decompressed.
pub fn decode(layer: &Layer, data: &Data, count: u64) -> Result<Vec<u32>, AssetError> {
    let numbers = match (data, layer.encoding.as_str()) {
        (Data::Numbers(numbers), _) => numbers.clone(),
        (Data::Text(text), "csv") => {
            let cells = text.split(',').map(str::trim).filter(|cell| !cell.is_empty());
            let not_a_tile =
                |cell| AssetError::Damaged(format!("\"{cell:.20}\" is not a tile number"));
            cells
                .map(|cell| cell.parse().map_err(|_| not_a_tile(cell)))
                .collect::<Result<_, _>>()?
        }
        (Data::Text(text), "base64") => {
            let bytes = decompress(&decode_base64(text)?, &layer.compression, 4 * count + 4)?;
            bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect()
        }
        (Data::Text(_), other) => {
            return Err(AssetError::Unsupported(format!("the encoding \"{other}\" is not known")));
        }
    };
    match numbers.len() as u64 {
        found if found > count => {
            Err(AssetError::Damaged(format!("it holds more than its {count} tiles")))
        }
        found if found < count => {
            Err(AssetError::Damaged(format!("it holds {found} of its {count} tiles")))
        }
        _ => Ok(numbers),
    }
}

fn decompress(bytes: &[u8], compression: &str, most: u64) -> Result<Vec<u8>, AssetError> {
    let damaged = |error: &dyn std::error::Error| {
        AssetError::Damaged(format!("its {compression} data is damaged: {error}"))
    };
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(bytes),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(bytes)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(bytes)),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(bytes).map_err(|error| damaged(&error))?,
        ),
        other => {
            return Err(AssetError::Unsupported(format!(
                "the compression \"{other}\" is not known"
            )));
        }
    };
    let mut plain = Vec::new();
    reader.take(most).read_to_end(&mut plain).map_err(|error| damaged(&error))?;
    Ok(plain)
}
