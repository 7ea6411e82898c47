//! One step of the tiles that are awake: up to eight generations each.

use std::ops::Range;

use bytemuck::bytes_of;
use rustc_hash::FxHashMap;

use super::batch::{Batch, Batches, Strips};
use super::boundary::{Boundary, Mask};
use super::cache::StepCache;
use super::cached_step::TakeFromCache;
use super::map::{Tile, TileId};
use super::sparse_step::StepSparsely;
use super::task::{Changes, Pass, Task};
use super::tile::{BANDS, Cells, SIDE, WINDOW};
use super::workers::CHUNK_TASKS;
use crate::engine::bit_rule::BitRule;
use crate::engine::simd::{InstructionSet, Kernel, LANES, VECTOR_BYTES, Vector};
use crate::engine::square::{Square, StepBits};
use crate::progress::Progress;
use crate::world::Cell;

/// With no more tiles than this, prefetching only costs time.
const TILES_IN_CACHE: usize = 1000;

/// The generations of a step in which cells were born where none may live: a bit for each, the first in the lowest.
#[derive(Clone, Copy, Default)]
pub(super) struct OutsideBirths {
    pub(super) past_edge: u8,
    pub(super) past_limit: u8,
}

/// What all the tasks of a step share.
pub(super) struct Step<'a> {
    pub(super) tiles: &'a [Tile],
    pub(super) ids: &'a FxHashMap<Cell, TileId>,
    pub(super) from: &'a [Cells],
    /// The rules for the step's first generation and its second, and so on in turn.
    pub(super) rules: [&'a BitRule; 2],
    pub(super) generations: usize,
    /// Whether the step starts from an odd generation of a rule whose background strobes.
    pub(super) is_odd_strobe: bool,
    pub(super) cache: Option<&'a StepCache>,
    pub(super) instructions: InstructionSet,
    pub(super) progress: &'a Progress,
}

/// Tasks in the order of their tiles, and the place for their results.
pub(super) struct Chunk<'a> {
    pub(super) tasks: &'a mut [Task],
    /// The tiles to write, starting at tile number `first`.
    pub(super) to: &'a mut [Cells],
    pub(super) first: usize,
}

