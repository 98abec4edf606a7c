//! The editor. The document and tools know no GUI toolkit; the shell, panels and views draw them.

#![allow(missing_docs, reason = "public only for the binary and the benchmarks")]

mod action;
pub mod analysis;
pub mod bench;
mod cameras;
pub mod commands;
pub mod controls;
pub mod document;
mod feature;
pub mod files;
mod filter;
mod icon;
pub mod import;
pub mod panels;
pub mod play;
pub mod presets;
mod projector;
pub mod review;
pub mod shell;
mod state;
pub mod task;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod theme;
pub mod tools;
mod viewport;
pub mod views;
pub mod widgets;
mod window;

pub use action::{Action, Menu, shortcut};
pub use cameras::{Cameras, Orbit, TopCamera};
pub use document::{Document, Edit, EditError, Selection};
pub use feature::{Feature, Spot, Tab};
pub use filter::{Layers, Storey};
pub use projector::{Optics, Projector};
pub use state::{Editor, SightLine, bounds_of};
pub use viewport::{ViewKind, Viewport};
pub use window::{NoWindow, run};
