//! A grid's values as a picture on the floor.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::Floors;
use crate::overlay::{Image, Raster, Rgba, Storey, Swatch, heat};

/// Of a heat map, so that the floor shows through.
pub const OPACITY: f32 = 0.72;

/// A heat map's colours for its legend.
pub fn ramp() -> Swatch {
    Swatch::Ramp((0..=8_u8).map(|step| heat(f32::from(step) / 8.0)).collect())
}

/// Something that lies on a floor, and so can be painted as part of a storey.
pub trait Canvas {
    fn feet(&self) -> Vec3;
}

impl<T: Canvas> Floors<T> {
    /// What a plan of the storey shows of a cell: its highest floor under the ceiling.
    pub fn shown(&self, cell: usize, storey: Storey) -> Option<&T> {
        self.column(cell)
            .iter()
            .find(|item| storey.upstairs().is_none_or(|ceiling| item.feet().y < ceiling))
    }

    pub fn shown_at(&self, place: Vec2, storey: Storey) -> Option<&T> {
        self.shown(self.grid.index(self.grid.place_of(place))?, storey)
    }

    pub fn raster(&self, storey: Storey, colour: impl Fn(&T) -> Option<Rgba>) -> Raster {
        let shown = || (0..self.grid.len()).map(|cell| self.shown(cell, storey));
        let pixels = shown().map(|item| item.and_then(&colour).unwrap_or_default()).collect();
        let heights: Arc<[f32]> =
            shown().map(|item| item.map_or(storey.floor, |item| item.feet().y)).collect();
        Raster {
            corner: self.grid.corner.as_vec2(),
            size: (self.grid.size.as_dvec2() * self.grid.cell).as_vec2(),
            image: Arc::new(Image {
                width: self.grid.size.x as u32,
                height: self.grid.size.y as u32,
                pixels,
            }),
            height: storey.floor,
            heights: heights.iter().any(|&height| height != storey.floor).then_some(heights),
            smooth: false,
        }
    }
}
