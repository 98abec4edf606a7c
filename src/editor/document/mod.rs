//! The level that is being edited, with its world, selection and history.

mod change;
mod contents;
mod edit;
mod history;
mod journal;
mod places;
mod selection;
#[cfg(test)]
pub mod tests;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use crate::level::{self, Entity, Level, LevelFile, Name};
use crate::perception::{Handle, World};
use change::Change;
use contents::Contents;
pub use edit::{Edit, EditError, free_name, tidy};
use history::{History, Step};
pub use selection::Selection;

const SAMPLE: &str = include_str!("../../../levels/courtyard.ron");

/// Every change to the level goes through [`edit`](Self::edit), so every change can be undone.
pub struct Document {
    file: LevelFile,
    contents: Contents,
    history: History,
    /// The step that the edits of a drag collect in.
    gesture: Option<Step>,
}

impl Default for Document {
    fn default() -> Self {
        Self::new(LevelFile::default(), Level::default())
    }
}

impl Document {
    pub fn new(file: LevelFile, level: Level) -> Self {
        let contents = Contents::new(level, file.folder());
        Self { file, contents, history: History::default(), gesture: None }
    }

    pub fn open(path: impl AsRef<Path>) -> Result<Self, level::Error> {
        LevelFile::open(path).map(|(file, level)| Self::new(file, level))
    }

    pub fn from_text(text: &str) -> Result<Self, level::Error> {
        LevelFile::from_text(text).map(|(file, level)| Self::new(file, level))
    }

    /// The built-in level.
    pub fn sample() -> Self {
        Self::from_text(SAMPLE).expect("the built-in level is valid")
    }

    pub fn level(&self) -> &Level {
        &self.contents.level
    }

    /// The level for another thread. An edit copies the level if a snapshot is still held.
    pub fn snapshot(&self) -> Arc<Level> {
        self.contents.level.clone()
    }

    pub fn world(&self) -> &World {
        &self.contents.world
    }

    pub fn file(&self) -> &LevelFile {
        &self.file
    }

    pub fn entity(&self, handle: Handle) -> Option<&Entity> {
        Some(&self.level().entities[self.place_of(handle)?])
    }

    /// The entity's place in the level's list.
    pub fn place_of(&self, handle: Handle) -> Option<usize> {
        self.contents.place_of(handle)
    }

    pub fn handle_at(&self, place: usize) -> Option<Handle> {
        self.handles().get(place).copied()
    }

    /// Every entity, in the level's order.
    pub fn handles(&self) -> &[Handle] {
        &self.contents.handles
    }

    /// The layers in use, with how many entities each holds.
    pub fn layers(&self) -> &BTreeMap<Name, usize> {
        &self.contents.layers
    }

    /// The heights of the floor slabs in centimetres, with how many lie at each.
    pub fn floor_heights(&self) -> &BTreeMap<i32, usize> {
        &self.contents.floors
    }

    pub fn selection(&self) -> &Selection {
        &self.contents.selection
    }

    /// Replaces the selection. The last entity becomes the primary one.
    pub fn select(&mut self, entities: impl IntoIterator<Item = Handle>) {
        let before = self.selection().revision();
        self.contents.select(entities);
        if self.selection().revision() != before {
            self.seal();
        }
    }

    /// Adds the entity to the selection, or takes it out.
    pub fn toggle(&mut self, entity: Handle) {
        let added = (!self.selection().contains(entity)).then_some(entity);
        let others = self.selection().iter().filter(|&other| other != entity);
        self.select(others.chain(added).collect::<Vec<_>>());
    }

    /// Rises with every change to the level, and is never the same in two documents.
    pub fn revision(&self) -> u64 {
        self.contents.journal.latest
    }

    /// The revision at which an entity last came, went, or changed its name, layer or role.
    pub fn list_revision(&self) -> u64 {
        self.contents.journal.list
    }

    /// The revision at which anything other than the entities last changed.
    pub fn settings_revision(&self) -> u64 {
        self.contents.journal.settings
    }

    /// The revision at which the world was last built anew, which voids every earlier handle.
    pub fn world_revision(&self) -> u64 {
        self.contents.journal.world
    }

