//! HashLife: a quadtree in which equal squares are one node, and each node remembers its future.
//!
//! **Nodes.** A leaf is 32x32 cells of a bit each, or 8x8 of a byte each in a rule with many states.
//! A branch is four nodes of half its side. Both lie in
//! arrays, are named by 32-bit numbers and are found by content through a hash index, so a square that
//! occurs a million times, anywhere and in any generation, is stored once and takes 20 or 128 bytes.
//!
//! **Results.** A change spreads one cell a generation, so a branch of side 4n decides its own central half for n
//! generations. That half, n generations on, is the branch's *result*, and is kept in the branch. A *twig*, a branch of
//! four leaves, gets its result from a vector kernel: running 64x64 cells for 16 generations costs about as much as one
//! wait for memory, so smaller nodes would not pay. Any larger branch takes the results of nine overlapping squares of
//! half its side, joins those into four squares, and joins the results of these. Fewer generations than n need the same
//! recursion with a shorter or an idle stage. Such *early results* have a table of their own, keyed by branch and span,
//! so steps of any sizes can be mixed and none displaces another's. No result depends on a place or a time, so all of
//! them outlast a load in the same rule.
//!
//! **Batches.** Taken one by one, these lookups would spend most of their time waiting for memory. So the
//! recursion works on lists: it takes many branches of a level through each stage together, and asks for
//! all the memory of a stage before it reads any.
//!
//! **Stops.** A cancel, the end of a budget and a full table all end an attempt in the same way: the recursion returns.
//! Only finished results were stored, and the next attempt soon finds its way back through them. Tables therefore grow,
//! and garbage is collected, only while no recursion is under way. The collector keeps the pattern, the nodes that the
//! stopped attempt pinned and the youngest results, and slides them to the front of their arrays; it too can pause for
//! a cancel. A step that needs collection after collection is halved, and the run ends with an error once the target is
//! too many such steps away.

mod bit_leaf;
mod buffer;
mod byte_leaf;
mod cache;
mod capacity;
mod collect;
mod conversions;
mod index;
mod leaf;
mod lists;
mod marks;
mod step;
mod step_size;
mod stop;
mod store;
mod table;
#[cfg(test)]
mod tests;

use super::simd::InstructionSet;
use super::{Engine, EngineError};
use crate::progress::Progress;
use crate::world::{Board, Generation, OutOfRange, Rect, Rule, World};
pub(super) use bit_leaf::BitLeaf;
pub(super) use byte_leaf::ByteLeaf;
use cache::Cache;
pub(super) use leaf::Leaf;
use lists::{RecursionLevel, Scratch};
use step::StepAttempt;
use step_size::StepSizer;
use stop::Stop;
use store::Root;

/// Longer batches overlap no more waits, and outgrow the processor's nearest cache.
const MAX_BATCH: usize = 128;
/// A step that does not fit the memory ends the run, instead of being halved, if the target is this many such steps away.
const MOST_SHORTENED_STEPS: u64 = 128;

pub(super) struct HashLife<L: Leaf> {
    memory: usize,
    rule: Rule,
    instructions: InstructionSet,
    kernel: L::Kernel,
    cache: Cache<L>,
    frames: Vec<RecursionLevel>,
    scratch: Scratch<L>,
    generation: Generation,
    step_sizer: StepSizer,
    /// The longest step to try. A step that does not fit the memory or the universe lowers it.
    step_limit: u64,
    /// The nodes computed since the engine was made. In Life, one takes about 200 nanoseconds with AVX-512.
    work: u64,
    /// What a job that counts its work is charged for each of those nodes.
    work_per_node: u64,
}

impl<L: Leaf> HashLife<L> {
    /// An engine that keeps within `memory` bytes, which it takes only as it needs them.
    /// The patterns that it is given and gives back are not counted.
    pub(super) fn new(memory: usize) -> HashLife<L> {
        HashLife::with_instructions(memory, InstructionSet::widest())
    }

