//! The best Venn scale and the smallest good `detail` for a level.

use std::collections::BTreeMap;
use std::fmt;

use super::{Audit, FadeScore};
use crate::level::{Level, Name, Occluders};

/// Which profiles are tuned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reach {
    /// Those that have a Venn scale or a `detail`. The exact methods need no tuning.
    #[default]
    InUse,
    /// Every one, for a game that has only the shortcuts.
    All,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    VennScale { lens: Name, scale: f32 },
    Detail { sight: Name, detail: u32 },
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::VennScale { lens, scale } => write!(out, "lens `{lens}`: Venn(scale: {scale})"),
            Self::Detail { sight, detail } => write!(out, "sight `{sight}`: detail {detail}"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tuning {
    pub changes: Vec<Change>,
}

/// Of the fades that some scale finds, the share that a tuned one may miss. Without such a limit,
/// fading nothing at all would do least harm in a dense forest.
const MOST_MISSED: f64 = 0.1;

/// Of the scales that miss little over some cameras, the one that does least harm; of several as good, the middle one.
fn best_scale(cameras: &[&[FadeScore]]) -> Option<f32> {
    let badness = |index: usize| cameras.iter().map(|scores| scores[index].badness()).sum::<f64>();
    let missed = |index: usize| cameras.iter().map(|scores| scores[index].missed).sum::<f64>();
    let scores = cameras.first()?;
    // The scales rise, so the first misses most and the last least.
    let (most, fewest) = (missed(0), missed(scores.len().checked_sub(1)?));
    let fit = || {
        (0..scores.len()).filter(|&index| missed(index) - fewest <= (most - fewest) * MOST_MISSED)
    };
    let least = fit().map(badness).fold(f64::MAX, f64::min);
    let best: Vec<usize> = fit().filter(|&index| badness(index) <= least).collect();
    match scores[*best.get(best.len() / 2)?].method {
        Occluders::Venn { scale } => Some(scale),
        _ => None,
    }
}

impl super::Comparison {
    pub fn best_scale(&self) -> Option<f32> {
        best_scale(&[&self.venn])
    }
}

impl Audit {
    /// What is not yet at its best.
    pub fn tuning(&self, reach: Reach) -> Tuning {
        let mut lenses: BTreeMap<&Name, (Occluders, Vec<&[FadeScore]>)> = BTreeMap::new();
        for camera in &self.cameras {
            if let Some(lens) = &camera.lens {
                lenses
                    .entry(lens)
                    .or_insert((camera.comparison.occluders, Vec::new()))
                    .1
                    .push(&camera.comparison.venn);
            }
        }
        let scales = lenses.into_iter().filter_map(|(lens, (method, cameras))| {
            let scale = best_scale(&cameras)?;
            let is_due = (reach == Reach::All || matches!(method, Occluders::Venn { .. }))
                && method != Occluders::Venn { scale };
            is_due.then(|| Change::VennScale { lens: lens.clone(), scale })
        });
        let details = self.fans.iter().filter_map(|fans| {
            let detail = fans.smallest_good?;
            let is_due =
                (reach == Reach::All || fans.detail.is_some()) && fans.detail != Some(detail);
            is_due.then(|| Change::Detail { sight: fans.sight.clone(), detail })
        });
        Tuning { changes: scales.chain(details).collect() }
    }
}

impl Tuning {
    /// The values suit this level alone, so a profile of a shared config is copied into it first.
    pub fn apply(&self, level: &mut Level) {
        let profiles = level.profiles();
        for change in &self.changes {
            match change {
                Change::VennScale { lens: name, scale } => {
                    if let Some(mut lens) = profiles.lenses.get(name).cloned() {
                        lens.occluders = Occluders::Venn { scale: *scale };
                        level.perception.lenses.insert(name.clone(), lens);
                    }
                }
                Change::Detail { sight: name, detail } => {
                    if let Some(mut sight) = profiles.sights.get(name).cloned() {
                        sight.cone.detail = Some(*detail);
                        level.perception.sights.insert(name.clone(), sight);
                    }
                }
            }
        }
    }
}

#[test]
fn giving_up_on_fades_is_never_best() {
    let scores = [(0.5, 0.9, 0.0), (0.8, 0.5, 5.0), (1.0, 0.02, 10.5), (1.5, 0.0, 40.0)].map(
        |(scale, missed, needless)| FadeScore {
            method: Occluders::Venn { scale },
            missed,
            needless,
        },
    );
    assert_eq!(best_scale(&[&scores]), Some(1.0));
}
