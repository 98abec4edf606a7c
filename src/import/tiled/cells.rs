//! Tile layers.

use foldhash::HashMap;
use glam::{DAffine2, DVec2, I64Vec2};

use super::document::{Data, Layer, RenderSize};
use super::library::is_filled;
use super::{Context, Reader, data};
use crate::import::outline::Line;
use crate::import::picture::Stamp;
use crate::import::source::LayerId;
use crate::import::words::{self, Hint};
use crate::level::assets::AssetError;

/// The cells of all layers together, empty ones included.
const MOST_CELLS: u64 = 64_000_000;

/// What one tile number comes to on one layer, worked out once.
struct Brush {
    part: LayerId,
    /// In screen pixels from the tile's bottom left corner. With none, it fills its cell.
    shapes: Vec<Line>,
    /// How many collision shapes its tileset gives it, and how many of those have no body.
    described: (usize, usize),
    stamp: Option<Stamp>,
    uses: usize,
}

impl Reader<'_> {
    pub(super) fn add_cells(&mut self, layer: &Layer, context: &Context) -> Result<(), AssetError> {
        let whole =
            layer.data.iter().map(|data| (I64Vec2::ZERO, [layer.width, layer.height], data));
        let chunks = layer.chunks.iter().map(|chunk| {
            (I64Vec2::new(chunk.x.into(), chunk.y.into()), [chunk.width, chunk.height], &chunk.data)
        });
        let mut brushes = HashMap::default();
        for (corner, size, data) in whole.chain(chunks) {
            let gids = self.decode(layer, data, size)?;
            for (row, y) in gids.chunks(size[0].max(1) as usize).zip(corner.y..) {
                self.add_row(row, corner.with_y(y), &mut brushes, context)?;
            }
        }
        for Brush { part, described: (shapes, bodiless), uses, .. } in brushes.into_values() {
            self.source.count(part, "cell", uses);
            self.source.count(part, "collision shape", shapes * uses);
            self.source.skipped.add("collision shape, a point or a trigger", bodiless * uses);
        }
        Ok(())
    }

    fn decode(
        &mut self,
        layer: &Layer,
        data: &Data,
        size: [u32; 2],
    ) -> Result<Vec<u32>, AssetError> {
        let count = u64::from(size[0]) * u64::from(size[1]);
        self.cells = self.cells.saturating_add(count);
        AssetError::check_limit(self.cells, MOST_CELLS, "cells")?;
        data::decode(layer, data, count)
            .map_err(|error| AssetError::Damaged(format!("layer `{}`: {error}", layer.name)))
    }

    fn add_row(
        &mut self,
        row: &[u32],
        first: I64Vec2,
        brushes: &mut HashMap<u32, Brush>,
        context: &Context,
    ) -> Result<(), AssetError> {
        // For each cell, the part that it fills from edge to edge.
        let mut filled = vec![None; row.len()];
        for (place, &gid) in row.iter().enumerate().filter(|(_, gid)| is_filled(**gid)) {
            let brush = brushes.entry(gid).or_insert_with(|| self.brush(gid, context));
            brush.uses += 1;
            let mut frame = self.grid.tile_frame(first + I64Vec2::X * place as i64);
            frame.translation += context.offset;
            if let Some(stamp) = brush.stamp {
                self.source.picture.stamp(Stamp { onto: frame * stamp.onto, ..stamp });
            }
            filled[place] = brush.shapes.is_empty().then_some(brush.part);
            for line in brush.shapes.iter().map(|shape| shape.transformed(frame)) {
                if line.closed {
                    self.source.add_solid(brush.part, &context.name, line.points)?;
                } else {
                    self.source.add_line(brush.part, line)?;
                }
            }
        }
        let mut start = first;
        let has_rows = self.grid.has_rows();
        for run in filled.chunk_by(|a, b| a == b && has_rows) {
            if let Some(part) = run[0] {
                let mut ring = self.grid.outline(start, run.len());
                ring.iter_mut().for_each(|point| *point += context.offset);
                self.source.add_solid(part, &context.name, ring)?;
            }
            start.x += run.len() as i64;
        }
        Ok(())
    }

    fn brush(&mut self, gid: u32, layer: &Context) -> Brush {
        let tile = self.library.tile(gid);
        let drawn = tile.as_ref().map_or(DAffine2::IDENTITY, |tile| {
            let to_grid = tile.tileset.sheet.tilerendersize == RenderSize::Grid;
            tile.drawn_at(if to_grid { self.grid.tile } else { tile.size() }, &self.grid)
        });
        let description = tile.as_ref().and_then(|tile| tile.description());
        let hint = description.and_then(|it| words::hint(&it.fields, &[&it.class]));
        let shapes = description.iter().flat_map(|it| &it.shapes);
        let mut shapes: Vec<_> = shapes.map(|shape| shape.transformed(drawn)).collect();
        let part = if hint == Some(Hint::Clear) {
            self.source.layer(&layer.name, "clear", false)
        } else if hint == Some(Hint::Solid) || !shapes.is_empty() {
            self.source.layer(&layer.name, "solid", layer.hint != Some(Hint::Clear))
        } else {
            let part = self.source.layer(&layer.name, "plain", layer.hint == Some(Hint::Solid));
            if layer.hint.is_none() && layer.opacity > 0.0 && !self.unexplained.contains(&part) {
                self.unexplained.push(part);
            }
            part
        };
        let described = (shapes.len(), description.map_or(0, |it| it.bodiless));
        if matches!(&shapes[..], [shape] if self.is_whole_cell(shape)) {
            shapes.clear();
        }
        let shown = tile.filter(|_| layer.opacity > 0.0);
        let stamp = shown.and_then(|it| it.stamp(&mut self.source.picture, drawn, layer.opacity));
        Brush { part, shapes, described, stamp, uses: 0 }
    }

    /// Whole cells join into rows, which is much quicker than merging them one by one.
    fn is_whole_cell(&self, shape: &Line) -> bool {
        let placed = shape.transformed(self.grid.tile_frame(I64Vec2::ZERO)).points;
        let cell = self.grid.outline(I64Vec2::ZERO, 1);
        let is_placed = |corner: &DVec2| placed.iter().any(|it| it.abs_diff_eq(*corner, 1e-9));
        shape.closed && placed.len() == cell.len() && cell.iter().all(is_placed)
    }
}
