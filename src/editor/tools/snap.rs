//! Snapping to the grid, to angles and to the ends of walls.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{Pointer, Scope, floor_point, floors, outline, pick};
use crate::editor::Editor;
use crate::editor::document::tidy;
use crate::perception::Handle;

/// Screen points within which the end of a wall attracts.
const PULL: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Snap {
    pub to_grid: bool,
    pub to_angle: bool,
    pub to_wall_ends: bool,
    /// Metres.
    pub grid: f32,
    /// Degrees.
    pub angle: f32,
}

impl Default for Snap {
    fn default() -> Self {
        Self { to_grid: true, to_angle: true, to_wall_ends: true, grid: 0.5, angle: 5.0 }
    }
}

impl Snap {
    /// As it applies with the keys that are held.
    pub fn under(self, pointer: &Pointer) -> Self {
        if pointer.free {
            Self { to_grid: false, to_angle: false, to_wall_ends: false, ..self }
        } else {
            self
        }
    }

    /// Off the grid it is still rounded, to a millimetre.
    pub fn length(self, metres: f32) -> f32 {
        nearest_multiple(metres, if self.to_grid { self.grid } else { 0.001 })
    }

    /// A size, which is never 0.
    pub fn size(self, metres: f32) -> f32 {
        let snapped = self.length(metres);
        if snapped > 0.0 { snapped } else { nearest_multiple(metres, 0.05).max(0.05) }
    }

    pub fn degrees(self, degrees: f32) -> f32 {
        nearest_multiple(degrees, if self.to_angle { self.angle } else { 0.1 })
    }
}

pub fn nearest_multiple(value: f32, step: f32) -> f32 {
    tidy(((f64::from(value) / f64::from(step)).round() * f64::from(step)) as f32)
}

/// The point on the nearest wall end or grid crossing, at its own height. What `is_moving` attracts nothing.
pub fn point(
    editor: &Editor,
    pointer: &Pointer,
    point: Vec3,
    is_moving: impl Fn(Handle) -> bool,
) -> Vec3 {
    let snap = editor.tools.snap.under(pointer);
    let reach = PULL * pointer.projector.metres_per_point(point);
    let mut nearest = (reach, None);
    if snap.to_wall_ends {
        for handle in pick::near(editor.document.world(), point, reach) {
            let entity = editor
                .document
                .entity(handle)
                .filter(|_| Scope::of_view(editor, &pointer.projector).shows(handle));
            for corner in entity.into_iter().flat_map(outline::corners) {
                let distance = corner.xz().distance(point.xz());
                if distance < nearest.0 && !is_moving(handle) {
                    nearest = (distance, Some(corner));
                }
            }
        }
    }
    let crossing = || Vec3::new(snap.length(point.x), point.y, snap.length(point.z));
    nearest.1.map_or_else(crossing, |corner| corner.map(tidy).with_y(point.y))
}

/// The snapped place on the floor under the pointer.
pub fn on_floor(editor: &Editor, pointer: &Pointer) -> Option<Vec3> {
    let under = floor_point(editor, pointer)?;
    let snapped = point(editor, pointer, under, |_| false);
    Some(floors::settled(&editor.document, floors::storey_for(editor, pointer, under), snapped))
}

/// The nearest grid crossing, on the floor of the storey that holds the point.
pub fn on_grid(editor: &Editor, point: Vec3) -> Vec3 {
    let snapped = point.map(|metres| editor.tools.snap.length(metres));
    floors::settled(&editor.document, floors::storey_of(editor, point.y), snapped)
}
