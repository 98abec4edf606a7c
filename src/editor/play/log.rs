//! What happened in a run, step by step, for the timeline.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::perception::Handle;
use crate::play::{EventKind, Simulation};

/// The steps in which something turns on and off, by turns.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Switch(pub Vec<u64>);

impl Switch {
    fn set(&mut self, step: u64, on: bool) {
        if self.0.len().is_multiple_of(2) == on {
            self.0.push(step);
        }
    }

    /// When it is on, before the step `end`.
    pub fn spans(&self, end: u64) -> impl Iterator<Item = Range<u64>> {
        let spans =
            self.0.chunks(2).map(move |ends| ends[0]..ends.get(1).map_or(end, |&off| off.min(end)));
        spans.filter(|span| !span.is_empty())
    }

    /// On wherever just one of the two is.
    pub fn unlike(&self, other: &[u64]) -> Self {
        let mut flips = [&self.0[..], other].concat();
        flips.sort_unstable();
        let odd = flips.chunk_by(|a, b| a == b).filter(|same| !same.len().is_multiple_of(2));
        Self(odd.map(|same| same[0]).collect())
    }
}

/// The corners of a graph that starts at 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph(pub Vec<(u64, f32)>);

impl Graph {
    fn set(&mut self, step: u64, value: f32) {
        let (then, last) = self.0.last().map_or((None, 0.0), |&(then, last)| (Some(then), last));
        if value != last {
            let before = step.checked_sub(1).filter(|&before| Some(before) != then);
            self.0.extend(before.map(|before| (before, last)));
            self.0.push((step, value));
        }
    }

    /// Its value at a step.
    pub fn at(&self, step: u64) -> f32 {
        self.0[..self.0.partition_point(|corner| corner.0 <= step)]
            .last()
            .map_or(0.0, |corner| corner.1)
    }

    fn forget_from(&mut self, step: u64) {
        self.0.truncate(self.0.partition_point(|corner| corner.0 < step));
    }
}

/// What passed between a viewer and a target.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pair {
    pub seen: Switch,
    pub found: Switch,
    pub awareness: Graph,
    pub shots: Vec<u64>,
}

/// Its handles are those of the simulation's world.
#[derive(Debug, Default, PartialEq)]
pub struct Log {
    /// The first step that it does not hold.
    pub end: u64,
    /// By viewer and target.
    pub pairs: BTreeMap<(Handle, Handle), Pair>,
    /// How far from opaque, by camera and occluder.
    pub fades: BTreeMap<(Handle, Handle), Graph>,
}

impl Log {
    pub fn starting_at(step: u64) -> Self {
        Self { end: step, ..Self::default() }
    }

    /// Runs the simulation to the next step that is lacking, and notes that.
    pub fn extend(&mut self, simulation: &mut Simulation) {
        let step = self.end;
        simulation.seek(step);
        self.end += 1;
        for viewer in simulation.watchers() {
            for contact in simulation.contacts(viewer) {
                let pair = self.pairs.entry((viewer, contact.target)).or_default();
                pair.seen.set(step, contact.seen);
                pair.found.set(step, contact.found);
                pair.awareness.set(step, contact.awareness);
            }
        }
        for shot in simulation.events().iter().filter(|event| event.kind == EventKind::Shot) {
            self.pairs.entry((shot.viewer, shot.target)).or_default().shots.push(step);
        }
        for camera in simulation.world().cameras() {
            for (occluder, _) in simulation.fades(camera) {
                self.fades.entry((camera, occluder.entity)).or_default();
            }
        }
        for (&(camera, entity), graph) in &mut self.fades {
            graph.set(step, 1.0 - simulation.opacity(camera, entity));
        }
    }

    pub fn forget_from(&mut self, step: u64) {
        if step >= self.end {
            return;
        }
        self.end = step;
        self.pairs.retain(|_, Pair { seen, found, awareness, shots }| {
            for steps in [&mut seen.0, &mut found.0, shots] {
                steps.truncate(steps.partition_point(|&each| each < step));
            }
            awareness.forget_from(step);
            !seen.0.is_empty()
        });
        self.fades.retain(|_, graph| {
            graph.forget_from(step);
            graph.0.iter().any(|corner| corner.1 > 0.0)
        });
    }
}
