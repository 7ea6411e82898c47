//! Cells that float over the board until they are dropped: a paste, a stamp or a selection on the move.

use super::dialogs::Question;
use super::{App, Task};
use crate::engine::{EngineError, EngineSettings, Simulation};
use crate::progress::Progress;
use crate::text::counted;
use crate::world::{Board, Cell, Generation, Orientation, Pattern, Rect, Rule, World};

pub(super) struct Ghost {
    /// What undo will call it.
    change: &'static str,
    /// The cells, their rule and their frame have coordinates of their own, so that floating moves no tree.
    pub(super) pattern: Pattern,
    rule: Rule,
    frame: Rect,
    /// From those coordinates to the board's.
    pub(super) offset: Cell,
    /// The cell under the pointer, from the frame's centre.
    grip: Cell,
    last_pointer: Option<Cell>,
    /// The selection that it was lifted from, which is emptied when it is dropped.
    pub(super) source: Option<Rect>,
    pub(super) forecast: Option<Forecast>,
}

/// What the board would become if the ghost were dropped.
pub(super) struct Forecast {
    pub(super) generations: u64,
    /// The latest answer, which may be for where the ghost was a moment ago.
    pub(super) pattern: Option<Pattern>,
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

impl Forecast {
    pub(super) const LONGEST: u64 = 1 << 16;

    pub(super) fn new() -> Forecast {
        Forecast { generations: 256, pattern: None, asked: None, task: None }
    }
}

impl Ghost {
    /// The cells of a selection, held at one of them.
    pub(super) fn lifted(change: &'static str, world: &World, area: Rect, at: Cell) -> Ghost {
        Ghost {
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

    /// Where it is on the board.
    pub(super) fn area(&self) -> Rect {
        self.frame.moved(self.offset)
    }

    /// Goes to the pointer when that reaches another cell, so that a nudge survives the click that follows it.
    pub(super) fn follow(&mut self, pointer: Cell) {
        if self.last_pointer.replace(pointer) != Some(pointer) {
            self.offset = pointer - self.grip - self.frame.centre();
        }
    }

    pub(super) fn nudge(&mut self, step: Cell) {
        self.offset = self.offset + step;
    }

    /// Turns about its middle. Halves round toward zero, so that turning back returns to the same cells.
    pub(super) fn turn(&mut self, orientation: Orientation) {
        let (before, frame) = (self.area(), orientation.apply_to_rect(self.frame));
        let corner = before.corner() + Cell::new((before.width - frame.width) / 2, (before.height - frame.height) / 2);
        (self.pattern, self.frame, self.offset) = (self.pattern.oriented(orientation), frame, corner - frame.corner());
    }

    /// The world that it would land on: without the cells that were lifted, and if it is empty, in the ghost's rule.
    pub(super) fn ground(&self, world: &World) -> World {
        match self.source {
            Some(source) => world.with_pattern(world.pattern.outside(source)),
            None if world.pattern.is_empty() => World { rule: self.rule, ..world.clone() },
            None => world.clone(),
        }
    }
}

impl App {
    /// Lets a pattern float at the pointer, or in the middle of the view.
    pub(super) fn float(&mut self, change: &'static str, world: &World) {
        let Some(frame) = world.pattern.bounds() else { return self.complain("There are no live cells to paste") };
        self.abandon_gesture();
        self.document.state.selection = None;
        let area = self.viewport.area;
        let zoom = self.viewport.zoom().fitting(frame, area.size());
        self.zoom_at(zoom, None);
        let mut ghost = Ghost { source: None, ..Ghost::lifted(change, world, frame, frame.centre()) };
        ghost.follow(self.viewport.cell_at(self.pointer.at().filter(|&at| area.contains(at)).unwrap_or(area.centre())));
        (self.ghost, self.message) = (Some(ghost), None);
        if world.rule != self.world().rule && !self.world().pattern.is_empty() {
            self.announce(format!(
                "It was made for {}, and will run in {}",
                world.rule.title(),
                self.world().rule.title()
            ));
        }
    }

    /// Asks first if cells would be lost. The ghost floats on if the answer is Cancel.
    pub(super) fn drop_ghost(&mut self) {
        let Some(ghost) = &self.ghost else { return };
        let cells = match ghost.pattern.moved(ghost.offset) {
            Ok(cells) => cells,
            Err(error) => return self.complain(&error.to_string()),
        };
        let (board, all) = (self.world().board, cells.clone());
        match cells.outside(board.area()).population() {
            0 => self.land(&cells, board),
            lost => self.open_dialog(
                Question::new("Past the Edge", format!("{} would fall off the board.", counted(lost, "cell")))
                    .answer("Make Board &Infinite", move |app| app.land(&all, Board::INFINITE))
                    .answer("Cut &Off", move |app| app.land(&cells, board)),
            ),
        }
    }

    fn land(&mut self, cells: &Pattern, board: Board) {
        let Some(ghost) = self.ghost.take() else { return };
        let before = self.world().clone();
        let World { pattern, rule, .. } = ghost.ground(&before);
        let pattern = pattern.union(cells).inside(board.area());
        self.edit(ghost.change, |document| {
            if (rule, board) == (before.rule, before.board) {
                document.set_pattern(pattern);
            } else {
                document.set_world(World { pattern, rule, board, ..before });
            }
            document.state.selection = ghost.source.and_then(|_| ghost.area().intersection(board.area()));
        });
        if rule != before.rule {
            self.announce(format!("The rule is now {}, as in the pattern", rule.title()));
        }
    }

    /// Takes the floating cells one generation on, by themselves.
    pub(super) fn advance_ghost(&mut self) {
        let Some(ghost) = &self.ghost else { return };
        let world = World { pattern: Pattern::default(), board: Board::INFINITE, ..ghost.ground(self.world()) };
        let (before, engine) = (ghost.pattern.clone(), self.engine);
        let trial = Trial { world, cells: before.clone(), offset: Cell::default(), generations: 1 };
        let task = self.effects.compute(move |progress| trial.run(engine, progress));
        self.when_done("Advancing the paste", task, move |app, pattern| match (&mut app.ghost, pattern.bounds()) {
            (Some(ghost), Some(frame)) if ghost.pattern == before => (ghost.pattern, ghost.frame) = (pattern, frame),
            (Some(_), None) => app.say("It would die out in the next generation"),
            _ => {}
        });
    }

    /// Keeps the forecast up with the ghost, one request at a time.
    pub(super) fn update_forecast(&mut self) {
        let Some(ghost) = self.ghost.as_mut().filter(|ghost| ghost.forecast.is_some()) else { return };
        let (world, cells, offset, engine) =
            (ghost.ground(self.document.world()), ghost.pattern.clone(), ghost.offset, self.engine);
        let Some(forecast) = &mut ghost.forecast else { return };
        let (trial, outcome) =
            (Trial { world, cells, offset, generations: forecast.generations }, Task::finish(&mut forecast.task));
        if forecast.task.is_none() && forecast.asked.as_ref() != Some(&trial) {
            forecast.asked = Some(trial.clone());
            forecast.task = Some(self.effects.compute(move |progress| trial.run(engine, progress)));
        }
        if let Some(outcome) = outcome {
            forecast.pattern = outcome.ok();
            self.redraw();
        }
    }
}
