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
    /// The count of the engines' work, if the job keeps one.
    meter: Option<Arc<Meter>>,
    /// How many more times the job may ask before it is cancelled.
    #[cfg(test)]
    checks_left: Option<Arc<AtomicU64>>,
    /// The job is cancelled when it reports this much.
    #[cfg(test)]
    enough: Option<u64>,
}

/// Work is counted in a unit of about a nanosecond on one core, and comes out the same on every machine.
#[derive(Debug)]
struct Meter {
    spent: AtomicU64,
    /// The job is cancelled once it has spent more.
    limit: AtomicU64,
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

    /// A handle for a part of the job that is cancelled once it has done more than this work. It passes on to the job
    /// the furthest that it has got.
    pub(crate) fn with_work_limit(&self, limit: u64) -> Progress {
        let meter = Meter { spent: AtomicU64::new(0), limit: AtomicU64::new(limit) };
        Progress { meter: Some(Arc::new(meter)), ..self.for_a_part() }
    }

    /// The handles with a meter, among this one and those of the jobs that it is a part of, the nearest first.
    fn metered(&self) -> impl Iterator<Item = (&Progress, &Meter)> {
        let jobs = std::iter::successors(Some(self), |job| job.outer.as_deref());
        jobs.filter_map(|job| Some((job, job.meter.as_deref()?)))
    }

    pub(crate) fn counts_work(&self) -> bool {
        self.metered().next().is_some()
    }

    /// Counts work, if the job does. Only one thread at a time may do so.
    pub(crate) fn spend(&self, work: u64) {
        for (job, meter) in self.metered() {
            let spent = meter.spent.load(Relaxed).saturating_add(work);
            meter.spent.store(spent, Relaxed);
            if spent > meter.limit.load(Relaxed) {
                job.cancel();
            }
        }
    }

    pub(crate) fn work_spent(&self) -> u64 {
        self.meter.as_ref().map_or(0, |meter| meter.spent.load(Relaxed))
    }

    pub(crate) fn work_left(&self) -> u64 {
        let left = self.metered().map(|(job, meter)| meter.limit.load(Relaxed).saturating_sub(job.work_spent()));
        left.min().unwrap_or(u64::MAX)
    }

    /// Lowers this handle's limit, so that at most this much work is left.
    pub(crate) fn leave_work(&self, most: u64) {
        if let Some(meter) = &self.meter {
            meter.limit.fetch_min(self.work_spent().saturating_add(most), Relaxed);
        }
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
        if let (Some(_), Some(outer)) = (&self.meter, &self.outer) {
            outer.report(done.max(outer.done()));
        }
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
