//! The plots of the three tabs.

use egui::{Sense, Ui};
use egui_plot::{
    AxisHints, Bar, BarChart, GridMark, HLine, Legend, Line, LineStyle, Plot, PlotPoints, VLine,
    uniform_grid_spacer,
};

use crate::editor::theme;
use crate::level::Occluders;
use crate::review::audit::{Comparison, FadeScore, Fan, FanAudit, GOOD_FAN};
use crate::review::coverage::Watch;

/// A plot that always shows the whole of its data.
fn plot<'a>(ui: &Ui, name: &str) -> Plot<'a> {
    Plot::new(name)
        .sense(Sense::CLICK)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .grid_color(theme::colours(ui).pressed)
        // The dock is low, and with the usual spacing its charts would have no numbers.
        .custom_x_axes(vec![AxisHints::new_x().label_spacing(22.0..=28.0)])
        .custom_y_axes(vec![AxisHints::new_y().label_spacing(10.0..=14.0)])
        .y_axis_min_width(34.0)
}

fn legend() -> Legend {
    Legend::default().background_alpha(0.6).text_style(egui::TextStyle::Small)
}

/// Names the whole numbers of an axis.
fn named(names: Vec<String>) -> impl Fn(GridMark, &std::ops::RangeInclusive<f64>) -> String {
    move |mark, _| {
        names
            .get(mark.value.abs() as usize)
            .filter(|_| mark.value.fract() == 0.0)
            .cloned()
            .unwrap_or_default()
    }
}

/// A lane for each viewer. Returns the time that was clicked.
pub fn watch(ui: &mut Ui, watch: &Watch, now: Option<f64>) -> Option<f64> {
    let colours = theme::colours(ui);
    let safe = watch.by_anybody().gaps(watch.cycle);
    let viewers = watch
        .viewers
        .iter()
        .zip(colours.series.iter().cycle())
        .map(|((name, times), &colour)| (name.as_str(), times, colour));
    let lanes: Vec<_> = viewers.chain([("safe", &safe, colours.good)]).collect();
    let names = named(lanes.iter().map(|lane| lane.0.into()).collect());
    let step = [1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 300.0]
        .into_iter()
        .find(|step| watch.cycle / step <= 5.0)
        .unwrap_or(watch.cycle / 4.0);
    let plot = plot(ui, "watch")
        .x_grid_spacer(uniform_grid_spacer(move |_| [step; 3]))
        .show_grid([true, false])
        .show_y(false)
        .y_axis_min_width(90.0)
        .y_grid_spacer(uniform_grid_spacer(|_| [1.0; 3]))
        .y_axis_formatter(
            move |mark, range| if mark.value <= 0.0 { names(mark, range) } else { String::new() },
        )
        .x_axis_formatter(|mark, _| format!("{} s", mark.value))
        .set_margin_fraction([0.01, 0.05].into())
        .include_x(0.0)
        .include_x(watch.cycle);
    let shown = plot.show(ui, |plot| {
        for (row, &(name, times, colour)) in (0..).zip(&lanes) {
            let bars = times.iter().map(|span| {
                Bar::new(-f64::from(row), span.seconds())
                    .base_offset(span.from)
                    .width(0.7)
                    .fill(colour)
                    .stroke((0.5, colour))
            });
            plot.bar_chart(BarChart::new(name, bars.collect()).horizontal().allow_hover(false));
        }
        now.into_iter()
            .for_each(|now| plot.vline(VLine::new("Now", now % watch.cycle).color(colours.strong)));
        plot.pointer_coordinate()
    });
    shown
        .inner
        .filter(|_| shown.response.on_hover_text("Click to show that moment").clicked())
        .map(|point| point.x.clamp(0.0, watch.cycle))
}

