//! The tools and commands as the user meets them: actions, buttons, dialogs and the pointer in a view.

mod actions;
mod canvas;
mod context_menu;
mod dialogs;
mod hover;
mod paint;
mod palette;
mod rail;
mod toolbar;

use egui::{Context, Event};

use super::commands::{clipboard, entities_text};
use super::{Editor, Feature, tools};
pub use canvas::{interact, paint_tools};
pub use rail::rail;
pub use toolbar::tool_options;

const TOOLS_KEY: &str = "tools";

#[derive(Default)]
pub struct State {
    dialog: Option<Dialog>,
    /// The view that the pointer is in, or was pressed in.
    pointed: Option<super::ViewKind>,
    /// What the open context menu is about.
    clicked: Option<context_menu::Clicked>,
    /// Where the paste that was asked for from the context menu goes.
    paste_at: Option<glam::Vec3>,
}

enum Dialog {
    Palette(palette::Palette),
    Rename(dialogs::Rename),
    Shortcuts,
}

pub const FEATURE: Feature = Feature {
    actions: actions::ALL,
    update,
    toolbar: toolbar::show,
    status,
    restore: |editor, storage| {
        (editor.tools.snap, editor.tools.options) =
            eframe::get_value(storage, TOOLS_KEY).unwrap_or_default();
    },
    remember: |editor, storage| {
        eframe::set_value(storage, TOOLS_KEY, &(editor.tools.snap, &editor.tools.options))
    },
    ..Feature::NONE
};

fn update(editor: &mut Editor, ctx: &Context) {
    if editor.controls.pointed.is_some_and(|view| !editor.layout.shows_view(view)) {
        canvas::leave(editor);
    }
    paste(editor, ctx);
    match editor.controls.dialog.take() {
        Some(Dialog::Palette(palette)) => palette.show(editor, ctx),
        Some(Dialog::Rename(rename)) => rename.show(editor, ctx),
        Some(Dialog::Shortcuts) => dialogs::shortcuts(editor, ctx),
        None => {}
    }
}

fn paste(editor: &mut Editor, ctx: &Context) {
    let pasted =
        |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
    let is_for_us =
        !ctx.egui_wants_keyboard_input() && ctx.memory(|memory| memory.top_modal_layer().is_none());
    if let Some(text) = ctx
        .input(|input| input.events.iter().find_map(pasted))
        .filter(|_| is_for_us && !editor.tools.is_pressed())
    {
        let pointed =
            editor.tools.pointer().and_then(|pointer| tools::floor_point(editor, &pointer));
        let at = editor.controls.paste_at.take().or(pointed);
        tools::choose(editor, tools::Tool::Select);
        clipboard::paste(editor, &text, at);
    }
}

fn status(editor: &mut Editor, ui: &mut egui::Ui) {
    let (all, selected) = (editor.document.handles().len(), editor.document.selection().len());
    ui.weak(match selected {
        0 => entities_text(all),
        _ => format!(
            "{} of {} selected",
            super::widgets::grouped(selected),
            super::widgets::grouped(all)
        ),
    });
    if let Some(at) =
        editor.tools.pointer().and_then(|pointer| tools::floor_point(editor, &pointer))
    {
        let pixel = editor.document.level().pixels.map(|pixels| pixels.to_pixel(at));
        ui.separator();
        ui.weak(pixel.map_or(format!("x {:.1}   z {:.1}", at.x, at.z), |[x, y]| {
            format!("{x:.0}, {y:.0} px")
        }));
    }
}
