//! The report on one eye, which `inspect` and `probe` share.

use glam::Vec3;
use serde::Serialize;

use super::output;
use crate::perception::{Eye, Reason, Verdict, World};

#[derive(Serialize)]
pub struct Viewer<'w> {
    name: &'w str,
    eye: Vec3,
    forward: Vec3,
    cone_area: f32,
    outline: Vec<Vec3>,
    targets: Vec<Target<'w>>,
}

#[derive(Serialize)]
struct Target<'w> {
    name: &'w str,
    seen: bool,
    reason: &'static str,
    by: Option<&'w str>,
    /// Metres, degrees or a share, as suits the reason.
    missed_by: Option<f32>,
    exposure: f32,
    distance: f32,
    angle: f32,
    explanation: String,
}

impl<'w> Viewer<'w> {
    pub fn new(name: &'w str, eye: &Eye, world: &'w World) -> Self {
        let cone = eye.cone();
        let targets = eye.targets().filter_map(|target| {
            Some(Target::new(world.name(target)?, &eye.verdict(target)?, world))
        });
        Self {
            name,
            eye: eye.position(),
            forward: eye.forward(),
            cone_area: cone.area(),
            outline: cone.outline().to_vec(),
            targets: targets.collect(),
        }
    }
}

impl<'w> Target<'w> {
    fn new(name: &'w str, verdict: &Verdict, world: &'w World) -> Self {
        let (reason, missed_by) = match verdict.reason {
            Reason::Seen(_) => ("seen", None),
            Reason::OutOfRange { metres } => ("out_of_range", Some(metres)),
            Reason::OutOfFov { degrees } => ("out_of_fov", Some(degrees)),
            Reason::Blocked { metres, .. } => ("blocked", Some(metres)),
            Reason::TooLittleShows { share, .. } => ("too_little_shows", Some(share)),
        };
        Self {
            name,
            seen: verdict.is_seen(),
            reason,
            by: verdict.blocker().map(|blocker| blocker.name(world)),
            missed_by,
            exposure: verdict.exposure,
            distance: verdict.distance,
            angle: verdict.angle,
            explanation: verdict.explain(world),
        }
    }
}

/// One row for each viewer and target.
pub fn table(viewers: &[Viewer]) -> String {
    let mut rows = Vec::new();
    for viewer in viewers {
        let area = format!("{:.2} m²", viewer.cone_area);
        let mut row = |target: &str, seen: &str, why: &str| {
            rows.push([viewer.name, &area, target, seen, why].map(String::from))
        };
        for target in &viewer.targets {
            row(target.name, if target.seen { "yes" } else { "no" }, &target.explanation);
        }
        if viewer.targets.is_empty() {
            row("-", "-", "nothing is on its target layers");
        }
    }
    output::table(["VIEWER", "CONE", "TARGET", "SEEN", "WHY"], rows)
}
