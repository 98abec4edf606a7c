//! `viewcone probe`: what can be seen from one point.

use std::path::PathBuf;

use glam::Vec3;

use super::viewer::{self, Viewer};
use super::{Outcome, Status, output, values};
use crate::level::{Level, Name, Pose, Sight};
use crate::perception::World;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  viewcone probe yard.ron --at 4,1.7,-2 --range 30
  viewcone probe yard.ron --at -6,1.7,0 --range 30 --ignore glass --json")]
pub struct Args {
    /// The level
    file: PathBuf,
    /// The eye's very position, in metres
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::point)]
    at: Vec3,
    /// How far it sees, in metres
    #[arg(long, value_name = "R", allow_negative_numbers = true, value_parser = values::distance)]
    range: f32,
    /// Layers that do not block
    #[arg(long, value_name = "LAYER", value_delimiter = ',')]
    ignore: Vec<Name>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let world = World::new(&Level::load(&args.file)?)?;
    let sight =
        Sight { fov: 360.0, range: args.range, eye: 0.0, ignore: args.ignore, ..Sight::default() };
    let report = Viewer::new("probe", &world.probe(Pose::new(args.at, 0.0), &sight)?, &world);
    if args.json {
        output::json(&report)?;
    } else {
        output::print(viewer::table(&[report]))?;
    }
    Ok(Status::Success)
}
