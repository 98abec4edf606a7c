use glam::Vec3;

use super::eclipse::Eclipse;
use crate::perception::Stance;
use crate::review::study::{Canvas, Span, Spans, Spot, Stage};

/// How one cell of one floor is watched.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    pub spot: Spot,
    /// The share of the time for which anybody watches it.
    pub share: f32,
    /// The most seconds for which nobody does; infinite if nobody ever does.
    pub longest_safe: f32,
    /// The places among the stage's watchers of those who ever do.
    pub viewers: Box<[u32]>,
}

impl Patch {
    pub(super) fn new(stage: &Stage, spot: Spot, stance: Stance, eclipses: &[Eclipse]) -> Self {
        let figure = spot.figure(&stage.subject.figure);
        let eclipses = || eclipses.iter().filter(|eclipse| eclipse.floor == spot.feet.y);
        let mut watches: Vec<(u32, f64, Spans)> = Vec::new();
        for (number, watcher) in
            (0..).zip(&stage.watchers).filter(|(_, watcher)| watcher.may_reach(spot.feet, &figure))
        {
            let (mut period, mut times) =
                (watcher.period, watcher.times(&stage.world, spot.feet, &figure, stance));
            let mut hidden = eclipses()
                .filter(|eclipse| eclipse.watcher == number)
                .map(|eclipse| eclipse.span)
                .peekable();
            if hidden.peek().is_some() {
                (period, times) =
                    (stage.cycle, times.repeated(period, stage.cycle).without(hidden, stage.cycle));
            }
            if !times.is_empty() {
                watches.push((number, period, times));
            }
        }
        let (share, longest_safe) = match &watches[..] {
            [] => (0.0, f64::INFINITY),
            // Of one viewer, one period tells all, as long as the cycle does not cut its last short.
            [(_, period, times)] if stage.cycle >= 50.0 * period => {
                (times.seconds() / period, longest_gap(times, *period))
            }
            _ => {
                let repeated: Vec<Spans> = watches
                    .iter()
                    .map(|(_, period, times)| times.repeated(*period, stage.cycle))
                    .collect();
                let times = Spans::union(repeated.iter().flat_map(|times| times.iter().copied()));
                (times.seconds() / stage.cycle, longest_gap(&times, stage.cycle))
            }
        };
        let viewers = watches.iter().map(|&(number, ..)| number).collect();
        Self { spot, share: share as f32, longest_safe: longest_safe as f32, viewers }
    }

    pub fn is_blind(&self) -> bool {
        self.viewers.is_empty()
    }

    pub fn is_always_watched(&self) -> bool {
        self.longest_safe == 0.0
    }
}

impl Canvas for Patch {
    fn feet(&self) -> Vec3 {
        self.spot.feet
    }
}

/// The gap at the end of a cycle runs on into that at the start of the next.
pub(super) fn longest_gap(times: &Spans, cycle: f64) -> f64 {
    let (Some(first), Some(last)) = (times.first(), times.last()) else { return f64::INFINITY };
    let across_the_end = first.from + (cycle - last.to);
    times
        .gaps(cycle)
        .iter()
        .map(Span::seconds)
        .fold(if across_the_end > 1e-6 { across_the_end } else { 0.0 }, f64::max)
}
