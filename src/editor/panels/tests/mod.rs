mod inspector;
mod live;
mod outliner;
mod profiles;

use crate::editor::testing::Rig;

const YARD: &str = r#"Level(
    version: 1,
    perception: (sights: {"sentry": (range: 12.0)}, lenses: {"follow": ()}),
    species: {"oak": (trunk: Cylinder(radius: 0.3, height: 3.0))},
    entities: [
        (name: "gate", sight: "sentry", kind: Turret()),
        (name: "post", at: (6.0, 0.0, 0.0), yaw: 180.0, sight: "sentry", kind: Turret(radius: 0.5)),
        (name: "hero", at: (0.0, 0.0, -5.0), kind: Player()),
        (name: "eye", at: (0.0, 6.0, 8.0), pitch: -25.0, kind: Camera(lens: "follow", focus: "hero")),
        (name: "north", kind: Wall(points: [(-8.0, -9.0), (8.0, -9.0)])),
        (name: "oak_1", at: (-5.0, 0.0, 2.0), kind: Tree("oak")),
        (name: "oak_2", at: (-8.0, 0.0, 2.0), kind: Tree("oak")),
        (name: "oak_3", at: (-8.0, 0.0, 60.0), kind: Tree("oak")),
    ],
    expect: [Sees("gate", "hero")],
)"#;

/// An editor in a window so tall that the whole inspector is in sight.
fn tall(ron: &str, selected: &[&str]) -> Rig {
    let mut rig = Rig::new(ron);
    rig.harness.set_size(egui::vec2(1280.0, 1800.0));
    rig.select(selected);
    rig
}

/// Undoes everything, and returns how many steps that took.
fn undo_all(rig: &mut Rig) -> usize {
    let document = &mut rig.editor_mut().document;
    std::iter::from_fn(|| document.undo_label().is_some().then(|| document.undo())).count()
}
