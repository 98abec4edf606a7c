//! The command line: one module a subcommand.

mod analysis;
mod audit;
mod check;
mod completions;
mod coverage;
mod diff;
mod export;
mod fmt;
mod import;
mod inspect;
mod minimise;
mod open;
mod output;
mod probe;
mod refusal;
mod render;
mod route;
mod values;
mod viewer;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use refusal::Refusal;

/// A level tool for what things in a game can see: view cones, culling and occlusion fades
#[derive(Parser)]
#[command(
    name = "viewcone",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  viewcone                                       open the editor on a sample level
  viewcone yard.ron                              open the editor on a level
  viewcone inspect yard.ron                      who sees whom, and why
  viewcone check levels/                         run every level's expectations
  viewcone export yard.ron -o assets/yard.ron    a self-contained level for a game

Exit status: 0 for success, 1 when `check` finds a failure, 2 for refused input or usage."
)]
struct Cli {
    /// The level to open in the editor
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Print every verdict, with its reason
    Inspect(inspect::Args),
    /// Print what a 360° eye at one point sees
    Probe(probe::Args),
    /// Run the expectations and lints of levels, scenes and folders
    Check(check::Args),
    /// Drop from a scene every entity that does not affect its failure
    #[command(alias = "minimize")]
    Minimise(minimise::Args),
    /// Print what an edit did to visibility
    Diff(diff::Args),
    /// Rewrite files in the standard layout, keeping comments
    Fmt(fmt::Args),
    /// Draw a top-view picture with overlays, as PNG or SVG
    Render(render::Args),
    /// Write a self-contained level, or its settings alone, for a game
    Export(export::Args),
    /// Make a level from a Tiled, LDtk, Universal VTT or glTF file, or bring one up to date
    Import(import::Args),
    /// Map where, how often and by whom a player would be seen
    Coverage(coverage::Args),
    /// Find the quickest way to a goal without being seen
    Route(route::Args),
    /// Measure how well each camera's culling and fading do across the level
    Audit(audit::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Command {
    fn run(self) -> Outcome {
        match self {
            Self::Inspect(args) => inspect::run(args),
            Self::Probe(args) => probe::run(args),
            Self::Check(args) => check::run(args),
            Self::Minimise(args) => minimise::run(args),
            Self::Diff(args) => diff::run(args),
            Self::Fmt(args) => fmt::run(args),
            Self::Render(args) => render::run(args),
            Self::Export(args) => export::run(args),
            Self::Import(args) => import::run(args),
            Self::Coverage(args) => coverage::run(args),
            Self::Route(args) => route::run(args),
            Self::Audit(args) => audit::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}

/// How a command that was not refused ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// All is well.
    Success,
    /// A check failed.
    Failure,
}

type Outcome = Result<Status, Refusal>;

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(cli) => cli.command.map_or_else(|| open::run(cli.file), Command::run),
        Err(usage) => Err(open::misspelt_command().unwrap_or_else(|| usage.exit())),
    };
    match outcome {
        Ok(Status::Success) => ExitCode::SUCCESS,
        Ok(Status::Failure) => ExitCode::from(1),
        Err(refusal) => {
            output::warn(refusal.error());
            ExitCode::from(2)
        }
    }
}
