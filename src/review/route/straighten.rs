//! From a way along the grid to one of few straight legs, walked as early as is safe.

use super::quest::{LEEWAY, Quest};
use crate::perception::Stance;
use crate::review::study::{Progress, Stopped, Waypoint};

/// Seconds that are not worth gaining.
const TRIFLE: f64 = 0.01;
const ROUNDS: usize = 3;

/// Every change is checked, so a safe path stays safe.
pub fn straighten(
    quest: &Quest,
    mut path: Vec<Waypoint>,
    progress: &Progress,
) -> Result<Vec<Waypoint>, Stopped> {
    for _ in 0..ROUNDS {
        let before = path.clone();
        path = shortcuts(quest, &path, progress)?;
        for leg in 0..path.len() - 1 {
            progress.check()?;
            hasten(quest, &mut path, leg);
        }
        if path == before {
            break;
        }
    }
    let mut brisk: Vec<Waypoint> = path
        .windows(2)
        .flat_map(|leg| std::iter::once(leg[0]).chain(rest(quest, leg[0], leg[1])))
        .collect();
    brisk.extend(path.last());
    // Of a wait, only the ends are needed.
    let is_needless = |index: usize| {
        index.checked_sub(1).and_then(|before| brisk.get(before..index + 2)).is_some_and(|around| {
            around[0].at == around[2].at
                && around[0].at == around[1].at
                && around[0].stance == around[1].stance
        })
    };
    Ok((0..brisk.len()).filter(|&index| !is_needless(index)).map(|index| brisk[index]).collect())
}

fn spare_seconds(quest: &Quest, from: &Waypoint, to: &Waypoint) -> f64 {
    to.time - from.time - quest.seconds_for(from.at, to.at, from.stance)
}

/// Leaves out waypoints, and keeps the times of the rest.
fn shortcuts(
    quest: &Quest,
    path: &[Waypoint],
    progress: &Progress,
) -> Result<Vec<Waypoint>, Stopped> {
    let (mut kept, mut from) = (Vec::new(), 0);
    while from + 1 < path.len() {
        progress.check()?;
        let setting_out = |to: usize| {
            let mut ways = quest.stances().iter().map(|&stance| Waypoint { stance, ..path[from] });
            ways.find(|start| {
                let has_crouched =
                    || path[from..to].iter().any(|point| point.stance == Stance::Crouching);
                (start.stance == Stance::Standing || has_crouched())
                    && spare_seconds(quest, start, &path[to]) >= -1e-9
                    && quest.is_open(start.at, path[to].at, start.stance, LEEWAY)
                    && quest.is_safe(start, &path[to])
            })
        };
        let (to, start) =
            farthest(from, path.len() - 1, setting_out).unwrap_or((from + 1, path[from]));
        kept.push(start);
        from = to;
    }
    kept.extend(path.last());
    Ok(kept)
}

/// A far place up to `last` that can be got to: the reach is halved until one can, then widened again.
pub fn farthest<T>(
    from: usize,
    last: usize,
    get_to: impl Fn(usize) -> Option<T>,
) -> Option<(usize, T)> {
    let (mut beyond, mut to) = (last + 1, last);
    let mut best = loop {
        match get_to(to) {
            Some(way) => break (to, way),
            None if to == from + 1 => return None,
            None => (beyond, to) = (to, from + ((to - from) * 2 / 3).max(1)),
        }
    };
    while best.0 + 1 < beyond {
        let middle = best.0.midpoint(beyond);
        match get_to(middle) {
            Some(way) => best = (middle, way),
            None => beyond = middle,
        }
    }
    Some(best)
}

/// Takes spare time out of a leg. What follows comes earlier too, up to a leg that takes the time on.
fn hasten(quest: &Quest, path: &mut [Waypoint], leg: usize) {
    for last in [path.len() - 1, leg + 1] {
        let mut gain = spare_seconds(quest, &path[leg], &path[leg + 1]);
        // A wait keeps a trace of its length, so that times go on rising.
        gain -= if path[leg].at == path[leg + 1].at { TRIFLE / 10.0 } else { 0.0 };
        let mut left = gain;
        while gain >= TRIFLE.min(left) && left > 1e-6 {
            let mut trial = path[leg..path.len().min(last + 2)].to_vec();
            trial[1..=last - leg].iter_mut().for_each(|point| point.time -= gain);
            if trial.windows(2).all(|pair| quest.is_safe(&pair[0], &pair[1])) {
                path[leg..leg + trial.len()].copy_from_slice(&trial);
                left -= gain;
            }
            gain = (gain / 2.0).min(left);
        }
    }
}

/// Where and when to stop, so that a slow leg becomes a wait and a walk at full speed.
fn rest(quest: &Quest, from: Waypoint, to: Waypoint) -> Option<Waypoint> {
    let spare = spare_seconds(quest, &from, &to);
    let stops = [
        Waypoint { time: from.time + spare, ..from },
        Waypoint { time: to.time - spare, at: to.at, ..from },
    ];
    let mut stops = stops.into_iter().filter(|_| spare > 5.0 * TRIFLE && from.at != to.at);
    stops.find(|stop| quest.is_safe(&from, stop) && quest.is_safe(stop, &to))
}
