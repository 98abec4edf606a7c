//! `viewcone route`: the quickest way to a goal without being seen.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::analysis::{PictureArgs, exposure_json, exposure_table, point, rounded, with_bar};
use super::{Outcome, Status, output, values};
use crate::level::Level;
use crate::perception::Stance;
use crate::review::route::{self, Effort, Options};
use crate::review::words;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  viewcone route yard.ron --player hero --to exit --speed 3
  viewcone route yard.ron --player hero --to exit --speed 3 --crouch -o route.png
  viewcone route vault.ron --player thief --to jewel --speed 4 --cell 0.1 --json

It exits with 0 whether or not there is a route. To fail a build, expect Passable(\"hero\", \"exit\", 3.0).")]
pub struct Args {
    /// The level
    file: PathBuf,
    /// Who walks
    #[arg(long, value_name = "NAME")]
    player: String,
    /// The entity to get to
    #[arg(long, value_name = "NAME")]
    to: String,
    /// Metres a second
    #[arg(long, value_name = "V", allow_negative_numbers = true, value_parser = values::positive)]
    speed: f32,
    /// Let the player crouch, at half the speed
    #[arg(long)]
    crouch: bool,
    /// Let the player crouch, at so many metres a second
    #[arg(long, value_name = "V", allow_negative_numbers = true, value_parser = values::positive)]
    crouch_speed: Option<f32>,
    /// Metres between the places that are searched [default: 0.25, or more on a large level]
    #[arg(long, value_name = "M", allow_negative_numbers = true, value_parser = values::positive)]
    cell: Option<f32>,
    /// Print JSON instead of tables
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: PictureArgs,
}

pub fn run(args: Args) -> Outcome {
    let level = Level::load(&args.file)?;
    args.picture.check(&level, &args.file)?;
    let options = Options {
        player: args.player.into(),
        goal: args.to.into(),
        speed: args.speed,
        crouch_speed: args.crouch_speed.or(args.crouch.then_some(args.speed / 2.0)),
        effort: args.cell.map_or(Effort::Quickest, Effort::Cell),
    };
    let outcome = with_bar("Searching", |progress| route::find(&level, &options, progress))?;
    let sentence = format!(
        "`{}` to `{}` at {} m/s: {}.",
        options.player,
        options.goal,
        options.speed,
        outcome.explain()
    );
    args.picture.save(&level, "Route", crate::review::words::plain(&sentence), |_| {
        vec![outcome.drawing()]
    })?;
    if args.json {
        output::json(&report(&outcome))?;
    } else {
        output::print(
            [output::printable(sentence) + "\n", legs(&outcome), exposure_table(&outcome.replay)]
                .join("\n"),
        )?;
    }
    Ok(Status::Success)
}

fn report(outcome: &route::Outcome) -> Value {
    let waypoints = outcome.path.iter().map(|waypoint| json!({"t": waypoint.time, "at": point(waypoint.at), "crouching": waypoint.stance == Stance::Crouching}));
    let walk = json!({
        "path": waypoints.collect::<Vec<_>>(),
        "seconds": rounded(outcome.seconds()),
        "metres": rounded(outcome.metres()),
        "seconds_waiting": rounded(outcome.seconds_waiting()),
        "seconds_crouching": rounded(outcome.seconds_crouching()),
    });
    let mut report = json!({"found": outcome.found, "reason": outcome.explain(), "resolution": {"cell": outcome.cell, "seconds": outcome.horizon}, "path": []});
    let part = match (outcome.found, outcome.path.is_empty()) {
        (true, _) => &mut report,
        (false, true) => return report,
        (false, false) => {
            report["least_exposed"] = exposure_json(&outcome.replay);
            &mut report["least_exposed"]
        }
    };
    walk.as_object().into_iter().flatten().for_each(|(key, value)| part[key] = value.clone());
    report
}

fn legs(outcome: &route::Outcome) -> String {
    let Some(last) = outcome.path.last() else { return String::new() };
    let rows = outcome
        .legs()
        .map(|[from, to]| [words::seconds(from.time), words::place(from.at), from.describe(&to)]);
    output::table(
        ["Time", "At", "Then"],
        rows.chain([[words::seconds(last.time), words::place(last.at), "arrive".into()]]),
    )
}
