//! `viewcone minimise`: a scene without whatever does not affect its failure.

use std::path::PathBuf;

use super::{Outcome, Refusal, Status, output};
use crate::level::{Level, paths, write_readable};
use crate::review::{self, words};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  viewcone minimise bugs/forest.ron -o bugs/forest_small.ron
  viewcone minimise bugs/forest.ron")]
pub struct Args {
    /// A scene or level with expectations
    file: PathBuf,
    /// Where to write the small scene; without it, it is printed
    #[arg(short, long, value_name = "OUT.ron")]
    output: Option<PathBuf>,
    /// Overwrite OUT.ron if it exists
    #[arg(long, requires = "output")]
    force: bool,
}

pub fn run(args: Args) -> Outcome {
    if let Some(out) = args.output.as_ref().filter(|out| out.exists() && !args.force) {
        return Err(Refusal::new(format!("{} exists; add --force to overwrite it", out.display())));
    }
    let level = Level::load(&args.file)?;
    let nothing_to_keep = || {
        Refusal::new(format!(
            "{} has no expectation, so nothing in it matters",
            args.file.display()
        ))
    };
    let mut small = review::minimise(&level).ok_or_else(nothing_to_keep)?;
    match &args.output {
        Some(out) => {
            if level.scene.is_none() && !paths::same_file(out, &args.file) {
                small.scene.get_or_insert_default().level =
                    Some(paths::relative(&paths::folder_of(&args.file), &args.file));
            }
            small.rebase_paths(&paths::folder_of(&args.file), &paths::folder_of(out));
            write_readable(out, small.to_ron().as_bytes())?;
        }
        None => output::print(small.to_ron().trim_end())?,
    }
    output::note(format!(
        "kept {} of {}",
        small.entities.len(),
        words::count(level.entities.len(), "entity")
    ));
    Ok(Status::Success)
}
