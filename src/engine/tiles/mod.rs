//! The bit-parallel engine, which serves every two-state rule and every board.
//!
//! The board is cut into tiles of 48 x 48 cells, and only those near life exist. A tile is stepped with a
//! halo of eight cells from its neighbours. That makes rows of 64, which can go eight generations before the spoilt
//! border reaches the tile; memory is touched once in all that time.
//!
//! Each tile keeps two generations, a step apart, and a step overwrites the older. If nothing that a band of its rows
//! can see differs from two steps ago, its older generation is already its next, and it sleeps. So whatever has a period
//! that divides two steps costs nothing: periods 1 and 2 always, and up to 16 at the largest step size. That holds only
//! among steps of one size, so a change of size wakes everything. A rule that is costly to step skips still
//! rows within a step too, and has a cache, which serves other periods.

mod awake;
mod batch;
mod boundary;
mod cache;
mod cached_step;
mod map;
mod snapshot;
mod sparse;
mod sparse_step;
mod step;
mod step_choice;
mod task;
mod tile;
mod workers;

use self::awake::AwakeTiles;
use self::cache::StepCache;
use self::cached_step::FillCache;
use self::map::{Full, TileMap};
use self::snapshot::SnapshotCache;
use self::step::{Chunk, OutsideBirths, Step};
use self::step_choice::StepChoice;
use self::tile::Cells;
use self::workers::{Workers, Workload};
use super::bit_rule::BitRule;
use super::by_parity::ByParity;
use super::repeats::Stepwise;
use super::simd::InstructionSet;
use super::{Engine, EngineError, EngineSettings, tree};
use crate::progress::Progress;
use crate::world::{Board, Generation, OutOfRange, Pattern, World};

pub(super) struct Tiles {
    pub(super) memory: usize,
    instructions: InstructionSet,
    workers: Workers,
    rules: ByParity<BitRule>,
    /// The rule, board and generation. The cells are in `map`.
    world: World,
    map: TileMap,
    /// Which of the tile map's generations is the present one.
    front: usize,
    snapshots: [SnapshotCache; 2],
    awake: AwakeTiles,
    /// `None` unless the rule is costly to step.
    cache: Option<StepCache>,
    step_choice: StepChoice,
    /// The generations from the tile map's older generation to the present one, if it holds such a one.
    step_size: Option<usize>,
    /// The memory in use at which dead tiles are next removed.
    prune_at: usize,
    edge_hit: Option<Generation>,
    /// The work of the last step, in about nanoseconds.
    last_work: u64,
    /// The work that may still be done, in about nanoseconds. An advance returns early once it is used up.
    pub(super) work_left: u64,
}

impl Tiles {
    /// The cache gets one part in this many of the memory that the tiles leave free.
    const PARTS_FOR_CACHE: usize = 16;
    /// A shorter step costs little more than looking for it.
    const SHORTEST_CACHED_STEP: usize = 4;

    pub(super) fn new(settings: EngineSettings, instructions: InstructionSet) -> Tiles {
        Tiles {
            memory: settings.memory,
            instructions,
            workers: Workers::new(settings.threads),
            rules: ByParity::new(BitRule::new),
            world: World::default(),
            map: TileMap::new(Board::INFINITE, 0),
            front: 0,
            snapshots: Default::default(),
            awake: AwakeTiles::default(),
            cache: None,
            step_choice: StepChoice::default(),
            step_size: None,
            prune_at: 0,
            edge_hit: None,
            last_work: 0,
            work_left: u64::MAX,
        }
    }

    /// Empties the board and gives back its memory.
    pub(super) fn clear(&mut self) {
        self.map = TileMap::new(self.world.board, self.memory);
        self.front = 0;
        self.snapshots = Default::default();
        self.awake = AwakeTiles::default();
        self.cache = matches!(self.rules.at(Generation::ZERO), BitRule::ByShape(_)).then(StepCache::default);
        self.step_choice = StepChoice::default();
        self.step_size = None;
        self.edge_hit = None;
    }

