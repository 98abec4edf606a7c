use std::sync::atomic::{AtomicU64, Ordering};

use crate::geometry::Bounds;

/// How many changes are remembered. An answer older than that is worked out again.
const REMEMBERED: u64 = 512;

/// A number that nothing else in this process has been given.
pub fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// A moment in the history of one world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    history: u64,
    count: u64,
}

/// Where bodies have lately come, gone or changed.
#[derive(Debug)]
pub struct Changes {
    now: Stamp,
    places: Vec<Bounds>,
}

impl Default for Changes {
    fn default() -> Self {
        Self {
            now: Stamp { history: unique_number(), count: 0 },
            places: vec![Bounds::EMPTY; REMEMBERED as usize],
        }
    }
}

/// A copy of a world goes its own way, so no stamp of the original holds for it.
impl Clone for Changes {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Changes {
    pub fn now(&self) -> Stamp {
        self.now
    }

    pub fn record(&mut self, place: Bounds) {
        self.places[(self.now.count % REMEMBERED) as usize] = place;
        self.now.count += 1;
    }

    pub fn any_since(&self, then: Stamp, matters: impl Fn(&Bounds) -> bool) -> bool {
        then.history != self.now.history
            || self.now.count - then.count > REMEMBERED
            || (then.count..self.now.count)
                .any(|count| matters(&self.places[(count % REMEMBERED) as usize]))
    }
}
