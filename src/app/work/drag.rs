//! What the mouse does to the work between a press and its release.

use super::landing::PasteMode;
use super::paste::Paste;
use super::scroll_bars::Scrolling;
use super::stroke::Stroke;
use super::{Mode, Notice, Work};
use crate::app::tools::{Tool, Toolbox};
use crate::paint::Point;
use crate::ui::{Button, Event};
use crate::world::{Cell, Label, Rect};

pub(super) struct Drag {
    button: Button,
    at: Point,
    is_shifted: bool,
    kind: DragKind,
}

enum DragKind {
    Stroke(Box<Stroke>),
    Pan,
    Select {
        anchor: Cell,
        has_moved: bool,
    },
    /// The press was in the selection, which is lifted as soon as the pointer leaves that cell.
    Move {
        from: Cell,
    },
    /// The press was on a label, which goes along with the pointer from that cell.
    Label {
        label: Label,
        held_at: Cell,
        has_moved: bool,
    },
    MirrorCentre,
    Scroll(Scrolling),
    Graph,
}

impl Work {
    pub(crate) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    fn drag_kind(&self) -> Option<&DragKind> {
        self.drag.as_ref().map(|drag| &drag.kind)
    }

    /// A run waits for these drags, so that the cells hold still under the pointer.
    pub(crate) fn is_editing_by_hand(&self) -> bool {
        matches!(self.drag_kind(), Some(DragKind::Stroke(_) | DragKind::Move { .. } | DragKind::Label { .. }))
    }

    pub(super) fn scrolling(&self) -> Option<Scrolling> {
        if let DragKind::Scroll(scrolling) = self.drag_kind()? { Some(*scrolling) } else { None }
    }

    pub(super) fn stroke(&self) -> Option<&Stroke> {
        if let DragKind::Stroke(stroke) = self.drag_kind()? { Some(stroke) } else { None }
    }

    /// The cells that a paste or a drag spans, and how far it has come.
    pub(crate) fn extent_in_hand(&self) -> Option<(Rect, Cell)> {
        match (&self.paste, self.drag.as_ref().map(|drag| (&drag.kind, drag.at))) {
            (Some(paste), _) => Some((paste.area(), paste.travel())),
            (_, Some((DragKind::Stroke(stroke), _))) => {
                stroke.ends().map(|(from, to)| (Rect::spanning(from, to), to - from))
            }
            (_, Some((DragKind::Select { anchor, .. }, at))) => {
                let viewport = self.view.viewport();
                Some((self.document.selection()?, viewport.cell_at(viewport.area.nearest(at)) - *anchor))
            }
            _ => None,
        }
    }

    pub(crate) fn on_mouse(&mut self, event: Event, toolbox: &mut Toolbox) -> Option<Notice> {
        match event {
            Event::Press { .. } | Event::FocusLost if self.has_key_cursor() => self.toggle_key_cursor(),
            Event::Shift(false) if self.has_key_cursor() => return self.lift_key_cursor(toolbox),
            Event::Move(_) | Event::Shift(_) if self.has_key_cursor() => return None,
            _ => {}
        }
        self.on_pointer(event, toolbox)
    }

    /// Takes an event of the mouse, or one that the keyboard cursor has made in its place.
    pub(super) fn on_pointer(&mut self, event: Event, toolbox: &mut Toolbox) -> Option<Notice> {
        match (event, &mut self.drag) {
            (Event::Press { button, at, shift }, None) => return self.press(button, at, shift, toolbox),
            (Event::Move(at), None) => self.hover(at),
            (Event::Move(at), Some(_)) => self.drag_to(at, toolbox),
            (Event::Shift(is_down), Some(Drag { at, is_shifted, .. })) => {
                let at = *at;
                *is_shifted = is_down;
                self.drag_to(at, toolbox);
            }
            (Event::Hold(at), Some(_)) => self.hold(at, toolbox),
            (Event::Release { button, at }, Some(drag)) if button == drag.button => {
                self.drag_to(at, toolbox);
                return self.release(toolbox);
            }
            (Event::Wheel { notches, sideways: true, .. }, _) => {
                self.view.pan_by_lines(Point::new(-notches, 0), self.document.world());
            }
            (Event::Wheel { at, notches, .. }, _) => self.view.roll(notches, at, self.document.world()),
            (Event::FocusLost, _) => _ = self.cancel_drag(),
            _ => {}
        }
        None
    }

