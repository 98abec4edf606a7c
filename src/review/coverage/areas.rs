//! Areas that are finer than the grid.
//!
//! Wherever neighbours differ in who watches them, both are quartered and each quarter is sampled at
//! a scattered point, which no edge can line up with. That goes on, along the edge and ever finer,
//! until the expected error of every viewer's area is small.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, IVec2, Vec2, Vec3Swizzles};

use super::{Contribution, Patch};
use crate::perception::Stance;
use crate::review::study::{Floors, Progress, Stage, Stopped};

/// The standard error that is good enough, as a share of a viewer's area.
const TOLERANCE: f64 = 0.003;
/// The standard error of one scattered sample in a square that an edge crosses, as a share of the square.
const SAMPLE_ERROR: f64 = 0.3;
const FINEST: f64 = 0.002;
const MOST_SAMPLES: usize = 600_000;
const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// Who watches a place: floors from the top down, each with a watcher.
type Label = Vec<(u8, u32)>;

/// A grid cell that has been halved `depth` times each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Square {
    depth: u8,
    place: [i64; 2],
}

impl Square {
    fn beside(self, side: IVec2) -> Self {
        Self {
            place: [self.place[0] + i64::from(side.x), self.place[1] + i64::from(side.y)],
            ..self
        }
    }

    fn parent(self) -> Option<Self> {
        Some(Self { depth: self.depth.checked_sub(1)?, place: self.place.map(|axis| axis >> 1) })
    }

    fn quarters(self) -> [Self; 4] {
        [0, 1, 2, 3].map(|quarter| Self {
            depth: self.depth + 1,
            place: [self.place[0] * 2 + (quarter & 1), self.place[1] * 2 + (quarter >> 1)],
        })
    }

    /// A point of the unit square that depends on nothing but the square.
    fn scatter(self) -> DVec2 {
        let mix = |state: u64, value: u64| {
            let state = (state ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (state ^ (state >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32)
        };
        let bits = mix(mix(mix(1, self.depth.into()), self.place[0] as u64), self.place[1] as u64);
        DVec2::new((bits >> 32) as f64, f64::from(bits as u32)) / (f64::from(u32::MAX) + 1.0)
    }
}

pub struct Survey<'a> {
    stage: &'a Stage,
    stance: Stance,
    patches: &'a Floors<Patch>,
    /// Every square that is finer than the grid.
    labels: BTreeMap<Square, Label>,
    quartered: BTreeSet<Square>,
    watched: f64,
    viewers: Vec<Contribution>,
}

impl<'a> Survey<'a> {
    pub fn new(stage: &'a Stage, stance: Stance, patches: &'a Floors<Patch>) -> Self {
        let viewers = stage.watchers.iter().map(|watcher| Contribution {
            name: watcher.name.clone(),
            area: 0.0,
            alone: 0.0,
        });
        let mut survey = Self {
            stage,
            stance,
            patches,
            labels: BTreeMap::new(),
            quartered: BTreeSet::new(),
            watched: 0.0,
            viewers: viewers.collect(),
        };
        patches.items.iter().for_each(|patch| {
            survey.count(patch.viewers.iter().copied(), patches.grid.cell.powi(2))
        });
        survey
    }

    /// The watched area, and each viewer's.
    pub fn finish(mut self) -> (f64, Vec<Contribution>) {
        for viewer in &mut self.viewers {
            (viewer.area, viewer.alone) = (viewer.area.max(0.0), viewer.alone.max(0.0));
        }
        (self.watched.max(0.0), self.viewers)
    }

    pub fn refine(&mut self, progress: &Progress) -> Result<(), Stopped> {
        let grid = self.patches.grid;
        let viewers_of = |cell: usize| self.patches.column(cell).iter().map(|patch| &patch.viewers);
        let is_edge = |&cell: &usize| {
            let mut beside = SIDES.iter().filter_map(|&side| grid.index(grid.place(cell) + side));
            beside.any(|other| !viewers_of(cell).eq(viewers_of(other)))
        };
        let square =
            |cell: usize| Square { depth: 0, place: grid.place(cell).to_array().map(i64::from) };
        let mut finest: Vec<Square> = (0..grid.len()).filter(is_edge).map(square).collect();
        let mut unsettled = vec![true; self.viewers.len()];
        for depth in 0.. {
            let mut due = self.seeds(depth, &unsettled);
            finest
                .iter()
                .for_each(|&square| self.add_disputes(square, depth, &unsettled, &mut due));
            finest.clear();
            let mut share = 0.6;
            while !due.is_empty() && self.labels.len() < MOST_SAMPLES {
                let quarters =
                    self.quarter(std::mem::take(&mut due), std::mem::take(&mut share), progress)?;
                quarters
                    .iter()
                    .for_each(|&square| self.add_disputes(square, depth, &unsettled, &mut due));
                finest.extend(quarters.into_iter().filter(|square| square.depth > depth));
            }
            self.settle(&finest, self.side(depth + 1), &mut unsettled);
            if !unsettled.contains(&true)
                || self.side(depth + 1) <= FINEST
                || self.labels.len() >= MOST_SAMPLES
            {
                break;
            }
        }
        Ok(())
    }

    fn side(&self, depth: u8) -> f64 {
        self.patches.grid.cell / (1_u64 << depth) as f64
    }

