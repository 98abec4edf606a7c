//! A map's picture, put together from its images and tiles, for the top view to lie on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::{DAffine2, DVec2};
use image::{ImageFormat, Pixel, RgbaImage};

use super::outline::rectangle;
use super::{Error, Format, Source};
use crate::level::assets::{AssetError, decode_base64, decode_picture, read_file};
use crate::level::paths::resolve;

/// The longest side of an underlay in pixels; any graphics adapter takes it.
const LONGEST_SIDE: u32 = 4096;
const MOST_STAMPS: usize = 2_000_000;
/// Painting stops after covering the largest canvas this many times over.
const MOST_COATS: u64 = 24;

/// The pixels of an underlay's file: an image, or a map that holds or refers to its pictures.
pub fn underlay_pixels(path: &Path) -> Result<RgbaImage, Error> {
    if Format::of(path).is_some() {
        return Source::read(path)?.pixels();
    }
    let picture = read_file(path).and_then(|bytes| decode_picture(&bytes));
    picture.map(shrunk).map_err(|error| Error { file: path.to_owned(), cause: error.into() })
}

impl Source {
    /// The map's picture, which covers the `underlay` that importing it gives.
    pub fn pixels(&self) -> Result<RgbaImage, Error> {
        let painted = self.picture.paint(self.pixels_per_cell.unwrap_or(1.0));
        painted.map_err(|error| self.refusal(error.into()))
    }
}

fn shrunk(picture: image::DynamicImage) -> RgbaImage {
    if picture.width().max(picture.height()) > LONGEST_SIDE {
        picture.thumbnail(LONGEST_SIDE, LONGEST_SIDE).into_rgba8()
    } else {
        picture.into_rgba8()
    }
}

/// Pieces of images, bottom first. Nothing is decoded until it is painted.
#[derive(Debug, Default)]
pub(super) struct Picture {
    images: Vec<Image>,
    found: BTreeMap<PathBuf, Option<ImageId>>,
    unusable: Vec<String>,
    stamps: Vec<Stamp>,
}

#[derive(Debug)]
enum Image {
    File(PathBuf),
    Base64(String),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ImageId(usize);

#[derive(Clone, Copy, Debug)]
pub(super) struct Stamp {
    pub image: ImageId,
    /// The corner and size of the piece in the image's pixels; without it, the whole image.
    pub crop: Option<[DVec2; 2]>,
    /// From the unit square to where the piece lies, in cells.
    pub onto: DAffine2,
    pub opacity: f32,
}

impl Picture {
    /// An image file, if it is there and of a kind that can be read.
    pub fn file(&mut self, folder: &Path, written: &str) -> Option<ImageId> {
        *self.found.entry(resolve(folder, written)).or_insert_with_key(|path| {
            if path.is_file() && ImageFormat::from_path(path).is_ok_and(|it| it.reading_enabled()) {
                self.images.push(Image::File(path.clone()));
                Some(ImageId(self.images.len() - 1))
            } else {
                self.unusable.push(written.to_owned());
                None
            }
        })
    }

    pub fn embedded(&mut self, base64: String) -> ImageId {
        self.images.push(Image::Base64(base64));
        ImageId(self.images.len() - 1)
    }

    pub fn stamp(&mut self, stamp: Stamp) {
        if !self.is_overfull() {
            self.stamps.push(stamp);
        }
    }

    pub fn unusable(&self) -> &[String] {
        &self.unusable
    }

    pub fn is_overfull(&self) -> bool {
        self.stamps.len() > MOST_STAMPS
    }

    /// Its lowest and highest corner in cells, if there is anything to paint.
    pub fn bounds(&self) -> Option<[DVec2; 2]> {
        let all = self.stamps.iter().map(|stamp| extent(stamp.onto));
        let bounds = all.reduce(|[low, high], other| [low.min(other[0]), high.max(other[1])]);
        bounds.filter(|[low, high]| (high - low).min_element() > 0.0 && !self.is_overfull())
    }

    fn paint(&self, pixels_per_cell: f64) -> Result<RgbaImage, AssetError> {
        let [low, high] = self.bounds().ok_or(AssetError::damaged("the map has no picture"))?;
        if let [Stamp { image, crop: None, opacity: 1.0, .. }] = self.stamps[..] {
            return self.images[image.0].decode().map(shrunk);
        }
        let longest = f64::from(LONGEST_SIDE);
        let density = pixels_per_cell.min(longest / (high - low).max_element());
        let size = ((high - low) * density).round().max(DVec2::ONE);
        let mut canvas = RgbaImage::new(size.x as u32, size.y as u32);
        let to_canvas =
            DAffine2::from_scale(size / (high - low)) * DAffine2::from_translation(-low);
        let mut decoded = vec![None; self.images.len()];
        let mut painted = 0;
        for stamp in &self.stamps {
            let image = match &mut decoded[stamp.image.0] {
                Some(image) => image,
                empty => empty.insert(self.images[stamp.image.0].decode()?.into_rgba8()),
            };
            painted += stamp.paint(image, to_canvas * stamp.onto, &mut canvas);
            let most = MOST_COATS * u64::from(LONGEST_SIDE).pow(2);
            AssetError::check_limit(painted, most, "painted pixels")?;
        }
        Ok(canvas)
    }
}

impl Image {
    fn decode(&self) -> Result<image::DynamicImage, AssetError> {
        match self {
            Self::Base64(text) => decode_picture(&decode_base64(text)?),
            Self::File(path) => read_file(path)
                .and_then(|bytes| decode_picture(&bytes))
                .map_err(|error| error.within(&path.to_string_lossy())),
        }
    }
}

impl Stamp {
    /// Samples the nearest pixel, as pixel art wants. Returns how many pixels it went over.
    fn paint(&self, image: &RgbaImage, onto: DAffine2, canvas: &mut RgbaImage) -> u64 {
        let whole = [DVec2::ZERO, DVec2::new(image.width().into(), image.height().into())];
        let [corner, size] = self.crop.unwrap_or(whole);
        let back = onto.inverse();
        let [low, high] = extent(onto);
        let columns = low.x as u32..(high.x.ceil() as u32).min(canvas.width());
        let rows = low.y as u32..(high.y.ceil() as u32).min(canvas.height());
        for (x, y) in rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let unit = back.transform_point2(DVec2::new(x.into(), y.into()) + 0.5);
            let from = (corner + unit * size).as_uvec2();
            if unit.cmpge(DVec2::ZERO).all()
                && unit.cmplt(DVec2::ONE).all()
                && let Some(mut pixel) = image.get_pixel_checked(from.x, from.y).copied()
            {
                pixel.0[3] = (f32::from(pixel.0[3]) * self.opacity) as u8;
                canvas.get_pixel_mut(x, y).blend(&pixel);
            }
        }
        (columns.len() * rows.len()) as u64
    }
}

/// From the unit square to a rectangle.
pub(super) fn covering(corner: DVec2, size: DVec2) -> DAffine2 {
    DAffine2::from_translation(corner) * DAffine2::from_scale(size)
}

fn extent(onto: DAffine2) -> [DVec2; 2] {
    let corners =
        rectangle(DVec2::ZERO, DVec2::ONE).into_iter().map(|it| onto.transform_point2(it));
    corners.fold([DVec2::MAX, DVec2::MIN], |[low, high], it| [low.min(it), high.max(it)])
}