    /// Ends the drag without what its release would do. Returns whether there was one.
    pub(crate) fn cancel_drag(&mut self) -> bool {
        if self.playback.mode() == Mode::Held {
            self.stop();
        }
        match self.drag_kind() {
            Some(DragKind::Stroke(_) | DragKind::Label { .. }) => self.document.end_change(),
            Some(DragKind::Move { .. }) => self.paste = None,
            _ => {}
        }
        self.drag.take().is_some()
    }

    /// Takes back what the stroke under way has painted so far.
    pub(crate) fn abandon_stroke(&mut self) {
        if self.stroke().is_some() {
            self.document.abandon_change();
        }
    }

    /// Makes a selection that the mouse holds float, and returns whether there is one.
    pub(crate) fn lift_dragged_selection(&mut self) -> bool {
        let Some(&DragKind::Move { from }) = self.drag_kind() else { return false };
        let lift = || self.document.selection().map(|area| self.lifted("Move", area, from));
        if self.paste.is_none() {
            self.paste = lift();
        }
        true
    }

    /// Drops the paste from the keyboard, which also ends the drag that carries it.
    pub(crate) fn drop_paste_now(&mut self) -> Option<Notice> {
        self.drag = None;
        self.drop_paste()
    }

    fn press(&mut self, button: Button, at: Point, is_shifted: bool, toolbox: &mut Toolbox) -> Option<Notice> {
        let on_board = self.view.viewport().area.contains(at);
        let cell = self.view.viewport().cell_at(at);
        let tool = toolbox.tool();
        let kind = match button {
            Button::Left if self.graph_area().contains(at) => DragKind::Graph,
            Button::Left if !on_board => {
                let scrolling = Scrolling::begin(at, &self.view, self.document.world())?;
                scrolling.hold(at, &mut self.view, self.document.world());
                DragKind::Scroll(scrolling)
            }
            _ if !on_board => return None,
            Button::Middle => DragKind::Pan,
            _ if toolbox.mirror.is_moving => DragKind::MirrorCentre,
            _ if self.paste.is_some() => {
                let erases = toolbox.inks.is_eraser() && self.paste.as_ref().is_some_and(Paste::is_text);
                return self.click_paste(if erases { Button::Right } else { button }, at);
            }
            Button::Left if is_shifted && !tool.obeys_shift() => DragKind::Select { anchor: cell, has_moved: true },
            _ if matches!(tool, Tool::Text | Tool::Select)
                && let Some(label) = self.label_at(at) =>
            {
                if button == Button::Right {
                    self.reword_label(&label, String::new());
                    return None;
                }
                self.playback.drop_frame();
                DragKind::Label { label, held_at: cell, has_moved: false }
            }
            _ if tool == Tool::Hand => DragKind::Pan,
            _ if !self.is_own() && matches!(tool, Tool::Text | Tool::Stamp) => {
                toolbox.pick(Tool::Pencil);
                self.begin_edit(button, cell, toolbox)
            }
            _ if tool == Tool::Text => return Some(Notice::TextWanted),
            _ => self.begin_edit(button, cell, toolbox),
        };
        self.drag = Some(Drag { button, at, is_shifted, kind });
        self.drag_to(at, toolbox);
        None
    }

    /// The right button gives a paste up, but removes cells in the shape of text, as it does with every tool.
    fn click_paste(&mut self, button: Button, at: Point) -> Option<Notice> {
        self.hover(at);
        if button == Button::Right {
            self.paste.take_if(|paste| !paste.is_text());
            self.paste.as_mut()?.mode = PasteMode::Remove;
        }
        self.drop_paste()
    }

