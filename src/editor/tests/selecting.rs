use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, TouchPhase};
use egui_kittest::kittest::Queryable;
use glam::Vec3;

use super::{Rig, at, rig};
use crate::editor::shell::Arrangement;

pub fn yard() -> Rig {
    rig(r#"
        perception: (sights: {"sentry": (fov: 90.0, range: 10.0)}),
        species: {"oak": (trunk: Cylinder(radius: 0.3, height: 3.0), crown: Sphere(radius: 2.0), crown_base: 2.5)},
        entities: [
            (name: "hero", at: (0.0, 0.0, -2.0), kind: Player()),
            (name: "gate", at: (0.0, 0.0, 6.0), sight: "sentry", kind: Turret()),
            (name: "back", at: (9.0, 0.0, -9.0), sight: "sentry", kind: Turret()),
            (name: "oak", at: (-8.0, 0.0, 0.0), kind: Tree("oak")),
            (name: "crate", at: (-9.0, 0.0, 1.0), kind: Prop(Box(size: (1.0, 1.0, 1.0)))),
            (name: "fence", kind: Wall(points: [(2.0, 2.0), (8.2, 2.2)])),
            (name: "cam", at: (-4.0, 8.0, 9.0), pitch: -40.0, kind: Camera(focus: "hero", follow: Offset)),
        ]"#)
}

#[test]
fn clicks_boxes_and_keys_select() {
    let mut rig = yard();
    for (point, name) in [
        (at(0.0, -2.0), "hero"),
        (at(-9.0, 1.0), "crate"),
        (at(-7.0, -1.0), "oak"),
        (at(6.0, 2.2), "fence"),
        (at(-4.0, 9.0), "cam"),
    ] {
        rig.key(Modifiers::NONE, Key::Escape);
        rig.click(point);
        assert_eq!(rig.selected(), [name]);
    }
    rig.hold_modifiers(Modifiers::SHIFT);
    rig.click(at(9.0, -9.0));
    rig.click(at(-4.0, 9.0));
    rig.hold_modifiers(Modifiers::NONE);
    assert_eq!(rig.selected(), ["back"]);
    rig.drag(at(-12.0, -5.0), at(4.0, 4.0));
    assert_eq!(rig.selected(), ["hero", "oak", "crate"]);
    rig.editor_mut().layers.locked.insert("turret".into());
    rig.editor_mut().layers.hidden.insert("tree".into());
    rig.key(Modifiers::COMMAND, Key::A);
    assert_eq!(rig.selected(), ["hero", "crate", "fence", "cam"]);
    rig.click(at(9.0, -9.0));
    assert!(rig.selected().is_empty() && !rig.document().is_modified());
}

#[test]
fn a_drag_changes_verdicts_as_it_goes_and_is_one_step() {
    let mut rig = yard();
    assert!(rig.sees("gate", "hero"));
    rig.pull(at(0.0, -2.0), at(4.1, -0.1));
    assert_eq!(
        (rig.entity("hero").at, rig.entity("cam").at),
        (at(4.0, 0.0), Vec3::new(0.0, 8.0, 11.0))
    );
    assert!(!rig.sees("gate", "hero"));
    rig.button(PointerButton::Primary, false);
    assert_eq!(rig.undo_all(), 1);
    assert_eq!(
        (rig.entity("hero").at, rig.entity("cam").at),
        (at(0.0, -2.0), Vec3::new(-4.0, 8.0, 9.0))
    );
}

#[test]
fn escape_cancels_a_drag() {
    let mut rig = yard();
    let before = rig.document().level().clone();
    rig.pull(at(0.0, -2.0), at(5.0, -5.0));
    rig.key(Modifiers::NONE, Key::Escape);
    rig.hover(at(6.0, -6.0));
    rig.button(PointerButton::Primary, false);
    assert!(*rig.document().level() == before && rig.document().undo_label().is_none());
}

#[test]
fn a_drag_snaps_to_wall_ends_unless_ctrl_is_held() {
    let mut rig = yard();
    rig.drag(at(0.0, -2.0), at(8.0, 2.0));
    assert_eq!(rig.entity("hero").at, at(8.2, 2.2));
    rig.hold_modifiers(Modifiers::COMMAND);
    rig.drag(at(8.2, 2.2), at(3.3, -4.1));
    assert_eq!(rig.entity("hero").at, at(3.3, -4.1));
}

#[test]
fn the_gizmo_moves_turns_and_scales_from_above() {
    let mut rig = yard();
    rig.select(&["oak"]);
    rig.drag(at(-4.3, 0.0), at(-2.3, 3.0));
    assert_eq!(rig.entity("oak").at, at(-6.0, 0.0));
    rig.drag(at(-6.0, -2.2), at(-10.0, 0.1));
    assert_eq!(rig.entity("oak").yaw, 90.0);
    rig.drag(at(-8.2, 2.2), at(-10.4, 4.4));
    assert_eq!(rig.entity("oak").scale, 2.0);
    assert_eq!(rig.undo_all(), 3);
}

#[test]
fn a_group_turns_about_its_middle() {
    let mut rig = yard();
    rig.select(&["hero", "gate"]);
    rig.key(Modifiers::SHIFT, Key::Q);
    assert_eq!(
        (rig.entity("hero").at, rig.entity("gate").at, rig.entity("gate").yaw),
        (at(-4.0, 2.0), at(4.0, 2.0), 90.0)
    );
}

#[test]
fn the_3d_view_picks_slides_and_lifts() {
    let mut rig = yard();
    rig.editor_mut().layout.views = Arrangement::Scene;
    rig.settle();
    rig.drag(Vec3::new(0.0, 0.0, -2.0), Vec3::new(3.0, 0.0, -5.0));
    assert_eq!((rig.selected(), rig.entity("hero").at), (vec!["hero"], at(3.0, -5.0)));
    let tip =
        at(3.0, -5.0) + Vec3::Y * 74.0 * rig.viewport().projector.metres_per_point(at(3.0, -5.0));
    rig.drag(tip, tip + Vec3::Y * 2.0);
    assert_eq!(rig.entity("hero").at, Vec3::new(3.0, 2.0, -5.0));
    rig.key(Modifiers::NONE, Key::End);
    assert_eq!(rig.entity("hero").at, at(3.0, -5.0));
    rig.click(Vec3::new(-8.0, 4.5, 0.0));
    assert_eq!(rig.selected(), ["oak"]);
}

#[test]
fn hovering_a_player_says_who_sees_it_and_why_the_others_do_not() {
    let mut rig = yard();
    rig.hover(at(0.0, -2.0));
    rig.harness.get_by_label("is seen by 1 of 2");
    rig.harness.get_by_label_contains("seen at 8.0 m");
    assert!(
        rig.harness
            .query_by_label_contains("out of range")
            .or(rig.harness.query_by_label_contains("outside the field"))
            .is_some()
    );
}

#[test]
fn the_top_view_pans_and_zooms_about_the_pointer() {
    let mut rig = yard();
    let (point, pos) = (at(5.0, -5.0), rig.pos(at(5.0, -5.0)));
    rig.hover(point);
    let (unit, source) = (MouseWheelUnit::Point, egui::MouseWheelSource::Unknown);
    rig.harness.event(Event::MouseWheel {
        unit,
        delta: egui::vec2(0.0, 120.0),
        phase: TouchPhase::Move,
        source,
        modifiers: Modifiers::NONE,
    });
    rig.harness.run_steps(10);
    assert!(rig.editor().cameras.top.points_per_metre > 25.0 && rig.pos(point).distance(pos) < 0.1);
    rig.button(PointerButton::Secondary, true);
    rig.harness.hover_at(pos + egui::vec2(-50.0, 30.0));
    rig.settle();
    assert!(rig.pos(point).distance(pos + egui::vec2(-50.0, 30.0)) < 0.1);
}

#[test]
fn a_huge_selection_moves_on_release() {
    let markers: String = (0..6100)
        .map(|n| {
            format!(r#"(name: "m{n}", at: ({}, 0, {}), kind: Marker),"#, n % 100 * 10, n / 100 * 10)
        })
        .collect();
    let mut rig = rig(&format!("entities: [{markers}]"));
    rig.key(Modifiers::COMMAND, Key::A);
    rig.pull(at(0.0, 0.0), at(3.0, 2.0));
    assert_eq!(rig.entity("m6099").at, at(990.0, 600.0));
    rig.button(PointerButton::Primary, false);
    assert_eq!(rig.entity("m6099").at, at(993.0, 602.0));
}

#[test]
fn a_drag_is_dropped_when_the_world_is_built_anew_under_it() {
    let mut rig = yard();
    rig.select(&["hero"]);
    rig.act("Delete");
    let before = rig.document().level().clone();
    rig.pull(at(0.0, 6.0), at(3.0, 9.0));
    rig.editor_mut().edit("Ground", |edit| edit.settings(|level| level.ground ^= true)).unwrap();
    rig.hover(at(5.0, 9.0));
    rig.button(PointerButton::Primary, false);
    assert!(*rig.document().level() == before);
}
