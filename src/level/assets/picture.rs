use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageReader};

use super::{AssetError, Heights, read_file};
use crate::level::limits;

/// A picture of 12,000 pixels a side, which takes over half a gigabyte to decode.
const MOST_PIXELS: u64 = 144_000_000;

/// Decodes a PNG, JPEG or WebP picture.
pub fn decode_picture(bytes: &[u8]) -> Result<DynamicImage, AssetError> {
    decode_if(bytes, |width, height| AssetError::check_limit(width * height, MOST_PIXELS, "pixels"))
}

/// Reads a greyscale picture of 8 or 16 bits as a height field.
pub fn read_heights(path: &Path) -> Result<Heights, AssetError> {
    let picture = decode_if(&read_file(path)?, |width, height| {
        if width < 2 || height < 2 {
            return Err(AssetError::Damaged(format!(
                "a height field needs at least 2 by 2 pixels, and this has {width} by {height}"
            )));
        }
        let triangles = ((width - 1) * (height - 1)).saturating_mul(2);
        AssetError::check_limit(triangles, limits::TRIANGLES as u64, "triangles")
    })?;
    // Paint programs often save grey as RGB. Real colour may be heights packed into three channels.
    let rgb = picture.into_rgb16();
    let is_grey = |[red, green, blue]: [u16; 3]| red == green && green == blue;
    if let Some((x, y, _)) = rgb.enumerate_pixels().find(|(_, _, pixel)| !is_grey(pixel.0)) {
        return Err(AssetError::Unsupported(format!(
            "pixel ({x}, {y}) has colour; save the height field as greyscale"
        )));
    }
    let samples = rgb.pixels().map(|pixel| pixel.0[0]).collect();
    Ok(Heights { columns: rgb.width(), rows: rgb.height(), samples })
}

/// Decodes only once the header's width and height have been accepted.
fn decode_if(
    bytes: &[u8],
    accept: impl Fn(u64, u64) -> Result<(), AssetError>,
) -> Result<DynamicImage, AssetError> {
    let unreadable = |error| AssetError::Damaged(format!("it is not a readable picture: {error}"));
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    accept(width.into(), height.into())?;
    DynamicImage::from_decoder(decoder).map_err(unreadable)
}

#[cfg(test)]
mod tests {
    use image::{GrayImage, ImageBuffer, Luma, Rgb, RgbImage};

    use super::*;

    fn heights_of(picture: impl Into<DynamicImage>) -> Result<Heights, AssetError> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("heights.png");
        picture.into().save(&path).unwrap();
        read_heights(&path)
    }

    #[test]
    fn white_is_full_height_at_either_depth() {
        let eight = heights_of(GrayImage::from_raw(3, 2, vec![0, 1, 255, 0, 0, 128]).unwrap());
        let samples = vec![0, 257, 65535, 0, 0, 32896];
        assert_eq!(eight.unwrap(), Heights { columns: 3, rows: 2, samples });
        let samples = vec![0, 1, 40001, 65535];
        let sixteen = ImageBuffer::<Luma<u16>, _>::from_raw(2, 2, samples.clone()).unwrap();
        assert_eq!(heights_of(sixteen).unwrap().samples, samples);
    }

    #[test]
    fn grey_saved_as_rgb_is_read_and_colour_is_refused() {
        let mut picture = RgbImage::from_pixel(2, 2, Rgb([255; 3]));
        assert_eq!(heights_of(picture.clone()).unwrap().samples, [65535; 4]);
        picture.put_pixel(1, 0, Rgb([9, 0, 0]));
        assert!(heights_of(picture).unwrap_err().to_string().contains("(1, 0) has colour"));
    }

    #[test]
    fn a_single_row_is_refused() {
        assert!(heights_of(GrayImage::new(9, 1)).unwrap_err().to_string().contains("9 by 1"));
    }
}
