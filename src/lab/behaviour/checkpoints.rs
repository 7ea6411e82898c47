//! The few generations of a run that are looked at and kept.

use super::recurrence::recurrence;
use super::{Growth, Halt, Replayer};
use crate::lab::bisect::first_holding;
use crate::lab::motion::Cycle;
use crate::world::{Board, World};

/// Worlds from the start on, each about a quarter older than the last.
pub(super) struct Checkpoints {
    worlds: Vec<World>,
    /// The age and the population of each, those that were dropped too.
    populations: Vec<(u64, u128)>,
}

impl Checkpoints {
    /// This many of the latest checkpoints are always kept, and compared with each new one.
    const RECENT: usize = 8;
    /// Beyond this many cells in all, the older checkpoints are dropped.
    const MOST_CELLS: u128 = 20_000_000;
    /// Ages are multiples of these. Most periods divide them, so a periodic world is soon seen twice in the same phase.
    const ROUND_NUMBERS: [u64; 4] = [12, 120, 840, 5040];
    /// From this age on, the checkpoints of a large pattern are round in binary instead. Large constructions have powers
    /// of two as their periods, because HashLife is far faster then, and it is only if its steps are such powers too.
    const FIRST_BINARY_AGE: u64 = 1 << 15;
    /// The proofs that take a pattern apart are slow from this many cells on.
    pub(super) const LARGE: u128 = 20_000;

    pub(super) fn new(start: &World) -> Checkpoints {
        Checkpoints { worlds: vec![start.clone()], populations: Vec::new() }
    }

    pub(super) fn start(&self) -> &World {
        &self.worlds[0]
    }

    pub(super) fn latest(&self) -> &World {
        &self.worlds[self.worlds.len() - 1]
    }

    pub(super) fn age(&self) -> u64 {
        self.age_of(self.latest())
    }

    fn age_of(&self, world: &World) -> u64 {
        world.generation.since(self.start().generation)
    }

    /// Whether the world started large on the open plane, where no engine skips through its periods for nothing.
    pub(super) fn started_large(&self) -> bool {
        self.start().board == Board::INFINITE && self.start().pattern.population() >= Checkpoints::LARGE
    }

    fn next_age(&self) -> u64 {
        let age = self.age();
        if self.started_large() && age >= Checkpoints::FIRST_BINARY_AGE {
            return (age + 1).next_multiple_of(1 << (age.ilog2() - 2));
        }
        let round = Checkpoints::ROUND_NUMBERS.into_iter().rfind(|&round| round <= age / 3);
        (age + age / 5 + 1).next_multiple_of(round.unwrap_or(Checkpoints::ROUND_NUMBERS[0]))
    }

    /// Runs on to the next checkpoint, or to the age `limit` if that comes first.
    pub(super) fn advance(&mut self, limit: u64, replayer: &mut Replayer) -> Result<(), Halt> {
        let age = self.age();
        self.worlds.push(replayer.advance(self.latest(), self.next_age().min(limit) - age)?);
        self.populations.push((self.age(), self.latest().pattern.population()));
        let cells = self.worlds.iter().fold(0, |cells: u128, world| cells.saturating_add(world.pattern.population()));
        if self.worlds.len() > Checkpoints::RECENT && cells > Checkpoints::MOST_CELLS {
            self.worlds.remove(1);
        }
        Ok(())
    }

    /// A cycle, not yet the shortest, that leads from a recent checkpoint or from the start to the latest.
    pub(super) fn recurrence(&self) -> Option<Cycle> {
        /// A longer period would take too long to factorise.
        const LONGEST: u64 = 1 << 40;
        let (latest, earlier) = self.worlds.split_last()?;
        let mut compared = earlier.iter().rev().take(Checkpoints::RECENT - 1).chain(earlier.first());
        let cycle = compared.find_map(|earlier| recurrence(earlier, latest));
        cycle.filter(|cycle| cycle.period <= LONGEST)
    }

    /// Whether the last two checkpoints have the same population.
    pub(super) fn has_same_population(&self) -> bool {
        matches!(&self.worlds[..], [.., before, now] if before.pattern.population() == now.pattern.population())
    }

    /// Whether the population has passed all that it was in the first half of the run.
    pub(super) fn keeps_growing(&self) -> bool {
        let mut early = self.populations.iter().filter(|&&(age, _)| age <= self.age() / 2);
        early.all(|&(_, population)| population < self.latest().pattern.population())
    }

    pub(super) fn measured_growth(&self) -> Option<Growth> {
        Growth::of(&self.populations)
    }

    /// The power of the age that the population has lately followed: about 1 for a gun and 2 for a breeder.
    pub(super) fn growth_order(&self) -> f64 {
        let earlier = self.worlds.iter().rfind(|world| self.age_of(world) <= self.age() / 2).unwrap_or(self.start());
        let cells = self.latest().pattern.population() as f64 / earlier.pattern.population() as f64;
        cells.ln() / (self.age() as f64 / self.age_of(earlier).max(1) as f64).ln()
    }

    /// Finds by bisection the first world from which `holds` is true. It must be true of the latest checkpoint.
    pub(super) fn first_where(
        &self,
        replayer: &mut Replayer,
        mut holds: impl FnMut(&mut Replayer, &World) -> Result<bool, Halt>,
    ) -> Result<World, Halt> {
        let mut first = self.worlds.len() - 1;
        while first > 0 && holds(replayer, &self.worlds[first - 1])? {
            first -= 1;
        }
        let mut holding = self.worlds[first].clone();
        let failing = self.worlds[first.saturating_sub(1)].clone();
        let distance = holding.generation.since(failing.generation);
        first_holding(failing, distance, |failing, generations| {
            let middle = replayer.advance(failing, generations)?;
            if !holds(replayer, &middle)? {
                return Ok::<_, Halt>(Some(middle));
            }
            holding = middle;
            Ok(None)
        })?;
        Ok(holding)
    }
}
