//! What the camera draws, and what the queries cost, over the latest updates.

use std::collections::VecDeque;

use eframe::Storage;
use egui::{Align, Color32, Layout, Ui};
use egui_plot::{HLine, Line, LineStyle, Plot, PlotPoints};

use crate::editor::Editor;
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{self, Quantity, Tone, Unit, grouped};
use crate::overlay::{Counts, Timings};

const KEY_WIDTH: f32 = 96.0;
const KEPT: usize = 240;
const BUDGET_KEY: &str = "frame budget";
const BUDGET: Quantity = Quantity::new(Unit::Milliseconds, 0.01, 1000.0);

pub struct State {
    /// One for each time that an answer changed, the latest last.
    samples: VecDeque<Sample>,
    seen_revision: u64,
    /// Milliseconds a frame that the game can spare for perception.
    budget: f32,
}

impl Default for State {
    fn default() -> Self {
        Self { samples: VecDeque::new(), seen_revision: 0, budget: 2.0 }
    }
}

#[derive(Clone, Copy)]
struct Sample {
    counts: Counts,
    timings: Timings,
}

/// A line's name and how it is read.
type Series = (&'static str, fn(&Sample) -> f64);

const COUNTS: [Series; 3] = [
    ("Drawn", |sample| sample.counts.drawn as f64),
    ("Culled", |sample| sample.counts.culled as f64),
    ("Faded", |sample| sample.counts.faded as f64),
];

const TIMES: [Series; 4] = [
    ("Sight", |sample| sample.timings.sight.as_secs_f64() * 1e3),
    ("Cones", |sample| sample.timings.cones.as_secs_f64() * 1e3),
    ("Culling", |sample| sample.timings.cull.as_secs_f64() * 1e3),
    ("Occlusion", |sample| sample.timings.occlusion.as_secs_f64() * 1e3),
];

pub fn restore(editor: &mut Editor, storage: &dyn Storage) {
    if let Some(budget) = eframe::get_value::<f32>(storage, BUDGET_KEY) {
        editor.panels.charts.budget = BUDGET.clamp(budget.into()) as f32;
    }
}

pub fn remember(editor: &Editor, storage: &mut dyn Storage) {
    eframe::set_value(storage, BUDGET_KEY, &editor.panels.charts.budget);
}

/// Takes a sample if an answer has changed. An idle editor adds none.
pub fn sample(editor: &mut Editor) {
    let (live, state) = (editor.views.live(), &mut editor.panels.charts);
    if std::mem::replace(&mut state.seen_revision, live.revision()) != live.revision() {
        state.samples.push_back(Sample { counts: live.counts(), timings: live.timings() });
        state.samples.drain(..state.samples.len().saturating_sub(KEPT));
    }
}

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    sample(editor);
    let camera = editor.active_camera().and_then(|camera| editor.document.world().name(camera));
    let State { samples, budget, .. } = &mut editor.panels.charts;
    let Some(latest) = samples.back().copied() else { return };
    widgets::padded(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0 * theme::PADDING;
        ui.columns_const(|[left, right]| {
            match camera {
                Some(camera) => {
                    left.horizontal(|ui| ui.label(theme::bold(format!("Entities, for {camera}"))));
                    chart(left, samples, &COUNTS, None, |count| grouped(count as usize));
                }
                None => widgets::empty_state(
                    left,
                    Icon::Video,
                    "No camera",
                    "Place one to count what it draws, culls and fades.",
                ),
            }
            right.horizontal(|ui| cost_heading(ui, &latest, budget));
            chart(right, samples, &TIMES, Some(f64::from(*budget)), milliseconds);
        });
    });
}

fn milliseconds(time: f64) -> String {
    if time < 0.1 { format!("{:.0} µs", time * 1e3) } else { format!("{time:.2} ms") }
}

