//! The live table of viewers against their targets.

use egui::{Align, Label, Layout, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use crate::editor::theme::{self, Icon, PADDING, ROW_HEIGHT};
use crate::editor::widgets::{self, Tone, grouped};
use crate::editor::{Editor, SightLine, review};
use crate::level::Expectation;
use crate::perception::{Handle, Verdict, World};

/// With more pairs than this, those that are far out of range are left out.
const MOST_PAIRS: usize = 100_000;
/// The columns' titles, and where each starts as a share of the width.
const COLUMNS: [(&str, f32); 5] =
    [("Viewer", 0.0), ("Target", 0.2), ("Verdict", 0.37), ("Reason", 0.52), ("Distance", 0.88)];

#[derive(Default)]
pub struct State {
    query: String,
    only_seen: bool,
    /// Viewer and target, in the shown world.
    pairs: Vec<[Handle; 2]>,
    seen: usize,
    /// The revisions of the answers and of the level that the pairs were listed for.
    made_for: Option<[u64; 2]>,
}

impl State {
    fn refresh(&mut self, editor: &Editor) {
        let (world, live) = (editor.shown_world(), editor.views.live());
        let revisions = [live.revision(), editor.document.revision()];
        if self.made_for.replace(revisions) == Some(revisions) {
            return;
        }
        let query = self.query.to_lowercase();
        let matches = |entity: &Handle| {
            world.name(*entity).is_some_and(|name| name.to_lowercase().contains(&query))
        };
        let targets = |viewer| {
            world
                .eye(viewer)
                .into_iter()
                .flat_map(|eye| eye.targets().take(MOST_PAIRS + 1).collect::<Vec<_>>())
        };
        let lists_all = !self.only_seen
            && live.viewers().flat_map(|watch| targets(watch.viewer)).nth(MOST_PAIRS).is_none();
        self.pairs.clear();
        self.seen = 0;
        for watch in live.viewers() {
            self.seen += watch.verdicts.iter().filter(|(_, verdict)| verdict.is_seen()).count();
            let near = watch
                .verdicts
                .iter()
                .filter(|(_, verdict)| verdict.is_seen() || !self.only_seen)
                .map(|(target, _)| *target);
            let listed: Vec<Handle> =
                if lists_all { targets(watch.viewer).collect() } else { near.collect() };
            let pairs = listed.into_iter().map(|target| [watch.viewer, target]);
            self.pairs.extend(pairs.filter(|pair| query.is_empty() || pair.iter().any(matches)));
        }
    }
}

/// The answer that the views show, or a new one for a target too far off to have been asked about.
fn verdict(editor: &Editor, [viewer, target]: [Handle; 2]) -> Option<Verdict> {
    let watch = editor.views.live().viewers().find(|watch| watch.viewer == viewer)?;
    let near = watch.verdicts.iter().find(|(near, _)| *near == target).map(|(_, verdict)| *verdict);
    near.or_else(|| editor.shown_world().eye(viewer)?.verdict(target))
}

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    if editor.shown_world().viewers().next().is_none() {
        return widgets::empty_state(
            ui,
            Icon::ScanEye,
            "Nobody is watching",
            "Place a turret or a guard, or give anything a sight.",
        );
    }
    let mut state = std::mem::take(&mut editor.panels.verdicts);
    controls(editor, ui, &mut state);
    if state.pairs.is_empty() {
        let hint = if state.only_seen || !state.query.is_empty() {
            "No pair passes the filter."
        } else {
            "Place a player for the viewers to look for."
        };
        widgets::empty_state(ui, Icon::PersonStanding, "Nothing to list", hint);
    } else {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT - 4.0));
        ui.painter().hline(rect.x_range(), rect.bottom() + 1.0, (1.0, theme::colours(ui).border));
        cells(ui, rect, |ui, column| _ = ui.label(RichText::new(COLUMNS[column].0).small().weak()));
        widgets::list(ui, "sightings", state.pairs.len(), None, |ui, place| {
            row(editor, ui, state.pairs[place])
        });
    }
    editor.panels.verdicts = state;
}

