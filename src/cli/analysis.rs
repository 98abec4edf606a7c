//! What `coverage`, `route` and `audit` share: a progress bar, a picture, and parts of their reports.

use std::path::{Path, PathBuf};

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use serde_json::{Value, json};

use super::{Refusal, output, render};
use crate::export::picture::{self, Picture};
use crate::geometry::Bounds;
use crate::level::Level;
use crate::overlay::{Drawing, Mark, Overlay, Storey, Switches, Theme};
use crate::perception::World;
use crate::review::study::{Progress, Replay, Sighted};
use crate::review::words;

#[derive(clap::Args)]
pub struct PictureArgs {
    /// Also write a picture: .png or .svg
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The picture's width in pixels
    #[arg(long, default_value_t = picture::Options::default().width, value_parser = render::within(picture::WIDTHS))]
    width: u32,
    /// Which storey the picture shows, counted from 0 for the lowest
    #[arg(long, value_name = "N", default_value_t = 0)]
    storey: usize,
    /// Draw the picture on a light ground
    #[arg(long)]
    light: bool,
}

impl PictureArgs {
    /// Refuses a picture that cannot be made, before the long work.
    pub fn check(&self, level: &Level, file: &Path) -> Result<(), Refusal> {
        render::storey(level, self.storey)?;
        let Some(output) = &self.output else { return Ok(()) };
        picture::Format::of(output)?;
        render::spare_sources(level, file, output)
    }

    pub fn save(
        &self,
        level: &Level,
        topic: &str,
        note: String,
        draw: impl FnOnce(Storey) -> Vec<Drawing>,
    ) -> Result<(), Refusal> {
        let Some(output) = &self.output else { return Ok(()) };
        let options = picture::Options {
            width: self.width,
            storey: render::storey(level, self.storey)?,
            theme: if self.light { Theme::Light } else { Theme::Dark },
            switches: Switches::NONE.with(Overlay::Names, true).with(Overlay::Legend, true),
            title: if level.name.is_empty() {
                topic.into()
            } else {
                format!("{}: {}", level.name, topic.to_lowercase())
            },
            note,
            ..picture::Options::default()
        };
        let (world, drawings) = (World::lenient(level), draw(options.storey));
        let mut picture = Picture::new(
            &world,
            &picture::Options { region: region(&world, &drawings), ..options },
        );
        drawings.iter().for_each(|drawing| picture.add(drawing));
        Ok(picture.save(output)?)
    }
}

/// The level, and whatever is drawn beyond it.
fn region(world: &World, drawings: &[Drawing]) -> Option<[Vec2; 2]> {
    let bodies = world
        .entities()
        .filter(|&entity| world.view(entity).is_none())
        .filter_map(|entity| world.body(entity));
    let mut all = bodies.map(|body| body.bounds()).reduce(Bounds::union)?;
    for mark in drawings.iter().flat_map(|drawing| &drawing.marks) {
        match mark {
            Mark::Lines { segments, .. } => {
                all = all.union(Bounds::of(segments.iter().flatten().map(|end| end.as_dvec3())))
            }
            Mark::Raster(raster) => {
                let (width, size) = (
                    raster.image.width,
                    UVec2::new(raster.image.width, raster.image.height).as_vec2(),
                );
                let painted = (0..).zip(&raster.image.pixels).filter(|(_, pixel)| pixel[3] > 0);
                let places = painted.map(|(index, _)| {
                    raster.corner
                        + UVec2::new(index % width, index / width).as_vec2() / size * raster.size
                });
                all = all.union(Bounds::of(
                    places.map(|place| Vec3::new(place.x, 0.0, place.y).as_dvec3()),
                ));
            }
            _ => {}
        }
    }
    let all = all.grown(all.half().xz().max_element() * 0.04 + 1.5);
    Some([all.min, all.max].map(|corner| corner.xz().as_vec2()))
}

/// Does the work, with a bar on a terminal.
pub fn with_bar<T: Send>(label: &'static str, work: impl FnOnce(&Progress) -> T + Send) -> T {
    const LENGTH: f32 = 1000.0;
    let bar = output::progress(LENGTH as u64, label);
    Progress::attend(work, |progress| bar.set_position((progress.share() * LENGTH) as u64))
}

/// Without the digits that an estimate does not have.
pub fn rounded(value: f64) -> Value {
    format!("{value:.5e}").parse::<f64>().ok().map(|value| value + 0.0).into()
}

/// With the digits of an f32, and not those of its widening.
pub fn digits(value: f32) -> Value {
    value.to_string().parse::<f64>().ok().into()
}

pub fn point(at: Vec3) -> Value {
    at.to_array().map(digits).to_vec().into()
}

pub fn exposure_json(replay: &Replay) -> Value {
    let moment = |sighted: Sighted| json!({"t": rounded(sighted.time), "at": point(sighted.at)});
    let viewers = replay.exposures.iter().map(|exposure| {
        json!({
            "name": exposure.viewer,
            "seconds": rounded(exposure.seconds),
            "first_seen": moment(exposure.first_seen),
            "first_found": exposure.first_found.map(moment),
            "shots": exposure.shots,
        })
    });
    let found = replay.first_found().map(|(viewer, sighted)| json!({"by": viewer, "t": rounded(sighted.time), "at": point(sighted.at)}));
    json!({"seconds_seen": rounded(replay.seconds_seen), "first_found": found, "viewers": viewers.collect::<Vec<_>>()})
}

pub fn exposure_table(replay: &Replay) -> String {
    if replay.exposures.is_empty() {
        return String::new();
    }
    let moment = |sighted: Sighted| {
        format!("{} at {}", words::seconds(sighted.time), words::place(sighted.at))
    };
    let rows = replay.exposures.iter().map(|exposure| {
        let found = exposure.first_found.map_or("never".into(), moment);
        [
            exposure.viewer.to_string(),
            words::seconds(exposure.seconds),
            moment(exposure.first_seen),
            found,
            exposure.shots.to_string(),
        ]
    });
    output::table(["Viewer", "In sight", "First seen", "First found", "Shots"], rows)
}
