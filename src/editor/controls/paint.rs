//! Paints a tool's sketch over a view, outlined so that it shows on any ground.

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use glam::Vec3;

use crate::editor::Viewport;
use crate::editor::theme::{self, Colours};
use crate::editor::tools::{Ink, Knob, Mark, Pointer, Sketch};
use crate::editor::viewport::to_pos;

const DASH: f32 = 5.0;

pub fn sketch(sketch: &Sketch, viewport: &Viewport, pointer: Option<&Pointer>, ui: &Ui) {
    let (painter, colours) = (ui.painter(), theme::colours(ui));
    let colour = |ink: Ink| match ink {
        Ink::Accent => colours.accent,
        Ink::Handle => colours.handle,
        Ink::Faint => colours.weak,
        Ink::Warning => colours.warning,
        Ink::Axis(axis) => [colours.axis_x, colours.axis_y, colours.axis_z][axis],
    };
    for mark in &sketch.marks {
        match mark {
            Mark::Line { points, ink, width } => {
                let halo = Stroke::new(width + 2.0, colours.handle_outline.gamma_multiply(0.5));
                for stroke in [halo, Stroke::new(*width, colour(*ink))] {
                    painter.extend(
                        runs(viewport, points).into_iter().map(|run| Shape::line(run, stroke)),
                    );
                }
            }
            Mark::Dashes { points, ink } => {
                for run in runs(viewport, points) {
                    painter.extend(Shape::dashed_line(
                        &run,
                        Stroke::new(1.0, colour(*ink).gamma_multiply(0.7)),
                        DASH,
                        DASH,
                    ));
                }
            }
            Mark::Knob { at, knob, ink, lit } => {
                if let Some(pos) =
                    viewport.pos(*at).filter(|&pos| viewport.rect.expand(12.0).contains(pos))
                {
                    let heading = if let Knob::Arrow(from) = knob {
                        viewport.line(*from, *at).map(|[from, to]| to - from)
                    } else {
                        None
                    };
                    let paint = KnobPaint {
                        colours,
                        fill: colour(*ink),
                        radius: if *lit { 6.5 } else { 4.5 },
                    };
                    paint.knob(painter, *knob, pos, heading.unwrap_or(Vec2::X).normalized());
                }
            }
            Mark::Label { at, text } => {
                viewport
                    .pos(*at)
                    .into_iter()
                    .for_each(|pos| tag(ui, pos - vec2(0.0, 12.0), Align2::CENTER_BOTTOM, text));
            }
            Mark::Marquee([from, to]) => {
                let (rect, fill) = (
                    Rect::from_two_pos(to_pos(*from), to_pos(*to)),
                    colours.accent.gamma_multiply(0.12),
                );
                painter.rect(rect, 0.0, fill, Stroke::new(1.0, colours.accent), StrokeKind::Inside);
            }
        }
    }
    if let Some(pointer) = pointer.filter(|_| !sketch.readout.is_empty()) {
        tag(ui, to_pos(pointer.at) + vec2(20.0, 20.0), Align2::LEFT_TOP, &sketch.readout);
    }
}

/// The unbroken parts of a line that lie in the view. A line kilometres long would take millions of dashes.
fn runs(viewport: &Viewport, points: &[Vec3]) -> Vec<Vec<Pos2>> {
    let mut runs: Vec<Vec<Pos2>> = Vec::new();
    let pieces = points
        .windows(2)
        .filter_map(|ends| clipped(viewport.line(ends[0], ends[1])?, viewport.rect.expand(4.0)));
    for [from, to] in pieces.filter(|[from, to]| from.distance_sq(*to) > 1e-4) {
        match runs.last_mut() {
            Some(run) if run.last().is_some_and(|last| last.distance_sq(from) < 0.01) => {
                run.push(to)
            }
            _ => runs.push(vec![from, to]),
        }
    }
    runs
}

fn clipped([from, to]: [Pos2; 2], rect: Rect) -> Option<[Pos2; 2]> {
    let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
    for axis in 0..2 {
        let [low, high] =
            [rect.min, rect.max].map(|side| (side[axis] - from[axis]) / (to[axis] - from[axis]));
        (enter, leave) = (enter.max(low.min(high)), leave.min(low.max(high)));
    }
    (enter < leave).then(|| [from.lerp(to, enter), from.lerp(to, leave)].map(|end| rect.clamp(end)))
}

struct KnobPaint {
    colours: &'static Colours,
    fill: Color32,
    radius: f32,
}

impl KnobPaint {
    fn knob(&self, painter: &Painter, knob: Knob, pos: Pos2, heading: Vec2) {
        let (radius, edge) = (self.radius, Stroke::new(1.5, self.colours.handle_outline));
        let polygon = |corners: &[Vec2]| {
            Shape::convex_polygon(
                corners.iter().map(|&corner| pos + corner * radius).collect(),
                self.fill,
                edge,
            )
        };
        match knob {
            Knob::Round => _ = painter.circle(pos, radius + 0.5, self.fill, edge),
            Knob::Square => {
                _ = painter.add(polygon(&[
                    vec2(-1.0, -1.0),
                    vec2(1.0, -1.0),
                    vec2(1.0, 1.0),
                    vec2(-1.0, 1.0),
                ]))
            }
            Knob::Diamond => {
                _ = painter.add(polygon(
                    &[Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|corner| corner * 1.4),
                ))
            }
            Knob::Arrow(_) => {
                _ = painter.add(polygon(&[
                    heading * 1.6,
                    -heading - heading.rot90() * 1.2,
                    -heading + heading.rot90() * 1.2,
                ]))
            }
            Knob::Plus => {
                painter.circle(
                    pos,
                    radius + 1.0,
                    self.colours.handle_outline,
                    Stroke::new(1.0, self.fill),
                );
                for arm in [Vec2::X, Vec2::Y].map(|arm| arm * (radius - 1.5)) {
                    painter.line_segment([pos - arm, pos + arm], Stroke::new(1.2, self.fill));
                }
            }
            Knob::Target => {
                painter.circle_stroke(pos, radius, Stroke::new(3.5, self.colours.handle_outline));
                painter.circle_stroke(pos, radius, Stroke::new(1.5, self.fill));
            }
        }
    }
}

/// Text on a plate, kept inside the view.
fn tag(ui: &Ui, pos: Pos2, align: Align2, text: &str) {
    let colours = theme::colours(ui);
    let galley = ui.painter().layout_no_wrap(
        text.into(),
        FontId::proportional(theme::TEXT_SIZE),
        colours.strong,
    );
    let (plate, view) = (align.anchor_size(pos, galley.size() + vec2(12.0, 6.0)), ui.clip_rect());
    if view.expand(24.0).contains(pos) {
        let plate = plate.translate(
            (view.max - plate.max).min(Vec2::ZERO) + (view.min - plate.min).max(Vec2::ZERO),
        );
        ui.painter().rect(
            plate,
            theme::RADIUS,
            colours.floating,
            Stroke::new(1.0, colours.border),
            StrokeKind::Inside,
        );
        ui.painter().galley(plate.center() - galley.size() / 2.0, galley, colours.strong);
    }
}
