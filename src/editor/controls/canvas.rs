//! Hands the pointer in a view to the tools, and paints what they sketch.

use egui::{CursorIcon, Event, Modifiers, PointerButton, Popup, Pos2, Response, Ui};

use super::{context_menu, hover, paint};
use crate::editor::tools::{self, Pointer, Tool};
use crate::editor::viewport::from_pos;
use crate::editor::{Editor, Viewport};

/// Runs before the view is painted, so that the picture is of this frame's edit.
pub fn interact(editor: &mut Editor, viewport: &Viewport, response: &Response) {
    let ctx = &response.ctx;
    let pointer = |pos: Pos2, held: Modifiers| Pointer {
        projector: viewport.projector,
        at: from_pos(pos),
        shift: held.shift,
        free: held.command,
    };
    let is_ours = |editor: &Editor| editor.controls.pointed == Some(viewport.kind);
    if editor.tools.is_pressed() && !is_ours(editor) {
        return;
    }
    // A slow frame may hold a whole drag, so presses and releases are taken in their order.
    let is_primary = |event: &&Event| {
        matches!(event, Event::PointerButton { button: PointerButton::Primary, .. })
    };
    let buttons: Vec<Event> =
        ctx.input(|input| input.events.iter().filter(is_primary).cloned().collect());
    let takes_press =
        (response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped())
            && !Popup::is_any_open(ctx);
    for event in buttons {
        let Event::PointerButton { pos, pressed, modifiers, .. } = event else { continue };
        if pressed && takes_press && !modifiers.alt && viewport.rect.contains(pos) {
            editor.controls.pointed = Some(viewport.kind);
            tools::press(editor, pointer(pos, modifiers));
        } else if !pressed && editor.tools.is_pressed() {
            tools::move_to(editor, pointer(pos, modifiers));
            tools::release(editor);
            if response.double_clicked() && !modifiers.any() {
                tools::double_click(editor, &pointer(pos, modifiers));
            }
        }
    }
    let (latest, held, is_down) = ctx
        .input(|input| (input.pointer.latest_pos(), input.modifiers, input.pointer.primary_down()));
    if !is_down {
        // The release went to another window.
        tools::release(editor);
    }
    match latest.filter(|_| response.hovered() || editor.tools.is_pressed()) {
        Some(pos) => {
            let pointer = pointer(pos, held);
            editor.controls.pointed = Some(viewport.kind);
            tools::move_to(editor, pointer);
            let is_picking = editor.tools.tool() == Tool::Select
                && !editor.tools.is_dragging()
                && !response.dragged();
            editor.hovered = is_picking
                .then(|| tools::pick(editor, &pointer))
                .flatten()
                .map(|(entity, _)| entity);
        }
        None if is_ours(editor) && !editor.tools.is_pressed() => leave(editor),
        None => {}
    }
    context_menu::show(editor, response);
}

pub fn leave(editor: &mut Editor) {
    tools::cancel_drag(editor);
    tools::leave(editor);
    (editor.controls.pointed, editor.hovered) = (None, None);
}

pub fn paint_tools(editor: &Editor, viewport: &Viewport, response: &Response, ui: &Ui) {
    let pointer = editor.tools.pointer().filter(|_| editor.controls.pointed == Some(viewport.kind));
    let sketch = tools::sketch(editor, &viewport.projector, pointer.as_ref());
    paint::sketch(&sketch, viewport, pointer.as_ref(), ui);
    if pointer.is_none() || (response.dragged() && !editor.tools.is_pressed()) {
        return;
    }
    ui.ctx().set_cursor_icon(match editor.tools.tool() {
        Tool::Select if editor.tools.is_dragging() && !sketch.readout.is_empty() => {
            CursorIcon::Grabbing
        }
        Tool::Select if sketch.on_grip => CursorIcon::Grab,
        Tool::Select => CursorIcon::Default,
        _ => CursorIcon::Crosshair,
    });
    if let Some(entity) =
        editor.hovered.filter(|_| !sketch.on_grip && !Popup::is_any_open(ui.ctx()))
    {
        hover::tooltip(editor, entity, response);
    }
}
