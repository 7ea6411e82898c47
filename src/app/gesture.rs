//! What the mouse does between a press and its release.

use super::App;
use super::commands::{self, Command};
use super::ghost::Ghost;
use super::playback::Mode;
use super::scrolling::Scrolling;
use crate::paint::{Area, Point, Viewport};
use crate::ui::{Button, Event};
use crate::world::{Cell, Pattern, Rect};

pub(super) struct Gesture {
    button: Button,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// A button of the strip or the status bar is down. `held` once that has had an effect of its own.
    Push {
        command: &'static Command,
        area: Area,
        held: bool,
    },
    Stroke {
        alive: bool,
        last: Cell,
    },
    Pan {
        last: Point,
    },
    Select {
        anchor: Cell,
    },
    /// The press was in the selection, which is lifted as soon as the pointer leaves that cell.
    Carry {
        from: Cell,
    },
    Scroll(Scrolling),
    Rewind,
}

impl App {
    /// A run waits for these, so that the cells hold still under the pointer.
    pub(super) fn is_editing_by_hand(&self) -> bool {
        matches!(self.gesture, Some(Gesture { kind: Kind::Stroke { .. } | Kind::Carry { .. }, .. }))
    }

    /// Whether the mouse is holding this command's button in.
    pub(super) fn is_pushing(&self, button: &Command) -> bool {
        let Some(Gesture { kind: Kind::Push { command, area, .. }, .. }) = self.gesture else { return false };
        command == button && self.pointer.at().is_some_and(|at| area.contains(at))
    }

    pub(super) fn on_mouse(&mut self, event: Event) {
        match (event, self.gesture.take()) {
            (Event::Press { button, at, shift }, None) => {
                let kind = self.begin(button, at, shift);
                self.gesture = kind.map(|kind| Gesture { button, kind: self.drag(kind, at) });
            }
            (Event::Move(at), None) => self.hover(at),
            (Event::Move(at), Some(gesture)) => {
                self.gesture = Some(Gesture { kind: self.drag(gesture.kind, at), ..gesture })
            }
            (Event::Hold(at), Some(gesture)) => {
                self.gesture = Some(Gesture { kind: self.hold(gesture.kind, at), ..gesture })
            }
            (Event::Release { button, at }, Some(gesture)) if button == gesture.button => {
                let kind = self.drag(gesture.kind, at);
                self.release(kind, at);
            }
            (Event::Wheel { at, notches, sideways }, gesture) => {
                self.gesture = gesture;
                self.on_wheel(at, notches, sideways);
            }
            (event, gesture) => {
                self.gesture = gesture;
                if event == Event::FocusLost {
                    self.abandon_gesture();
                }
            }
        }
    }

    /// Ends the gesture without what its release would do. Returns whether there was one.
    pub(super) fn abandon_gesture(&mut self) -> bool {
        self.gesture.take().inspect(|gesture| self.end(gesture.kind)).is_some()
    }

    fn end(&mut self, kind: Kind) {
        match kind {
            Kind::Push { .. } if self.playback.mode == Mode::Held => self.stop(),
            Kind::Stroke { .. } => self.document.end_change(),
            Kind::Carry { .. } => self.ghost = None,
            _ => {}
        }
    }

    fn begin(&mut self, button: Button, at: Point, shift: bool) -> Option<Kind> {
        let layout = self.layout();
        if layout.board.contains(at) {
            return self.begin_on_board(button, at, shift);
        }
        if button != Button::Left {
            return None;
        }
        if layout.graph.contains(at) {
            return Some(Kind::Rewind);
        }
        self.button_at(at)
            .map(|(command, area)| Kind::Push { command, area, held: false })
            .or_else(|| self.grip_scroll_bar(at).map(Kind::Scroll))
    }

    fn begin_on_board(&mut self, button: Button, at: Point, shift: bool) -> Option<Kind> {
        let cell = self.viewport.cell_at(at);
        if button == Button::Middle {
            return Some(Kind::Pan { last: at });
        }
        if self.ghost.is_some() {
            self.hover(at);
            if button == Button::Left {
                self.drop_ghost()
            } else {
                self.ghost = None
            }
            return None;
        }
        if button == Button::Left && shift {
            return Some(Kind::Select { anchor: cell });
        }
        self.drop_frame();
        self.document.state.selection = self.document.state.selection.filter(|selection| selection.contains(cell));
        Some(match (button, self.document.state.selection) {
            (Button::Left, Some(_)) => Kind::Carry { from: cell },
            _ => Kind::Stroke { alive: button == Button::Left, last: cell },
        })
    }

    fn hover(&mut self, at: Point) {
        if let Some(ghost) = self.ghost.as_mut().filter(|_| self.viewport.area.contains(at)) {
            ghost.follow(self.viewport.cell_at(at));
        }
    }

    fn drag(&mut self, kind: Kind, at: Point) -> Kind {
        let nearest = self.viewport.area.nearest(at);
        match kind {
            Kind::Stroke { alive, last } => {
                let cell = self.viewport.cell_at(at);
                self.stroke(last, cell, alive);
                return Kind::Stroke { alive, last: cell };
            }
            Kind::Pan { last } => {
                self.pan(last - at);
                return Kind::Pan { last: at };
            }
            Kind::Select { anchor } => {
                let cells = Rect::square(anchor, 1).union(self.viewport.cells_at(nearest));
                self.document.state.selection = cells.intersection(self.world().board.area());
            }
            Kind::Carry { from } => {
                if self.ghost.is_none() && self.viewport.cell_at(nearest) != from {
                    self.ghost =
                        self.document.state.selection.map(|area| Ghost::lifted("Move", self.world(), area, from));
                }
                self.hover(nearest);
            }
            Kind::Scroll(scrolling) => self.drag_scroll_bar(scrolling, at),
            Kind::Rewind => self.rewind_to(at),
            Kind::Push { .. } => {}
        }
        kind
    }

    fn hold(&mut self, kind: Kind, at: Point) -> Kind {
        match kind {
            Kind::Push { command, area, held } if area.contains(at) => {
                let runs = *command == commands::STEP && self.ghost.is_none();
                if runs && !held {
                    self.start(Mode::Held);
                } else if command.repeats && command.obstacle(self).is_none() {
                    (command.run)(self);
                }
                return Kind::Push { command, area, held: runs || command.repeats };
            }
            Kind::Select { .. } | Kind::Carry { .. } => {
                // The edges of a full screen cannot be passed, so the last few pixels count as beyond.
                let beyond = at - self.viewport.area.inset(3).nearest(at);
                self.pan(Point::new(beyond.x * 2, beyond.y * 2));
                return self.drag(kind, at);
            }
            Kind::Scroll(scrolling) => self.hold_scroll_bar(scrolling, at),
            _ => {}
        }
        kind
    }

    fn release(&mut self, kind: Kind, at: Point) {
        match kind {
            Kind::Push { command, area, held: false } if area.contains(at) => self.perform(command),
            Kind::Carry { .. } if self.ghost.is_some() => self.drop_ghost(),
            Kind::Carry { from } => {
                self.stroke(from, from, true);
                self.document.end_change();
            }
            _ => self.end(kind),
        }
    }

    /// Draws or erases a line.
    fn stroke(&mut self, from: Cell, to: Cell, alive: bool) {
        let before = &self.world().pattern;
        let ink = line(from, to, &self.viewport, !alive).inside(self.world().board.area());
        let (change, after) = if alive { ("Draw", before.union(&ink)) } else { ("Erase", before.minus(&ink)) };
        if after != *before {
            self.document.go_on_with(change, |document| document.set_pattern(after));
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
