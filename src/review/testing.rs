//! Small levels for tests.

use crate::level::Level;

/// A level with the sight `s` (90°, 20 m), the lens `l` and the species `oak`. `rest` holds any other fields.
pub fn level(entities: &str, rest: &str) -> Level {
    let text = format!(
        r#"Level(
            version: 1,
            perception: (sights: {{"s": (range: 20.0)}}, lenses: {{"l": ()}}),
            species: {{"oak": (trunk: Cylinder(radius: 0.3, height: 3.0), crown: Sphere(radius: 2.0), crown_base: 2.5)}},
            entities: [{entities}],
            {rest}
        )"#
    );
    Level::from_ron(&text).unwrap()
}

/// A turret at the origin that faces −Z, and a player who walks from x = −6 to x = 6 and back at
/// z = −10, at 2 m/s. A wall at z = −5 hides the player until x = −0.4, which is at 2.8 s.
pub const CROSSING: &str = r#"
    (name: "gate", sight: "s", kind: Turret()),
    (name: "hero", at: (-6, 0, -10), patrol: (points: [(6, 0, -10)]), kind: Player(radius: 0.41)),
    (name: "wall", kind: Wall(points: [(-9, -5), (0, -5)], thickness: 0)),
"#;

/// A level whose sight `s` has those fields.
pub fn level_with_sight(sight: &str, entities: &str, rest: &str) -> Level {
    let text = format!(
        r#"Level(version: 1, perception: (sights: {{"s": ({sight})}}), entities: [{entities}], {rest})"#
    );
    Level::from_ron(&text).unwrap()
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
