//! The plane as tiles that advance two generations at a time.
//!
//! A tile owns the 28 x 28 cells in the middle of its 32 x 32 bits. Its neighbours fill the rim of two cells,
//! which is just what two generations use up. A tile sleeps while nothing that it can see differs from two
//! generations before, so still lifes and blinkers cost nothing.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use super::kernel::{Kernel, Padded, Rows, SIDE, each_row};
use crate::world::{Cell, Rect};

const RIM: usize = 2;
const CORE: usize = SIDE - 2 * RIM;
const CORE_COLUMNS: u32 = u32::MAX >> (2 * RIM) << RIM;
/// The tile that stands for every missing one. It stays empty.
const NOWHERE: u32 = 0;
const FLAGS: usize = 64;

/// Which of a tile's two generations is meant.
#[derive(Clone, Copy)]
pub(super) enum Phase {
    Between,
    Latest,
}

#[derive(Clone, Default)]
#[repr(C, align(64))]
struct Tile {
    phases: [Rows; 2],
    /// The nine tiles around and including this one, in reading order.
    around: [u32; 9],
    /// A bit for each of them that exists.
    present: u32,
    populations: [Option<u16>; 2],
    /// Counted in tiles.
    place: Cell,
}

impl Tile {
    #[inline(always)]
    fn population(&mut self, phase: Phase) -> usize {
        let known = &mut self.populations[phase as usize];
        let count = match *known {
            Some(count) => count,
            None => self.phases[phase as usize].iter().fold(0, |sum, row| sum + row.count_ones()) as u16,
        };
        usize::from(*known.insert(count))
    }
}

#[derive(Clone)]
pub(super) struct Tiles {
    tiles: Vec<Tile>,
    index: FxHashMap<Cell, u32>,
    /// For each tile, 1 if the next step must work on it. Filled up with zeros to a multiple of [`FLAGS`].
    awake: Vec<u8>,
    /// The tiles of the last step, each with those around it that can see it change.
    stepped: Vec<(u32, u32)>,
    /// Their cells, rim and all.
    inputs: Vec<Padded>,
    scratch: Vec<Rows>,
    next_sweep: usize,
}

impl Tiles {
    pub(super) fn new(cells: &[Cell]) -> Tiles {
        let mut tiles = Tiles {
            tiles: Vec::with_capacity(FLAGS),
            index: FxHashMap::default(),
            awake: vec![0; FLAGS],
            stepped: Vec::new(),
            inputs: Vec::new(),
            scratch: Vec::new(),
            next_sweep: 0,
        };
        tiles.tiles.push(Tile::default());
        for &cell in cells {
            let (place, bit) = place_of(cell);
            let tile = tiles.tile_at(place);
            tiles.tiles[tile as usize].phases[Phase::Latest as usize][bit.y as usize] |= 1 << bit.x;
        }
        for tile in 1..tiles.tiles.len() {
            tiles.wake(tile as u32, onlookers(&tiles.tiles[tile].phases[Phase::Latest as usize]));
        }
        tiles.schedule_sweep();
        tiles
    }

    pub(super) fn count(&self) -> usize {
        self.tiles.len()
    }

    /// Advances two generations, by one kernel each. Returns how many tiles that took.
    ///
    /// Each stage runs over all tiles before the next begins, so that no stage waits for its own stores.
    #[inline(always)]
    pub(super) fn step(&mut self, kernels: &[Kernel; 2]) -> usize {
        if self.tiles.len() >= self.next_sweep {
            self.sweep();
        }
        self.list_the_awake();
        let Tiles { tiles, stepped, inputs, scratch, .. } = self;
        if inputs.len() < stepped.len() {
            inputs.resize(stepped.len(), Padded::EMPTY);
        }
        let (tiles, inputs) = (&mut tiles[..], &mut inputs[..]);
        for (&(tile, _), input) in stepped.iter().zip(&mut *inputs) {
            gather(tiles, tile, input.rows_mut());
        }
        for (&(tile, _), input) in stepped.iter().zip(&mut *inputs) {
            let between = kernels[0].step(input, scratch);
            *input.rows_mut() = between;
            let tile = &mut tiles[tile as usize];
            (tile.phases[Phase::Between as usize], tile.populations) = (core_of(&between), [None; 2]);
        }
        for ((tile, stirred), input) in stepped.iter_mut().zip(&*inputs) {
            let latest = core_of(&kernels[1].step(input, scratch));
            let earlier = &mut tiles[*tile as usize].phases[Phase::Latest as usize];
            *stirred = onlookers(&each_row(|y| earlier[y] ^ latest[y]));
            *earlier = latest;
        }
        for turn in 0..self.stepped.len() {
            let (tile, stirred) = self.stepped[turn];
            self.wake(tile, stirred);
        }
        self.stepped.len()
    }

