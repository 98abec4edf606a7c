//! Choosing places in the views: the spot that is plotted, the points of a path, a route's goal.

use egui::{CursorIcon, Id, Key, Sense, Ui};

use super::coverage::{self, Page};
use super::route;
use crate::editor::tools::{self, Pointer, Tool};
use crate::editor::viewport::from_pos;
use crate::editor::{Editor, Spot, Viewport, widgets};
use crate::level::Name;

pub fn in_view(editor: &mut Editor, viewport: &Viewport, ui: &mut Ui) {
    if !editor.layout.shows_tab(coverage::TITLE) {
        return;
    }
    let floor_under_pointer = |editor: &Editor, ui: &Ui| {
        let at = from_pos(ui.input(|input| input.pointer.interact_pos())?);
        tools::floor_point(
            editor,
            &Pointer { projector: viewport.projector, at, shift: false, free: true },
        )
    };
    if editor.analysis.coverage.is_drawing {
        let response = ui
            .interact(viewport.rect, Id::unique(("path", viewport.kind)), Sense::CLICK)
            .on_hover_cursor(CursorIcon::Crosshair);
        let point = floor_under_pointer(editor, ui).filter(|_| response.clicked());
        editor.claim_keyboard();
        let state = &mut editor.analysis.coverage;
        state.path.points.extend(point);
        state.path.points.dedup();
        state.is_drawing = !response.secondary_clicked()
            && !ui.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Escape));
        return;
    }
    // The click goes to the select tool as well, which then has nothing to pick.
    let is_on_floor = editor
        .hovered
        .is_none_or(|entity| editor.document.world().kind(entity).is_some_and(tools::carries));
    let is_in_view = editor.tools.pointer().is_some()
        && ui.rect_contains_pointer(viewport.rect)
        && !ui.ctx().any_popup_open();
    let is_click = ui.input(|input| input.pointer.primary_clicked() && !input.modifiers.any());
    if is_click
        && is_in_view
        && is_on_floor
        && editor.tools.tool() == Tool::Select
        && let Some(at) = floor_under_pointer(editor, ui)
    {
        plot(editor, at);
        ui.ctx().request_repaint();
    }
}

fn plot(editor: &mut Editor, at: glam::Vec3) {
    let state = &mut editor.analysis.coverage;
    (state.spot, state.page) = (Some(at), Page::Spot);
    editor.layout.open_tab(coverage::TITLE);
}

pub fn context_menu(editor: &mut Editor, spot: &Spot, ui: &mut Ui) {
    if widgets::menu_item(ui, coverage::ICON, "Who watches this spot?") {
        plot(editor, spot.at);
    }
    let goal = spot.entity.and_then(|entity| editor.document.world().name(entity)).map(Name::from);
    if goal.is_some() && widgets::menu_item(ui, route::ICON, "Find an unseen route to it") {
        editor.analysis.route.goal = goal;
        editor.layout.open_tab(route::TITLE);
    }
}
