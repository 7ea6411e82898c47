//! The part of a tile that a step works on, and what it finds changed.

use std::ops::Range;

use super::cache::WindowKey;
use super::map::TileId;
use super::tile::{ALL_BANDS, BANDS, Bands, Cells, HALO, OWN_COLUMNS, SIDE};
use crate::engine::simd::{LANES, Vector};

#[derive(Clone, Copy)]
pub(super) struct Task {
    pub(super) tile: TileId,
    /// The bands that can see a change. There is at least one.
    pub(super) awake: Bands,
    /// The result: what differs from two steps ago.
    pub(super) changes: Changes,
    /// The digest of the task's window, if it was looked for in the cache.
    pub(super) key: Option<WindowKey>,
    pub(super) pass: Pass,
}

/// The pass of a step that gives a task its result. The batches come last, and take whatever is left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    Cache,
    Sparse,
    Batches,
}

impl Task {
    #[inline(always)]
    pub(super) fn new(tile: TileId, awake: Bands) -> Task {
        Task { tile, awake, changes: Changes::default(), key: None, pass: Pass::Batches }
    }

    /// From the first band that is awake to the last.
    #[inline(always)]
    pub(super) fn bands(self) -> Range<usize> {
        self.awake.trailing_zeros() as usize..(Bands::BITS - self.awake.leading_zeros()) as usize
    }
}

/// A byte each for the tile to the west, the tile itself and the tile to the east: the bands in which it sees a change.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Changes(u32);

impl Changes {
    /// As if these cells had just been born.
    pub(super) fn of_life(cells: &Cells) -> Changes {
        let mut changes = Changes::default();
        let strip = (1 << HALO) - 1;
        for (band, rows) in cells.0.chunks(LANES).enumerate() {
            let columns = rows.iter().fold(0, |columns, row| columns | row);
            changes.add(band, columns & strip << HALO != 0, columns != 0, columns & strip << SIDE != 0);
        }
        changes
    }

    pub(super) fn is_empty(self) -> bool {
        self == Changes::default()
    }

    /// Writes the tile's own columns of these rows over one of its bands, and notes the difference.
    #[inline(always)]
    pub(super) fn replace<V: Vector>(&mut self, cells: &mut Cells, band: usize, rows: V) {
        /// The first byte of every row.
        const COLUMN: u64 = 0x0101_0101_0101_0101;
        let place = bytemuck::cast_slice_mut(&mut cells.0[band * LANES..]);
        let new = rows & rows.splat(OWN_COLUMNS);
        let bytes = (new ^ new.load(place)).nonzero_bytes();
        new.store(place);
        self.add(band, bytes & COLUMN << (HALO / 8) != 0, bytes != 0, bytes & COLUMN << (SIDE / 8) != 0);
    }

    #[inline(always)]
    fn add(&mut self, band: usize, west: bool, any: bool, east: bool) {
        self.0 |= (u32::from(west) | u32::from(any) << 8 | u32::from(east) << 16) << band;
    }

    /// Counts these bands as changed, though not where the tiles beside can see it.
    pub(super) fn add_inside(&mut self, bands: Bands) {
        self.0 |= u32::from(bands) << 8;
    }

    /// The bands that can see a change, in the tile on one side. A step reaches just one band up and down.
    #[inline(always)]
    pub(super) fn seen_from(self, side: usize) -> Bands {
        let bands = (self.0 >> (side % 3 * 8)) as Bands;
        match side / 3 {
            0 => (bands & 1) << (BANDS - 1),
            1 => (bands | bands << 1 | bands >> 1) & ALL_BANDS,
            _ => bands >> (BANDS - 1),
        }
    }
}
