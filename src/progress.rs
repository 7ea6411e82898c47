//! The line between a long job and whoever waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// A handle through which a job reports how far it is and learns that it should stop.
/// Clones share their state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    cancelled: Arc<AtomicBool>,
    done: Arc<AtomicU64>,
}

impl Progress {
    /// A handle for a part of the job that counts in another unit: it shares the cancel but not the count.
    pub(crate) fn for_a_part(&self) -> Progress {
        Progress { cancelled: self.cancelled.clone(), done: Arc::default() }
    }

    pub(crate) fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// Records how far the job is, in its own unit: the generation reached, soups run, frames written.
    pub(crate) fn report(&self, done: u64) {
        self.done.store(done, Relaxed);
    }

    pub(crate) fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }
}
