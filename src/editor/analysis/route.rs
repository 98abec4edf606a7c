//! The unseen route's tab.

use egui::{Context, Ui};

use super::parts;
use super::runner::{Pass, Runner, Status};
use crate::editor::theme::Icon;
use crate::editor::views::Cached;
use crate::editor::widgets::{self, ListRow, Quantity, Tone};
use crate::editor::{Editor, play};
use crate::level::{Expectation, Level, Name, Track};
use crate::perception::{Stance, World};
use crate::play::step_at;
use crate::review::route::{self, Effort, Options, Outcome};
use crate::review::study::{Progress, Stopped, keys_of};
use crate::review::words;

pub const TITLE: &str = "Route";
pub const ICON: Icon = Icon::Route;
const PLAYERS: &[&str] = &["player"];
const GOALS: &[&str] = &["marker"];

pub struct State {
    pub runner: Runner<Options, Outcome>,
    pub goal: Option<Name>,
    player: Option<Name>,
    speed: f32,
    may_crouch: bool,
    crouch_speed: f32,
    is_pinned: bool,
    /// Whether the run on the timeline is the route, which then stays drawn.
    is_played: bool,
    drawing: Cached<u64>,
}

impl Default for State {
    fn default() -> Self {
        Self {
            runner: Runner::default(),
            goal: None,
            player: None,
            speed: 3.0,
            may_crouch: false,
            crouch_speed: 1.5,
            is_pinned: false,
            is_played: false,
            drawing: Cached::default(),
        }
    }
}

impl State {
    fn options(&self, world: &World) -> Option<Options> {
        Some(Options {
            player: parts::chosen_or_first(world, self.player.as_ref(), PLAYERS)?,
            goal: parts::chosen_or_first(world, self.goal.as_ref(), GOALS)?,
            speed: self.speed,
            crouch_speed: self.may_crouch.then_some(self.crouch_speed),
            effort: Effort::Quickest,
        })
    }
}

fn search(
    level: &Level,
    options: &Options,
    pass: Pass,
    progress: &Progress,
) -> Result<Outcome, Stopped> {
    let effort = if pass == Pass::Coarse { Effort::Preview } else { options.effort };
    route::find(level, &Options { effort, ..options.clone() }, progress)
}

pub fn update(editor: &mut Editor, ctx: &Context) {
    let state = &mut editor.analysis.route;
    state.is_played &= editor.play.simulation().is_some();
    let is_wanted = editor.layout.shows_tab(TITLE) || state.is_pinned || state.is_played;
    let options = is_wanted.then(|| state.options(editor.document.world())).flatten();
    state.runner.update(ctx, &editor.document, options.clone(), Pass::Coarse, search);
    if let Some(outcome) = options.and(state.runner.result()) {
        editor.views.show(state.drawing.get(state.runner.serial(), || outcome.drawing()));
    }
}

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    parts::settings(ui, |ui| settings(editor, ui));
    let state = &editor.analysis.route;
    let Some(options) = state.options(editor.document.world()) else {
        return widgets::empty_state(
            ui,
            ICON,
            "A route needs a player and a goal",
            "Place a player and a marker, or right-click any entity to go there.",
        );
    };
    let Some(outcome) = parts::result(ui, &state.runner) else { return };
    let is_final = state.runner.status() == Status::Done;
    widgets::padded(ui, |ui| {
        let tone = match (is_final, outcome.found) {
            (false, _) => Tone::Neutral,
            (true, true) => Tone::Good,
            (true, false) => Tone::Warning,
        };
        widgets::notice(ui, tone, &parts::sentence(&outcome.explain()));
        ui.horizontal(|ui| {
            if ui
                .add_enabled_ui(!outcome.path.is_empty(), |ui| {
                    widgets::button(ui, Icon::Play, "Play on the timeline")
                })
                .inner
                .clicked()
            {
                replay(editor, &options.player, &outcome, 0.0);
                play::resume(editor);
            }
            expectation_button(editor, ui, &options, &outcome, is_final);
        });
    });
    let legs: Vec<_> = outcome.legs().collect();
    widgets::list(ui, "legs", legs.len(), None, |ui, row| {
        let [from, to] = legs[row];
        let icon = if from.at == to.at { Icon::Hourglass } else { Icon::Footprints };
        let when = format!("at {}, from {}", words::seconds(from.time), words::place(from.at));
        if ListRow::new(&from.describe(&to)).icon(icon).detail(&when).show(ui).clicked() {
            replay(editor, &options.player, &outcome, from.time);
            editor.layout.open_tab(TITLE);
        }
    });
}

fn settings(editor: &mut Editor, ui: &mut Ui) {
    let state = &mut editor.analysis.route;
    parts::status(ui, &mut state.runner, &mut state.is_pinned);
    let (world, state) = (editor.document.world(), &editor.analysis.route);
    let (player, goal) = (
        parts::chosen_or_first(world, state.player.as_ref(), PLAYERS),
        parts::chosen_or_first(world, state.goal.as_ref(), GOALS),
    );
    let (player, goal) = (
        parts::entity_row(editor, ui, "Player", player.as_ref(), PLAYERS),
        parts::entity_row(editor, ui, "Goal", goal.as_ref(), GOALS),
    );
    let state = &mut editor.analysis.route;
    (state.player, state.goal) = (player.or(state.player.take()), goal.or(state.goal.take()));
    widgets::row(ui, "Speed", "", |ui| {
        widgets::number(ui, "Route speed", &mut state.speed, Quantity::SPEED)
    });
    widgets::row(
        ui,
        "May crouch",
        "Whether the player may crouch, and how fast it then moves",
        |ui| {
            ui.checkbox(&mut state.may_crouch, "").accessible_name("May crouch");
            ui.add_enabled_ui(state.may_crouch, |ui| {
                widgets::number(ui, "Crouching speed", &mut state.crouch_speed, Quantity::SPEED)
            });
        },
    );
}

/// Offers to hold the level to this answer in `viewcone check`.
fn expectation_button(
    editor: &mut Editor,
    ui: &mut Ui,
    options: &Options,
    outcome: &Outcome,
    is_final: bool,
) {
    let passable =
        Expectation::Passable(options.player.clone(), options.goal.clone(), options.speed);
    let (label, expectation) = if outcome.found {
        ("Keep it passable", passable)
    } else {
        ("Keep it sealed", Expectation::Not(Box::new(passable)))
    };
    let is_upright =
        !outcome.found || outcome.path.iter().all(|point| point.stance == Stance::Standing);
    let is_new = !editor.document.level().expect.contains(&expectation);
    let response = ui
        .add_enabled_ui(is_final && is_upright && is_new, |ui| {
            widgets::button(ui, Icon::ShieldCheck, label)
        })
        .inner;
    let hindrance = if is_new {
        "An expectation needs the refined result, for a player who stays upright"
    } else {
        "The level expects this already"
    };
    if response
        .on_hover_text("Adds an expectation, which viewcone check holds the level to")
        .on_disabled_hover_text(hindrance)
        .clicked()
    {
        editor.edit(label, |edit| edit.settings(|level| level.expect.push(expectation)));
    }
}

fn replay(editor: &mut Editor, player: &Name, outcome: &Outcome, seconds: f64) {
    let track = Track { entity: player.clone(), keys: keys_of(&outcome.path, 0.0) };
    play::replay(
        editor,
        play::Run { tracks: vec![track], ..play::Run::default() },
        step_at(seconds),
    );
    editor.analysis.route.is_played = true;
}
