//! Running a world, and trying each kind of proof now and then.
//!
//! A proof is tried when the milestones hint at it, when the time spent on the run can pay for it, and at the
//! limit. When it comes never changes what it says, since the run then goes back to the state's first generation.

use std::ops::RangeInclusive;

use super::growth::{Growth, GrowthWatch};
use super::milestones::Milestones;
use super::pacer::Pacer;
use super::recurrence::{recurs_after, reduced, ship_between_edges, shortest_cycle};
use super::{Halt, Runner};
use crate::lab::dish::{Medium, listed};
use crate::lab::motion::Cycle;
use crate::lab::objects::{Ash, Catalogue};
use crate::world::{Board, Generation, World};

/// What becomes of a world. Each world in here is at the first generation of that state.
pub(in crate::lab) enum Fate {
    Dies(World),
    Repeats(World, Cycle),
    /// Ships fly off from each other or from the rest. The ash has that age in the world.
    Scatters(World, Ash, i64),
    Grows(Growth),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::lab) enum Aim {
    /// Anything that can be proven within that many generations.
    Identify { limit: u64 },
    /// An end to all change, however long it takes.
    End,
}

pub(in crate::lab) struct Watch {
    limit: u64,
    runner: Runner,
    milestones: Milestones,
    growth: Option<GrowthWatch>,
    cycle_searches: Pacer,
    /// The age for the next search that is made whatever it costs.
    next_full_search: u64,
    ash_proofs: Pacer,
}

impl Watch {
    const LONGEST_SEARCH: u64 = 1 << 32;
    /// Engines skip through a world that repeats in no time, which would leave the pacer none to spend. So at these
    /// ages there are searches in any case, and on a board with edges at all later ones too.
    const FULL_SEARCHES: RangeInclusive<u64> = 1 << 18..=1 << 24;
    /// From this order of growth on, a world is not worth a costly look for a period.
    const GROWING: f64 = 0.5;

    pub(in crate::lab) fn new(world: &World, aim: Aim, runner: Runner) -> Watch {
        let (limit, growth, share) = match aim {
            Aim::Identify { limit } => (limit, Some(GrowthWatch::default()), 1.0 / 3.0),
            Aim::End => (u64::MAX, None, Pacer::SMALL_SHARE),
        };
        Watch {
            limit: limit.min(Generation::MAX.since(world.generation)),
            runner,
            milestones: Milestones::new(world),
            growth,
            cycle_searches: Pacer::new(share),
            next_full_search: *Watch::FULL_SEARCHES.start(),
            ash_proofs: Pacer::new(Pacer::SMALL_SHARE),
        }
    }

    /// `None` if the limit comes first. `notice` is shown each milestone before any work is spent on it.
    pub(in crate::lab) fn run(&mut self, notice: impl Fn(&World)) -> Result<Option<Fate>, Halt> {
        let start = self.milestones.start().clone();
        if let Some(ship) = ship_between_edges(&start, self.limit, &mut self.runner)? {
            return Ok(Some(Fate::Repeats(start, ship)));
        }
        while !self.milestones.latest().pattern.is_empty() {
            notice(self.milestones.latest());
            if let Some(fate) = self.look()? {
                return Ok(Some(fate));
            }
            if self.milestones.age() == self.limit {
                return Ok(None);
            }
            self.milestones.advance(self.limit, &mut self.runner)?;
        }
        let first = self.milestones.first_where(&mut self.runner, |_, world| Ok(world.pattern.is_empty()))?;
        Ok(Some(Fate::Dies(first)))
    }

    /// The latest generation that was finished.
    pub(in crate::lab) fn generation(&self) -> Generation {
        self.runner.stopped_at().unwrap_or_default().max(self.milestones.latest().generation)
    }

    /// The first generation up to `last` in which a dead edge kept a cell from being born.
    pub(in crate::lab) fn edge_hit(&self, last: Generation) -> Option<Generation> {
        self.runner.edge_hit.filter(|&hit| hit <= last)
    }

