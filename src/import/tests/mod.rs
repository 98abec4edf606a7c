mod again;
mod damaged;
mod gltf;
mod ldtk;
mod samples;
mod tiled;
mod tiled_objects;
mod uvtt;

use std::path::{Path, PathBuf};

use glam::Vec2;

use super::{Error, Report, Source};
use crate::level::{Entity, Import, Kind, Level, Wall};

/// A scratch folder of files to import.
struct Files(tempfile::TempDir);

impl Files {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn folder(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    fn import(&self, name: &str, contents: impl AsRef<[u8]>) -> (Level, Report) {
        import(&self.write(name, contents), &Import::default()).unwrap()
    }

    fn refusal(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        import(&self.write(name, contents), &Import::default()).unwrap_err().to_string()
    }
}

fn import(path: &Path, choices: &Import) -> Result<(Level, Report), Error> {
    let source = Source::read(path)?;
    source.import_into(source.blank_level(), path.parent().unwrap(), choices)
}

fn wall(entity: &Entity) -> Option<&Wall> {
    match &entity.kind {
        Kind::Wall(wall) => Some(wall),
        _ => None,
    }
}

/// The points of every wall.
fn outlines(level: &Level) -> Vec<Vec<[f32; 2]>> {
    let walls = level.entities.iter().filter_map(wall);
    walls.map(|wall| wall.points.iter().map(Vec2::to_array).collect()).collect()
}

fn length<'a>(entities: impl IntoIterator<Item = &'a Entity>) -> f32 {
    let segments = entities.into_iter().filter_map(wall).flat_map(Wall::segments);
    segments.map(|[from, to]| from.distance(to)).sum()
}

/// The least x and z, then the greatest, of walls and boxes.
fn bounds<'a>(entities: impl IntoIterator<Item = &'a Entity>) -> [f32; 4] {
    use crate::level::Shape;
    let corners = entities.into_iter().flat_map(|entity| match &entity.kind {
        Kind::Wall(wall) => wall.points.clone(),
        Kind::Prop(Shape::Box { size }) => [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
            .map(|(x, z)| {
                entity.pose().rotation().as_mat3() * (*size * glam::vec3(x, 0.0, z)) + entity.at
            })
            .map(|corner| Vec2::new(corner.x, corner.z))
            .into(),
        _ => Vec::new(),
    });
    let (low, high) =
        corners.fold((Vec2::MAX, Vec2::MIN), |(low, high), it| (low.min(it), high.max(it)));
    [low.x, low.y, high.x, high.y]
}

#[track_caller]
fn assert_near(found: &[f32], expected: &[f32], within: f32) {
    let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= within);
    assert!(is_near && found.len() == expected.len(), "found {found:?}, expected {expected:?}");
}

fn base64(bytes: &[u8]) -> String {
    ::base64::Engine::encode(&::base64::prelude::BASE64_STANDARD, bytes)
}

/// A PNG whose left half is red and whose right half is blue.
fn red_and_blue(width: u32, height: u32) -> Vec<u8> {
    let picture =
        image::RgbaImage::from_fn(width, height, |x, _| if x < width / 2 { RED } else { BLUE });
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

const RED: image::Rgba<u8> = image::Rgba([255, 0, 0, 255]);
const BLUE: image::Rgba<u8> = image::Rgba([0, 0, 255, 255]);
