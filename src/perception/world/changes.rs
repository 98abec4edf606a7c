use std::sync::atomic::{AtomicU64, Ordering};

use super::{Handle, Layer};
use crate::geometry::Bounds;

/// How many changes are remembered. An answer older than that is worked out again.
const REMEMBERED: u64 = 512;
/// How many changed entities are remembered, for those who keep a copy of each.
const TOUCHES_REMEMBERED: u64 = 1 << 14;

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
    touches: u64,
}

/// Where bodies have lately come, gone or changed.
#[derive(Debug)]
pub struct Changes {
    now: Stamp,
    places: Vec<(Bounds, Layer)>,
    /// The keys of the entities that changed in any way.
    touched: Vec<u32>,
}

impl Default for Changes {
    fn default() -> Self {
        Self {
            now: Stamp { history: unique_number(), count: 0, touches: 0 },
            places: vec![(Bounds::EMPTY, Layer(0)); REMEMBERED as usize],
            touched: vec![0; TOUCHES_REMEMBERED as usize],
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

    pub fn record(&mut self, place: Bounds, layer: Layer) {
        self.places[(self.now.count % REMEMBERED) as usize] = (place, layer);
        self.now.count += 1;
    }

    pub fn touch(&mut self, entity: Handle) {
        self.touched[(self.now.touches % TOUCHES_REMEMBERED) as usize] = entity.key();
        self.now.touches += 1;
    }

    pub fn any_since(&self, then: Stamp, mut matters: impl FnMut(&Bounds, Layer) -> bool) -> bool {
        let change = |count: u64| &self.places[(count % REMEMBERED) as usize];
        then.history != self.now.history
            || self.now.count - then.count > REMEMBERED
            || (then.count..self.now.count).map(change).any(|(place, layer)| matters(place, *layer))
    }

    pub fn touched_since(&self, then: Stamp) -> Option<impl Iterator<Item = Handle>> {
        let entity =
            |count: u64| Handle::from_key(self.touched[(count % TOUCHES_REMEMBERED) as usize]);
        (then.history == self.now.history && self.now.touches - then.touches <= TOUCHES_REMEMBERED)
            .then(|| (then.touches..self.now.touches).map(entity))
    }
}
