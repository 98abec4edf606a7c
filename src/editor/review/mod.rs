//! Problems, expectations, bug scenes and differences.

mod add;
mod banner;
mod compare;
mod complaints;
mod expectations;
mod keep;
mod live;
mod marks;
mod moment;
mod problems;
mod replay;
mod report;
mod scenes;
#[cfg(test)]
mod tests;

use egui::{Button, Context, Key, Modifiers, Response, RichText, Ui};

use super::task::Task;
use super::theme::{self, Icon};
use super::{Action, Editor, Feature, Menu, Tab, shortcut};
use crate::level::{Expectation, Level, Pin};
use crate::review::expect::Outcome;
use crate::review::lints::Finding;
use crate::review::words::plain;
use crate::review::{self, Review, scene, words};
pub use keep::verdict_menu;
use live::Live;
use replay::Replay;

#[derive(Default)]
pub struct State {
    live: Live<Checked>,
    /// The scene that is being replayed on the open level.
    replay: Option<Replay>,
    /// The place in the list of the expectation that is looked into.
    chosen: Option<usize>,
    arrival: moment::Arrival,
    /// The pins for the next scene.
    pins: Vec<Pin>,
    pin_prompt: Option<Pin>,
    marks: marks::Marks,
    form: Option<add::Form>,
    draft: Option<report::Draft>,
    scenes: scenes::Scenes,
    comparison: compare::Comparison,
    /// With the revision that it started from.
    minimising: Option<Task<(u64, Option<Level>)>>,
}

/// The review of the open level. While a scene is replayed, the expectations are the scene's.
struct Checked {
    findings: Vec<Finding>,
    checks: Vec<(Expectation, Outcome)>,
}

impl Checked {
    fn of(level: &Level, replayed: Option<&Level>, is_cancelled: &dyn Fn() -> bool) -> Self {
        let Review { outcomes, findings } = Review::unless(level, is_cancelled);
        let outcomes = replayed.map_or(outcomes, |replayed| {
            Review::unless(&scene::replayed_on(level, replayed), is_cancelled).outcomes
        });
        Self {
            findings,
            checks: replayed.unwrap_or(level).expect.iter().cloned().zip(outcomes).collect(),
        }
    }
}

pub const FEATURE: Feature = Feature {
    actions: &[
        report::SAVE,
        MINIMISE,
        add::ADD,
        SHOW_PROBLEMS,
        SHOW_EXPECTATIONS,
        SHOW_SCENES,
        compare::WITH_SAVED,
        compare::WITH_FILE,
    ],
    tabs: &[
        Tab { title: problems::TITLE, icon: Icon::TriangleAlert, show: problems::show },
        Tab { title: expectations::TITLE, icon: Icon::ListChecks, show: expectations::show },
        Tab { title: scenes::TITLE, icon: Icon::Bug, show: scenes::show },
        Tab { title: compare::TITLE, icon: Icon::GitCompare, show: compare::show },
    ],
    update,
    status: problems::status,
    context_menu: keep::spot_menu,
    in_view: banner::show,
    ..Feature::NONE
};

const SHOW_PROBLEMS: Action =
    Action::new(Menu::Review, "Show problems", |editor, _| editor.layout.open_tab(problems::TITLE))
        .keys(&[shortcut(Modifiers::NONE, Key::F8)])
        .icon(Icon::TriangleAlert)
        .starts_group();
const SHOW_EXPECTATIONS: Action = Action::new(Menu::Review, "Show expectations", |editor, _| {
    editor.layout.open_tab(expectations::TITLE)
})
.icon(Icon::ListChecks);
const SHOW_SCENES: Action =
    Action::new(Menu::Review, "Show bug scenes", |editor, _| editor.layout.open_tab(scenes::TITLE))
        .icon(Icon::Bug);

const MINIMISE: Action = Action::new(Menu::Review, "Minimise the scene", minimise)
    .help("Drops every entity that does not affect the failure")
    .icon(Icon::Shrink)
    .enabled(|editor| {
        let level = editor.document.level();
        level.scene.is_some() && !level.expect.is_empty() && editor.review.minimising.is_none()
    });

impl State {
    /// Whether work on another thread will still wake the window.
    pub fn is_busy(&self) -> bool {
        self.live.is_busy()
            || self.comparison.is_busy()
            || self.scenes.is_busy()
            || self.minimising.is_some()
            || self.draft.as_ref().is_some_and(report::Draft::is_busy)
    }

    fn checks(&self) -> &[(Expectation, Outcome)] {
        self.live.latest().map_or(&[], |checked| &checked.checks)
    }

    fn findings(&self) -> &[Finding] {
        self.live.latest().map_or(&[], |checked| &checked.findings)
    }

    fn failures(&self) -> usize {
        self.checks().iter().filter(|(_, outcome)| !outcome.passed).count()
    }
}

/// Forgets what belonged to the last document.
pub fn opened(editor: &mut Editor) {
    let mut scenes = std::mem::take(&mut editor.review.scenes);
    scenes.leave_unless_holding(editor.document.file().path());
    editor.review = State { scenes, arrival: moment::Arrival::Opened, ..State::default() };
}

/// The scene that is open or being replayed.
fn shown_scene(editor: &Editor) -> Option<&crate::level::Scene> {
    editor
        .review
        .replay
        .as_ref()
        .map_or(editor.document.level(), |replay| &replay.scene)
        .scene
        .as_ref()
}

fn update(editor: &mut Editor, ctx: &Context) {
    // These come first, so that what they change is taken up in the same frame.
    keep::prompt_for_pin(editor, ctx);
    add::dialog(editor, ctx);
    report::dialog(editor, ctx);
    finish_minimising(editor);

    let State { live, replay, .. } = &mut editor.review;
    live.refresh(&editor.document, ctx, || {
        let replayed = replay.as_ref().map(|replay| replay.scene.clone());
        move |level: &Level, is_cancelled: &dyn Fn() -> bool| {
            Checked::of(level, replayed.as_deref(), is_cancelled)
        }
    });
    moment::arrive(editor);
    compare::update(editor, ctx);
    scenes::update(editor, ctx);
    marks::update(editor);
}

fn minimise(editor: &mut Editor, ctx: &Context) {
    let (level, revision) = (editor.document.snapshot(), editor.document.revision());
    editor.review.minimising = Some(Task::start(ctx, move || (revision, review::minimise(&level))));
    editor.say("Minimising…");
}

fn finish_minimising(editor: &mut Editor) {
    let Some((revision, Some(small))) = Task::finished(&mut editor.review.minimising) else {
        return;
    };
    if revision != editor.document.revision() {
        return editor
            .warn("The scene changed while it was being minimised, so it was left as it is.");
    }
    let kept = format!(
        "Kept {} of {}",
        small.entities.len(),
        words::count(editor.document.level().entities.len(), "entity")
    );
    if editor.edit("Minimise", |edit| edit.replace_level(small)).is_some() {
        editor.review.chosen = None;
        editor.say(kept);
    }
}

/// A button without a frame, which fits into the row of a list.
fn row_button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    let accent = theme::colours(ui).accent;
    let button = Button::new((theme::icon(icon).color(accent), RichText::new(label).color(accent)));
    ui.add(button.frame_when_inactive(false)).accessible_name(label)
}