impl Step<'_> {
    /// Does the chunk's tasks, unless the run is cancelled. If `parallel`, the current thread pool helps.
    pub(super) fn run(&self, mut chunk: Chunk, parallel: bool) -> OutsideBirths {
        if chunk.tasks.len() <= CHUNK_TASKS {
            if self.progress.is_cancelled() {
                return OutsideBirths::default();
            }
            if let Some(cache) = self.cache {
                self.instructions.run(TakeFromCache { step: self, chunk: &mut chunk, cache });
            }
            if let [BitRule::ByShape(first), BitRule::ByShape(second)] = self.rules {
                self.instructions.run(StepSparsely { step: self, chunk: &mut chunk, rules: [first, second] });
            }
            return self.instructions.run((self, chunk));
        }
        let (early, late) = chunk.tasks.split_at_mut(chunk.tasks.len() / 2);
        let middle = late[0].tile as usize;
        let (early_to, late_to) = chunk.to.split_at_mut(middle - chunk.first);
        let early = || self.run(Chunk { tasks: early, to: early_to, first: chunk.first }, parallel);
        let late = || self.run(Chunk { tasks: late, to: late_to, first: middle }, parallel);
        let (a, b) = if parallel { rayon::join(early, late) } else { ({ early }(), { late }()) };
        OutsideBirths { past_edge: a.past_edge | b.past_edge, past_limit: a.past_limit | b.past_limit }
    }

    #[inline(always)]
    fn in_batches<V: Vector>(&self, zero: V, rules: [&impl StepBits; 2], mut chunk: Chunk) -> OutsideBirths {
        let mut outside = OutsideBirths::default();
        let mut batches = Batches::default();
        let mut strips = None;
        let mut upcoming = 0..0;
        for index in 0..chunk.tasks.len() {
            let task = chunk.tasks[index];
            upcoming = upcoming.start.max(index + 1)..index + 1 + 2 * LANES;
            if task.pass == Pass::Batches {
                batches.add(index, task, self.is_inland(task));
            }
            while let Some(batch) = batches.take(index + 1 == chunk.tasks.len()) {
                match *batch.tasks() {
                    [index] => self.alone(zero, rules, &mut chunk, index.into(), &mut outside),
                    _ => self.side_by_side(
                        strips.get_or_insert_with(|| Strips::new(zero)),
                        rules,
                        &mut chunk,
                        &batch,
                        &mut upcoming,
                    ),
                }
            }
        }
        outside
    }

    /// Whether the task's tile is clear of the board's edges.
    #[inline(always)]
    pub(super) fn is_inland(&self, task: Task) -> bool {
        self.tiles[task.tile as usize].boundary.is_none()
    }

    /// The awake bands of a task with their halo, which are written to the start of `bands`.
    #[inline(always)]
    pub(super) fn awake_window<'b, V: Vector>(&self, task: Task, bands: &'b mut [V; LANES]) -> &'b [V] {
        let around = self.around(&self.tiles[task.tile as usize]);
        let Range { start, end } = task.bands();
        let zero = bands[0];
        bands[0] = band(zero, &around, start);
        for (rows, own) in bands[1..].iter_mut().zip(start..end.min(BANDS)) {
            *rows = band(zero, &around, own + 1);
        }
        bands[end - start + 1] = band(zero, &around, end + 1);
        &bands[..end - start + 2]
    }

    /// Steps the awake bands of up to eight tiles, one in each lane. Meanwhile it prefetches for `upcoming` tasks.
    #[inline(always)]
    fn side_by_side<V: Vector>(
        &self,
        strips: &mut Strips<V>,
        rules: [&impl StepBits; 2],
        chunk: &mut Chunk,
        batch: &Batch,
        upcoming: &mut Range<usize>,
    ) {
        let zero = strips.zero();
        let window = strips.window(batch.bands);
        let first_band = |task: Task| task.bands().start.min(BANDS - batch.bands);
        for (lane, &index) in batch.tasks().iter().enumerate() {
            let task = chunk.tasks[usize::from(index)];
            let around = self.around(&self.tiles[task.tile as usize]);
            for (bands, index) in window.iter_mut().zip(first_band(task)..) {
                bands[lane % LANES] = band(zero, &around, index);
            }
        }
        transpose_each(window);
        for generation in 0..self.generations {
            // One task's worth at a time, since the processor can wait for only a few lines at once.
            if let Some(task) =
                upcoming.next().and_then(|index| chunk.tasks.get(index)).filter(|_| self.tiles.len() > TILES_IN_CACHE)
            {
                self.prefetch(zero, task.tile as usize, &chunk.to[task.tile as usize - chunk.first]);
            }
            strips.step(rules[generation % 2], batch.bands, self.generations - 1 - generation);
        }
        let results = &mut strips.window(batch.bands)[1..=batch.bands];
        transpose_each(results);
        for (lane, &index) in batch.tasks().iter().enumerate() {
            let task = &mut chunk.tasks[usize::from(index)];
            let cells = &mut chunk.to[task.tile as usize - chunk.first];
            let mut changes = Changes::default();
            for (bands, index) in results.iter().zip(first_band(*task)..BANDS) {
                changes.replace(cells, index, bands[lane % LANES]);
            }
            task.changes = changes;
        }
    }

    /// Steps a whole tile as a square.
    #[inline(always)]
    fn alone<V: Vector>(
        &self,
        zero: V,
        rules: [&impl StepBits; 2],
        chunk: &mut Chunk,
        index: usize,
        outside: &mut OutsideBirths,
    ) {
        let task = &mut chunk.tasks[index];
        let tile = &self.tiles[task.tile as usize];
        let mut square = V::transposed(self.window(zero, tile));
        if let Some(boundary) = &tile.boundary {
            square = self.at_boundary(square, rules, boundary, outside);
        } else {
            for generation in 0..self.generations {
                square = rules[generation % 2].step(square);
            }
        }
        let window = V::transposed(square);
        let cells = &mut chunk.to[task.tile as usize - chunk.first];
        for band in 0..BANDS {
            task.changes.replace(cells, band, window[band + 1]);
        }
    }

    /// Asks for the memory of a tile's window and of its result.
    #[inline(always)]
    fn prefetch<V: Vector>(&self, zero: V, tile: usize, result: &Cells) {
        let [above, [west, own, east], below] = self.around(&self.tiles[tile]);
        for (above, below) in above.into_iter().zip(below) {
            zero.prefetch(&above.0[SIDE - 1]);
            zero.prefetch(below);
        }
        for cells in [west, own, east, result] {
            for band in 0..BANDS {
                zero.prefetch(&cells.0[band * LANES]);
            }
        }
    }

    /// A tile with its halo, in bands of eight rows.
    #[inline(always)]
    fn window<V: Vector>(&self, zero: V, tile: &Tile) -> [V; LANES] {
        let mut bands = [zero; LANES];
        let around = self.around(tile);
        for (index, rows) in bands.iter_mut().enumerate() {
            *rows = band(zero, &around, index);
        }
        if let Some(boundary) = tile.boundary.as_ref().filter(|boundary| !boundary.joins.is_empty()) {
            let mut joined = [0; WINDOW];
            for join in &boundary.joins {
                if let Some(&source) = self.ids.get(&join.place) {
                    join.show(&self.from[source as usize], &mut joined);
                }
            }
            for (index, band) in bands.iter_mut().enumerate() {
                *band = *band | zero.load(&bytes_of(&joined)[index * VECTOR_BYTES..]);
            }
        }
        bands
    }

    /// The cells of the nine tiles around and at a tile.
    #[inline(always)]
    fn around(&self, tile: &Tile) -> [[&Cells; 3]; 3] {
        let row = |west: usize| {
            [
                &self.from[tile.around[west] as usize],
                &self.from[tile.around[west + 1] as usize],
                &self.from[tile.around[west + 2] as usize],
            ]
        };
        [row(0), row(3), row(6)]
    }

    #[inline(always)]
    fn at_boundary<V: Vector>(
        &self,
        mut square: Square<V>,
        rules: [&impl StepBits; 2],
        boundary: &Boundary,
        outside: &mut OutsideBirths,
    ) -> Square<V> {
        for generation in 0..self.generations {
            square = rules[generation % 2].step(square);
            if let Some(wall) = &boundary.wall {
                outside.past_edge |= u8::from(has_life(masked(square, &wall.past_edge))) << generation;
                outside.past_limit |= u8::from(has_life(masked(square, &wall.past_limit))) << generation;
                square = masked(square, &wall.open);
            }
        }
        masked(square, &boundary.on_board)
    }
}

