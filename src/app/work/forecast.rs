//! What the board would become if the paste were dropped, worked out in the background.

use super::landing::Landing;
use crate::app::effects::{Effects, Task};
use crate::engine::{EngineError, EngineSettings, Simulation};
use crate::progress::Progress;
use crate::text::counted;
use crate::world::{Generation, Pattern, World};

pub(super) struct Forecast {
    generations: u64,
    /// The latest answer, which may be for where the paste was a moment ago.
    pub(super) pattern: Option<Pattern>,
    asked: Option<(Landing, u64)>,
    task: Option<Task<Pattern>>,
}

impl Forecast {
    pub(super) fn new() -> Forecast {
        Forecast { generations: 256, pattern: None, asked: None, task: None }
    }

    pub(super) fn cancel_job(&mut self) {
        self.task = None;
        self.asked = None;
    }

    /// Looks twice or half as far.
    pub(super) fn change_reach(&mut self, further: bool) {
        const FURTHEST: u64 = 1 << 16;
        self.generations = if further { self.generations * 2 } else { self.generations / 2 }.clamp(1, FURTHEST);
    }

    /// Keeps up with the paste, one request at a time. Returns whether an answer came.
    pub(super) fn update(&mut self, landing: Landing, engine: EngineSettings, effects: &mut Effects) -> bool {
        let (answer, wanted) = (Task::finish(&mut self.task), (landing, self.generations));
        if self.task.is_none() && self.asked.as_ref() != Some(&wanted) {
            let (landing, generations) = self.asked.insert(wanted).clone();
            self.task =
                Some(effects.compute(move |progress| cells_after(&landing.world()?, generations, engine, progress)));
        }
        answer.map(|answer| self.pattern = answer.ok()).is_some()
    }

    pub(super) fn hint(&self) -> String {
        let outcome = self.pattern.as_ref().map_or_else(|| "…".into(), |cells| counted(cells.population(), "cell"));
        format!("{} on: {outcome} (+ -)", counted(self.generations, "generation"))
    }
}

pub(crate) fn cells_after(
    world: &World,
    generations: u64,
    engine: EngineSettings,
    progress: &Progress,
) -> Result<Pattern, EngineError> {
    let mut simulation = Simulation::new(engine);
    simulation.load(world)?;
    simulation.advance_to(Generation(world.generation.0 + generations), progress)?;
    Ok(simulation.snapshot().pattern)
}
