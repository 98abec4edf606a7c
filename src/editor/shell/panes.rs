//! The views in the middle of the window.

use egui::{Align, CursorIcon, Id, PointerButton, Rect, Response, Sense, Ui, UiBuilder, vec2};
use glam::Vec2;

use crate::editor::feature::FEATURES;
use crate::editor::viewport::from_pos;
use crate::editor::{Editor, Orbit, ViewKind, Viewport, controls, views};

const HEADER_HEIGHT: f32 = 28.0;
const DIVIDER_WIDTH: f32 = 3.0;
/// Points of scrolling that magnify the top view e times.
const SCROLL_PER_ZOOM: f32 = 220.0;

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    let whole = ui.available_rect_before_wrap();
    ui.advance_cursor_after_rect(whole);
    ui.painter().rect_filled(whole, 0.0, ui.visuals().widgets.noninteractive.bg_stroke.color);
    let (first, others) =
        editor.layout.views.kinds().split_first().expect("every arrangement has a view");
    if others.is_empty() {
        return pane(editor, *first, whole, ui);
    }
    let (left, right) = whole.split_left_right_at_fraction(editor.layout.split.clamp(0.2, 0.8));
    pane(editor, *first, left.with_max_x(left.max.x - DIVIDER_WIDTH), ui);
    let height = right.height() / others.len() as f32;
    for (row, kind) in others.iter().enumerate() {
        let corner = right.min + vec2(0.0, height * row as f32);
        pane(editor, *kind, Rect::from_min_size(corner, vec2(right.width(), height)), ui);
    }
    let divider =
        Rect::from_x_y_ranges(left.max.x - DIVIDER_WIDTH - 2.0..=left.max.x + 2.0, whole.y_range());
    let response = ui
        .interact(divider, Id::unique("view divider"), Sense::DRAG)
        .accessible_name("Divider between the views");
    if let Some(pointer) =
        response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal).interact_pointer_pos()
    {
        editor.layout.split = ((pointer.x - whole.min.x) / whole.width().max(1.0)).clamp(0.2, 0.8);
    }
}

fn pane(editor: &mut Editor, kind: ViewKind, whole: Rect, ui: &mut Ui) {
    let (strip, rect) = whole.split_top_bottom_at_y(whole.min.y + HEADER_HEIGHT);
    if rect.size().min_elem() < 8.0 {
        return;
    }
    header(editor, kind, strip, ui);
    let ui = &mut ui.new_child(UiBuilder::new().id_salt(kind).max_rect(rect));
    ui.set_clip_rect(rect);
    ui.painter().rect_filled(rect, 0.0, ui.visuals().extreme_bg_color);
    if kind == ViewKind::Camera {
        return views::paint_camera(editor, rect, ui);
    }
    let response = ui
        .interact(rect, Id::unique(kind), Sense::CLICK | Sense::DRAG)
        .accessible_name(format!("{} pane", title(kind)));
    let viewport = if kind == ViewKind::Top {
        navigate_top(editor, &response);
        Viewport::new(
            kind,
            rect,
            editor.cameras.top.pose(),
            editor.cameras.top.optics(rect.height()),
        )
    } else {
        editor.cameras.fit_orbit(rect.aspect_ratio());
        views::navigate(editor, &response);
        Viewport::new(kind, rect, editor.cameras.orbit.pose(), Orbit::OPTICS)
    };
    ui.data_mut(|data| data.insert_temp(Id::unique(kind), viewport));
    controls::interact(editor, &viewport, &response);
    if kind == ViewKind::Top {
        views::paint_top(editor, &viewport, ui);
    } else {
        views::paint_scene(editor, &viewport, ui);
    }
    controls::paint_tools(editor, &viewport, &response, ui);
    views::paint_corners(editor, &viewport, ui);
    FEATURES.iter().for_each(|feature| (feature.in_view)(editor, &viewport, ui));
}

/// The view as it was last drawn.
pub fn last_viewport(ctx: &egui::Context, kind: ViewKind) -> Option<Viewport> {
    ctx.data(|data| data.get_temp(Id::unique(kind)))
}

fn title(kind: ViewKind) -> &'static str {
    match kind {
        ViewKind::Top => "Top",
        ViewKind::Scene => "3D",
        ViewKind::Camera => "Camera",
    }
}

fn header(editor: &mut Editor, kind: ViewKind, strip: Rect, ui: &mut Ui) {
    ui.painter().rect_filled(strip, 0.0, ui.visuals().panel_fill);
    let builder =
        UiBuilder::new().id_salt((kind, "header")).max_rect(strip.shrink2(vec2(8.0, 0.0)));
    let ui = &mut ui.new_child(builder.layout(egui::Layout::left_to_right(Align::Center)));
    ui.set_clip_rect(strip);
    ui.strong(title(kind));
    views::header(editor, kind, ui);
}

fn navigate_top(editor: &mut Editor, response: &Response) {
    let size = response.rect.size();
    editor.cameras.share_top(editor.layout.views.kinds().len() > 1);
    editor.cameras.fit_top(Vec2::new(size.x, size.y));
    let top = &mut editor.cameras.top;
    let (alt, scroll, pinch) = response
        .ctx
        .input(|input| (input.modifiers.alt, input.smooth_scroll_delta(), input.zoom_delta()));
    let pans = [PointerButton::Secondary, PointerButton::Middle]
        .into_iter()
        .any(|button| response.dragged_by(button));
    if pans || (alt && response.dragged() && !editor.document.in_gesture()) {
        top.pan(from_pos(response.drag_delta().to_pos2()));
        response.ctx.set_cursor_icon(CursorIcon::Grabbing);
    }
    if let Some(pointer) =
        response.hover_pos().filter(|_| scroll != egui::Vec2::ZERO || pinch != 1.0)
    {
        top.pan(Vec2::X * scroll.x);
        top.zoom(
            from_pos(pointer) - from_pos(response.rect.center()),
            pinch * (scroll.y / SCROLL_PER_ZOOM).exp(),
        );
    }
}
