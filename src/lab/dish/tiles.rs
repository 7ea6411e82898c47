//! The plane as tiles that advance two generations at a time.
//!
//! A tile owns the 28 x 28 cells in the middle of its 32 x 32 bits. Its neighbours fill the rim of two cells,
//! which is just what two generations use up. A tile sleeps while nothing that it can see differs from two
//! generations before, so still lifes and blinkers cost nothing.

use rustc_hash::FxHashMap;

use super::kernel::{Kernel, Padded, Rows, SIDE, each_row};
use crate::world::Cell;

const RIM: usize = 2;
const CORE: usize = SIDE - 2 * RIM;
const CORE_COLUMNS: u32 = u32::MAX >> (2 * RIM) << RIM;
/// The tile that stands for every missing one. It stays empty.
const NOWHERE: u32 = 0;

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
    populations: [Option<u16>; 2],
    awake: bool,
    /// Counted in tiles.
    place: Cell,
}

#[derive(Clone)]
pub(super) struct Tiles {
    tiles: Vec<Tile>,
    index: FxHashMap<Cell, u32>,
    awake: Vec<u32>,
    stepped: Vec<u32>,
    /// The cells of each tile being stepped, rim and all.
    inputs: Vec<Padded>,
    /// For each of them, the tiles that can see it change.
    stirred: Vec<u16>,
    scratch: Vec<Rows>,
    next_sweep: usize,
}

