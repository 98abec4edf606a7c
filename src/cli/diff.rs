//! `viewcone diff`: what an edit did to visibility.

use std::path::{Path, PathBuf};

use super::{Outcome, Status, output, values};
use crate::export::picture::{Format, Options, Picture};
use crate::level::Level;
use crate::overlay::{Overlay, Switches};
use crate::play::step_at;
use crate::review::diff::{Diff, Scope};
use crate::review::words;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  viewcone diff old.ron yard.ron
  viewcone diff old.ron yard.ron --time 4 -o changes.png

Exits with 0 whether or not anything changed.")]
pub struct Args {
    /// The level before the edit
    old: PathBuf,
    /// The level after it
    new: PathBuf,
    /// The moment to compare, in seconds
    #[arg(long, value_name = "T", default_value_t = 0.0, allow_negative_numbers = true, value_parser = values::seconds)]
    time: f32,
    /// The storey whose ground is compared, counted from 0 for the lowest
    #[arg(long, value_name = "N", default_value_t = 0)]
    storey: usize,
    /// Also draw the changes: .png or .svg
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    args.output.as_deref().map(Format::of).transpose()?;
    let (old, new) = rayon::join(|| Level::load(&args.old), || Level::load(&args.new));
    let (old, new) = (old?, new?);
    let (storey, step) = (super::render::storey(&new, args.storey)?, step_at(args.time));
    let (diff, simulation) = Diff::between(&old, &new, Scope { step, ceiling: storey.ceiling });
    if let Some(out) = &args.output {
        super::render::spare_sources(&old, &args.old, out)?;
        super::render::spare_sources(&new, &args.new, out)?;
        let name = |file: &Path| file.file_name().unwrap_or_default().display().to_string();
        let title =
            format!("From {} to {}, at {}", name(&args.old), name(&args.new), words::time(step));
        let switches = [Overlay::Names, Overlay::Grid, Overlay::Legend]
            .into_iter()
            .fold(Switches::NONE, |on, overlay| on.with(overlay, true));
        let region = diff.region();
        let mut picture = Picture::new(
            simulation.world(),
            &Options { storey, switches, title, region, ..Options::default() },
        );
        picture.add(&diff.drawing());
        picture.save(out)?;
    }
    if args.json {
        output::json(&diff)?;
    } else {
        let rows = diff.rows();
        let verdicts = match rows.is_empty() {
            true => "No verdict has changed.\n".into(),
            false => output::table(
                ["change", "before", "after"],
                rows.iter().map(|row| [&row.what, &row.before, &row.after]),
            ),
        };
        output::print(format!("{verdicts}\n{}", diff.ground_summary()))?;
    }
    Ok(Status::Success)
}
