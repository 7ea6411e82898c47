//! What the mouse does to the work between a press and its release.

use super::paste::Paste;
use super::scroll_bars::Scrolling;
use super::{Notice, Work, graph};
use crate::paint::{Point, Viewport};
use crate::ui::{Button, Event};
use crate::world::{Cell, Pattern, Rect};

#[derive(Clone, Copy)]
pub(super) struct Drag {
    button: Button,
    kind: DragKind,
}

#[derive(Clone, Copy)]
enum DragKind {
    Stroke {
        last: Cell,
    },
    Pan {
        last: Point,
    },
    Select {
        anchor: Cell,
    },
    /// The press was in the selection, which is lifted as soon as the pointer leaves that cell.
    Move {
        from: Cell,
    },
    Scroll(Scrolling),
    Graph,
}

impl Work {
    pub(crate) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// A run waits for these drags, so that the cells hold still under the pointer.
    pub(super) fn is_editing_by_hand(&self) -> bool {
        matches!(self.drag, Some(Drag { kind: DragKind::Stroke { .. } | DragKind::Move { .. }, .. }))
    }

    pub(super) fn scrolling(&self) -> Option<Scrolling> {
        if let DragKind::Scroll(scrolling) = self.drag?.kind { Some(scrolling) } else { None }
    }

    pub(crate) fn on_mouse(&mut self, event: Event) -> Option<Notice> {
        match (event, self.drag) {
            (Event::Press { button, at, shift }, None) => return self.press(button, at, shift),
            (Event::Move(at), None) => self.hover(at),
            (Event::Move(at), Some(_)) => self.drag_to(at),
            (Event::Hold(at), Some(drag)) => self.hold(drag, at),
            (Event::Release { button, at }, Some(drag)) if button == drag.button => {
                self.drag_to(at);
                return self.release();
            }
            (Event::Wheel { notches, sideways: true, .. }, _) => {
                self.view.pan_by_lines(Point::new(-notches, 0), self.document.world());
            }
            (Event::Wheel { at, notches, .. }, _) => self.view.zoom_by(notches, Some(at), self.document.world()),
            (Event::FocusLost, _) => _ = self.cancel_drag(),
            _ => {}
        }
        None
    }

    /// Ends the drag without what its release would do. Returns whether there was one.
    pub(crate) fn cancel_drag(&mut self) -> bool {
        match self.drag.map(|drag| drag.kind) {
            Some(DragKind::Stroke { .. }) => self.document.end_change(),
            Some(DragKind::Move { .. }) => self.paste = None,
            _ => {}
        }
        self.drag.take().is_some()
    }

    /// Makes a selection that the mouse holds float, and returns whether there is one.
    pub(crate) fn lift_dragged_selection(&mut self) -> bool {
        let Some(Drag { kind: DragKind::Move { from }, .. }) = self.drag else { return false };
        let lift = || self.document.selection().map(|area| Paste::lifted("Move", self.document.world(), area, from));
        self.paste = self.paste.take().or_else(lift);
        true
    }

    /// Drops the paste from the keyboard, which also ends the drag that carries it.
    pub(crate) fn drop_paste_now(&mut self) -> Option<Notice> {
        self.drag = None;
        self.drop_paste()
    }

    fn press(&mut self, button: Button, at: Point, shift: bool) -> Option<Notice> {
        let (on_board, cell) = (self.view.viewport().area.contains(at), self.view.viewport().cell_at(at));
        let kind = match button {
            Button::Left if self.graph_area().contains(at) => DragKind::Graph,
            Button::Left if !on_board => {
                let scrolling = Scrolling::begin(at, &self.view, self.document.world())?;
                scrolling.hold(at, &mut self.view, self.document.world());
                DragKind::Scroll(scrolling)
            }
            _ if !on_board => return None,
            Button::Middle => DragKind::Pan { last: at },
            _ if self.paste.is_some() => {
                self.hover(at);
                self.paste.take_if(|_| button == Button::Right);
                return self.drop_paste();
            }
            Button::Left if shift => DragKind::Select { anchor: cell },
            _ => self.begin_edit(button, cell),
        };
        self.drag = Some(Drag { button, kind });
        self.drag_to(at);
        None
    }

