//! The desktop editor.

pub mod presets;
pub mod theme;
pub mod widgets;
