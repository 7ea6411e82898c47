//! Cells that float over the board until they are dropped: a paste, a stamp or a selection on the move.

use super::dialogs::Question;
use super::{App, Task, rule_title};
use crate::engine::{EngineError, Simulation};
use crate::text::counted;
use crate::world::{Board, Cell, Generation, Orientation, OutOfRange, Pattern, Rect, Rule, World};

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
    pub(super) pattern: Pattern,
    /// The world, the ghost's cells and place, and the generations of the last request.
    asked: Option<(u64, Pattern, Cell, u64)>,
    task: Option<Task<Pattern>>,
}

impl Forecast {
    pub(super) const LONGEST: u64 = 1 << 16;

    pub(super) fn new() -> Forecast {
        Forecast { generations: 256, pattern: Pattern::default(), asked: None, task: None }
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

    /// The board's cells without those that were lifted.
    pub(super) fn beneath(&self, board: &Pattern) -> Pattern {
        self.source.map_or_else(|| board.clone(), |source| board.outside(source))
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
                rule_title(world.rule),
                rule_title(self.world().rule)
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
        let rule = if before.pattern.is_empty() && ghost.source.is_none() { ghost.rule } else { before.rule };
        let pattern = ghost.beneath(&before.pattern).union(cells).inside(board.area());
        self.edit(ghost.change, |document| {
            if (rule, board) == (before.rule, before.board) {
                document.set_pattern(pattern);
            } else {
                document.set_world(World { pattern, rule, board, ..before });
            }
            document.state.selection = ghost.source.and_then(|_| ghost.area().intersection(board.area()));
        });
        if rule != before.rule {
            self.announce(format!("The rule is now {}, as in the pattern", rule_title(rule)));
        }
    }

    /// Takes the floating cells one generation on, by themselves.
    pub(super) fn advance_ghost(&mut self) {
        let Some(ghost) = &self.ghost else { return };
        let world = World { pattern: ghost.pattern.clone(), board: Board::INFINITE, ..*self.world() };
        let before = world.pattern.clone();
        let task = self.look_ahead(1, move || Ok(world));
        self.when_done("Advancing the paste", task, move |app, pattern| match (&mut app.ghost, pattern.bounds()) {
            (Some(ghost), Some(frame)) if ghost.pattern == before => (ghost.pattern, ghost.frame) = (pattern, frame),
            (Some(_), None) => app.say("It would die out in the next generation"),
            _ => {}
        });
    }

    /// Keeps the forecast up with the ghost, one request at a time.
    pub(super) fn update_forecast(&mut self) {
        let Some(mut forecast) = self.ghost.as_mut().and_then(|ghost| ghost.forecast.take()) else { return };
        if let Some(outcome) = Task::finish(&mut forecast.task) {
            forecast.pattern = outcome.unwrap_or_default();
            self.redraw();
        }
        let Some(ghost) = self.ghost.take() else { return };
        let wanted = Some((self.document.revision(), ghost.pattern.clone(), ghost.offset, forecast.generations));
        if forecast.task.is_none() && forecast.asked != wanted {
            let (world, cells, offset) =
                (self.world().with_pattern(ghost.beneath(&self.world().pattern)), ghost.pattern.clone(), ghost.offset);
            let dropped =
                move || Ok(world.with_pattern(world.pattern.union(&cells.moved(offset)?).inside(world.board.area())));
            (forecast.task, forecast.asked) = (Some(self.look_ahead(forecast.generations, dropped)), wanted);
        }
        self.ghost = Some(Ghost { forecast: Some(forecast), ..ghost });
    }

    fn look_ahead(
        &mut self,
        steps: u64,
        world: impl FnOnce() -> Result<World, OutOfRange> + Send + 'static,
    ) -> Task<Pattern> {
        let mut simulation = Simulation::new(self.engine);
        self.effects.compute(move |progress| {
            let world = world()?;
            simulation.load(&world)?;
            simulation.advance_to(Generation(world.generation.0 + steps), progress)?;
            Ok::<_, EngineError>(simulation.snapshot().pattern)
        })
    }
}
