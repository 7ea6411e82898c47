//! The line between a long job and whoever waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// A handle through which a job reports how far it is and learns that it should stop.
/// Clones share their state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    done: AtomicU64,
}

impl Progress {
    pub(crate) fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// Records how far the job is, in its own unit: the generation reached, soups run, frames written.
    pub(crate) fn report(&self, done: u64) {
        self.0.done.store(done, Relaxed);
    }

    pub(crate) fn done(&self) -> u64 {
        self.0.done.load(Relaxed)
    }
}
