//! The program and the library, used from outside.
#![cfg(feature = "cli")]

mod import;
mod program;
mod render;
mod review;
mod support;
