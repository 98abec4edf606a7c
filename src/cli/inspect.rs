//! `viewcone inspect`: every verdict, with its reason.

use std::path::PathBuf;

use rayon::prelude::*;
use serde::Serialize;

use super::viewer::{self, Viewer};
use super::{Outcome, Status, output, values};
use crate::level::Pose;
use crate::perception::{Handle, World};
use crate::play::{self, Simulation};

/// Of a camera's occluders, a table names this many.
const OCCLUDERS_SHOWN: usize = 12;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  viewcone inspect yard.ron
  viewcone inspect yard.ron --time 2.5 --json")]
pub struct Args {
    /// The level
    file: PathBuf,
    /// The moment, in seconds, with sweeps and patrols under way
    #[arg(long, value_name = "T", default_value_t = 0.0, allow_negative_numbers = true, value_parser = values::seconds)]
    time: f32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'w> {
    time: f64,
    viewers: Vec<Viewer<'w>>,
    cameras: Vec<Camera<'w>>,
}

#[derive(Serialize)]
struct Camera<'w> {
    name: &'w str,
    /// After any pull-in.
    #[serde(flatten)]
    pose: Pose,
    focus: Option<&'w str>,
    drawn: Vec<&'w str>,
    /// The level of detail of each of `drawn`.
    lod: Vec<u32>,
    occluders: Vec<&'w str>,
}

pub fn run(args: Args) -> Outcome {
    let mut simulation = Simulation::load(&args.file)?;
    simulation.skip_to(play::step_at(args.time));
    let world = simulation.world();
    let viewers: Vec<Handle> = world.viewers().collect();
    let viewer = |handle| Some(Viewer::new(world.name(handle)?, &world.eye(handle)?, world));
    let report = Report {
        time: simulation.time(),
        viewers: viewers.into_par_iter().filter_map(viewer).collect(),
        cameras: world.cameras().filter_map(|camera| Camera::new(camera, world)).collect(),
    };
    if args.json {
        output::json(&report)?;
    } else {
        output::print(report.tables())?;
    }
    Ok(Status::Success)
}

impl<'w> Camera<'w> {
    fn new(camera: Handle, world: &'w World) -> Option<Self> {
        let view = world.view(camera)?;
        let mut drawn: Vec<(Handle, u32)> = view.cull().iter().collect();
        drawn.sort_unstable_by_key(|(entity, _)| entity.index());
        let mut occluders = view.occluders();
        occluders.dedup_by_key(|occluder| occluder.entity);
        Some(Self {
            name: world.name(camera)?,
            pose: view.pose(),
            focus: view.focus().and_then(|focus| world.name(focus)),
            drawn: drawn.iter().filter_map(|&(entity, _)| world.name(entity)).collect(),
            lod: drawn.iter().map(|&(_, lod)| lod).collect(),
            occluders: occluders
                .iter()
                .filter_map(|occluder| world.name(occluder.entity))
                .collect(),
        })
    }

    fn row(&self) -> [String; 4] {
        let occluders = match self.occluders.split_at_checked(OCCLUDERS_SHOWN) {
            Some((shown, rest @ [_, ..])) => {
                format!("{} and {} more", shown.join(", "), rest.len())
            }
            _ if self.occluders.is_empty() => "none".into(),
            _ => self.occluders.join(", "),
        };
        [
            self.name.into(),
            self.drawn.len().to_string(),
            self.focus.unwrap_or("-").into(),
            occluders,
        ]
    }
}

impl Report<'_> {
    fn tables(&self) -> String {
        let mut tables = Vec::new();
        if !self.viewers.is_empty() {
            tables.push(viewer::table(&self.viewers));
        }
        if !self.cameras.is_empty() {
            tables.push(output::table(
                ["CAMERA", "DRAWN", "FOCUS", "OCCLUDERS"],
                self.cameras.iter().map(Camera::row),
            ));
        }
        if tables.is_empty() {
            "The level has no viewer and no camera.".into()
        } else {
            tables.join("\n")
        }
    }
}
