//! What the board would become if the paste or the stamp were put down, worked out in the background.

use super::landing::Landing;
use crate::app::effects::{Effects, Task};
use crate::engine::{EngineError, EngineSettings, Simulation};
use crate::paint::{Canvas, Colour, Look, Viewport, draw_dots, draw_overlay};
use crate::progress::Progress;
use crate::text::counted;
use crate::world::{Generation, Pattern, World};

pub(super) struct Forecast {
    generations: u64,
    /// The latest answer, which may be for where the pointer was a moment ago.
    future: Option<Future>,
    asked: Option<(Landing, u64)>,
    task: Option<Task<Future>>,
}

struct Future {
    cells: Pattern,
    /// The cells that are alive at some time on the way but not at the start, which is where ships fly.
    paths: Pattern,
}

impl Forecast {
    pub(super) fn new() -> Forecast {
        Forecast { generations: 256, future: None, asked: None, task: None }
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

    /// Keeps up with the pointer, one request at a time. Returns whether an answer came.
    pub(super) fn update(&mut self, landing: Landing, engine: EngineSettings, effects: &mut Effects) -> bool {
        let answer = Task::finish(&mut self.task);
        let wanted = (landing, self.generations);
        if self.task.is_none() && self.asked.as_ref() != Some(&wanted) {
            let (landing, generations) = self.asked.insert(wanted).clone();
            self.task = Some(effects.compute(move |progress| future(&landing.world()?, generations, engine, progress)));
        }
        answer.map(|answer| self.future = answer.ok()).is_some()
    }

    pub(super) fn hint(&self) -> String {
        let outcome =
            self.future.as_ref().map_or_else(|| "…".into(), |future| counted(future.cells.population(), "cell"));
        format!("{} on: {outcome} (+ -)", counted(self.generations, "generation"))
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, viewport: &Viewport, look: Look) {
        if let Some(Future { cells, paths }) = &self.future {
            draw_dots(canvas, viewport, paths, Colour::Cyan);
            draw_overlay(canvas, viewport, cells, look.theme.palette().forecast);
        }
    }
}

fn future(world: &World, generations: u64, engine: EngineSettings, progress: &Progress) -> Result<Future, EngineError> {
    /// A glider's places four generations apart overlap, so its path has no gaps unless the forecast is long.
    const USUAL_STRIDE: u64 = 4;
    const MOST_LOOKS: u64 = 256;
    let end = world.generation.after(generations).ok_or(EngineError::PastLastGeneration)?;
    let stride = USUAL_STRIDE.max(generations / MOST_LOOKS);
    let mut simulation = Simulation::new(engine);
    simulation.load(world)?;
    let mut cells = world.pattern.clone();
    let mut paths = Pattern::default();
    while simulation.generation() < end && !progress.is_cancelled() {
        simulation.advance_to(Generation(simulation.generation().0 + stride).min(end), progress)?;
        cells = simulation.snapshot().pattern;
        paths = paths.union(&cells.difference(&world.pattern));
    }
    Ok(Future { cells, paths })
}
