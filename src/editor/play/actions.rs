use egui::{Key, Modifiers, Ui};

use super::driver::Driver;
use super::session::{Run, Session};
use super::{link, session, show, timeline};
use crate::editor::files::{self, Choice};
use crate::editor::theme::Icon;
use crate::editor::{Action, Editor, Menu, Spot, shortcut, widgets};
use crate::level::Role;
use crate::perception::{Handle, Stance};
use crate::play::{Metronome, STEPS_PER_SECOND};

const SECOND: i64 = STEPS_PER_SECOND as i64;

pub const PLAY: Action = Action::new(Menu::Play, "Play or pause", |editor, _| toggle(editor))
    .keys(&[shortcut(Modifiers::NONE, Key::Space)])
    .icon(Icon::Play)
    .help("Runs sweeps, patrols, awareness, turrets and fades. Playing never changes the level.");
pub const STOP: Action = Action::new(Menu::Play, "Stop", |editor, _| editor.play.stop())
    .keys(&[shortcut(Modifiers::SHIFT, Key::F5)])
    .icon(Icon::Square)
    .help("Goes back to the level as it is edited.")
    .enabled(is_under_way);
pub const TAKE_OVER: Action =
    Action::new(Menu::Play, "Take over the player", |editor, _| take_over_or_let_go(editor))
        .keys(&[shortcut(Modifiers::NONE, Key::F5)])
        .icon(Icon::Gamepad2)
        .help("Steers the selected player, or the first, from this moment on. The run is recorded.")
        .enabled(|editor| player(editor).is_some())
        .checked(is_driving);
pub const REWIND: Action =
    Action::new(Menu::Play, "Go to the start", |editor, _| shift(editor, i64::MIN))
        .keys(&[shortcut(Modifiers::NONE, Key::Home)])
        .icon(Icon::SkipBack)
        .enabled(is_under_way)
        .starts_group();
pub const BACK: Action = Action::new(Menu::Play, "Step back", |editor, _| shift(editor, -1))
    .keys(&[shortcut(Modifiers::NONE, Key::Comma)])
    .icon(Icon::StepBack)
    .enabled(is_under_way);
pub const FORWARD: Action = Action::new(Menu::Play, "Step forward", |editor, _| shift(editor, 1))
    .keys(&[shortcut(Modifiers::NONE, Key::Period)])
    .icon(Icon::StepForward);
pub const FORGET: Action =
    Action::new(Menu::Play, "Forget the recorded run", |editor, _| forget(editor))
        .icon(Icon::Eraser)
        .help("Drops the movement that was recorded since the level was opened.")
        .enabled(|editor| {
            editor.play.link.is_none() && (is_under_way(editor) || editor.play.kept.is_some())
        })
        .starts_group();
const MY_RUN: Action = Action::new(Menu::Play, "Back to my run", |editor, _| take_back(editor))
    .icon(Icon::Footprints)
    .help("Brings back the run that you walked, after a route, scene or recording took its place.")
    .enabled(|editor| editor.play.set_aside.is_some());
pub const NEXT_DIFFERENCE: Action =
    Action::new(Menu::Play, "Next difference from the game", |editor, _| next_difference(editor))
        .icon(Icon::Diff)
        .help("Goes to where a verdict in the recording is next not today's.")
        .enabled(|editor| editor.play.link.is_some());

pub const OPEN_RECORDING: Action =
    Action::new(Menu::Play, "Open a game's recording…", |editor, _| {
        files::choose(editor, Choice::open("Open a recording", link::ENDINGS), link::open);
    })
    .icon(Icon::Radio)
    .help(
        "Replays what a game did on the level as it is today, and follows the game while it runs.",
    );

