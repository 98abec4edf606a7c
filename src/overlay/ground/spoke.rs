//! What is seen along one line out from under the eye.

use glam::Vec2;

use super::sampler::{Exposure, Sampler};
use crate::geometry::angle;

/// Metres to within which a change along a spoke is found.
const NEAR_ENOUGH: f32 = 0.02;

/// A stretch of a spoke with one exposure. It starts where the one before it ends.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub exposure: Exposure,
    pub end: f32,
}

#[derive(Clone, Debug)]
pub struct Spoke {
    pub bearing: f64,
    pub direction: Vec2,
    /// The last is never seen, and has no end.
    pub runs: Vec<Run>,
}

pub fn direction(bearing: f64) -> Vec2 {
    let (sin, cos) = angle::sin_cos(bearing);
    Vec2::new(cos as f32, sin as f32)
}

impl Spoke {
    /// Where its two `neighbours` agree over a stretch, their word is taken for it.
    pub fn trace(sampler: &Sampler, bearing: f64, neighbours: Option<[&Self; 2]>) -> Self {
        let mut spoke = Self { bearing, direction: direction(bearing), runs: Vec::new() };
        let rings = &sampler.rings;
        let last = rings.len() - 1;
        let mut before = None;
        for (index, &ring) in rings.iter().enumerate() {
            let (inner, outer) = (rings[index.saturating_sub(1)], rings[last.min(index + 1)]);
            let agreed = neighbours.and_then(|[a, b]| {
                a.throughout(inner, outer).filter(|&one| b.throughout(inner, outer) == Some(one))
            });
            let known = if index == last { Some(Exposure::Never) } else { agreed };
            let exposure = known.unwrap_or_else(|| spoke.sample(sampler, ring));
            if let Some(before) = before.replace((ring, exposure)) {
                spoke.narrow(sampler, before, (ring, exposure));
            }
        }
        spoke.runs.push(Run { exposure: Exposure::Never, end: f32::INFINITY });
        spoke
    }

    fn sample(&self, sampler: &Sampler, distance: f32) -> Exposure {
        sampler.exposure(sampler.hub + self.direction * distance)
    }

    /// Ends a run at each change between two samples.
    fn narrow(&mut self, sampler: &Sampler, inner: (f32, Exposure), outer: (f32, Exposure)) {
        let middle = inner.0.midpoint(outer.0);
        if inner.1 == outer.1 {
        } else if outer.0 - inner.0 <= sampler.coarseness * NEAR_ENOUGH.max(middle / 2000.0) {
            self.runs.push(Run { exposure: inner.1, end: middle });
        } else {
            let middle = (middle, self.sample(sampler, middle));
            self.narrow(sampler, inner, middle);
            self.narrow(sampler, middle, outer);
        }
    }

    fn throughout(&self, from: f32, to: f32) -> Option<Exposure> {
        self.runs
            .iter()
            .find(|run| run.end > from)
            .filter(|run| run.end >= to)
            .map(|run| run.exposure)
    }

    /// Whether the two have the same exposures in the same order, so that their runs can be joined up.
    pub fn matches(&self, other: &Self) -> bool {
        self.runs.iter().map(|run| run.exposure).eq(other.runs.iter().map(|run| run.exposure))
    }

    /// The distances at which its exposure changes.
    pub fn changes(&self) -> impl Iterator<Item = f32> {
        self.runs[..self.runs.len() - 1].iter().map(|run| run.end)
    }

    /// The stretches over which the two differ, with the exposure of each.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = ([f32; 2], [Exposure; 2])> {
        let (mut mine, mut theirs, mut from) = (0, 0, 0.0);
        let stretches = std::iter::from_fn(move || {
            let (a, b) = (self.runs.get(mine)?, other.runs.get(theirs)?);
            let to = a.end.min(b.end);
            (mine, theirs) = (mine + usize::from(a.end == to), theirs + usize::from(b.end == to));
            Some(([std::mem::replace(&mut from, to), to], [a.exposure, b.exposure]))
        });
        stretches.filter(|(_, [a, b])| a != b)
    }
}
