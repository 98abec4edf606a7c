use glam::Vec3;

use crate::perception::{Blocker, World};

/// Whether a viewer sees a target, and why.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// Why it is seen or not, and by how much it failed.
    pub reason: Reason,
    /// The share of the body's silhouette that shows, 0 to 1. For `detect: Centre`, either 0 or 1.
    pub exposure: f32,
    /// Metres from the eye to the target's centre.
    pub distance: f32,
    /// Degrees between the facing and the target's centre.
    pub angle: f32,
    /// The point of the target that the verdict is about: one that shows, if any does.
    pub point: Vec3,
    /// Where the sight line towards that point ends: at the point, or at its blocker.
    pub line_end: Vec3,
}

/// Why a target is seen or not.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// It is seen, in that zone.
    Seen(Zone),
    /// It is too far away.
    OutOfRange {
        /// By how much.
        metres: f32,
    },
    /// It is too far to the side, above or below.
    OutOfFov {
        /// By how much.
        degrees: f32,
    },
    /// Something is in the way.
    Blocked {
        /// The first thing that the sight line meets.
        by: Blocker,
        /// How far short of the target the line ends.
        metres: f32,
    },
    /// Part of it shows, but less than the sight's `min_exposure`.
    TooLittleShows {
        /// The share of the body that is lacking.
        share: f32,
        /// What hides the rest, unless the rest is just out of view.
        by: Option<Blocker>,
    },
}

/// The part of a sight that holds a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Zone {
    /// Within `fov` and `range`.
    Main,
    /// Within `close`.
    Close,
    /// Within `peripheral` alone.
    Peripheral,
}

impl Verdict {
    /// Whether the target is seen.
    pub fn is_seen(&self) -> bool {
        matches!(self.reason, Reason::Seen(_))
    }

    /// What is in the way, if that is the reason.
    pub fn blocker(&self) -> Option<Blocker> {
        match self.reason {
            Reason::Blocked { by, .. } => Some(by),
            Reason::TooLittleShows { by, .. } => by,
            _ => None,
        }
    }

    /// The reason in words, such as "0.4 m out of range".
    pub fn explain(&self, world: &World) -> String {
        let shows = figure(self.exposure * 100.0, 0);
        match self.reason {
            Reason::Seen(zone) => {
                let zone = match zone {
                    Zone::Main => "",
                    Zone::Close => " in the close zone",
                    Zone::Peripheral => " in the peripheral zone",
                };
                let part = if self.exposure < 1.0 {
                    format!(", {shows} % exposed")
                } else {
                    String::new()
                };
                format!("seen at {} m{zone}{part}", figure(self.distance, 1))
            }
            Reason::OutOfRange { metres } => format!("{} m out of range", figure(metres, 1)),
            Reason::OutOfFov { degrees } => {
                format!("{}° outside the field of view", figure(degrees, 1))
            }
            Reason::Blocked { by: Blocker::Ground, .. } => "blocked by the ground".into(),
            Reason::Blocked { by, .. } => format!("blocked by `{}`", by.name(world)),
            Reason::TooLittleShows { share, .. } => {
                format!(
                    "only {shows} % exposed, of the {} % needed",
                    figure((self.exposure + share) * 100.0, 0)
                )
            }
        }
    }
}

/// With at least that many decimals, and enough that a near miss does not read as 0.
fn figure(value: f32, decimals: i32) -> String {
    let decimals = (decimals..4)
        .find(|&decimals| value == 0.0 || value >= 0.1_f32.powi(decimals))
        .unwrap_or(4);
    format!("{value:.*}", decimals as usize)
}
