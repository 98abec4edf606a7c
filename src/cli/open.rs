//! `viewcone [FILE]`: the editor.

use std::path::{Path, PathBuf};

use clap::CommandFactory;

use super::{Cli, Outcome, Refusal};
use crate::level::nearest;

pub fn run(file: Option<PathBuf>) -> Outcome {
    match file.as_deref().filter(|file| !file.exists()) {
        Some(missing) => Err(misspelt_command()
            .unwrap_or_else(|| Refusal::new(format!("{}: no such file", missing.display())))),
        None => start(file),
    }
}

/// The parser takes any first word that it does not know for the file to open.
pub fn misspelt_command() -> Option<Refusal> {
    let (typed, cli) = (std::env::args_os().nth(1)?.into_string().ok()?, Cli::command());
    let command = nearest(&typed, cli.get_subcommands().map(clap::Command::get_name))?;
    let is_meant = command == typed || typed.starts_with('-') || Path::new(&typed).exists();
    (!is_meant).then(|| {
        Refusal::new(format!(
            "`{typed}` is neither a file nor a command; did you mean `{command}`?"
        ))
    })
}

#[cfg(feature = "editor")]
fn start(file: Option<PathBuf>) -> Outcome {
    crate::editor::run(file)?;
    Ok(super::Status::Success)
}

#[cfg(not(feature = "editor"))]
fn start(_: Option<PathBuf>) -> Outcome {
    Err(Refusal::new("this build has no editor; see `viewcone --help` for its commands"))
}
