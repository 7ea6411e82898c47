//! The inside of a dialog.
//!
//! A dialog is one function that names its widgets in order. That function runs once for each event and once
//! for each picture, so layout, drawing and response are written in one place. A widget is known by
//! its place in that order, and all that lasts between runs is the dialog's own values and a [`Focus`].

use super::style::{draw_dialog_frame, draw_label, hot_key};
use super::{Button, ButtonState, Chord, Event, Key, LINE, draw_bevel, draw_button, plain, wrapped};
use crate::paint::{Area, Canvas, Colour, Point, Size, elided, text_width};

/// Which widget has the keyboard and which the mouse.
#[derive(Default)]
pub(super) struct Focus {
    keyboard: usize,
    mouse: Option<usize>,
    pointer: Point,
    /// The widgets of the last run.
    roles: Vec<Role>,
    /// Whether the form stands beside the board. The board then keeps the keyboard, so the form shows no focus. Its
    /// margin is narrower too.
    pub(super) is_beside: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Button,
    Field,
    Choice,
    Dimmed,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum ClipboardRequest {
    Copy(String),
    Paste,
}

/// One run of a dialog. Its areas are measured from the top left of the dialog's inside.
pub(crate) struct Form<'a> {
    pub(super) canvas: &'a mut Canvas,
    inside: Area,
    focus: &'a mut Focus,
    /// The event of this run. The widget that uses it takes it away.
    pub(super) event: Option<Event>,
    roles: Vec<Role>,
    pub(super) clipboard: Option<ClipboardRequest>,
}

/// A widget's place on the canvas, and its share of the input.
pub(super) struct Widget {
    pub(super) area: Area,
    pub(super) focused: bool,
    /// The mouse went down on it and is still down, or is just being released.
    pub(super) held: bool,
}

impl<'a> Form<'a> {
    pub(crate) const BUTTON_HEIGHT: i32 = 20;
    const MARGIN: Point = Point::new(16, 22);
    const NARROW_MARGIN: i32 = 12;

    /// The size of a dialog with this much room inside.
    pub(crate) const fn outer(inside: Size) -> Size {
        Size::new(inside.width + 2 * Form::MARGIN.x, inside.height + Form::MARGIN.y + 12)
    }

    /// The same for a panel beside the board.
    pub(crate) const fn outer_beside(inside: Size) -> Size {
        Size::new(inside.width + 2 * Form::NARROW_MARGIN, Form::outer(inside).height)
    }

