//! The legend and the scale bar. Both let the pointer through to the level.

use egui::{Align2, FontId, Rect, Ui, vec2};

use super::{palette, signs};
use crate::editor::viewport::from_pos;
use crate::editor::{Editor, Viewport, theme};
use crate::overlay::{self, Ink, SWATCH_SIZE};

pub const MARGIN: f32 = 10.0;
const ROW: f32 = 18.0;
const TEXT_SIZE: f32 = 10.5;
/// The fewest points that the scale bar is long.
const SHORTEST_BAR: f32 = 48.0;

/// It runs along the bottom of the view, where it covers the least.
pub fn paint(editor: &Editor, view: Rect, ui: &Ui) {
    let mut entries = overlay::legend(editor.shown_world(), &editor.views.live, editor.switches());
    entries.extend(editor.views.guests.iter().flat_map(|drawing| drawing.legend.iter().cloned()));
    let (painter, ink) = (ui.painter(), theme::colours(ui).text);
    let (indent, room) =
        (SWATCH_SIZE.x + theme::GAP + 1.0, view.width() - 2.0 * (MARGIN + theme::PADDING));
    let (mut pen, mut size, mut placed) = (egui::Vec2::ZERO, egui::Vec2::ZERO, Vec::new());
    for entry in &entries {
        let text = painter.layout_no_wrap(entry.text.clone(), FontId::proportional(TEXT_SIZE), ink);
        let width = indent + text.size().x;
        if pen.x > 0.0 && pen.x + width > room {
            pen = vec2(0.0, pen.y + ROW);
        }
        placed.push((pen, &entry.swatch, text));
        size = size.max(pen + vec2(width, ROW));
        pen.x += width + 1.5 * theme::PADDING;
    }
    if placed.is_empty() {
        return;
    }
    let padding = vec2(theme::PADDING, theme::GAP);
    let panel = Align2::LEFT_BOTTOM
        .align_size_within_rect((size + 2.0 * padding).round(), view.shrink(MARGIN));
    painter.add(theme::floating_frame(ui).inner_margin(0.0).paint(panel));
    for (offset, swatch, text) in placed {
        let left = panel.min + padding + offset.round() + vec2(0.0, ROW / 2.0);
        signs::paint_flats(
            painter,
            swatch.flats(from_pos(left + vec2(SWATCH_SIZE.x / 2.0, 0.0)), palette(ui)),
        );
        painter.galley(left + vec2(indent, -text.size().y / 2.0), text, ink);
    }
}

pub fn scale_bar(viewport: &Viewport, ui: &Ui) {
    let metres_per_point = viewport.projector.metres_per_point(glam::Vec3::ZERO);
    let metres = overlay::round_length(SHORTEST_BAR * metres_per_point);
    let ink = theme::level_colour(palette(ui).ink(Ink::Muted), 1.0);
    let left = viewport.rect.min + vec2(MARGIN + 2.0, MARGIN + ROW);
    let (right, tick) = (left + vec2(metres / metres_per_point, 0.0), vec2(0.0, -4.0));
    ui.painter().line(vec![left + tick, left, right, right + tick], egui::Stroke::new(1.0, ink));
    ui.painter().text(
        left.lerp(right, 0.5) + tick,
        Align2::CENTER_BOTTOM,
        format!("{metres} m"),
        FontId::proportional(TEXT_SIZE),
        ink,
    );
}