fn cost_heading(ui: &mut Ui, latest: &Sample, budget: &mut f32) {
    let cost: f64 = TIMES.iter().map(|(_, read)| read(latest)).sum();
    ui.spacing_mut().item_spacing.x = theme::PADDING;
    ui.label(theme::bold("Query time"));
    let share = cost / f64::from(*budget);
    let badge = widgets::badge(
        ui,
        if share > 1.0 { Tone::Bad } else { Tone::Good },
        &format!("{:.0} %", share * 100.0),
    );
    badge.on_hover_text(format!(
        "{} in all. The editor's seen ground took {} besides",
        milliseconds(cost),
        milliseconds(latest.timings.ground.as_secs_f64() * 1e3)
    ));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        widgets::number(ui, "Frame budget", budget, BUDGET)
            .on_hover_text("The time a frame that your game can spare for perception");
        ui.weak("Budget");
    });
}

fn chart(
    ui: &mut Ui,
    samples: &VecDeque<Sample>,
    series: &[Series],
    budget: Option<f64>,
    text: fn(f64) -> String,
) {
    let colours = theme::colours(ui);
    let styles = [LineStyle::Solid, LineStyle::dashed_dense(), LineStyle::dotted_dense()];
    let look = |place: usize| (colours.series[place], styles[place % styles.len()]);
    egui::Panel::right(ui.make_persistent_id(series[0].0))
        .frame(egui::Frame::NONE)
        .exact_size(KEY_WIDTH)
        .resizable(false)
        .show_separator_line(false)
        .show(ui, |ui| {
            for (place, (name, read)) in series.iter().enumerate() {
                key(ui, look(place), name, &text(samples.back().map_or(0.0, read)));
            }
        });
    let plot = Plot::new(series[0].0)
        .sense(egui::Sense::hover())
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show_axes([false, true])
        .show_grid([false, true])
        .grid_color(colours.pressed)
        .grid_spacing(24.0..=200.0)
        .y_axis_min_width(34.0)
        .include_x(-(samples.len().max(30) as f64))
        .include_x(0.0)
        .include_y(0.0)
        .set_margin_fraction(egui::vec2(0.0, 0.08));
    plot.show(ui, |plot| {
        for (place, (name, read)) in series.iter().enumerate() {
            // The oldest value is carried to the left edge, so that a single sample shows too.
            let oldest =
                samples.front().map(|sample| [-(samples.len().max(30) as f64), read(sample)]);
            let points = samples
                .iter()
                .rev()
                .enumerate()
                .rev()
                .map(|(age, sample)| [-(age as f64), read(sample)]);
            let (colour, style) = look(place);
            plot.line(
                Line::new(*name, oldest.into_iter().chain(points).collect::<PlotPoints>())
                    .color(colour)
                    .style(style)
                    .width(1.6),
            );
        }
        if let Some(budget) = budget {
            plot.hline(
                HLine::new("Budget", budget).color(colours.bad).style(LineStyle::dashed_loose()),
            );
        }
    });
}

/// A stretch of a line, and its name and latest value.
fn key(ui: &mut Ui, (colour, style): (Color32, LineStyle), name: &str, value: &str) {
    let (rect, response) =
        ui.allocate_exact_size(egui::vec2(KEY_WIDTH, 28.0), egui::Sense::hover());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{name} {value}"))
    });
    let at = |x: f32, y: f32| rect.min + egui::vec2(x, y);
    let (colours, small) = (theme::colours(ui), egui::TextStyle::Small.resolve(ui.style()));
    ui.painter().text(at(32.0, 7.0), egui::Align2::LEFT_CENTER, name, small, colours.weak);
    ui.painter().text(
        at(32.0, 20.0),
        egui::Align2::LEFT_CENTER,
        value,
        theme::bold_font(theme::TEXT_SIZE),
        colours.text,
    );
    let ends = [at(10.0, 7.0), at(26.0, 7.0)];
    match style {
        LineStyle::Solid => _ = ui.painter().line_segment(ends, (2.0, colour)),
        LineStyle::Dashed { .. } => {
            ui.painter().extend(egui::Shape::dashed_line(&ends, (2.0, colour), 4.0, 2.0))
        }
        LineStyle::Dotted { .. } => {
            ui.painter().extend(egui::Shape::dotted_line(&ends, colour, 5.0, 1.3))
        }
    }
}
