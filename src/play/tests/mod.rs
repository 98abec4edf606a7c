mod awareness;
mod cameras;
mod games;
mod hostile;
mod link;
mod replay;
mod schedules;
mod turrets;

use super::{Event, EventKind, Simulation};
use crate::level::{Level, Pose};
use crate::perception::Handle;

/// Sweeps, patrols, a tracking turret, cover and a following camera. The pinned run depends on this text.
const YARD: &str = r#"Level(
    version: 1,
    perception: (sights: {
        "sentry": (fov: 60, range: 14, eye: 1.3, keep_range: 16, awareness: (fill: 0.3, drain: 1.0)),
        "guard": (fov: 100, range: 9, close: 1.5, peripheral: (fov: 190, range: 5)),
    }),
    species: {"oak": (trunk: Cylinder(radius: 0.3, height: 3), crown: Sphere(radius: 2), crown_base: 2.5)},
    entities: [
        (name: "hero", at: (-9, 0, 6), patrol: (points: [(-7, 0, -5), (8, 0, -3), (6, 0, 7)], speed: 2.3, waits: [0.5, 1.2]), kind: Player()),
        (name: "turret", at: (0, 0, -9), yaw: 170, sight: "sentry", sweep: (arc: 110, speed: 35, pause: 0.7), kind: Turret(turn_rate: 80, traverse: 200)),
        (name: "guard", at: (-3, 0, 3), sight: "guard", patrol: (points: [(4, 0, 4), (3, 0, -1)], speed: 1.1, turn_speed: 140), sweep: (arc: 40), kind: Guard()),
        (name: "camera", at: (-9, 9, 15), pitch: -45, kind: Camera(focus: "hero", follow: Offset)),
        (name: "wall", kind: Wall(points: [(-6, 0), (-1, 0), (-1, -3)], height: 2.5)),
        (name: "door", at: (3, 0, -6), kind: Door(width: 2)),
        (name: "oak_1", at: (-8, 0, 2), kind: Tree("oak")),
        (name: "oak_2", at: (2, 0, 10), kind: Tree("oak")),
    ],
)"#;

fn yard() -> Level {
    Level::from_ron(YARD).unwrap()
}

/// A game whose only sight is named "eye".
fn game(sight: &str, entities: &str) -> Simulation {
    let text = format!(
        r#"Level(version: 1, perception: (sights: {{"eye": {sight}}}), entities: [{entities}])"#
    );
    Simulation::from_ron(&text).unwrap()
}

impl Simulation {
    fn named(&self, name: &str) -> Handle {
        self.world().find(name).unwrap()
    }

    fn pose_of(&self, name: &str) -> Pose {
        self.world().pose(self.named(name)).unwrap()
    }

    fn put(&mut self, name: &str, x: f32, z: f32) {
        self.set_pose(self.named(name), Pose::new([x, 0.0, z], 0.0)).unwrap();
    }

    /// The events of that kind in so many steps.
    fn run_for(&mut self, steps: u64, kind: EventKind) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..steps {
            self.step();
            events.extend(self.events().iter().filter(|event| event.kind == kind));
        }
        events
    }

    /// All that can be read of the present step, with every digit.
    fn state(&self) -> String {
        let world = self.world();
        let each = world.entities().map(|entity| {
            let contacts = self.contacts(entity).iter();
            let contacts = contacts.map(|it| {
                (
                    it.target.index(),
                    it.seen,
                    it.awareness,
                    it.found,
                    it.last_known.to_array(),
                    it.shots,
                )
            });
            let fades =
                self.fades(entity).map(|(it, opacity)| (it.entity.index(), it.segment, opacity));
            let pose = world.pose(entity).map(|pose| (pose.at.to_array(), pose.yaw, pose.pitch));
            format!("{pose:?} {:?} {:?}\n", contacts.collect::<Vec<_>>(), fades.collect::<Vec<_>>())
        });
        each.collect()
    }
}

fn assert_near(found: impl Into<f64>, expected: f64, within: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= within, "found {found}, expected {expected}");
}