    /// A view that is smaller or thinner than a cell is found along its viewer's gaze.
    fn seeds(&self, depth: u8, unsettled: &[bool]) -> BTreeSet<Square> {
        let watchers =
            self.stage.watchers.iter().zip(unsettled).filter(|&(_, &unsettled)| unsettled);
        let places =
            watchers.flat_map(|(watcher, _)| watcher.gaze(watcher.reach.half().min_element()));
        let square = |place: DVec2| Square {
            depth,
            place: ((place - self.patches.grid.corner) / self.side(depth))
                .floor()
                .as_i64vec2()
                .to_array(),
        };
        places
            .filter_map(|place| self.leaf(square(place.xz())))
            .filter(|leaf| !self.quartered.contains(leaf))
            .collect()
    }

    /// The square itself, or the one round it that has been sampled. `None` beyond the grid.
    fn leaf(&self, square: Square) -> Option<Square> {
        match square.parent() {
            Some(parent) if !self.quartered.contains(&parent) => self.leaf(parent),
            Some(_) => Some(square),
            None => self.cell(square).map(|_| square),
        }
    }

    fn cell(&self, square: Square) -> Option<usize> {
        self.patches.grid.index(IVec2::from(square.place.map(|axis| axis as i32)))
    }

    fn label(&self, leaf: Square) -> Label {
        let Some(cell) = self.cell(leaf).filter(|_| leaf.depth == 0) else {
            return self.labels[&leaf].clone();
        };
        let floors = (0..).zip(self.patches.column(cell));
        floors
            .flat_map(|(floor, patch)| patch.viewers.iter().map(move |&viewer| (floor, viewer)))
            .collect()
    }

    /// Visits each neighbour with each watcher that has one of the two and not the other.
    fn each_difference(&self, square: Square, mut visit: impl FnMut(Square, usize)) {
        let own = self.label(square);
        let beside = SIDES.iter().filter_map(|&side| self.leaf(square.beside(side)));
        for other in beside.filter(|other| !self.quartered.contains(other)) {
            let theirs = self.label(other);
            let differing = own
                .iter()
                .filter(|entry| !theirs.contains(entry))
                .chain(theirs.iter().filter(|entry| !own.contains(entry)));
            differing.for_each(|&(_, viewer)| visit(other, viewer as usize));
        }
    }

    fn add_disputes(
        &self,
        square: Square,
        depth: u8,
        unsettled: &[bool],
        due: &mut BTreeSet<Square>,
    ) {
        self.each_difference(square, |other, viewer| {
            if unsettled[viewer] {
                due.extend([square, other].into_iter().filter(|square| square.depth <= depth));
            }
        });
    }

    fn quarter(
        &mut self,
        squares: BTreeSet<Square>,
        share: f32,
        progress: &Progress,
    ) -> Result<Vec<Square>, Stopped> {
        let quarters: Vec<Square> = squares.iter().flat_map(|square| square.quarters()).collect();
        let labels = progress.map(share, quarters.len(), |index| {
            let square = quarters[index];
            let place = DVec2::from(square.place.map(|axis| axis as f64)) + square.scatter();
            self.sample((self.patches.grid.corner + place * self.side(square.depth)).as_vec2())
        })?;
        for &square in &squares {
            self.count_label(&self.label(square), -self.side(square.depth).powi(2));
        }
        for (&square, label) in quarters.iter().zip(labels) {
            self.count_label(&label, self.side(square.depth).powi(2));
            self.labels.insert(square, label);
        }
        self.quartered.extend(squares);
        Ok(quarters)
    }

    fn sample(&self, place: Vec2) -> Label {
        let (stage, mut label) = (self.stage, Label::new());
        for (floor, spot) in (0..).zip(stage.spots(place, self.stance)) {
            let figure = spot.figure(&stage.subject.figure);
            let watchers = (0..).zip(&stage.watchers).filter(|(_, watcher)| {
                watcher.ever_sees(&stage.world, spot.feet, &figure, self.stance)
            });
            label.extend(watchers.map(|(viewer, _)| (floor, viewer)));
        }
        label
    }

    fn count_label(&mut self, label: &Label, area: f64) {
        label
            .chunk_by(|a, b| a.0 == b.0)
            .for_each(|floor| self.count(floor.iter().map(|&(_, viewer)| viewer), area));
    }

    fn count(&mut self, viewers: impl ExactSizeIterator<Item = u32>, area: f64) {
        let count = viewers.len();
        self.watched += if count > 0 { area } else { 0.0 };
        for viewer in viewers {
            self.viewers[viewer as usize].area += area;
            self.viewers[viewer as usize].alone += if count == 1 { area } else { 0.0 };
        }
    }

    fn settle(&self, finest: &[Square], side: f64, unsettled: &mut [bool]) {
        let mut edges = vec![0.0_f64; unsettled.len()];
        finest
            .iter()
            .for_each(|&square| self.each_difference(square, |_, viewer| edges[viewer] += 0.5));
        for ((unsettled, edges), viewer) in unsettled.iter_mut().zip(edges).zip(&self.viewers) {
            *unsettled &= SAMPLE_ERROR * side * side * edges.sqrt()
                >= TOLERANCE * (viewer.area - side * side);
        }
    }
}
