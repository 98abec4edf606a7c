use std::collections::BTreeMap;

use crate::level::Name;

/// Gives each name a number, and keeps a value for it.
#[derive(Clone, Debug, Default)]
pub struct Interner<T> {
    numbers: BTreeMap<Name, u32>,
    entries: Vec<(Name, T)>,
}

impl<T: Default> Interner<T> {
    pub fn intern(&mut self, name: &str) -> u32 {
        self.find(name).unwrap_or_else(|| {
            let number = self.entries.len() as u32;
            self.numbers.insert(name.into(), number);
            self.entries.push((name.into(), T::default()));
            number
        })
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.numbers.get(name).copied()
    }

    pub fn name(&self, number: u32) -> &str {
        &self.entries[number as usize].0
    }

    #[inline]
    pub fn get(&self, number: u32) -> &T {
        &self.entries[number as usize].1
    }

    pub fn get_mut(&mut self, number: u32) -> &mut T {
        &mut self.entries[number as usize].1
    }

    pub fn entries_mut(&mut self) -> impl Iterator<Item = &mut (Name, T)> {
        self.entries.iter_mut()
    }
}