impl Kernel for (&Step<'_>, Chunk<'_>) {
    type Output = OutsideBirths;

    #[inline(always)]
    fn run<V: Vector>(self, zero: V) -> OutsideBirths {
        let (step, chunk) = self;
        match step.rules {
            [BitRule::Life(first), BitRule::Life(second)] => step.in_batches(zero, [first, second], chunk),
            [BitRule::ByTotal(first), BitRule::ByTotal(second)] => step.in_batches(zero, [first, second], chunk),
            [BitRule::ByShape(first), BitRule::ByShape(second)] => step.in_batches(zero, [first, second], chunk),
            _ => unreachable!("both phases of a rule are compiled to one form"),
        }
    }
}

#[inline(always)]
fn masked<V: Vector>(mut square: Square<V>, mask: &Mask) -> Square<V> {
    for (index, cells) in square.iter_mut().enumerate() {
        *cells = *cells & cells.load(bytes_of(&mask[index]));
    }
    square
}

#[inline(always)]
fn has_life<V: Vector>([a, b, c, d, e, f, g, h]: Square<V>) -> bool {
    (a | b | c | d | e | f | g | h).nonzero_bytes() != 0
}

/// A band of a tile's window, of which the first and the last belong to the tiles above and below.
#[inline(always)]
fn band<V: Vector>(zero: V, [above, beside, below]: &[[&Cells; 3]; 3], index: usize) -> V {
    let ([west, middle, east], band) = match index {
        0 => (above, BANDS - 1),
        1..=BANDS => (beside, index - 1),
        _ => (below, 0),
    };
    let rows = |cells: &'_ Cells| -> [u64; LANES] { cells.0.as_chunks().0[band] };
    zero.load(bytes_of(&rows(west))).shift_down(SIDE as u32)
        | zero.load(bytes_of(&rows(middle)))
        | zero.load(bytes_of(&rows(east))).shift_up(SIDE as u32)
}

#[inline(always)]
fn transpose_each<V: Vector>(bands: &mut [[V; LANES]]) {
    for rows in bands {
        *rows = V::transposed(*rows);
    }
}
