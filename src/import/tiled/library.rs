//! The tilesets and templates that a map draws on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::{DAffine2, DVec2};

use super::document::{self, FillMode, Object, Template, fields};
use super::grid::Grid;
use super::{document::Orientation, parse};
use crate::import::object::Fields;
use crate::import::outline::{Line, turn};
use crate::import::picture::{Picture, Stamp, covering};
use crate::import::words::{self, Hint};
use crate::level::assets::AssetError;
use crate::level::paths::{folder_of, resolve};

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
/// Swaps x and y; on a hexagonal map it turns by 60° instead.
const FLIP_DIAGONAL: u32 = 1 << 29;
const TURN_120: u32 = 1 << 28;
const NUMBER: u32 = TURN_120 - 1;

/// Reads each file once.
#[derive(Default)]
pub struct Library {
    /// The map's tilesets, by the first tile number that each owns.
    tilesets: BTreeMap<u32, Rc<Tileset>>,
    external: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Rc<Template>>,
}

pub struct Tileset {
    /// Without its `tiles`, which are in `described`.
    pub sheet: document::Tileset,
    folder: PathBuf,
    described: BTreeMap<u32, Description>,
}

/// What a tileset says about one tile.
#[derive(Default)]
pub struct Description {
    pub class: String,
    pub fields: Fields,
    /// Its collision shapes that have a body, in its own pixels.
    pub shapes: Vec<Line>,
    /// How many more are points, text or triggers.
    pub bodiless: usize,
    /// A picture of its own, with the corner and size of its piece of that.
    picture: Option<(String, [DVec2; 2])>,
}

/// A tile as a cell or an object uses it.
pub struct Tile {
    pub tileset: Rc<Tileset>,
    id: u32,
    flags: u32,
}

impl Library {
    pub fn new(tilesets: Vec<document::Tileset>, folder: &Path) -> Result<Self, AssetError> {
        let mut library = Self::default();
        for sheet in tilesets {
            let first = sheet.firstgid;
            let tileset = match &sheet.source {
                Some(file) => library.external_tileset(folder, file)?,
                None => library.describe(sheet, folder)?,
            };
            library.tilesets.insert(first, tileset);
        }
        Ok(library)
    }

    /// The tile of a number in the map; none if the cell is empty or no tileset owns the number.
    pub fn tile(&self, gid: u32) -> Option<Tile> {
        let (first, tileset) = self.tilesets.range(..=gid & NUMBER).next_back()?;
        Tile::new(tileset.clone(), *first, gid)
    }

    /// An object of the map with its template filled in, and its tile if it is one.
    pub fn instance(
        &mut self,
        object: &Object,
        folder: &Path,
    ) -> Result<(Object, Option<Tile>), AssetError> {
        let mut tile = object.gid.and_then(|gid| self.tile(gid));
        let Some(file) = &object.template else { return Ok((object.clone(), tile)) };
        let template = self.template(folder, file)?;
        // A template numbers its tile by a tileset of its own.
        if let (None, Some(gid), Some(sheet)) = (object.gid, template.object.gid, &template.tileset)
            && let Some(source) = &sheet.source
        {
            let tileset = self.external_tileset(&folder_of(&resolve(folder, file)), source);
            tile = Tile::new(tileset.map_err(|error| error.within(file))?, sheet.firstgid, gid);
        }
        Ok((object.over(&template.object), tile))
    }

    fn template(&mut self, folder: &Path, file: &str) -> Result<Rc<Template>, AssetError> {
        let path = resolve(folder, file);
        if !self.templates.contains_key(&path) {
            let template = parse(&path).map_err(|error| error.within(file))?;
            self.templates.insert(path.clone(), Rc::new(template));
        }
        Ok(self.templates[&path].clone())
    }

    fn external_tileset(&mut self, folder: &Path, file: &str) -> Result<Rc<Tileset>, AssetError> {
        let path = resolve(folder, file);
        if !self.external.contains_key(&path) {
            let tileset = parse(&path).and_then(|sheet| self.describe(sheet, &folder_of(&path)));
            self.external.insert(path.clone(), tileset.map_err(|error| error.within(file))?);
        }
        Ok(self.external[&path].clone())
    }

