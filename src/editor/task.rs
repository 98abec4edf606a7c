//! Work that is too slow for a frame.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use egui::Context;

/// A result on its way from another thread. Dropping the task discards the result.
pub struct Task<T> {
    result: Receiver<T>,
    /// The work is cancelled once this is gone.
    _wanted: Arc<()>,
}

impl<T: Send + 'static> Task<T> {
    /// Starts the work. The window repaints once, when it is done.
    pub fn start(ctx: &Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::cancellable(ctx, |_| work())
    }

    /// The same for work that can stop early. It is given a way to ask whether the task has been dropped.
    pub fn cancellable(
        ctx: &Context,
        work: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> T + Send + 'static,
    ) -> Self {
        let ((sender, result), wanted) = (mpsc::channel(), Arc::new(()));
        let (ctx, witness) = (ctx.clone(), Arc::downgrade(&wanted));
        std::thread::spawn(move || {
            if sender.send(work(&|| witness.strong_count() == 0)).is_ok() {
                ctx.request_repaint();
            }
        });
        Self { result, _wanted: wanted }
    }

    /// Takes the result if it is ready. The slot is emptied once there is nothing left to wait for.
    pub fn finished(slot: &mut Option<Self>) -> Option<T> {
        let received = slot.as_ref()?.result.try_recv();
        slot.take_if(|_| !matches!(received, Err(TryRecvError::Empty)));
        received.ok()
    }
}