pub const ALL: &[Action] = &[
    PLAY,
    STOP,
    TAKE_OVER,
    REWIND,
    BACK,
    FORWARD,
    Action::new(Menu::Play, "Back a second", |editor, _| shift(editor, -SECOND))
        .keys(&[shortcut(Modifiers::COMMAND, Key::Comma)])
        .enabled(is_under_way),
    Action::new(Menu::Play, "Forward a second", |editor, _| shift(editor, SECOND))
        .keys(&[shortcut(Modifiers::COMMAND, Key::Period)]),
    FORGET,
    MY_RUN,
    OPEN_RECORDING,
    NEXT_DIFFERENCE,
];

fn is_under_way(editor: &Editor) -> bool {
    editor.play.session.is_some()
}

pub fn is_driving(editor: &Editor) -> bool {
    editor.play.session.as_ref().is_some_and(|session| session.driver.is_some())
}

fn toggle(editor: &mut Editor) {
    if editor.play.is_playing() { editor.play.pause() } else { resume(editor) }
}

/// Lets time run from the step that is shown.
pub fn resume(editor: &mut Editor) {
    if !is_under_way(editor) {
        editor.layout.open_tab(timeline::TITLE);
    }
    editor.play.pause();
    let end = editor.play.link.as_ref().map(|link| link.recording().end);
    let session = session(editor);
    if end.is_some_and(|end| session.playhead >= end) {
        session.go_to(session.start());
    }
    editor.play.clock = Some(Metronome::default());
}

fn shift(editor: &mut Editor, steps: i64) {
    let session = session(editor);
    let step = session.playhead.saturating_add_signed(steps).max(session.start());
    show(editor, step);
}

/// The selected player or guard, or else the first player.
fn player(editor: &Editor) -> Option<Handle> {
    let world = editor.document.world();
    let is_figure = |entity: &Handle| world.stance(*entity).is_some();
    let focus = || world.view(editor.active_camera()?)?.focus().filter(is_figure);
    let first = || world.on_layer(Role::Player.name()).find(is_figure);
    editor.document.selection().primary().filter(is_figure).or_else(focus).or_else(first)
}

fn take_over_or_let_go(editor: &mut Editor) {
    match player(editor) {
        Some(player) if !is_driving(editor) => take_over(editor, player),
        _ => editor.play.pause(),
    }
}

fn take_over(editor: &mut Editor, player: Handle) {
    let Some(name) = editor.document.world().name(player).map(Into::into) else { return };
    // From here on the run is no longer the game's.
    editor.play.link = None;
    resume(editor);
    let mut driver = Driver::new(name);
    let session = session(editor);
    let world = session.simulation.world();
    driver.crouches = world.find(&driver.player).and_then(|player| world.stance(player))
        == Some(Stance::Crouching);
    session.driver = Some(driver);
    editor.play.is_walked = true;
}

fn take_back(editor: &mut Editor) {
    if let Some(run) = editor.play.set_aside.take() {
        let start = run.start;
        super::replay(editor, run, start);
        editor.play.is_walked = true;
    }
}

fn forget(editor: &mut Editor) {
    (editor.play.kept, editor.play.is_walked) = (None, false);
    if is_under_way(editor) {
        editor.play.pause();
        editor.play.session = Some(Session::new(&editor.document, Run::saved_in(&editor.document)));
    }
}

fn next_difference(editor: &mut Editor) {
    let (Some(link), Some(session)) = (&editor.play.link, &editor.play.session) else { return };
    let differences = link.differences(session);
    let later = differences.iter().find(|difference| difference.steps.start > session.playhead);
    match later.or(differences.first()).cloned() {
        Some(link::Difference { viewer, target, steps }) => {
            show(editor, steps.start);
            editor.sight_line = Some(crate::editor::SightLine { viewer, target });
        }
        None => editor.say("The game's verdicts are the same as today's"),
    }
}

pub fn context_menu(editor: &mut Editor, spot: &Spot, ui: &mut Ui) {
    if let Some(figure) =
        spot.entity.filter(|&entity| editor.document.world().stance(entity).is_some())
        && widgets::menu_item(ui, Icon::Gamepad2, "Take over")
    {
        take_over(editor, figure);
    }
}
