//! Going to any time of a run. For tools: it replays the level and its tracks, not what a game did.

use std::collections::BTreeSet;

use super::simulation::{Detail, Moment};
use super::watcher::Watcher;
use super::{STEPS_PER_SECOND, Simulation, track};
use crate::level::{Entity, Key, Track};
use crate::perception::{Handle, World};

/// With more checkpoints than this, every other one is dropped.
const MOST: usize = 512;

/// Moments to go on from, at even spaces from step 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Checkpoints {
    /// Before anything has been noticed.
    blank: Moment,
    moments: Vec<Moment>,
    /// How often they have been thinned out.
    thinned: u32,
}

impl Checkpoints {
    fn spacing(&self) -> u64 {
        u64::from(STEPS_PER_SECOND / 2) << self.thinned
    }

    fn offer(&mut self, moment: &Moment) {
        if self.moments.last().is_none_or(|last| moment.step >= last.step + self.spacing()) {
            self.moments.push(moment.clone());
        }
        if self.moments.len() > MOST {
            let mut keep = false;
            self.moments.retain(|_| {
                keep = !keep;
                keep
            });
            self.thinned += 1;
        }
    }

    fn at_or_before(&self, step: u64) -> Option<&Moment> {
        self.moments[..self.moments.partition_point(|moment| moment.step <= step)].last()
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
        self.untold.append(&mut self.events);
        self
    }

    /// Goes to a step, no later than the start, without a past.
    fn begin_at(&mut self, step: u64) {
        self.now = Moment { step, ..self.checkpoints.blank.clone() };
        self.events.clear();
        self.place();
        self.notice(Detail::Everything);
    }

    /// Goes to a step, forwards or back, with the very state that stepping there gives.
    /// [`events`](Self::events) are then those of that step alone.
    pub fn seek(&mut self, step: u64) {
        if self.now.step == step && self.now.detail == Detail::Everything && step > self.start {
            return;
        }
        self.set_out_for(step, Detail::Everything);
        while self.now.step < step {
            self.checkpoints.offer(&self.now);
            self.events.clear();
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
            self.events.clear();
            self.tick(Detail::Poses);
        }
    }

    /// Puts everything where it would be at a step had nobody been noticed, at once.
    pub fn preview(&mut self, step: u64) {
        self.now = Moment { step, detail: Detail::Schedules, ..self.checkpoints.blank.clone() };
        self.events.clear();
        self.place();
    }

    /// Goes to the latest known moment from which that step can be reached.
    fn set_out_for(&mut self, step: u64, detail: Detail) {
        self.untold.clear();
        let serves = self.now.detail == Detail::Everything || self.now.detail == detail;
        let can_go_on = serves && (self.start..=step).contains(&self.now.step) && step > self.start;
        // One from before the step, so that the step's own events come again.
        match step.checked_sub(1).and_then(|before| self.checkpoints.at_or_before(before)) {
            Some(moment) if !can_go_on || moment.step > self.now.step => {
                self.now.clone_from(moment);
                self.place();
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
        let moments = &mut self.checkpoints.moments;
        moments.truncate(moments.partition_point(|moment| moment.step < step));
        if self.now.step >= step {
            self.now.detail = Detail::Schedules;
        }
    }
}
