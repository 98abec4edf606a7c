use egui::{Key, Modifiers};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Rig, at, rig};
use crate::editor::{Document, tools};
use crate::level::{Kind, Role};

fn points(pairs: &[(f32, f32)]) -> Vec<Vec2> {
    pairs.iter().map(|&pair| pair.into()).collect()
}

#[test]
fn every_kind_is_placed_with_the_profiles_that_it_needs() {
    let mut rig = rig("");
    for (place, key) in
        [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7]
            .into_iter()
            .enumerate()
    {
        rig.key(Modifiers::NONE, key);
        rig.click(at(place as f32 * 3.0 - 9.1, 2.1));
    }
    let level = rig.document().level();
    let roles: Vec<Role> = level.entities.iter().map(|entity| entity.kind.role()).collect();
    assert_eq!(
        roles,
        [
            Role::Player,
            Role::Guard,
            Role::Turret,
            Role::Camera,
            Role::Prop,
            Role::Tree,
            Role::Marker
        ]
    );
    level.check().unwrap();
    assert_eq!(rig.entity("player_1").at, at(-9.0, 2.0));
    let (world, camera) = (rig.document().world(), rig.handle("camera_1"));
    assert!(
        world.viewers().count() == 2 && world.view(camera).unwrap().draws(rig.handle("player_1"))
    );
    assert_eq!(rig.undo_all(), 7);
    assert_eq!(*rig.document().level(), Default::default());
}

