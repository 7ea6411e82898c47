//! The plane as tiles that advance two generations at a time.
//!
//! A tile sleeps while nothing that it can see differs from two generations before, so still lifes and blinkers
//! cost nothing.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use super::row_rule::{Padded, RowRule, Rows, each_row};
use super::tile::{Phase, Tile, affected_tiles, core_of, gather, is_empty, place_of, step_towards};
use crate::world::{Cell, Rect};

/// The tile that stands for every missing one. It stays empty.
const NO_TILE: u32 = 0;
/// How many tiles' flags are read at a time.
const FLAGS: usize = 64;

#[derive(Clone)]
pub(super) struct TilePlane {
    tiles: Vec<Tile>,
    index: FxHashMap<Cell, u32>,
    /// For each tile, 1 if the next step must work on it. Filled up with zeros to a multiple of [`FLAGS`].
    awake: Vec<u8>,
    /// The tiles of the last step, each with those around it that can see it change.
    stepped: Vec<(u32, u32)>,
    /// The cells of the tiles in `stepped`, with their halos.
    inputs: Vec<Padded>,
    scratch: Vec<Rows>,
    prune_at: usize,
}

impl TilePlane {
    pub(super) fn new(cells: &[Cell]) -> TilePlane {
        let mut tiles = TilePlane {
            tiles: Vec::with_capacity(FLAGS),
            index: FxHashMap::default(),
            awake: vec![0; FLAGS],
            stepped: Vec::new(),
            inputs: Vec::new(),
            scratch: Vec::new(),
            prune_at: 0,
        };
        tiles.tiles.push(Tile::default());
        for &cell in cells {
            let (place, bit) = place_of(cell);
            let tile = tiles.tile_at(place);
            tiles.tiles[tile as usize].phases[Phase::Latest as usize][bit.y as usize] |= 1 << bit.x;
        }
        for tile in 1..tiles.tiles.len() {
            tiles.wake(tile as u32, affected_tiles(&tiles.tiles[tile].phases[Phase::Latest as usize]));
        }
        tiles.plan_prune();
        tiles
    }

    pub(super) fn count(&self) -> usize {
        self.tiles.len()
    }

    /// Advances two generations, by one of the rules each. Returns how many tiles were stepped.
    ///
    /// Each stage runs over all tiles before the next begins, so that no stage waits for its own stores.
    #[inline(always)]
    pub(super) fn step(&mut self, rules: &[RowRule; 2]) -> usize {
        if self.tiles.len() >= self.prune_at {
            self.prune();
        }
        self.list_awake();
        let TilePlane { tiles, stepped, inputs, scratch, .. } = self;
        if inputs.len() < stepped.len() {
            inputs.resize(stepped.len(), Padded::EMPTY);
        }
        let (tiles, inputs) = (&mut tiles[..], &mut inputs[..]);
        for (&(tile, _), input) in stepped.iter().zip(&mut *inputs) {
            gather(tiles, tile, input.rows_mut());
        }
        for (&(tile, _), input) in stepped.iter().zip(&mut *inputs) {
            let between = rules[0].step(input, scratch);
            *input.rows_mut() = between;
            let tile = &mut tiles[tile as usize];
            (tile.phases[Phase::Between as usize], tile.populations) = (core_of(&between), [None; 2]);
        }
        for ((tile, affected), input) in stepped.iter_mut().zip(&*inputs) {
            let latest = core_of(&rules[1].step(input, scratch));
            let earlier = &mut tiles[*tile as usize].phases[Phase::Latest as usize];
            *affected = affected_tiles(&each_row(|y| earlier[y] ^ latest[y]));
            *earlier = latest;
        }
        for turn in 0..self.stepped.len() {
            let (tile, affected) = self.stepped[turn];
            self.wake(tile, affected);
        }
        self.stepped.len()
    }

    #[inline(always)]
    fn list_awake(&mut self) {
        self.stepped.clear();
        self.awake[NO_TILE as usize] = 0;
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
    fn wake(&mut self, tile: u32, affected_tiles: u32) {
        if affected_tiles & !self.tiles[tile as usize].present != 0 {
            self.add_around(tile, affected_tiles);
        }
        // A branch could not be predicted here, so an unaffected neighbour's flag is written to `NO_TILE` instead.
        let (around, awake) = (&self.tiles[tile as usize].around, &mut self.awake[..]);
        for (direction, &other) in around.iter().enumerate() {
            awake[select_unpredictable(affected_tiles >> direction & 1 == 1, other, NO_TILE) as usize] = 1;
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
        (tile.around, tile.present) = ([NO_TILE; 9], 0);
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
    fn prune(&mut self) {
        self.index.clear();
        let were_awake = std::mem::replace(&mut self.awake, vec![0; FLAGS]);
        for (tile, &awake) in self.tiles.split_off(1).into_iter().zip(&were_awake[1..]) {
            if awake == 1 || !tile.phases.iter().all(is_empty) {
                let added = self.add(tile);
                self.awake[added as usize] = awake;
            }
        }
        self.plan_prune();
    }

    fn plan_prune(&mut self) {
        self.prune_at = 2 * self.tiles.len() + 128;
    }
}
