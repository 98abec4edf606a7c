//! The level as plain data, and reading, checking and writing it as RON.

mod assets;
mod entity;
mod expectation;
mod import;
mod kind;
mod lens;
mod root;
mod scene;
mod shape;
mod sight;

pub use assets::{Assets, Heights, Triangles};
pub use entity::{Entity, Patrol, Pose, Property, Sweep};
pub use expectation::Expectation;
pub use import::Import;
pub use kind::{
    Camera, Door, Figure, Floor, Follow, Kind, Opening, Ramp, Role, Terrain, Turret, Wall,
};
pub use lens::{Cull, Lens, Occluders, Response};
pub use root::{FORMAT_VERSION, Level, Name, Perception, Pixels, Space, Underlay, YAxis};
pub use scene::Scene;
pub use shape::{MeshRef, Shape, Species};
pub use sight::{Awareness, ConeStyle, Detect, Peripheral, Sight};
