//! The program and the library, used from outside.
#![cfg(feature = "cli")]

mod program;
mod support;