fn controls(editor: &Editor, ui: &mut Ui, state: &mut State) {
    widgets::padded(ui, |ui| {
        ui.horizontal(|ui| {
            let search = ui.allocate_ui(vec2(200.0, ROW_HEIGHT), |ui| {
                widgets::search_field(ui, "Viewer or target", &mut state.query)
            });
            if search.inner.changed()
                | widgets::segmented(
                    ui,
                    &mut state.only_seen,
                    &[(false, "All"), (true, "Only seen")],
                )
            {
                state.made_for = None;
            }
            state.refresh(editor);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| match state.seen {
                0 => widgets::badge(ui, Tone::Good, "Nobody is seen"),
                1 => widgets::badge(ui, Tone::Bad, "1 sighting"),
                seen => widgets::badge(ui, Tone::Bad, &format!("{} sightings", grouped(seen))),
            });
        })
    });
}

fn cells(ui: &mut Ui, row: egui::Rect, mut cell: impl FnMut(&mut Ui, usize)) {
    let row = row.shrink2(vec2(PADDING + 2.0, 0.0));
    let edge = |column: usize| {
        row.left() + row.width() * COLUMNS.get(column).map_or(1.0, |(_, share)| *share)
    };
    for column in 0..COLUMNS.len() {
        let rect = row.with_min_x(edge(column)).with_max_x(edge(column + 1) - PADDING);
        cell(
            &mut ui.new_child(
                UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)),
            ),
            column,
        );
    }
}

fn row(editor: &mut Editor, ui: &mut Ui, pair: [Handle; 2]) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    let world = editor.shown_world();
    let (Some(verdict), [Some(viewer), Some(target)]) =
        (verdict(editor, pair), pair.map(|entity| world.name(entity)))
    else {
        return;
    };
    let line = SightLine { viewer: viewer.into(), target: target.into() };
    let is_shown = editor.sight_line.as_ref() == Some(&line);
    response.widget_info(|| {
        WidgetInfo::selected(Role::Row, true, is_shown, format!("{viewer} and {target}"))
    });
    let colours = theme::colours(ui);
    if is_shown || response.hovered() {
        let fill = if is_shown { colours.accent.gamma_multiply(0.2) } else { colours.field };
        ui.painter().rect_filled(rect.shrink2(vec2(theme::GAP, 0.5)), theme::RADIUS, fill);
    }
    cells(ui, rect, |ui, column| cell(ui, world, pair, &verdict, column));
    response.context_menu(|ui| {
        review::verdict_menu(
            editor,
            Expectation::Sees(line.viewer.clone(), line.target.clone()),
            None,
            ui,
        );
    });
    if response.clicked() {
        editor.sight_line = (!is_shown).then_some(line);
    }
}

fn cell(ui: &mut Ui, world: &World, pair: [Handle; 2], verdict: &Verdict, column: usize) {
    let colours = theme::colours(ui);
    let (icon, text, colour) = match column {
        0 | 1 => {
            let icon = world.kind(pair[column]).map(|kind| widgets::role_icon(kind.role()));
            ui.label(theme::icon(icon.unwrap_or(Icon::Circle)).color(colours.weak));
            (None, world.name(pair[column]).unwrap_or_default().into(), colours.text)
        }
        2 if verdict.is_seen() => (Some(Icon::Eye), "Seen".into(), colours.bad),
        2 => (Some(Icon::EyeOff), "Not seen".into(), colours.weak),
        3 => (None, crate::review::words::plain(&verdict.explain(world)), colours.text),
        _ => (None, format!("{:.1} m", verdict.distance), colours.weak),
    };
    if let Some(icon) = icon {
        ui.label(theme::icon(icon).color(colour));
    }
    ui.add(
        Label::new(RichText::new(text).color(colour)).truncate().show_tooltip_when_elided(false),
    );
}
