//! Stepping only the rows that change, for rules whose kernel is costly.
//!
//! A window keeps two generations, and a new one overwrites the older. Where nothing near a row differs from two
//! generations ago, the older row is already the next. The other rows are cut into slices, and the slices of many
//! windows are stepped eight at a time, one in each lane. With a B/S rule that bookkeeping would cost more than it saves.

use bytemuck::{cast_slice, cast_slice_mut};

use super::tile::{BANDS, Bands, HALO, OWN_COLUMNS, WINDOW};
use crate::engine::simd::{LANES, Vector};
use crate::engine::square::StepBits;

/// How many windows are stepped together. More would not fit in the processor's first cache.
pub(super) const MOST_WINDOWS: usize = 16;
const ALL_ROWS: usize = MOST_WINDOWS * WINDOW;
/// The rows that a slice advances. With the row above and the row below they fill a vector.
const SLICE: usize = LANES - 2;
const SLICE_ROWS: RowSet = (1 << SLICE) - 1;

/// A set of a window's rows, the top one in the lowest bit.
type RowSet = u64;
/// A slice, as the number of the row above it among the rows of all windows.
type Slice = u16;

/// One generation of the windows, each below the other. The spare rows let the compiler drop its checks of bounds.
#[repr(align(64))]
struct WindowRows([u64; ALL_ROWS + 2 * LANES]);

pub(super) struct SparseWindows {
    /// The even generations of the step, and the odd ones.
    generations: [WindowRows; 2],
    /// For each window, the rows whose result is asked for.
    wanted: [RowSet; MOST_WINDOWS],
    /// For each window, the rows that differ from two generations ago.
    changed: [RowSet; MOST_WINDOWS],
    /// Room for the slices of one generation.
    slices: [Slice; MOST_WINDOWS * WINDOW.div_ceil(SLICE)],
}

impl SparseWindows {
    #[inline(always)]
    pub(super) fn new() -> SparseWindows {
        SparseWindows {
            generations: [WindowRows([0; _]), WindowRows([0; _])],
            wanted: [0; _],
            changed: [0; _],
            slices: [0; _],
        }
    }

    /// Fills a window with the awake bands of a tile and their halo, as if the generations before had been empty.
    #[inline(always)]
    pub(super) fn load<V: Vector>(&mut self, window: usize, bands: &[V], awake: Bands) {
        let [even, odd] = &mut self.generations;
        let mut with_life = 0;
        for (&band, index) in bands.iter().zip(awake.trailing_zeros() as usize..LANES) {
            let row = window * WINDOW + index * LANES;
            band.store(cast_slice_mut(&mut even.0[row..]));
            band.splat(0).store(cast_slice_mut(&mut odd.0[row..]));
            with_life |= RowSet::from(band.nonzero_lanes()) << (index * LANES);
        }
        self.wanted[window] = rows_of(awake);
        self.changed[window] = with_life;
    }

    /// Advances the first `count` windows, by the two rules in turn. Returns how many rows were stepped.
    #[inline(always)]
    pub(super) fn advance<V: Vector>(
        &mut self,
        zero: V,
        rules: [&impl StepBits; 2],
        count: usize,
        generations: usize,
    ) -> usize {
        let mut all_groups = 0;
        for generation in 0..generations {
            let margin = generations - 1 - generation;
            let groups = self.cut_slices(count, margin);
            all_groups += groups;
            // The loaded rows did not come from the empty ones before them, so they count as changed for two generations.
            if generation > 0 {
                self.changed = [0; _];
            }
            let [even, odd] = &mut self.generations;
            let (from, to) = if generation % 2 == 0 { (even, odd) } else { (odd, even) };
            let columns = zero.splat(grown(OWN_COLUMNS, margin));
            for slices in &self.slices.as_chunks().0[..groups] {
                let next = stepped(zero, from, slices, rules[generation % 2]);
                for (&rows, &slice) in next.iter().zip(slices) {
                    let top = usize::from(slice) % ALL_ROWS + 1;
                    let changed = to.replace(top, rows, columns) << (top % WINDOW);
                    self.changed[top / WINDOW % MOST_WINDOWS] |= changed;
                }
            }
        }
        all_groups * LANES * SLICE
    }

    /// One of the tile's own bands after that many generations.
    #[inline(always)]
    pub(super) fn result<V: Vector>(&self, zero: V, window: usize, band: usize, generations: usize) -> V {
        self.generations[generations % 2].at(window * WINDOW + HALO + band * LANES, zero)
    }

    /// Covers with slices the rows that can see a change and lie within `margin` of a wanted one. Returns how many
    /// groups of eight they make. The last group is filled up with copies, since a slice may be stepped twice.
    #[inline(always)]
    fn cut_slices(&mut self, windows: usize, margin: usize) -> usize {
        let mut count = 0;
        for window in 0..windows {
            let mut rows = grown(self.changed[window], 1) & grown(self.wanted[window], margin);
            while rows != 0 {
                let top = (rows.trailing_zeros() as usize).min(WINDOW - 1 - SLICE);
                self.slices[count] = (window * WINDOW + top - 1) as Slice;
                count += 1;
                rows &= !(SLICE_ROWS << top);
            }
        }
        let first = self.slices[0];
        self.slices[count..count.next_multiple_of(LANES)].fill(first);
        count.div_ceil(LANES)
    }
}

impl WindowRows {
    /// Eight rows from this one on.
    #[inline(always)]
    fn at<V: Vector>(&self, row: usize, zero: V) -> V {
        zero.load(cast_slice(&self.0[row..]))
    }

    /// Writes a slice's rows from `top` on. Returns those of them that have changed within `columns`.
    #[inline(always)]
    fn replace<V: Vector>(&mut self, top: usize, rows: V, columns: V) -> RowSet {
        let differences = (rows ^ self.at(top, rows)) & columns;
        let place: &mut [u8] = cast_slice_mut(&mut self.0[top..top + SLICE]);
        place.copy_from_slice(&rows.bytes()[..SLICE * size_of::<u64>()]);
        RowSet::from(differences.nonzero_lanes()) & SLICE_ROWS
    }
}

/// The next generation of eight slices, each in the first lanes of a vector.
#[inline(always)]
fn stepped<V: Vector>(zero: V, from: &WindowRows, slices: &[Slice; LANES], rule: &impl StepBits) -> [V; LANES] {
    let mut rows = [zero; LANES];
    for (rows, &slice) in rows.iter_mut().zip(slices) {
        *rows = from.at(usize::from(slice) % ALL_ROWS, zero);
    }
    let mut next = [zero; LANES];
    rule.step_rows(&V::transposed(rows), &mut next[..SLICE]);
    V::transposed(next)
}

/// The window's rows that lie in these bands of its tile.
#[inline(always)]
fn rows_of(bands: Bands) -> RowSet {
    (0..BANDS).fold(0, |rows, band| rows | (RowSet::from(bands >> band & 1) * 0xff) << (HALO + band * LANES))
}

/// Adds the bits up to `margin` places from a set one. Each run of set bits must be at least that long.
#[inline(always)]
fn grown(bits: u64, margin: usize) -> u64 {
    bits | bits << margin | bits >> margin
}
