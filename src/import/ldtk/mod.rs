//! LDtk projects.

mod document;
mod layout;

use std::collections::BTreeMap;

use document::{Definitions, Layer, LayerKind, Level, Project, World};
use glam::DVec2;

use super::object::{Fields, Form, Object, field, stated_angle, typed_property};
use super::outline::rectangle;
use super::picture::{Stamp, covering};
use super::source::LayerId;
use super::words::{Hint, hint_of};
use super::{Source, parse_json, read_text};
use crate::level::Property;
use crate::level::assets::AssetError;
use crate::level::paths::resolve;

pub(super) fn read(source: &mut Source) -> Result<(), AssetError> {
    let mut project: Project = parse_json(&read_text(&source.path)?, source.format)?;
    let cell = cell_size(&project)?;
    source.pixels_per_cell = Some(cell);
    if project.worlds.is_empty() {
        let (world_layout, levels) = (project.world_layout, project.levels);
        project.worlds.push(World { identifier: "World".to_owned(), world_layout, levels });
    }
    for plane in layout::planes(&project.worlds, cell) {
        if plane.shift != 0.0 {
            let (world, depth, cells) = (plane.world, plane.depth, plane.shift / cell);
            source.notes.push(format!(
                "Depth {depth} of {world} was moved {cells} cells along X, clear of the others."
            ));
        }
        for (level, corner) in plane.levels {
            let mut reader = LevelReader { source, definitions: &project.defs, cell, corner };
            match level.external_rel_path.as_ref().filter(|_| level.layer_instances.is_none()) {
                Some(file) => reader.read_external(file).map_err(|error| error.within(file))?,
                None => reader.read(level)?,
            }
        }
    }
    Ok(())
}

/// Pixels to a cell: that of the IntGrid layers if they agree, or else the project's default.
fn cell_size(project: &Project) -> Result<f64, AssetError> {
    let grids = project.defs.layers.iter().filter(|layer| layer.kind == LayerKind::IntGrid);
    let mut sizes = grids.map(|layer| layer.grid_size);
    let agreed = sizes.next().filter(|first| sizes.all(|size| size == *first));
    let cell = agreed.unwrap_or(project.default_grid_size);
    if cell >= 1.0 {
        Ok(cell)
    } else {
        Err(AssetError::Damaged(format!("its grid size is {cell}")))
    }
}

struct LevelReader<'a> {
    source: &'a mut Source,
    definitions: &'a Definitions,
    cell: f64,
    /// The level's top left corner in the world's pixels.
    corner: DVec2,
}

