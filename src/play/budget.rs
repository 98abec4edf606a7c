//! Spreading viewers over steps.

use std::num::NonZeroUsize;

use crate::perception::{Handle, World};

/// A cap on how many viewers look in one step. The others go on from their last look.
///
/// Half of the looks, rounded down, go to the viewers nearest to `focus`. The rest go round all
/// viewers in turn, which keeps every answer within [`oldest_answer`](Self::oldest_answer).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// The most viewers that look in a step.
    pub looks: NonZeroUsize,
    /// Near whom answers are freshest: the player, as a rule.
    pub focus: Handle,
}

impl Budget {
    /// The most steps by which an answer can be out of date, among that many viewers.
    pub fn oldest_answer(&self, viewers: usize) -> u64 {
        if viewers <= self.looks.get() { 0 } else { (viewers.div_ceil(self.in_turn()) - 1) as u64 }
    }

    fn in_turn(&self) -> usize {
        self.looks.get().div_ceil(2)
    }

    /// Leaves in `viewers`, in order, those that look in this step. Each comes with the step of its last look.
    pub(super) fn choose(&self, viewers: &mut Vec<(Handle, u64)>, world: &World) {
        let (looks, in_turn) = (self.looks.get(), self.in_turn());
        if viewers.len() <= looks {
            return;
        }
        let focus = world.pose(self.focus).unwrap_or_default().at;
        let nearness = |viewer: Handle| {
            (world.pose(viewer).map(|pose| pose.at.distance_squared(focus).to_bits()), viewer)
        };
        viewers.select_nth_unstable_by_key(in_turn, |&(viewer, looked)| (looked, nearness(viewer)));
        viewers[in_turn..]
            .select_nth_unstable_by_key(looks - in_turn, |&(viewer, _)| nearness(viewer));
        viewers.truncate(looks);
        viewers.sort_unstable();
    }
}
