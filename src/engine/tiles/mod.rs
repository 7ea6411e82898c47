//! The bit-parallel engine, which serves every rule and every board.
//!
//! The board is cut into tiles of 48 x 48 cells, and only those near life exist. A tile is stepped with a
//! halo of eight cells from its neighbours. That makes a square of 64, which fits in registers and can go
//! eight generations before its spoilt border reaches the tile; memory is touched once in all that time.
//!
//! Each tile keeps two generations, a step apart, and a step overwrites the older. If nothing that a tile
//! can see differs from two steps ago, its older generation is already its next, and it sleeps. So whatever
//! has a period that divides two steps costs nothing: periods 1 and 2 always, and up to 16 at full stride.
//! That holds only among steps of one length, so a change of length wakes everything.

mod agenda;
mod crew;
mod mosaic;
mod picture;
mod rim;
mod step;
mod tile;

use self::agenda::Agenda;
use self::crew::{Crew, Workload};
use self::mosaic::{Full, Mosaic};
use self::picture::Picture;
use self::step::{Share, Spills, Step};
use self::tile::Cells;
use super::phases::Phases;
use super::repeats::Stepwise;
use super::simd::InstructionSet;
use super::square::BitRule;
use super::{Engine, EngineError, EngineSettings, tree};
use crate::progress::Progress;
use crate::world::{Board, Generation, OutOfRange, Pattern, World};

pub(super) struct Tiles {
    memory: usize,
    instructions: InstructionSet,
    crew: Crew,
    rules: Phases<BitRule>,
    /// Without its cells.
    world: World,
    mosaic: Mosaic,
    /// Which of the mosaic's generations is the present one.
    front: usize,
    pictures: [Picture; 2],
    agenda: Agenda,
    /// The generations from the mosaic's older generation to the present one, if it holds such a one.
    stride: Option<usize>,
    /// The memory in use at which dead tiles are next removed.
    sweep_at: usize,
    edge_hit: Option<Generation>,
    /// The work that may still be done, in about nanoseconds. An advance returns early once it is used up.
    pub(super) allowance: u64,
}

impl Tiles {
    pub(super) fn new(settings: EngineSettings, instructions: InstructionSet) -> Tiles {
        Tiles {
            memory: settings.memory,
            instructions,
            crew: Crew::new(settings.threads),
            rules: Phases::new(BitRule::new),
            world: World::default(),
            mosaic: Mosaic::new(Board::INFINITE, 0),
            front: 0,
            pictures: Default::default(),
            agenda: Agenda::default(),
            stride: None,
            sweep_at: 0,
            edge_hit: None,
            allowance: u64::MAX,
        }
    }

    /// Takes effect at the next load.
    pub(super) fn limit_memory(&mut self, bytes: usize) {
        self.memory = bytes;
    }

    /// Empties the board and gives back its memory.
    pub(super) fn clear(&mut self) {
        self.mosaic = Mosaic::new(self.world.board, self.memory);
        (self.front, self.pictures, self.agenda, self.stride, self.edge_hit) = Default::default();
    }

    /// The work for each generation in the last step.
    pub(super) fn pace(&self) -> f64 {
        self.stride.map_or(0.0, |stride| self.crew.work(self.workload(stride)) as f64 / stride as f64)
    }

    /// The pace on a world that is advanced `span` generations at a time, once what has settled is asleep.
    pub(super) fn probe(mut self, world: &World, span: u64, progress: &Progress) -> Option<f64> {
        self.load(world).ok()?;
        let stride = span.min(rim::depth(world.board) as u64);
        for _ in 0..4 {
            self.advance_to(self.generation().after(stride)?, progress).ok()?;
        }
        self.stride.map(|_| self.pace())
    }

    /// About how many leaves a snapshot has.
    pub(super) fn leaves(&self) -> u64 {
        self.mosaic.count() as u64 * 3 / 2
    }

    /// Of the tasks on the agenda.
    fn workload(&self, stride: usize) -> Workload {
        Workload::new(self.agenda.tasks.len(), stride, self.rules.at(self.world.generation))
    }

    fn out_of_memory(&self) -> EngineError {
        EngineError::OutOfMemory { limit: self.memory }
    }

