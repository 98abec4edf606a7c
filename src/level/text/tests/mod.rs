mod editing;
mod layout;
mod random;
mod refusals;

use crate::level::Level;

const EVERYTHING: &str = include_str!("../../../../tests/data/version_1.ron");

const YARD: &str = r#"// The yard.
Level(
    version: 1,
    space: ThreeD, // or TwoD
    perception: (
        sights: {
            "sentry": (fov: 90, range: 12.0), // slow
        },
    ),
    entities: [
        (name: "gate", yaw: 90.0, sight: "sentry", kind: Turret()),

        // Trees
        (name: "oak_1", at: (-6, 0,  7), /* big */ scale: 1.20, kind: Tree("oak")), // old
        (name: "oak_2", at: (2.0, 0.0, 7.0), kind: Tree("oak")),
    ],
)
"#;

#[track_caller]
fn read(text: &str) -> Level {
    super::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}
