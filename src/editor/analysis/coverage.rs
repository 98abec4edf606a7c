//! The coverage tab.

use std::sync::Arc;

use egui::{Context, Ui};
use glam::{Vec3, Vec3Swizzles};

use super::runner::{Pass, Runner};
use super::{charts, parts};
use crate::editor::theme::{self, Icon};
use crate::editor::views::Cached;
use crate::editor::widgets::{self, ListRow, Quantity};
use crate::editor::{Editor, Storey};
use crate::level::{Level, Name};
use crate::overlay::{Drawing, Ink, Symbol};
use crate::perception::Stance;
use crate::review::coverage::{Coverage, Lane, Map, Options, Resolution, Watch};
use crate::review::study::{Progress, Stage, Stopped, Subject};
use crate::review::words;

pub const TITLE: &str = "Coverage";
pub const ICON: Icon = Icon::Radar;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Viewers,
    BlindSpots,
    Spot,
    Lanes,
}

/// The way that lanes are walked: a drawn path or, without one, the players' patrols.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub points: Vec<Vec3>,
    speed: f32,
}

impl Default for Path {
    fn default() -> Self {
        Self { points: Vec::new(), speed: 2.0 }
    }
}

#[derive(Default)]
pub struct State {
    pub map: Runner<Options, Coverage>,
    pub watch: Runner<(Options, Vec3), Option<Watch>>,
    pub lanes: Runner<(Options, Path), Vec<Lane>>,
    pub page: Page,
    pub spot: Option<Vec3>,
    pub path: Path,
    pub is_drawing: bool,
    options: Options,
    shown: Map,
    /// The viewer whose own part the map shows.
    viewer: Option<Name>,
    is_pinned: bool,
    heat: Cached<(u64, Map, Option<usize>, Storey)>,
    marks: Cached<(Option<u64>, Option<Vec3>, Vec<Vec3>)>,
}

fn survey(
    level: &Level,
    options: &Options,
    pass: Pass,
    progress: &Progress,
) -> Result<Coverage, Stopped> {
    let resolution = if pass == Pass::Coarse { Resolution::Preview } else { Resolution::Usual };
    Coverage::of(level, &Options { resolution, ..options.clone() }, progress)
}

fn watch(
    level: &Level,
    (options, at): &(Options, Vec3),
    _: Pass,
    progress: &Progress,
) -> Result<Option<Watch>, Stopped> {
    let stage = Stage::empty(level, Subject::of(level, options.player.as_deref())?, None);
    stage
        .spot_at(*at, options.stance)
        .map(|spot| stage.watch_of(spot, options.stance, progress))
        .transpose()
}

fn walk(
    level: &Level,
    (options, path): &(Options, Path),
    _: Pass,
    progress: &Progress,
) -> Result<Vec<Lane>, Stopped> {
    if path.points.len() < 2 {
        return Lane::all(level, options.stance, progress);
    }
    Ok(vec![Lane::drawn(
        level,
        options.player.as_deref(),
        &path.points,
        path.speed,
        options.stance,
        progress,
    )?])
}

