//! Universal VTT, as Dungeondraft, Dungeon Alchemist and DungeonFog write it.

use glam::DVec2;
use serde::Deserialize;

use super::object::placed;
use super::outline::Line;
use super::picture::{Stamp, covering};
use super::{Source, parse_json, read_text};
use crate::geometry::angle;
use crate::level::assets::AssetError;
use crate::level::{Door, Kind};

#[derive(Deserialize)]
struct Map {
    resolution: Resolution,
    line_of_sight: Option<Vec<Vec<Point>>>,
    objects_line_of_sight: Option<Vec<Vec<Point>>>,
    portals: Option<Vec<Portal>>,
    lights: Option<Vec<serde::de::IgnoredAny>>,
    image: Option<String>,
}

#[derive(Deserialize)]
struct Resolution {
    #[serde(default)]
    map_origin: Point,
    map_size: Point,
    pixels_per_grid: Option<f64>,
}

#[derive(Deserialize)]
struct Portal {
    bounds: [Point; 2],
    closed: Option<bool>,
}

/// A point as the JSON formats write it.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(super) struct Point {
    x: f64,
    y: f64,
}

impl Point {
    pub fn vector(self) -> DVec2 {
        DVec2::new(self.x, self.y)
    }
}

pub(super) fn read(source: &mut Source) -> Result<(), AssetError> {
    let map: Map = parse_json(&read_text(&source.path)?, source.format)?;
    let origin = map.resolution.map_origin.vector();
    let in_cells = |point: &Point| point.vector() - origin;
    for (group, lines) in [("walls", map.line_of_sight), ("objects", map.objects_line_of_sight)] {
        for points in lines.unwrap_or_default() {
            let points: Vec<_> = points.iter().map(in_cells).collect();
            let repeats = points.windows(2).filter(|pair| pair[0] == pair[1]).count();
            source.skipped.add("segment, of no length", repeats + usize::from(points.len() < 2));
            let Some(line) = Line::new(points) else { continue };
            let layer = source.layer(group, "lines", true);
            source.count(layer, "line", 1);
            source.count(layer, "segment", line.points.len() - usize::from(!line.closed));
            source.add_line(layer, line)?;
        }
    }
    for portal in map.portals.unwrap_or_default() {
        add_door(source, portal.bounds.each_ref().map(in_cells), &portal)?;
    }
    source.skipped.add("light", map.lights.map_or(0, |lights| lights.len()));
    source.pixels_per_cell = map.resolution.pixels_per_grid.filter(|pixels| *pixels > 0.0);
    match map.image.filter(|image| !image.is_empty()) {
        Some(image) => {
            let image = source.picture.embedded(image);
            let onto = covering(DVec2::ZERO, map.resolution.map_size.vector());
            source.picture.stamp(Stamp { image, crop: None, onto, opacity: 1.0 });
        }
        None => source.notes.push("The file holds no picture.".to_owned()),
    }
    Ok(())
}

fn add_door(
    source: &mut Source,
    [from, to]: [DVec2; 2],
    portal: &Portal,
) -> Result<(), AssetError> {
    if from == to {
        source.skipped.add("portal, of no width", 1);
        return Ok(());
    }
    let (span, centre) = (to - from, from.midpoint(to));
    let open = portal.closed == Some(false);
    let door = Door { width: span.length() as f32, thickness: 0.0, open, ..Door::default() };
    let mut entity = placed(Kind::Door(door), centre, -angle::atan2(span.y, span.x));
    let cell = centre.floor().as_i64vec2();
    entity.name = source.names.claim(&format!("door_{}_{}", cell.x, cell.y));
    let layer = source.layer("portals", "doors", true);
    source.count(layer, if open { "open door" } else { "closed door" }, 1);
    source.add_entity(layer, entity)
}
