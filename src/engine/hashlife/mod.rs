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
//! them to the front of their arrays. A step that needs collection after collection is halved; if steps
//! that short could not reach the target in reasonable time, the memory is too small.

mod buffer;
mod collect;
mod index;
mod leaf;
mod links;
mod lists;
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
use crate::world::{Board, Generation, Level, OutOfRange, Pattern, Rect, Rule, World};
use leaf::LeafRunner;
use links::Links;
use lists::{Drafts, Frame};
use step::{Attempt, TWIG};
use store::{Id, Store};

/// Longer batches overlap no more waits, and outgrow the processor's nearest cache.
const MAX_BATCH: usize = 128;
/// A step is too long for the memory if it needs more collections than this.
const MAX_COLLECTIONS: u32 = 32;
/// The memory is too small if a step is too long for it although the target lies this many such steps away.
const HOPELESS_STEPS: u64 = 128;

/// What the engine has done since it was made. The same calls give the same counts on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Work {
    /// Squares of 64x64 cells that were run cell by cell, for up to 16 generations.
    pub(super) leaves: u64,
    /// Larger squares whose future was put together from those of their parts.
    pub(super) branches: u64,
    /// Futures that were known already.
    pub(super) hits: u64,
}

impl Work {
    /// The unit of budgets. One takes 100 to 200 nanoseconds in Life.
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

/// A branch whose centre is the origin's top left corner.
#[derive(Clone, Copy)]
struct Root {
    id: Id,
    level: Level,
}

impl Root {
    const EMPTY: Root = Root { id: Id::EMPTY, level: TWIG };

    fn area(self) -> Rect {
        Rect::centred(1 << self.level, 1 << self.level)
    }
}

pub(super) struct HashLife {
    memory: usize,
    /// The bytes that the store may take.
    room: usize,
    rule: Rule,
    runner: LeafRunner,
    store: Store,
    links: Links,
    frames: Vec<Frame>,
    drafts: Drafts,
    root: Root,
    generation: Generation,
    loaded_at: Generation,
    /// The longest step to try, which is lowered by one that does not fit the memory or the universe.
    ceiling: u64,
    /// How many the unfinished step has needed.
    collections: u32,
    work: Work,
}

impl HashLife {
    /// An engine that keeps within `memory` bytes. It takes them only as it needs them.
    pub(super) fn new(memory: usize) -> HashLife {
        HashLife::with_instructions(memory, InstructionSet::widest())
    }

    pub(super) fn with_instructions(memory: usize, instructions: InstructionSet) -> HashLife {
        HashLife {
            memory,
            room: room_in(memory),
            rule: Rule::life(),
            runner: LeafRunner::new(instructions),
            store: Store::default(),
            links: Links::default(),
            frames: Vec::new(),
            drafts: Drafts::default(),
            root: Root::EMPTY,
            generation: Generation::ZERO,
            loaded_at: Generation::ZERO,
            ceiling: u64::MAX,
            collections: 0,
            work: Work::default(),
        }
    }

    pub(super) fn work(&self) -> Work {
        self.work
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
            let generations = self.next_step(target);
            match self.step(generations, work_limit, progress) {
                Ok(root) if Rect::UNIVERSE.encloses(root.area()) => self.finish_step(root, generations),
                Ok(_) => self.shorten_step(generations, OutOfRange.into())?,
                Err(Stop::Interrupted) => break,
                Err(Stop::Full | Stop::OutOfMemory)
                    if target.since(self.generation) / generations >= HOPELESS_STEPS =>
                {
                    self.collections = 0;
                    return Err(self.out_of_memory());
                }
                Err(Stop::Full | Stop::OutOfMemory) => self.shorten_step(generations, self.out_of_memory())?,
            }
            progress.report(self.generation.0);
        }
        Ok(())
    }

    fn finish_step(&mut self, root: Root, generations: u64) {
        self.root = root;
        self.generation.0 += generations;
        if std::mem::take(&mut self.collections) <= MAX_COLLECTIONS / 8 {
            self.ceiling = self.ceiling.saturating_mul(2);
        }
    }

    /// Halves a step that has failed. The failure of a single generation is final.
    fn shorten_step(&mut self, generations: u64, failure: EngineError) -> Result<(), EngineError> {
        (self.ceiling, self.collections) = (generations.div_ceil(2), 0);
        if generations == 1 { Err(failure) } else { Ok(()) }
    }

