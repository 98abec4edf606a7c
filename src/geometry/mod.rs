//! Shapes, slices and spatial indices. Knows nothing of games.

pub mod angle;
