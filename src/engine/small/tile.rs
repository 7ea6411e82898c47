//! A tile owns the 28 x 28 cells in the middle of its 32 x 32 bits. Its neighbours fill the halo of two cells,
//! which is just what two generations use up.

use crate::engine::simd::{EightRows, Narrow};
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
    /// A row of the latest generation.
    pub(super) fn row_mut(&mut self, y: i64) -> &mut u32 {
        self.populations = [None; 2];
        &mut self.phases[Phase::Latest as usize][y as usize % PARTS][y as usize / PARTS]
    }

    /// The rows or columns between the area and the tile's own cells.
    pub(super) fn gap_to(&self, area: Rect) -> i64 {
        let Cell { x, y } = corner_of(self.place);
        let own = Rect::square(Cell::new(y, x), SIDE as i64).grown(-(HALO as i64));
        (area.x - own.right()).max(own.x - area.right()).max(area.y - own.bottom()).max(own.y - area.bottom())
    }

    #[inline(always)]
    pub(super) fn population(&mut self, phase: Phase) -> usize {
        let known = &mut self.populations[phase as usize];
        let count = match *known {
            Some(count) => count,
            None => population(&self.phases[phase as usize]) as u16,
        };
        usize::from(*known.insert(count))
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
pub(super) fn cells_of<'a>(tiles: impl Iterator<Item = (Cell, &'a Rows)>) -> Vec<Cell> {
    let mut tiles =
        Vec::from_iter(tiles.filter(|(_, rows)| !is_empty(rows)).map(|(place, rows)| (corner_of(place), rows)));
    tiles.sort_unstable_by_key(|(corner, _)| (corner.y, corner.x));
    let mut cells = Vec::with_capacity(tiles.iter().map(|(_, rows)| population(rows)).sum());
    for side_by_side in tiles.chunk_by(|a, b| a.0.y == b.0.y) {
        for y in HALO..HALO + CORE {
            for (corner, rows) in side_by_side {
                let columns = set_bits(rows[y % PARTS][y / PARTS]);
                cells.extend(columns.map(|x| Cell::new(corner.y + y as i64, corner.x + x)));
            }
        }
    }
    cells
}

#[inline(always)]
fn population(rows: &Rows) -> usize {
    bytemuck::cast::<_, [u64; SIDE / 2]>(*rows).iter().fold(0, |sum, rows| sum + rows.count_ones() as usize)
}

pub(super) fn is_empty(rows: &Rows) -> bool {
    rows.as_flattened().iter().fold(0, |columns, row| columns | row) == 0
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

/// The tile's latest cells with the halo that its neighbours give it.
#[inline(always)]
pub(super) fn gather<N: Narrow>(zero: N, tiles: &[Tile], tile: u32) -> [N; PARTS] {
    let around = &tiles[tile as usize].around;
    let latest = |direction: usize| &tiles[around[direction] as usize].phases[Phase::Latest as usize];
    let [west, middle, east] = [
        between(zero, [latest(0), latest(3), latest(6)]),
        between(zero, [latest(1), latest(4), latest(7)]),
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
    let (upper, lower) = (columns.with_first(0), columns.with_last(0));
    [a & upper, b & upper, c & lower, d & lower]
}

/// The lanes that hold some cells: in the columns that the tile to the west sees, anywhere, and in those for the east.
#[derive(Clone, Copy, Default)]
pub(super) struct LiveLanes([u8; 3]);

impl LiveLanes {
    #[inline(always)]
    pub(super) fn of<N: Narrow>([a, b, c, d]: [N; PARTS]) -> LiveLanes {
        let rows = a | b | c | d;
        let [west, east] = [rows.shift_up(CORE as u32), rows.shift_down(CORE as u32)];
        LiveLanes([west.nonzero_lanes(), rows.nonzero_lanes(), east.nonzero_lanes()])
    }

    /// Which of the nine tiles can see any of the cells, a bit each.
    #[inline(always)]
    pub(super) fn seen_by(self) -> u32 {
        /// The first lane holds just the rows that the tile above can see, and the last those for the tile below.
        static WESTERN: [u8; 256] = {
            let (mut tiles, mut lanes) = ([0; 256], 1);
            while lanes < 256 {
                (tiles[lanes], lanes) = (lanes as u8 & 1 | 1 << 3 | lanes as u8 >> 7 << 6, lanes + 1);
            }
            tiles
        };
        let column = |index: usize| u32::from(WESTERN[usize::from(self.0[index])]) << index;
        column(0) | column(1) | column(2)
    }
}

/// Which of the nine tiles can see one cell of the middle one.
pub(super) fn tiles_that_see(Cell { x, y }: Cell) -> u32 {
    let lane_if = |is_seen: bool| u8::from(is_seen) << (y as usize / PARTS);
    LiveLanes([x < 2 * HALO as i64, true, x >= CORE as i64].map(lane_if)).seen_by()
}
