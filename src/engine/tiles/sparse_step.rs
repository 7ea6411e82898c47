//! The pass that steps the tiles of a costly rule by their changing rows, for as long as that pays.

use super::sparse::{MOST_WINDOWS, SparseWindows};
use super::step::{Chunk, Step};
use super::task::Pass;
use super::workers::CHUNK_TASKS;
use crate::engine::by_shape::ByShape;
use crate::engine::simd::{Kernel, LANES, Vector};
use crate::world::set_bits;

/// Finishes the tasks that the cache did not. It leaves those at an edge, and stops where it meets chaos.
pub(super) struct StepSparsely<'a, 'b> {
    pub(super) step: &'a Step<'a>,
    pub(super) chunk: &'a mut Chunk<'b>,
    pub(super) rules: [&'a ByShape; 2],
}

impl Kernel for StepSparsely<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self, zero: V) {
        // With AVX-512 a row is stepped as fast as it is skipped.
        if V::HAS_GATES {
            return;
        }
        let mut open = [0; CHUNK_TASKS];
        let mut count = 0;
        for (index, &task) in self.chunk.tasks.iter().enumerate() {
            open[count] = index;
            count += usize::from(task.pass == Pass::Batches && self.step.is_inland(task));
        }
        if count == 0 {
            return;
        }
        let mut windows = SparseWindows::new();
        for group in open[..count].chunks(MOST_WINDOWS) {
            let rows = self.step_group(zero, &mut windows, group);
            // A row costs about a third more here than in a batch.
            if 4 * rows > 3 * self.rows_in_batches(group) {
                return;
            }
        }
    }
}

impl StepSparsely<'_, '_> {
    /// Finishes the tasks at these places of the chunk. Returns how many rows that took.
    #[inline(always)]
    fn step_group<V: Vector>(&mut self, zero: V, windows: &mut SparseWindows, group: &[usize]) -> usize {
        let StepSparsely { step, chunk, rules } = self;
        let mut bands = [zero; LANES];
        for (window, &index) in group.iter().enumerate() {
            let task = chunk.tasks[index];
            windows.load(window, step.awake_window(task, &mut bands), task.awake);
        }
        let rows = windows.advance(zero, *rules, group.len(), step.generations);
        for (window, &index) in group.iter().enumerate() {
            let task = &mut chunk.tasks[index];
            let cells = &mut chunk.to[task.tile as usize - chunk.first];
            for band in set_bits(task.awake.into()).map(|band| band as usize) {
                task.changes.replace(cells, band, windows.result(zero, window, band, step.generations));
            }
            task.pass = Pass::Sparse;
        }
        rows
    }

    /// How many rows batches would have stepped for these tasks: their bands, and a halo that shrinks to nothing.
    fn rows_in_batches(&self, group: &[usize]) -> usize {
        let generations = self.step.generations;
        let rows = group.iter().map(|&index| self.chunk.tasks[index].bands().len() * LANES + generations - 1);
        generations * rows.sum::<usize>()
    }
}
