//! The measures of a tile, and the sides on which it meets its neighbours.

use crate::engine::simd::LANES;
use crate::world::{Cell, Rect};

/// How far a tile sees into its neighbours, and so the most generations in one step.
pub(super) const HALO: usize = 8;
pub(super) const SIDE: usize = WINDOW - 2 * HALO;
/// The side of a tile with its halo.
pub(super) const WINDOW: usize = 64;
/// The bits of a row that are the tile's own.
pub(super) const OWN_COLUMNS: u64 = ((1 << SIDE) - 1) << HALO;

/// A tile is loaded, compared and woken in bands of eight rows, a vector each.
pub(super) const BANDS: usize = SIDE / LANES;

/// A set of a tile's bands, the top one in the lowest bit.
pub(super) type Bands = u8;

pub(super) const ALL_BANDS: Bands = (1 << BANDS) - 1;

/// A tile's rows from the top. Each lies as it does in the window, with the halo's bits clear.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Cells(pub(super) [u64; SIDE]);

impl Cells {
    pub(super) const DEAD: Cells = Cells([0; SIDE]);
}

/// A set of the nine tiles around and at a place: a bit for each, in reading order from the lowest.
pub(super) type Sides = u16;
pub(super) const ITSELF: usize = 4;

/// The step to the tile on one side.
pub(super) fn towards(side: usize) -> Cell {
    Cell::new(side as i64 % 3 - 1, side as i64 / 3 - 1)
}

pub(super) fn opposite(side: usize) -> usize {
    8 - side
}

/// The cells of the tile at a place, which is counted in tiles.
pub(super) fn area_of(place: Cell) -> Rect {
    Rect::square(Cell::new(place.x * SIDE as i64, place.y * SIDE as i64), SIDE as i64)
}

/// The places of the squares of a grid with this side that overlap the area.
pub(super) fn places_over(area: Rect, side: i64) -> Rect {
    let place = |x: i64, y: i64| Cell::new(x.div_euclid(side), y.div_euclid(side));
    Rect::spanning(place(area.x, area.y), place(area.right() - 1, area.bottom() - 1))
}

pub(super) fn place_of(cell: Cell) -> Cell {
    places_over(Rect::square(cell, 1), SIDE as i64).corner()
}

/// A word whose lowest `count` bits are set, from 1 to 64.
pub(super) fn low_bits(count: i64) -> u64 {
    u64::MAX >> (64 - count)
}
