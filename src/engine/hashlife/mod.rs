//! HashLife: a quadtree in which equal squares are one node, and each node remembers its future.
//!
//! **Nodes.** A leaf is 32x32 cells, a bit each. A branch is four nodes of half its side. Both lie in
//! arrays, are named by 32-bit numbers and are found by content through a hash index, so a square that
//! occurs a million times, anywhere and in any generation, is stored once and takes 20 or 128 bytes.
//!
//! **Results.** News travels one cell a generation, so a branch of side 4n decides its own central half
//! for n generations. That half, n generations on, is the branch's *result*, and is kept in the branch.
//! A *twig*, a branch of four leaves, gets its result from a vector kernel: running 64x64 cells for 16
//! generations costs about as much as one wait for memory, so smaller nodes would not pay. Any larger
//! branch takes the results of nine overlapping squares of half its side, joins those into four squares,
//! and joins the results of these. Fewer generations than n need the same recursion with a shorter or an
//! idle stage. Such *early results* have a table of their own, keyed by branch and span, so steps of any
//! sizes can be mixed and none displaces another's. No result depends on a place or a time, so all of them
//! outlast a load in the same rule.
//!
//! **Batches.** Taken one by one, these lookups would spend most of their time waiting for memory. So the
//! recursion works on lists: it takes many branches of a level through each stage together, and asks for
//! all the memory of a stage before it reads any.
//!
//! **Stops.** A cancel, the end of a budget and a full table all end an attempt in the same way: the
//! recursion returns. Only finished results were stored, and the next attempt soon finds its way back
//! through them. Tables therefore grow, and garbage is collected, only while no recursion is under way.
//! The collector keeps the pattern, the trail of the stopped attempt and the youngest results, and slides
//! them to the front of their arrays; it too can pause for a cancel. A step that needs collection after
//! collection is halved, and if steps that short are hopeless, the memory is too small.

mod buffer;
mod cache;
mod collect;
mod gait;
mod index;
mod leaf;
mod links;
mod lists;
mod marks;
mod room;
mod stages;
mod step;
mod store;
mod table;
#[cfg(test)]
mod tests;

use super::simd::InstructionSet;
use super::{Engine, EngineError};
use crate::progress::Progress;
use crate::world::{Board, Generation, OutOfRange, Rect, Rule, World};
use cache::{Cache, Root};
use gait::Gait;
use leaf::LeafRunner;
use lists::{Drafts, Frame};
use step::Attempt;

/// Longer batches overlap no more waits, and outgrow the processor's nearest cache.
const MAX_BATCH: usize = 128;
/// The memory is too small if a step is too long for it although the target lies this many such steps away.
const HOPELESS_STEPS: u64 = 128;

/// What the engine has done since it was made. The same calls give the same counts on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Work {
    /// Squares of 64x64 cells that were run cell by cell, for up to 16 generations.
    pub(super) leaves: u64,
    /// Larger squares whose future was put together from those of their parts.
    pub(super) branches: u64,
}

impl Work {
    /// The unit of budgets. In Life, one takes about 200 nanoseconds with AVX-512.
    pub(super) fn computed(self) -> u64 {
        self.leaves + self.branches
    }
}

/// Why an attempt ended unfinished. All that it has cached is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stop {
    /// By a cancel or the end of the budget.
    Interrupted,
    /// A table has no room; with more, the attempt can be repeated.
    Full,
    OutOfMemory,
}

pub(super) struct HashLife {
    memory: usize,
    rule: Rule,
    runner: LeafRunner,
    cache: Cache,
    frames: Vec<Frame>,
    drafts: Drafts,
    generation: Generation,
    gait: Gait,
    /// The longest step to try, which is lowered by one that does not fit the memory or the universe.
    ceiling: u64,
    work: Work,
}

impl HashLife {
    /// An engine that keeps within `memory` bytes, which it takes only as it needs them.
    /// The patterns that it is given and gives back are not counted.
    pub(super) fn new(memory: usize) -> HashLife {
        HashLife::with_instructions(memory, InstructionSet::widest())
    }

