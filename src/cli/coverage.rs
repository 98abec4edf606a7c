//! `viewcone coverage`: where, how often and by whom a player would be seen.

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;

use glam::Vec3;
use serde_json::{Value, json};

use super::analysis::{PictureArgs, exposure_json, exposure_table, point, rounded, with_bar};
use super::{Outcome, Refusal, Status, output, values};
use crate::level::Level;
use crate::perception::Stance;
use crate::review::coverage::{Coverage, Lane, Map, Resolution, Watch};
use crate::review::study::{Progress, Stage, Stopped, Subject};
use crate::review::words;

/// A table lists so many blind spots at most.
const LISTED: usize = 10;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  viewcone coverage yard.ron -o heat.png
  viewcone coverage yard.ron --crouching --map blind -o blind.svg
  viewcone coverage yard.ron --at 4,0,-2 --json
  viewcone coverage lanes.ron --lane creep
  viewcone coverage yard.ron --via -8,0,6 --via 0,0,0 --via 9,0,-7 --speed 2")]
pub struct Args {
    /// The level
    file: PathBuf,
    /// Print JSON instead of tables
    #[arg(long)]
    json: bool,
    /// Whose body is looked for [default: the first player]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Metres along a cell's side [default: 0.25, or more on a large level]
    #[arg(long, value_name = "M", allow_negative_numbers = true, value_parser = values::positive)]
    cell: Option<f32>,
    /// Count only so many seconds from the start [default: the whole cycle]
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = values::duration)]
    seconds: Option<f32>,
    /// Take a crouching player for the picture, the spot and the lanes
    #[arg(long)]
    crouching: bool,
    /// Also tell who watches this spot when
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::point)]
    at: Option<Vec3>,
    /// Walk this entity's patrol as a lane [default: every player that has one]
    #[arg(long, value_name = "NAME")]
    lane: Vec<String>,
    /// Walk a path through this point; give it once for each point
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::point)]
    via: Vec<Vec3>,
    /// Metres a second along that path
    #[arg(long, value_name = "V", default_value_t = 2.0, allow_negative_numbers = true, value_parser = values::positive)]
    speed: f32,
    /// What the picture shows
    #[arg(long, value_enum, default_value_t)]
    map: Map,
    #[command(flatten)]
    picture: PictureArgs,
}

