//! A tool at work on the board: its preview, its change to the cells, and its undo step.

use super::{Allowance, Document, Notice, Work};
use crate::app::tools::{Gesture, Tool, Toolbox};
use crate::paint::{Canvas, Look, Viewport, draw_outline, draw_scene};
use crate::world::{Cell, Pattern, Rect, Rule, World};

pub(super) struct Stroke {
    allowance: Option<Allowance>,
    /// Why the allowance has left some of the stroke out.
    refusal: Option<String>,
    /// The toolbox as it was at the press.
    toolbox: Toolbox,
    gesture: Gesture,
    /// The shape that the release will paint. A freehand tool paints as it goes, and leaves this empty.
    pending: Result<Pattern, String>,
    /// The rule at the press, which an ink or a stamp may add colours or marks to.
    rule: Rule,
}

/// A stamp with more cells shows only its frame until it is pressed, since the outline is made anew for each picture.
const MOST_CELLS_IN_CURSOR: u128 = 5000;

fn gesture_at(cell: Cell, viewport: &Viewport) -> Gesture {
    let visible = viewport.visible();
    let zoom_shift = viewport.zoom().cells().ilog2();
    Gesture { from: cell, to: cell, adds: true, is_constrained: false, visible, zoom_shift, seed: None }
}

impl Stroke {
    pub(super) fn new(toolbox: &Toolbox, at: Cell, adds: bool, work: &Work) -> Stroke {
        let seed = Some(work.document.last_edit().0);
        Stroke {
            allowance: work.allowance.clone(),
            refusal: None,
            toolbox: toolbox.clone(),
            gesture: Gesture { adds, seed, ..gesture_at(at, work.view.viewport()) },
            pending: Ok(Pattern::default()),
            rule: work.world().rule,
        }
    }

    pub(super) fn is_freehand(&self) -> bool {
        self.toolbox.tool().is_freehand()
    }

    /// The first and the last cell of a shape that is pulled out from a corner.
    pub(super) fn ends(&self) -> Option<(Cell, Cell)> {
        let is_pulled = self.toolbox.tool().obeys_shift() || self.toolbox.tool() == Tool::Select;
        is_pulled.then(|| (self.gesture.from, self.toolbox.end_of(self.gesture)))
    }

    pub(super) fn extend(&mut self, to: Cell, is_constrained: bool, viewport: &Viewport, document: &mut Document) {
        let Gesture { from, to: last, adds, seed, .. } = self.gesture;
        let from = if self.is_freehand() { last } else { from };
        self.gesture = Gesture { from, adds, is_constrained, seed, ..gesture_at(to, viewport) };
        // A fill is costly, and the same from any of its cells.
        let is_known =
            self.toolbox.tool() == Tool::Fill && self.pending.as_ref().map_or(to == last, |area| area.contains(to));
        if !is_known {
            let mark = self.toolbox.mark(self.gesture, document.world()).map_err(|error| error.to_string());
            self.pending = mark.map(|mark| self.permitted(mark, document.world()));
        }
        if self.is_freehand() {
            self.paint(document);
        }
    }

    fn permitted(&mut self, mark: Pattern, world: &World) -> Pattern {
        let Some(allowance) = &self.allowance else { return mark };
        let (allowed, refusal) = allowance.permit(&mark, self.gesture.adds, world);
        let earlier = self.refusal.take().filter(|_| self.is_freehand());
        self.refusal = earlier.or(refusal);
        allowed
    }

    /// Paints what is left, and closes the undo step.
    pub(super) fn finish(mut self, document: &mut Document) -> Option<Notice> {
        self.paint(document);
        document.end_change();
        let now = document.world().rule.title();
        let before = self.rule.title();
        let news =
            (document.world().rule != self.rule).then(|| format!("The rule is now {now}, which runs as {before} does"));
        self.pending.err().map(Notice::Error).or(news.map(Notice::News)).or(self.refusal.map(Notice::Confirmation))
    }

    fn paint(&mut self, document: &mut Document) {
        let Ok(mark) = self.pending.as_mut().map(std::mem::take) else { return };
        let after = self.applied(&mark, document.world());
        if after.pattern != document.world().pattern {
            let change = if self.gesture.adds { "Draw" } else { "Erase" };
            document.continue_change(change, |document| document.set_cells_and_rule(after));
        }
    }

    fn applied(&self, mark: &Pattern, world: &World) -> World {
        if self.gesture.adds {
            self.toolbox.with_mark(mark, world)
        } else {
            world.with_pattern(world.pattern.difference(mark))
        }
    }

    /// Draws the board as the release would leave it.
    pub(super) fn draw(&self, canvas: &mut Canvas, viewport: &Viewport, document: &Document, look: Look) {
        let mut scene = document.scene().clone();
        let mark = self.pending.clone().unwrap_or_default();
        let World { pattern, rule, .. } = self.applied(&mark, document.world());
        scene.edit(pattern);
        scene.world.rule = rule;
        draw_scene(canvas, viewport, &scene, look);
        if !self.gesture.adds {
            draw_outline(canvas, viewport, &mark, look.theme.palette().cursor);
        }
    }
}

/// Outlines what a click on this cell would mark, or for a tool with no such shape, where it would start.
pub(super) fn draw_cursor(
    canvas: &mut Canvas,
    viewport: &Viewport,
    toolbox: &Toolbox,
    at: Cell,
    world: &World,
    look: Look,
) {
    let colour = look.theme.palette().cursor;
    let cell = Rect::square(at, viewport.zoom().cells());
    let shape = match toolbox.tool() {
        Tool::Hand => return,
        Tool::Stamp if toolbox.stamp.population() > MOST_CELLS_IN_CURSOR => {
            let frame = toolbox.stamp_frame(at).map_or(cell, |(frame, _)| frame);
            return canvas.dotted_outline(viewport.area_of(frame).inset(-1), colour);
        }
        Tool::Select => Pattern::filled(cell),
        Tool::Fill | Tool::Text => toolbox.mirror.with_images(&Pattern::filled(cell)),
        _ => toolbox.mark(gesture_at(at, viewport), world).unwrap_or_default(),
    };
    draw_outline(canvas, viewport, &shape.inside(world.board.area()), colour);
}
