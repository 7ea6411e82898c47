//! Cells that float over the board until they are dropped: a paste, text or a selection on the move.

use super::Notice;
use super::forecast::{Forecast, cells_after};
use super::landing::{Landing, PasteMode};
use crate::app::effects::{Effects, Task};
use crate::app::tools::Mirror;
use crate::engine::{EngineError, EngineSettings};
use crate::lab;
use crate::paint::{
    Canvas, Look, Scene, Viewport, draw_overlay, draw_scene, draw_silhouette, draw_states, shows_states,
};
use crate::world::{Board, Cell, Orientation, Pattern, Rect, Rule, World};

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
    /// Where the frame was when it was copied, lifted or first shown.
    pub(super) start: Cell,
    pub(crate) mode: PasteMode,
    /// Text is a tool, and so is mirrored.
    pub(crate) mirror: Option<Mirror>,
    /// The generations that the cells were stepped on from, oldest first.
    earlier: Vec<Pattern>,
    forecast: Option<Forecast>,
}

/// The floating cells before and after a step, or why there is no such step.
pub(crate) struct PasteStep {
    before: Pattern,
    after: Result<Pattern, &'static str>,
    is_forward: bool,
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
            start: area.corner(),
            mode: PasteMode::Or,
            mirror: None,
            earlier: Vec::new(),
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

    /// How far the frame is from where it started.
    pub(super) fn travel(&self) -> Cell {
        self.area().corner() - self.start
    }

    pub(super) fn is_text(&self) -> bool {
        self.mirror.is_some()
    }

    pub(super) fn landing(&self, world: &World) -> Landing {
        let mirror = self.mirror.unwrap_or_default();
        let (ground, symmetry) = (self.ground(world), (mirror.symmetry(), mirror.centre));
        let cells = self.cells_in(&ground).pattern;
        Landing { ground, cells, offset: self.offset, mode: self.mode, symmetry }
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
        self.earlier.iter_mut().for_each(|cells| *cells = cells.oriented(orientation));
    }

    /// The floating cells by themselves, in the rule that they would land in.
    fn cells_in(&self, ground: &World) -> World {
        World { pattern: self.pattern.clone(), rule: self.rule, board: Board::INFINITE, ..*ground }
            .with_rule(ground.rule)
    }

    /// The world that the paste would land on: without the cells that it moves or replaces, and if empty, in its rule.
    fn ground(&self, world: &World) -> World {
        let is_free = world.pattern.is_empty() && self.rule.fit_board(world.board).is_ok();
        // A plain pattern leaves an empty board its marks or colours.
        let rule = if is_free && world.rule.flattened() != Some(self.rule) {
            self.rule
        } else {
            world.rule.joined_with(self.rule)
        };
        let cleared = self.source.into_iter().chain((self.mode == PasteMode::Copy).then(|| self.area()));
        World { rule, ..world.with_pattern(cleared.fold(world.pattern.clone(), |cells, area| cells.outside(area))) }
    }

    /// Works out the next or the previous generation of the floating cells by themselves, for [`Paste::show_step`].
    /// Before its first generation, only a pattern that repeats has a past.
    pub(crate) fn step(
        &self,
        is_forward: bool,
        world: &World,
        engine: EngineSettings,
        effects: &mut Effects,
    ) -> Task<PasteStep> {
        const LONGEST_PERIOD: u64 = 2048;
        let (alone, before) = (self.cells_in(&self.ground(world)), self.pattern.clone());
        let known = self.earlier.last().cloned();
        effects.compute(move |progress| {
            let after = match known {
                _ if is_forward => Some(cells_after(&alone, 1, engine, progress)?),
                Some(known) => Some(known),
                None => match lab::cycle(&alone, LONGEST_PERIOD, engine, progress)? {
                    Some(cycle) => {
                        Some(cells_after(&alone, cycle.period - 1, engine, progress)?.moved(-cycle.displacement)?)
                    }
                    None => None,
                },
            };
            let reason = if is_forward {
                "It would die out in the next generation"
            } else {
                "It does not repeat, so its past is not known"
            };
            let after = after.filter(|cells| !cells.is_empty()).ok_or(reason);
            Ok::<_, EngineError>(PasteStep { before, after, is_forward })
        })
    }

    pub(crate) fn show_step(&mut self, PasteStep { before, after, is_forward }: PasteStep) -> Option<Notice> {
        match after {
            Err(reason) => return Some(Notice::Confirmation(reason.into())),
            Ok(after) if self.pattern == before => {
                if is_forward {
                    self.earlier.push(before)
                } else {
                    _ = self.earlier.pop()
                }
                (self.frame, self.pattern) = (after.bounds()?, after);
            }
            Ok(_) => {}
        }
        None
    }

    pub(crate) fn is_forecasting(&self) -> bool {
        self.forecast.is_some()
    }

    pub(crate) fn toggle_forecast(&mut self) {
        self.forecast = self.forecast.is_none().then(Forecast::new);
    }

    pub(super) fn cancel_forecast_job(&mut self) {
        if let Some(forecast) = &mut self.forecast {
            forecast.cancel_job();
        }
    }

    /// Has the forecast look twice or half as far.
    pub(crate) fn change_reach(&mut self, further: bool) {
        self.forecast.iter_mut().for_each(|forecast| forecast.change_reach(further));
    }

    /// Returns whether the forecast has changed.
    pub(super) fn update(&mut self, world: &World, engine: EngineSettings, effects: &mut Effects) -> bool {
        let landing = self.is_forecasting().then(|| self.landing(world));
        self.forecast.as_mut().zip(landing).is_some_and(|(forecast, landing)| forecast.update(landing, engine, effects))
    }

    /// For the status bar.
    pub(crate) fn hint(&self) -> String {
        self.forecast.as_ref().map_or("Click drops; X Y < > turn; Space ages; P previews".into(), Forecast::hint)
    }

    /// Draws the board with the paste over it.
    pub(super) fn draw(&self, canvas: &mut Canvas, viewport: &Viewport, scene: &Scene, look: Look) {
        let (landing, mut scene, palette) = (self.landing(&scene.world), scene.clone(), look.theme.palette());
        scene.edit(landing.ground.pattern.clone());
        scene.world.rule = landing.ground.rule;
        draw_scene(canvas, viewport, &scene, Look { why: false, ..look });
        if let Some(forecast) = self.forecast.as_ref().and_then(|forecast| forecast.pattern.as_ref()) {
            draw_overlay(canvas, viewport, forecast, palette.forecast);
        }
        if self.is_text() {
            draw_silhouette(canvas, viewport, &landing.cells().unwrap_or_default(), palette.paste);
        }
        let (floating, cells) = (viewport.moved(-self.offset), landing.ground.with_pattern(landing.cells));
        match cells.pattern.has_states() && shows_states(&floating, &cells) {
            true => draw_states(canvas, &floating, &cells, look.theme),
            false => draw_silhouette(canvas, &floating, &cells.pattern, palette.paste),
        }
        canvas.dotted_outline(viewport.area_of(self.area()).inset(-2), palette.paste);
    }
}
