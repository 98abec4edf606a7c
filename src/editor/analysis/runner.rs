//! Keeps an analysis up to date with the document: coarse at once, then refined.

use std::sync::Arc;
use std::time::Duration;

use egui::Context;

use crate::editor::Document;
use crate::editor::task::Task;
use crate::level::Level;
use crate::review::study::{Progress, Stopped, apart};

/// On a larger level, the copy that each step of a drag would cost is not worth a live result.
const LIVE_ENTITIES: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Coarse,
    Fine,
}

/// How far a result has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// With the share that is done.
    Working(Pass, f32),
    Cancelled,
    Done,
}

struct Job<T> {
    pass: Pass,
    progress: Arc<Progress>,
    task: Option<Task<Result<T, Stopped>>>,
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

pub struct Runner<Request, T> {
    /// The revision and the request that the latest pass was started for.
    basis: Option<(u64, Request)>,
    /// The pass that is to come for that basis.
    due: Option<Pass>,
    job: Option<Job<T>>,
    is_cancelled: bool,
    /// The latest, which may be of an earlier basis.
    result: Option<Result<Arc<T>, Stopped>>,
    /// Rises with each result.
    serial: u64,
}

impl<Request, T> Default for Runner<Request, T> {
    fn default() -> Self {
        Self { basis: None, due: None, job: None, is_cancelled: false, result: None, serial: 0 }
    }
}

impl<Request: Clone + PartialEq + Send + 'static, T: Send + Sync + 'static> Runner<Request, T> {
    /// Without a request nothing is worked out or kept. `first` is the pass to begin with.
    pub fn update(
        &mut self,
        ctx: &Context,
        document: &Document,
        request: Option<Request>,
        first: Pass,
        work: fn(&Level, &Request, Pass, &Progress) -> Result<T, Stopped>,
    ) {
        let Some(request) = request else { return self.rest(document) };
        if let Some(job) = &mut self.job {
            if let Some(result) = Task::finished(&mut job.task) {
                (self.result, self.serial) = (Some(result.map(Arc::new)), self.serial + 1);
            }
            self.job.take_if(|job| job.task.is_none());
        }
        let basis = (document.revision(), request);
        if self.basis.as_ref() != Some(&basis) {
            // During a drag each coarse pass may finish, or none ever would.
            self.job.take_if(|job| job.pass == Pass::Fine || !document.in_gesture());
            (self.due, self.is_cancelled) = (Some(first), false);
        }
        let may_start = |pass: &mut Pass| {
            !document.in_gesture()
                || (*pass == first && document.level().entities.len() <= LIVE_ENTITIES)
        };
        if let Some(pass) =
            self.due.take_if(|pass| self.job.is_none() && !self.is_cancelled && may_start(pass))
        {
            let (level, request, progress) =
                (document.snapshot(), basis.1.clone(), Arc::new(Progress::default()));
            let shared = progress.clone();
            let task =
                Task::start(ctx, move || apart(move || work(&level, &request, pass, &shared)));
            self.job = Some(Job { pass, progress, task: Some(task) });
            (self.basis, self.due) = (Some(basis), (pass == Pass::Coarse).then_some(Pass::Fine));
        }
        if self.job.is_some() {
            ctx.request_repaint_after(Duration::from_millis(200));
        }
    }

    /// A finished result is kept for as long as it holds.
    fn rest(&mut self, document: &Document) {
        let holds =
            self.basis.as_ref().is_some_and(|(revision, _)| *revision == document.revision());
        if !holds || self.status() != Status::Done {
            self.forget();
        }
    }

    pub fn forget(&mut self) {
        *self = Self { serial: self.serial, ..Self::default() };
    }

    pub fn status(&self) -> Status {
        match (&self.job, self.due) {
            _ if self.is_cancelled => Status::Cancelled,
            (Some(job), _) => Status::Working(job.pass, job.progress.share()),
            (None, Some(pass)) => Status::Working(pass, 0.0),
            (None, None) => Status::Done,
        }
    }

    /// Until it is resumed, or the level or the request changes.
    pub fn cancel(&mut self) {
        self.due = self.job.take().map(|job| job.pass).or(self.due);
        self.is_cancelled = self.due.is_some();
    }

    pub fn resume(&mut self) {
        self.is_cancelled = false;
    }

    pub fn result(&self) -> Option<Arc<T>> {
        self.result.clone()?.ok()
    }

    pub fn refusal(&self) -> Option<&Stopped> {
        self.result.as_ref()?.as_ref().err()
    }

    pub fn serial(&self) -> u64 {
        self.serial
    }
}
