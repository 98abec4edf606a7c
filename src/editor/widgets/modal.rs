//! A dialog over the whole window.

use egui::{Align, Context, Frame, Id, Layout, Modal, ModalResponse, Ui, vec2};

use crate::editor::theme::{PADDING, ROW_HEIGHT};

/// A titled dialog of that width. `should_close` on the result tells of Escape or a click outside.
pub fn modal<R>(
    ctx: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> ModalResponse<R> {
    let frame = Frame::window(&ctx.global_style()).inner_margin(2.0 * PADDING);
    Modal::new(Id::unique(("modal", title))).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 6.0 * PADDING));
        ui.heading(title);
        ui.add_space(PADDING);
        contents(ui)
    })
}

/// The row of buttons that ends a dialog. They are added from the right, the main one first.
pub fn modal_buttons<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(1.5 * PADDING);
    let size = vec2(ui.available_width(), ROW_HEIGHT + 4.0);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().button_padding = vec2(1.5 * PADDING, 5.0);
        buttons(ui)
    });
    row.inner
}
