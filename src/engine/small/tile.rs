//! A tile owns the 28 x 28 cells in the middle of its 32 x 32 bits. Its neighbours fill the halo of two cells,
//! which is just what two generations use up.

use super::row_rule::{Rows, SIDE, each_row};
use crate::world::Cell;

const HALO: usize = 2;
const CORE: usize = SIDE - 2 * HALO;
const CORE_COLUMNS: u32 = u32::MAX >> (2 * HALO) << HALO;

/// Which of a tile's two generations is meant.
#[derive(Clone, Copy)]
pub(super) enum Phase {
    Between,
    Latest,
}

/// A tile is not aligned for wide vectors: a search makes millions, and glibc's heap grows without end under such requests.
#[derive(Clone, Default)]
#[repr(C, align(16))]
pub(super) struct Tile {
    pub(super) phases: [Rows; 2],
    /// The nine tiles around and including this one, in reading order.
    pub(super) around: [u32; 9],
    /// A bit for each tile of `around` that exists.
    pub(super) present: u32,
    pub(super) populations: [Option<u16>; 2],
    /// The tile's position, counted in tiles.
    pub(super) place: Cell,
}

impl Tile {
    #[inline(always)]
    pub(super) fn population(&mut self, phase: Phase) -> usize {
        let known = &mut self.populations[phase as usize];
        let count = match *known {
            Some(count) => count,
            None => self.phases[phase as usize].iter().fold(0, |sum, row| sum + row.count_ones()) as u16,
        };
        usize::from(*known.insert(count))
    }
}

/// The cell's tile, and its column and row there. The origin lies in the middle of one, as a small soup should.
pub(super) fn place_of(cell: Cell) -> (Cell, Cell) {
    let along = |at: i64| (at + CORE as i64 / 2).div_euclid(CORE as i64);
    let place = Cell::new(along(cell.x), along(cell.y));
    (place, cell - corner_of(place))
}

/// The cell in a tile's first column and row, which belong to its halo.
fn corner_of(place: Cell) -> Cell {
    let along = |place: i64| place * CORE as i64 - (CORE / 2 + HALO) as i64;
    Cell::new(along(place.x), along(place.y))
}

/// The live cells of these tiles, sorted.
pub(super) fn cells_of<'a>(tiles: impl Iterator<Item = (Cell, &'a Rows)>) -> Vec<Cell> {
    let mut cells = Vec::new();
    for (place, rows) in tiles.filter(|(_, rows)| !is_empty(rows)) {
        let corner = corner_of(place);
        for (mut row, y) in rows.iter().copied().zip(corner.y..) {
            while row != 0 {
                cells.push(Cell::new(corner.x + i64::from(row.trailing_zeros()), y));
                row &= row - 1;
            }
        }
    }
    cells.sort_unstable();
    cells
}

pub(super) fn is_empty(rows: &Rows) -> bool {
    used_columns(rows) == 0
}

#[inline(always)]
fn used_columns(rows: &Rows) -> u32 {
    rows.iter().fold(0, |columns, row| columns | row)
}

pub(super) fn step_towards(direction: usize) -> Cell {
    Cell::new(direction as i64 % 3 - 1, direction as i64 / 3 - 1)
}

/// Writes the tile's latest cells with the halo that its neighbours give it.
#[inline(always)]
pub(super) fn gather(tiles: &[Tile], tile: u32, rows: &mut Rows) {
    let around = &tiles[tile as usize].around;
    let latest = |direction: usize| &tiles[around[direction] as usize].phases[Phase::Latest as usize];
    let band = |west: usize| [latest(west), latest(west + 1), latest(west + 2)];
    let joined = |[west, middle, east]: [&Rows; 3], y: usize| west[y] >> CORE | middle[y] | east[y] << CORE;
    let (above, beside, below) = (band(0), band(3), band(6));
    *rows = each_row(|y| joined(beside, y));
    for y in 0..HALO {
        rows[y] = joined(above, y + CORE);
        rows[y + HALO + CORE] = joined(below, y + HALO);
    }
}

#[inline(always)]
pub(super) fn core_of(rows: &Rows) -> Rows {
    each_row(|y| if (HALO..HALO + CORE).contains(&y) { rows[y] & CORE_COLUMNS } else { 0 })
}

/// Which of the nine tiles can see any of these cells of the middle one, a bit each.
#[inline(always)]
pub(super) fn affected_tiles(cells: &Rows) -> u32 {
    let seen_by = each_row(|y| {
        let western = 1 << 3 | u32::from(y < 2 * HALO) | u32::from(y >= CORE) << 6;
        let if_any = |cells: u32, tiles: u32| if cells == 0 { 0 } else { tiles };
        if_any(cells[y] << CORE, western) | if_any(cells[y], western << 1) | if_any(cells[y] >> CORE, western << 2)
    });
    used_columns(&seen_by)
}
