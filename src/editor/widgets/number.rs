//! A number to drag or type.

use egui::{DragValue, Response, Ui, vec2};

use super::Quantity;
use crate::editor::theme;

/// What a field shows when the things that it stands for differ.
pub const MIXED: &str = "mixed";

/// About the points that a digit takes. A number that would not fit is set smaller.
const DIGIT_WIDTH: f32 = 7.2;

/// What the user did to a number, in the unit that it is stored in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NumberEdit {
    /// Gave it this value.
    Set(f64),
    /// Dragged or stepped mixed values, which keep their differences.
    Shift(f64),
}

impl NumberEdit {
    /// The value after the edit: finite and in range.
    pub fn applied(self, value: f64, quantity: Quantity) -> f64 {
        quantity.clamp(match self {
            Self::Set(new) => new,
            Self::Shift(by) => value + by,
        })
    }
}

/// A number field. It fills the width of its row unless it is given one.
#[must_use]
pub struct NumberField {
    value: f64,
    quantity: Quantity,
    mixed: bool,
    mirrored: bool,
    width: Option<f32>,
    axis: Option<usize>,
}

impl NumberField {
    /// A field for a stored value.
    pub fn new(value: f64, quantity: Quantity) -> Self {
        Self { value, quantity, mixed: false, mirrored: false, width: None, axis: None }
    }

    /// Whether the value is only the first of several that differ.
    pub fn mixed(self, mixed: bool) -> Self {
        Self { mixed, ..self }
    }

    /// Its width in points.
    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// Makes it one part of a vector, marked by its axis's colour in place of a unit.
    pub fn axis(self, axis: usize) -> Self {
        Self { axis: Some(axis), ..self }
    }

    /// Whether it shows the value with the other sign, for an axis that a game runs the other way.
    pub fn mirrored(self, mirrored: bool) -> Self {
        Self { mirrored, ..self }
    }

    /// Shows it under that accessible name.
    pub fn show(self, ui: &mut Ui, name: &str) -> (Response, Option<NumberEdit>) {
        let Self { quantity, mixed, .. } = self;
        let factor = if self.mirrored { -quantity.factor() } else { quantity.factor() };
        let shown = self.value * factor;
        let text = if mixed { MIXED.into() } else { quantity.digits(shown) };
        let mut entered = None;
        let field = DragValue::from_get_set(|new| {
            entered = new.filter(|new| new.is_finite()).or(entered);
            entered.unwrap_or(shown)
        })
        .range(quantity.shown_range())
        .clamp_existing_to_range(false)
        .speed(quantity.drag_speed())
        .max_decimals(quantity.decimals())
        .update_while_editing(false)
        .custom_formatter(|_, _| text.clone())
        // Entering and leaving a field must not round its value to the digits shown.
        .custom_parser(|typed| quantity.parse(typed).filter(|_| typed != text))
        .suffix(if mixed || self.axis.is_some() { "" } else { quantity.suffix() })
        .clip_text(true);

        let size = vec2(self.width.unwrap_or(ui.available_width()), theme::ROW_HEIGHT);
        let (_, rect) = ui.allocate_space(size);
        let layout =
            egui::Layout::left_to_right(egui::Align::Center).with_main_align(egui::Align::Min);
        let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(layout));
        inside.shrink_clip_rect(rect);
        if text.len() as f32 * DIGIT_WIDTH + theme::PADDING > size.x {
            inside.style_mut().drag_value_text_style = egui::TextStyle::Small;
            inside.spacing_mut().button_padding.x = theme::GAP;
        }
        if mixed {
            inside.visuals_mut().widgets.inactive.fg_stroke.color = theme::colours(ui).weak;
        }
        inside.visuals_mut().selection = theme::typing_selection(ui);
        let mut response = inside.add(field.min_size(size)).accessible_name(name);
        if let Some(axis) = self.axis {
            let mark = rect.with_max_x(rect.left() + 2.0).shrink2(vec2(0.0, 5.0));
            let colours = theme::colours(ui);
            ui.painter().rect_filled(
                mark,
                1,
                [colours.axis_x, colours.axis_y, colours.axis_z][axis],
            );
            response = response.on_hover_text(match mixed {
                true => format!("{name}: {MIXED}"),
                false => format!("{name}: {text}{}", quantity.suffix()),
            });
        } else if let Some(range) = quantity.range_text() {
            response = response.on_hover_text(range);
        }
        let edit = entered.map(|new| match mixed && (response.dragged() || response.has_focus()) {
            true => NumberEdit::Shift((new - shown) / factor),
            false => NumberEdit::Set(new / factor),
        });
        (response, edit)
    }
}

/// A field of a fixed, small width for one value, for tool bars and dialogs.
pub fn number(ui: &mut Ui, name: &str, value: &mut f32, quantity: Quantity) -> Response {
    let (response, edit) = NumberField::new(f64::from(*value), quantity).width(68.0).show(ui, name);
    if let Some(edit) = edit {
        *value = edit.applied(f64::from(*value), quantity) as f32;
    }
    response
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::widgets::testing::{Gestures, harness};

    fn after_typing(start: f32, quantity: Quantity, text: &str) -> f32 {
        let mut field =
            harness([200.0, 60.0], start, |ui, value| drop(number(ui, "Value", value, quantity)));
        field.enter("Value", text);
        *field.state()
    }

    #[test]
    fn typed_values_are_clamped_and_nonsense_changes_nothing() {
        for (text, expected) in [
            ("400", 360.0),
            ("-5", 0.0),
            ("12,5°", 12.5),
            ("NaN", 90.0),
            ("inf", 90.0),
            ("1e999", 90.0),
            ("", 90.0),
        ] {
            assert_eq!(after_typing(90.0, Quantity::FULL_TURN, text), expected, "{text}");
        }
    }

    #[test]
    fn shares_and_pixels_are_typed_as_they_are_shown() {
        assert_eq!(after_typing(0.0, Quantity::SHARE, "25 %"), 0.25);
        assert_eq!(after_typing(1.0, Quantity::SIZE.in_pixels(Some(32.0)), "48"), 1.5);
    }

    #[test]
    fn leaving_a_field_untouched_keeps_its_hidden_digits() {
        assert_eq!(after_typing(1.23456, Quantity::SIZE, "1.235"), 1.23456);
    }
}
