use std::collections::HashSet;

use super::journal::next_revision;
use super::{Change, Contents};

/// What one undo takes back.
pub struct Step {
    label: String,
    /// To apply last first.
    changes: Vec<Change>,
    /// The places of the entities that were selected before it.
    selected: Vec<u32>,
    /// Names the state of the level after it.
    state: u64,
    /// The entities whose earliest value it holds, so that a long drag takes no more room than a short one.
    held_places: HashSet<usize>,
    holds_settings: bool,
}

impl Step {
    pub fn new(label: &str, selected: Vec<u32>) -> Self {
        let (changes, held_places) = (Vec::new(), HashSet::new());
        Self {
            label: label.into(),
            changes,
            selected,
            state: 0,
            held_places,
            holds_settings: false,
        }
    }

    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    pub fn absorb(&mut self, undoing: Vec<Change>) {
        for change in undoing {
            let is_new = match &change {
                Change::Entity(place, _) => self.held_places.insert(*place),
                Change::Settings(_) => !std::mem::replace(&mut self.holds_settings, true),
                Change::Insert(_) | Change::Remove(_) | Change::Level(_) => {
                    (self.held_places, self.holds_settings) = (HashSet::new(), false);
                    true
                }
            };
            self.changes.extend(is_new.then_some(change));
        }
    }

    /// Takes the step back, and gives the step that does it again.
    pub fn revert(self, contents: &mut Contents) -> Self {
        let opposite = Self::new(&self.label, contents.selected_places());
        let changes = contents.apply_in_reverse(self.changes);
        contents.select_places(&self.selected);
        contents.settle();
        Self { changes, state: self.state, ..opposite }
    }
}

pub struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// Whether the last step still takes in repeats.
    merging: bool,
    /// The state that the file holds; 0 is the one before any step.
    saved: Option<u64>,
}

impl Default for History {
    fn default() -> Self {
        Self { done: Vec::new(), undone: Vec::new(), merging: false, saved: Some(0) }
    }
}

impl History {
    pub fn push(&mut self, step: Step) {
        self.seal();
        self.undone.clear();
        self.done.push(Step { state: next_revision(), ..step });
        self.merging = true;
    }

    /// Takes the last step out again if a repeat may join it.
    pub fn reopen(&mut self, label: &str) -> Option<Step> {
        let merging = self.merging;
        let step = self.done.pop_if(|step| merging && step.label == label)?;
        self.merging = false;
        Some(step)
    }

    pub fn seal(&mut self) {
        if std::mem::take(&mut self.merging)
            && let Some(step) = self.done.last_mut()
        {
            step.held_places = HashSet::new();
        }
    }

    pub fn undo(&mut self, contents: &mut Contents) {
        self.seal();
        self.undone.extend(self.done.pop().map(|step| step.revert(contents)));
    }

    pub fn redo(&mut self, contents: &mut Contents) {
        self.seal();
        self.done.extend(self.undone.pop().map(|step| step.revert(contents)));
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.done.last().map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.undone.last().map(|step| step.label.as_str())
    }

    pub fn changes_mut(&mut self) -> impl Iterator<Item = &mut Change> {
        self.done.iter_mut().chain(&mut self.undone).flat_map(|step| &mut step.changes)
    }

    fn state(&self) -> u64 {
        self.done.last().map_or(0, |step| step.state)
    }

    pub fn is_at_save(&self) -> bool {
        self.saved == Some(self.state())
    }

    pub fn mark_saved(&mut self) {
        self.seal();
        self.saved = Some(self.state());
    }

    pub fn forget_save(&mut self) {
        self.saved = None;
    }
}