    fn begin_edit(&mut self, button: Button, cell: Cell) -> DragKind {
        self.playback.drop_frame();
        self.document.select(self.document.selection().filter(|selection| selection.contains(cell)));
        match (button, self.document.selection()) {
            (Button::Left, Some(_)) => DragKind::Move { from: cell },
            _ => DragKind::Stroke { last: cell },
        }
    }

    fn hover(&mut self, at: Point) {
        if let Some(paste) = self.paste.as_mut().filter(|_| self.view.viewport().area.contains(at)) {
            paste.follow(self.view.viewport().cell_at(at));
        }
    }

    fn drag_to(&mut self, at: Point) {
        let (Some(drag), viewport) = (&mut self.drag, *self.view.viewport()) else { return };
        let (nearest, world) = (viewport.area.nearest(at), self.document.world());
        match &mut drag.kind {
            DragKind::Stroke { last } => {
                let (from, alive) = (std::mem::replace(last, viewport.cell_at(at)), drag.button == Button::Left);
                self.stroke(from, viewport.cell_at(at), alive);
            }
            DragKind::Pan { last } => self.view.pan(std::mem::replace(last, at) - at, world),
            DragKind::Select { anchor } => {
                self.document.select(Some(Rect::square(*anchor, 1).union(viewport.cells_at(nearest))));
            }
            DragKind::Move { from } => {
                if viewport.cell_at(nearest) != *from {
                    self.lift_dragged_selection();
                }
                self.hover(nearest);
            }
            DragKind::Scroll(scrolling) => scrolling.drag(at, &mut self.view, world),
            DragKind::Graph => self.seek(graph::generation_at(at, self.graph_area(), self.document.timeline())),
        }
    }

    fn hold(&mut self, drag: Drag, at: Point) {
        match drag.kind {
            DragKind::Select { .. } | DragKind::Move { .. } => {
                // The edges of a full screen cannot be passed, so the last few pixels count as beyond.
                let beyond = at - self.view.viewport().area.inset(3).nearest(at);
                self.view.pan(beyond + beyond, self.document.world());
                self.drag_to(at);
            }
            DragKind::Scroll(scrolling) => scrolling.hold(at, &mut self.view, self.document.world()),
            _ => {}
        }
    }

    fn release(&mut self) -> Option<Notice> {
        match self.drag?.kind {
            DragKind::Move { .. } if self.paste.is_some() => return self.drop_paste_now(),
            DragKind::Move { from } => {
                self.stroke(from, from, true);
                self.document.end_change();
            }
            _ => {}
        }
        self.cancel_drag();
        None
    }

    /// Draws or erases a line.
    fn stroke(&mut self, from: Cell, to: Cell, alive: bool) {
        let before = &self.world().pattern;
        let ink = line(from, to, self.view.viewport(), !alive).inside(self.world().board.area());
        let (change, after) = if alive { ("Draw", before.union(&ink)) } else { ("Erase", before.minus(&ink)) };
        if after != *before {
            self.document.continue_change(change, |document| document.set_pattern(after));
        }
    }
}

/// The visible cells of a line without gaps. Where a pixel is many cells, a `broad` line is a pixel
/// wide, so that it erases what it covers; and a very long thin one is dotted, so that it is quick.
fn line(from: Cell, to: Cell, viewport: &Viewport, broad: bool) -> Pattern {
    const MOST_DOTS: i64 = 20_000;
    let brush = if broad { viewport.zoom().cells() } else { 1 };
    let (way, visible) = (to - from, viewport.visible());
    let steps = (way.x.abs().max(way.y.abs()) / brush).clamp(1, MOST_DOTS);
    let part = |distance: i64, step: i64| {
        (2 * i128::from(distance) * i128::from(step) + i128::from(steps)).div_euclid(2 * i128::from(steps)) as i64
    };
    let dots = (0..=steps).map(|step| from + Cell::new(part(way.x, step), part(way.y, step)));
    let dots = dots.filter(|&cell| visible.contains(cell) && Rect::UNIVERSE.contains(cell));
    if brush == 1 {
        return Pattern::from_cells(dots).unwrap_or_default();
    }
    let dabs = dots.map(|cell| Pattern::filled(Rect::square(Cell::new(cell.x & -brush, cell.y & -brush), brush)));
    dabs.fold(Pattern::default(), |line, dab| line.union(&dab))
}
