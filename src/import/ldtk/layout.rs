use std::collections::BTreeMap;

use glam::DVec2;

use super::document::{Layout, Level, World};

/// Pixels between the levels of a linear world, and between worlds.
const GAP: f64 = 32.0;

/// Levels that lie in one plane: one depth of one world.
pub struct Plane<'a> {
    pub world: &'a str,
    pub depth: i32,
    /// Pixels along x by which it was moved, to lie clear of the planes before it.
    pub shift: f64,
    /// Each level with its top left corner in pixels, shift included.
    pub levels: Vec<(&'a Level, DVec2)>,
}

/// Places every level. Worlds and depths would overlap, so all but the first move to the east.
pub fn planes(worlds: &[World], cell: f64) -> Vec<Plane<'_>> {
    let mut planes = Vec::new();
    let mut east: Option<f64> = None;
    for world in worlds {
        let mut depths: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut next = DVec2::ZERO;
        for level in &world.levels {
            let step = match world.world_layout {
                Some(Layout::LinearHorizontal) => Some(DVec2::X * (level.px_wid + GAP)),
                Some(Layout::LinearVertical) => Some(DVec2::Y * (level.px_hei + GAP)),
                Some(Layout::Free | Layout::GridVania) | None => None,
            };
            let corner = step.map_or(DVec2::new(level.world_x, level.world_y), |_| next);
            next += step.unwrap_or_default();
            let depth = level.world_depth;
            depths.entry((depth != 0, depth)).or_default().push((level, corner));
        }
        for ((_, depth), mut levels) in depths {
            let west = levels.iter().map(|(_, corner)| corner.x).fold(f64::MAX, f64::min);
            let shift = east.map_or(0.0, |east| ((east + GAP - west) / cell).ceil() * cell);
            levels.iter_mut().for_each(|(_, corner)| corner.x += shift);
            east = levels.iter().map(|(level, corner)| corner.x + level.px_wid).reduce(f64::max);
            planes.push(Plane { world: &world.identifier, depth, shift, levels });
        }
    }
    planes
}
