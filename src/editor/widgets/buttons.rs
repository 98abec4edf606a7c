//! Buttons, each with a name that a screen reader or a test can find.

use egui::{
    Align2, Button, Color32, Response, RichText, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2,
};

use crate::editor::theme::{
    self, GAP, HEADER_HEIGHT, ICON_SIZE, Icon, PADDING, RADIUS, ROW_HEIGHT,
};

const TAB_HEIGHT: f32 = HEADER_HEIGHT + 2.0;

/// A button with an icon and a label.
pub fn button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    ui.button((theme::icon(icon), label)).accessible_name(label)
}

/// The same in a menu, which it closes.
pub fn menu_item(ui: &mut Ui, icon: Icon, label: &str) -> bool {
    let clicked = button(ui, icon, label).clicked();
    if clicked {
        ui.close();
    }
    clicked
}

/// The button that a dialog or panel is mainly for.
pub fn primary_button(ui: &mut Ui, label: &str) -> Response {
    let colours = theme::colours(ui);
    ui.add(Button::new(RichText::new(label).color(colours.on_selected)).fill(colours.selected))
}

/// A small button that shows only an icon. Its name is its tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    square(ui, icon, name, ROW_HEIGHT, None).on_hover_text(name)
}

/// The same, lit while it is on.
pub fn icon_toggle(ui: &mut Ui, icon: Icon, name: &str, on: bool) -> Response {
    square(ui, icon, name, ROW_HEIGHT, Some(on)).on_hover_text(name)
}

/// A large toggle for a tool bar. The caller adds the tooltip.
pub fn tool_button(ui: &mut Ui, icon: Icon, name: &str, on: bool) -> Response {
    square(ui, icon, name, theme::TOOL_SIZE, Some(on))
}

fn square(ui: &mut Ui, icon: Icon, name: &str, side: f32, on: Option<bool>) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response.widget_info(|| WidgetInfo {
        selected: on,
        ..WidgetInfo::labeled(Role::Button, ui.is_enabled(), name)
    });
    let colours = theme::colours(ui);
    let (fill, ink) = match on {
        Some(true) => (
            colours.accent.gamma_multiply(if response.hovered() { 0.3 } else { 0.2 }),
            colours.accent,
        ),
        _ if response.is_pointer_button_down_on() => (colours.pressed, colours.strong),
        _ if response.hovered() || response.has_focus() => (colours.hovered, colours.strong),
        _ => (Color32::TRANSPARENT, ui.visuals().weak_text_color()),
    };
    let font = theme::icon_font(ICON_SIZE + (side - ROW_HEIGHT) * 0.375);
    ui.painter().rect_filled(rect, RADIUS, fill);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon.unicode(), font, ink);
    response
}

/// A few choices side by side, of which one is on. Returns whether it changed.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) -> bool {
    let before = *value;
    egui::Frame::new().fill(theme::colours(ui).field).corner_radius(RADIUS).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for &(option, label) in options {
                ui.selectable_value(value, option, label);
            }
        });
    });
    *value != before
}

/// A strip across the top of a panel, for the tabs that `tabs` adds.
pub fn tab_strip(ui: &mut Ui, tabs: impl FnOnce(&mut Ui)) {
    let colours = theme::colours(ui);
    let strip = egui::Frame::new().fill(colours.bar).inner_margin(vec2(2.0, 0.0)).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ui.spacing_mut().interact_size.y = TAB_HEIGHT;
        ui.horizontal_wrapped(tabs);
    });
    let rect = strip.response.rect;
    ui.painter().hline(rect.x_range(), rect.bottom() + 0.5, Stroke::new(1.0, colours.border));
    ui.add_space(1.0 - ui.spacing().item_spacing.y);
}

/// One tab, underlined while it is open.
pub fn tab(ui: &mut Ui, icon: Option<Icon>, title: &str, is_open: bool) -> Response {
    let colours = theme::colours(ui);
    let text = ui.painter().layout_no_wrap(
        title.into(),
        theme::bold_font(theme::TEXT_SIZE),
        Color32::PLACEHOLDER,
    );
    let indent = PADDING + icon.map_or(0.0, |_| ICON_SIZE + GAP);
    let (rect, response) =
        ui.allocate_exact_size(vec2(indent + text.size().x + PADDING, TAB_HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_open, title));
    let ink = if is_open || response.hovered() { colours.strong } else { colours.weak };
    let (painter, start) = (ui.painter(), rect.left_center());
    if let Some(icon) = icon {
        painter.text(
            start + vec2(PADDING, 0.0),
            Align2::LEFT_CENTER,
            icon.unicode(),
            theme::icon_font(ICON_SIZE),
            ink,
        );
    }
    painter.galley(start + vec2(indent, -text.size().y / 2.0), text, ink);
    if is_open {
        let underline = rect.shrink2(vec2(PADDING - 2.0, 0.0)).with_min_y(rect.bottom() - 2.0);
        painter.rect_filled(underline, 1, colours.accent);
    }
    response
}
