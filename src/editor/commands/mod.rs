//! What can be done to the selection without the pointer.

pub mod arrange;
pub mod clipboard;

use glam::Vec3;

use super::tools::{self, Scope};
use super::{Editor, Storey, widgets};
use crate::editor::document::tidy;
use crate::level::{Camera, Entity, Kind, Patrol, Sweep};
use crate::perception::Handle;

/// Metres ahead of a walker at which its new patrol turns back.
const FIRST_LEG: f32 = 6.0;

/// Such as "1 entity" or "5,700 entities".
pub fn entities_text(count: usize) -> String {
    format!("{} {}", widgets::grouped(count), if count == 1 { "entity" } else { "entities" })
}

/// Selects those that are shown, not locked, and wanted.
fn select_where(editor: &mut Editor, is_wanted: impl Fn(&Editor, Handle) -> bool) {
    let scope = Scope::of_window(editor);
    let handles = editor.document.handles().iter().copied();
    let chosen: Vec<_> =
        handles.filter(|&entity| is_wanted(editor, entity) && scope.reaches(entity)).collect();
    editor.document.select(chosen);
}

pub fn select_all(editor: &mut Editor) {
    select_where(editor, |_, _| true);
}

pub fn invert_selection(editor: &mut Editor) {
    select_where(editor, |editor, entity| !editor.document.selection().contains(entity));
}

/// Everything on the layer of the primary entity.
pub fn select_layer(editor: &mut Editor) {
    select_where(editor, |editor, entity| {
        let world = editor.document.world();
        world.layer(entity)
            == editor.document.selection().primary().and_then(|primary| world.layer(primary))
    });
}

/// A camera that loses its focus is left with none. Expectations stay, and show as problems.
pub fn delete(editor: &mut Editor, label: &str) {
    let world = editor.document.world();
    let is_doomed = |entity: Handle| {
        editor.document.selection().contains(entity) && !editor.layers.locks(world, entity)
    };
    let doomed: Vec<_> =
        editor.document.selection().iter().filter(|&entity| is_doomed(entity)).collect();
    let spared = editor.document.selection().len() - doomed.len();
    let loses_focus = |&camera: &Handle| {
        matches!(world.kind(camera), Some(Kind::Camera(Camera { focus: Some(focus), .. }))
            if world.find(focus).is_some_and(is_doomed))
    };
    let cameras: Vec<_> = world.cameras().filter(loses_focus).collect();
    editor.edit(label, |edit| {
        cameras.into_iter().try_for_each(|camera| edit.entity(camera, drop_focus))?;
        edit.remove(&doomed)
    });
    if spared > 0 {
        editor.say(format!("Kept {} on locked layers", entities_text(spared)));
    }
}

fn drop_focus(entity: &mut Entity) {
    if let Kind::Camera(camera) = &mut entity.kind {
        (camera.focus, camera.follow) = (None, None);
    }
}

pub fn add_sweep(editor: &mut Editor) {
    let Some(entity) = editor.document.selection().only() else { return };
    editor.edit("Add sweep", |edit| {
        edit.entity(entity, |entity| entity.sweep = Some(Sweep { pause: 1.0, ..Sweep::default() }))
    });
    tools::choose(editor, tools::Tool::Select);
}

/// Ends the lone selected entity's patrol at that point; with none given, a little way ahead.
pub fn extend_patrol(editor: &mut Editor, to: Option<Vec3>) {
    let Some((handle, entity)) = editor
        .document
        .selection()
        .only()
        .and_then(|only| Some((only, editor.document.entity(only)?)))
    else {
        return;
    };
    let ahead = entity.at + crate::level::Pose::new(entity.at, entity.yaw).forward() * FIRST_LEG;
    let point = tools::on_grid(editor, to.unwrap_or(ahead));
    editor.edit("Add patrol point", |edit| {
        edit.entity(handle, |entity| {
            let patrol = entity.patrol.get_or_insert_with(Box::<Patrol>::default);
            patrol.insert_stop(patrol.points.len(), point);
        })
    });
    tools::choose(editor, tools::Tool::Select);
}

/// The floor of the next storey up, or down.
pub fn next_floor(editor: &Editor, upwards: bool) -> Option<f32> {
    let active = editor.storey.floor;
    let below =
        || Storey::floors(&editor.document, active).into_iter().rfind(|&floor| floor < active);
    if upwards { editor.storey.ceiling } else { below() }
}

pub fn go_to_floor(editor: &mut Editor, floor: f32) {
    tools::finish_drawing(editor);
    editor.storey = Storey::at(&editor.document, floor);
}

/// Starts a storey on top of the highest one. It lasts once it has a slab.
pub fn add_storey(editor: &mut Editor) {
    let top =
        Storey::floors(&editor.document, editor.storey.floor).last().copied().unwrap_or_default();
    go_to_floor(editor, tidy(top + editor.tools.options.wall_height.max(2.0)));
    tools::choose(editor, tools::Tool::Draw(tools::Outline::Floor));
}
