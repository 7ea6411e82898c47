//! The threads that share a large step, and what a step costs.

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::awake::AwakeTiles;
use super::tile::BANDS;
use crate::engine::bit_rule::BitRule;

/// The most tasks that one thread does in one go.
pub(super) const CHUNK_TASKS: usize = 128;
/// A smaller step loses more in handing out tasks than other threads can save.
const WORTH_THREADS: u64 = 10_000;

/// The size of a step.
#[derive(Clone, Copy)]
pub(super) struct Workload {
    /// The time that the step takes on one thread, in about nanoseconds.
    pub(super) work: u64,
}

impl Workload {
    /// A whole tile with its halo, which costs as much as a square.
    const BANDS_IN_SQUARE: usize = BANDS + 1;

    pub(super) fn new(awake: &AwakeTiles, generations: usize, rule: &BitRule) -> Workload {
        let tasks = awake.tasks.len();
        // The halo is about one more band to each task that is stepped.
        Workload::of_bands(tasks, awake.bands + tasks - awake.cache_hits, generations, rule)
    }

    pub(super) fn of_whole_tiles(tiles: usize, generations: usize, rule: &BitRule) -> Workload {
        Workload::of_bands(tiles, tiles * Workload::BANDS_IN_SQUARE, generations, rule)
    }

    fn of_bands(tasks: usize, bands: usize, generations: usize, rule: &BitRule) -> Workload {
        const FOR_ANY_STEP: u64 = 30;
        const FOR_A_TASK: u64 = 30;
        let stepping = (generations * bands) as u64 * rule.work_per_generation() / Workload::BANDS_IN_SQUARE as u64;
        Workload { work: FOR_ANY_STEP + tasks as u64 * FOR_A_TASK + stepping }
    }

    pub(super) fn is_worth_threads(self) -> bool {
        self.work >= WORTH_THREADS
    }
}

pub(super) struct Workers {
    most: Option<NonZeroUsize>,
    /// The pool starts when it is first needed. It holds `None` if only one thread may run.
    pool: OnceLock<Option<Arc<ThreadPool>>>,
}

impl Workers {
    pub(super) fn new(most: Option<NonZeroUsize>) -> Workers {
        Workers { most, pool: OnceLock::new() }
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

    /// About how many nanoseconds a step takes. The estimate is smooth in the load, and counts each further thread as half.
    pub(super) fn work(&self, load: Workload) -> u64 {
        let threads = self.pool_for(load).map_or(1, |pool| pool.current_num_threads());
        let busy = (load.work as f64 / WORTH_THREADS as f64).clamp(1.0, threads as f64);
        (load.work as f64 / busy.midpoint(1.0)) as u64
    }
}
