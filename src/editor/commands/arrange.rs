//! Nudging, turning, aligning and spacing the selection.

use std::collections::HashMap;

use glam::Vec3;

use crate::editor::tools::{self, Motion, Moving, Pivot, Seats};
use crate::editor::{Editor, ViewKind};
use crate::geometry::{Bounds, angle};
use crate::perception::Handle;

/// Metres of a nudge while the grid is off.
const FINE_STEP: f32 = 0.1;

/// Which part of each body lines up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Low,
    Middle,
    High,
}

impl Side {
    fn of(self, bounds: &Bounds, axis: usize) -> f64 {
        match self {
            Self::Low => bounds.min[axis],
            Self::Middle => bounds.centre()[axis],
            Self::High => bounds.max[axis],
        }
    }
}

/// By that many grid steps, as the top view shows them; in the 3D view, along the nearest axes to its own.
pub fn nudge(editor: &mut Editor, steps: Vec3) {
    let snap = editor.tools.snap;
    let in_3d =
        editor.tools.pointer().map_or(!editor.layout.shows_view(ViewKind::Top), |pointer| {
            pointer.projector.is_perspective()
        });
    let yaw = if in_3d { (editor.cameras.orbit.yaw / 90.0).round() * 90.0 } else { 0.0 };
    let steps = angle::rotation(yaw.into(), 0.0, 0.0).as_mat3() * steps;
    repeat(
        editor,
        "Nudge",
        Motion::shift(steps * if snap.to_grid { snap.grid } else { FINE_STEP }),
    );
}

/// By that many degrees to the left.
pub fn turn(editor: &mut Editor, turn: f32) {
    if let Some(pivot) = Pivot::of_selection(editor) {
        repeat(editor, "Turn", Motion { about: pivot.at, turn, ..Motion::NONE });
    }
}

fn repeat(editor: &mut Editor, label: &str, motion: Motion) {
    let moving = Moving::of(editor, editor.document.selection().iter());
    editor.tweak(label, |edit| moving.apply(edit, motion));
}

pub fn align(editor: &mut Editor, axis: usize, side: Side) {
    let bodies = selected_bounds(editor);
    let line =
        side.of(&bodies.iter().fold(Bounds::EMPTY, |all, &(_, bounds)| all.union(bounds)), axis);
    shift_each(
        editor,
        "Align",
        axis,
        bodies.iter().map(|(entity, bounds)| (*entity, line - side.of(bounds, axis))),
    );
}

/// Spaces the middles evenly between the outer two.
pub fn distribute(editor: &mut Editor, axis: usize) {
    let mut middles: Vec<_> = selected_bounds(editor)
        .into_iter()
        .map(|(entity, bounds)| (entity, bounds.centre()[axis]))
        .collect();
    middles.sort_by(|a, b| a.1.total_cmp(&b.1));
    let [(_, first), .., (_, last)] = middles[..] else { return };
    let step = (last - first) / (middles.len() - 1) as f64;
    let shifts = middles
        .iter()
        .enumerate()
        .map(|(place, &(entity, middle))| (entity, first + step * place as f64 - middle));
    shift_each(editor, "Distribute", axis, shifts);
}

/// Puts each on the floor, ramp or terrain of the storey that it is in.
pub fn drop_to_floor(editor: &mut Editor) {
    let fall = |entity| {
        let at = editor.document.entity(entity).filter(|entity| !tools::carries(&entity.kind))?.at;
        Some((
            entity,
            f64::from(
                tools::settled(&editor.document, tools::storey_of(editor, at.y), at).y - at.y,
            ),
        ))
    };
    let falls: Vec<_> = editor.document.selection().iter().filter_map(fall).collect();
    shift_each(editor, "Drop to floor", 1, falls);
}

fn selected_bounds(editor: &Editor) -> Vec<(Handle, Bounds)> {
    let document = &editor.document;
    document
        .selection()
        .iter()
        .filter_map(|entity| Some((entity, document.world().body(entity)?.bounds())))
        .collect()
}

fn shift_each(
    editor: &mut Editor,
    label: &str,
    axis: usize,
    shifts: impl IntoIterator<Item = (Handle, f64)>,
) {
    let mut shifts: HashMap<Handle, f64> = shifts.into_iter().collect();
    let selected = editor.document.selection().iter();
    for wall in selected.clone() {
        let shift = shifts.get(&wall).copied().unwrap_or(0.0);
        shifts.extend(Seats::of(&editor.document, wall).doors().map(|door| (door, shift)));
    }
    let moving = Moving::of(editor, selected);
    let motion = |entity| {
        Motion::shift(Vec3::AXES[axis] * shifts.get(&entity).map_or(0.0, |&shift| shift as f32))
    };
    editor.edit(label, |edit| moving.apply_each(edit, motion));
}