impl LevelReader<'_> {
    fn read_external(&mut self, file: &str) -> Result<(), AssetError> {
        let text = read_text(&resolve(&self.source.folder(), file))?;
        self.read(&parse_json(&text, self.source.format)?)
    }

    fn read(&mut self, level: &Level) -> Result<(), AssetError> {
        self.source.skipped.add("level field", level.field_instances.len());
        self.add_background(level);
        for layer in level.layer_instances.iter().flatten().rev() {
            let corner = self.corner + DVec2::new(layer.offset_x, layer.offset_y);
            if layer.kind == LayerKind::IntGrid {
                self.add_cells(layer, corner, &level.identifier)?;
            }
            for entity in &layer.entity_instances {
                let object = self.object(entity, corner);
                self.source.add_object(&layer.identifier, hint_of(&layer.identifier), object)?;
            }
            self.add_art(layer, corner);
        }
        Ok(())
    }

    fn add_cells(&mut self, layer: &Layer, corner: DVec2, level: &str) -> Result<(), AssetError> {
        let (columns, expected) =
            (u64::from(layer.columns), u64::from(layer.columns) * u64::from(layer.rows));
        let filled: Vec<(u64, u32)> = match (&layer.int_grid_csv, &layer.int_grid) {
            (Some(values), _) => (0..).zip(values.iter().copied()).filter(|it| it.1 != 0).collect(),
            (None, old) => {
                old.iter().flatten().map(|it| (it.coord_id.into(), u32::from(it.v) + 1)).collect()
            }
        };
        if layer.int_grid_csv.as_ref().is_some_and(|values| values.len() as u64 != expected)
            || filled.iter().any(|(place, _)| *place >= expected)
        {
            return Err(AssetError::Damaged(format!(
                "the cells of layer `{}` in level `{level}` do not fit its {columns} by {}",
                layer.identifier, layer.rows
            )));
        }
        let mut parts = BTreeMap::new();
        for run in filled.chunk_by(|a, b| *b == (a.0 + 1, a.1) && !b.0.is_multiple_of(columns)) {
            let (place, value) = run[0];
            let part = *parts.entry(value).or_insert_with(|| self.part(layer, value));
            let first = DVec2::new((place % columns) as f64, (place / columns) as f64);
            let size = DVec2::new(run.len() as f64, 1.0) * layer.grid_size;
            let ring = rectangle((corner + first * layer.grid_size) / self.cell, size / self.cell);
            self.source.count(part, "cell", run.len());
            self.source.add_solid(part, level, ring)?;
        }
        Ok(())
    }

    /// The part of an IntGrid layer that holds one value.
    fn part(&mut self, layer: &Layer, value: u32) -> LayerId {
        let definition =
            self.definitions.layers.iter().find(|it| Some(it.uid) == layer.layer_def_uid);
        let values = definition.iter().flat_map(|layer| (1..).zip(&layer.int_grid_values));
        let names = values
            .filter_map(|(place, it)| Some((it.value.unwrap_or(place), it.identifier.as_deref()?)));
        let name = names.clone().find(|(number, _)| *number == value).map(|(_, name)| name);
        let has_walls = names.clone().any(|(_, name)| hint_of(name) == Some(Hint::Solid));
        let blocks = match (name.and_then(hint_of), hint_of(&layer.identifier)) {
            // A side view's collision layer is made of dirt and stone; a top view's has walls on a floor.
            (Some(Hint::Ground), layer) => layer == Some(Hint::Solid) && !has_walls,
            (Some(hint), _) | (None, Some(hint)) => hint == Hint::Solid,
            (None, None) => true,
        };
        self.source.layer(&layer.identifier, name.unwrap_or(&value.to_string()), blocks)
    }

    fn object(&self, entity: &document::Entity, corner: DVec2) -> Object {
        let definition = self.definitions.entities.iter().find(|it| Some(it.uid) == entity.def_uid);
        let size = entity.width.zip(entity.height).or(definition.map(|it| (it.width, it.height)));
        let size = size.map_or(DVec2::ZERO, DVec2::from);
        let pivot = entity.pivot.or(definition.map(|it| DVec2::new(it.pivot_x, it.pivot_y)));
        let fields = entity.field_instances.iter().filter_map(|field| {
            Some((field.identifier.as_str().into(), typed_property(&field.kind, &field.value)?))
        });
        let fields: Fields = fields.collect();
        let name = match field(&fields, "name") {
            Some(Property::Text(name)) => name.clone(),
            _ => String::new(),
        };
        Object {
            name,
            class: entity.identifier.clone(),
            noun: "entity",
            id: entity.iid.chars().take(8).collect(),
            centre: (corner + entity.px + (0.5 - pivot.unwrap_or_default()) * size) / self.cell,
            size: size / self.cell,
            angle: stated_angle(&fields),
            form: Form::Place,
            fields,
        }
    }

    fn add_background(&mut self, level: &Level) {
        let folder = self.source.folder();
        let image = level.bg_rel_path.as_ref().and_then(|it| self.source.picture.file(&folder, it));
        if let (Some(image), Some(background)) = (image, &level.background) {
            let [x, y, width, height] = background.crop_rect;
            let size = DVec2::new(width, height);
            let corner = self.corner + background.top_left_px;
            let onto = covering(corner / self.cell, size * background.scale / self.cell);
            let crop = Some([DVec2::new(x, y), size]);
            self.source.picture.stamp(Stamp { image, crop, onto, opacity: 1.0 });
        }
    }

    /// Tiles are only art in LDtk: they go into the picture, and block nothing.
    fn add_art(&mut self, layer: &Layer, corner: DVec2) {
        let count = layer.auto_layer_tiles.len() + layer.grid_tiles.len();
        self.source.skipped.add(&format!("art tile, in layer {}", layer.identifier), count);
        let folder = self.source.folder();
        let file =
            layer.tileset_path.as_ref().filter(|_| count > 0 && layer.visible != Some(false));
        let Some(image) = file.and_then(|it| self.source.picture.file(&folder, it)) else { return };
        let tileset = self.definitions.tilesets.iter().find(|it| Some(it.uid) == layer.tileset);
        let size = DVec2::splat(tileset.map_or(layer.grid_size, |it| it.tile_grid_size));
        for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
            let flipped = DVec2::new((tile.f & 1).into(), (tile.f >> 1 & 1).into());
            let start = corner + tile.px + flipped * size;
            self.source.picture.stamp(Stamp {
                image,
                crop: Some([tile.src, size]),
                onto: covering(start / self.cell, size * (1.0 - 2.0 * flipped) / self.cell),
                opacity: layer.opacity.unwrap_or(1.0) * tile.a.unwrap_or(1.0),
            });
        }
    }
}
