use foldhash::{HashMap, HashSet};

use crate::level::Name;

/// Hands out names that are unique, and the same each time that a file is read.
#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    taken: HashSet<Name>,
    /// The last number tried after each name, so that many namesakes cost no search.
    numbers: HashMap<Name, usize>,
}

impl Names {
    /// Marks a name as taken, and says whether it was free.
    pub fn reserve(&mut self, name: &Name) -> bool {
        self.taken.insert(name.clone())
    }

    /// The wanted name if it is free, or else with a number after it.
    pub fn claim(&mut self, wanted: &str) -> Name {
        let wanted = clean(wanted);
        let mut name = wanted.clone();
        while !self.reserve(&name) {
            let number = self.numbers.entry(wanted.clone()).or_insert(1);
            *number += 1;
            name = format!("{wanted}_{number}").into();
        }
        name
    }

    /// Prefers the file's own `id` to a number, since it does not shift when a namesake is deleted.
    pub fn claim_with_id(&mut self, wanted: &str, id: &str) -> Name {
        if id.is_empty() || !self.taken.contains(&clean(wanted)) {
            self.claim(wanted)
        } else {
            self.claim(&format!("{wanted}_{id}"))
        }
    }
}

/// A name follows a path and a `#` in an entity's `source`, so it must not read as part of either.
fn clean(name: &str) -> Name {
    let is_special = |letter: char| matches!(letter, '/' | '\\' | '#') || letter.is_control();
    match name.trim() {
        "" => "unnamed".into(),
        name => name.chars().map(|letter| if is_special(letter) { '_' } else { letter }).collect(),
    }
}
