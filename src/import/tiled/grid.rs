use glam::{DAffine2, DVec2, I64Vec2};

use super::document::{Axis, Map, Orientation, Parity};
use crate::import::outline::{Ring, rectangle};
use crate::level::assets::AssetError;

/// How a map's tiles, objects and screen relate to cells. Isometric and oblique maps are
/// unprojected, since sight runs over the ground and not over the screen.
pub struct Grid {
    pub orientation: Orientation,
    /// A cell's width and height on the screen.
    pub tile: DVec2,
    /// An object's pixels to a cell, along either axis.
    pub pixels_per_cell: f64,
    /// From the pixels in which Tiled draws the map to cells.
    pub from_screen: DAffine2,
    stagger: Option<Stagger>,
}

struct Stagger {
    /// The unit vector along which every other column or row is staggered.
    axis: DVec2,
    shifted: Parity,
    /// The length of a hexagon's sides that lie along `axis`; 0 makes a diamond.
    side: f64,
}

impl Grid {
    pub fn new(map: &Map) -> Result<Self, AssetError> {
        let mut tile = DVec2::new(map.tilewidth, map.tileheight);
        let stagger = matches!(map.orientation, Orientation::Staggered | Orientation::Hexagonal)
            .then(|| {
                let axis = if map.staggeraxis == Some(Axis::X) { DVec2::X } else { DVec2::Y };
                let side =
                    if map.orientation == Orientation::Hexagonal { map.hexsidelength } else { 0.0 };
                // Tiled keeps the slopes of a cell to whole pixels.
                tile = ((tile - axis * side) / 2.0).floor() * 2.0 + axis * side;
                Stagger { axis, shifted: map.staggerindex.unwrap_or(Parity::Odd), side }
            });
        let (half, width) = (tile / 2.0, tile.x);
        let (pixels_per_cell, to_screen) = match map.orientation {
            Orientation::Isometric => {
                (tile.y, [half, half.with_x(-half.x), DVec2::X * map.height * half.x])
            }
            Orientation::Oblique => {
                let skew = DVec2::new(map.skewx * width / tile.y, map.skewy);
                (width, [skew.with_x(width), skew.with_y(width), DVec2::ZERO])
            }
            _ => (width, [DVec2::X * width, DVec2::Y * width, DVec2::ZERO]),
        };
        let from_screen = DAffine2::from_cols(to_screen[0], to_screen[1], to_screen[2]).inverse();
        if tile.min_element() < 1.0 || !from_screen.is_finite() {
            let (width, height) = (map.tilewidth, map.tileheight);
            return Err(AssetError::Damaged(format!(
                "its cells of {width} by {height} pixels have no area"
            )));
        }
        Ok(Self { orientation: map.orientation, tile, pixels_per_cell, from_screen, stagger })
    }

    /// Whether neighbours in a row make one rectangle.
    pub fn has_rows(&self) -> bool {
        self.stagger.is_none()
    }

    /// The ground under `length` tiles in a row, in cells. It must be 1 unless the grid has rows.
    pub fn outline(&self, first: I64Vec2, length: usize) -> Ring {
        let Some(Stagger { axis, side, .. }) = self.stagger else {
            let size = self.size_in_cells();
            return rectangle(first.as_dvec2() * size, size * DVec2::new(length as f64, 1.0));
        };
        let centre = self.staggered_corner(first) + self.tile / 2.0;
        let (tip, edge, across) = (axis * self.tile, axis * side, (1.0 - axis) * self.tile);
        let corners = [tip, edge + across, across - edge, -tip, -edge - across, edge - across];
        corners.map(|corner| (centre + corner / 2.0) / self.pixels_per_cell).into()
    }

    /// From screen pixels, counted from where a tile's picture has its bottom left corner, to cells.
    pub fn tile_frame(&self, tile: I64Vec2) -> DAffine2 {
        let translation = match self.orientation {
            Orientation::Staggered | Orientation::Hexagonal => {
                (self.staggered_corner(tile) + DVec2::Y * self.tile) / self.pixels_per_cell
            }
            Orientation::Isometric => tile.as_dvec2() + DVec2::new(0.5, 1.5),
            Orientation::Orthogonal | Orientation::Oblique => {
                (tile.as_dvec2() + DVec2::Y) * self.size_in_cells()
            }
        };
        DAffine2 { translation, ..self.from_screen }
    }

    /// Tiles that are not square keep their shape: their width makes the cell.
    fn size_in_cells(&self) -> DVec2 {
        match self.orientation {
            Orientation::Isometric => DVec2::ONE,
            _ => self.tile / self.pixels_per_cell,
        }
    }

    /// The top left corner of a tile's box on the screen.
    fn staggered_corner(&self, tile: I64Vec2) -> DVec2 {
        let plain = tile.as_dvec2() * self.tile;
        self.stagger.as_ref().map_or(plain, |&Stagger { axis, shifted, side }| {
            let index = tile.as_dvec2().dot(axis);
            let is_shifted = (index.rem_euclid(2.0) == 1.0) == (shifted == Parity::Odd);
            let shift = if is_shifted { self.tile / 2.0 } else { DVec2::ZERO };
            axis * index * (self.tile + side) / 2.0 + (1.0 - axis) * (plain + shift)
        })
    }
}
