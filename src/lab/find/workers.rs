//! Sharing a search among threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Runs the job on that many threads, of which the caller's is one.
pub(super) fn on_threads(threads: usize, job: impl Fn() + Sync) {
    std::thread::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(&job);
        }
        job();
    });
}

/// A list whose items go to whichever thread asks next.
pub(super) struct SharedList<'a, T> {
    items: &'a [T],
    taken: AtomicUsize,
}

impl<'a, T> SharedList<'a, T> {
    pub(super) fn new(items: &'a [T]) -> SharedList<'a, T> {
        SharedList { items, taken: AtomicUsize::new(0) }
    }

    /// The next item with its index.
    pub(super) fn take(&self) -> Option<(usize, &'a T)> {
        let index = self.taken.fetch_add(1, Relaxed);
        Some((index, self.items.get(index)?))
    }
}

/// A panic on one thread ends the whole search when the threads are joined, so the others need not notice it.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
