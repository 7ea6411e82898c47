//! The plane as tiles that advance two generations at a time.
//!
//! A tile sleeps while nothing that it can see differs from two generations before, so still lifes and blinkers
//! cost nothing.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use super::row_rule::RowRule;
use super::tile::{
    LiveLanes, Phase, Rows, Tile, cells_of, core_of, each_part, gather, is_empty, loaded, place_of, step_towards,
    stored, tiles_that_see,
};
use crate::engine::simd::{PortableRows, VECTOR_BYTES, Vector};
use crate::world::{Cell, Rect};

/// The tile that stands for every missing one. It stays empty.
const NO_TILE: u32 = 0;
/// How many tiles' flags are read at a time.
const FLAGS: usize = VECTOR_BYTES;

#[derive(Clone)]
pub(super) struct TilePlane {
    tiles: Vec<Tile>,
    index: FxHashMap<Cell, u32>,
    /// For each tile, 1 if the next step must work on it. Filled up with zeros to a multiple of [`FLAGS`].
    awake: Vec<u8>,
    /// The tiles of the last step, each with where it changed.
    stepped: Vec<(u32, LiveLanes)>,
    /// The cells of the tiles in `stepped`, with their halos.
    inputs: Vec<Rows>,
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
        let mut last = None;
        for &cell in cells {
            let (place, bit) = place_of(cell);
            let tile =
                last.filter(|&tile| tiles.tiles[tile as usize].place == place).unwrap_or_else(|| tiles.tile_at(place));
            *tiles.tiles[tile as usize].row_mut(bit.y) |= 1 << bit.x;
            last = Some(tile);
        }
        for tile in 1..tiles.tiles.len() {
            tiles.wake(
                tile as u32,
                LiveLanes::of(loaded(PortableRows::default(), &tiles.tiles[tile].phases[Phase::Latest as usize]))
                    .seen_by(),
            );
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
    pub(super) fn step<V: Vector>(&mut self, zero: V, rules: &[RowRule; 2]) -> usize {
        if self.tiles.len() >= self.prune_at {
            self.prune();
        }
        self.list_awake(zero);
        let zero = zero.narrow_zero();
        let TilePlane { tiles, stepped, inputs, scratch, .. } = self;
        if inputs.len() < stepped.len() {
            inputs.resize(stepped.len(), Rows::default());
        }
        let (tiles, inputs) = (&mut tiles[..], &mut inputs[..]);
        for (&(tile, _), input) in stepped.iter().zip(&mut *inputs) {
            *input = stored(gather(zero, tiles, tile));
        }
        for (&(tile, _), input) in stepped.iter().zip(&mut *inputs) {
            let between = rules[0].step(loaded(zero, input), scratch);
            *input = stored(between);
            let tile = &mut tiles[tile as usize];
            (tile.phases[Phase::Between as usize], tile.populations) = (stored(core_of(between)), [None; 2]);
        }
        for ((tile, changes), input) in stepped.iter_mut().zip(&*inputs) {
            let latest = core_of(rules[1].step(loaded(zero, input), scratch));
            let rows = &mut tiles[*tile as usize].phases[Phase::Latest as usize];
            let earlier = loaded(zero, &std::mem::replace(rows, stored(latest)));
            *changes = LiveLanes::of(each_part!(|part| earlier[part] ^ latest[part]));
        }
        for turn in 0..self.stepped.len() {
            let (tile, changes) = self.stepped[turn];
            self.wake(tile, changes.seen_by());
        }
        self.stepped.len()
    }

    #[inline(always)]
    fn list_awake<V: Vector>(&mut self, zero: V) {
        self.stepped.clear();
        self.awake[NO_TILE as usize] = 0;
        for (flags, first) in self.awake.as_chunks_mut::<FLAGS>().0.iter_mut().zip((0..).step_by(FLAGS)) {
            let mut awake = zero.load(flags).nonzero_bytes();
            zero.store(flags);
            while awake != 0 {
                self.stepped.push((first + awake.trailing_zeros(), LiveLanes::default()));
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

    pub(super) fn toggle(&mut self, cell: Cell) {
        let (place, bit) = place_of(cell);
        let tile = self.tile_at(place);
        *self.tiles[tile as usize].row_mut(bit.y) ^= 1 << bit.x;
        self.wake(tile, tiles_that_see(bit));
    }

    /// The cells of each awake tile that has just so many, and no fuller tile around it.
    pub(super) fn lone_groups(&mut self, population: usize) -> Vec<Vec<Cell>> {
        let mut groups = Vec::new();
        for index in (1..self.tiles.len()).filter(|&index| self.awake[index] != 0) {
            let around = self.tiles[index].around;
            let mut count = |tile: usize| self.tiles[tile].population(Phase::Latest);
            if count(index) == population && around.iter().all(|&other| count(other as usize) <= population) {
                let Tile { place, phases, .. } = &self.tiles[index];
                groups.push(cells_of([(*place, &phases[Phase::Latest as usize])].into_iter()));
            }
        }
        groups
    }

    pub(super) fn gap_to(&mut self, area: Rect) -> i64 {
        let gap = |tile: &mut Tile| (tile.population(Phase::Latest) > 0).then(|| tile.gap_to(area));
        self.tiles.iter_mut().filter_map(gap).min().unwrap_or(i64::MAX / 2)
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