    /// The work for each generation in the last step, in about nanoseconds.
    pub(super) fn cost_per_generation(&self) -> f64 {
        self.step_size.map_or(0.0, |step_size| self.last_work as f64 / step_size as f64)
    }

    /// The most generations that one step can take on this board.
    pub(super) fn longest_step(&self) -> u64 {
        boundary::depth(self.world.board) as u64
    }

    pub(super) fn tile_count(&self) -> u64 {
        self.map.count() as u64
    }

    /// The size of a step of the tiles that are awake.
    fn workload(&self, step_size: usize) -> Workload {
        Workload::new(&self.awake, step_size, self.rules.at(self.world.generation))
    }

    /// The size of the next step, before its tiles are known. A change of step size wakes them all.
    fn expected_workload(&self, step_size: usize) -> Workload {
        if self.step_size == Some(step_size) {
            return self.workload(step_size);
        }
        Workload::of_whole_tiles(self.map.count(), step_size, self.rules.at(self.world.generation))
    }

    fn out_of_memory(&self) -> EngineError {
        EngineError::OutOfMemory { limit: self.memory }
    }

    /// The loop moves into the thread pool at its first large step and stays there, so that the workers do not doze off.
    fn run(&mut self, target: Generation, progress: &Progress, in_pool: bool) -> Result<(), EngineError> {
        let mut longest = self.longest_step();
        while self.world.generation < target && self.work_left > 0 && !progress.is_cancelled() {
            let step_size = (target.since(self.world.generation).min(longest) as usize).min(self.step_choice.longest());
            if let Some(pool) = self.workers.pool_for(self.expected_workload(step_size)).filter(|_| !in_pool).cloned() {
                return pool.install(|| self.run(target, progress, true));
            }
            match self.step(step_size, progress, in_pool) {
                Err(EngineError::OutOfRange(_)) if step_size > 1 => longest = 1,
                result => result?,
            }
            if self.awake.tasks.is_empty() && self.step_size.is_some() {
                let period = 2 * step_size as u64;
                self.world.generation.0 += target.since(self.world.generation) / period * period;
            }
            progress.report(self.world.generation.0);
        }
        Ok(())
    }

    /// A cancel or an error leaves the present generation as it was, and the older one unknown.
    fn step(&mut self, step_size: usize, progress: &Progress, in_pool: bool) -> Result<(), EngineError> {
        let restarts = self.step_size.take() != Some(step_size);
        if restarts {
            self.restart();
        }
        if self.map.memory_used() > self.prune_at {
            self.prune();
        }
        self.awake.renew(&mut self.map).map_err(|Full| self.out_of_memory())?;
        let outside = self.compute(step_size, progress, in_pool && self.workload(step_size).is_worth_threads());
        self.count_work(step_size, progress);
        if progress.is_cancelled() {
            return Ok(());
        }
        if outside.past_limit != 0 {
            return Err(OutOfRange.into());
        }
        self.commit(step_size, outside);
        if restarts {
            self.awake.keep_awake();
        }
        Ok(())
    }

    /// A job that counts its work is charged as if on one thread, so that its choices are the same on every machine.
    fn count_work(&mut self, step_size: usize, progress: &Progress) {
        let workload = self.workload(step_size);
        self.last_work = if progress.counts_work() { workload.work } else { self.workers.work(workload) };
        progress.spend(self.last_work);
        self.work_left = self.work_left.saturating_sub(self.last_work);
    }

    /// Starts again as if the older generation had been empty. A tile that is compared with that may seem unchanged
    /// when it is not, so the tiles of the first step must take the second as well.
    fn restart(&mut self) {
        self.map.cells[1 - self.front].fill(Cells::DEAD);
        self.snapshots[1 - self.front].forget_changes();
        self.awake.restart(&self.map, &self.map.cells[self.front]);
    }

