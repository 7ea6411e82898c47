//! Noticing, in a run that is only seen now and then, that the pattern has died or stopped changing.

use super::bisect::first_holding;
use crate::engine::{EngineError, EngineSettings, Simulation};
use crate::progress::Progress;
use crate::world::{Generation, World};

/// Follows one run. Its own questions heed no cancel, because none costs more than the run's last two advances did.
#[derive(Default)]
pub(crate) struct ConstantWatch {
    /// Where the advance before the last one began.
    earlier: Option<World>,
    /// The pattern was seen to repeat without being constant, so it never will be.
    oscillates: bool,
}

impl ConstantWatch {
    /// Takes the run's latest advance. If nothing changes any more, returns the first generation with these cells.
    pub(crate) fn constant_since(
        &mut self,
        before: &World,
        now: &World,
        engine: EngineSettings,
    ) -> Result<Option<Generation>, EngineError> {
        let earlier = self.earlier.replace(before.clone()).unwrap_or_else(|| before.clone());
        let unchanged = now.pattern == before.pattern && now.generation > before.generation;
        if self.oscillates || !unchanged && !now.pattern.is_empty() {
            return Ok(None);
        }
        let mut simulation = Simulation::new(engine);
        let mut advance = |world: &World, steps: u64| {
            simulation.load(world)?;
            simulation.advance_to(Generation(world.generation.0 + steps).min(Generation::MAX), &Progress::default())?;
            Ok::<_, EngineError>(simulation.snapshot())
        };
        // A strobing rule has two tables, so two steps are needed to tell.
        self.oscillates = advance(now, 1)?.pattern != now.pattern || advance(now, 2)?.pattern != now.pattern;
        if self.oscillates {
            return Ok(None);
        }
        if earlier.pattern == now.pattern {
            return Ok(Some(earlier.generation));
        }
        let start = earlier.generation;
        let still_changing = |world: &World, steps| {
            advance(world, steps).map(|later| Some(later).filter(|later| later.pattern != now.pattern))
        };
        Ok(start.after(first_holding(earlier, now.generation.since(start), still_changing)?))
    }
}
