//! The menu of a right click in a view.

use egui::{Popup, Response, Ui};

use crate::editor::feature::FEATURES;
use crate::editor::theme::Icon;
use crate::editor::tools::{self, Removable};
use crate::editor::{Action, Editor, Spot, commands, shell, widgets};
use crate::level::{Entity, Role};

const PLACED: [Role; 7] =
    [Role::Player, Role::Guard, Role::Turret, Role::Camera, Role::Prop, Role::Tree, Role::Marker];

#[derive(Clone, Copy)]
pub struct Clicked {
    spot: Spot,
    point: Option<Removable>,
}

/// Whether a patrol is offered for it. The inspector can give one to anything.
pub fn walks(entity: &Entity) -> bool {
    matches!(entity.kind.role(), Role::Guard | Role::Player) || entity.patrol.is_some()
}

pub fn show(editor: &mut Editor, response: &Response) {
    if response.secondary_clicked() {
        editor.controls.clicked = click(editor);
    }
    match editor.controls.clicked {
        Some(clicked) => _ = response.context_menu(|ui| entries(editor, clicked, ui)),
        None => Popup::close_id(&response.ctx, Popup::default_response_id(response)),
    }
}

/// `None` if the click has ended a drag or a drawing instead.
fn click(editor: &mut Editor) -> Option<Clicked> {
    if tools::cancel_drag(editor) || editor.tools.is_drawing() {
        tools::finish_drawing(editor);
        return None;
    }
    let pointer = editor.tools.pointer()?;
    let (point, picked) = (tools::removable_point(editor, &pointer), tools::pick(editor, &pointer));
    let at = tools::floor_point(editor, &pointer).or(picked.map(|(_, at)| at))?;
    let is_underfoot = |entity| editor.document.world().kind(entity).is_some_and(tools::carries);
    let entity = picked
        .map(|(entity, _)| entity)
        .filter(|&entity| !is_underfoot(entity) || editor.document.selection().contains(entity));
    let entity = if point.is_some() { editor.document.selection().only() } else { entity };
    if let Some(entity) = entity.filter(|&entity| !editor.document.selection().contains(entity)) {
        editor.document.select([entity]);
    }
    Some(Clicked { spot: Spot { entity, at }, point })
}

fn entries(editor: &mut Editor, Clicked { spot, point }: Clicked, ui: &mut Ui) {
    if let Some(point) = point {
        if widgets::menu_item(ui, Icon::X, point.label()) {
            tools::remove_point(editor, point);
        }
        ui.separator();
    }
    if spot.entity.is_some() {
        let groups: [&[&str]; 2] = [
            &["Open or close door", "Add sweep", "Add patrol", "Rename…", "Frame selection"],
            &["Cut", "Copy", "Duplicate", "Delete"],
        ];
        for labels in groups {
            for action in labels.iter().filter_map(|label| Action::find(label)) {
                if action.is_enabled(editor) {
                    action.button(editor, ui);
                }
            }
            ui.separator();
        }
        if editor.document.selection().len() > 1 {
            shell::submenu(editor, "Align", ui);
        }
        Action::find("Select same layer").map(|action| action.button(editor, ui));
    } else {
        on_floor(editor, spot, ui);
    }
    FEATURES.iter().for_each(|feature| (feature.context_menu)(editor, &spot, ui));
}

fn on_floor(editor: &mut Editor, spot: Spot, ui: &mut Ui) {
    let walker = editor
        .document
        .selection()
        .only()
        .and_then(|only| editor.document.entity(only))
        .filter(|entity| walks(entity));
    if let Some(label) = walker.map(|walker| format!("Let {} patrol to here", walker.name)) {
        if widgets::menu_item(ui, Icon::Route, &label) {
            commands::extend_patrol(editor, Some(spot.at));
        }
        ui.separator();
    }
    for role in PLACED {
        if widgets::menu_item(ui, widgets::role_icon(role), &format!("Add {}", role.name())) {
            tools::place(editor, role, tools::on_grid(editor, spot.at));
        }
    }
    ui.separator();
    if Action::find("Paste").is_some_and(|paste| paste.button(editor, ui).clicked()) {
        editor.controls.paste_at = Some(spot.at);
    }
}
