//! Drawing without a mouse: a cursor that the arrows move, and that presses and drags as the mouse would.

use super::{Notice, Work};
use crate::app::tools::Toolbox;
use crate::paint::Point;
use crate::ui::{Button, Chord, Event, Key};
use crate::world::{Cell, Rect};

impl Work {
    pub(crate) fn has_key_cursor(&self) -> bool {
        self.key_cursor.is_some()
    }

    /// The cursor appears in the middle of the view.
    pub(crate) fn toggle_key_cursor(&mut self) {
        self.cancel_drag();
        self.key_cursor = self.key_cursor.is_none().then(|| self.view.middle());
    }

    /// Where the keyboard cursor is, or else the mouse.
    pub(crate) fn pointer(&self) -> Option<Point> {
        let cursor = self.key_cursor.map(|cell| self.view.viewport().area_of(Rect::square(cell, 1)).centre());
        cursor.or(self.mouse)
    }

    /// Whether the key is for the keyboard cursor.
    pub(crate) fn cursor_takes(&self, chord: Chord) -> bool {
        let is_a_click = matches!(chord.key, Key::Char(' ') | Key::Del) && !chord.ctrl && !chord.shift;
        self.has_key_cursor() && !chord.alt && (is_a_click || chord.key.direction().is_some())
    }

    /// An arrow moves by a cell, or by eight with Ctrl, and drags while Shift is down.
    pub(crate) fn on_cursor_key(&mut self, chord: Chord, toolbox: &mut Toolbox) -> Option<Notice> {
        let lifted = if chord.shift { None } else { self.lift_key_cursor(toolbox) };
        let cell = self.key_cursor?;
        self.view.keep_showing(Some(Rect::square(cell, 1)));
        let at = self.pointer()?;
        let Some(way) = chord.key.direction() else {
            let button = if chord.key == Key::Del { Button::Right } else { Button::Left };
            self.on_pointer(Event::Move(at), toolbox);
            let pressed = self.on_pointer(Event::Press { button, at, shift: false }, toolbox);
            return pressed.or(self.on_pointer(Event::Release { button, at }, toolbox));
        };
        let pressed = (chord.shift && !self.is_dragging())
            .then(|| self.on_pointer(Event::Press { button: Button::Left, at, shift: false }, toolbox));
        let length = self.view.zoom().cells() * if chord.ctrl { 8 } else { 1 };
        let next = cell + Cell::new(i64::from(way.x) * length, i64::from(way.y) * length);
        if self.world().board.area().contains(next) {
            self.key_cursor = Some(next);
            self.view.keep_showing(Some(Rect::square(next, 1)));
        }
        self.on_pointer(Event::Move(self.pointer()?), toolbox);
        lifted.or(pressed.flatten())
    }

    /// Ends the drag of the keyboard cursor, as a release of the mouse would.
    pub(super) fn lift_key_cursor(&mut self, toolbox: &mut Toolbox) -> Option<Notice> {
        let at = self.pointer().filter(|_| self.is_dragging())?;
        self.on_pointer(Event::Release { button: Button::Left, at }, toolbox)
    }
}
