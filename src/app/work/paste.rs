//! Cells that float over the board until they are dropped: a paste, text or a selection on the move.

use super::landing::{Landing, PasteMode};
use crate::app::tools::Mirror;
use crate::paint::{Canvas, Look, Scene, Viewport, draw_scene, draw_silhouette, draw_states, shows_states};
use crate::world::{Board, Cell, Label, Orientation, Pattern, Rect, Rule, World};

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
    pub(super) source: Option<Rect>,
    /// Where the frame was when it was copied, lifted or first shown.
    pub(super) start: Cell,
    pub(crate) mode: PasteMode,
    /// Whether it is the Text tool's, whose right button removes cells in its shape.
    pub(crate) is_text: bool,
    /// The toolbox's mirror, which text and a lifted selection obey.
    pub(crate) mirror: Mirror,
    /// The labels that travel with the cells, in the same coordinates.
    pub(super) labels: Vec<Label>,
    /// The generations that the cells were stepped on from, oldest first.
    earlier: Vec<Pattern>,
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
            is_text: false,
            mirror: Mirror::default(),
            labels: Vec::new(),
            earlier: Vec::new(),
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
        self.is_text
    }

    pub(super) fn landing(&self, world: &World) -> Landing {
        let mirror = if self.is_text || self.is_lifted() { self.mirror } else { Mirror::default() };
        let symmetry = (mirror.symmetry(), mirror.centre);
        let ground = self.ground(world);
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
        let before = self.area();
        let frame = orientation.apply_to_rect(self.frame);
        let corner = before.corner() + Cell::new((before.width - frame.width) / 2, (before.height - frame.height) / 2);
        self.pattern = self.pattern.oriented(orientation);
        self.frame = frame;
        self.offset = corner - frame.corner();
        self.earlier = self.earlier.iter().map(|cells| cells.oriented(orientation)).collect();
        self.labels = self.labels.drain(..).map(|label| label.oriented(orientation)).collect();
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
        let lifted = self.source.map(|area| self.mirror.with_images(&world.pattern.inside(area))).unwrap_or_default();
        let left = world.pattern.difference(&lifted);
        World {
            rule,
            ..world.with_pattern(if self.mode == PasteMode::Copy { left.outside(self.area()) } else { left })
        }
    }

    /// The floating cells as a world of their own, to be stepped.
    pub(crate) fn alone(&self, world: &World) -> World {
        self.cells_in(&self.ground(world))
    }

    /// Takes the next or the previous generation of the floating cells.
    pub(crate) fn step_to(&mut self, cells: Pattern, is_forward: bool) {
        let before = std::mem::replace(&mut self.pattern, cells);
        self.frame = self.pattern.bounds().unwrap_or(self.frame);
        if is_forward {
            self.earlier.push(before);
        }
    }

    /// Takes back the last step forwards. Returns whether there was one.
    pub(crate) fn undo_step(&mut self) -> bool {
        self.earlier.pop().map(|cells| self.step_to(cells, false)).is_some()
    }

    /// The labels at their places on the board.
    pub(super) fn landing_labels(&self) -> Vec<Label> {
        self.labels.iter().map(|label| label.clone().moved(self.offset)).collect()
    }

    /// Draws the board with the paste over it.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        viewport: &Viewport,
        scene: &Scene,
        look: Look,
        draw_between: impl FnOnce(&mut Canvas),
    ) {
        let landing = self.landing(&scene.world);
        let mut scene = scene.clone();
        let palette = look.theme.palette();
        scene.edit(landing.ground.pattern.clone());
        scene.world.rule = landing.ground.rule;
        draw_scene(canvas, viewport, &scene, Look { why: false, ..look });
        draw_between(canvas);
        if self.is_text || self.is_lifted() && self.mirror.is_on() {
            draw_silhouette(canvas, viewport, &landing.cells().unwrap_or_default(), palette.paste);
        }
        let floating = viewport.moved(-self.offset);
        let cells = landing.ground.with_pattern(landing.cells);
        match cells.pattern.has_states() && shows_states(&floating, &cells) {
            true => draw_states(canvas, &floating, &cells, look.theme),
            false => draw_silhouette(canvas, &floating, &cells.pattern, palette.paste),
        }
        canvas.dotted_outline(viewport.area_of(self.area()).inset(-2), palette.paste);
    }
}
