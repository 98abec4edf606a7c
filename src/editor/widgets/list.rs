//! Long lists, of which only the rows in sight are laid out.

use egui::{
    Align, Color32, Label, Layout, Response, RichText, Role, ScrollArea, Sense, Ui, UiBuilder,
    WidgetInfo, vec2,
};

use crate::editor::theme::{self, GAP, Icon, PADDING, RADIUS, ROW_HEIGHT};

/// A scrolling list of `count` rows of the usual height that fills the room it has.
/// `reveal` scrolls to that row if it is out of sight.
pub fn list(
    ui: &mut Ui,
    name: &str,
    count: usize,
    reveal: Option<usize>,
    mut row: impl FnMut(&mut Ui, usize),
) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::vertical().id_salt(name).auto_shrink(false);
        let shown_id = ui.make_persistent_id((name, "rows in sight"));
        let shown: std::ops::Range<usize> =
            ui.data(|data| data.get_temp(shown_id)).unwrap_or_default();
        if let Some(place) = reveal.filter(|place| *place < shown.start || place + 1 >= shown.end) {
            area = area.vertical_scroll_offset(
                (place as f32 * ROW_HEIGHT - ui.available_height() / 2.0).max(0.0),
            );
        }
        area.show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
            ui.data_mut(|data| data.insert_temp(shown_id, rows.clone()));
            rows.for_each(|place| ui.push_id(place, |ui| row(ui, place)).inner);
        });
    });
}

/// `count` items of `rows_each` rows within a scroll area that holds other things too.
pub fn items_in_sight(
    ui: &mut Ui,
    count: usize,
    rows_each: usize,
    mut item: impl FnMut(&mut Ui, usize),
) {
    let height = rows_each as f32 * (ROW_HEIGHT + ui.spacing().item_spacing.y);
    let place_at = |y: f32| (((y - ui.cursor().top()) / height).max(0.0) as usize).min(count);
    let (first, end) = (place_at(ui.clip_rect().top()), place_at(ui.clip_rect().bottom() + height));
    ui.add_space(first as f32 * height);
    ui.skip_ahead_auto_ids(first);
    (first..end).for_each(|place| ui.push_id(place, |ui| item(ui, place)).inner);
    ui.skip_ahead_auto_ids(count - end);
    ui.add_space((count - end) as f32 * height);
}

/// One row of a list: an icon, a name, and a detail or buttons at the right.
#[must_use]
pub struct ListRow<'a> {
    text: &'a str,
    icon: Option<(Icon, Option<Color32>)>,
    detail: &'a str,
    selected: bool,
    dimmed: bool,
    depth: u8,
    is_heading: bool,
}

impl<'a> ListRow<'a> {
    /// A row whose text is also its accessible name.
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            icon: None,
            detail: "",
            selected: false,
            dimmed: false,
            depth: 0,
            is_heading: false,
        }
    }

    /// An icon before the text.
    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some((icon, None)), ..self }
    }

    /// The same, in a colour.
    pub fn tinted_icon(self, icon: Icon, colour: Color32) -> Self {
        Self { icon: Some((icon, Some(colour))), ..self }
    }

    /// Faint text at the right.
    pub fn detail(self, detail: &'a str) -> Self {
        Self { detail, ..self }
    }

    /// Whether it is highlighted.
    pub fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }

    /// Whether it is faint, as for something hidden.
    pub fn dimmed(self, dimmed: bool) -> Self {
        Self { dimmed, ..self }
    }

    /// How many steps it is indented.
    pub fn depth(self, depth: u8) -> Self {
        Self { depth, ..self }
    }

    /// Makes it the bold title of the rows below.
    pub fn heading(self) -> Self {
        Self { is_heading: true, ..self }
    }

    /// Shows it.
    pub fn show(self, ui: &mut Ui) -> Response {
        self.show_with(ui, |_| {})
    }

    /// Shows it, with the buttons that `buttons` adds from the right.
    pub fn show_with(self, ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) -> Response {
        // Not focusable, so that the editor's keys go on working after a click.
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
        response.widget_info(|| {
            WidgetInfo::selected(Role::Row, ui.is_enabled(), self.selected, self.text)
        });
        let colours = theme::colours(ui);
        if self.selected || response.contains_pointer() {
            let fill = if self.selected { colours.selected } else { colours.field };
            ui.painter().rect_filled(rect.shrink2(vec2(GAP, 0.5)), RADIUS, fill);
        }
        let (ink, faint) = match self.selected {
            true => (colours.on_selected, colours.on_selected.gamma_multiply(0.8)),
            false if self.dimmed => {
                (colours.weak.gamma_multiply(0.7), colours.weak.gamma_multiply(0.7))
            }
            false => (colours.text, colours.weak),
        };

        let inner = rect
            .with_min_x(rect.left() + PADDING + 2.0 + 14.0 * f32::from(self.depth))
            .with_max_x(rect.right() - PADDING);
        let mut right = ui.new_child(
            UiBuilder::new().max_rect(inner).layout(Layout::right_to_left(Align::Center)),
        );
        right.spacing_mut().item_spacing.x = 0.0;
        right.visuals_mut().weak_text_color = Some(faint);
        buttons(&mut right);
        if !self.detail.is_empty() {
            right.add_space(GAP);
            right.add(Label::new(RichText::new(self.detail).small().color(faint)).truncate());
        }
        let room = inner.with_max_x(right.available_rect_before_wrap().right() - GAP);
        let mut left = ui.new_child(
            UiBuilder::new().max_rect(room).layout(Layout::left_to_right(Align::Center)),
        );
        if let Some((icon, tint)) = self.icon {
            left.label(theme::icon(icon).color(tint.filter(|_| !self.selected).unwrap_or(faint)));
        }
        // Painted rather than a label, so that the row alone bears the name.
        let text = if self.is_heading { theme::bold(self.text) } else { RichText::new(self.text) };
        let text = egui::WidgetText::from(text).into_galley(
            &left,
            Some(egui::TextWrapMode::Truncate),
            left.available_width(),
            egui::TextStyle::Body,
        );
        let elided = text.elided;
        ui.painter().galley(
            egui::pos2(left.cursor().left(), rect.center().y - text.size().y / 2.0),
            text,
            ink,
        );
        if elided { response.on_hover_text(self.text) } else { response }
    }
}
