//! Playing the level: a session on a copy of its world, the transport and the timeline.

mod actions;
mod controls;
mod driver;
mod lanes;
mod link;
mod log;
mod marks;
mod session;
#[cfg(test)]
mod tests;
mod timeline;
mod transport;

use egui::Context;

use super::theme::Icon;
use super::{Editor, Feature, Tab};
use crate::level::{Expectation, Track};
use crate::perception::World;
use crate::play::{Metronome, Simulation, step_at};
pub use actions::resume;
pub use link::{is_recording, open as open_recording};
pub use session::Run;
use session::Session;

/// Of a longer frame, only this many seconds are played.
const LONGEST_FRAME: f32 = 0.3;

pub const FEATURE: Feature = Feature {
    actions: actions::ALL,
    tabs: &[Tab { title: timeline::TITLE, icon: Icon::ChartGantt, show: timeline::show }],
    update,
    toolbar: transport::toolbar,
    context_menu: actions::context_menu,
    in_view: |editor, viewport, ui| {
        controls::take_bearings(editor, viewport, ui);
        transport::key_hints(editor, viewport, ui);
    },
    ..Feature::NONE
};

pub struct State {
    session: Option<Session>,
    /// The run of the last session, which the next one takes up.
    kept: Option<Run>,
    /// Whether the run has movement from the keyboard, which exists nowhere else.
    is_walked: bool,
    /// Such a run, after another took its place.
    set_aside: Option<Run>,
    /// The tracks of the open bug scene, as the session took them over.
    saved: Vec<Track>,
    link: Option<link::Link>,
    /// A recording whose level is being opened.
    awaited: Option<link::Link>,
    /// Present while time runs.
    clock: Option<Metronome>,
    speed: f32,
    bearings: controls::Bearings,
    marks: marks::Marks,
    /// What the timeline's context menu is about.
    facts: Vec<Expectation>,
}

impl Default for State {
    fn default() -> Self {
        Self {
            session: None,
            kept: None,
            is_walked: false,
            set_aside: None,
            saved: Vec::new(),
            link: None,
            awaited: None,
            clock: None,
            speed: 1.0,
            bearings: controls::Bearings::default(),
            marks: marks::Marks::default(),
            facts: Vec::new(),
        }
    }
}

impl State {
    /// The world of the run that is under way.
    pub fn world(&self) -> Option<&World> {
        self.simulation().map(Simulation::world)
    }

    /// The run that is under way, at the step that is shown.
    pub fn simulation(&self) -> Option<&Simulation> {
        self.session.as_ref().map(|session| &session.simulation)
    }

    /// The step that is shown.
    pub fn step(&self) -> u64 {
        self.session.as_ref().map_or(0, |session| session.playhead)
    }

    /// The movement that is being replayed, with a key for every recorded step.
    pub fn run(&self) -> Option<Run> {
        self.session.as_ref().map(Session::run)
    }

    /// False while the run is still being worked out up to the step that is shown, when nobody is noticed.
    pub fn is_exact(&self) -> bool {
        self.session.as_ref().is_none_or(Session::is_caught_up)
    }

    pub fn is_playing(&self) -> bool {
        self.clock.is_some()
    }

    /// Halts time, and lets go of the player.
    pub fn pause(&mut self) {
        self.clock = None;
        self.session.iter_mut().for_each(|session| session.driver = None);
        self.link.iter_mut().for_each(|link| link.follows = false);
    }

    /// Goes back to the level as it is edited.
    pub fn stop(&mut self) {
        self.pause();
        let is_own = self.link.take().is_none();
        if let Some(session) = self.session.take() {
            self.kept = is_own.then(|| session.run());
        }
    }
}

/// The session, which is begun if there is none.
fn session(editor: &mut Editor) -> &mut Session {
    let Editor { play, document, .. } = editor;
    play.session.get_or_insert_with(|| {
        Session::new(document, play.kept.take().unwrap_or_else(|| Run::saved_in(document)))
    })
}

/// Shows a step of the run, paused.
pub fn show(editor: &mut Editor, step: u64) {
    editor.play.pause();
    let session = session(editor);
    session.go_to(step);
    session.evaluate(session.playhead);
}

/// Stops the run for another. One that the user walked can be had back.
fn make_way(editor: &mut Editor) {
    editor.play.stop();
    if std::mem::take(&mut editor.play.is_walked) && editor.play.kept.is_some() {
        editor.play.set_aside = editor.play.kept.take();
        editor.say("Your run is set aside: Play > Back to my run brings it back.");
    }
}

/// Shows a step of another run of the open level, such as a bug scene's, paused.
pub fn replay(editor: &mut Editor, run: Run, step: u64) {
    make_way(editor);
    editor.play.kept = Some(run);
    editor.layout.open_tab(timeline::TITLE);
    show(editor, step);
}

/// Ends all play, for a document that has just been opened. A bug scene is shown at its moment.
pub fn opened(editor: &mut Editor) {
    let awaited = editor.play.awaited.take();
    editor.play = State { speed: editor.play.speed, ..State::default() };
    if let Some(scene) = &editor.document.level().scene {
        editor.play.saved = scene.tracks.clone();
        show(editor, step_at(scene.time));
    }
    awaited.into_iter().for_each(|link| link::resume(editor, link));
}

fn update(editor: &mut Editor, ctx: &Context) {
    let dropped = ctx.input(|input| {
        input
            .raw
            .dropped_files
            .iter()
            .map(|file| file.path().to_owned())
            .find(|path| is_recording(path))
    });
    dropped.into_iter().for_each(|path| open_recording(editor, path));
    follow_document(editor);
    link::catch_up(editor, ctx);
    let steering = controls::steering(editor, ctx);
    let Editor { play, document, .. } = editor;
    let Some(session) = &mut play.session else { return };
    let seconds = ctx.input(|input| input.stable_dt).min(LONGEST_FRAME);
    session.pace(seconds);
    let is_done = match &mut play.clock {
        Some(clock) => {
            session.play(document, clock.steps_in(seconds * play.speed), &steering);
            false
        }
        None => session.evaluate(session.length),
    };
    if play.clock.is_some()
        && session.driver.is_none()
        && let Some(link) = &mut play.link
        && session.playhead >= link.recording().end
    {
        (play.clock, link.follows, session.length) = (None, true, link.recording().end);
        session.go_to(session.length);
    }
    if !is_done {
        ctx.request_repaint();
    }
    marks::show(editor);
}

fn follow_document(editor: &mut Editor) {
    let Editor { play, document, .. } = editor;
    let saved = document.level().scene.as_ref().map_or(&[][..], |scene| &scene.tracks);
    if play.saved != saved {
        (play.saved, play.kept) = (saved.into(), None);
        if let Some(session) = play.session.as_mut().filter(|_| play.link.is_none()) {
            let playhead = session.playhead;
            *session = Session::new(document, Run::saved_in(document));
            session.go_to(playhead);
        }
    }
    play.session = play.session.take().map(|session| session.follow(document));
}