    /// Once it has moved into the thread pool it stays there, so that the other threads stay awake between steps.
    fn run(&mut self, target: Generation, progress: &Progress, in_pool: bool) -> Result<(), EngineError> {
        let mut longest = rim::depth(self.world.board) as u64;
        while self.world.generation < target && self.allowance > 0 && !progress.is_cancelled() {
            let stride = target.since(self.world.generation).min(longest) as usize;
            if let Some(pool) = self.crew.pool_for(self.workload(stride)).filter(|_| !in_pool).cloned() {
                return pool.install(|| self.run(target, progress, true));
            }
            match self.step(stride, progress, in_pool) {
                Err(EngineError::OutOfRange(_)) if stride > 1 => longest = 1,
                result => result?,
            }
            if self.agenda.tasks.is_empty() && self.stride.is_some() {
                let period = 2 * stride as u64;
                self.world.generation.0 += target.since(self.world.generation) / period * period;
            }
            progress.report(self.world.generation.0);
        }
        Ok(())
    }

    /// A cancel or an error leaves the present generation as it was, and the older one unknown.
    fn step(&mut self, stride: usize, progress: &Progress, in_pool: bool) -> Result<(), EngineError> {
        let restarts = self.stride.take() != Some(stride);
        if restarts {
            self.restart();
        }
        if self.mosaic.memory_used() > self.sweep_at {
            self.sweep();
        }
        self.agenda.renew(&mut self.mosaic).map_err(|Full| self.out_of_memory())?;
        let workload = self.workload(stride);
        let spills = self.compute(stride, progress, in_pool && workload.is_worth_threads());
        self.allowance = self.allowance.saturating_sub(self.crew.work(workload));
        if progress.is_cancelled() {
            return Ok(());
        }
        if spills.past_limit != 0 {
            return Err(OutOfRange.into());
        }
        self.commit(stride, spills);
        if restarts {
            self.agenda.keep_awake();
        }
        Ok(())
    }

    /// Takes the past to have been empty. What is compared with it may seem unchanged when it is not,
    /// so the tiles of the first step must take the second as well.
    fn restart(&mut self) {
        self.mosaic.cells[1 - self.front].fill(Cells::DEAD);
        self.pictures[1 - self.front].forget_changes();
        self.agenda.restart(&self.mosaic, &self.mosaic.cells[self.front]);
    }

    fn sweep(&mut self) {
        self.mosaic.sweep(|tile| self.agenda.has_changed(tile));
        self.pictures.iter_mut().for_each(Picture::forget_changes);
        self.plan_sweep();
    }

    fn plan_sweep(&mut self) {
        /// Enough that a small board keeps all its tiles, since those at a joined edge are costly to make.
        const SLACK: usize = 256 << 10;
        let used = self.mosaic.memory_used();
        self.sweep_at = (used + used / 2 + SLACK).min(used.midpoint(self.memory));
    }

    fn compute(&mut self, stride: usize, progress: &Progress, parallel: bool) -> Spills {
        let Mosaic { tiles, ids, cells: [first, second], .. } = &mut self.mosaic;
        let (from, to) = if self.front == 0 { (first, second) } else { (second, first) };
        let rules = [0, 1].map(|later| self.rules.at(Generation(self.world.generation.0 + later)));
        let step = Step { tiles, ids, from, rules, generations: stride, instructions: self.instructions, progress };
        step.run(Share { tasks: &mut self.agenda.tasks, to, first: 0 }, parallel)
    }

    fn commit(&mut self, stride: usize, spills: Spills) {
        if spills.past_edge != 0 {
            let steps = u64::from(spills.past_edge.trailing_zeros()) + 1;
            self.edge_hit.get_or_insert(Generation(self.world.generation.0 + steps));
        }
        self.world.generation.0 += stride as u64;
        (self.front, self.stride) = (1 - self.front, Some(stride));
        let changed = self.agenda.tasks.iter().filter(|task| task.changed != 0).map(|task| task.tile);
        self.pictures[self.front].note_changes(&self.mosaic, changed);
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
        self.pictures = [Picture::of(&world.pattern), Picture::of(&world.pattern)];
        let fewest_tiles = tree::leaf_count(&world.pattern) / MOST_LEAVES_IN_A_TILE;
        if fewest_tiles > (self.memory / Mosaic::BYTES_PER_TILE) as u128 {
            return Err(self.out_of_memory());
        }
        picture::draw(&world.pattern, &mut self.mosaic).map_err(|Full| self.out_of_memory())?;
        self.plan_sweep();
        Ok(())
    }

    fn advance_to(&mut self, target: Generation, progress: &Progress) -> Result<(), EngineError> {
        self.run(target, progress, false)
    }

    fn generation(&self) -> Generation {
        self.world.generation
    }

    fn snapshot(&mut self) -> World {
        self.world.with_pattern(self.pictures[self.front].refreshed(&self.mosaic, &self.mosaic.cells[self.front]))
    }

    fn edge_hit(&self) -> Option<Generation> {
        self.edge_hit
    }
}
