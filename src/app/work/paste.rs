//! Cells that float over the board until they are dropped: a paste, a stamp or a selection on the move.

use super::Notice;
use crate::app::effects::{Effects, Task};
use crate::engine::{EngineError, EngineSettings, Simulation};
use crate::paint::{Canvas, Look, Scene, Viewport, draw_overlay, draw_scene, draw_silhouette};
use crate::progress::Progress;
use crate::text::counted;
use crate::world::{Board, Cell, Generation, Orientation, OutOfRange, Pattern, Rect, Rule, World};

pub(crate) struct Paste {
    /// What undo will call the drop.
    pub(super) change: &'static str,
    /// The cells, their rule and their frame have coordinates of their own, so that floating moves no tree.
    pattern: Pattern,
    rule: Rule,
    frame: Rect,
    /// From those coordinates to the board's.
    offset: Cell,
    /// The cell under the pointer, from the frame's centre.
    grip: Cell,
    last_pointer: Option<Cell>,
    /// The selection that the cells were lifted from, which the drop empties.
    source: Option<Rect>,
    forecast: Option<Forecast>,
}

/// What the board would become if the paste were dropped.
struct Forecast {
    generations: u64,
    /// The latest answer, which may be for where the paste was a moment ago.
    pattern: Option<Pattern>,
    asked: Option<Trial>,
    task: Option<Task<Pattern>>,
}

/// Cells to drop on a world, and how long to run it then.
#[derive(Clone, PartialEq)]
struct Trial {
    world: World,
    cells: Pattern,
    offset: Cell,
    generations: u64,
}

impl Trial {
    fn run(self, engine: EngineSettings, progress: &Progress) -> Result<Pattern, EngineError> {
        let Trial { world, cells, offset, generations } = self;
        let dropped = world.pattern.union(&cells.moved(offset)?).inside(world.board.area());
        let mut simulation = Simulation::new(engine);
        simulation.load(&world.with_pattern(dropped))?;
        simulation.advance_to(Generation(world.generation.0 + generations), progress)?;
        Ok(simulation.snapshot().pattern)
    }
}

impl Paste {
    pub(super) fn new(change: &'static str, world: &World, frame: Rect) -> Paste {
        Paste { source: None, ..Paste::lifted(change, world, frame, frame.centre()) }
    }

    /// The cells of a selection, held at one of them.
    pub(super) fn lifted(change: &'static str, world: &World, area: Rect, at: Cell) -> Paste {
        Paste {
            change,
            pattern: world.pattern.inside(area),
            rule: world.rule,
            frame: area,
            offset: Cell::default(),
            grip: at - area.centre(),
            last_pointer: None,
            source: Some(area),
            forecast: None,
        }
    }

    pub(super) fn is_lifted(&self) -> bool {
        self.source.is_some()
    }

    /// The frame's place on the board.
    pub(crate) fn area(&self) -> Rect {
        self.frame.moved(self.offset)
    }

    /// The cells at their places on the board.
    pub(super) fn cells(&self) -> Result<Pattern, OutOfRange> {
        self.pattern.moved(self.offset)
    }

    /// Goes to the pointer when that reaches another cell, so that a nudge survives the click that follows it.
    pub(super) fn follow(&mut self, pointer: Cell) {
        if self.last_pointer.replace(pointer) != Some(pointer) {
            self.offset = pointer - self.grip - self.frame.centre();
        }
    }

    pub(crate) fn nudge(&mut self, step: Cell) {
        self.offset = self.offset + step;
    }

    /// Turns about the middle. Halves round toward zero, so that turning back returns to the same cells.
    pub(super) fn turn(&mut self, orientation: Orientation) {
        let (before, frame) = (self.area(), orientation.apply_to_rect(self.frame));
        let corner = before.corner() + Cell::new((before.width - frame.width) / 2, (before.height - frame.height) / 2);
        (self.pattern, self.frame, self.offset) = (self.pattern.oriented(orientation), frame, corner - frame.corner());
    }