pub fn run(args: Args) -> Outcome {
    if args.via.len() == 1 {
        return Err(Refusal::new("a path needs at least two points: give --via again"));
    }
    let level = Level::load(&args.file)?;
    args.picture.check(&level, &args.file)?;
    let stance = if args.crouching { Stance::Crouching } else { Stance::Standing };
    let subject = Subject::of(&level, args.player.as_deref())?;
    let lanes = with_bar("Lanes", |progress| args.lanes(&level, stance, progress))?;
    let stage = Arc::new(Stage::empty(&level, subject, args.seconds.map(f64::from)));
    let resolution = args.cell.map_or(Resolution::Usual, Resolution::Cell);
    let survey = |label, stance| {
        with_bar(label, |progress| Coverage::on(stage.clone(), stance, resolution, progress))
    };
    let (standing, crouching) =
        (survey("Standing", Stance::Standing)?, survey("Crouching", Stance::Crouching)?);
    let shown = if args.crouching { &crouching } else { &standing };
    let watch = args.at.map(|at| watch_at(shown, at)).transpose()?;

    let note = format!("{stance:?}, over {}. {}.", words::seconds(stage.cycle), shown.summary());
    let drawings = |storey| {
        [shown.drawing(args.map, None, storey)]
            .into_iter()
            .chain(lanes.iter().map(Lane::drawing))
            .collect()
    };
    args.picture.save(&level, "Coverage", note, drawings)?;
    if args.json {
        let mut report = coverage_json(&standing);
        report["cell"] = standing.patches.grid.cell.into();
        report["cycle"] = rounded(stage.cycle);
        report["crouching"] = coverage_json(&crouching);
        report["lanes"] = lanes.iter().map(lane_json).collect();
        report["spot"] = watch.as_ref().map(watch_json).into();
        output::json(&report)?;
    } else {
        let parts = [tables(&standing, &crouching), blind_table(shown)];
        let parts = parts
            .into_iter()
            .chain(watch.as_ref().map(watch_table))
            .chain(lanes.iter().map(lane_table));
        output::print(parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n"))?;
    }
    Ok(Status::Success)
}

impl Args {
    fn lanes(
        &self,
        level: &Level,
        stance: Stance,
        progress: &Progress,
    ) -> Result<Vec<Lane>, Stopped> {
        if self.lane.is_empty() && self.via.is_empty() {
            return Lane::all(level, stance, progress);
        }
        let player = self.player.as_deref();
        let drawn = (!self.via.is_empty())
            .then(|| Lane::drawn(level, player, &self.via, self.speed, stance, progress));
        self.lane
            .iter()
            .map(|name| Lane::of_patrol(level, name, player, stance, progress))
            .chain(drawn)
            .collect()
    }
}

fn watch_at(coverage: &Coverage, at: Vec3) -> Result<Watch, Refusal> {
    let spot = coverage.stage.spot_at(at, coverage.stance).ok_or_else(|| {
        Refusal::new(format!(
            "nobody can stand at {}: it is inside a body, or has no floor",
            words::place(at)
        ))
    })?;
    Ok(coverage.stage.watch_of(spot, coverage.stance, &Progress::default())?)
}

fn coverage_json(coverage: &Coverage) -> Value {
    let viewers = coverage.viewers.iter().map(|viewer| json!({"name": viewer.name, "area": rounded(viewer.area), "alone": rounded(viewer.alone)}));
    let spots = coverage
        .blind_spots
        .iter()
        .map(|spot| json!({"area": rounded(spot.area), "at": point(spot.at)}));
    json!({
        "watched_area": rounded(coverage.watched_area),
        "always_watched_area": rounded(coverage.always_watched_area),
        "floor_area": rounded(coverage.floor_area),
        "blind_area": rounded(coverage.blind_area),
        "viewers": viewers.collect::<Vec<_>>(),
        "blind_spots": spots.collect::<Vec<_>>(),
    })
}

fn lane_json(lane: &Lane) -> Value {
    let mut report = exposure_json(&lane.replay);
    report["name"] = json!(lane.name);
    report["seconds"] = rounded(lane.seconds());
    report
}

fn watch_json(watch: &Watch) -> Value {
    let viewers = watch.viewers.iter().map(|(name, times)| {
        json!({"name": name, "times": times.iter().map(|span| [span.from, span.to].map(rounded)).collect::<Vec<_>>()})
    });
    json!({
        "at": point(watch.at),
        "share": rounded(watch.share()),
        "longest_safe": rounded(watch.longest_safe()),
        "viewers": viewers.collect::<Vec<_>>(),
    })
}

fn tables(standing: &Coverage, crouching: &Coverage) -> String {
    let row = |name: &str, area: fn(&Coverage) -> f64| {
        [name.into(), words::rough_area(area(standing)), words::rough_area(area(crouching))]
    };
    let areas = [
        row("Watched at some time", |coverage| coverage.watched_area),
        row("Watched all the time", |coverage| coverage.always_watched_area),
        row("Floor of the level", |coverage| coverage.floor_area),
        row("Of that, never watched", |coverage| coverage.blind_area),
    ];
    let mut text = format!("{}.\n\n", standing.basis());
    text += &output::table(["Area", "Standing", "Crouching"], areas);
    let viewers = standing.viewers.iter().zip(&crouching.viewers).map(|(upright, low)| {
        std::iter::once(upright.name.to_string())
            .chain([upright.area, upright.alone, low.area, low.alone].map(words::rough_area))
    });
    if standing.viewers.is_empty() {
        _ = writeln!(
            text,
            "\nNo viewer looks for the layer `{}`.",
            output::printable(&standing.stage.subject.layer)
        );
    } else {
        _ = write!(
            text,
            "\n{}",
            output::table(["Viewer", "Standing", "Alone", "Crouching", "Alone"], viewers)
        );
    }
    text
}

fn blind_table(coverage: &Coverage) -> String {
    let spots = &coverage.blind_spots;
    if spots.is_empty() {
        return String::new();
    }
    let stance = if coverage.stance == Stance::Crouching { "crouching" } else { "standing" };
    let rows =
        spots.iter().take(LISTED).map(|spot| [words::place(spot.at), words::rough_area(spot.area)]);
    let more = (spots.len() > LISTED).then(|| {
        [
            format!("{} smaller", spots.len() - LISTED),
            words::rough_area(spots[LISTED..].iter().map(|spot| spot.area).sum()),
        ]
    });
    output::table([format!("Blind spot, {stance}"), "Area".into()], rows.chain(more))
}

fn watch_table(watch: &Watch) -> String {
    let rows = watch.viewers.iter().map(|(name, times)| {
        let spans = times.iter().take(4).map(|span| {
            format!("{} to {}", words::number(span.from as f32, 1), words::seconds(span.to))
        });
        let spans: Vec<String> =
            spans.chain((times.len() > 4).then(|| format!("{} more", times.len() - 4))).collect();
        [name.to_string(), words::seconds(times.seconds()), spans.join(", ")]
    });
    let table = if watch.viewers.is_empty() {
        String::new()
    } else {
        output::table(["Viewer", "In sight", "When"], rows)
    };
    format!("{} is {}.\n{table}", words::place(watch.at), watch.summary())
}

fn lane_table(lane: &Lane) -> String {
    let name = lane.name.as_ref().map_or("The path".into(), |name| format!("The lane of `{name}`"));
    format!(
        "{}\n{}",
        output::printable(format!("{name} {}.", lane.summary())),
        exposure_table(&lane.replay)
    )
}
