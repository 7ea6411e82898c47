//! A tile owns the 28 x 28 cells in the middle of its 32 x 32 bits. Its neighbours fill the halo of two cells,
//! which is just what two generations use up.

use bytemuck::{bytes_of, cast};

use super::LiveCell;
use crate::engine::by_shape::ByShape;
use crate::engine::by_total::Totalistic;
use crate::engine::simd::{EightRows, Lanes, Narrow, PortableRows, Vector};
use crate::engine::square::StepBits;
use crate::world::{Cell, Rect, set_bits};

const SIDE: usize = 32;
const LANES: usize = 8;
pub(super) const PARTS: usize = SIDE / LANES;

/// Part n holds the rows n, n + 4, n + 8 and so on, so that the rows beside it are the parts before and after it.
///
/// A tile is kept mirrored in its diagonal: its rows are the plane's columns, and its lowest bit the top cell. That is
/// the order of a sorted list of cells. Places and sides are those of the mirrored plane.
pub(super) type Rows = [EightRows; PARTS];

/// Makes the four parts of one expression. A closure could escape inlining, and would lose the vector instructions.
macro_rules! each_part {
    (|$part:ident| $value:expr) => {
        [
            {
                let $part = 0;
                $value
            },
            {
                let $part = 1;
                $value
            },
            {
                let $part = 2;
                $value
            },
            {
                let $part = 3;
                $value
            },
        ]
    };
}

pub(super) use each_part;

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
    pub(super) latest: Rows,
    /// The generation before the latest, with its halo.
    pub(super) between: Rows,
    /// The nine tiles around and including this one, in reading order.
    pub(super) around: [u32; 9],
    /// A bit for each tile of `around` that exists.
    pub(super) present: u32,
    /// The tile's position, counted in tiles.
    pub(super) place: Cell,
}

impl Tile {
    /// Makes a cell of the latest generation alive or dead. Returns which of the nine tiles can see it, a bit each.
    pub(super) fn set(&mut self, Cell { x, y }: Cell, alive: bool) -> u32 {
        let row = &mut self.latest[y as usize % PARTS][y as usize / PARTS];
        *row = *row & !(1 << x) | u32::from(alive) << x;
        let seen_along = |at: i64, step: u32| {
            u32::from(at < 2 * HALO as i64) | 1 << step | u32::from(at >= CORE as i64) << (2 * step)
        };
        seen_along(x, 1) * seen_along(y, 3)
    }

    /// The tile's own cells, on the plane that is not mirrored.
    pub(super) fn area(&self) -> Rect {
        let Cell { x, y } = corner_of(self.place);
        Rect::square(Cell::new(y + HALO as i64, x + HALO as i64), CORE as i64)
    }

    /// The smallest area that holds the latest generation, which must have life.
    pub(super) fn live_area(&self) -> Rect {
        let rows = live_rows(&self.latest);
        let columns = live_columns(&self.latest);
        let Cell { x, y } = corner_of(self.place);
        let first = Cell::new(rows.trailing_zeros().into(), columns.trailing_zeros().into());
        let last = Cell::new(rows.ilog2().into(), columns.ilog2().into());
        Rect::spanning(first, last).moved(Cell::new(y, x))
    }

    #[inline(always)]
    pub(super) fn population(&self, phase: Phase) -> usize {
        match phase {
            Phase::Between => population(&self.cells(Phase::Between)),
            Phase::Latest => population(&self.latest),
        }
    }

    /// The cells of one generation, without the halo.
    #[inline(always)]
    pub(super) fn cells(&self, phase: Phase) -> Rows {
        match phase {
            Phase::Between => stored(core_of(loaded(PortableRows::default(), &self.between))),
            Phase::Latest => self.latest,
        }
    }
}

