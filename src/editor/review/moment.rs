//! Going to the moment of a scene or an expectation.

use glam::Vec3Swizzles;

use super::{expectations, shown_scene};
use crate::editor::play::{self, Run};
use crate::editor::shell::Arrangement;
use crate::editor::{Editor, Optics, Orbit, SightLine, TopCamera, ViewKind, tools};
use crate::geometry::{Bounds, angle};
use crate::level::Viewpoint;
use crate::play::step_at;
use crate::review::expect::{Claim, Fact};

/// The height in points that a saved view is taken to have, whatever the window's.
const VIEW_HEIGHT: f32 = 600.0;

/// How far a document that has just been opened has got towards its moment.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Arrival {
    Opened,
    AwaitingReview,
    #[default]
    Arrived,
}

/// Shows a scene as it was saved, and then its first failure as soon as that is known.
pub fn arrive(editor: &mut Editor) {
    let Some(scene) = shown_scene(editor).filter(|_| editor.review.arrival != Arrival::Arrived)
    else {
        editor.review.arrival = Arrival::Arrived;
        return;
    };
    let has_view = scene.view.is_some();
    if editor.review.arrival == Arrival::Opened {
        let scene = scene.clone();
        editor.review.arrival = Arrival::AwaitingReview;
        scene.view.iter().for_each(|view| restore(editor, view));
        if editor.review.replay.is_some() {
            play::replay(editor, Run::of(&scene), step_at(scene.time));
        }
    } else if editor.review.live.latest().is_some() {
        editor.review.arrival = Arrival::Arrived;
        if let Some(place) = editor.review.checks().iter().position(|(_, outcome)| !outcome.passed)
        {
            look_into(editor, place);
            if !has_view {
                frame_line(editor, place);
            }
            if !editor.layout.dock {
                editor.layout.open_tab(expectations::TITLE);
            }
        }
    }
}

/// Goes to the step that decided an expectation, and marks its sight line and blocker.
pub fn look_into(editor: &mut Editor, place: usize) {
    let (expectation, outcome) = editor.review.checks()[place].clone();
    let (fact, world) = (Claim::of(&expectation).fact, editor.document.world());
    let [subject, object] = fact.names();
    let (looker, blocker) =
        (world.find(subject), outcome.evidence.blocker.and_then(|name| world.find(&name)));
    editor.review.chosen = Some(place);
    editor.document.select(blocker);
    editor.sight_line = outcome
        .evidence
        .reason
        .map(|_| SightLine { viewer: subject.clone(), target: object.clone() });
    if let (Fact::Draws { .. } | Fact::Occludes { .. } | Fact::Opacity { .. }, Some(camera)) =
        (fact, looker)
    {
        editor.set_active_camera(camera);
    }
    if outcome.step != editor.play.step() {
        play::show(editor, outcome.step);
    }
}

pub fn frame_line(editor: &mut Editor, place: usize) {
    if let Some(line) = editor.review.checks()[place].1.evidence.line {
        editor.frame(Bounds::of([line.from, line.to].map(|end| end.as_dvec3())).grown(3.0));
    }
}

/// Metres from the top of the 3D view to the bottom, for each metre of distance.
fn orbit_spread() -> f32 {
    let Optics::Perspective { fov_y } = Orbit::OPTICS else { return 1.0 };
    let (sin, cos) = angle::sin_cos(f64::from(fov_y) / 2.0);
    (2.0 * sin / cos) as f32
}

pub fn viewpoint(editor: &Editor) -> Viewpoint {
    let (top, orbit, round) =
        (editor.cameras.top, editor.cameras.orbit, |value: f32| (value * 100.0).round() / 100.0);
    if editor.layout.shows_view(ViewKind::Top) {
        let centre = top.centre.extend(editor.storey.floor).xzy();
        Viewpoint {
            centre: centre.map(round),
            span: round(VIEW_HEIGHT / top.points_per_metre),
            orbit: None,
        }
    } else {
        let span = round(orbit.distance * orbit_spread()).max(0.01);
        Viewpoint {
            centre: orbit.target.map(round),
            span,
            orbit: Some([orbit.yaw, orbit.pitch].map(round)),
        }
    }
}

fn restore(editor: &mut Editor, view: &Viewpoint) {
    let mut top = TopCamera { centre: view.centre.xz(), points_per_metre: 1.0 };
    top.zoom(glam::Vec2::ZERO, VIEW_HEIGHT / view.span);
    editor.cameras.set_top(top);
    let [yaw, pitch] = view.orbit.unwrap_or([Orbit::default().yaw, Orbit::default().pitch]);
    editor.cameras.orbit =
        Orbit { target: view.centre, yaw, pitch, distance: view.span / orbit_spread() };
    if view.orbit.is_none() {
        editor.storey = tools::storey_of(editor, view.centre.y);
    } else if !editor.layout.shows_view(ViewKind::Scene) {
        editor.layout.views = Arrangement::Scene;
    }
}
