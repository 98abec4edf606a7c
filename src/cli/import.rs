use std::path::PathBuf;

use super::{Outcome, Refusal, Status, output};
use crate::import::{Report, Source};
use crate::level::{Import, Level, LevelFile, Space, paths, write_readable};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  viewcone import dungeon.tmx -o dungeon.ron
  viewcone import world.ldtk -o world.ron --scale 0.5 --block Fences --height Fences=1.1
  viewcone import dungeon.tmx -o dungeon.ron      again: keeps what you added, and your choices")]
pub struct Args {
    /// A Tiled (.tmx, .tmj), LDtk (.ldtk), Universal VTT (.dd2vtt, .df2vtt, .uvtt) or glTF (.gltf, .glb) file
    file: PathBuf,
    /// The level to write, or to bring up to date if it was imported from the same file
    #[arg(short, long, value_name = "OUT.ron")]
    output: PathBuf,
    /// Metres to a cell, or to a glTF unit [default: 1]
    #[arg(long, value_name = "METRES", value_parser = positive, allow_negative_numbers = true)]
    scale: Option<f32>,
    /// Make this layer block sight; may be repeated
    #[arg(long, value_name = "LAYER")]
    block: Vec<String>,
    /// Keep this layer from blocking sight; may be repeated
    #[arg(long, value_name = "LAYER")]
    no_block: Vec<String>,
    /// How tall everything that blocks is, or one layer; may be repeated [default: 3]
    #[arg(long, value_name = "[LAYER=]METRES", value_parser = height, allow_negative_numbers = true)]
    height: Vec<Height>,
    /// Whether sight takes heights into account [default: 2d for a map with no --height]
    #[arg(long)]
    space: Option<SpaceChoice>,
    /// Overwrite an output that was not imported from this file
    #[arg(long)]
    force: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone)]
struct Height {
    layer: Option<String>,
    metres: f32,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SpaceChoice {
    #[value(name = "2d")]
    TwoD,
    #[value(name = "3d")]
    ThreeD,
}

fn positive(text: &str) -> Result<f32, String> {
    let number =
        text.trim().parse().ok().filter(|number: &f32| number.is_finite() && *number > 0.0);
    number.ok_or_else(|| "expected a positive number, such as 1.5".to_owned())
}

fn height(text: &str) -> Result<Height, String> {
    let (layer, metres) =
        text.rsplit_once('=').map_or((None, text), |(layer, it)| (Some(layer), it));
    Ok(Height { layer: layer.map(str::to_owned), metres: positive(metres)? })
}

pub fn run(args: Args) -> Outcome {
    let source = Source::read(&args.file)?;
    let folder = paths::folder_of(&args.output);
    let (file, mut level) = match earlier_output(&args, &source)? {
        Some((file, level)) => (Some(file), level),
        None => (None, source.blank_level()),
    };
    let choices = args.choices(&source, source.earlier_import(&level, &folder))?;
    level.space = match args.space {
        Some(SpaceChoice::TwoD) => Space::TwoD,
        Some(SpaceChoice::ThreeD) => Space::ThreeD,
        None if !args.height.is_empty() => Space::ThreeD,
        None => level.space,
    };
    let (level, report) = source.import_into(level, &folder, &choices)?;
    match file {
        Some(mut file) => file.save(&level)?,
        None => write_readable(&args.output, level.to_ron().as_bytes())?,
    }
    if args.json {
        output::json(&report)?;
    } else {
        output::print(describe(&report, &args))?;
    }
    for problem in level.problems() {
        output::warn(&problem);
    }
    Ok(Status::Success)
}

/// The output, if it holds an earlier import of this file. Any other file needs `--force`.
fn earlier_output(args: &Args, source: &Source) -> Result<Option<(LevelFile, Level)>, Refusal> {
    let (path, shown) = (&args.output, args.output.display());
    if paths::same_file(path, &args.file) {
        return Err(Refusal::new(format!(
            "{shown} is the file being imported; choose another output"
        )));
    }
    if !path.exists() {
        return Ok(None);
    }
    match LevelFile::open(path) {
        Ok((file, level)) if source.earlier_import(&level, &file.folder()).is_some() => {
            Ok(Some((file, level)))
        }
        _ if args.force => Ok(None),
        Ok(_) => Err(Refusal::new(format!(
            "{shown} exists and was not imported from {}; add --force to overwrite it",
            args.file.display()
        ))),
        Err(error) => Err(Refusal::new(format!(
            "{shown} exists and cannot be read as a level; mend it, or add --force to overwrite it\n{error}"
        ))),
    }
}

impl Args {
    /// The flags, over what was chosen the last time.
    fn choices(&self, source: &Source, earlier: Option<&Import>) -> Result<Import, Refusal> {
        let mut choices = earlier.cloned().unwrap_or_default();
        choices.scale = self.scale.unwrap_or(choices.scale);
        if let Some(name) = self.block.iter().find(|name| self.no_block.contains(name)) {
            return Err(Refusal::new(format!(
                "layer `{name}` is given to both --block and --no-block"
            )));
        }
        let mut blocking: Vec<_> = self.block.iter().map(|name| (name, true)).collect();
        blocking.extend(self.no_block.iter().map(|name| (name, false)));
        // A whole layer sorts before its parts, so a part's flag has the last word.
        blocking.sort();
        for (name, blocks) in blocking {
            choices.blocks.extend(source.layers_named(name)?.map(|it| (it.name.clone(), blocks)));
        }
        for Height { layer, metres } in &self.height {
            match layer {
                Some(name) => choices
                    .heights
                    .extend(source.layers_named(name)?.map(|it| (it.name.clone(), *metres))),
                None => choices.height = *metres,
            }
        }
        Ok(choices)
    }
}

fn describe(report: &Report, args: &Args) -> String {
    let rows = report.layers.iter().map(|layer| {
        let blocks = match (layer.blocks, layer.height) {
            (_, Some(height)) => format!("yes, {height} m"),
            (Some(true), None) => "yes".to_owned(),
            (Some(false), None) => "no".to_owned(),
            (None, None) => String::new(),
        };
        vec![layer.name.to_string(), layer.contents.to_string(), blocks]
    });
    let (from, to) = (args.file.display(), args.output.display());
    let mut lines = vec![format!("Imported {from} into {to}: {}.", report.entities)];
    lines.extend(report.changes.map(|changes| format!("Since the last import: {changes}.")));
    if !report.layers.is_empty() {
        lines.push(format!("\n{}", output::table(["Layer", "Holds", "Blocks"], rows).trim_end()));
    }
    let skipped: String = report
        .skipped
        .phrases()
        .map(|phrase| format!("\n  {}", output::printable(phrase)))
        .collect();
    lines.extend((!skipped.is_empty()).then(|| format!("\nSkipped:{skipped}")));
    let notes: Vec<_> = report.notes.iter().map(output::printable).collect();
    lines.extend((!report.notes.is_empty()).then(|| format!("\n{}", notes.join("\n"))));
    lines.join("\n")
}
