//! Work on another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use egui::Context;

/// Work that wakes the window when it is done. Dropping it cancels it.
pub struct Job<T> {
    result: Receiver<T>,
    cancelled: Arc<AtomicBool>,
}

impl<T: Send + 'static> Job<T> {
    /// `work` is given a way to ask whether it has been cancelled.
    pub fn start(
        ctx: &Context,
        work: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> T + Send + 'static,
    ) -> Self {
        let (sender, result) = mpsc::channel();
        let cancelled = Arc::new(AtomicBool::new(false));
        let (ctx, flag) = (ctx.clone(), cancelled.clone());
        std::thread::spawn(move || {
            if sender.send(work(&|| flag.load(Ordering::Relaxed))).is_ok() {
                ctx.request_repaint();
            }
        });
        Self { result, cancelled }
    }

    /// Takes the result once there is one, and empties the slot when the work is over.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.result.try_recv();
        slot.take_if(|_| !matches!(result, Err(TryRecvError::Empty)));
        result.ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}
