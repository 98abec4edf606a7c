//! An answer about the open level that follows its edits from another thread.

use std::sync::Arc;

use egui::Context;

use crate::editor::Document;
use crate::editor::task::Task;
use crate::level::Level;

/// Copying a level with more entities than this could be felt in a drag, so it waits for a rest.
const LARGE: usize = 20_000;
/// Seconds without an edit that make a rest. Stale work is given as long to finish.
const REST: f64 = 0.4;

pub struct Live<T> {
    latest: Option<(u64, T)>,
    task: Option<Task<(u64, T)>>,
    /// The revision that work last started on, and when.
    started: Option<(u64, f64)>,
    /// The document's revision, and since when it has had it.
    seen: Option<(u64, f64)>,
}

impl<T> Default for Live<T> {
    fn default() -> Self {
        Self { latest: None, task: None, started: None, seen: None }
    }
}

impl<T: Send + 'static> Live<T> {
    /// The last answer, which may be for an earlier revision.
    pub fn latest(&self) -> Option<&T> {
        self.latest.as_ref().map(|(_, answer)| answer)
    }

    pub fn is_fresh(&self, document: &Document) -> bool {
        self.latest.as_ref().is_some_and(|(revision, _)| *revision == document.revision())
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some()
            || self.started.map(|(revision, _)| revision) != self.seen.map(|(revision, _)| revision)
    }

    /// Has the next refresh work it out again, though the level is the same.
    pub fn invalidate(&mut self) {
        (self.task, self.started) = (None, None);
    }

    pub fn refresh(
        &mut self,
        document: &Document,
        ctx: &Context,
        work: impl FnOnce(&Level, &dyn Fn() -> bool) -> T + Send + 'static,
    ) {
        if let Some(answer) = Task::finished(&mut self.task) {
            self.latest = Some(answer);
        }
        let (revision, now) = (document.revision(), ctx.input(|input| input.time));
        self.seen.take_if(|(seen, _)| *seen != revision);
        let (_, edited) = *self.seen.get_or_insert((revision, now));
        let is_large = document.level().entities.len() > LARGE;
        let wait = match self.started {
            Some((started, _)) if started == revision => return,
            _ if is_large && document.in_gesture() => return self.task = None,
            Some(_) if is_large => edited + REST - now,
            Some((_, since)) if self.task.is_some() => since + REST - now,
            _ => 0.0,
        };
        if wait > 0.0 {
            return ctx.request_repaint_after_secs(wait as f32);
        }
        let snapshot = document.snapshot();
        self.started = Some((revision, now));
        self.task = Some(Task::cancellable(ctx, move |is_cancelled| {
            // With a copy of its own, the next edit need not make one.
            (revision, work(&Arc::unwrap_or_clone(snapshot), is_cancelled))
        }));
    }
}