#[test]
fn a_drag_places_and_aims() {
    let mut rig = rig(r#"entities: [(name: "hero", at: (6, 0, 0), kind: Player())]"#);
    rig.act("Place turret");
    rig.drag(at(0.0, 0.0), at(5.0, 0.1));
    assert!(rig.entity("turret_1").yaw == -90.0 && rig.sees("turret_1", "hero"));
    assert_eq!(rig.undo_all(), 1);
}

#[test]
fn a_camera_in_a_2d_level_is_orthographic_and_looks_down() {
    let mut rig = rig("space: TwoD");
    rig.act("Place camera");
    rig.click(at(1.0, 1.0));
    let view = rig.document().world().view(rig.handle("camera_1")).unwrap();
    assert!(view.lens().ortho.is_some() && view.pose().forward() == Vec3::NEG_Y);
}

#[test]
fn walls_are_drawn_as_chains_loops_and_rooms() {
    let mut rig = rig("");
    rig.key(Modifiers::NONE, Key::W);
    [at(-8.0, -8.0), at(-4.0, -8.0), at(0.0, 0.0)].into_iter().for_each(|point| rig.click(point));
    rig.key(Modifiers::NONE, Key::Backspace);
    rig.double_click(at(-4.0, -5.0));
    assert_eq!(rig.wall("wall_1").points, points(&[(0.0, 0.0), (4.0, 0.0), (4.0, 3.0)]));
    [at(2.0, 2.0), at(6.0, 2.0), at(6.0, 6.0), at(2.1, 2.1)]
        .into_iter()
        .for_each(|point| rig.click(point));
    assert!(rig.wall("wall_2").closed && rig.wall("wall_2").points.len() == 3);
    rig.key(Modifiers::NONE, Key::R);
    rig.drag(at(-8.0, 2.0), at(-2.0, 6.0));
    assert_eq!(
        rig.wall("room_1").points,
        points(&[(0.0, 0.0), (6.0, 0.0), (6.0, 4.0), (0.0, 4.0)])
    );
    rig.drag(at(-8.0, 9.0), at(-2.0, 9.0));
    assert_eq!(rig.undo_all(), 3, "a room with no area is refused");
}

pub fn divided() -> Rig {
    rig(r#"
        perception: (sights: {"sentry": (fov: 90.0, range: 14.0)}),
        entities: [
            (name: "hero", at: (0, 0, -6), kind: Player()),
            (name: "gate", at: (0, 0, 6), sight: "sentry", kind: Turret()),
            (name: "wall", kind: Wall(points: [(-10, 0), (4, 0), (4, 8)])),
        ]"#)
}

#[test]
fn a_door_hangs_in_its_doorway_opens_and_slides_with_it() {
    let mut rig = divided();
    rig.key(Modifiers::NONE, Key::D);
    rig.click(at(0.1, 0.3));
    assert_eq!((rig.entity("door_1").at, rig.wall("wall").openings[0].along), (Vec3::ZERO, 10.0));
    assert!(!rig.sees("gate", "hero"));
    rig.key(Modifiers::NONE, Key::V);
    rig.double_click(Vec3::ZERO);
    assert!(rig.sees("gate", "hero"));
    rig.drag(Vec3::ZERO, at(4.3, 3.0));
    assert_eq!((rig.entity("door_1").at, rig.entity("door_1").yaw.abs()), (at(4.0, 3.0), 90.0));
    assert!(rig.wall("wall").openings[0].along == 17.0 && !rig.sees("gate", "hero"));
    rig.select(&["wall"]);
    rig.key(Modifiers::NONE, Key::ArrowRight);
    assert_eq!(rig.entity("door_1").at, at(4.5, 3.0));
}

#[test]
fn a_window_lets_sight_through() {
    let mut rig = divided();
    rig.act("Cut opening");
    rig.drag(at(-1.0, 0.0), at(1.0, 0.4));
    let window = rig.wall("wall").openings[0];
    assert!(
        (window.along, window.width, window.sill) == (10.0, 2.0, 1.0) && rig.sees("gate", "hero")
    );
    rig.click(at(0.5, 0.0));
    assert_eq!(rig.wall("wall").openings.len(), 1, "openings do not overlap");
}

#[test]
fn a_storey_gets_a_floor_a_hole_and_a_ramp_and_things_stand_on_them() {
    let mut rig = rig("");
    rig.act("Add storey");
    rig.drag(at(-8.0, -8.0), at(8.0, 0.0));
    rig.act("Cut hole");
    rig.drag(at(2.0, -6.0), at(4.0, -2.0));
    rig.act("Place marker");
    rig.click(at(-4.0, -4.0));
    assert_eq!((rig.entity("floor_1").at.y, rig.entity("marker_1").at.y), (3.0, 3.0));
    assert_eq!(rig.document().world().floor_below([3.0, 4.0, -4.0]), Some(0.0));
    rig.key(Modifiers::NONE, Key::PageDown);
    rig.act("Draw ramp");
    rig.drag(at(0.0, 6.0), at(0.0, 0.0));
    rig.act("Place player");
    rig.click(at(-4.0, -4.0));
    assert_eq!(rig.entity("player_1").at.y, 0.0);
    rig.act("Select");
    rig.drag(at(-4.0, -4.0), at(0.0, 3.0));
    assert!(rig.entity("player_1").at.distance(Vec3::new(0.0, 1.5, 3.0)) < 1e-3);
    rig.click(at(-4.0, -4.0));
    assert!(rig.selected().is_empty(), "the top view cuts the marker away");
    rig.editor_mut().cameras.orbit = Default::default();
    rig.act("3D view");
    rig.click([-4.0, 3.0, -4.0]);
    assert_eq!(rig.selected(), ["marker_1"]);
    rig.act("Frame selection");
    assert_eq!(rig.editor().storey.floor, 3.0);
}

#[test]
fn things_settle_on_terrain() {
    let mut rig =
        Rig::of(Document::open(concat!(env!("CARGO_MANIFEST_DIR"), "/levels/hills.ron")).unwrap());
    rig.act("Place tree");
    rig.click(at(10.0, 10.0));
    let tree = rig.document().level().entities.last().unwrap().at;
    let ground = rig.document().world().floor_below(tree.with_y(500.0)).unwrap();
    assert!(ground > 0.1 && (tree.y - ground).abs() < 1e-3);
}

#[test]
fn the_brush_scatters_spaced_and_varied_trees_and_erases_them() {
    let mut rig = divided();
    rig.key(Modifiers::NONE, Key::B);
    rig.drag(at(-9.0, 0.0), at(9.0, 0.0));
    let trees = rig.document().level().entities[3..].to_vec();
    assert!(trees.len() > 8 && trees.iter().all(|tree| matches!(tree.kind, Kind::Tree(_))));
    for (place, tree) in trees.iter().enumerate() {
        assert!(trees[..place].iter().all(|other| other.at.xz().distance(tree.at.xz()) >= 3.5));
        assert!(
            (0.75..=1.25).contains(&tree.scale)
                && (tree.at.z.abs() > 0.4 || !(-10.0..4.0).contains(&tree.at.x))
        );
    }
    assert!(
        trees.iter().any(|tree| tree.yaw != trees[0].yaw)
            && trees.iter().any(|tree| tree.scale != trees[0].scale)
    );
    rig.editor_mut().tools.options.brush_radius = 8.0;
    rig.hold_modifiers(Modifiers::SHIFT);
    rig.drag(at(-10.0, 0.0), at(10.0, 0.0));
    assert_eq!((rig.document().handles().len(), rig.undo_all()), (3, 2));
}

#[test]
fn the_ruler_measures_and_changes_nothing() {
    let mut rig = rig("");
    rig.key(Modifiers::NONE, Key::M);
    rig.drag(at(0.0, 0.0), at(3.0, -4.0));
    let marks = tools::sketch(rig.editor(), &rig.viewport().projector, None).marks;
    assert!(
        marks.iter().any(
            |mark| matches!(mark, tools::Mark::Label { text, .. } if text == "5 m   yaw -36.9°")
        )
    );
    assert!(!rig.document().is_modified());
}