    /// Steps grow with the age of the run, so that generations keep coming and a cancel loses only the last of them.
    fn next_step(&self, target: Generation) -> u64 {
        if self.is_at_odd_strobe() {
            return 1;
        }
        let longest = (self.generation.since(self.loaded_at) / 2).max(16);
        target.since(self.generation).min(1 << longest.ilog2()).min(self.ceiling)
    }

    fn is_at_odd_strobe(&self) -> bool {
        self.rule.strobes() && self.generation.is_odd()
    }

    fn step(&mut self, generations: u64, work_limit: u64, progress: &Progress) -> Result<Root, Stop> {
        let from_odd = self.is_at_odd_strobe();
        // The nodes of a batch cannot be collected, so a small memory needs small batches.
        let width = (self.memory >> 18).clamp(1, MAX_BATCH);
        self.with_room(progress, |engine, trail| {
            let HashLife { store, runner, work, root, frames, drafts, .. } = engine;
            Attempt { store, drafts, runner, from_odd, width, work, work_limit, progress }.advance(
                *root,
                generations,
                frames,
                trail,
            )
        })
    }

    /// Repeats an attempt until it has had room enough. A stopped one lists the nodes that the next will need.
    fn with_room<T>(
        &mut self,
        progress: &Progress,
        attempt: impl Fn(&mut HashLife, &mut Vec<Id>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        loop {
            let mut trail = Vec::new();
            match self.store.reindex(progress).and_then(|()| attempt(self, &mut trail)) {
                Err(Stop::Full) if self.store.grow(&mut self.room) => {}
                Err(Stop::Full) if self.collections >= MAX_COLLECTIONS => return Err(Stop::OutOfMemory),
                Err(Stop::Full) => self.collect(trail, progress)?,
                outcome => return outcome,
            }
        }
    }

    fn collect(&mut self, mut roots: Vec<Id>, progress: &Progress) -> Result<(), Stop> {
        roots.push(self.root.id);
        let demand = self.store.lengths();
        let survivors = self.store.survivors(&roots, self.room, progress)?;
        self.collections += 1;
        survivors.compact(&mut self.store);
        self.links.renumber(|id| survivors.renumber(id));
        self.root.id = survivors.renumber(self.root.id).expect("the root is among the roots");
        self.store.share_out(self.room, demand)
    }

    fn out_of_memory(&self) -> EngineError {
        EngineError::OutOfMemory { limit: self.memory }
    }
}

/// The rest is for the links, the lists, the collector's marks and the rounding to pages.
fn room_in(memory: usize) -> usize {
    memory / 8 * 7
}

impl Engine for HashLife {
    fn load(&mut self, world: &World) -> Result<(), EngineError> {
        if world.board != Board::INFINITE {
            return Err(EngineError::Unsupported("HashLife runs only on the infinite plane".into()));
        }
        if world.rule != self.rule {
            self.rule = world.rule;
            self.runner.set_rule(&world.rule);
            (self.store, self.links) = Default::default();
        }
        let tree = world.pattern.root();
        (self.root, self.room, self.collections) = (Root::EMPTY, room_in(self.memory), 0);
        let id =
            self.with_room(&Progress::default(), |engine, trail| engine.links.import(&mut engine.store, tree, trail));
        self.root = Root { id: id.map_err(|_| self.out_of_memory())?, level: tree.level().max(TWIG) };
        self.links.prune(tree, self.memory);
        (self.generation, self.loaded_at, self.ceiling) = (world.generation, world.generation, u64::MAX);
        Ok(())
    }

    fn advance_to(&mut self, target: Generation, progress: &Progress) -> Result<(), EngineError> {
        self.advance_within(target, u64::MAX, progress)
    }

    fn generation(&self) -> Generation {
        self.generation
    }

    fn snapshot(&mut self) -> World {
        let tree = self.links.export(&self.store, self.root.id);
        self.links.prune(&tree, self.memory);
        let pattern = Pattern::from_node(tree, self.root.area().corner()).expect("the root lies in the universe");
        World { pattern, rule: self.rule, board: Board::INFINITE, generation: self.generation }
    }
}
