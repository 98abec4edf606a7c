//! The select tool: clicking, boxing, and dragging what is selected.

use glam::Vec3;

use super::transform::{Manner, Transform};
use super::{Drag, Mark, Pointer, Sketch, doors, grips, outline, pick, toggle_doors};
use crate::editor::{EditError, Editor, Projector};
use crate::level::{Kind, Role};

pub fn click(editor: &mut Editor, pointer: &Pointer) {
    let picked = pick(editor, pointer).map(|(entity, _)| entity);
    if pointer.shift || pointer.free {
        picked.into_iter().for_each(|entity| editor.document.toggle(entity));
    } else if !grips::is_on_knob(editor, pointer) {
        editor.document.select(picked);
    }
    if let Some(camera) = picked
        .filter(|&entity| matches!(editor.document.world().kind(entity), Some(Kind::Camera(_))))
    {
        editor.set_active_camera(camera);
    }
}

pub fn double_click(editor: &mut Editor, pointer: &Pointer) {
    if let Some(point) = grips::removable_point(editor, pointer) {
        grips::remove_point(editor, point);
    } else if let Some((entity, _)) = pick(editor, pointer) {
        toggle_doors(editor, &[entity]);
    }
}

pub fn drag(editor: &mut Editor, start: &Pointer) -> Option<Box<dyn Drag>> {
    if let Some(grip) = grips::under(editor, start) {
        return grip.begin(editor, start);
    }
    let document = &editor.document;
    // A floor fills the view, so a drag on one boxes what stands on it, unless it was selected first.
    let can_drag = |&(entity, _): &(_, Vec3)| {
        document.selection().contains(entity)
            || !(start.shift
                || matches!(document.world().kind(entity), Some(Kind::Floor(_) | Kind::Terrain(_))))
    };
    let Some((entity, grabbed)) = pick(editor, start).filter(can_drag) else {
        return Some(Box::new(Marquee { start: *start, end: *start }));
    };
    if !editor.document.selection().contains(entity) {
        editor.document.select([entity]);
    }
    if let Some((wall, opening)) =
        editor.document.selection().only().and_then(|door| doors::seat_of(&editor.document, door))
    {
        return grips::slide_opening(editor, wall, opening, start);
    }
    let entity = editor.document.entity(entity)?;
    let nearest =
        outline::corners(entity).min_by(|a, b| a.distance(grabbed).total_cmp(&b.distance(grabbed)));
    Transform::begin(editor, Manner::Slide { grabbed, anchor: nearest.unwrap_or(entity.at) }, start)
}

pub fn hint(editor: &Editor) -> &'static str {
    let document = &editor.document;
    let grip = editor.tools.pointer.and_then(|pointer| grips::under(editor, &pointer));
    let role = document
        .selection()
        .only()
        .and_then(|entity| document.world().kind(entity))
        .map(Kind::role);
    match (grip, role) {
        (Some(grip), _) => grip.hint,
        _ if document.handles().is_empty() => {
            "The level is empty. Draw a room (R), then place a player (1) and a turret (3)."
        }
        _ if document.selection().is_empty() => {
            "Click to select, or drag a box. Right-drag moves the view and the wheel zooms."
        }
        (_, Some(Role::Wall | Role::Floor)) => {
            "Drag a point to move it, or a + to add one. Double-click a point to delete it."
        }
        (_, Some(Role::Door)) => "Drag to move it. Double-click to open or close it.",
        _ => {
            "Drag to move, with Shift along one axis. Q and E turn, the arrows nudge. Shift-click selects more."
        }
    }
}

struct Marquee {
    start: Pointer,
    end: Pointer,
}

impl Drag for Marquee {
    fn label(&self) -> &'static str {
        "Select"
    }

    fn update(&mut self, _: &mut Editor, pointer: &Pointer) -> Result<(), EditError> {
        self.end = *pointer;
        Ok(())
    }

    fn finish(&mut self, editor: &mut Editor) -> Result<(), EditError> {
        let mut chosen = if self.start.shift || self.end.shift {
            editor.document.selection().to_vec()
        } else {
            Vec::new()
        };
        chosen.extend(pick::inside(editor, &self.end, self.start.at));
        editor.document.select(chosen);
        Ok(())
    }

    fn sketch(&self, projector: &Projector, sketch: &mut Sketch) {
        if *projector == self.end.projector {
            sketch.marks.push(Mark::Marquee([self.start.at, self.end.at]));
        }
    }
}