    pub(super) fn with_instructions(memory: usize, instructions: InstructionSet) -> HashLife<L> {
        HashLife {
            memory,
            rule: Rule::life(),
            instructions,
            kernel: L::kernel(&Rule::life(), instructions),
            cache: Cache::new(memory),
            frames: Vec::new(),
            scratch: Scratch { leaves: Vec::new(), branches: Vec::new() },
            generation: Generation::ZERO,
            step_sizer: StepSizer::default(),
            step_limit: u64::MAX,
            work: 0,
            work_per_node: L::work_per_node(&Rule::life()),
        }
    }

    pub(super) fn work(&self) -> u64 {
        self.work
    }

    /// The nodes computed for each generation in the latest step; `None` before the first since the load.
    pub(super) fn recent_cost(&self) -> Option<f64> {
        self.step_sizer.recent_cost()
    }

    /// Like [`Engine::advance_to`], but also returns early once [`HashLife::work`] has grown by `budget`.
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
        let work_limit = self.work.saturating_add(budget);
        while self.generation < target && !progress.is_cancelled() {
            let generations = self.next_step(target);
            let before = self.work;
            let overdrawn_at = before.saturating_add(progress.work_left() / self.work_per_node + 1);
            let outcome = self.step(generations, work_limit.min(overdrawn_at), progress);
            progress.spend((self.work - before) * self.work_per_node);
            self.step_sizer.note_work(self.work - before);
            if outcome == Err(Stop::Interrupted) {
                break;
            }
            let was_easy = self.cache.end_attempt();
            match outcome {
                Ok(root) if Rect::UNIVERSE.encloses(root.area()) => {
                    self.cache.root = root;
                    self.generation.0 += generations;
                    self.step_sizer.finish(generations);
                    self.step_limit = self.step_limit.saturating_mul(if was_easy { 2 } else { 1 });
                }
                Ok(_) if generations == 1 => return Err(OutOfRange.into()),
                Err(_) if generations == 1 || target.since(self.generation) / generations >= MOST_SHORTENED_STEPS => {
                    return Err(self.out_of_memory());
                }
                _ => self.step_limit = generations / 2,
            }
            progress.report(self.generation.0);
        }
        Ok(())
    }

    fn next_step(&self, target: Generation) -> u64 {
        if self.is_at_odd_strobe() {
            return 1;
        }
        target.since(self.generation).min(self.step_sizer.next_step()).min(self.step_limit)
    }

    fn is_at_odd_strobe(&self) -> bool {
        self.rule.strobes() && self.generation.is_odd()
    }

    fn step(&mut self, generations: u64, work_limit: u64, progress: &Progress) -> Result<Root, Stop> {
        let from_odd = self.is_at_odd_strobe();
        // The nodes of a batch cannot be collected, so a small memory needs small batches.
        let width = (self.memory >> 18).clamp(1, MAX_BATCH);
        let HashLife { cache, frames, scratch, kernel, work, .. } = self;
        cache.with_room(progress, |Cache { store, root, .. }, pinned| {
            let attempt = StepAttempt { store, scratch, kernel, from_odd, width, work, work_limit, progress };
            attempt.advance(*root, generations, frames, pinned)
        })
    }

    fn out_of_memory(&self) -> EngineError {
        EngineError::OutOfMemory { limit: self.memory }
    }
}

impl<L: Leaf> Engine for HashLife<L> {
    fn load(&mut self, world: &World) -> Result<(), EngineError> {
        if world.board != Board::INFINITE {
            return Err(EngineError::Unsupported("HashLife runs only on the infinite plane".into()));
        }
        if world.rule != self.rule {
            self.rule = world.rule;
            self.kernel = L::kernel(&world.rule, self.instructions);
            self.work_per_node = L::work_per_node(&world.rule);
            self.cache = Cache::new(self.memory);
        }
        self.cache.import(&world.pattern).map_err(|_| self.out_of_memory())?;
        self.generation = world.generation;
        self.step_sizer = StepSizer::default();
        self.step_limit = u64::MAX;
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
