//! The height at which things are put down.

use glam::Vec3;

use super::{Pointer, Scope};
use crate::editor::document::tidy;
use crate::editor::{Document, Editor, Storey};
use crate::level::{Entity, Kind, Shape, Space, limits};

/// Metres below the next storey from which the floor is looked for, and the steps down through its slab.
const UNDER_CEILING: f32 = 0.01;
const SLAB_PROBE_STEP: f32 = 0.1;
const SLAB_PROBES: u32 = 12;
/// Metres above a floor within which a thing rests on it.
const RESTING: f32 = 0.02;

/// Whether others stand on it.
pub fn carries(kind: &Kind) -> bool {
    matches!(kind, Kind::Floor(_) | Kind::Ramp(_) | Kind::Terrain(_) | Kind::Prop(Shape::Mesh(_)))
}

/// The place on the floor under the pointer. `None` for the sky.
pub fn floor_point(editor: &Editor, pointer: &Pointer) -> Option<Vec3> {
    let (document, projector) = (&editor.document, &pointer.projector);
    let on_plane = projector.on_plane(pointer.at, editor.storey.floor);
    if !projector.is_perspective() || document.level().space == Space::TwoD {
        return Some(settled(document, editor.storey, on_plane?));
    }
    let (world, ray) = (document.world(), projector.ray(pointer.at));
    let hit = world.pick(&ray, |entity| {
        world.kind(entity).is_some_and(carries) && Scope::of_view(editor, projector).shows(entity)
    });
    let hit = hit.map(|(_, t)| ray.at(t).as_vec3());
    hit.filter(|hit| hit.y >= editor.storey.floor || is_lowest(document, editor.storey))
        .or(on_plane)
}

/// The top view works on the active storey, and the 3D view on the one that is pointed at.
pub fn storey_for(editor: &Editor, pointer: &Pointer, under: Vec3) -> Storey {
    if pointer.projector.is_perspective() { storey_of(editor, under.y) } else { editor.storey }
}

/// The storey that holds that height.
pub fn storey_of(editor: &Editor, y: f32) -> Storey {
    let floors = Storey::floors(&editor.document, editor.storey.floor);
    let index = floors.iter().rposition(|&floor| floor <= y + RESTING).unwrap_or(0);
    Storey { floor: floors[index], ceiling: floors.get(index + 1).copied() }
}

/// The point on the storey's floor, ramp or terrain.
pub fn settled(document: &Document, storey: Storey, point: Vec3) -> Vec3 {
    if document.level().space == Space::TwoD {
        return point.with_y(0.0);
    }
    let above = storey.ceiling.map_or(limits::COORDINATE, |ceiling| ceiling - UNDER_CEILING);
    // A probe that starts inside the next storey's slab finds a floor at once, so it starts lower.
    let probe = |from: f32| (from, document.world().floor_below(point.with_y(from)));
    let mut probes = (0..SLAB_PROBES).map(|step| probe(above - step as f32 * SLAB_PROBE_STEP));
    let (_, found) = probes
        .find(|&(from, found)| found.is_none_or(|y| y < from))
        .unwrap_or_else(|| probe(above));
    point.with_y(
        found
            .filter(|&y| y >= storey.floor || is_lowest(document, storey))
            .map_or(storey.floor, tidy),
    )
}

/// Whether it rests on a floor, and is of a kind that follows the floor when it is moved.
pub fn settles(document: &Document, entity: &Entity) -> bool {
    if matches!(entity.kind, Kind::Wall(_) | Kind::Door(_) | Kind::Camera(_)) {
        return false;
    }
    let point = entity.at;
    let below = document.world().floor_below(point + Vec3::Y * RESTING);
    document.level().space == Space::ThreeD
        && below.is_some_and(|floor| (point.y - floor).abs() <= RESTING)
}

/// Terrain may dip below the lowest storey's floor.
fn is_lowest(document: &Document, storey: Storey) -> bool {
    Storey::floors(document, storey.floor)[0] >= storey.floor
}
