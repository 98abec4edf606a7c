//! An expectation with its `Not`, `At` and `During` worked out.

use std::ops::RangeInclusive;

use crate::level::{Expectation, Name};
use crate::play::{STEPS_PER_SECOND, step_at};
use crate::review::words;

/// Something that is so, or not, at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact<'a> {
    Sees { viewer: &'a Name, target: &'a Name },
    Draws { camera: &'a Name, entity: &'a Name },
    Occludes { entity: &'a Name, camera: &'a Name },
    ConeArea { viewer: &'a Name, area: f32 },
    Finds { viewer: &'a Name, target: &'a Name },
    ShootsAt { turret: &'a Name, target: &'a Name },
    Opacity { entity: &'a Name, camera: &'a Name, opacity: f32 },
    Passable { player: &'a Name, goal: &'a Name, speed: f32 },
}

/// At how many of its steps a claim must be right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Every,
    Any,
}

/// That a fact is as `wanted` at every one of some steps, or at any.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim<'a> {
    pub fact: Fact<'a>,
    pub wanted: bool,
    pub steps: RangeInclusive<u64>,
    pub extent: Extent,
    /// Whether the expectation states a time.
    pub is_timed: bool,
}

impl<'a> Claim<'a> {
    /// Times count from the start of the level, so of nested ones the innermost holds.
    pub fn of(expectation: &'a Expectation) -> Self {
        let fact = match expectation {
            Expectation::Not(inner) => return Self::of(inner).opposite(),
            Expectation::At(time, inner) => {
                return Self::of(inner).over(step_at(*time)..=step_at(*time));
            }
            Expectation::During(from, to, inner) => {
                return Self::of(inner).over(steps_between(*from, *to));
            }
            Expectation::Sees(viewer, target) => Fact::Sees { viewer, target },
            Expectation::Draws(camera, entity) => Fact::Draws { camera, entity },
            Expectation::Occludes(entity, camera) => Fact::Occludes { entity, camera },
            Expectation::ConeArea(viewer, area) => Fact::ConeArea { viewer, area: *area },
            Expectation::Finds(viewer, target) => Fact::Finds { viewer, target },
            Expectation::ShootsAt(turret, target) => Fact::ShootsAt { turret, target },
            Expectation::Opacity(entity, camera, opacity) => {
                Fact::Opacity { entity, camera, opacity: *opacity }
            }
            Expectation::Passable(player, goal, speed) => {
                Fact::Passable { player, goal, speed: *speed }
            }
        };
        Self { fact, wanted: true, steps: 0..=0, extent: Extent::Every, is_timed: false }
    }

    fn over(self, steps: RangeInclusive<u64>) -> Self {
        // A route takes in all of time by itself.
        let is_fixed = self.is_timed || matches!(self.fact, Fact::Passable { .. });
        if is_fixed { self } else { Self { steps, is_timed: true, ..self } }
    }

    #[must_use]
    pub fn opposite(self) -> Self {
        let extent = if self.extent == Extent::Every && !self.is_instant() {
            Extent::Any
        } else {
            Extent::Every
        };
        Self { wanted: !self.wanted, extent, ..self }
    }

    pub fn is_instant(&self) -> bool {
        self.steps.start() == self.steps.end()
    }

    /// Such as "`gate` does not see `hero` from 0 s to 10 s".
    pub fn describe(&self) -> String {
        let [from, to] = [self.steps.start(), self.steps.end()].map(|&step| words::time(step));
        let when = match self.extent {
            _ if !self.is_timed => String::new(),
            _ if self.is_instant() => format!(" at {from}"),
            Extent::Every => format!(" from {from} to {to}"),
            Extent::Any => format!(" at some time between {from} and {to}"),
        };
        self.fact.sentence(self.wanted) + &when
    }
}

/// The steps that lie between two times; if none does, the nearest.
fn steps_between(from: f32, to: f32) -> RangeInclusive<u64> {
    // A time that is shown with two decimals, or rounded to f32, still means its step.
    const SLACK: f64 = 0.25;
    let [start, end] = [from, to].map(|time| f64::from(time) * f64::from(STEPS_PER_SECOND));
    let steps = (start - SLACK).ceil() as u64..=(end + SLACK).floor() as u64;
    if steps.is_empty() { step_at(from)..=step_at(from) } else { steps }
}

impl<'a> Fact<'a> {
    /// Who looks, and at what. For a route: who walks, and where to.
    pub fn names(self) -> [&'a Name; 2] {
        match self {
            Self::Sees { viewer, target } | Self::Finds { viewer, target } => [viewer, target],
            Self::Draws { camera, entity }
            | Self::Occludes { entity, camera }
            | Self::Opacity { entity, camera, .. } => [camera, entity],
            Self::ConeArea { viewer, .. } => [viewer, viewer],
            Self::ShootsAt { turret, target } => [turret, target],
            Self::Passable { player, goal, .. } => [player, goal],
        }
    }

    /// Whether it depends on what went before, and not on poses alone.
    pub fn has_memory(self) -> bool {
        matches!(self, Self::Finds { .. } | Self::ShootsAt { .. } | Self::Opacity { .. })
    }

    /// The fact or its denial, in words.
    pub fn sentence(self, holds: bool) -> String {
        let (not, [subject, object]) = (if holds { "" } else { "not " }, self.names());
        let does = |verb: &str| if holds { format!("{verb}s") } else { format!("does not {verb}") };
        match self {
            Self::Sees { .. } => format!("`{subject}` {} `{object}`", does("see")),
            Self::Draws { .. } => format!("`{subject}` {} `{object}`", does("draw")),
            Self::Occludes { .. } => {
                format!("`{object}` {} the focus of `{subject}`", does("hide"))
            }
            Self::ConeArea { area, .. } => {
                format!("the cone of `{subject}` is {not}{}", words::area(area))
            }
            Self::Finds { .. } => format!("`{subject}` has {not}found `{object}`"),
            Self::ShootsAt { .. } => format!("`{subject}` has {not}shot at `{object}`"),
            Self::Opacity { opacity, .. } => {
                format!(
                    "the opacity of `{object}` for `{subject}` is {not}{}",
                    words::number(opacity, 3)
                )
            }
            Self::Passable { speed, .. } => {
                format!(
                    "`{subject}` {} reach `{object}` unseen at {speed} m/s",
                    if holds { "can" } else { "cannot" }
                )
            }
        }
    }
}
