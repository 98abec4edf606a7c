//! The legend and the scale bar. Both let the pointer through to the level.

use egui::{Align2, FontId, Rect, Ui, vec2};

use super::{palette, signs};
use crate::editor::viewport::from_pos;
use crate::editor::{Editor, Viewport, theme};
use crate::overlay::{self, Ink, SWATCH_SIZE};

pub const MARGIN: f32 = 10.0;
const ROW: f32 = 17.0;
const TEXT_SIZE: f32 = 11.0;
/// The fewest points that the scale bar is long.
const SHORTEST_BAR: f32 = 48.0;

pub fn paint(editor: &Editor, view: Rect, ui: &Ui) {
    let mut entries = overlay::legend(editor.shown_world(), &editor.views.live, editor.switches());
    entries.extend(editor.views.guests.iter().flat_map(|drawing| drawing.legend.iter().cloned()));
    let (painter, ink) = (ui.painter(), theme::colours(ui).text);
    let texts: Vec<_> = entries
        .iter()
        .map(|entry| {
            painter.layout_no_wrap(entry.text.clone(), FontId::proportional(TEXT_SIZE), ink)
        })
        .collect();
    let Some(widest) = texts.iter().map(|text| text.size().x).reduce(f32::max) else { return };
    let indent = SWATCH_SIZE.x + theme::PADDING;
    let size = vec2(
        indent + widest + 2.0 * theme::PADDING,
        ROW * texts.len() as f32 + theme::PADDING + 2.0,
    );
    let panel = Align2::LEFT_BOTTOM.align_size_within_rect(size.round(), view.shrink(MARGIN));
    let frame = theme::floating_frame(ui).inner_margin(0.0);
    painter.add(frame.paint(panel));
    for ((entry, text), row) in entries.iter().zip(texts).zip(0_u16..) {
        let left =
            panel.min + vec2(theme::PADDING, theme::GAP + 1.0 + ROW * (f32::from(row) + 0.5));
        signs::paint_flats(
            painter,
            entry.swatch.flats(from_pos(left + vec2(SWATCH_SIZE.x / 2.0, 0.0)), palette(ui)),
        );
        painter.galley(left + vec2(indent, -text.size().y / 2.0), text, ink);
    }
}

pub fn scale_bar(viewport: &Viewport, ui: &Ui) {
    let metres_per_point = viewport.projector.metres_per_point(glam::Vec3::ZERO);
    let metres = overlay::round_length(SHORTEST_BAR * metres_per_point);
    let ink = theme::level_colour(palette(ui).ink(Ink::Muted), 1.0);
    let right = viewport.rect.max - vec2(MARGIN + 2.0, MARGIN + 2.0);
    let (left, tick) = (right - vec2(metres / metres_per_point, 0.0), vec2(0.0, -4.0));
    ui.painter().line(vec![left + tick, left, right, right + tick], egui::Stroke::new(1.0, ink));
    ui.painter().text(
        left.lerp(right, 0.5) + tick,
        Align2::CENTER_BOTTOM,
        format!("{metres} m"),
        FontId::proportional(TEXT_SIZE),
        ink,
    );
}
