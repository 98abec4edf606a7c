//! Tiled maps, in XML or JSON.
//!
//! The `tiled` crate reads no JSON and decompresses without a bound, so the format is read here.

mod cells;
mod data;
mod document;
mod grid;
mod library;
mod objects;
mod xml;

use std::path::{Path, PathBuf};

use document::{Layer, LayerKind, Map, fields};
use glam::DVec2;
use grid::Grid;
use library::Library;
use serde::de::DeserializeOwned;

use super::names::Names;
use super::picture::{Stamp, covering};
use super::source::LayerId;
use super::words::{self, Hint};
use super::{Format, Source, not_valid, parse_json, read_text};
use crate::level::Name;
use crate::level::assets::AssetError;
use crate::level::paths::resolve;

pub(super) fn read(source: &mut Source) -> Result<(), AssetError> {
    let mut map: Map = parse(&source.path)?;
    let (grid, folder) = (Grid::new(&map)?, source.folder());
    source.pixels_per_cell = Some(grid.pixels_per_cell);
    source.skipped.add("map field", map.properties.len());
    let library = Library::new(std::mem::take(&mut map.tilesets), &folder)?;
    let mut reader = Reader {
        source,
        folder,
        grid,
        library,
        layer_names: Names::default(),
        cells: 0,
        unexplained: Vec::new(),
        has_solid_layer: false,
    };
    let root = Context { name: Name::default(), hint: None, offset: DVec2::ZERO, opacity: 1.0 };
    reader.add_layers(&map.layers, &root)?;
    reader.guess_walls(map.width * map.height);
    Ok(())
}

/// Reads a map, a tileset or a template. Any of them may be XML or JSON, whatever the others are.
fn parse<T: DeserializeOwned>(path: &Path) -> Result<T, AssetError> {
    let text = read_text(path)?;
    if !text.trim_start().starts_with('<') {
        return parse_json(&text, Format::Tiled);
    }
    let json = xml::to_json(&text).map_err(|cause| not_valid(Format::Tiled, cause))?;
    serde_json::from_value(json).map_err(|cause| not_valid(Format::Tiled, cause))
}

struct Reader<'a> {
    source: &'a mut Source,
    folder: PathBuf,
    grid: Grid,
    library: Library,
    layer_names: Names,
    cells: u64,
    /// Plain tiles on layers whose names say nothing about blocking.
    unexplained: Vec<LayerId>,
    has_solid_layer: bool,
}

/// A layer, with what its groups pass down to it.
struct Context {
    name: Name,
    hint: Option<Hint>,
    /// In cells.
    offset: DVec2,
    /// 0 when hidden. That keeps it out of the picture alone: collision layers are often hidden.
    opacity: f32,
}

impl Reader<'_> {
    fn add_layers(&mut self, layers: &[Layer], parent: &Context) -> Result<(), AssetError> {
        for layer in layers {
            let offset = DVec2::new(layer.offsetx, layer.offsety);
            let opacity =
                if layer.visible == Some(false) { 0.0 } else { layer.opacity.unwrap_or(1.0) };
            let context = Context {
                name: self.layer_names.claim_with_id(&layer.name, &layer.id.to_string()),
                hint: words::hint(&fields(&layer.properties), &[&layer.class, &layer.name])
                    .or(parent.hint),
                offset: parent.offset + self.grid.from_screen.transform_vector2(offset),
                opacity: parent.opacity * opacity,
            };
            self.has_solid_layer |= context.hint == Some(Hint::Solid);
            self.source.skipped.add("layer field", layer.properties.len());
            match layer.kind {
                LayerKind::Group => self.add_layers(&layer.layers, &context)?,
                LayerKind::TileLayer => self.add_cells(layer, &context)?,
                LayerKind::ObjectGroup => {
                    layer
                        .objects
                        .iter()
                        .try_for_each(|object| self.add_object(object, &context))?;
                }
                LayerKind::ImageLayer => self.add_image(layer, &context),
                LayerKind::Unknown => self.source.skipped.add("layer, of an unknown type", 1),
            }
        }
        Ok(())
    }

    fn add_image(&mut self, layer: &Layer, context: &Context) {
        let scrolls = [layer.parallaxx, layer.parallaxy].iter().flatten().any(|it| *it != 1.0);
        if scrolls || context.opacity == 0.0 || layer.image.is_empty() {
            self.source.skipped.add("image layer, hidden, empty or with parallax", 1);
            return;
        }
        let Some(image) = self.source.picture.file(&self.folder, &layer.image) else { return };
        let Ok((width, height)) = image::image_dimensions(resolve(&self.folder, &layer.image))
        else {
            self.source.skipped.add(&format!("picture, damaged: {}", layer.image), 1);
            return;
        };
        let size = DVec2::new(width.into(), height.into());
        let mut onto = self.grid.from_screen * covering(DVec2::ZERO, size);
        onto.translation += context.offset;
        let crop = Some([DVec2::ZERO, size]);
        self.source.picture.stamp(Stamp { image, crop, onto, opacity: context.opacity });
    }

    /// When nothing says which tiles are solid, a layer that leaves cells empty is taken for walls.
    fn guess_walls(&mut self, map_cells: f64) {
        let layers = &mut self.source.layers;
        if self.has_solid_layer || layers.iter().any(|it| it.blocks && !it.solids.is_empty()) {
            return;
        }
        for part in &self.unexplained {
            let layer = &mut layers[part.0];
            if (layer.contents.get("cell") as f64) < map_cells {
                layer.blocks = true;
                self.source.notes.push(format!(
                    "No tile is marked as solid, so layer {} was taken for walls.",
                    layer.group
                ));
            }
        }
    }
}
