//! The overlays' actions, and the controls in each view's title strip.

use egui::{Align, Key, Layout, Modifiers, Ui};

use super::through::Through;
use crate::editor::shell::Arrangement;
use crate::editor::theme::{self, Icon};
use crate::editor::{Action, Editor, Menu, ViewKind, shortcut, widgets};
use crate::overlay::Overlay;
use crate::perception::Handle;

/// A list to choose from holds at most this many cameras and viewers.
const MOST_CHOICES: usize = 300;

macro_rules! switch {
    ($overlay:ident, $icon:ident) => {
        Action::new(Menu::View, Overlay::$overlay.title(), |editor, _| {
            editor.switch(Overlay::$overlay)
        })
        .checked(|editor| editor.switches().has(Overlay::$overlay))
        .help(Overlay::$overlay.help())
        .icon(Icon::$icon)
        .submenu("Overlays")
    };
}

/// The overlays come first, in their own order.
pub const ACTIONS: &[Action] = &[
    switch!(Cones, Cone).starts_group(),
    switch!(SeenGround, Footprints),
    switch!(SightLines, ScanEye),
    switch!(AimAssist, Crosshair),
    switch!(Frustums, Video),
    switch!(Culled, EyeOff),
    switch!(Bounds, Box),
    switch!(Detail, Radar),
    switch!(Occluders, Blend),
    switch!(Names, Tag),
    switch!(Grid, Grid3x3),
    switch!(Legend, List),
    FREEZE,
    INSET,
    Action::new(Menu::View, "Look through selection", |editor, _| look_through_selection(editor))
        .enabled(|editor| {
            editor
                .document
                .selection()
                .only()
                .is_some_and(|entity| can_look_through(editor, entity))
        })
        .keys(&[shortcut(Modifiers::NONE, Key::L)])
        .help("Shows the selected camera's picture, or what the selected viewer has before it")
        .icon(Icon::Eye),
];

const FREEZE: Action = Action::new(Menu::View, "Freeze culling", |editor, _| {
    editor.views.frozen_in = (!editor.is_frozen()).then(|| editor.document.world_revision())
})
.checked(Editor::is_frozen)
.enabled(|editor| editor.active_camera().is_some())
.help("Keeps the active camera's culling as it is, so that you can move on and see what it dropped")
.icon(Icon::Snowflake);

const INSET: Action =
    Action::new(Menu::View, "Camera inset", |editor, _| editor.views.settings.inset ^= true)
        .checked(|editor| editor.views.settings.inset)
        .help("Shows the camera's picture in a corner")
        .icon(Icon::PictureInPicture);

fn can_look_through(editor: &Editor, entity: Handle) -> bool {
    let world = editor.document.world();
    world.view(entity).is_some() || world.eye(entity).is_some()
}

fn look_through(editor: &mut Editor, entity: Handle) {
    let world = editor.document.world();
    editor.through = world.name(entity).filter(|_| world.view(entity).is_none()).map(Into::into);
    if editor.through.is_none() {
        editor.set_active_camera(entity);
    }
}

fn look_through_selection(editor: &mut Editor) {
    let Some(entity) = editor.document.selection().only() else { return };
    look_through(editor, entity);
    if !editor.layout.views.kinds().contains(&ViewKind::Camera) {
        editor.layout.views = Arrangement::TopAndCamera;
    }
}

pub fn context_menu(editor: &mut Editor, entity: Option<Handle>, ui: &mut Ui) {
    if let Some(entity) = entity.filter(|&entity| can_look_through(editor, entity))
        && widgets::menu_item(ui, Icon::Eye, "Look through it")
    {
        editor.document.select([entity]);
        look_through_selection(editor);
    }
}

pub fn header(editor: &mut Editor, kind: ViewKind, ui: &mut Ui) {
    if kind == ViewKind::Camera {
        chooser(editor, ui);
    } else if editor.leads(kind) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| switches(editor, ui));
    } else if kind == ViewKind::Scene {
        ui.add(
            egui::Label::new(
                egui::RichText::new("Right drag orbits; with WASD it flies").small().weak(),
            )
            .truncate(),
        );
    }
}

/// As many as there is room for. The View menu has them all.
fn switches(editor: &mut Editor, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 1.0;
    let room = (ui.available_width() / (theme::ROW_HEIGHT + 1.0)) as usize;
    let actions: Vec<&Action> = ACTIONS[..Overlay::ALL.len() + 2].iter().take(room).collect();
    for action in actions.into_iter().rev() {
        action.switch_button(editor, ui);
    }
}

fn chooser(editor: &mut Editor, ui: &mut Ui) {
    let (world, through) = (editor.document.world(), Through::of(editor));
    let current = through.and_then(|through| editor.to_edited(through.entity()));
    let mut chosen = None;
    ui.allocate_ui(egui::vec2(116.0_f32.min(ui.available_width()), theme::ROW_HEIGHT), |ui| {
        widgets::dropdown(
            ui,
            "Look through",
            current.and_then(|entity| world.name(entity)).unwrap_or("Nothing"),
            |ui| {
                for entity in world.cameras().chain(world.viewers()).take(MOST_CHOICES) {
                    let (Some(name), Some(kind)) = (world.name(entity), world.kind(entity)) else {
                        continue;
                    };
                    if widgets::menu_item(ui, widgets::role_icon(kind.role()), name) {
                        chosen = Some(entity);
                    }
                }
            },
        )
    });
    if let Some(entity) = chosen {
        look_through(editor, entity);
    }
    if matches!(through, Some(Through::Camera(_))) {
        super::refresh(editor, ui.ctx());
        let counts = editor.views.live.counts();
        let [drawn, culled, faded] =
            [counts.drawn, counts.culled, counts.faded].map(widgets::grouped);
        ui.add(
            egui::Label::new(
                egui::RichText::new(format!("{drawn} drawn · {culled} culled · {faded} faded"))
                    .weak(),
            )
            .truncate(),
        );
    }
}
