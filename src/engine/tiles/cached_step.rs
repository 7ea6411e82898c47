//! The two passes that go with a step when there is a cache: one takes results from it, and one fills it.

use super::cache::{StepCache, WindowKey};
use super::step::{Chunk, Step};
use super::task::Pass;
use crate::engine::simd::{Kernel, LANES, Vector};

/// How many tasks are looked up together, so that they wait for memory at the same time.
const GROUP: usize = 8;

/// Finishes the tasks whose results the cache has, and notes in each task whether it had.
pub(super) struct TakeFromCache<'a, 'b> {
    pub(super) step: &'a Step<'a>,
    pub(super) chunk: &'a mut Chunk<'b>,
    pub(super) cache: &'a StepCache,
}

impl Kernel for TakeFromCache<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, zero: V) {
        let TakeFromCache { step, chunk, cache } = self;
        let mut windows = [[zero; LANES]; GROUP];
        for tasks in chunk.tasks.chunks_mut(GROUP) {
            for (task, bands) in tasks.iter_mut().zip(&mut windows) {
                if step.is_inland(*task) {
                    let window = step.awake_window(*task, bands);
                    task.key = Some(WindowKey::of(window, step.generations, step.is_odd_strobe));
                }
            }
            let mut entries = [None; GROUP];
            for (task, entry) in tasks.iter().zip(&mut entries) {
                if let Some(key) = task.key {
                    *entry = cache.entry(key, zero);
                }
            }
            for ((task, bands), entry) in tasks.iter_mut().zip(&windows).zip(entries) {
                let Some(entry) = entry else { continue };
                if entry.has_window(bands) {
                    let cells = &mut chunk.to[task.tile as usize - chunk.first];
                    for (band, rows) in task.bands().zip(entry.result) {
                        task.changes.replace(cells, band, zero.load(&rows.0));
                    }
                    task.pass = Pass::Cache;
                }
            }
        }
    }
}

/// Offers the cache the results of a finished step that it did not have.
pub(super) struct FillCache<'a> {
    pub(super) step: Step<'a>,
    pub(super) finished: Chunk<'a>,
    pub(super) cache: &'a mut StepCache,
}

impl Kernel for FillCache<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, zero: V) {
        let FillCache { step, finished, cache } = self;
        let hits = finished.tasks.iter().filter(|task| task.pass == Pass::Cache).count();
        // Where most windows repeat, the others are likely to, and need not show it first.
        let mostly_repeats = 2 * hits > finished.tasks.len();
        let mut bands = [zero; LANES];
        for &task in &*finished.tasks {
            if task.pass != Pass::Cache
                && let Some(key) = task.key
                && (mostly_repeats || cache.has_missed_before(key))
            {
                let rows = task.bands().start * LANES..task.bands().end * LANES;
                let result = &finished.to[task.tile as usize - finished.first].0[rows];
                cache.store(key, step.awake_window(task, &mut bands), result);
            }
        }
    }
}
