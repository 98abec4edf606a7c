//! Top-view pictures with overlays, as PNG or SVG. They need no GPU.

mod bodies;
mod furniture;
mod marks;
mod png;
mod relief;
mod sheet;
mod svg;
#[cfg(test)]
mod tests;
mod text;

use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3Swizzles};

use crate::geometry::Bounds;
use crate::level;
use crate::overlay::{
    self, Drawing, Ink, LegendEntry, Live, Overlay, Palette, Request, Storey, Switches, Theme,
};
use crate::perception::{Handle, World};
use sheet::{Item, Layer, Plan, Sheet};

/// The least and the most pixels that a picture can be wide.
pub const WIDTHS: [u32; 2] = [320, 8192];

/// What a picture shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// In pixels. The height follows from the region.
    pub width: u32,
    /// The least and the greatest (x, z). Default the whole level.
    pub region: Option<[Vec2; 2]>,
    pub storey: Storey,
    pub theme: Theme,
    pub switches: Switches,
    /// The camera whose culling and fades are shown. Default the first.
    pub camera: Option<Handle>,
    pub title: String,
    /// Text under the title.
    pub note: String,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            width: 1400,
            region: None,
            storey: Storey::default(),
            theme: Theme::default(),
            switches: Switches::default(),
            camera: None,
            title: String::new(),
            note: String::new(),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("{}: a picture's name must end in .png or .svg", .0.display())]
    UnknownEnding(PathBuf),
    #[error(transparent)]
    Write(#[from] level::Error),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Svg,
}

impl Format {
    /// By the file's ending.
    pub fn of(path: &Path) -> Result<Self, PictureError> {
        match path.extension().map(|ending| ending.to_ascii_lowercase()) {
            Some(ending) if ending == "png" => Ok(Self::Png),
            Some(ending) if ending == "svg" => Ok(Self::Svg),
            _ => Err(PictureError::UnknownEnding(path.into())),
        }
    }
}

/// A level from above, to which more marks can be added.
#[derive(Debug)]
pub struct Picture {
    plan: Plan,
    palette: &'static Palette,
    options: Options,
    items: Vec<(Layer, Item)>,
    labels: Vec<(Vec2, String, Ink)>,
    legend: Vec<LegendEntry>,
}

impl Picture {
    pub fn new(world: &World, options: &Options) -> Self {
        let Options { switches, storey, .. } = *options;
        let mut live = Live::default();
        let camera = options.camera.or(world.cameras().next());
        live.update(world, &Request { switches, storey, camera, ..Request::default() });
        let region = options.region.unwrap_or_else(|| whole_level(world, &live));
        let mut picture = Self {
            plan: Plan::new(region, options.width.clamp(WIDTHS[0], WIDTHS[1])),
            palette: Palette::of(options.theme),
            options: options.clone(),
            items: Vec::new(),
            labels: Vec::new(),
            legend: overlay::legend(world, &live, switches),
        };
        picture.add_relief(world);
        picture.add_bodies(world, live.camera());
        if switches.has(Overlay::Grid) {
            picture.add_grid();
        }
        let is_cut = |entity| storey.hides(world, entity);
        let mut marks = Drawing::default();
        marks.sections(
            world,
            live.roster().mesh_props().filter(|&mesh| !is_cut(mesh)),
            storey.floor,
        );
        marks.actors(world, live.roster(), switches, |entity| !is_cut(entity));
        if switches.has(Overlay::Bounds) {
            marks.bounds_near(world, &picture.plan.region(), live.camera());
        }
        live.drawings(|_| false, is_cut).iter().for_each(|drawing| picture.add(drawing));
        picture.add(&marks);
        picture
    }

    pub fn encode(&self, format: Format) -> Vec<u8> {
        let sheet: Sheet = self.lay_out();
        match format {
            Format::Png => png::encode(&sheet),
            Format::Svg => svg::encode(&sheet).into_bytes(),
        }
    }

    /// Writes PNG or SVG, by the file's ending.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), PictureError> {
        let path = path.as_ref();
        Ok(level::write_atomically(path, &self.encode(Format::of(path)?))?)
    }
}

/// Every body and cone, with a margin.
fn whole_level(world: &World, live: &Live) -> [Vec2; 2] {
    let bodies = world.entities().filter_map(|entity| world.body(entity)).map(|body| body.bounds());
    let bodies = bodies.reduce(Bounds::union).unwrap_or(Bounds::point(glam::DVec3::ZERO));
    // A sight without limit must not shrink the level to a dot.
    let farthest = bodies.grown(bodies.half().max_element().max(30.0));
    let outlines = live.viewers().flat_map(|watch| watch.cone.outline());
    let all = bodies.union(Bounds::of(
        outlines.map(|point| point.as_dvec3().clamp(farthest.min, farthest.max)),
    ));
    let all = all.grown(all.half().xz().max_element() * 0.06 + 2.0);
    [all.min, all.max].map(|corner| corner.xz().as_vec2())
}
