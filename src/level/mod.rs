//! The level as plain data, and reading, checking and writing it as RON.

#[doc(hidden)]
pub mod assets;
mod entity;
mod error;
mod expectation;
#[cfg(feature = "tools")]
mod file;
mod import;
mod kind;
mod lens;
pub mod limits;
#[doc(hidden)]
pub mod paths;
mod problems;
mod property;
mod read;
mod references;
mod root;
#[cfg(feature = "tools")]
mod save;
mod scene;
mod shape;
mod sight;
#[doc(hidden)]
pub mod text;
mod unique;
mod validate;

pub use assets::{Assets, Heights, Triangles};
pub use entity::{Entity, Patrol, Pose, Sweep};
pub use error::{Cause, Error, Location, nearest};
pub use expectation::Expectation;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub use file::{LevelFile, save_config};
pub use import::Import;
pub use kind::{
    Camera, Door, Figure, Floor, Follow, Kind, Opening, Ramp, Role, Terrain, Turret, Wall,
};
pub use lens::{Cull, Lens, Occluders, Response};
pub use problems::{Fault, Problem};
pub use property::Property;
pub use references::{Holder, Need, Referent};
pub use root::{FORMAT_VERSION, Level, Name, Perception, Pixels, Space, Underlay, YAxis};
#[cfg(feature = "tools")]
#[doc(hidden)]
pub use save::{write_atomically, write_readable};
pub use scene::{Key, Pin, Scene, State, Track, Viewpoint};
pub use shape::{MeshRef, Shape, Species};
pub use sight::{Awareness, ConeStyle, Detect, Peripheral, Sight};
pub use validate::Invalid;
