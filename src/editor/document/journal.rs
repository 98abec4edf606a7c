//! What has changed and when, for whoever keeps a cache.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::perception::Handle;

/// How many changes of entities are remembered.
const REMEMBERED: usize = 1 << 16;

/// A number that is higher than every earlier one, in any document.
pub fn next_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

pub struct Journal {
    pub latest: u64,
    pub list: u64,
    pub settings: u64,
    pub world: u64,
    /// Every change after this revision is among the entries.
    complete_after: u64,
    entries: Vec<(u64, Handle)>,
}

impl Journal {
    pub fn new() -> Self {
        let now = next_revision();
        Self {
            latest: now,
            list: now,
            settings: now,
            world: now,
            complete_after: now,
            entries: Vec::new(),
        }
    }

    pub fn entity_changed(&mut self, entity: Handle) {
        if self.entries.len() == REMEMBERED {
            self.complete_after = self.entries[REMEMBERED / 2 - 1].0;
            self.entries.drain(..REMEMBERED / 2);
        }
        self.latest = next_revision();
        self.entries.push((self.latest, entity));
    }

    pub fn list_changed(&mut self) {
        self.list = self.latest;
    }

    pub fn settings_changed(&mut self) {
        self.latest = next_revision();
        self.settings = self.latest;
    }

    pub fn since(&self, revision: u64) -> Option<impl Iterator<Item = Handle> + use<'_>> {
        let first = self.entries.partition_point(|&(changed, _)| changed <= revision);
        (revision >= self.complete_after)
            .then(|| self.entries[first..].iter().map(|&(_, entity)| entity))
    }
}
