//! The plane as tiles of bits that advance two generations at a time.
//!
//! A tile sleeps while nothing that it can see differs from two generations before, so still lifes and blinkers
//! cost nothing.

mod gaps;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::LiveCell;
use super::tile::{
    Phase, Rows, StepTile, Tile, cells_of, core_of, each_part, gather, is_empty, loaded, place_of, step_towards,
    stored, tiles_that_see,
};
use super::tile_set::{Populations, TileSet, WORD, tiles_in};
use crate::engine::simd::Vector;
use crate::world::{Cell, Rect, set_bits};

/// The tile that stands for every missing one. It stays empty.
const NO_TILE: u32 = 0;

#[derive(Clone)]
pub(crate) struct BitPlane {
    tiles: Vec<Tile>,
    index: FxHashMap<Cell, u32>,
    /// The tiles that the next step must work on. [`NO_TILE`] may be among them, and is ignored.
    awake: TileSet,
    /// By [`Phase`].
    populations: [Populations; 2],
    /// Room for the tiles of a step.
    tasks: Vec<Task>,
    prune_at: usize,
    /// While the plane is traced, every cell that each tile has had alive. No tile is dropped in that time.
    marks: Option<Vec<Rows>>,
}

#[derive(Clone, Copy, Default)]
struct Task {
    tile: u32,
    /// The tiles around that can see what has changed, a bit each.
    affected: u32,
}

impl BitPlane {
    pub(super) fn new<C: LiveCell>(cells: &[C]) -> BitPlane {
        let mut plane = BitPlane {
            tiles: Vec::with_capacity(WORD),
            index: FxHashMap::with_capacity_and_hasher(WORD / 2, FxBuildHasher),
            awake: TileSet::default(),
            populations: Default::default(),
            tasks: Vec::new(),
            prune_at: 0,
            marks: None,
        };
        plane.tiles.push(Tile::default());
        plane.make_room();
        plane.set(cells.iter().map(|cell| cell.place()), true);
        plane.plan_prune();
        plane
    }

    pub(super) fn count(&self) -> usize {
        self.tiles.len()
    }

    /// Advances two generations, by one of the rules each. Returns how many tiles were stepped.
    ///
    /// All tiles take the first generation before any takes the second, which overwrites what its neighbours read.
    #[inline(always)]
    pub(super) fn step<V: Vector>(&mut self, zero: V, rules: [&impl StepTile; 2]) -> usize {
        if self.tiles.len() >= self.prune_at && self.marks.is_none() {
            self.prune();
        }
        let count = self.list_awake();
        let narrow = zero.narrow_zero();
        let tiles = &mut self.tiles[..];
        let tasks = &mut self.tasks[..count];
        for task in &*tasks {
            let between = rules[0].step_tile(zero, gather(narrow, tiles, task.tile));
            tiles[task.tile as usize].between = stored(between);
        }
        let mut missing = 0;
        for task in &mut *tasks {
            let tile = &mut tiles[task.tile as usize];
            let latest = core_of(rules[1].step_tile(zero, loaded(narrow, &tile.between)));
            let earlier = loaded(narrow, &std::mem::replace(&mut tile.latest, stored(latest)));
            task.affected = tiles_that_see(each_part!(|part| earlier[part] ^ latest[part]));
            missing |= task.affected & !tile.present;
        }
        if missing != 0 {
            self.add_affected(count);
        }
        self.wake_affected(count);
        if self.marks.is_some() {
            self.mark_stepped(count);
        }
        count
    }

    /// Fills in the tiles of the first tasks, and returns how many they are.
    #[inline(always)]
    fn list_awake(&mut self) -> usize {
        self.awake.0[0] &= !(1 << NO_TILE);
        let mut count = 0;
        for (index, word) in self.awake.0.iter_mut().enumerate() {
            let awake = std::mem::take(word);
            for populations in &mut self.populations {
                populations.stale.0[index] |= awake;
            }
            for tile in tiles_in(index, awake) {
                if count == self.tasks.len() {
                    self.tasks.resize(count + 16, Task::default());
                }
                self.tasks[count].tile = tile as u32;
                count += 1;
            }
        }
        count
    }

    /// Most soups need only one word of tiles, which can stay in a register.
    #[inline(always)]
    fn wake_affected(&mut self, count: usize) {
        let tasks = self.tasks[..count].iter().map(|task| (&self.tiles[task.tile as usize], task.affected));
        if let [word] = &mut self.awake.0[..] {
            let mut awake = 0;
            for (tile, affected) in tasks {
                for other in affected_around(tile, affected) {
                    awake |= 1 << (other % WORD);
                }
            }
            *word = awake;
        } else {
            for (tile, affected) in tasks {
                wake(tile, affected, &mut self.awake);
            }
        }
    }

    #[cold]
    fn add_affected(&mut self, count: usize) {
        for index in 0..count {
            self.add_around(self.tasks[index].tile, self.tasks[index].affected);
        }
    }

    /// A sleeping tile shows nothing that it has not shown two generations before.
    #[inline(always)]
    fn mark_stepped(&mut self, count: usize) {
        let Some(marks) = &mut self.marks else { return };
        marks.resize(self.tiles.len(), Rows::default());
        for task in &self.tasks[..count] {
            let tile = &self.tiles[task.tile as usize];
            overlay(&mut marks[task.tile as usize], &tile.latest);
            overlay(&mut marks[task.tile as usize], &tile.cells(Phase::Between));
        }
    }