    fn describe(
        &mut self,
        mut sheet: document::Tileset,
        folder: &Path,
    ) -> Result<Rc<Tileset>, AssetError> {
        let mut described = BTreeMap::new();
        for tile in std::mem::take(&mut sheet.tiles) {
            let size = DVec2::new(
                tile.width.or(tile.imagewidth).unwrap_or(sheet.tilewidth),
                tile.height.or(tile.imageheight).unwrap_or(sheet.tileheight),
            );
            let mut description = Description {
                class: tile.kind.or(tile.class).unwrap_or_default(),
                fields: fields(&tile.properties),
                picture: tile.image.map(|file| (file, [DVec2::new(tile.x, tile.y), size])),
                ..Description::default()
            };
            for mut shape in tile.objectgroup.into_iter().flat_map(|group| group.objects) {
                if let Some(file) = &shape.template {
                    shape = shape.over(&self.template(folder, file)?.object);
                }
                let hint = words::hint(&fields(&shape.properties), &[shape.class(), shape.name()]);
                match shape.line().filter(|_| hint != Some(Hint::Clear)) {
                    Some(line) => description.shapes.push(line.transformed(shape.frame())),
                    None => description.bodiless += 1,
                }
            }
            described.insert(tile.id, description);
        }
        Ok(Rc::new(Tileset { sheet, folder: folder.to_owned(), described }))
    }
}

/// Whether a cell holds a tile, whatever its flags.
pub fn is_filled(gid: u32) -> bool {
    gid & NUMBER != 0
}

impl Tile {
    fn new(tileset: Rc<Tileset>, first: u32, gid: u32) -> Option<Self> {
        let id = (gid & NUMBER).checked_sub(first).filter(|_| is_filled(gid))?;
        Some(Self { tileset, id, flags: gid & !NUMBER })
    }

    pub fn description(&self) -> Option<&Description> {
        self.tileset.described.get(&self.id)
    }

    /// Its width and height in its own pixels.
    pub fn size(&self) -> DVec2 {
        let sheet = &self.tileset.sheet;
        let own = self.description().and_then(|it| it.picture.as_ref());
        own.map_or(DVec2::new(sheet.tilewidth, sheet.tileheight), |(_, [_, size])| *size)
            .max(DVec2::ONE)
    }

    /// From its own pixels to the screen's, flipped and drawn at `size` up and right of the origin.
    pub fn drawn_at(&self, size: DVec2, grid: &Grid) -> DAffine2 {
        let sheet = &self.tileset.sheet;
        let has = |flag| self.flags & flag != 0;
        let mut scale = size / self.size();
        if sheet.fillmode == FillMode::PreserveAspectFit {
            scale = DVec2::splat(scale.min_element());
        }
        let signs = DVec2::from([FLIP_X, FLIP_Y].map(|flag| if has(flag) { -1.0 } else { 1.0 }));
        let flips = DAffine2::from_scale(signs);
        let (oriented, extent) = if grid.orientation == Orientation::Hexagonal {
            let sixths = u8::from(has(FLIP_DIAGONAL)) + 2 * u8::from(has(TURN_120));
            (turn(60.0 * f64::from(sixths)) * flips, size)
        } else if has(FLIP_DIAGONAL) {
            (
                flips * DAffine2::from_cols(DVec2::Y, DVec2::X, DVec2::ZERO),
                DVec2::new(size.y, size.x),
            )
        } else {
            (flips, size)
        };
        let centre = extent * DVec2::new(0.5, -0.5) + sheet.tileoffset.vector() * scale;
        DAffine2::from_translation(centre) * oriented * covering(-self.size() * scale / 2.0, scale)
    }

    /// Its piece of the map's picture, given where its own pixels go.
    pub fn stamp(&self, picture: &mut Picture, placed: DAffine2, opacity: f32) -> Option<Stamp> {
        let sheet = &self.tileset.sheet;
        let (file, crop) = match self.description().and_then(|it| it.picture.as_ref()) {
            Some((file, crop)) => (file, *crop),
            None => {
                let pitch = self.size() + sheet.spacing;
                let fitting = ((sheet.imagewidth - sheet.margin + sheet.spacing) / pitch.x) as u32;
                let columns = if sheet.columns > 0 { sheet.columns } else { fitting.max(1) };
                let place = DVec2::new((self.id % columns).into(), (self.id / columns).into());
                (sheet.image.as_ref()?, [place * pitch + sheet.margin, self.size()])
            }
        };
        let image = picture.file(&self.tileset.folder, file)?;
        Some(Stamp {
            image,
            crop: Some(crop),
            onto: placed * DAffine2::from_scale(self.size()),
            opacity,
        })
    }
}
