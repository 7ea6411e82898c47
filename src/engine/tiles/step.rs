//! One step of the tiles that are awake: up to eight generations each, in registers.

use bytemuck::{bytes_of, cast_slice, cast_slice_mut};
use rustc_hash::FxHashMap;

use super::boundary::{Boundary, Mask};
use super::map::{Tile, TileId};
use super::tile::{Cells, HALO, OWN_COLUMNS, SIDE, Sides, WINDOW, seen_by};
use super::workers::CHUNK_TASKS;
use crate::engine::bit_rule::BitRule;
use crate::engine::simd::{InstructionSet, Kernel, LANES, VECTOR_BYTES, Vector};
use crate::engine::square::{Square, StepSquare, transposed};
use crate::progress::Progress;
use crate::world::Cell;

/// The vectors of eight rows that make up a tile.
const BANDS: usize = SIDE / LANES;
/// With no more tiles than this, prefetching only costs time.
const TILES_IN_CACHE: usize = 1000;

#[derive(Clone, Copy)]
pub(super) struct Task {
    pub(super) tile: TileId,
    /// The result: which tiles see a cell of this one that differs from two steps ago.
    pub(super) changed: Sides,
}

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
    pub(super) fn run(&self, chunk: Chunk, parallel: bool) -> OutsideBirths {
        if chunk.tasks.len() <= CHUNK_TASKS {
            return if self.progress.is_cancelled() {
                OutsideBirths::default()
            } else {
                self.instructions.run((self, chunk))
            };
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
    fn all<V: Vector>(&self, zero: V, rules: [&impl StepSquare; 2], chunk: Chunk) -> OutsideBirths {
        let mut outside = OutsideBirths::default();
        for index in 0..chunk.tasks.len() {
            if let Some(next) = chunk.tasks.get(index + 2).filter(|_| self.tiles.len() > TILES_IN_CACHE) {
                self.prefetch(zero, next.tile as usize, &chunk.to[next.tile as usize - chunk.first]);
            }
            let task = &mut chunk.tasks[index];
            let tile = &self.tiles[task.tile as usize];
            let mut square = transposed(self.window(zero, tile));
            if let Some(boundary) = &tile.boundary {
                square = self.at_boundary(square, rules, boundary, &mut outside);
            } else {
                for generation in 0..self.generations {
                    square = rules[generation % 2].step(square);
                }
            }
            task.changed = replace(&mut chunk.to[task.tile as usize - chunk.first], transposed(square));
        }
        outside
    }

    /// Asks for the memory that a task is likely to be the first to touch: to its east and south, and its result.
    #[inline(always)]
    fn prefetch<V: Vector>(&self, zero: V, tile: usize, result: &Cells) {
        let [.., east, south_west, south, south_east] = self.tiles[tile].around;
        for band in 0..BANDS {
            zero.prefetch(&self.from[east as usize].0[band * LANES]);
            zero.prefetch(&result.0[band * LANES]);
        }
        for below in [south_west, south, south_east] {
            zero.prefetch(&self.from[below as usize]);
        }
    }

    /// A tile with its halo, in bands of eight rows.
    #[inline(always)]
    fn window<V: Vector>(&self, zero: V, tile: &Tile) -> [V; LANES] {
        let mut bands = [zero; LANES];
        bands[0] = self.band(zero, &tile.around[..3], BANDS - 1);
        for band in 0..BANDS {
            bands[band + 1] = self.band(zero, &tile.around[3..6], band);
        }
        bands[BANDS + 1] = self.band(zero, &tile.around[6..], 0);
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

    /// A band of the middle one of three tiles, between what it sees of the other two.
    #[inline(always)]
    fn band<V: Vector>(&self, zero: V, three: &[TileId], band: usize) -> V {
        let rows = |side: usize| cast_slice(&self.from[three[side] as usize].0[band * LANES..]);
        zero.load(rows(0)).shift_down(SIDE as u32) | zero.load(rows(1)) | zero.load(rows(2)).shift_up(SIDE as u32)
    }

    #[inline(always)]
    fn at_boundary<V: Vector>(
        &self,
        mut square: Square<V>,
        rules: [&impl StepSquare; 2],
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
            [BitRule::Life(first), BitRule::Life(second)] => step.all(zero, [first, second], chunk),
            [BitRule::ByTotal(first), BitRule::ByTotal(second)] => step.all(zero, [first, second], chunk),
            [BitRule::ByShape(first), BitRule::ByShape(second)] => step.all(zero, [first, second], chunk),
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

/// Writes the middle of a window over a tile, and returns the tiles that can see the difference.
#[inline(always)]
fn replace<V: Vector>(cells: &mut Cells, window: [V; LANES]) -> Sides {
    let zero = window[0].splat(0);
    let (mut differences, mut anywhere) = ([zero; BANDS], zero);
    for (band, difference) in differences.iter_mut().enumerate() {
        let (rows, new) = (cast_slice_mut(&mut cells.0[band * LANES..]), window[band + 1] & zero.splat(OWN_COLUMNS));
        *difference = new ^ zero.load(rows);
        anywhere = anywhere | *difference;
        new.store(rows);
    }
    affected(differences[0]) | affected(anywhere) << 3 | affected(differences[BANDS - 1]) << 6
}

#[inline(always)]
fn affected<V: Vector>(band: V) -> Sides {
    /// The first byte of every row.
    const COLUMN: u64 = 0x0101_0101_0101_0101;
    let bytes = band.nonzero_bytes();
    seen_by(bytes & COLUMN << (HALO / 8) != 0, bytes != 0, bytes & COLUMN << (SIDE / 8) != 0)
}
