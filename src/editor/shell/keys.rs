//! Shortcuts.

use egui::{Context, Event, Id, Key, Modifiers};

use crate::editor::{Action, Editor};

/// With Ctrl, these belong to a text field that has the focus.
const TEXT_KEYS: [Key; 6] = [Key::A, Key::C, Key::V, Key::X, Key::Y, Key::Z];

/// A press, or a move to another field, starts a new undo step.
pub fn seal_tweaks(editor: &mut Editor, ctx: &Context) {
    let focused = ctx.memory(|memory| memory.focused());
    let last = ctx.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default::<Option<Id>>(Id::NULL), focused)
    });
    if last != focused || ctx.input(|input| input.pointer.any_pressed()) {
        editor.document.seal();
    }
    // The Escape that leaves a field is the field's, though the focus has gone by now.
    if last.is_some()
        && ctx.input(|input| input.key_pressed(Key::Escape))
        && !editor.tools.is_pressed()
    {
        editor.claim_keyboard();
    }
}

pub fn run_shortcuts(editor: &mut Editor, ctx: &Context) {
    let claimed = std::mem::take(&mut editor.keyboard_claimed);
    if ctx.memory(|memory| memory.top_modal_layer().is_some()) {
        return;
    }
    let dragging = editor.tools.is_pressed();
    let typing = ctx.egui_wants_keyboard_input();
    let busy = typing || claimed || egui::Popup::is_any_open(ctx);
    let is_free = |modifiers: Modifiers, key: Key| match key {
        _ if dragging => key == Key::Escape,
        _ if (Key::F1..=Key::F12).contains(&key) => true,
        _ if modifiers.command => !(typing && TEXT_KEYS.contains(&key)),
        _ if modifiers.alt => !typing,
        _ => !busy,
    };
    let mut pressed: Vec<&Action> = Vec::new();
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            let action = keystroke(event)
                .filter(|&(modifiers, key)| is_free(modifiers, key))
                .and_then(|(modifiers, key)| {
                    let is_bound = |action: &Action| {
                        action.keys.iter().any(|bound| {
                            bound.logical_key == key && modifiers.matches_exact(bound.modifiers)
                        })
                    };
                    Action::all().find(|action| is_bound(action) && action.is_enabled(editor))
                });
            pressed.extend(action);
            action.is_none()
        });
    });
    pressed.into_iter().for_each(|action| action.run(editor, ctx));
}

fn keystroke(event: &Event) -> Option<(Modifiers, Key)> {
    match *event {
        Event::Key { key, modifiers, pressed: true, .. } => {
            // Escape cancels a drag whatever is held down for that drag.
            Some((if key == Key::Escape { Modifiers::NONE } else { modifiers }, key))
        }
        Event::Copy => Some((Modifiers::COMMAND, Key::C)),
        Event::Cut => Some((Modifiers::COMMAND, Key::X)),
        _ => None,
    }
}
