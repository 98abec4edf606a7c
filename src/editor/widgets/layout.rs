//! Rows, sections and messages.

use egui::collapsing_header::CollapsingState;
use egui::{
    Align, Align2, Color32, Frame, Label, Layout, Rect, Response, RichText, Role, Sense, Ui,
    UiBuilder, WidgetInfo, vec2,
};

use crate::editor::theme::{self, GAP, HEADER_HEIGHT, Icon, PADDING, RADIUS, ROW_HEIGHT};

const INDENTED: &str = "indented";

/// A label with a tooltip, and beside it the fields that `fields` adds.
pub fn row<R>(ui: &mut Ui, label: &str, tip: &str, fields: impl FnOnce(&mut Ui) -> R) -> R {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let (mut left, right) = rect.split_left_right_at_x(rect.left() + label_width(rect.width()));
    left.min.x += PADDING
        * ui.stack().iter().filter(|parent| parent.tags().contains(INDENTED)).count() as f32;
    let across = Layout::left_to_right(Align::Center);
    let text = ui
        .new_child(UiBuilder::new().max_rect(left.with_max_x(left.right() - GAP)).layout(across))
        .add(Label::new(RichText::new(label).weak()).truncate());
    if !tip.is_empty() {
        text.on_hover_text(tip);
    }
    let mut inside = ui.new_child(UiBuilder::new().id_salt(label).max_rect(right).layout(across));
    inside.spacing_mut().item_spacing.x = GAP;
    inside.name_inputs(label, fields)
}

/// How much of a row of that width its label takes.
pub fn label_width(row_width: f32) -> f32 {
    (0.36 * row_width).clamp(84.0, 150.0).round()
}

/// Rows that belong to the one above: their labels move in, and their fields stay in line.
pub fn indented(ui: &mut Ui, rows: impl FnOnce(&mut Ui)) {
    ui.scope_builder(
        UiBuilder::new().ui_stack_info(egui::UiStackInfo::default().with_tag(INDENTED)),
        rows,
    );
}

/// A row that holds only a button, in line with the fields. Returns whether it was clicked.
pub fn add_row(ui: &mut Ui, icon: Icon, label: &str) -> bool {
    row(ui, "", "", |ui| super::button(ui, icon, label).clicked())
}

/// Fields that fill a row but for that many points, where a button can follow.
pub fn leaving_room<R>(ui: &mut Ui, room: f32, fields: impl FnOnce(&mut Ui) -> R) -> R {
    let width = ui.available_width() - room - ui.spacing().item_spacing.x;
    let (_, rect) = ui.allocate_space(vec2(width.max(0.0), ROW_HEIGHT));
    fields(
        &mut ui.new_child(
            UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)),
        ),
    )
}

/// Keeps contents away from the edges of a panel.
pub fn padded<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    Frame::new().inner_margin(vec2(PADDING + 2.0, GAP)).show(ui, contents).inner
}

/// A title across a panel, with the buttons that `buttons` adds from the right.
pub fn header(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), HEADER_HEIGHT));
    title_bar(ui, rect, PADDING + 2.0, title, buttons);
}

/// A header that folds its contents away. It starts open.
pub fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    section_with(ui, title, |_| {}, contents);
}

/// A section that starts folded.
pub fn folded_section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    CollapsingState::load_with_default_open(ui.ctx(), section_id(title), false).store(ui.ctx());
    section(ui, title, contents);
}

/// Not scoped, so that a section stays folded whatever is selected.
fn section_id(title: &str) -> egui::Id {
    egui::Id::unique(("section", title))
}