    pub(super) fn with_instructions(memory: usize, instructions: InstructionSet) -> HashLife {
        HashLife {
            memory,
            rule: Rule::life(),
            runner: LeafRunner::new(instructions),
            cache: Cache::new(memory),
            frames: Vec::new(),
            drafts: Drafts::default(),
            generation: Generation::ZERO,
            gait: Gait::default(),
            ceiling: u64::MAX,
            work: Work::default(),
        }
    }

    pub(super) fn work(&self) -> Work {
        self.work
    }

    /// The nodes computed for each generation of late, once a step has been taken since the load.
    pub(super) fn recent_pace(&self) -> Option<f64> {
        self.gait.pace()
    }

    /// Like [`Engine::advance_to`], but also returns early once [`Work::computed`] has grown by `budget`.
    /// The unfinished step stays in the cache, so calls add up. The last batch may overdraw the budget.
    pub(super) fn advance_within(
        &mut self,
        target: Generation,
        budget: u64,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        if target > Generation::MAX {
            return Err(EngineError::PastLastGeneration);
        }
        let work_limit = self.work.computed().saturating_add(budget);
        while self.generation < target && !progress.is_cancelled() {
            let (generations, before) = (self.next_step(target), self.work.computed());
            let outcome = self.step(generations, work_limit, progress);
            self.gait.note_work(self.work.computed() - before);
            if outcome == Err(Stop::Interrupted) {
                break;
            }
            let was_easy = self.cache.end_attempt();
            match outcome {
                Ok(root) if Rect::UNIVERSE.encloses(root.area()) => {
                    self.cache.root = root;
                    self.generation.0 += generations;
                    self.gait.finish(generations);
                    self.ceiling = self.ceiling.saturating_mul(if was_easy { 2 } else { 1 });
                }
                Ok(_) if generations == 1 => return Err(OutOfRange.into()),
                Err(_) if generations == 1 || target.since(self.generation) / generations >= HOPELESS_STEPS => {
                    return Err(self.out_of_memory());
                }
                _ => self.ceiling = generations / 2,
            }
            progress.report(self.generation.0);
        }
        Ok(())
    }

    fn next_step(&self, target: Generation) -> u64 {
        if self.is_at_odd_strobe() {
            return 1;
        }
        target.since(self.generation).min(self.gait.next_step()).min(self.ceiling)
    }

    fn is_at_odd_strobe(&self) -> bool {
        self.rule.strobes() && self.generation.is_odd()
    }

    fn step(&mut self, generations: u64, work_limit: u64, progress: &Progress) -> Result<Root, Stop> {
        let from_odd = self.is_at_odd_strobe();
        // The nodes of a batch cannot be collected, so a small memory needs small batches.
        let width = (self.memory >> 18).clamp(1, MAX_BATCH);
        let HashLife { cache, frames, drafts, runner, work, .. } = self;
        cache.with_room(progress, |Cache { store, root, .. }, trail| {
            let attempt = Attempt { store, drafts, runner, from_odd, width, work, work_limit, progress };
            attempt.advance(*root, generations, frames, trail)
        })
    }

    fn out_of_memory(&self) -> EngineError {
        EngineError::OutOfMemory { limit: self.memory }
    }
}

impl Engine for HashLife {
    fn load(&mut self, world: &World) -> Result<(), EngineError> {
        if world.board != Board::INFINITE {
            return Err(EngineError::Unsupported("HashLife runs only on the infinite plane".into()));
        }
        if world.rule != self.rule {
            self.rule = world.rule;
            self.runner.set_rule(&world.rule);
            self.cache = Cache::new(self.memory);
        }
        self.cache.import(&world.pattern).map_err(|_| self.out_of_memory())?;
        (self.generation, self.gait, self.ceiling) = (world.generation, Gait::default(), u64::MAX);
        Ok(())
    }

    fn advance_to(&mut self, target: Generation, progress: &Progress) -> Result<(), EngineError> {
        self.advance_within(target, u64::MAX, progress)
    }

    fn generation(&self) -> Generation {
        self.generation
    }

    fn snapshot(&mut self) -> World {
        World { pattern: self.cache.export(), rule: self.rule, board: Board::INFINITE, generation: self.generation }
    }
}
