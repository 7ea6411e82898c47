//! Running a world, and trying each kind of proof now and then.
//!
//! A proof is tried when the checkpoints hint at it, when its budget of work allows, and at the limit. The moment of a
//! proof never changes the answer, since the run then goes back to the first generation of the proven state.

use std::ops::RangeInclusive;

use super::checkpoints::Checkpoints;
use super::growth::{Emission, GrowthDetector};
use super::proof_budget::ProofBudget;
use super::recurrence::{recurrence, recurs_after, reduced, ship_between_edges, shortest_cycle};
use super::{Growth, Halt, Replayer};
use crate::engine::{EngineSettings, SmallEngine, StateCell};
use crate::lab::DEFAULT_LIMIT;
use crate::lab::cells::cell_list;
use crate::lab::motion::Cycle;
use crate::lab::objects::{Ash, OrbitCache};
use crate::progress::Progress;
use crate::world::{Board, Generation, World};

/// What becomes of a world. Each world in here is at the first generation of that state.
pub(in crate::lab) enum Behaviour {
    Dies(World),
    Repeats(World, Cycle),
    /// Ships fly off from each other or from the rest. The number is the ash's age in that world.
    HasEscapees(World, Ash<StateCell>, i64),
    Grows(Emission),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::lab) enum Purpose {
    /// Anything that can be proven within that many generations.
    Identify { limit: u64 },
    /// An end to all change, however long it takes.
    End,
}

pub(in crate::lab) struct Classifier {
    limit: u64,
    /// The most work that the whole run may do.
    work_limit: u64,
    replayer: Replayer,
    checkpoints: Checkpoints,
    growth: Option<GrowthDetector>,
    cycle_searches: ProofBudget,
    /// The age at which the next search for a cycle is made whatever it costs.
    next_full_search: u64,
    ash_proofs: ProofBudget,
}

impl Classifier {
    const LONGEST_SEARCH: u64 = 1 << 32;
    /// The ages at which cycles are searched for regardless of the budget; on a board with edges, all later ages too.
    /// The engines skip through a world that repeats in no time, which would leave the budget no work to spend.
    const FULL_SEARCHES: RangeInclusive<u64> = 1 << 18..=1 << 24;
    /// The work that Identify may do for each generation of its limit, which is taken as at least the default one.
    const WORK_PER_GENERATION: u64 = 300_000;
    /// A pattern that passes this population is probably exploding, and may from then on do only a part of that work.
    const MANY_CELLS: u128 = 50_000;
    const PARTS_WITH_MANY_CELLS: u64 = 5;
    /// From this order of growth on, a world is not worth a costly look for a period.
    const GROWING: f64 = 0.5;

    pub(in crate::lab) fn new(
        world: &World,
        goal: Purpose,
        settings: EngineSettings,
        progress: &Progress,
    ) -> Classifier {
        let (limit, parts_for_cycles) = match goal {
            Purpose::Identify { limit } => (limit, 3),
            Purpose::End => (u64::MAX, ProofBudget::MANY_PARTS),
        };
        let work_limit = limit.max(DEFAULT_LIMIT).saturating_mul(Classifier::WORK_PER_GENERATION);
        let progress = &progress.with_work_limit(work_limit);
        Classifier {
            limit: limit.min(Generation::MAX.since(world.generation)),
            work_limit,
            replayer: Replayer::new(settings, progress),
            checkpoints: Checkpoints::new(world),
            growth: (goal != Purpose::End).then(GrowthDetector::default),
            cycle_searches: ProofBudget::new(parts_for_cycles, progress),
            next_full_search: *Classifier::FULL_SEARCHES.start(),
            ash_proofs: ProofBudget::new(ProofBudget::MANY_PARTS, progress),
        }
    }

    /// Runs until a proof succeeds; `None` if the limit comes first. Running out of work counts as a cancel.
    pub(in crate::lab) fn run(&mut self) -> Result<Option<Behaviour>, Halt> {
        let start = self.checkpoints.start().clone();
        if let Some(ship) = ship_between_edges(&start, self.limit, &mut self.replayer)? {
            return Ok(Some(Behaviour::Repeats(start, ship)));
        }
        while !self.checkpoints.latest().pattern.is_empty() {
            if self.checkpoints.latest().pattern.population() > Classifier::MANY_CELLS {
                self.replayer.progress.leave_work(self.work_limit / Classifier::PARTS_WITH_MANY_CELLS);
            }
            if let Some(behaviour) = self.look()? {
                return Ok(Some(behaviour));
            }
            if self.checkpoints.age() == self.limit || self.is_hopeless() {
                return Ok(None);
            }
            self.checkpoints.advance(self.limit, &mut self.replayer)?;
        }
        let first = self.checkpoints.first_where(&mut self.replayer, |_, world| Ok(world.pattern.is_empty()))?;
        Ok(Some(Behaviour::Dies(first)))
    }

    pub(in crate::lab) fn measured_growth(&self) -> Option<Growth> {
        self.checkpoints.measured_growth()
    }

    /// No proof serves quadratic growth, and a pattern that has grown so large that way will not turn back.
    fn is_hopeless(&self) -> bool {
        let cells = (2 * self.limit as u128).max(Checkpoints::LARGE);
        let is_open = self.growth.is_some() && self.checkpoints.start().board == Board::INFINITE;
        is_open
            && self.checkpoints.latest().pattern.population() > cells
            && self.measured_growth() == Some(Growth::Quadratic)
    }

