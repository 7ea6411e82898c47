//! The plane as tiles that advance two generations at a time.
//!
//! A tile sleeps while nothing that it can see differs from two generations before, so still lifes and blinkers
//! cost nothing.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use super::kernel::{Kernel, Padded, Rows, each_row};
use super::tile::{Phase, Tile, core_of, gather, is_empty, onlookers, place_of, step_towards};
use crate::world::{Cell, Rect};

/// The tile that stands for every missing one. It stays empty.
const NOWHERE: u32 = 0;
/// How many tiles' flags are read at a time.
const FLAGS: usize = 64;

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
