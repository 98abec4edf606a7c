//! `viewcone export`: a level or its settings, for a game.

use std::path::PathBuf;

use super::{Outcome, Status};
use crate::export::{self, Axes, Content, Options};
use crate::level::Level;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  viewcone export yard.ron -o game/assets/yard.ron
  viewcone export yard.ron -o Assets/yard.json --axes unity
  viewcone export yard.ron -o shared.ron --perception")]
pub struct Args {
    /// The level
    file: PathBuf,
    /// Where to write: JSON if it ends in .json, and otherwise RON
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Write the sights and lenses alone, as a config that levels can share
    #[arg(long)]
    perception: bool,
    /// The axes of a JSON export
    #[arg(long, value_enum, default_value_t)]
    axes: Axes,
}

pub fn run(args: Args) -> Outcome {
    let content = if args.perception { Content::Perception } else { Content::Level };
    let level = Level::load(&args.file)?;
    export::write(&level, Some(&args.file), &args.output, Options { content, axes: args.axes })?;
    Ok(Status::Success)
}