    /// The world of the latest generation that was finished.
    pub(in crate::lab) fn world(&mut self) -> World {
        let latest = self.milestones.latest();
        if self.generation() > latest.generation { self.runner.snapshot() } else { latest.clone() }
    }

    fn look(&mut self) -> Result<Option<Fate>, Halt> {
        if let Some(cycle) = self.milestones.recurrence() {
            let cycle = reduced(self.milestones.latest(), cycle, &mut self.runner)?;
            return self.repeats(cycle).map(Some);
        }
        let last = self.milestones.age() == self.limit;
        if self.milestones.start().board == Board::INFINITE {
            let (milestones, progress) = (&self.milestones, &self.runner.progress);
            if let Some(growth) = self.growth.as_mut().and_then(|growth| growth.look(milestones, last, progress)) {
                return Ok(Some(Fate::Grows(growth)));
            }
            if let Some(ash) = self.look_for_ash(last) {
                return self.settles(ash).map(Some);
            }
        }
        self.look_for_cycle(last)?.map(|cycle| self.repeats(cycle)).transpose()
    }

    fn look_for_ash(&mut self, last: bool) -> Option<Ash> {
        let world = self.milestones.latest();
        let mut catalogue = Catalogue::new(Medium::new(world.rule, world.generation, &self.runner.progress));
        let mut prove = |window| Ash::of_cells(&listed(&world.pattern)?, window, &mut catalogue);
        let longest = (self.milestones.age() / 4).clamp(Ash::SHORT_WINDOW, Ash::LONGEST_WINDOW);
        if last {
            return prove(if self.milestones.growth_order() >= Watch::GROWING { Ash::SHORT_WINDOW } else { longest });
        }
        let hinted = self.milestones.is_level().then(|| prove(Ash::SHORT_WINDOW)).flatten();
        hinted.or_else(|| self.ash_proofs.attempt(world, longest, prove)?)
    }

    fn look_for_cycle(&mut self, last: bool) -> Result<Option<Cycle>, Halt> {
        let (world, runner) = (self.milestones.latest(), &mut self.runner);
        let age = self.milestones.age();
        let longest = age.min(Watch::LONGEST_SEARCH);
        let due = age >= self.next_full_search && (world.board.is_finite() || Watch::FULL_SEARCHES.contains(&age));
        if self.milestones.growth_order() >= Watch::GROWING && age > Ash::SHORT_WINDOW {
            return Ok(None);
        }
        if last || due {
            self.next_full_search = 4 * age;
            return shortest_cycle(world, longest, runner);
        }
        let search = |limit| shortest_cycle(world, limit, runner);
        self.cycle_searches.attempt(world, longest, search).unwrap_or(Ok(None))
    }

    fn repeats(&mut self, cycle: Cycle) -> Result<Fate, Halt> {
        let recurs = |runner: &mut Runner, world: &World| Ok(recurs_after(world, cycle.period, runner)?.is_some());
        Ok(Fate::Repeats(self.milestones.first_where(&mut self.runner, recurs)?, cycle))
    }

    fn settles(&mut self, ash: Ash) -> Result<Fate, Halt> {
        let (start, now) = (self.milestones.start(), self.milestones.latest().generation);
        let age_in = |world: &World| -(now.since(world.generation) as i64);
        let medium = Medium::new(start.rule, now, &self.runner.progress);
        let earliest = ash.undisturbed_since(age_in(start), &medium).ok_or(Halt::Cancelled)?;
        let is_ash =
            |_: &mut Runner, world: &World| Ok(age_in(world) >= earliest && ash.is_at(age_in(world), &world.pattern));
        let first = self.milestones.first_where(&mut self.runner, is_ash)?;
        let age = age_in(&first);
        Ok(match ash.cycle() {
            Some(cycle) => Fate::Repeats(first, cycle),
            None => Fate::Scatters(first, ash, age),
        })
    }
}