    pub(super) fn begin(
        canvas: &'a mut Canvas,
        area: Area,
        title: &str,
        focus: &'a mut Focus,
        event: Option<Event>,
    ) -> Form<'a> {
        draw_dialog_frame(canvas, area, title);
        let frame = Form::outer(Size::default());
        let margin = Point::new(if focus.is_beside { Form::NARROW_MARGIN } else { Form::MARGIN.x }, Form::MARGIN.y);
        let inside = Size::new(area.width - 2 * margin.x, area.height - frame.height).at(area.corner() + margin);
        match event {
            Some(Event::Key(Chord { key: Key::Tab, shift, .. })) => focus.step(shift),
            Some(Event::Press { at, .. }) => {
                focus.pointer = at;
                focus.mouse = None;
            }
            Some(Event::Move(at) | Event::Release { at, .. }) => focus.pointer = at,
            Some(Event::FocusLost) => focus.mouse = None,
            _ => {}
        }
        Form { canvas, inside, focus, event, roles: Vec::new(), clipboard: None }
    }

    /// Ends the run, and returns what a field wants of the clipboard.
    pub(super) fn end(mut self) -> Option<ClipboardRequest> {
        match self.event {
            Some(Event::Release { button: Button::Left, .. }) => self.focus.mouse = None,
            Some(Event::Key(Chord { key: key @ (Key::Left | Key::Right | Key::Up | Key::Down), .. })) => {
                self.focus.step(matches!(key, Key::Left | Key::Up));
            }
            _ => {}
        }
        self.focus.roles = std::mem::take(&mut self.roles);
        if self.focus.role().is_none_or(|role| role == Role::Dimmed) {
            self.focus.step(false);
        }
        self.clipboard
    }

    /// The room inside the frame.
    pub(crate) fn size(&self) -> Size {
        self.inside.size()
    }

    /// A box at the right of the title. Returns whether it was clicked.
    pub(crate) fn close_box(&mut self) -> bool {
        let widget = self.widget(Area::new(self.inside.width - 22, 1 - Form::MARGIN.y, 24, LINE), Role::Button);
        self.canvas.fill(widget.area, Colour::LightGrey);
        self.canvas.text(widget.area.corner(), "[x]", Colour::Black);
        widget.held && matches!(self.event, Some(Event::Release { at, .. }) if widget.area.contains(at))
    }

    pub(crate) fn text(&mut self, at: Point, text: &str, colour: Colour) {
        self.canvas.text(self.inside.corner() + at, &elided(text, self.inside.width - at.x), colour);
    }

    /// Wraps the text into the area, ending it with an ellipsis if it is too long. Returns the first free y.
    pub(crate) fn paragraph(&mut self, area: Area, text: &str, colour: Colour) -> i32 {
        let mut lines = wrapped(text, area.width);
        let room = (area.height / LINE).max(1) as usize;
        if lines.len() > room {
            lines[room - 1] = elided(&lines[room - 1..=room].join(" "), area.width);
            lines.truncate(room);
        }
        for (line, row) in lines.iter().zip(0..) {
            self.text(area.corner() + Point::new(0, row * LINE), line, colour);
        }
        area.y + lines.len() as i32 * LINE
    }

    /// Shows what is wrong with the field beside it.
    pub(crate) fn mistake(&mut self, area: Area, mistake: Option<&str>) {
        self.paragraph(area, mistake.unwrap_or_default(), Colour::Red);
    }

    /// Names the next widget, which its hot key then focuses.
    pub(crate) fn label(&mut self, at: Point, label: &str) {
        if self.take_hot_key(label) {
            self.focus.keyboard = self.roles.len();
        }
        let ink = if self.focus.keyboard == self.roles.len() { Colour::White } else { Colour::Black };
        self.marked_text(at, label, ink);
    }

    /// A label with its hot key in red.
    pub(super) fn marked_text(&mut self, at: Point, label: &str, ink: Colour) {
        draw_label(self.canvas, self.inside.corner() + at + Point::new(0, 1), label, ink, Colour::Red);
    }

    /// A sunken black pane for the dialog to draw in.
    pub(crate) fn picture(&mut self, area: Area, draw: impl FnOnce(&mut Canvas, Area)) {
        let frame = area.moved(self.inside.corner());
        draw_bevel(self.canvas, frame, true);
        self.canvas.fill(frame.inset(1), Colour::Black);
        self.canvas.within(frame.inset(1), |canvas| draw(canvas, frame.inset(1)));
    }

    /// A picture that can be clicked, with a yellow frame if it is the chosen one. Returns whether it was pressed.
    pub(crate) fn picture_button(&mut self, area: Area, is_chosen: bool, draw: impl FnOnce(&mut Canvas, Area)) -> bool {
        let widget = self.widget(area, Role::Button);
        self.picture(area, draw);
        if is_chosen {
            self.canvas.outline(widget.area, Colour::Yellow);
            self.canvas.outline(widget.area.inset(-1), Colour::Yellow);
        }
        widget.held && self.press().is_some()
    }

    /// How many notches the wheel was turned upward over the form.
    pub(crate) fn wheel(&self) -> i32 {
        if let Some(Event::Wheel { notches, .. }) = self.event { notches } else { 0 }
    }

    /// The row of buttons at the bottom right, each with whether it is enabled; Enter presses the first.
    /// Returns the index of the one pressed.
    pub(crate) fn buttons(&mut self, buttons: &[(&str, bool)]) -> Option<usize> {
        const GAP: i32 = 8;
        let width = |label: &str| (text_width(&plain(label)) + 20).max(72);
        let mut x = self.inside.width + GAP - buttons.iter().map(|(label, _)| width(label) + GAP).sum::<i32>();
        let mut pressed = None;
        for (index, &(label, enabled)) in buttons.iter().enumerate() {
            let area = Area::new(x, self.inside.height - Form::BUTTON_HEIGHT, width(label), Form::BUTTON_HEIGHT);
            let default = index == 0 && enabled && self.focus.role() != Some(Role::Button);
            if default {
                self.canvas.outline(area.moved(self.inside.corner()).inset(-1), Colour::Black);
            }
            if self.button(area, label, enabled) || default && self.take_key(|chord| chord.key == Key::Enter) {
                pressed = Some(index);
            }
            x = area.right() + GAP;
        }
        pressed
    }

    /// The place of one of `columns` equal buttons in a panel, in the `row` that counts from its bottom.
    pub(crate) fn bottom_button(&self, column: i32, columns: i32, row: i32) -> Area {
        const GAP: i32 = 3;
        let width = (self.inside.width + GAP) / columns;
        let y = self.inside.height + 2 - Form::BUTTON_HEIGHT - row * (Form::BUTTON_HEIGHT + GAP);
        Area::new(column * width, y, width - GAP, Form::BUTTON_HEIGHT)
    }

    pub(crate) fn button(&mut self, area: Area, label: &str, enabled: bool) -> bool {
        let widget = self.widget(area, if enabled { Role::Button } else { Role::Dimmed });
        let down = widget.held && widget.area.contains(self.focus.pointer);
        let state = match (enabled, down) {
            (false, _) => ButtonState::Dimmed,
            (true, true) => ButtonState::Pressed,
            (true, false) => ButtonState::Raised,
        };
        draw_button(self.canvas, widget.area, label, state);
        if widget.focused {
            self.canvas.outline(widget.area.inset(-1), Colour::Black);
            self.canvas.dotted_outline(widget.area.inset(3), Colour::DarkGrey);
        }
        let clicked = down && matches!(self.event, Some(Event::Release { button: Button::Left, .. }));
        let keyed = widget.focused && self.take_key(|chord| matches!(chord.key, Key::Enter | Key::Char(' ')));
        enabled && (clicked || keyed || self.take_hot_key(label))
    }

    /// Registers the next widget. A press gives it the mouse, and the keyboard unless it is a button:
    /// Enter after a click should still mean OK.
    pub(super) fn widget(&mut self, area: Area, role: Role) -> Widget {
        let area = area.moved(self.inside.corner());
        let id = self.roles.len();
        self.roles.push(role);
        if role != Role::Dimmed && self.press().is_some_and(|at| area.contains(at)) {
            self.focus.mouse = Some(id);
            self.focus.keyboard = if role == Role::Button { self.focus.keyboard } else { id };
        }
        Widget {
            area,
            focused: self.focus.keyboard == id && role != Role::Dimmed && !self.focus.is_beside,
            held: self.focus.mouse == Some(id),
        }
    }

    /// Gives the keyboard to the widget that has just been placed.
    pub(super) fn focus_last(&mut self) {
        self.focus.keyboard = self.roles.len() - 1;
    }

    pub(super) fn press(&self) -> Option<Point> {
        match self.event {
            Some(Event::Press { button: Button::Left, at, .. }) => Some(at),
            _ => None,
        }
    }

    /// Where the mouse is pressing or dragging on this widget.
    pub(super) fn drag(&self, widget: &Widget) -> Option<Point> {
        (widget.held && matches!(self.event, Some(Event::Press { .. } | Event::Move(_)))).then_some(self.focus.pointer)
    }

    /// Uses up the event if it is a key to which `meaning` gives one.
    pub(super) fn take_key_as<T>(&mut self, meaning: impl FnOnce(Chord) -> Option<T>) -> Option<T> {
        let Some(Event::Key(chord)) = self.event else { return None };
        meaning(chord).inspect(|_| self.event = None)
    }

    pub(super) fn take_key(&mut self, wanted: impl FnOnce(Chord) -> bool) -> bool {
        self.take_key_as(|chord| wanted(chord).then_some(())).is_some()
    }

    /// A hot key works with Alt, and alone when no field would type it.
    pub(super) fn take_hot_key(&mut self, label: &str) -> bool {
        let Some(letter) = hot_key(label) else { return false };
        let typing = self.is_typing();
        self.take_key(|chord| {
            chord.normalised() == Chord::alt(letter) || !typing && chord.normalised() == Chord::char(letter)
        })
    }

    pub(super) fn is_typing(&self) -> bool {
        self.focus.role() == Some(Role::Field)
    }
}

impl Focus {
    pub(super) fn holds_mouse(&self) -> bool {
        self.mouse.is_some()
    }

    fn role(&self) -> Option<Role> {
        self.roles.get(self.keyboard).copied()
    }

    /// Passes the keyboard to the next or the previous widget that can take it.
    fn step(&mut self, back: bool) {
        let count = self.roles.len();
        let mut order = (1..=count).map(|steps| (self.keyboard + if back { count - steps } else { steps }) % count);
        self.keyboard = order.find(|&id| self.roles[id] != Role::Dimmed).unwrap_or(0);
    }
}
