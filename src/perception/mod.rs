//! The evaluator: a [`World`], and the questions that it answers.
//!
//! An [`Eye`] answers for a viewer: whom it sees and why, its [`Cone`], and aim assist. A [`View`]
//! answers for a camera: what it draws, what hides its focus, and where it pulls in to.

mod aim;
#[cfg(feature = "parallel")]
mod batch;
mod camera;
mod cone;
mod line;
#[doc(hidden)]
pub mod model;
mod sight;
mod walking;
mod world;

pub use aim::Aim;
pub use camera::{DrawList, Occluder, Projection, View};
pub use cone::{Cone, ConeMesh};
pub use line::{Blocker, Hit};
pub(crate) use sight::Freshness;
pub use sight::{Eye, Reason, Verdict, Zone};
#[doc(hidden)]
pub use walking::STEP_HEIGHT;
#[doc(hidden)]
pub use world::Stamp;
pub use world::{Handle, Stance, World, WorldError};
#[cfg(test)]
mod tests;