/// The cell's tile, and its column and row there. The origin lies in the middle of one, as a small soup should.
pub(super) fn place_of(cell: Cell) -> (Cell, Cell) {
    let cell = Cell::new(cell.y, cell.x);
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
pub(super) fn cells_of<C: LiveCell>(tiles: impl Iterator<Item = (Cell, Rows)>) -> Vec<C> {
    let live = tiles.filter(|(_, rows)| !is_empty(rows));
    let unsorted = Vec::from_iter(live.map(|(place, rows)| (corner_of(place), rows)));
    let mut tiles = Vec::from_iter(&unsorted);
    tiles.sort_unstable_by_key(|(corner, _)| (corner.y, corner.x));
    let mut cells = Vec::with_capacity(SIDE * tiles.len());
    for side_by_side in tiles.chunk_by(|a, b| a.0.y == b.0.y) {
        for y in set_bits(side_by_side.iter().fold(0, |live, (_, rows)| live | live_rows(rows))) {
            for (corner, rows) in side_by_side {
                for x in set_bits(rows[y as usize % PARTS][y as usize / PARTS]) {
                    cells.push(C::in_state(Cell::new(corner.y + y, corner.x + x), 1));
                }
            }
        }
    }
    cells
}

/// A bit for each row that has life.
fn live_rows(rows: &Rows) -> u32 {
    (0..SIDE).fold(0, |live, y| live | u32::from(rows[y % PARTS][y / PARTS] != 0) << y)
}

#[inline(always)]
fn population(rows: &Rows) -> usize {
    let mut sums = [0; LANES / 2];
    for &part in rows {
        for (sum, two_rows) in sums.iter_mut().zip(cast::<_, [u64; LANES / 2]>(part)) {
            *sum += u64::from(two_rows.count_ones());
        }
    }
    sums.iter().sum::<u64>() as usize
}

pub(super) fn is_empty(rows: &Rows) -> bool {
    live_columns(rows) == 0
}

/// A bit for each column that has life.
fn live_columns(rows: &Rows) -> u32 {
    rows.as_flattened().iter().fold(0, |columns, row| columns | row)
}

pub(super) fn step_towards(direction: usize) -> Cell {
    Cell::new(direction as i64 % 3 - 1, direction as i64 / 3 - 1)
}

#[inline(always)]
pub(super) fn loaded<N: Narrow>(zero: N, rows: &Rows) -> [N; PARTS] {
    each_part!(|part| zero.load(&rows[part]))
}

#[inline(always)]
pub(super) fn stored<N: Narrow>(rows: [N; PARTS]) -> Rows {
    each_part!(|part| rows[part].rows())
}

/// A rule's step for a tile with its halo. The outermost cells come out wrong, since their neighbours are not known.
pub(super) trait StepTile {
    fn step_tile<V: Vector>(&self, zero: V, cells: [V::Narrow; PARTS]) -> [V::Narrow; PARTS];
}

impl<R: Totalistic> StepTile for R {
    #[inline(always)]
    fn step_tile<V: Vector>(&self, _: V, cells: [V::Narrow; PARTS]) -> [V::Narrow; PARTS] {
        self.step_ring(cells)
    }
}

impl StepTile for ByShape {
    /// A wide vector holds two parts, so one pair of rows steps all four.
    #[inline(always)]
    fn step_tile<V: Vector>(&self, zero: V, [a, b, c, d]: [V::Narrow; PARTS]) -> [V::Narrow; PARTS] {
        let halves = [[d.lanes_up(), b], [a, c], [b, d], [c, a.lanes_down()]];
        let rows = each_part!(|row| zero.load(bytes_of(&[halves[row][0].rows(), halves[row][1].rows()])));
        let mut next = [zero; 2];
        self.step_rows(&rows, &mut next);
        let [[first, third], [second, fourth]]: [[EightRows; 2]; 2] = cast([next[0].bytes(), next[1].bytes()]);
        loaded(a, &[first, second, third, fourth])
    }
}

/// The tile's latest cells with the halo that its neighbours give it.
#[inline(always)]
pub(super) fn gather<N: Narrow>(zero: N, tiles: &[Tile], tile: u32) -> [N; PARTS] {
    let own = &tiles[tile as usize];
    let latest = |direction: usize| &tiles[own.around[direction] as usize].latest;
    let [west, middle, east] = [
        between(zero, [latest(0), latest(3), latest(6)]),
        between(zero, [latest(1), &own.latest, latest(7)]),
        between(zero, [latest(2), latest(5), latest(8)]),
    ];
    each_part!(|part| west[part].shift_down(CORE as u32) | middle[part] | east[part].shift_up(CORE as u32))
}

/// The middle one of three tiles, with its halo from the one above and the one below.
#[inline(always)]
fn between<N: Narrow>(zero: N, [above, own, below]: [&Rows; 3]) -> [N; PARTS] {
    let [a, b, c, d] = loaded(zero, own);
    [
        a.with_first(above[0][LANES - 1]),
        b.with_first(above[1][LANES - 1]),
        c.with_last(below[2][0]),
        d.with_last(below[3][0]),
    ]
}

#[inline(always)]
pub(super) fn core_of<N: Narrow>([a, b, c, d]: [N; PARTS]) -> [N; PARTS] {
    let columns = a.splat(CORE_COLUMNS.into());
    let upper = columns.with_first(0);
    let lower = columns.with_last(0);
    [a & upper, b & upper, c & lower, d & lower]
}

/// Which of the nine tiles can see any of these cells of the middle one, a bit each.
#[inline(always)]
pub(super) fn tiles_that_see<N: Narrow>([a, b, c, d]: [N; PARTS]) -> u32 {
    /// For the lanes that hold cells, the western tiles that would see them. The first lane holds just the rows that the
    /// tile above can see, and the last those for the tile below.
    static WESTERN: [u8; 256] = {
        let mut tiles = [0; 256];
        let mut lanes = 1;
        while lanes < 256 {
            tiles[lanes] = lanes as u8 & 1 | 1 << 3 | lanes as u8 >> 7 << 6;
            lanes += 1;
        }
        tiles
    };
    let rows = a | b | c | d;
    let west = WESTERN[usize::from(rows.shift_up(CORE as u32).nonzero_lanes())];
    let middle = WESTERN[usize::from(rows.nonzero_lanes())];
    let east = WESTERN[usize::from(rows.shift_down(CORE as u32).nonzero_lanes())];
    u32::from(west) | u32::from(middle) << 1 | u32::from(east) << 2
}
