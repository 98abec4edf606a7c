//! Gathers the drawings of a view, and keeps the editor's own from frame to frame.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec3;

use super::Cached;
use crate::editor::{Editor, SightLine, ViewKind, Viewport};
use crate::geometry::Bounds;
use crate::level::{Name, Underlay};
use crate::overlay::{Drawing, Image, Ink, Overlay, Raster, Storey, Stroke, Switches};
use crate::perception::{Handle, Stamp};

/// Beyond this many parts, a selection is tinted but not outlined.
const MOST_OUTLINED: usize = 400;
/// Beyond this many entities, a selection is not named.
const MOST_NAMED: usize = 8;

/// What decides which entities a view shows, and how.
#[derive(PartialEq)]
struct Filter {
    revision: u64,
    switches: Switches,
    storey: Storey,
    hidden: BTreeSet<Name>,
}

#[derive(Default)]
pub struct OwnMarks {
    underlay: Cached<(Underlay, *const Image, f32)>,
    sections: Cached<(Stamp, Storey, BTreeSet<Name>)>,
    attention: Cached<(u64, u64, Option<Handle>, Option<SightLine>)>,
    /// For the top view, and for the 3D view.
    actors: [Cached<Filter>; 2],
    bounds: [Cached<(u64, Bounds)>; 2],
}

/// From the floor up.
pub fn for_view(editor: &mut Editor, viewport: &Viewport) -> Vec<Arc<Drawing>> {
    let mut own = std::mem::take(&mut editor.views.own_marks);
    let (world, views, switches) = (editor.shown_world(), &editor.views, editor.switches());
    let (is_top, revision) = (viewport.kind == ViewKind::Top, views.live.revision());
    let storey = if is_top { editor.storey } else { Storey::default() };
    let (is_hidden, is_cut) = (
        |entity| editor.layers.hides(world, entity),
        |entity| is_top && storey.hides(world, entity),
    );

    let mut drawings = Vec::new();
    if let (Some(underlay), Some(image)) = (&editor.document.level().underlay, &views.underlay) {
        let (key, floor) =
            ((underlay.clone(), Arc::as_ptr(image), editor.storey.floor), editor.storey.floor);
        drawings.push(
            own.underlay.draw(key, |drawing| {
                drawing.raster(Raster::underlay(underlay, image.clone(), floor))
            }),
        );
    }
    drawings.extend(views.live.drawings(is_hidden, is_cut));
    if switches.has(Overlay::Bounds) {
        let region = surroundings(editor, viewport);
        drawings.push(own.bounds[usize::from(!is_top)].draw((revision, region), |drawing| {
            drawing.bounds_near(world, &region, views.live.camera())
        }));
    }
    let filter = Filter { revision, switches, storey, hidden: editor.layers.hidden.clone() };
    let is_shown = |entity| !is_hidden(entity) && !is_cut(entity);
    drawings
        .push(own.actors[usize::from(!is_top)].draw(filter, |drawing| {
            drawing.actors(world, views.live.roster(), switches, is_shown)
        }));
    if is_top {
        let (roster, hidden) = (views.live.roster(), editor.layers.hidden.clone());
        let meshes = roster.mesh_props().filter(|&mesh| is_shown(mesh));
        drawings.push(own.sections.draw((roster.mesh_stamp(), storey, hidden), |drawing| {
            drawing.sections(world, meshes, storey.floor)
        }));
    }
    drawings.extend(views.guests.iter().cloned());
    let key = (
        revision,
        editor.document.selection().revision(),
        editor.hovered,
        editor.sight_line.clone(),
    );
    drawings.push(own.attention.draw(key, |drawing| attention(editor, drawing)));
    editor.views.own_marks = own;
    drawings
}

/// The region round what the view looks at.
fn surroundings(editor: &Editor, viewport: &Viewport) -> Bounds {
    let (top, orbit) = (editor.cameras.top, editor.cameras.orbit);
    let (middle, reach) = match viewport.kind {
        ViewKind::Top => (
            DVec3::new(top.centre.x.into(), 0.0, top.centre.y.into()),
            viewport.rect.size().max_elem() / top.points_per_metre / 2.0,
        ),
        _ => (orbit.target.as_dvec3(), orbit.distance),
    };
    Bounds::point(middle).grown(reach.into())
}

/// The selection, what is under the pointer, and the chosen sight line.
fn attention(editor: &Editor, drawing: &mut Drawing) {
    let (world, selection) = (editor.shown_world(), editor.document.selection());
    let parts = |entity| world.model(entity).map_or(0, |model| model.parts.len());
    let selected: Vec<Handle> = selection
        .iter()
        .take(MOST_OUTLINED + 1)
        .filter_map(|entity| editor.to_shown(entity))
        .collect();
    let mut highlight = |entity: Handle, stroke: Stroke| match world.pose(entity) {
        Some(pose) if parts(entity) == 0 => {
            drawing.symbol(pose.at, crate::overlay::Symbol::Halo, stroke.ink)
        }
        _ => drawing.outline(world, entity, None, stroke),
    };
    if let Some(hovered) = editor
        .hovered
        .and_then(|entity| editor.to_shown(entity))
        .filter(|&entity| parts(entity) <= MOST_OUTLINED)
    {
        highlight(hovered, Stroke::new(Ink::Text, 1.2).opacity(0.8));
    }
    if selected.iter().map(|&entity| parts(entity).max(1)).sum::<usize>() <= MOST_OUTLINED {
        selected.iter().for_each(|&entity| highlight(entity, Stroke::new(Ink::Accent, 1.8)));
    }
    if selected.len() <= MOST_NAMED {
        selected.iter().for_each(|&entity| drawing.name(world, entity, Ink::Accent));
    }
    let ends = editor
        .sight_line
        .as_ref()
        .and_then(|line| world.find(&line.viewer).zip(world.find(&line.target)));
    if let Some((viewer, target)) = ends {
        drawing.explained_sight_line(world, viewer, target);
    }
}
