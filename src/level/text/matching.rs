use std::hash::Hash;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

/// Which old item each item of an edited list came from. Each pass pairs some that are left.
pub(super) struct Matching {
    origins: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl Matching {
    pub fn new(old_count: usize, new_count: usize) -> Self {
        Self { origins: vec![None; new_count], taken: vec![false; old_count] }
    }

    /// Pairs items with equal keys, wherever they are.
    pub fn by_key<T, K: Hash + Eq>(mut self, old: &[T], new: &[T], key: impl Fn(&T) -> K) -> Self {
        let mut places = None;
        let mut expected = 0;
        for (index, item) in new.iter().enumerate() {
            if self.origins[index].is_none() {
                let wanted = key(item);
                let found = if self.is_free(expected) && key(&old[expected]) == wanted {
                    Some(expected)
                } else {
                    let places = places.get_or_insert_with(|| self.free_places(old, &key));
                    places.get_mut(&wanted).and_then(|stack| {
                        std::iter::from_fn(|| stack.pop()).find(|&place| self.is_free(place))
                    })
                };
                self.pair(index, found);
            }
            expected = self.origins[index].map_or(expected, |origin| origin + 1);
        }
        self
    }

    /// Pairs an item with the one that stood in its place, if they are `alike(old, new)`.
    pub fn by_place(mut self, alike: impl Fn(usize, usize) -> bool) -> Self {
        let mut expected = 0;
        for index in 0..self.origins.len() {
            if self.origins[index].is_none() && self.is_free(expected) && alike(expected, index) {
                self.pair(index, Some(expected));
            }
            expected = self.origins[index].map_or(expected, |origin| origin + 1);
        }
        self
    }

    pub fn origins(self) -> Vec<Option<usize>> {
        self.origins
    }

    fn is_free(&self, place: usize) -> bool {
        self.taken.get(place) == Some(&false)
    }

    fn pair(&mut self, index: usize, origin: Option<usize>) {
        self.origins[index] = origin;
        if let Some(origin) = origin {
            self.taken[origin] = true;
        }
    }

    /// The unpaired places for each key, the first on top.
    fn free_places<T, K: Hash + Eq>(
        &self,
        old: &[T],
        key: impl Fn(&T) -> K,
    ) -> HashMap<K, Vec<usize>, FixedState> {
        let mut places: HashMap<K, Vec<usize>, FixedState> = HashMap::default();
        for place in (0..old.len()).rev().filter(|&place| self.is_free(place)) {
            places.entry(key(&old[place])).or_default().push(place);
        }
        places
    }
}