    fn begin_edit(&mut self, button: Button, cell: Cell, toolbox: &Toolbox) -> DragKind {
        let tool = toolbox.tool();
        let adds = button == Button::Left && (tool == Tool::Select || !toolbox.inks.is_eraser());
        let can_move = self.is_own() && matches!(tool, Tool::Pencil | Tool::Select);
        self.playback.drop_frame();
        self.document.end_change();
        // In a lesson only generation 0 is drawn on, so a press in its box first goes back to that.
        if self.allowance.as_ref().is_some_and(|allowance| allowance.changeable.contains(cell)) {
            self.return_to_last_edit();
        }
        self.document.select(self.document.selection().filter(|selection| can_move && selection.contains(cell)));
        match self.document.selection() {
            Some(_) if adds => DragKind::Move { from: cell },
            None if adds && tool == Tool::Select => DragKind::Select { anchor: cell, has_moved: false },
            _ => DragKind::Stroke(Box::new(Stroke::new(toolbox, cell, adds, self))),
        }
    }

    fn hover(&mut self, at: Point) {
        if let Some(paste) = self.paste.as_mut().filter(|_| self.view.viewport().area.contains(at)) {
            paste.follow(self.view.viewport().cell_at(at));
        }
    }

    fn drag_to(&mut self, at: Point, toolbox: &mut Toolbox) {
        let Some(drag) = &mut self.drag else { return };
        let viewport = *self.view.viewport();
        let last = std::mem::replace(&mut drag.at, at);
        let nearest = viewport.area.nearest(at);
        let world = self.document.world();
        match &mut drag.kind {
            DragKind::Stroke(stroke) => {
                let to = viewport.cell_at(if stroke.is_freehand() { at } else { nearest });
                stroke.extend(to, drag.is_shifted, &viewport, &mut self.document);
            }
            DragKind::Pan => self.view.pan(last - at, world),
            DragKind::Select { anchor, has_moved } => {
                *has_moved |= viewport.cell_at(nearest) != *anchor;
                self.document.select(has_moved.then(|| Rect::square(*anchor, 1).union(viewport.cells_at(nearest))));
            }
            DragKind::Move { from } => {
                if viewport.cell_at(nearest) != *from {
                    self.lift_dragged_selection();
                }
                self.hover(nearest);
            }
            DragKind::Label { label, held_at, has_moved } => {
                let to = viewport.cell_at(nearest);
                let moved = label.clone().moved(to - std::mem::replace(held_at, to));
                if moved != *label {
                    let old = std::mem::replace(label, moved.clone());
                    *has_moved = true;
                    self.document.continue_change("Move Label", |document| {
                        document.replace_labels(|other| *other == old, [moved]);
                    });
                }
            }
            DragKind::MirrorCentre => toolbox.mirror.place_at(nearest, &viewport),
            DragKind::Scroll(scrolling) => scrolling.drag(at, &mut self.view, world),
            DragKind::Graph => self.seek_in_graph(at),
        }
    }

    fn hold(&mut self, at: Point, toolbox: &mut Toolbox) {
        if let Some(scrolling) = self.scrolling() {
            return scrolling.hold(at, &mut self.view, self.document.world());
        }
        // The edges of a full screen cannot be passed, so the last few pixels count as beyond.
        let beyond = at - self.view.viewport().area.inset(3).nearest(at);
        if beyond != Point::default() && self.extent_in_hand().is_some() {
            self.view.pan(beyond + beyond, self.document.world());
            self.drag_to(at, toolbox);
        }
    }

    fn release(&mut self, toolbox: &mut Toolbox) -> Option<Notice> {
        match self.drag.take()?.kind {
            DragKind::Stroke(stroke) => stroke.finish(&mut self.document),
            DragKind::Move { .. } if self.paste.is_some() => self.drop_paste(),
            DragKind::Move { from } if toolbox.tool() == Tool::Pencil => {
                let mut dot = Stroke::new(toolbox, from, true, self);
                dot.extend(from, false, self.view.viewport(), &mut self.document);
                dot.finish(&mut self.document)
            }
            DragKind::Label { label, has_moved, .. } => {
                self.document.end_change();
                (!has_moved).then_some(Notice::LabelClicked(label))
            }
            DragKind::MirrorCentre => {
                toolbox.mirror.is_moving = false;
                None
            }
            _ => None,
        }
    }
}
