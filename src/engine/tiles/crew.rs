//! The threads that share a large step, and what a step costs.

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::engine::square::BitRule;

/// The most tasks that one thread does in one go.
pub(super) const SHARE: usize = 128;
/// A smaller step loses more in handing out tasks than other threads can save.
const WORTH_THREADS: u64 = 30_000;

/// The size of a step.
#[derive(Clone, Copy)]
pub(super) struct Workload {
    /// On one thread, in about nanoseconds.
    work: u64,
}

impl Workload {
    pub(super) fn new(tasks: usize, generations: usize, rule: &BitRule) -> Workload {
        const BESIDES_GENERATIONS: u64 = 30;
        let each = BESIDES_GENERATIONS + generations as u64 * rule.work_per_generation();
        Workload { work: tasks as u64 * each }
    }

    pub(super) fn is_worth_threads(self) -> bool {
        self.work >= WORTH_THREADS
    }
}

pub(super) struct Crew {
    most: Option<NonZeroUsize>,
    /// Started when first needed; `None` inside if one thread is all there is.
    pool: OnceLock<Option<Arc<ThreadPool>>>,
}

impl Crew {
    pub(super) fn new(most: Option<NonZeroUsize>) -> Crew {
        Crew { most, pool: OnceLock::new() }
    }

    /// The pool, if the step is worth it.
    pub(super) fn pool_for(&self, load: Workload) -> Option<&Arc<ThreadPool>> {
        let start = || {
            let cores = std::thread::available_parallelism().ok()?;
            let threads = self.most.map_or(cores, |most| most.min(cores)).get();
            (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok().map(Arc::new))?
        };
        load.is_worth_threads().then(|| self.pool.get_or_init(start).as_ref())?
    }

    /// About how long a step takes. It rises smoothly with the load, and each further thread counts as half of one.
    pub(super) fn work(&self, load: Workload) -> u64 {
        const PER_STEP: u64 = 30;
        let threads = self.pool_for(load).map_or(1, |pool| pool.current_num_threads());
        let busy = (load.work as f64 / WORTH_THREADS as f64).clamp(1.0, threads as f64);
        PER_STEP + (load.work as f64 / busy.midpoint(1.0)) as u64
    }
}
