//! Running a world, and trying each kind of proof now and then.

use std::time::{Duration, Instant};

use super::growth::{Growth, GrowthWatch};
use super::recurrence::{Sightings, looks_in_a_row, recurs_after, ship_between_edges, shortest_cycle};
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
    aim: Aim,
    runner: Runner,
    start: World,
    world: World,
    /// Worlds to go back to, further apart as time goes on. The first is the start.
    milestones: Vec<World>,
    sightings: Sightings,
    catalogue: Catalogue,
    growth: GrowthWatch,
    short_proofs: Pacer,
    long_proofs: Pacer,
}

impl Watch {
    /// Enough for every period that is common in Life's ash.
    const SHORT_WINDOW: u64 = 32;

    pub(in crate::lab) fn new(world: &World, aim: Aim, runner: Runner) -> Watch {
        Watch {
            aim,
            catalogue: Catalogue::new(Medium::new(world.rule, world.generation, &runner.progress)),
            runner,
            start: world.clone(),
            world: world.clone(),
            milestones: vec![world.clone()],
            sightings: Sightings::new(world),
            growth: GrowthWatch::default(),
            short_proofs: Pacer::new(),
            long_proofs: Pacer::new(),
        }
    }

    /// `None` if the limit comes first.
    pub(in crate::lab) fn run(&mut self) -> Result<Option<Fate>, Halt> {
        if self.start.pattern.is_empty() {
            return Ok(Some(Fate::Dies(self.start.clone())));
        }
        while self.age() < self.limit() {
            self.world = self.runner.advance(&self.world, self.next_look().min(self.limit()) - self.age())?;
            if let Some(fate) = self.look()? {
                return Ok(Some(fate));
            }
        }
        Ok(None)
    }

    /// The latest generation that was finished.
    pub(in crate::lab) fn generation(&self) -> Generation {
        self.runner.stopped_at().unwrap_or_default().max(self.world.generation)
    }

    /// The world of that generation.
    pub(in crate::lab) fn into_world(mut self) -> World {
        if self.generation() > self.world.generation { self.runner.snapshot() } else { self.world }
    }

    fn age(&self) -> u64 {
        self.world.generation.since(self.start.generation)
    }

    fn limit(&self) -> u64 {
        let most = Generation::MAX.since(self.start.generation);
        if let Aim::Identify { limit } = self.aim { limit.min(most) } else { most }
    }

    /// From age 4^k on come 2^k looks in a row, and then one every 2^k generations.
    fn next_look(&self) -> u64 {
        let age = self.age();
        let opening = looks_in_a_row(if self.aim == Aim::End { 0 } else { self.limit() });
        if age < opening {
            return age + 1;
        }
        let round = age.ilog2() / 2;
        let (mut in_a_row, mut stride) = (1 << round, 1 << round);
        // HashLife crosses ages faster than anyone could look at them, so there the looks must thin out.
        if !self.start.board.is_finite() && round > 10 {
            (in_a_row, stride) = (64, 1 << (age.ilog2() - 5));
        }
        if age - (1 << (2 * round)) < in_a_row { age + 1 } else { (age / stride + 1) * stride }
    }

    fn look(&mut self) -> Result<Option<Fate>, Halt> {
        if self.world.pattern.is_empty() {
            return Ok(Some(Fate::Dies(self.first_where(|_, world| Ok(world.pattern.is_empty()))?)));
        }
        if self.age() <= looks_in_a_row(self.limit())
            && let Some(ship) = ship_between_edges(&self.start, &self.world, &self.runner.progress)
        {
            return Ok(Some(Fate::Repeats(self.start.clone(), ship)));
        }
        if let Some(multiple) = self.sightings.note(&self.world)
            && let Some(cycle) = shortest_cycle(&self.world, multiple, &mut self.runner)?
        {
            let first = self.first_where(|runner, world| Ok(recurs_after(world, cycle.period, runner)?.is_some()))?;
            return Ok(Some(Fate::Repeats(first, cycle)));
        }
        let last = self.age() == self.limit();
        let since_milestone = self.world.generation.since(self.milestones[self.milestones.len() - 1].generation);
        if !last && (since_milestone < Watch::SHORT_WINDOW.max(self.age() / 8) || self.age() % 2 == 1) {
            return Ok(None);
        }
        self.milestones.push(self.world.clone());
        if self.start.board == Board::INFINITE { self.try_proofs(last) } else { Ok(None) }
    }

    fn try_proofs(&mut self, last: bool) -> Result<Option<Fate>, Halt> {
        let age = self.age();
        if age % 2 == 1 {
            self.catalogue = Catalogue::new(Medium::new(self.world.rule, self.world.generation, &self.runner.progress));
        }
        let mut prove = |window| Ash::of_cells(&listed(&self.world.pattern)?, window, &mut self.catalogue);
        let long_window = (age / 4).clamp(Watch::SHORT_WINDOW, Ash::LONGEST_WINDOW);
        let ash = self.long_proofs.attempt(last, || prove(long_window));
        if let Some(ash) = ash.or_else(|| self.short_proofs.attempt(false, || prove(Watch::SHORT_WINDOW))) {
            return self.settle(ash).map(Some);
        }
        let wanted = self.aim != Aim::End && self.growth.is_due(&self.milestones, last);
        Ok(wanted.then(|| self.growth.prove(&self.start, age, &self.runner.progress)).flatten().map(Fate::Grows))
    }

    fn settle(&mut self, ash: Ash) -> Result<Fate, Halt> {
        let now = self.world.generation;
        let age_in = |world: &World| -(now.since(world.generation) as i64);
        let first = self.first_where(|_, world| {
            let age = age_in(world);
            Ok(world.pattern.population() == ash.population_at(age) as u128
                && listed(&world.pattern).is_some_and(|cells| cells == ash.cells_at(age)))
        })?;
        let age = age_in(&first);
        Ok(match ash.cycle() {
            Some(cycle) => Fate::Repeats(first, cycle),
            None => Fate::Scatters(first, ash, age),
        })
    }

    fn first_where(&mut self, holds: impl FnMut(&mut Runner, &World) -> Result<bool, Halt>) -> Result<World, Halt> {
        self.milestones.push(self.world.clone());
        self.runner.first_where(&self.milestones, holds)
    }
}

/// Keeps attempts at a proof to a small share of the time. When a proof comes never changes what it says.
struct Pacer {
    next: Instant,
}

impl Pacer {
    /// Nobody notices an attempt as short as this.
    const FREE: Duration = Duration::from_millis(1);

    fn new() -> Pacer {
        Pacer { next: Instant::now() }
    }

    fn attempt<T>(&mut self, forced: bool, prove: impl FnOnce() -> Option<T>) -> Option<T> {
        let began = Instant::now();
        if began < self.next && !forced {
            return None;
        }
        let proof = prove();
        self.next = began + 10 * began.elapsed().saturating_sub(Pacer::FREE);
        proof
    }
}