/// A section with the buttons that `buttons` adds from the right of its title.
pub fn section_with(
    ui: &mut Ui,
    title: &str,
    buttons: impl FnOnce(&mut Ui),
    contents: impl FnOnce(&mut Ui),
) {
    let mut state = CollapsingState::load_with_default_open(ui.ctx(), section_id(title), true);
    ui.push_id(title, |ui| {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), HEADER_HEIGHT), Sense::click());
        if response.clicked() {
            state.set_open(!state.is_open());
            state.store(ui.ctx());
        }
        response.widget_info(|| {
            WidgetInfo::selected(Role::DisclosureTriangle, true, state.is_open(), title)
        });
        title_bar(ui, rect, PADDING + 16.0, title, buttons);
        let colours = theme::colours(ui);
        ui.painter().text(
            rect.left_center() + vec2(PADDING + 6.0, 0.0),
            Align2::CENTER_CENTER,
            if state.is_open() { Icon::ChevronDown } else { Icon::ChevronRight }.unicode(),
            theme::icon_font(theme::TEXT_SIZE),
            if response.hovered() || response.has_focus() { colours.strong } else { colours.weak },
        );
        if state.is_open() {
            padded(ui, contents);
        } else {
            ui.add_space(1.0 - GAP);
        }
    });
}

fn title_bar(ui: &mut Ui, rect: Rect, indent: f32, title: &str, buttons: impl FnOnce(&mut Ui)) {
    let colours = theme::colours(ui);
    ui.painter().rect_filled(rect, 0, colours.bar);
    let inner = rect.with_min_x(rect.left() + indent).with_max_x(rect.right() - PADDING);
    let mut inside =
        ui.new_child(UiBuilder::new().max_rect(inner).layout(Layout::right_to_left(Align::Center)));
    inside.spacing_mut().item_spacing.x = 2.0;
    buttons(&mut inside);
    let painter = ui.painter_at(inside.available_rect_before_wrap());
    painter.text(
        inner.left_center(),
        Align2::LEFT_CENTER,
        title,
        theme::bold_font(theme::TEXT_SIZE),
        colours.text,
    );
}

/// What a panel shows when it has nothing to list: what is missing, and how to get some.
pub fn empty_state(ui: &mut Ui, icon: Icon, title: &str, hint: &str) {
    let weak = theme::colours(ui).weak;
    padded(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space((0.5 * ui.available_height() - 48.0).clamp(GAP, 32.0));
            ui.label(theme::icon(icon).size(24.0).color(weak));
            ui.label(theme::bold(title));
            ui.label(RichText::new(hint).color(weak));
            ui.add_space(PADDING);
        });
    });
}

/// How a message should be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Tone {
    Neutral,
    Good,
    Warning,
    Bad,
}

impl Tone {
    /// Its colour.
    pub fn colour(self, ui: &Ui) -> Color32 {
        let colours = theme::colours(ui);
        match self {
            Self::Neutral => colours.weak,
            Self::Good => colours.good,
            Self::Warning => colours.warning,
            Self::Bad => colours.bad,
        }
    }

    /// Its icon, so that colour is not the only sign.
    pub fn icon(self) -> Icon {
        match self {
            Self::Neutral => Icon::Info,
            Self::Good => Icon::CircleCheck,
            Self::Warning => Icon::TriangleAlert,
            Self::Bad => Icon::CircleX,
        }
    }
}

/// A message in a tinted box.
pub fn notice(ui: &mut Ui, tone: Tone, text: &str) {
    let colour = tone.colour(ui);
    Frame::new()
        .fill(colour.gamma_multiply(0.12))
        .corner_radius(RADIUS)
        .inner_margin(GAP + 2.0)
        .show(ui, |ui| {
            ui.take_available_width();
            ui.spacing_mut().interact_size.y = 0.0;
            ui.horizontal_top(|ui| {
                ui.label(theme::icon(tone.icon()).color(colour));
                ui.add(Label::new(text).wrap());
            });
        });
}

/// A word or a count in a tinted pill.
pub fn badge(ui: &mut Ui, tone: Tone, text: &str) -> Response {
    let colour = tone.colour(ui);
    let galley =
        ui.painter().layout_no_wrap(text.into(), theme::bold_font(theme::TEXT_SIZE - 1.5), colour);
    let (rect, response) =
        ui.allocate_exact_size(galley.size() + vec2(PADDING + GAP, GAP), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    ui.painter().rect_filled(rect, RADIUS, colour.gamma_multiply(0.16));
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, colour);
    response
}

/// A count with commas between its thousands.
pub fn grouped(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
