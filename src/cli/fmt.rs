//! `viewcone fmt`: the standard layout.

use std::path::{Path, PathBuf};

use super::{Outcome, Status, output};
use crate::level::text::{self, Source};
use crate::level::{Error, Level, Perception, write_readable};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  viewcone fmt yard.ron
  viewcone fmt levels/*.ron

If any file is refused, none is changed.")]
pub struct Args {
    /// Levels, scenes and shared configs
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: Args) -> Outcome {
    let changes =
        args.files.iter().map(|file| formatted(file).map_err(|error| error.in_file(file)));
    for (file, bytes) in args.files.iter().zip(changes.collect::<Result<Vec<_>, _>>()?) {
        if let Some(bytes) = bytes {
            write_readable(file, &bytes)?;
            output::note(format_args!("formatted {}", file.display()));
        }
    }
    Ok(Status::Success)
}

/// The file's new bytes; none if it is in the standard layout already.
fn formatted(file: &Path) -> Result<Option<Vec<u8>>, Error> {
    let source = Source::read(file)?;
    if text::is_config(&source.text) {
        Perception::from_ron(&source.text)?;
    } else {
        Level::from_ron(&source.text)?;
    }
    let standard = text::reformat(&source.text);
    Ok((standard != source.text).then(|| source.encode(standard)))
}