    /// The world that the paste would land on: without the cells that were lifted, and if empty, in the paste's rule.
    pub(super) fn ground(&self, world: &World) -> World {
        match self.source {
            Some(source) => world.with_pattern(world.pattern.outside(source)),
            None if world.pattern.is_empty() => World { rule: self.rule, ..world.clone() },
            None => world.clone(),
        }
    }

    /// Works out the next generation of the floating cells by themselves, for [`Paste::show_step`].
    pub(crate) fn step(&self, world: &World, engine: EngineSettings, effects: &mut Effects) -> Task<[Pattern; 2]> {
        let world = World { pattern: Pattern::default(), board: Board::INFINITE, ..self.ground(world) };
        let trial = Trial { world, cells: self.pattern.clone(), offset: Cell::default(), generations: 1 };
        effects.compute(move |progress| Ok::<_, EngineError>([trial.cells.clone(), trial.run(engine, progress)?]))
    }

    pub(crate) fn show_step(&mut self, [before, after]: [Pattern; 2]) -> Option<Notice> {
        match after.bounds() {
            None => return Some(Notice::Confirmation("It would die out in the next generation".into())),
            Some(frame) if self.pattern == before => (self.pattern, self.frame) = (after, frame),
            Some(_) => {}
        }
        None
    }

    pub(crate) fn is_forecasting(&self) -> bool {
        self.forecast.is_some()
    }

    pub(crate) fn toggle_forecast(&mut self) {
        let fresh = Forecast { generations: 256, pattern: None, asked: None, task: None };
        self.forecast = self.forecast.is_none().then_some(fresh);
    }

    /// Has the forecast look twice or half as far.
    pub(crate) fn change_reach(&mut self, further: bool) {
        const FURTHEST: u64 = 1 << 16;
        if let Some(Forecast { generations, .. }) = &mut self.forecast {
            *generations = if further { *generations * 2 } else { *generations / 2 }.clamp(1, FURTHEST);
        }
    }

    /// Keeps the forecast up with the paste, one request at a time. Returns whether an answer came.
    pub(super) fn update(&mut self, world: &World, engine: EngineSettings, effects: &mut Effects) -> bool {
        let Some(generations) = self.forecast.as_ref().map(|forecast| forecast.generations) else { return false };
        let trial = Trial { world: self.ground(world), cells: self.pattern.clone(), offset: self.offset, generations };
        let Some(forecast) = &mut self.forecast else { return false };
        let answer = Task::finish(&mut forecast.task);
        if forecast.task.is_none() && forecast.asked.as_ref() != Some(&trial) {
            forecast.asked = Some(trial.clone());
            forecast.task = Some(effects.compute(move |progress| trial.run(engine, progress)));
        }
        answer.map(|answer| forecast.pattern = answer.ok()).is_some()
    }

    /// For the status bar.
    pub(crate) fn hint(&self) -> String {
        let Some(Forecast { generations, pattern, .. }) = &self.forecast else {
            return "Click to drop; X Y < > turn, Space ages, P previews".into();
        };
        let outcome = pattern.as_ref().map_or_else(|| "…".into(), |cells| counted(cells.population(), "cell"));
        format!("{} on: {outcome} (+ - look further, nearer)", counted(*generations, "generation"))
    }

    /// Draws the board with the paste over it.
    pub(super) fn draw(&self, canvas: &mut Canvas, viewport: &Viewport, scene: &Scene, look: Look) {
        let (mut scene, palette) = (scene.clone(), look.theme.palette());
        scene.edit(self.ground(&scene.world).pattern);
        draw_scene(canvas, viewport, &scene, Look { why: false, ..look });
        if let Some(forecast) = self.forecast.as_ref().and_then(|forecast| forecast.pattern.as_ref()) {
            draw_overlay(canvas, viewport, forecast, palette.forecast);
        }
        draw_silhouette(canvas, &viewport.moved(-self.offset), &self.pattern, palette.paste);
        viewport.area_of(self.area()).inset(-2).sides().into_iter().for_each(|side| canvas.dither(side, palette.paste));
    }
}
