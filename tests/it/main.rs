//! The program and the library, used from outside.
#![cfg(feature = "cli")]

mod analysis;
#[cfg(feature = "editor")]
mod editor;
mod export;
mod import;
mod inspect;
mod manual;
mod mutation;
mod program;
mod reading;
mod render;
mod review;
mod runtime;
mod saving;
mod support;