impl Tiles {
    pub(super) fn new(cells: &[Cell]) -> Tiles {
        let mut tiles = Tiles {
            tiles: Vec::with_capacity(16),
            index: FxHashMap::default(),
            awake: Vec::new(),
            stepped: Vec::new(),
            inputs: Vec::new(),
            stirred: Vec::new(),
            scratch: Vec::new(),
            next_sweep: 0,
        };
        tiles.tiles.push(Tile::default());
        let core = CORE as i64;
        for cell in cells {
            // The origin lies in the middle of a tile, so that a small soup starts in one.
            let Cell { x, y } = *cell + Cell::new(core / 2, core / 2);
            let tile = tiles.tile_at(Cell::new(x.div_euclid(core), y.div_euclid(core)));
            let rows = &mut tiles.tiles[tile as usize].phases[Phase::Latest as usize];
            rows[y.rem_euclid(core) as usize + RIM] |= 1 << (x.rem_euclid(core) as usize + RIM);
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
    #[inline(always)]
    pub(super) fn step(&mut self, kernels: &[Kernel; 2]) -> usize {
        if self.tiles.len() >= self.next_sweep {
            self.sweep();
        }
        let stepped = std::mem::replace(&mut self.awake, std::mem::take(&mut self.stepped));
        self.awake.clear();
        if self.inputs.len() < stepped.len() {
            self.inputs.resize(stepped.len(), Padded::EMPTY);
        }
        for (&tile, input) in stepped.iter().zip(&mut self.inputs) {
            gather(&self.tiles, tile, input.rows_mut());
        }
        for (&tile, input) in stepped.iter().zip(&mut self.inputs) {
            let between = kernels[0].step(input, &mut self.scratch);
            *input.rows_mut() = between;
            let tile = &mut self.tiles[tile as usize];
            (tile.phases[Phase::Between as usize], tile.populations, tile.awake) =
                (core_of(&between), [None; 2], false);
        }
        self.stirred.clear();
        for (&tile, input) in stepped.iter().zip(&self.inputs) {
            let latest = core_of(&kernels[1].step(input, &mut self.scratch));
            let earlier = &mut self.tiles[tile as usize].phases[Phase::Latest as usize];
            self.stirred.push(onlookers(&each_row(|y| earlier[y] ^ latest[y])));
            *earlier = latest;
        }
        for (turn, &tile) in stepped.iter().enumerate() {
            self.wake(tile, self.stirred[turn]);
        }
        self.stepped = stepped;
        self.stepped.len()
    }

    #[inline(always)]
    pub(super) fn population(&mut self, phase: Phase) -> usize {
        let mut total = 0;
        for Tile { phases, populations, .. } in &mut self.tiles {
            let known = &mut populations[phase as usize];
            if known.is_none() {
                *known = Some(phases[phase as usize].iter().fold(0, |sum, row| sum + row.count_ones()) as u16);
            }
            total += usize::from(known.unwrap_or(0));
        }
        total
    }

    /// Every tile's place and cells.
    pub(super) fn all(&self, phase: Phase) -> impl Iterator<Item = (Cell, &Rows)> {
        self.tiles[1..].iter().map(move |tile| (tile.place, &tile.phases[phase as usize]))
    }

    /// The place and both generations of each tile that the last step worked on.
    pub(super) fn stepped(&self) -> impl Iterator<Item = (Cell, &Rows)> {
        let tiles = self.stepped.iter().map(|&tile| &self.tiles[tile as usize]);
        tiles.flat_map(|tile| tile.phases.iter().map(|rows| (tile.place, rows)))
    }

    #[inline(always)]
    fn wake(&mut self, tile: u32, mut onlookers: u16) {
        while onlookers != 0 {
            let direction = onlookers.trailing_zeros() as usize;
            onlookers &= onlookers - 1;
            let mut other = self.tiles[tile as usize].around[direction];
            if other == NOWHERE {
                other = self.tile_at(self.tiles[tile as usize].place + step_towards(direction));
            }
            if !std::mem::replace(&mut self.tiles[other as usize].awake, true) {
                self.awake.push(other);
            }
        }
    }

    fn tile_at(&mut self, place: Cell) -> u32 {
        self.index.get(&place).copied().unwrap_or_else(|| self.add(Tile { place, ..Tile::default() }))
    }

    fn add(&mut self, mut tile: Tile) -> u32 {
        let added = self.tiles.len() as u32;
        self.index.insert(tile.place, added);
        tile.around = std::array::from_fn(|direction| {
            self.index.get(&(tile.place + step_towards(direction))).copied().unwrap_or(NOWHERE)
        });
        let around = tile.around;
        self.tiles.push(tile);
        for (direction, other) in around.into_iter().enumerate().filter(|&(_, other)| other != NOWHERE) {
            self.tiles[other as usize].around[8 - direction] = added;
        }
        added
    }

    /// Drops the empty tiles that ships leave behind.
    fn sweep(&mut self) {
        self.index.clear();
        self.awake.clear();
        for tile in self.tiles.split_off(1) {
            if tile.awake {
                let added = self.add(tile);
                self.awake.push(added);
            } else if tile.phases != [[0; SIDE]; 2] {
                self.add(tile);
            }
        }
        self.schedule_sweep();
    }

    fn schedule_sweep(&mut self) {
        self.next_sweep = 2 * self.tiles.len() + 128;
    }
}

/// The live cells of these tiles, sorted.
pub(super) fn cells_of<'a>(tiles: impl Iterator<Item = (Cell, &'a Rows)>) -> Vec<Cell> {
    let mut cells = Vec::new();
    for (place, rows) in tiles.filter(|(_, rows)| **rows != [0; SIDE]) {
        let start = |place: i64| place * CORE as i64 - (CORE / 2 + RIM) as i64;
        for (mut row, y) in rows.iter().copied().zip(start(place.y)..) {
            while row != 0 {
                cells.push(Cell::new(start(place.x) + i64::from(row.trailing_zeros()), y));
                row &= row - 1;
            }
        }
    }
    cells.sort_unstable();
    cells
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
fn onlookers(cells: &Rows) -> u16 {
    let across = |columns: u32| {
        u16::from(columns << CORE != 0) | u16::from(columns != 0) << 1 | u16::from(columns >> CORE != 0) << 2
    };
    let all = cells.iter().fold(0, |columns, row| columns | row);
    across(cells[RIM] | cells[RIM + 1]) | across(all) << 3 | across(cells[CORE] | cells[CORE + 1]) << 6
}
