//! Symbols and labels, which lie flat on the screen.

use std::sync::Arc;

use egui::{Color32, FontId, Painter, Rect, Shape, Ui};
use glam::{Vec2, Vec3};

use super::palette;
use crate::editor::viewport::{from_pos, to_pos};
use crate::editor::{Viewport, theme};
use crate::overlay::{Drawing, Flat, Ink, LabelPlacer, Mark, Rgba, Symbol};

/// More symbols than this would cover the view.
const MOST_SYMBOLS: usize = 1500;
/// In 3D a figure shows for itself, until one point of the screen spans this many metres.
const FIGURE_LOST: f32 = 0.14;
const LABEL_SIZE: f32 = 11.0;

pub fn colour([red, green, blue, alpha]: Rgba) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub fn paint_flats(painter: &Painter, flats: Vec<Flat>) {
    let placed = |points: Vec<Vec2>| points.into_iter().map(to_pos).collect::<Vec<_>>();
    painter.extend(flats.into_iter().map(|flat| match flat {
        Flat::Convex { points, colour: fill } => {
            Shape::convex_polygon(placed(points), colour(fill), egui::Stroke::NONE)
        }
        Flat::Line { points, width, colour: ink } => {
            Shape::line(placed(points), egui::Stroke::new(width, colour(ink)))
        }
        Flat::Ring { points, width, colour: ink } => {
            Shape::closed_line(placed(points), egui::Stroke::new(width, colour(ink)))
        }
    }));
}

pub fn paint(drawings: &[Arc<Drawing>], viewport: &Viewport, ui: &Ui) {
    let (projector, rect) = (&viewport.projector, viewport.rect);
    let on_screen = |at: Vec3| {
        projector.to_screen(at).filter(|&place| rect.expand(20.0).contains(to_pos(place)))
    };
    let symbols = drawings.iter().flat_map(|drawing| &drawing.marks).filter_map(|mark| {
        let &Mark::Symbol { at, facing, symbol, ink } = mark else { return None };
        let is_figure = matches!(symbol, Symbol::Player | Symbol::Guard | Symbol::Turret);
        let is_plain_to_see =
            is_figure && projector.is_perspective() && projector.metres_per_point(at) < FIGURE_LOST;
        let place = on_screen(at).filter(|_| !is_plain_to_see)?;
        let heading = projector.line(at, at + facing).map_or(Vec2::ZERO, |[from, to]| to - from);
        Some(symbol.flats(place, heading, ink, palette(ui)))
    });
    symbols.take(MOST_SYMBOLS).for_each(|flats| paint_flats(ui.painter(), flats));

    let (mut placer, mut said) =
        (LabelPlacer::new(from_pos(rect.min), from_pos(rect.max)), Vec::new());
    // What is drawn last matters most, and has the first choice of room.
    for mark in drawings.iter().rev().flat_map(|drawing| &drawing.marks) {
        let Mark::Label { at, text, ink } = mark else { continue };
        if let Some(place) = on_screen(*at)
            .filter(|&place| placer.has_room_near(place) && !said.contains(&(at, text)))
        {
            said.extend(label(ui, &mut placer, place, text, *ink).map(|()| (at, text)));
        }
    }
}

/// `None` if there is no room for it.
fn label(ui: &Ui, placer: &mut LabelPlacer, place: Vec2, text: &str, ink: Ink) -> Option<()> {
    let (padding, ink) = (egui::vec2(5.0, 2.0), theme::level_colour(palette(ui).ink(ink), 1.0));
    let galley = ui.painter().layout(text.into(), FontId::proportional(LABEL_SIZE), ink, 240.0);
    let size = galley.size() + 2.0 * padding;
    let corner = to_pos(placer.place(place, from_pos(size.to_pos2()))?);
    ui.painter().rect_filled(
        Rect::from_min_size(corner, size),
        theme::RADIUS,
        theme::level_colour(palette(ui).halo, 0.72),
    );
    ui.painter().galley(corner + padding, galley, ink);
    Some(())
}
