use std::time::{Duration, Instant};

use super::runner::Status;
use crate::editor::Editor;
use crate::editor::testing::Rig;
use crate::editor::widgets::testing::Gestures;
use crate::level::{Expectation, Occluders};

/// A turret watches the west half of a yard, and a wall hides the east half from it.
const YARD: &str = r#"Level(version: 1, space: TwoD,
    perception: (sights: {"s": (fov: 360, range: 6, detect: Centre)}, lenses: {"l": (occluders: Venn(scale: 0.55))}),
    entities: [
        (name: "yard", kind: Wall(points: [(-3, -2), (3, -2), (3, 2), (-3, 2)], closed: true, thickness: 0)),
        (name: "screen", kind: Wall(points: [(0, -2), (0, 2)], thickness: 0)),
        (name: "gate", at: (-2, 0, 0), sight: "s", kind: Turret()),
        (name: "hero", at: (1, 0, -1), kind: Player()),
        (name: "exit", at: (2, 0, 1), kind: Marker),
        (name: "cam", at: (1, 3, 3), pitch: -30, kind: Camera(lens: "l", focus: "hero", follow: Offset)),
    ])"#;

fn finish(rig: &mut Rig, status: fn(&Editor) -> Status) {
    let start = Instant::now();
    rig.settle();
    while status(rig.editor()) != Status::Done {
        assert!(start.elapsed() < Duration::from_secs(300), "the work never ends");
        std::thread::sleep(Duration::from_millis(20));
        rig.harness.step();
    }
    rig.settle();
}

fn blind_area(rig: &mut Rig) -> f64 {
    finish(rig, |editor| editor.analysis.coverage.map.status());
    rig.editor().analysis.coverage.map.result().unwrap().blind_area
}

#[test]
fn an_edit_closes_a_blind_spot_and_the_window_then_rests() {
    let mut rig = Rig::new(YARD);
    rig.act("Coverage");
    assert_eq!(blind_area(&mut rig), 12.0);
    let screen = rig.handle("screen");
    rig.editor_mut().edit("Delete", |edit| edit.remove(&[screen]));
    assert_eq!(blind_area(&mut rig), 0.0);
    while rig.editor().review.is_busy() {
        rig.settle();
    }
    rig.harness.run_steps(20);
    assert!(!rig.harness.ctx.has_requested_repaint());
}

#[test]
fn cancelled_work_waits_until_it_is_asked_for_again() {
    let mut rig = Rig::new(YARD);
    rig.editor_mut().layout.open_tab("Coverage");
    rig.harness.step();
    rig.editor_mut().analysis.coverage.map.cancel();
    rig.harness.run_steps(5);
    assert_eq!(rig.editor().analysis.coverage.map.status(), Status::Cancelled);
    rig.harness.press("Go on");
    assert_eq!(blind_area(&mut rig), 12.0);
}

#[test]
fn a_click_plots_a_spot_and_a_few_draw_a_path() {
    let mut rig = Rig::new(YARD);
    rig.act("Coverage");
    blind_area(&mut rig);
    rig.click([-1.0, 0.0, 1.2]);
    finish(&mut rig, |editor| editor.analysis.coverage.watch.status());
    let watch = rig.editor().analysis.coverage.watch.result().unwrap();
    assert_eq!(watch.as_ref().as_ref().unwrap().summary(), "watched all the time");

    rig.harness.press("Lanes");
    rig.harness.press("Draw a path");
    [[-1.0, 0.0, 1.2], [2.0, 0.0, 1.2]].into_iter().for_each(|point| rig.click(point));
    rig.harness.press("Finish the path");
    finish(&mut rig, |editor| editor.analysis.coverage.lanes.status());
    let lanes = rig.editor().analysis.coverage.lanes.result().unwrap();
    assert!((lanes[0].replay.seconds_seen - 0.5).abs() < 0.06, "{lanes:?}");

    rig.editor_mut().open(crate::editor::Document::default());
    let state = &rig.editor().analysis.coverage;
    assert!(state.spot.is_none() && state.path.points.is_empty());
    assert!(state.map.result().is_none() && state.lanes.result().is_none());
}

#[test]
fn a_route_becomes_an_expectation_and_plays_on_the_timeline() {
    let mut rig = Rig::new(YARD);
    rig.act("Unseen route");
    finish(&mut rig, |editor| editor.analysis.route.runner.status());
    rig.harness.press("Keep it passable");
    assert_eq!(
        rig.editor().document.level().expect,
        [Expectation::Passable("hero".into(), "exit".into(), 3.0)]
    );
    finish(&mut rig, |editor| editor.analysis.route.runner.status());
    rig.harness.press("Play on the timeline");
    rig.harness.run_steps(30);
    let world = rig.editor().shown_world();
    assert_eq!(world.pose(world.find("hero").unwrap()).unwrap().at, rig.entity("exit").at);
}

#[test]
fn tuning_is_one_undo_step() {
    let mut rig = Rig::new(&YARD.replace("detect: Centre", "cone: (detail: 900)"));
    let before = rig.editor().document.level().clone();
    rig.act("Camera audit");
    finish(&mut rig, |editor| editor.analysis.audit.runner.status());
    ["Fades", "Chart", "Culling", "Ray fans", "Table"]
        .into_iter()
        .for_each(|page| rig.harness.press(page));
    let best = rig.editor().analysis.audit.runner.result().unwrap().cameras[0]
        .comparison
        .best_scale()
        .unwrap();
    assert_ne!(best, 0.55);
    rig.act("Tune");
    let tuned = &rig.editor().document.level().perception;
    assert_eq!(tuned.lenses["l"].occluders, Occluders::Venn { scale: best });
    assert!(tuned.sights["s"].cone.detail.is_some_and(|detail| detail < 900));
    rig.act("Undo");
    assert_eq!(*rig.editor().document.level(), before);
}
