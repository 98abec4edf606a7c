//! What a classic fan of rays loses of the exact cone, by its number of rays.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::Duration;

use super::methods::{median, time};
use crate::geometry::angle;
use crate::level::{Entity, Level, Name};
use crate::perception::{Eye, World};
use crate::play::Schedule;
use crate::review::study::{Motion, Progress, Stopped, common_period};

/// The share of the exact area that a good fan loses and invents, together, at most.
pub const GOOD_FAN: f64 = 0.01;
const DETAILS: [u32; 8] = [8, 16, 32, 64, 128, 256, 512, 1024];
/// The rays that stand for the exact cone. A prime, so that they fall between those of any fan.
const FINE_GAPS: u32 = 4093;
const MOST_VIEWERS: usize = 12;

/// How a fan of so many rays does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fan {
    pub detail: u32,
    /// The shares of the exact area that it leaves out, and that it draws though hidden.
    pub lost: f64,
    pub invented: f64,
}

impl Fan {
    pub fn is_good(&self) -> bool {
        self.lost + self.invented <= GOOD_FAN
    }
}

/// Over the viewers that have one sight, at several times.
#[derive(Clone, Debug)]
pub struct FanAudit {
    pub sight: Name,
    /// The `detail` that the sight has.
    pub detail: Option<u32>,
    /// Of the exact cone: its mean square metres, and the time that it takes.
    pub area: f64,
    pub exact_cost: Duration,
    /// Rising in detail, each with the time that it takes.
    pub fans: Vec<(Fan, Duration)>,
    /// The fewest rays that were found to be good.
    pub smallest_good: Option<u32>,
}

pub(super) fn audit(
    level: &Level,
    world: &World,
    is_preview: bool,
    progress: &Progress,
) -> Result<Vec<FanAudit>, Stopped> {
    let mut users: BTreeMap<&Name, Vec<&Entity>> = BTreeMap::new();
    for entity in &level.entities {
        entity.sight.iter().for_each(|sight| users.entry(sight).or_default().push(entity));
    }
    let users: Vec<_> = users.into_iter().collect();
    let audits = progress.map(1.0, users.len(), |index| {
        let (sight, viewers) = &users[index];
        let some = viewers.iter().step_by(viewers.len().div_ceil(if is_preview {
            2
        } else {
            MOST_VIEWERS
        }));
        let eyes: Vec<Eye> = some
            .flat_map(|viewer| eyes_of(viewer, world, if is_preview { 2 } else { 7 }))
            .collect();
        FanAudit::of(sight, &eyes)
    })?;
    Ok(audits.into_iter().flatten().collect())
}

/// The viewer's eye at so many times of its cycle.
fn eyes_of<'w>(viewer: &Entity, world: &'w World, times: u32) -> Vec<Eye<'w>> {
    let Some(eye) = world.find(&viewer.name).and_then(|viewer| world.eye(viewer)) else {
        return Vec::new();
    };
    let motion = Motion::Scheduled(Schedule::of(viewer, world));
    let Some(period) = common_period(motion.periods()) else { return vec![eye] };
    (0..times)
        .map(|count| {
            eye.clone().posed(motion.pose_at(period * f64::from(count) / f64::from(times)))
        })
        .collect()
}

/// The length of each ray of a fan, from one edge to the other.
fn lengths(eye: &Eye, detail: u32) -> Vec<f64> {
    let (fan, is_all_round) = (eye.ray_fan(detail), eye.sight().fov >= 360.0);
    let ends = &fan.outline()[usize::from(!is_all_round)..];
    ends.iter()
        .cycle()
        .take(detail as usize)
        .map(|end| end.distance(eye.position()).into())
        .collect()
}

impl FanAudit {
    fn of(sight: &Name, eyes: &[Eye]) -> Option<Self> {
        let settings = eyes.first()?.sight();
        let fine: Vec<Vec<f64>> = eyes.iter().map(|eye| lengths(eye, FINE_GAPS + 1)).collect();
        let whole: f64 =
            fine.iter().flatten().map(|length| length * length).sum::<f64>().max(f64::MIN_POSITIVE);
        let fan = |detail: u32| {
            let gap = f64::from(settings.fov) / f64::from(detail - 1);
            let sine = |share: f64| angle::sin_cos(gap * share).0;
            let rays: Vec<Vec<f64>> = eyes.iter().map(|eye| lengths(eye, detail)).collect();
            let mut fan = Fan { detail, lost: 0.0, invented: 0.0 };
            for index in 0..=FINE_GAPS {
                let place = f64::from(index) * f64::from(detail - 1) / f64::from(FINE_GAPS);
                let before = (place as usize).min(detail as usize - 2);
                let [all, past, to_come] =
                    [1.0, place - before as f64, before as f64 + 1.0 - place].map(sine);
                for (rays, fine) in rays.iter().zip(&fine) {
                    // Where the line between two rays' ends crosses this direction.
                    let (a, b) = (rays[before], rays[before + 1]);
                    let chord = if gap < 180.0 {
                        a * b * all / (a * past + b * to_come).max(f64::MIN_POSITIVE)
                    } else {
                        0.0
                    };
                    let lacking = (fine[index as usize].powi(2) - chord * chord) / whole;
                    (fan.lost, fan.invented) =
                        (fan.lost + lacking.max(0.0), fan.invented + (-lacking).max(0.0));
                }
            }
            fan
        };
        let mut details: Vec<u32> = DETAILS.into_iter().chain(settings.cone.detail).collect();
        let enough = DETAILS.into_iter().chain([2048]).find(|&detail| fan(detail).is_good());
        let smallest_good = enough.map(|mut good| {
            let mut bad = if good == DETAILS[0] { 1 } else { good / 2 };
            while bad + 1 < good {
                let middle = bad.midpoint(good);
                if fan(middle).is_good() { good = middle } else { bad = middle }
            }
            good
        });
        details.extend(smallest_good);
        details.sort_unstable();
        details.dedup();
        let cost = |work: &dyn Fn(&Eye) -> f32| {
            median(eyes.iter().take(7).map(|eye| time(|| _ = black_box(work(eye)))))
        };
        Some(Self {
            sight: sight.clone(),
            detail: settings.cone.detail,
            area: eyes.iter().map(|eye| f64::from(eye.cone().area())).sum::<f64>()
                / eyes.len() as f64,
            exact_cost: cost(&|eye| eye.cone().area()),
            fans: details
                .into_iter()
                .map(|detail| (fan(detail), cost(&|eye| eye.ray_fan(detail).area())))
                .collect(),
            smallest_good,
        })
    }
}
