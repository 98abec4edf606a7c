//! What things in a game can see: view cones, culling and occlusion fades.

#[doc(hidden)]
pub mod geometry;
pub mod level;
pub mod perception;