pub fn update(editor: &mut Editor, ctx: &Context) {
    let (is_open, document, state) =
        (editor.layout.shows_tab(TITLE), &editor.document, &mut editor.analysis.coverage);
    state.options.player.take_if(|player| document.world().find(player).is_none());
    state.is_drawing &= is_open && state.page == Page::Lanes;
    let options = (is_open || state.is_pinned).then(|| state.options.clone());
    let on_page = |page: Page| options.clone().filter(|_| is_open && state.page == page);
    let (spot, path) = (
        on_page(Page::Spot).zip(state.spot),
        on_page(Page::Lanes).map(|options| (options, state.path.clone())),
    );
    let (at, shows_lanes) = (spot.as_ref().map(|(_, at)| *at), path.is_some());
    state.watch.update(ctx, document, spot, Pass::Fine, watch);
    state.lanes.update(ctx, document, path, Pass::Fine, walk);
    state.map.update(ctx, document, options.clone(), Pass::Coarse, survey);
    let Some(coverage) = options.and(state.map.result()) else { return };

    let is_chosen =
        |name: &Name| state.page == Page::Viewers && state.viewer.as_ref() == Some(name);
    let (viewer, storey, shown) = (
        coverage.viewers.iter().position(|viewer| is_chosen(&viewer.name)),
        editor.storey,
        state.shown,
    );
    editor.views.show(state.heat.get((state.map.serial(), shown, viewer, storey), || {
        coverage.drawing(shown, viewer, storey)
    }));
    let (lanes, points) = (
        state.lanes.result().filter(|_| shows_lanes),
        if shows_lanes { &state.path.points[..] } else { &[] },
    );
    let marks =
        state.marks.get((shows_lanes.then(|| state.lanes.serial()), at, points.to_vec()), || {
            let mut drawing = Drawing::default();
            for lane in lanes.iter().flat_map(|lanes| lanes.iter()).map(Lane::drawing) {
                drawing.marks.extend(lane.marks);
                let news: Vec<_> = lane
                    .legend
                    .into_iter()
                    .filter(|entry| !drawing.legend.contains(entry))
                    .collect();
                drawing.legend.extend(news);
            }
            points.iter().for_each(|&point| drawing.symbol(point, Symbol::Dot, Ink::Text));
            at.into_iter().for_each(|at| drawing.symbol(at, Symbol::Target, Ink::Text));
            drawing
        });
    editor.views.show(marks);
}

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    parts::settings(ui, |ui| settings(editor, ui));
    let state = &mut editor.analysis.coverage;
    let pages = [
        (Page::Viewers, "Viewers"),
        (Page::BlindSpots, "Blind spots"),
        (Page::Spot, "Spot"),
        (Page::Lanes, "Lanes"),
    ];
    parts::pages(ui, &mut state.page, &pages);
    let Some(coverage) = parts::result(ui, &state.map) else { return };
    match state.page {
        Page::Viewers => viewers(state, &coverage, ui),
        Page::BlindSpots => blind_spots(editor, &coverage, ui),
        Page::Spot => spot(editor, ui),
        Page::Lanes => parts::scrolled(ui, "lanes", |ui| lanes(state, ui)),
    }
}

fn settings(editor: &mut Editor, ui: &mut Ui) {
    let state = &mut editor.analysis.coverage;
    parts::status(ui, &mut state.map, &mut state.is_pinned);
    let maps = [
        (Map::Share, "Share of the time"),
        (Map::Viewers, "Number of viewers"),
        (Map::SafeWindow, "Longest safe window"),
        (Map::Blind, "Blind spots"),
    ];
    widgets::row(ui, "Map", "What the colours on the floor stand for", |ui| {
        widgets::choice(ui, "Map", &mut state.shown, &maps)
    });
    let stances = [(Stance::Standing, "Standing"), (Stance::Crouching, "Crouching")];
    widgets::row(ui, "Stance", "", |ui| {
        widgets::segmented(ui, &mut state.options.stance, &stances)
    });
    let coverage = state.map.result();
    let player =
        state.options.player.clone().or_else(|| coverage.as_ref()?.stage.subject.name.clone());
    if let Some(chosen) = parts::entity_row(editor, ui, "Player", player.as_ref(), &["player"]) {
        editor.analysis.coverage.options.player = Some(chosen);
    }
    if let Some(coverage) = coverage {
        ui.label(parts::sentence(&coverage.summary()));
        ui.weak(parts::sentence(&coverage.basis()));
    }
}