pub fn fades(ui: &mut Ui, comparison: &Comparison) {
    let colours = theme::colours(ui);
    let line = |name: &str, read: fn(&FadeScore) -> f64| {
        let point = |score: &FadeScore| {
            if let Occluders::Venn { scale } = score.method {
                Some([scale.into(), read(score)])
            } else {
                None
            }
        };
        Line::new(name, comparison.venn.iter().filter_map(point).collect::<PlotPoints>()).width(1.8)
    };
    // Needless fades rise without end, and would flatten the missed ones.
    let top = (4.0 * comparison.in_the_way).max(0.1);
    let plot = plot(ui, "fades")
        .legend(legend())
        .x_axis_label("Venn scale")
        .default_y_bounds(0.0, top)
        .auto_bounds([true, false]);
    plot.show(ui, |plot| {
        plot.line(line("Missed", |score| score.missed).color(colours.bad));
        plot.line(
            line("Needless", |score| score.needless)
                .color(colours.accent)
                .style(LineStyle::dashed_dense()),
        );
        if let Some((ray, _)) =
            comparison.fades.iter().find(|(score, _)| score.method == Occluders::Ray)
        {
            plot.hline(
                HLine::new("Missed by Ray", ray.missed)
                    .color(colours.warning)
                    .style(LineStyle::dotted_dense()),
            );
        }
        comparison.best_scale().into_iter().for_each(|scale| {
            plot.vline(VLine::new(format!("Best: {scale}"), scale).color(colours.good))
        });
    });
}

pub fn culls(ui: &mut Ui, comparison: &Comparison) {
    let colours = theme::colours(ui);
    let names =
        named(comparison.culls.iter().map(|(score, _)| format!("{:?}", score.method)).collect());
    let plot = plot(ui, "culls")
        .legend(legend().position(egui_plot::Corner::LeftTop))
        .show_grid([false, true])
        .include_y(0.0)
        .x_grid_spacer(uniform_grid_spacer(|_| [1.0; 3]))
        .x_axis_formatter(names);
    plot.show(ui, |plot| {
        for (name, side, colour) in [("Lost", -0.17, colours.bad), ("Wasted", 0.17, colours.accent)]
        {
            let bars = (0..).zip(&comparison.culls).map(|(place, (score, _))| {
                Bar::new(
                    f64::from(place) + side,
                    if side < 0.0 { score.lost } else { score.wasted },
                )
                .width(0.3)
                .fill(colour)
            });
            plot.bar_chart(BarChart::new(name, bars.collect()).color(colour));
        }
    });
}

pub fn fans(ui: &mut Ui, audit: &FanAudit) {
    let colours = theme::colours(ui);
    let line = |name: &str, read: fn(&Fan) -> f64| {
        Line::new(
            name,
            audit
                .fans
                .iter()
                .map(|(fan, _)| [f64::from(fan.detail).log2(), 100.0 * read(fan)])
                .collect::<PlotPoints>(),
        )
        .width(1.8)
    };
    let plot = plot(ui, "fans")
        .legend(legend())
        .show_x(false)
        .show_y(false)
        .include_y(0.0)
        .x_axis_label("Rays")
        .x_grid_spacer(uniform_grid_spacer(|_| [1.0; 3]))
        .x_axis_formatter(|mark, _| format!("{:.0}", mark.value.exp2()))
        .y_axis_formatter(|mark, _| format!("{} %", mark.value as f32));
    plot.show(ui, |plot| {
        plot.line(line("Lost", |fan| fan.lost).color(colours.bad));
        plot.line(
            line("Invented", |fan| fan.invented)
                .color(colours.accent)
                .style(LineStyle::dashed_dense()),
        );
        plot.hline(
            HLine::new("Good, together", 100.0 * GOOD_FAN)
                .color(colours.weak)
                .style(LineStyle::dotted_dense()),
        );
        audit.smallest_good.into_iter().for_each(|detail| {
            plot.vline(
                VLine::new(format!("Enough: {detail}"), f64::from(detail).log2())
                    .color(colours.good),
            )
        });
    });
}
