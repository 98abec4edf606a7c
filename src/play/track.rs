//! Reading and growing recorded movement.

use super::{seconds_at, step_at};
use crate::geometry::angle;
use crate::level::{Key, Pose, State};

/// Metres and degrees by which [`simplified`] keys may stray.
const STRAY: (f32, f64) = (1e-4, 1e-3);

/// A key for a step.
pub fn key(step: u64, pose: Option<Pose>, state: State) -> Key {
    Key { t: seconds_at(step) as f32, pose, state }
}

/// How the keys have their entity at a step.
pub fn sample(keys: &[Key], step: u64) -> Key {
    match keys.split_at(keys.partition_point(|key| step_at(key.t) <= step)) {
        ([], _) => key(step, None, State::Usual),
        ([.., last], []) => key(step, last.pose, last.state),
        ([.., before], [after, ..]) => between(before, after, step),
    }
}

fn between(before: &Key, after: &Key, step: u64) -> Key {
    let (from, to) = (step_at(before.t), step_at(after.t));
    let pose = match (before.pose, after.pose) {
        (Some(a), Some(b)) if from < step && step < to => {
            let share = (step - from) as f64 / (to - from) as f64;
            let turned = |a: f32, b: f32| (f64::from(a) + turn(a, b) * share) as f32;
            let start = a.at.as_dvec3();
            Some(Pose {
                at: (start + (b.at.as_dvec3() - start) * share).as_vec3(),
                yaw: turned(a.yaw, b.yaw),
                pitch: turned(a.pitch, b.pitch),
                roll: turned(a.roll, b.roll),
            })
        }
        _ => before.pose,
    };
    key(step, pose, before.state)
}

fn turn(from: f32, to: f32) -> f64 {
    angle::wrap(f64::from(to) - f64::from(from))
}

/// Makes the entity jump to the key at its step, in place of whatever came from then on.
/// Up to that step it moves as it did.
pub fn append(keys: &mut Vec<Key>, next: Key) {
    let step = step_at(next.t);
    let before = step.checked_sub(1).map(|before| sample(keys, before));
    keys.truncate(keys.partition_point(|key| step_at(key.t) < step));
    let is_unchanged = |key: &Key| (key.pose, key.state) == (next.pose, next.state);
    if let Some(before) = before.filter(|before| before.pose.is_some())
        && keys.last().is_some_and(|last| step_at(last.t) + 1 < step)
        && !(is_unchanged(&before) && keys.last().is_some_and(is_unchanged))
    {
        keys.push(before);
    }
    if !keys.last().is_some_and(is_unchanged) {
        keys.push(next);
    }
}

/// The keys that matter from one step to another, without those that lie on the way between their neighbours.
pub fn simplified(keys: &[Key], from: u64, to: u64) -> Vec<Key> {
    let inside = keys.iter().filter(|key| (from + 1..to).contains(&step_at(key.t)));
    let mut all = vec![sample(keys, from)];
    all.extend(inside);
    all.extend((to > from).then(|| sample(keys, to)));

    let mut kept = vec![all[0]];
    let mut start = 0;
    while start + 1 < all.len() {
        let fits = |end: usize| {
            end < all.len()
                && all[start + 1..end]
                    .iter()
                    .all(|key| is_near(key, &between(&all[start], &all[end], step_at(key.t))))
        };
        // Doubling and then halving the reach keeps a long straight run from costing its square.
        let (mut end, mut reach) = (start + 1, 1);
        while fits(end + reach) {
            (end, reach) = (end + reach, reach * 2);
        }
        while reach > 1 {
            reach /= 2;
            end += if fits(end + reach) { reach } else { 0 };
        }
        kept.push(all[end]);
        start = end;
    }
    if matches!(kept[..], [.., a, b] if (a.pose, a.state) == (b.pose, b.state)) {
        kept.pop();
    }
    if kept[0].pose.is_none() && kept[0].state == State::Usual {
        kept.remove(0);
    }
    kept
}

fn is_near(a: &Key, b: &Key) -> bool {
    a.state == b.state
        && match (a.pose, b.pose) {
            (Some(a), Some(b)) => {
                let turns = [turn(a.yaw, b.yaw), turn(a.pitch, b.pitch), turn(a.roll, b.roll)];
                a.at.distance(b.at) <= STRAY.0 && turns.iter().all(|turn| turn.abs() <= STRAY.1)
            }
            (a, b) => a == b,
        }
}
