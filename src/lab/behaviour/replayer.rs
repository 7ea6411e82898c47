//! Going from one generation of a world to any later one, with a cancel as an error.

use crate::engine::{EngineError, EngineSettings, Simulation};
use crate::progress::Progress;
use crate::world::{Generation, Pattern, World};

/// Why a run ended before its answer.
#[derive(Debug)]
pub(in crate::lab) enum Halt {
    Cancelled,
    Failed(EngineError),
}

impl From<EngineError> for Halt {
    fn from(error: EngineError) -> Halt {
        Halt::Failed(error)
    }
}

impl Halt {
    /// A cancel is no error, just no answer.
    pub(in crate::lab) fn allow_cancel<T>(result: Result<T, Halt>) -> Result<Option<T>, EngineError> {
        match result {
            Ok(answer) => Ok(Some(answer)),
            Err(Halt::Cancelled) => Ok(None),
            Err(Halt::Failed(error)) => Err(error),
        }
    }
}

/// Runs the generations of one world in any order, and reloads the engine only to go back. It leaves out idle marks.
pub(in crate::lab) struct Replayer {
    simulation: Simulation,
    /// The generation that the simulation holds.
    loaded: Option<Generation>,
    /// The first generation that a dead edge changed, in any of the runs.
    pub(super) edge_hit: Option<Generation>,
    pub(super) progress: Progress,
}

impl Replayer {
    pub(in crate::lab) fn new(settings: EngineSettings, progress: &Progress) -> Replayer {
        Replayer { simulation: Simulation::new(settings), loaded: None, edge_hit: None, progress: progress.clone() }
    }

    pub(in crate::lab) fn advance(&mut self, world: &World, generations: u64) -> Result<World, Halt> {
        let target = world.generation.after(generations).ok_or(EngineError::PastLastGeneration)?;
        if !self.loaded.take().is_some_and(|loaded| (world.generation..=target).contains(&loaded)) {
            self.count_work_on(world);
            self.simulation.load(world)?;
        }
        let outcome = self.simulation.advance_to(target, &self.progress);
        self.loaded = Some(self.simulation.generation());
        self.edge_hit = self.edge_hit.into_iter().chain(self.simulation.edge_hit()).min();
        outcome?;
        if self.progress.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        let later = self.snapshot();
        self.count_work_on(&later);
        Ok(later)
    }

    /// Counts the work to load a world, or to take its snapshot and compare that. The largest share most of their nodes.
    fn count_work_on(&self, world: &World) {
        const FOR_ANY_WORLD: u64 = 3000;
        const PER_CELL: u64 = 15;
        const MOST_CELLS: u128 = 2_000_000;
        self.progress.spend(FOR_ANY_WORLD + PER_CELL * world.pattern.population().min(MOST_CELLS) as u64);
    }

    /// Every cell that is alive in this or one of the next generations, `count` in all.
    pub(in crate::lab) fn trace(&mut self, world: &World, count: u64) -> Result<Pattern, Halt> {
        (1..count).try_fold(world.pattern.clone(), |marks, age| Ok(marks.union(&self.advance(world, age)?.pattern)))
    }

    /// The generation at which the last run stopped, if it got going.
    pub(super) fn stopped_at(&self) -> Option<Generation> {
        self.loaded
    }

    pub(super) fn snapshot(&mut self) -> World {
        self.simulation.snapshot().without_idle_marks()
    }
}