    /// A tile that sleeps through the next step has its generation in between again, and any other is marked then.
    pub(super) fn begin_trace(&mut self) {
        let mut marks = Vec::from_iter(self.tiles.iter().map(|tile| tile.latest));
        for (index, (marks, tile)) in marks.iter_mut().zip(&self.tiles).enumerate() {
            if !self.awake.contains(index) {
                overlay(marks, &tile.cells(Phase::Between));
            }
        }
        self.marks = Some(marks);
    }

    /// Every cell that has been alive since the trace began, sorted.
    pub(super) fn end_trace(&mut self) -> Vec<Cell> {
        let marks = self.marks.take().unwrap_or_default();
        cells_of(self.tiles.iter().map(|tile| tile.place).zip(marks))
    }

    #[inline(always)]
    pub(super) fn population(&mut self, phase: Phase) -> usize {
        let populations = &mut self.populations[phase as usize];
        populations.refresh(&self.tiles, phase);
        populations.total
    }

    /// The population of the tiles that reach into the area.
    pub(super) fn population_near(&mut self, area: Rect, phase: Phase) -> usize {
        self.population(phase);
        let Populations { of_tile, with_life, .. } = &self.populations[phase as usize];
        let places = Rect::spanning(place_of(area.corner()).0, place_of(Cell::new(area.right(), area.bottom())).0);
        with_life
            .iter()
            .filter(|&tile| places.contains(self.tiles[tile].place))
            .map(|tile| usize::from(of_tile[tile]))
            .sum()
    }

    /// Makes these cells alive or dead, and wakes the tiles that can see them.
    pub(crate) fn set(&mut self, cells: impl Iterator<Item = Cell>, alive: bool) {
        let mut cells = cells.map(place_of).peekable();
        while let Some(&(place, _)) = cells.peek() {
            let tile = self.index.get(&place).copied().unwrap_or_else(|| self.add(Tile { place, ..Tile::default() }));
            let mut affected = 0;
            while let Some((_, bit)) = cells.next_if(|&(other, _)| other == place) {
                affected |= self.tiles[tile as usize].set(bit, alive);
            }
            self.populations[Phase::Latest as usize].stale.insert(tile as usize);
            self.add_around(tile, affected);
            wake(&self.tiles[tile as usize], affected, &mut self.awake);
        }
    }

    /// The live cells, sorted.
    pub(super) fn cells<C: LiveCell>(&self, phase: Phase) -> Vec<C> {
        let Populations { stale, with_life, .. } = &self.populations[phase as usize];
        let words = stale.0.iter().zip(&with_life.0).enumerate();
        let tiles = words.flat_map(|(index, (stale, with_life))| tiles_in(index, stale | with_life));
        cells_of(tiles.map(|tile| (self.tiles[tile].place, self.tiles[tile].cells(phase))))
    }

    fn make_room(&mut self) {
        self.awake.make_room(self.tiles.len());
        for populations in &mut self.populations {
            populations.make_room(self.tiles.len());
        }
    }

    /// Makes those of the wanted tiles around a tile that do not exist yet.
    fn add_around(&mut self, tile: u32, wanted: u32) {
        let Tile { place, present, .. } = self.tiles[tile as usize];
        for direction in set_bits(wanted & !present) {
            self.add(Tile { place: place + step_towards(direction as usize), ..Tile::default() });
        }
    }

    #[inline(always)]
    fn add(&mut self, tile: Tile) -> u32 {
        self.tiles.push(Tile { around: [NO_TILE; 9], present: 0, ..tile });
        self.link_last()
    }

    /// Enters the last tile in the index and links it with those around it. Returns its number.
    fn link_last(&mut self) -> u32 {
        let added = self.tiles.len() as u32 - 1;
        let place = self.tiles[added as usize].place;
        self.index.insert(place, added);
        if (added as usize).is_multiple_of(WORD) {
            self.make_room();
        }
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
        let were_awake = std::mem::take(&mut self.awake);
        let tiles = self.tiles.split_off(1);
        self.populations = Default::default();
        self.make_room();
        for (tile, number) in tiles.into_iter().zip(1..) {
            let is_awake = were_awake.contains(number);
            if is_awake || !is_empty(&tile.latest) || !is_empty(&tile.cells(Phase::Between)) {
                let added = self.add(tile) as usize;
                for populations in &mut self.populations {
                    populations.stale.insert(added);
                }
                if is_awake {
                    self.awake.insert(added);
                }
            }
        }
        self.plan_prune();
    }

    /// A small plane is pruned before it outgrows one word of tiles.
    fn plan_prune(&mut self) {
        self.prune_at = (2 * self.tiles.len()).max(WORD - 4);
    }
}

#[inline(always)]
fn wake(tile: &Tile, affected: u32, awake: &mut TileSet) {
    for other in affected_around(tile, affected) {
        awake.insert(other);
    }
}

/// The nine tiles around a tile, with [`NO_TILE`] in place of those that are not affected. A branch could not be
/// predicted here.
#[inline(always)]
fn affected_around(tile: &Tile, affected: u32) -> impl Iterator<Item = usize> {
    /// For each set of the nine tiles, all ones for those in it.
    static MASKS: [[i8; 16]; 512] = {
        let mut masks = [[0; 16]; 512];
        let mut index = 0;
        while index < 512 * 9 {
            masks[index / 9][index % 9] = -(((index / 9) >> (index % 9) & 1) as i8);
            index += 1;
        }
        masks
    };
    tile.around.iter().zip(&MASKS[affected as usize % 512]).map(|(&other, &mask)| (other & mask as u32) as usize)
}

#[inline(always)]
fn overlay(marks: &mut Rows, rows: &Rows) {
    for (marks, row) in marks.as_flattened_mut().iter_mut().zip(rows.as_flattened()) {
        *marks |= row;
    }
}
