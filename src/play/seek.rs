//! Going to any time of a run. For tools: it replays the level and its tracks, not what a game did.

use std::collections::BTreeSet;

use super::simulation::{Detail, Moment};
use super::watcher::Watcher;
use super::{STEPS_PER_SECOND, Simulation, track};
use crate::level::{Entity, Key, Track};
use crate::perception::{Handle, World};

/// The most checkpoints that are kept, and the most viewers in all of them together.
const MOST: usize = 1024;
const MOST_VIEWERS: usize = 200_000;

/// Moments to go on from.
#[derive(Clone, Debug, Default)]
pub(super) struct Checkpoints {
    /// Before anything has been noticed.
    blank: Moment,
    /// At even spaces, which double whenever there are too many.
    regular: Vec<Moment>,
    doublings: u32,
    /// The last two that were left for another time, so that going to and fro takes no steps.
    left: Vec<Moment>,
}

impl Checkpoints {
    fn pass(&mut self, moment: &Moment) {
        let spacing = u64::from(STEPS_PER_SECOND / 4) << self.doublings;
        if self.regular.last().is_none_or(|last| moment.step >= last.step + spacing) {
            self.regular.push(moment.clone());
        }
        if self.regular.len() > (MOST_VIEWERS / moment.watchers.len().max(1)).clamp(8, MOST) {
            self.regular = std::mem::take(&mut self.regular).into_iter().step_by(2).collect();
            self.doublings += 1;
        }
    }

    fn leave(&mut self, moment: Moment) {
        if moment.detail == Detail::Everything
            && self.left.iter().all(|left| left.step != moment.step)
        {
            // The farthest is the dearest to reach again.
            self.left.sort_by_key(|left| std::cmp::Reverse(left.step));
            self.left.truncate(1);
            self.left.push(moment);
        }
    }

    fn latest_up_to(&self, step: u64) -> Option<&Moment> {
        let regular =
            self.regular[..self.regular.partition_point(|moment| moment.step <= step)].last();
        self.left
            .iter()
            .filter(|left| left.step <= step)
            .chain(regular)
            .max_by_key(|moment| moment.step)
    }

    fn forget_from(&mut self, step: u64) {
        self.regular.truncate(self.regular.partition_point(|moment| moment.step < step));
        self.left.retain(|left| left.step < step);
    }
}

#[doc(hidden)]
impl Simulation {
    /// Sets a world in motion, noticing things from the step `start`. `cast` holds at least the
    /// entities that see, move or have a track, and the cameras, as the world has them.
    pub fn staged<'a>(
        world: World,
        cast: impl IntoIterator<Item = &'a Entity>,
        tracks: &[Track],
        start: u64,
    ) -> Self {
        Self::unstarted(world, cast, tracks, start).started()
    }

    /// The world as it stands, and the cast: nothing else in it has changed.
    pub fn strike(self) -> (World, BTreeSet<Handle>) {
        let cast =
            self.movers.keys().chain(self.now.watchers.keys()).chain(self.now.cameras.keys());
        (self.world, cast.copied().collect())
    }

    pub(super) fn started(mut self) -> Self {
        self.checkpoints.blank = self.now.clone();
        self.begin_at(0);
        self.untold.append(&mut self.now.events);
        self
    }

    /// Goes to a step, no later than the start, without a past.
    fn begin_at(&mut self, step: u64) {
        self.jump_to(Moment { step, ..self.checkpoints.blank.clone() });
        self.notice(Detail::Everything);
    }

    fn jump_to(&mut self, moment: Moment) {
        let left = std::mem::replace(&mut self.now, moment);
        if left.step > self.start {
            self.checkpoints.leave(left);
        }
        self.place();
    }

    /// Goes to a step, forwards or back, with the very state that stepping there gives.
    /// [`events`](Self::events) are then those of that step alone.
    pub fn seek(&mut self, step: u64) {
        self.set_out_for(step, Detail::Everything);
        while self.now.step < step {
            self.checkpoints.pass(&self.now);
            self.now.events.clear();
            self.tick(Detail::Everything);
        }
    }

    /// Like [`seek`](Self::seek), for [`world`](Self::world) alone: contacts and fades are out of
    /// date until the next `seek`. It takes no steps at all unless a turret tracks.
    pub fn skip_to(&mut self, step: u64) {
        self.set_out_for(step, Detail::Poses);
        self.now.detail = Detail::Poses;
        if !self.now.watchers.values().any(Watcher::tracks) {
            self.now.step = step;
            self.place();
        }
        while self.now.step < step {
            self.now.events.clear();
            self.tick(Detail::Poses);
        }
    }

    /// Puts everything where it would be at a step had nobody been noticed, at once.
    pub fn preview(&mut self, step: u64) {
        self.jump_to(Moment { step, detail: Detail::Schedules, ..self.checkpoints.blank.clone() });
    }

    /// Goes to the latest known moment from which that step can be reached.
    fn set_out_for(&mut self, step: u64, detail: Detail) {
        self.now.events.append(&mut self.untold);
        let serves = self.now.detail == Detail::Everything || self.now.detail == detail;
        let can_go_on = serves && (self.start..=step).contains(&self.now.step);
        match self.checkpoints.latest_up_to(step) {
            Some(moment) if !can_go_on || moment.step > self.now.step => {
                self.jump_to(moment.clone())
            }
            None if !can_go_on => self.begin_at(step.min(self.start)),
            _ => {}
        }
    }

    /// Every viewer, even one that is absent just now.
    pub fn watchers(&self) -> impl Iterator<Item = Handle> {
        self.now.watchers.keys().copied()
    }

    /// The keys of each track.
    pub fn recorded_keys(&self) -> impl Iterator<Item = &[Key]> {
        self.movers.values().map(|mover| mover.keys()).filter(|keys| !keys.is_empty())
    }

    /// The recorded movement.
    pub fn tracks(&self) -> Vec<Track> {
        let recorded = self.movers.iter().filter(|(_, mover)| !mover.keys().is_empty());
        let tracks = recorded.filter_map(|(&entity, mover)| {
            Some(Track { entity: self.world.name(entity)?.into(), keys: mover.keys().to_vec() })
        });
        tracks.collect()
    }

    /// Records a key, in place of the entity's keys from then on. It shows at the next seek.
    /// `entity` is as the level has it.
    pub fn record(&mut self, handle: Handle, entity: &Entity, key: Key) {
        let mover = self.mover_for(handle, entity);
        if mover.keys_mut().is_none() {
            mover.replay(entity, Vec::new());
        }
        mover.keys_mut().into_iter().for_each(|keys| track::append(keys, key));
        let step = super::step_at(key.t);
        self.checkpoints.forget_from(step);
        if self.now.step >= step {
            self.now.detail = Detail::Schedules;
        }
    }
}