    fn prune(&mut self) {
        self.map.prune(|tile| self.awake.has_changed(tile));
        for snapshot in &mut self.snapshots {
            snapshot.forget_changes();
        }
        self.plan_prune();
    }

    fn plan_prune(&mut self) {
        /// Enough bytes for a small board to keep all its tiles, since those at a joined edge are costly to make.
        const SLACK: usize = 256 << 10;
        let used = self.map.memory_used();
        self.prune_at = (used + used / 2 + SLACK).min(used.midpoint(self.memory));
    }

    fn compute(&mut self, step_size: usize, progress: &Progress, parallel: bool) -> OutsideBirths {
        let cache_memory = self.memory.saturating_sub(self.map.memory_used()) / Tiles::PARTS_FOR_CACHE;
        let TileMap { tiles, ids, cells: [first, second], .. } = &mut self.map;
        let (from, to) = if self.front == 0 { (first, second) } else { (second, first) };
        let now = self.world.generation;
        let step = Step {
            tiles,
            ids,
            from,
            rules: [0, 1].map(|later| self.rules.at(Generation(now.0 + later))),
            generations: step_size,
            is_odd_strobe: self.world.rule.strobes() && now.is_odd(),
            cache: None,
            instructions: self.instructions,
            progress,
        };
        let tasks = &mut self.awake.tasks;
        let Some(cache) = self.cache.as_mut().filter(|_| step_size >= Tiles::SHORTEST_CACHED_STEP) else {
            return step.run(Chunk { tasks, to, first: 0 }, parallel);
        };
        let outside = Step { cache: Some(cache), ..step }.run(Chunk { tasks, to, first: 0 }, parallel);
        cache.make_room(tasks.len(), cache_memory);
        self.instructions.run(FillCache { step, finished: Chunk { tasks, to, first: 0 }, cache });
        self.awake.count_cache_hits();
        self.step_choice.note_step(step_size, &self.awake.tasks, self.map.count());
        outside
    }

    fn commit(&mut self, step_size: usize, outside: OutsideBirths) {
        if outside.past_edge != 0 {
            let steps = u64::from(outside.past_edge.trailing_zeros()) + 1;
            self.edge_hit.get_or_insert(Generation(self.world.generation.0 + steps));
        }
        self.world.generation.0 += step_size as u64;
        self.front = 1 - self.front;
        self.step_size = Some(step_size);
        let changed = self.awake.tasks.iter().filter(|task| !task.changes.is_empty()).map(|task| task.tile);
        self.snapshots[self.front].note_changes(&self.map, changed);
    }
}

impl Stepwise for Tiles {
    fn skip(&mut self, generations: u64) {
        self.world.generation.0 += generations;
    }
}

impl Engine for Tiles {
    fn load(&mut self, world: &World) -> Result<(), EngineError> {
        const MOST_LEAVES_IN_A_TILE: u128 = 4;
        self.rules.set_rule(&world.rule);
        self.world = world.with_pattern(Pattern::default());
        self.clear();
        self.snapshots = [SnapshotCache::of(&world.pattern), SnapshotCache::of(&world.pattern)];
        let leaves = tree::leaf_count(&world.pattern);
        if leaves / MOST_LEAVES_IN_A_TILE > (self.memory / TileMap::BYTES_PER_TILE) as u128 {
            return Err(self.out_of_memory());
        }
        self.map.reserve(leaves as usize).map_err(|Full| self.out_of_memory())?;
        snapshot::draw(&world.pattern, &mut self.map).map_err(|Full| self.out_of_memory())?;
        self.plan_prune();
        Ok(())
    }

    fn advance_to(&mut self, target: Generation, progress: &Progress) -> Result<(), EngineError> {
        self.run(target, progress, false)
    }

    fn generation(&self) -> Generation {
        self.world.generation
    }

    fn snapshot(&mut self) -> World {
        self.world.with_pattern(self.snapshots[self.front].refreshed(&self.map, &self.map.cells[self.front]))
    }

    fn edge_hit(&self) -> Option<Generation> {
        self.edge_hit
    }
}
