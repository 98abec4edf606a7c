//! The selection as forms, which stay quick however large it is.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use egui::{Context, Key, Ui};

use crate::editor::panels::form::{self, Change, Form, Surveys};
use crate::editor::{Document, Editor, tools};
use crate::level::{Entity, Name, Role};
use crate::perception::Handle;

/// While the pointer is down, no more entities than this are read or changed in a frame.
const LIVE: usize = 5_000;

#[derive(Default)]
pub struct State {
    subjects: Rc<Subjects>,
    /// Whether the open gesture is a drag in the inspector.
    dragging: bool,
    /// What that drag has yet to do to the rest of a large group.
    owed: Vec<(Rc<Group>, Change<Entity>)>,
}

/// The selection, sorted by which sections apply.
#[derive(Default)]
pub struct Subjects {
    revisions: [u64; 2],
    pub all: Rc<Group>,
    pub by_role: BTreeMap<Role, Rc<Group>>,
    pub sweeping: Rc<Group>,
    pub patrolling: Rc<Group>,
    pub property_keys: Vec<Name>,
}

#[derive(Default)]
pub struct Group {
    pub handles: Vec<Handle>,
    surveys: Surveys,
}

impl Subjects {
    pub fn of(editor: &mut Editor, ui: &Ui) -> Rc<Self> {
        let (document, known) = (&editor.document, &mut editor.panels.inspector.subjects);
        let revisions = [document.selection().revision(), document.revision()];
        let can_wait = document.selection().len().min(known.all.handles.len()) > LIVE
            && ui.input(|input| input.pointer.any_down());
        if known.revisions != revisions && !can_wait {
            *known = Rc::new(Self::sort(document, revisions));
        }
        Rc::clone(known)
    }

    fn sort(document: &Document, revisions: [u64; 2]) -> Self {
        let group = |handles| Rc::new(Group { handles, surveys: Surveys::default() });
        let (mut sweeping, mut patrolling, mut keys) = (Vec::new(), Vec::new(), BTreeSet::new());
        let mut by_role: [Vec<Handle>; Role::ALL.len()] = Default::default();
        for (handle, entity) in document
            .selection()
            .iter()
            .filter_map(|handle| Some((handle, document.entity(handle)?)))
        {
            by_role[entity.kind.role() as usize].push(handle);
            sweeping.extend(entity.sweep.map(|_| handle));
            patrolling.extend(entity.patrol.as_ref().map(|_| handle));
            keys.extend(entity.properties.keys());
        }
        let by_role = Role::ALL.into_iter().zip(by_role).filter(|(_, handles)| !handles.is_empty());
        Self {
            revisions,
            all: group(document.selection().to_vec()),
            by_role: by_role.map(|(role, handles)| (role, group(handles))).collect(),
            sweeping: group(sweeping),
            patrolling: group(patrolling),
            property_keys: keys.into_iter().cloned().collect(),
        }
    }
}

impl Group {
    /// Shows a form for these entities, and applies what the user does in it.
    pub fn form(
        self: &Rc<Self>,
        editor: &mut Editor,
        ui: &mut Ui,
        show: impl FnOnce(&mut Ui, &Form<Entity>, &Document),
    ) {
        let document = &editor.document;
        let get = |place| document.entity(self.handles[place]);
        let changes =
            form::many(self.handles.len(), get, &self.surveys, document.level().pixels, |form| {
                show(ui, form, document)
            });
        for change in changes {
            let group = Rc::clone(self);
            if begin_drag(editor, ui, &change) && self.handles.len() > LIVE {
                apply(editor, &self.handles[..LIVE], &[&change]);
                editor.panels.inspector.owed.push((group, change));
            } else {
                change.when_ready(editor, move |editor, change| {
                    _ = apply(editor, &group.handles, &[&change])
                });
            }
        }
    }
}

/// Returns whether the changes were accepted.
fn apply(editor: &mut Editor, handles: &[Handle], changes: &[&Change<Entity>]) -> bool {
    let all = |entity: &mut Entity| changes.iter().for_each(|change| (change.apply)(entity));
    let label = changes.first().map_or("", |change| &change.label);
    editor
        .tweak(label, |edit| {
            handles.iter().try_for_each(|&handle| tools::change_with_doors(edit, handle, all))
        })
        .is_some()
}

/// Opens a gesture if the change comes from a drag, and returns whether it does.
pub fn begin_drag<T>(editor: &mut Editor, ui: &Ui, change: &Change<T>) -> bool {
    // A field that is left by a press applies its text then, and that is no drag.
    let is_drag = ui.dragged_id().is_some()
        && ui.input(|input| input.pointer.any_down() && !input.pointer.any_pressed());
    if is_drag && !editor.document.in_gesture() {
        editor.document.begin_gesture(&change.label);
        editor.panels.inspector.dragging = true;
    }
    is_drag && editor.panels.inspector.dragging
}

/// Ends a drag when the pointer is let go, or takes it back on Escape.
pub fn conclude(editor: &mut Editor, ctx: &Context) {
    if !editor.panels.inspector.dragging {
        return;
    }
    let cancelled = ctx.input(|input| input.key_pressed(Key::Escape));
    if !cancelled && ctx.input(|input| input.pointer.any_down()) {
        return editor.claim_keyboard();
    }
    editor.panels.inspector.dragging = false;
    let owed = std::mem::take(&mut editor.panels.inspector.owed);
    let changes: Vec<_> = owed.iter().map(|(_, change)| change).collect();
    let is_live = !cancelled && editor.document.in_gesture();
    if is_live
        && owed.first().is_none_or(|(group, _)| apply(editor, &group.handles[LIVE..], &changes))
    {
        editor.document.end_gesture();
    } else {
        editor.document.cancel_gesture();
    }
}
