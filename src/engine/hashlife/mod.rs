//! HashLife: a quadtree in which equal squares are one node, and each node remembers its future.

mod buffer;
mod collect;
mod leaf;
mod links;
mod room;
mod step;
mod store;
mod table;
#[cfg(test)]
mod tests;

use pulp::Arch;

use super::{Engine, EngineError};
use crate::progress::Progress;
use crate::world::{Board, Generation, Level, OutOfRange, Pattern, Rect, Rule, World};
use leaf::Kernel;
use links::Links;
use step::{Stepper, TWIG};
use store::{Id, Store};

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
    arch: Arch,
    rule: Rule,
    kernel: Kernel,
    store: Store,
    links: Links,
    root: Root,
    generation: Generation,
    loaded_at: Generation,
    /// The longest step to try, which is lowered by one that does not fit the memory or the universe.
    ceiling: u64,
    work: Work,
}

impl HashLife {
    /// An engine that keeps within `memory` bytes. It takes them only as it needs them.
    pub(super) fn new(memory: usize) -> HashLife {
        HashLife::with_arch(memory, Arch::new())
    }

    fn with_arch(memory: usize, arch: Arch) -> HashLife {
        let rule = Rule::life();
        HashLife {
            memory,
            arch,
            rule,
            kernel: Kernel::new(&rule, arch),
            store: Store::default(),
            links: Links::default(),
            root: Root::EMPTY,
            generation: Generation::ZERO,
            loaded_at: Generation::ZERO,
            ceiling: u64::MAX,
            work: Work::default(),
        }
    }

    pub(super) fn work(&self) -> Work {
        self.work
    }

    /// Like [`Engine::advance_to`], but also returns early once [`Work::computed`] has grown by `budget`.
    /// The unfinished step stays in the cache, so calls with a budget of a few hundred or more add up.
    pub(super) fn advance_within(
        &mut self,
        target: Generation,
        budget: u64,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let work_limit = self.work.computed().saturating_add(budget);
        while self.generation < target.min(Generation::MAX) && !progress.is_cancelled() {
            let generations = self.next_step(target.min(Generation::MAX));
            let refusal = match self.step(generations, work_limit, progress) {
                Ok(root) if Rect::UNIVERSE.encloses(root.area()) => {
                    self.root = root;
                    self.generation.0 += generations;
                    self.ceiling = self.ceiling.saturating_mul(2);
                    progress.report(self.generation.0);
                    continue;
                }
                Ok(_) => OutOfRange.into(),
                Err(Stop::Interrupted) => return Ok(()),
                Err(Stop::Full | Stop::OutOfMemory) => self.out_of_memory(),
            };
            if generations == 1 {
                return Err(refusal);
            }
            self.ceiling = generations.div_ceil(4).next_power_of_two();
        }
        if target > Generation::MAX && !progress.is_cancelled() { Err(OutOfRange.into()) } else { Ok(()) }
    }

    /// Steps grow with the age of the run, so that generations keep coming and a cancel loses only the last of them.
    fn next_step(&self, target: Generation) -> u64 {
        if self.is_at_odd_strobe() {
            return 1;
        }
        let age = self.generation.since(self.loaded_at).max(16);
        target.since(self.generation).min(1 << age.ilog2()).min(self.ceiling)
    }

    fn is_at_odd_strobe(&self) -> bool {
        self.rule.strobes() && self.generation.is_odd()
    }

    fn step(&mut self, generations: u64, work_limit: u64, progress: &Progress) -> Result<Root, Stop> {
        let from_odd = self.is_at_odd_strobe();
        self.with_room(progress, |engine, trail| {
            let HashLife { store, kernel, work, root, .. } = engine;
            Stepper { store, kernel, from_odd, work, work_limit, progress, trail }.advance(*root, generations)
        })
    }

    /// Repeats an attempt until it has had room enough. A stopped one lists the nodes that the next will need.
    fn with_room<T>(
        &mut self,
        progress: &Progress,
        attempt: impl Fn(&mut HashLife, &mut Vec<Id>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        const MAX_COLLECTIONS: u32 = 32;
        // The rest is for the links, the collector's marks and the rounding to pages.
        let limit = self.memory / 8 * 7;
        let mut collections = 0;
        loop {
            let mut trail = Vec::new();
            match self.store.reindex(progress).and_then(|()| attempt(self, &mut trail)) {
                Err(Stop::Full) if self.store.grow(limit)? => {}
                Err(Stop::Full) if collections == MAX_COLLECTIONS => return Err(Stop::OutOfMemory),
                Err(Stop::Full) => {
                    collections += 1;
                    self.collect(trail, limit, progress)?;
                }
                outcome => return outcome,
            }
        }
    }

    fn collect(&mut self, mut roots: Vec<Id>, limit: usize, progress: &Progress) -> Result<(), Stop> {
        roots.push(self.root.id);
        let demand = self.store.lengths();
        let survivors = self.store.survivors(&roots, limit, progress)?;
        survivors.compact(&mut self.store);
        self.links.renumber(|id| survivors.renumber(id));
        self.root.id = survivors.renumber(self.root.id).expect("the root is among the roots");
        self.store.share_out(limit, demand)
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
            (self.rule, self.kernel) = (world.rule, Kernel::new(&world.rule, self.arch));
            (self.store, self.links) = Default::default();
        }
        let tree = world.pattern.root();
        self.root = Root::EMPTY;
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
