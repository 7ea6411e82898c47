//! The few generations of a run that are looked at and kept.

use super::recurrence::recurrence;
use super::{Halt, Replayer};
use crate::lab::motion::Cycle;
use crate::world::World;

/// Worlds from the start on, each about a quarter older than the last.
pub(super) struct Checkpoints(Vec<World>);

impl Checkpoints {
    /// This many of the latest checkpoints are always kept, and compared with each new one.
    const RECENT: usize = 8;
    /// Beyond this many cells in all, the older checkpoints are dropped.
    const MOST_CELLS: u128 = 20_000_000;
    /// Ages are multiples of these. Most periods divide them, so a periodic world is soon seen twice in the same phase.
    const ROUND_NUMBERS: [u64; 4] = [12, 120, 840, 5040];

    pub(super) fn new(start: &World) -> Checkpoints {
        Checkpoints(vec![start.clone()])
    }

    pub(super) fn start(&self) -> &World {
        &self.0[0]
    }

    pub(super) fn latest(&self) -> &World {
        &self.0[self.0.len() - 1]
    }

    pub(super) fn age(&self) -> u64 {
        self.age_of(self.latest())
    }

    fn age_of(&self, world: &World) -> u64 {
        world.generation.since(self.start().generation)
    }

    /// Runs on to the next checkpoint, or to the age `limit` if that comes first.
    pub(super) fn advance(&mut self, limit: u64, replayer: &mut Replayer) -> Result<(), Halt> {
        let age = self.age();
        let round = Checkpoints::ROUND_NUMBERS.into_iter().rfind(|&round| round <= age / 3);
        let next = (age + age / 5 + 1).next_multiple_of(round.unwrap_or(Checkpoints::ROUND_NUMBERS[0]));
        self.0.push(replayer.advance(self.latest(), next.min(limit) - age)?);
        let cells = self.0.iter().fold(0, |cells: u128, world| cells.saturating_add(world.pattern.population()));
        if self.0.len() > Checkpoints::RECENT && cells > Checkpoints::MOST_CELLS {
            self.0.remove(1);
        }
        Ok(())
    }

    /// A cycle, not yet the shortest, that leads from an earlier checkpoint to the latest.
    pub(super) fn recurrence(&self) -> Option<Cycle> {
        /// A longer period would take too long to factorise.
        const LONGEST: u64 = 1 << 40;
        let cycle = self
            .0
            .iter()
            .rev()
            .take(Checkpoints::RECENT)
            .skip(1)
            .find_map(|earlier| recurrence(earlier, self.latest()));
        cycle.filter(|cycle| cycle.period <= LONGEST)
    }

    /// Whether the last two checkpoints have the same population.
    pub(super) fn has_same_population(&self) -> bool {
        matches!(&self.0[..], [.., before, now] if before.pattern.population() == now.pattern.population())
    }

    /// The power of the age that the population has lately followed: about 1 for a gun and 2 for a breeder.
    pub(super) fn growth_order(&self) -> f64 {
        let earlier = self.0.iter().rfind(|world| self.age_of(world) <= self.age() / 2).unwrap_or(self.start());
        let cells = self.latest().pattern.population() as f64 / earlier.pattern.population() as f64;
        cells.ln() / (self.age() as f64 / self.age_of(earlier).max(1) as f64).ln()
    }

    /// Finds by bisection the first world from which `holds` is true. It must be true of the latest checkpoint.
    pub(super) fn first_where(
        &self,
        replayer: &mut Replayer,
        mut holds: impl FnMut(&mut Replayer, &World) -> Result<bool, Halt>,
    ) -> Result<World, Halt> {
        let mut first = self.0.len() - 1;
        while first > 0 && holds(replayer, &self.0[first - 1])? {
            first -= 1;
        }
        let (mut failing, mut holding) = (self.0[first.saturating_sub(1)].clone(), self.0[first].clone());
        while holding.generation.since(failing.generation) > 1 {
            let middle = replayer.advance(&failing, holding.generation.since(failing.generation) / 2)?;
            if holds(replayer, &middle)? { holding = middle } else { failing = middle }
        }
        Ok(holding)
    }
}