fn viewers(state: &mut State, coverage: &Coverage, ui: &mut Ui) {
    if coverage.viewers.is_empty() {
        return widgets::empty_state(
            ui,
            Icon::EyeOff,
            "Nobody is watching",
            "Place a turret or a guard whose sight looks for the player.",
        );
    }
    widgets::list(ui, "viewers", coverage.viewers.len(), None, |ui, row| {
        let viewer = &coverage.viewers[row];
        let (is_chosen, detail) = (
            state.viewer.as_ref() == Some(&viewer.name),
            format!(
                "{}, of which {} alone",
                words::rough_area(viewer.area),
                words::rough_area(viewer.alone)
            ),
        );
        let response =
            ListRow::new(&viewer.name).icon(Icon::Eye).detail(&detail).selected(is_chosen).show(ui);
        if response.on_hover_text("Click to map what it alone contributes").clicked() {
            state.viewer = (!is_chosen).then(|| viewer.name.clone());
        }
    });
}

fn blind_spots(editor: &mut Editor, coverage: &Arc<Coverage>, ui: &mut Ui) {
    if coverage.blind_spots.is_empty() {
        return widgets::empty_state(
            ui,
            Icon::CircleCheck,
            "No blind spot",
            "Wherever the player fits, somebody looks at some time.",
        );
    }
    widgets::list(ui, "blind spots", coverage.blind_spots.len(), None, |ui, row| {
        let spot = &coverage.blind_spots[row];
        let is_upstairs = coverage
            .patches
            .shown_at(spot.at.xz(), editor.storey)
            .is_none_or(|patch| patch.spot.feet != spot.at);
        let place = format!(
            "around {}{}",
            words::place(spot.at),
            if is_upstairs { ", on another storey" } else { "" }
        );
        if ListRow::new(&words::rough_area(spot.area))
            .icon(Icon::EyeOff)
            .detail(&place)
            .dimmed(is_upstairs)
            .show(ui)
            .clicked()
        {
            parts::go_to(editor, spot.at);
        }
    });
}

fn spot(editor: &mut Editor, ui: &mut Ui) {
    let state = &editor.analysis.coverage;
    if state.spot.is_none() {
        return widgets::empty_state(
            ui,
            Icon::Crosshair,
            "No spot chosen",
            "Click the floor in a view to plot who watches it when.",
        );
    }
    let Some(watch) = parts::result(ui, &state.watch) else { return };
    let Some(watch) = &*watch else {
        return widgets::empty_state(
            ui,
            Icon::Crosshair,
            "Nobody can stand there",
            "It is inside a body, or has no floor.",
        );
    };
    let now = editor.play.simulation().map(|_| crate::play::seconds_at(editor.play.step()));
    let clicked = widgets::padded(ui, |ui| {
        ui.label(theme::bold(format!("{} is {}", words::place(watch.at), watch.summary())));
        (!watch.viewers.is_empty()).then(|| charts::watch(ui, watch, now)).flatten()
    });
    if let Some(seconds) = clicked {
        crate::editor::play::show(editor, crate::play::step_at(seconds));
    }
}

fn lanes(state: &mut State, ui: &mut Ui) {
    ui.horizontal(|ui| {
        if state.is_drawing {
            state.is_drawing = !widgets::primary_button(ui, "Finish the path").clicked();
            ui.weak("Click the floor, point by point.");
        } else if widgets::button(ui, Icon::Spline, "Draw a path").clicked() {
            (state.is_drawing, state.path.points) = (true, Vec::new());
        }
        if !state.path.points.is_empty() && !state.is_drawing {
            if widgets::button(ui, Icon::Eraser, "Clear the path").clicked() {
                state.path.points.clear();
            }
            ui.allocate_ui([96.0, theme::ROW_HEIGHT].into(), |ui| {
                widgets::number(ui, "Speed on the path", &mut state.path.speed, Quantity::SPEED)
            });
        }
    });
    let Some(lanes) = parts::result(ui, &state.lanes) else { return };
    if lanes.is_empty() && !state.is_drawing {
        ui.weak("Draw a path, or give a player a patrol, to see the seconds under each turret and where the walker is first found.");
    }
    for (place, lane) in lanes.iter().enumerate() {
        ui.label(theme::bold(words::plain(&lane.summary())));
        ui.push_id(place, |ui| parts::exposures(ui, &lane.replay));
    }
}