    /// The latest generation that was finished.
    pub(in crate::lab) fn generation(&self) -> Generation {
        self.replayer.stopped_at().unwrap_or_default().max(self.checkpoints.latest().generation)
    }

    /// The first generation up to `last` in which a dead edge kept a cell from being born.
    pub(in crate::lab) fn edge_hit(&self, last: Generation) -> Option<Generation> {
        self.replayer.edge_hit.filter(|&hit| hit <= last)
    }

    /// The world of the latest generation that was finished.
    pub(in crate::lab) fn world(&mut self) -> World {
        let latest = self.checkpoints.latest();
        if self.generation() > latest.generation { self.replayer.snapshot() } else { latest.clone() }
    }

    fn look(&mut self) -> Result<Option<Behaviour>, Halt> {
        if let Some(cycle) = self.checkpoints.recurrence() {
            let cycle = reduced(self.checkpoints.latest(), cycle, &mut self.replayer)?;
            return self.repeats(cycle).map(Some);
        }
        let last = self.checkpoints.age() == self.limit;
        if self.checkpoints.start().board == Board::INFINITE {
            let progress = &self.replayer.progress;
            if let Some(growth) = self.growth.as_mut().and_then(|growth| growth.look(&self.checkpoints, last, progress))
            {
                return Ok(Some(Behaviour::Grows(growth)));
            }
            let engine = SmallEngine::for_world(self.checkpoints.latest(), progress);
            if let Some(ash) = self.prove_ash(last, engine.clone()) {
                return self.settles(ash, &engine).map(Some);
            }
        }
        self.look_for_cycle(last)?.map(|cycle| self.repeats(cycle)).transpose()
    }

    fn prove_ash(&mut self, last: bool, engine: SmallEngine) -> Option<Ash<StateCell>> {
        let world = self.checkpoints.latest();
        let mut orbits = OrbitCache::new(engine);
        let mut prove = |window| Ash::of_cells(&cell_list(&world.pattern)?, window, &mut orbits);
        let longest = (self.checkpoints.age() / 4).clamp(Ash::SHORT_WINDOW, Ash::LONGEST_WINDOW);
        if last {
            return prove(if self.checkpoints.growth_order() >= Classifier::GROWING {
                Ash::SHORT_WINDOW
            } else {
                longest
            });
        }
        let is_cheap = world.pattern.population() < Checkpoints::LARGE;
        let hinted = (is_cheap && self.checkpoints.has_same_population()).then(|| prove(Ash::SHORT_WINDOW)).flatten();
        hinted.or_else(|| self.ash_proofs.attempt(world, longest, prove)?)
    }

    fn look_for_cycle(&mut self, last: bool) -> Result<Option<Cycle>, Halt> {
        let world = self.checkpoints.latest();
        let replayer = &mut self.replayer;
        let age = self.checkpoints.age();
        let longest = age.min(Classifier::LONGEST_SEARCH);
        // Identify makes a full search at its limit anyway, and a large pattern can afford no more of them.
        let waits_for_limit = self.growth.is_some() && self.checkpoints.started_large();
        let has_full_searches = world.board.is_finite() || Classifier::FULL_SEARCHES.contains(&age) && !waits_for_limit;
        let due = age >= self.next_full_search && has_full_searches;
        if self.checkpoints.growth_order() >= Classifier::GROWING && age > Ash::SHORT_WINDOW {
            return Ok(None);
        }
        if last || due {
            self.next_full_search = 4 * age;
            return shortest_cycle(world, longest, replayer);
        }
        let search = |limit| shortest_cycle(world, limit, replayer);
        self.cycle_searches.attempt(world, longest, search).unwrap_or(Ok(None))
    }

    fn repeats(&mut self, cycle: Cycle) -> Result<Behaviour, Halt> {
        let start = self.checkpoints.start();
        if recurrence(start, self.checkpoints.latest()).is_some() {
            return Ok(Behaviour::Repeats(start.clone(), cycle));
        }
        let recurs =
            |replayer: &mut Replayer, world: &World| Ok(recurs_after(world, cycle.period, replayer)?.is_some());
        Ok(Behaviour::Repeats(self.checkpoints.first_where(&mut self.replayer, recurs)?, cycle))
    }

    fn settles(&mut self, ash: Ash<StateCell>, engine: &SmallEngine) -> Result<Behaviour, Halt> {
        let start = self.checkpoints.start();
        let now = self.checkpoints.latest().generation;
        let age_in = |world: &World| -(now.since(world.generation) as i64);

        let earliest = ash.undisturbed_since(age_in(start), engine).ok_or(Halt::Cancelled)?;
        let is_ash =
            |_: &mut Replayer, world: &World| Ok(age_in(world) >= earliest && ash.is_at(age_in(world), &world.pattern));
        let first = self.checkpoints.first_where(&mut self.replayer, is_ash)?;
        let age = age_in(&first);
        Ok(match ash.cycle() {
            Some(cycle) => Behaviour::Repeats(first, cycle),
            None => Behaviour::HasEscapees(first, ash, age),
        })
    }
}