    #[inline(always)]
    fn list_the_awake(&mut self) {
        self.stepped.clear();
        self.awake[NOWHERE as usize] = 0;
        for (flags, first) in self.awake.as_chunks_mut::<FLAGS>().0.iter_mut().zip((0..).step_by(FLAGS)) {
            let mut awake = 0u64;
            for (eight, byte) in flags.as_chunks().0.iter().zip(0..) {
                // The product gathers the lowest bit of each byte in the highest byte.
                awake |= u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * byte);
            }
            *flags = [0; FLAGS];
            while awake != 0 {
                self.stepped.push((first + awake.trailing_zeros(), 0));
                awake &= awake - 1;
            }
        }
    }

    #[inline(always)]
    pub(super) fn population(&mut self, phase: Phase) -> usize {
        let mut total = 0;
        for tile in &mut self.tiles {
            total += tile.population(phase);
        }
        total
    }

    /// The population of the tiles that reach into the area.
    pub(super) fn population_near(&mut self, area: Rect, phase: Phase) -> usize {
        let places = Rect::spanning(place_of(area.corner()).0, place_of(Cell::new(area.right(), area.bottom())).0);
        self.tiles.iter_mut().filter(|tile| places.contains(tile.place)).map(|tile| tile.population(phase)).sum()
    }

    /// Every tile's place and cells.
    pub(super) fn all(&self, phase: Phase) -> impl Iterator<Item = (Cell, &Rows)> {
        self.tiles[1..].iter().map(move |tile| (tile.place, &tile.phases[phase as usize]))
    }

    /// The place and both generations of each tile that the last step worked on.
    pub(super) fn stepped(&self) -> impl Iterator<Item = (Cell, &Rows)> {
        let tiles = self.stepped.iter().map(|&(tile, _)| &self.tiles[tile as usize]);
        tiles.flat_map(|tile| tile.phases.iter().map(|rows| (tile.place, rows)))
    }

    #[inline(always)]
    fn wake(&mut self, tile: u32, onlookers: u32) {
        if onlookers & !self.tiles[tile as usize].present != 0 {
            self.add_around(tile, onlookers);
        }
        // Which tiles wake cannot be foreseen, so instead of branching, the others send their call nowhere.
        let (around, awake) = (&self.tiles[tile as usize].around, &mut self.awake[..]);
        for (direction, &other) in around.iter().enumerate() {
            awake[select_unpredictable(onlookers >> direction & 1 == 1, other, NOWHERE) as usize] = 1;
        }
    }

    #[cold]
    fn add_around(&mut self, tile: u32, wanted: u32) {
        let Tile { place, present, .. } = self.tiles[tile as usize];
        for direction in (0..9).filter(|direction| (wanted & !present) >> direction & 1 == 1) {
            self.add(Tile { place: place + step_towards(direction), ..Tile::default() });
        }
    }

    fn tile_at(&mut self, place: Cell) -> u32 {
        self.index.get(&place).copied().unwrap_or_else(|| self.add(Tile { place, ..Tile::default() }))
    }

    fn add(&mut self, mut tile: Tile) -> u32 {
        let added = self.tiles.len() as u32;
        self.index.insert(tile.place, added);
        (tile.around, tile.present) = ([NOWHERE; 9], 0);
        let place = tile.place;
        self.tiles.push(tile);
        self.awake.resize(self.tiles.len().next_multiple_of(FLAGS), 0);
        for direction in 0..9 {
            let Some(&other) = self.index.get(&(place + step_towards(direction))) else { continue };
            for (from, direction, to) in [(added, direction, other), (other, 8 - direction, added)] {
                self.tiles[from as usize].around[direction] = to;
                self.tiles[from as usize].present |= 1 << direction;
            }
        }
        added
    }

    /// Drops the empty tiles that ships leave behind.
    fn sweep(&mut self) {
        self.index.clear();
        let were_awake = std::mem::replace(&mut self.awake, vec![0; FLAGS]);
        for (tile, &awake) in self.tiles.split_off(1).into_iter().zip(&were_awake[1..]) {
            if awake == 1 || !tile.phases.iter().all(is_empty) {
                let added = self.add(tile);
                self.awake[added as usize] = awake;
            }
        }
        self.schedule_sweep();
    }

    fn schedule_sweep(&mut self) {
        self.next_sweep = 2 * self.tiles.len() + 128;
    }
}

/// The cell's tile, and its column and row there. The origin lies in the middle of one, as a small soup should.
fn place_of(cell: Cell) -> (Cell, Cell) {
    let along = |at: i64| (at + CORE as i64 / 2).div_euclid(CORE as i64);
    let place = Cell::new(along(cell.x), along(cell.y));
    (place, cell - corner_of(place))
}

/// The cell in a tile's first column and row, which belong to its rim.
fn corner_of(place: Cell) -> Cell {
    let along = |place: i64| place * CORE as i64 - (CORE / 2 + RIM) as i64;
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

fn step_towards(direction: usize) -> Cell {
    Cell::new(direction as i64 % 3 - 1, direction as i64 / 3 - 1)
}

/// Writes the tile's latest cells with the rim that its neighbours give it.
#[inline(always)]
fn gather(tiles: &[Tile], tile: u32, rows: &mut Rows) {
    let around = &tiles[tile as usize].around;
    let latest = |direction: usize| &tiles[around[direction] as usize].phases[Phase::Latest as usize];
    let band = |west: usize| [latest(west), latest(west + 1), latest(west + 2)];
    let joined = |[west, middle, east]: [&Rows; 3], y: usize| west[y] >> CORE | middle[y] | east[y] << CORE;
    let (above, beside, below) = (band(0), band(3), band(6));
    *rows = each_row(|y| joined(beside, y));
    for y in 0..RIM {
        rows[y] = joined(above, y + CORE);
        rows[y + RIM + CORE] = joined(below, y + RIM);
    }
}

#[inline(always)]
fn core_of(rows: &Rows) -> Rows {
    each_row(|y| if (RIM..RIM + CORE).contains(&y) { rows[y] & CORE_COLUMNS } else { 0 })
}

/// Which of the nine tiles can see any of these cells of the middle one, a bit each.
#[inline(always)]
fn onlookers(cells: &Rows) -> u32 {
    let seen_by = each_row(|y| {
        let western = 1 << 3 | u32::from(y < 2 * RIM) | u32::from(y >= CORE) << 6;
        let if_any = |cells: u32, tiles: u32| if cells == 0 { 0 } else { tiles };
        if_any(cells[y] << CORE, western) | if_any(cells[y], western << 1) | if_any(cells[y] >> CORE, western << 2)
    });
    used_columns(&seen_by)
}
