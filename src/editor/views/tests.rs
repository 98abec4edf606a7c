use egui::{Event, Key, Modifiers, PointerButton, vec2};

use super::through::Through;
use crate::editor::Orbit;
use crate::editor::shell::Arrangement;
use crate::editor::testing::Rig;
use crate::overlay::Overlay;

const YARD: &str = r#"Level(
    version: 1,
    perception: (sights: {"sentry": (range: 9.0)}),
    entities: [
        (name: "gate", sight: "sentry", kind: Turret()),
        (name: "hero", at: (0.0, 0.0, -6.0), kind: Player()),
        (name: "cam", at: (0.0, 4.0, 6.0), pitch: -15.0, kind: Camera(focus: "hero")),
    ],
)"#;

#[test]
fn every_overlay_has_a_switch() {
    let mut rig = Rig::new(YARD);
    for overlay in Overlay::ALL {
        let before = rig.editor().switches();
        rig.act(overlay.title());
        assert_eq!(rig.editor().switches(), before.with(overlay, !before.has(overlay)));
    }
}

#[test]
fn frozen_culling_outlasts_a_turn_of_the_camera() {
    let mut rig = Rig::new(YARD);
    let camera = rig.handle("cam");
    rig.act("Freeze culling");
    rig.editor_mut().edit("Turn", |edit| edit.entity(camera, |camera| camera.yaw = 180.0));
    rig.settle();
    assert_eq!(rig.editor().views.live().counts().drawn, 2);
    rig.act("Freeze culling");
    assert_eq!(rig.editor().views.live().counts().drawn, 0);
}

#[test]
fn any_viewer_or_camera_can_be_looked_through() {
    let mut rig = Rig::new(YARD);
    for (name, through) in
        [("gate", Through::Eye(rig.handle("gate"))), ("cam", Through::Camera(rig.handle("cam")))]
    {
        rig.select(&[name]);
        rig.act("Look through selection");
        assert_eq!(Through::of(rig.editor()), Some(through));
    }
    assert_eq!(rig.editor().layout.views, Arrangement::TopAndCamera);
}

/// The 3D view's eye before and after a drag to the right.
fn dragged(button: PointerButton, key: Option<Key>) -> [Orbit; 2] {
    let mut rig = Rig::new(YARD);
    rig.editor_mut().layout.views = Arrangement::Scene;
    rig.settle();
    let (before, middle) = (rig.editor().cameras.orbit, rig.viewport().rect.center());
    let press =
        Event::PointerButton { pos: middle, button, pressed: true, modifiers: Modifiers::NONE };
    let steer = key.map(|key| Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    });
    let moves = [20.0, 60.0].map(|right| Event::PointerMoved(middle + vec2(right, 0.0)));
    for event in [Event::PointerMoved(middle), press].into_iter().chain(steer).chain(moves) {
        rig.harness.event(event);
        rig.harness.step();
    }
    [before, rig.editor().cameras.orbit]
}

#[test]
fn the_3d_view_orbits_pans_and_flies() {
    let [before, orbited] = dragged(PointerButton::Secondary, None);
    assert!(orbited.yaw != before.yaw && orbited.target == before.target);
    let [before, panned] = dragged(PointerButton::Middle, None);
    assert!(
        panned.yaw == before.yaw
            && panned.target.x < before.target.x
            && panned.target.y == before.target.y
    );
    let [before, flown] = dragged(PointerButton::Secondary, Some(Key::W));
    assert!((flown.pose().at - before.pose().at).normalize().dot(before.pose().forward()) > 0.9);
}