    /// The entities that came, went or changed after a revision, some perhaps twice.
    /// `None` when that is no longer known, or the world has been built anew.
    pub fn changes_since(&self, revision: u64) -> Option<impl Iterator<Item = Handle> + use<'_>> {
        self.contents.journal.since(revision)
    }

    /// Makes one undo step, or adds to the open gesture. After a refusal nothing has changed.
    pub fn edit<T>(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Edit) -> Result<T, EditError>,
    ) -> Result<T, EditError> {
        self.seal();
        let outcome = self.tweak(label, change);
        self.seal();
        outcome
    }

    /// Like [`edit`](Self::edit), but repeats of one label merge until the step is [sealed](Self::seal).
    pub fn tweak<T>(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Edit) -> Result<T, EditError>,
    ) -> Result<T, EditError> {
        let selected = self.gesture.is_none().then(|| self.contents.selected_places());
        let mut edit = Edit::new(self);
        let outcome = change(&mut edit);
        let undoing = edit.finish();
        if outcome.is_err() {
            self.contents.apply_in_reverse(undoing);
            selected.iter().for_each(|places| self.contents.select_places(places));
        } else if let Some(gesture) = &mut self.gesture {
            gesture.absorb(undoing);
        } else if !undoing.is_empty() {
            let reopened = self.history.reopen(label);
            let mut step =
                reopened.unwrap_or_else(|| Step::new(label, selected.unwrap_or_default()));
            step.absorb(undoing);
            self.record(step);
        }
        self.contents.settle();
        outcome
    }

    /// Ends the merging of tweaks.
    pub fn seal(&mut self) {
        self.history.seal();
    }

    /// Collects the edits from here on into one step.
    pub fn begin_gesture(&mut self, label: &str) {
        self.end_gesture();
        self.gesture = Some(Step::new(label, self.contents.selected_places()));
    }

    pub fn end_gesture(&mut self) {
        if let Some(step) = self.gesture.take() {
            self.record(step);
        }
        self.seal();
    }

    /// Puts everything back as it was when the gesture began.
    pub fn cancel_gesture(&mut self) {
        if let Some(step) = self.gesture.take() {
            step.revert(&mut self.contents);
        }
    }

    pub fn in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    fn record(&mut self, step: Step) {
        if !step.changes().iter().all(|change| self.contents.already_has(change)) {
            self.history.push(step);
        }
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.history.undo_label()
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.history.redo_label()
    }

    pub fn undo(&mut self) {
        self.end_gesture();
        self.history.undo(&mut self.contents);
    }

    pub fn redo(&mut self) {
        self.end_gesture();
        self.history.redo(&mut self.contents);
    }

    /// Whether the level differs from what was last opened or saved.
    pub fn is_modified(&self) -> bool {
        !self.history.is_at_save()
            || self.gesture.as_ref().is_some_and(|step| !step.changes().is_empty())
    }

    /// For a level that is in no file as it stands, such as a recovered one.
    pub fn mark_modified(&mut self) {
        self.history.forget_save();
    }

    /// Saves, unless the file has changed on disk.
    pub fn save(&mut self) -> Result<(), level::Error> {
        self.end_gesture();
        self.file.save(&self.contents.level).map(|()| self.history.mark_saved())
    }

    pub fn overwrite(&mut self) -> Result<(), level::Error> {
        self.end_gesture();
        self.file.overwrite(&self.contents.level).map(|()| self.history.mark_saved())
    }

    pub fn save_as(&mut self, path: impl AsRef<Path>) -> Result<(), level::Error> {
        self.end_gesture();
        let from = self.file.folder();
        self.file.save_as(Arc::make_mut(&mut self.contents.level), path)?;
        self.history.mark_saved();
        let to = self.file.folder();
        if !level::paths::same_file(&from, &to) {
            let level = &self.contents.level;
            self.history
                .changes_mut()
                .for_each(|change: &mut Change| change.rebase_paths(level, &from, &to));
            self.contents.move_to(to);
        }
        Ok(())
    }
}
