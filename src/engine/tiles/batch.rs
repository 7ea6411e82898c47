//! Eight tiles side by side, one in each lane.
//!
//! A lane then holds only the rows that are awake, and each generation drops the two that it has spoilt. A tile
//! alone fills all lanes with its 64 rows, however few of them matter.

use super::task::Task;
use super::tile::{BANDS, HALO, WINDOW};
use super::workers::CHUNK_TASKS;
use crate::engine::simd::{LANES, Vector};
use crate::engine::square::StepBits;

/// A task's place in its chunk.
type Index = u8;

const _: () = assert!(CHUNK_TASKS <= 1 << Index::BITS);

#[derive(Clone, Copy, Default)]
pub(super) struct Batch {
    tasks: [Index; LANES],
    count: usize,
    /// The most bands that any of the tasks works on.
    pub(super) bands: usize,
}

impl Batch {
    #[inline(always)]
    pub(super) fn tasks(&self) -> &[Index] {
        &self.tasks[..self.count]
    }

    #[inline(always)]
    fn push(&mut self, index: Index, bands: usize) {
        self.tasks[self.count] = index;
        self.count += 1;
        self.bands = self.bands.max(bands);
    }
}

/// Sorts tasks into batches of one height.
#[derive(Default)]
pub(super) struct Batches {
    /// The tasks that wait, by their number of bands less one.
    waiting: [Batch; BANDS],
    /// How many wait in all.
    count: usize,
    ready: Option<Batch>,
}

impl Batches {
    #[inline(always)]
    pub(super) fn add(&mut self, index: usize, task: Task, can_share: bool) {
        let bands = task.bands().len();
        let mut alone = Batch::default();
        let batch = if can_share { &mut self.waiting[bands - 1] } else { &mut alone };
        batch.push(index as Index, bands);
        self.count += 1;
        if batch.count == LANES || !can_share {
            self.count -= batch.count;
            self.ready = Some(std::mem::take(batch));
        }
    }

    /// A batch that is full or, at the end, the tallest tasks that still wait.
    #[inline(always)]
    pub(super) fn take(&mut self, is_end: bool) -> Option<Batch> {
        self.ready.take().or_else(|| if is_end { self.take_tallest() } else { None })
    }

    fn take_tallest(&mut self) -> Option<Batch> {
        let tallest = self.waiting.iter().rfind(|batch| batch.count > 0)?.bands;
        // A batch costs about as much as one whole tile for each of its bands, and one more for the halo.
        let count = if self.count > tallest + 1 { self.count.min(LANES) } else { 1 };
        let mut batch = Batch::default();
        for waiting in self.waiting.iter_mut().rev() {
            while waiting.count > 0 && batch.count < count {
                waiting.count -= 1;
                batch.push(waiting.tasks[waiting.count], waiting.bands);
            }
        }
        self.count -= count;
        Some(batch)
    }
}

/// Two generations of a batch's rows.
pub(super) struct Strips<V> {
    generations: [[V; WINDOW]; 2],
    is_in_second: bool,
}

impl<V: Vector> Strips<V> {
    #[inline(always)]
    pub(super) fn new(zero: V) -> Strips<V> {
        Strips { generations: [[zero; WINDOW]; 2], is_in_second: false }
    }

    #[inline(always)]
    pub(super) fn zero(&self) -> V {
        self.generations[0][0].splat(0)
    }

    /// The present generation of that many bands, with one of halo above and below.
    #[inline(always)]
    pub(super) fn window(&mut self, bands: usize) -> &mut [[V; LANES]] {
        &mut self.generations[usize::from(self.is_in_second)].as_chunks_mut().0[..bands + 2]
    }

    /// Advances the bands, and as many rows above and below them as there are generations still to come.
    #[inline(always)]
    pub(super) fn step(&mut self, rule: &impl StepBits, bands: usize, margin: usize) {
        let [first, second] = &mut self.generations;
        let (rows, next) = if self.is_in_second { (second, first) } else { (first, second) };
        let top = HALO - margin;
        let bottom = HALO + bands * LANES + margin;
        rule.step_rows(&rows[top - 1..bottom + 1], &mut next[top..bottom]);
        self.is_in_second = !self.is_in_second;
    }
}
