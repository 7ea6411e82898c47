//! A world with as much of its past as its colours need.

use crate::engine::{EngineError, Simulation};
use crate::progress::Progress;
use crate::world::{Generation, Pattern, World};

/// Colours and dots come from the remembered generations, so they are the same in every engine,
/// after any pan and in exported pictures.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub(crate) world: World,
    /// The generations just before, newest first; none if the display skipped them.
    past: Vec<Pattern>,
}

impl Scene {
    /// How many generations are remembered.
    pub(crate) const DEPTH: usize = 6;
    /// The least age given to a cell that has been alive for as long as is known.
    pub(super) const ASSUMED_AGE: usize = 2;

    pub(crate) fn new(world: World) -> Scene {
        Scene { world, past: Vec::new() }
    }

    /// Puts other cells on the board. Those that change lose their past, so an edit neither ages cells nor leaves dots.
    pub(crate) fn edit(&mut self, pattern: Pattern) {
        if !self.past.is_empty() {
            let changed = self.world.pattern.differences(&pattern);
            self.past = self.past.iter().map(|past| past.minus(&changed)).collect();
        }
        self.world.pattern = pattern;
    }

    /// Follows a simulation that stands at this world to `target`, in one stride.
    /// After a cancel or an error it shows the last finished generation.
    pub(crate) fn skip_to(
        &mut self,
        target: Generation,
        simulation: &mut Simulation,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let outcome = simulation.advance_to(target, progress);
        let steps = simulation.generation().since(self.world.generation);
        if steps > 0 {
            let outgoing = std::mem::replace(&mut self.world, simulation.snapshot());
            self.past.insert(0, outgoing.pattern);
            self.past.truncate(if steps == 1 { Scene::DEPTH } else { 0 });
        }
        outcome
    }

    /// Like [`Scene::skip_to`], but takes the last generations one at a time, so that the cells have their ages.
    pub(crate) fn step_to(
        &mut self,
        target: Generation,
        simulation: &mut Simulation,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let first = target.0.saturating_sub(Scene::DEPTH as u64).max(self.world.generation.0 + 1);
        (first..=target.0).try_for_each(|next| self.skip_to(Generation(next), simulation, progress))
    }

    pub(super) fn past(&self) -> &[Pattern] {
        &self.past
    }
}
