//! Work that is too slow for a frame.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use egui::Context;

/// A result on its way from another thread. Dropping the task discards the result.
pub struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    /// Starts the work. The window repaints once, when it is done.
    pub fn start(ctx: &Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            if sender.send(work()).is_ok() {
                ctx.request_repaint();
            }
        });
        Self(receiver)
    }

    /// Takes the result if it is ready. The slot is emptied once there is nothing left to wait for.
    pub fn finished(slot: &mut Option<Self>) -> Option<T> {
        let received = slot.as_ref()?.0.try_recv();
        slot.take_if(|_| !matches!(received, Err(TryRecvError::Empty)));
        received.ok()
    }
}
