//! The line between a long job and whoever waits for it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

/// A handle through which a job reports how far it is and learns that it should stop.
/// Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    cancelled: Arc<AtomicBool>,
    done: Arc<AtomicU64>,
    activity: Arc<Mutex<String>>,
    /// The job that this one is a step of, and ends with.
    outer: Option<Arc<Progress>>,
    /// How many more times the job may ask before it is cancelled.
    #[cfg(test)]
    checks_left: Option<Arc<AtomicU64>>,
    /// The job is cancelled when it reports this much.
    #[cfg(test)]
    enough: Option<u64>,
}

impl Progress {
    /// A job that is cancelled after this much work, so that a test of an endless one needs no thread or clock.
    #[cfg(test)]
    pub(crate) fn cancelled_after(checks: u64) -> Progress {
        Progress { checks_left: Some(Arc::new(checks.into())), ..Progress::default() }
    }

    /// A job that is cancelled when it gets this far, however much work that takes.
    #[cfg(test)]
    pub(crate) fn cancelled_at(done: u64) -> Progress {
        Progress { enough: Some(done), ..Progress::default() }
    }

    /// A handle for a part of the job, with a count of its own. It is cancelled with the job, or by itself.
    pub(crate) fn for_a_part(&self) -> Progress {
        Progress { outer: Some(Arc::new(self.clone())), ..Progress::default() }
    }

    /// Tells the job to stop, from any thread.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        #[cfg(test)]
        if self.checks_left.as_ref().is_some_and(|left| left.fetch_sub(1, Relaxed) == 0) {
            self.cancel();
        }
        self.cancelled.load(Relaxed) || self.outer.as_ref().is_some_and(|outer| outer.is_cancelled())
    }

    /// Records how far the job is, in its own unit: the generation reached, soups run, frames written.
    pub(crate) fn report(&self, done: u64) {
        #[cfg(test)]
        if self.enough.is_some_and(|enough| done >= enough) {
            self.cancel();
        }
        self.done.store(done, Relaxed);
    }

    pub(crate) fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    pub(crate) fn set_activity(&self, line: String) {
        *self.activity.lock().unwrap_or_else(PoisonError::into_inner) = line;
    }

    /// A short line on what the job is trying, like `Trying a box of 9x9`. It is empty until the job says.
    pub fn activity(&self) -> String {
        self.activity.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
