//! What the systems report, and how that becomes the app's events. Nothing here depends on the system.

use super::keyboard::{Keyboard, Modifiers};
use crate::paint::Point;
use crate::ui::{Button, Event, Key};

/// Places are in the screen's pixels.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Input {
    /// All the modifiers that are held.
    Modifiers(Modifiers),
    /// A modifier key went down or up.
    ModifierKey(minifb::Key, bool),
    /// Another key went down. A key that types is named by its character without Shift, if that is known.
    Key(Option<Key>),
    /// What the last key typed: a code point, or half of a UTF-16 pair.
    Character(u32),
    Mouse {
        at: Point,
        shift: bool,
        action: PointerAction,
    },
    /// An event that needs no translation.
    Event(Event),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PointerAction {
    Move,
    Press(Button),
    /// It is passed on only if the button's press was.
    Release(Button),
    /// In notches, of which a trackpad sends fractions.
    Scroll {
        left: f64,
        up: f64,
    },
}

pub(super) const BUTTONS: [Button; 3] = [Button::Left, Button::Middle, Button::Right];

pub(super) struct Translator {
    keyboard: Keyboard,
    /// What the app was last told of Shift.
    shift: bool,
    buttons: Vec<Button>,
    /// What the left button has stood for since its last press.
    left_button: Button,
    /// The fractions of a notch that have not yet made a whole one.
    rolled_left: f64,
    rolled_up: f64,
}

impl Translator {
    pub(super) fn new(keyboard: Keyboard) -> Translator {
        Translator {
            keyboard,
            shift: false,
            buttons: Vec::new(),
            left_button: Button::Left,
            rolled_left: 0.0,
            rolled_up: 0.0,
        }
    }

    /// On X11 the mouse has a stream of its own, which may lag behind the keys. So each of its events is given the
    /// Shift that came with it, and the keyboard's own Shift is reported again at the end.
    pub(super) fn events(&mut self, inputs: impl IntoIterator<Item = Input>) -> Vec<Event> {
        let mut events = Vec::new();
        for input in inputs {
            let mouse_shift = if let Input::Mouse { shift, .. } = input { Some(shift) } else { None };
            let event = self.translate(input);
            events.extend(self.report_shift(mouse_shift.unwrap_or(self.shift_key())));
            events.extend(event);
        }
        events.extend(self.report_shift(self.shift_key()));
        events
    }

    pub(super) fn shift_key(&self) -> bool {
        self.keyboard.held().shift
    }

    fn report_shift(&mut self, shift: bool) -> Option<Event> {
        (std::mem::replace(&mut self.shift, shift) != shift).then_some(Event::Shift(shift))
    }

    fn translate(&mut self, input: Input) -> Option<Event> {
        match input {
            Input::Modifiers(held) => self.keyboard.hold(held),
            Input::ModifierKey(key, down) => self.keyboard.modifier_key(key, down),
            Input::Key(key) => return self.keyboard.key(key).map(Event::Key),
            Input::Character(code) => return self.keyboard.character(code).map(Event::Key),
            Input::Mouse { at, shift, action } => return self.mouse(at, shift, action),
            Input::Event(event) => {
                if event == Event::FocusLost {
                    // The modifiers' release goes to whichever window has the focus then.
                    self.keyboard.hold(Modifiers::default());
                }
                return Some(event);
            }
        }
        None
    }

    fn mouse(&mut self, at: Point, shift: bool, action: PointerAction) -> Option<Event> {
        match action {
            PointerAction::Move => Some(Event::Move(at)),
            PointerAction::Press(button) => {
                if button == Button::Left {
                    self.left_button = if self.keyboard.makes_a_right_click() { Button::Right } else { Button::Left };
                }
                let button = self.meant_by(button);
                self.let_go(button);
                self.buttons.push(button);
                Some(Event::Press { button, at, shift })
            }
            PointerAction::Release(button) => {
                let button = self.meant_by(button);
                self.let_go(button).then_some(Event::Release { button, at })
            }
            PointerAction::Scroll { left, up } => {
                // A finger never moves quite straight, so only its main direction counts.
                let across = left.abs() > up.abs();
                let notches = if across { roll(&mut self.rolled_left, left) } else { roll(&mut self.rolled_up, up) };
                (notches != 0).then_some(Event::Wheel { at, notches, sideways: across || shift })
            }
        }
    }

    fn meant_by(&self, button: Button) -> Button {
        if button == Button::Left { self.left_button } else { button }
    }

    /// Returns whether the button was down.
    fn let_go(&mut self, button: Button) -> bool {
        self.buttons.extract_if(.., |held| *held == button).count() > 0
    }
}

/// Adds to what has been rolled, and takes out the whole notches. A change of direction starts afresh.
fn roll(rolled: &mut f64, amount: f64) -> i32 {
    let total = if *rolled * amount < 0.0 { amount } else { *rolled + amount };
    *rolled = total.fract();
    total as i32
}

/// The modifiers that were held before these inputs, given those that are held after them.
pub(super) fn held_before(inputs: &[Input], mut held: Modifiers) -> Modifiers {
    for input in inputs.iter().rev() {
        if let Input::ModifierKey(key, down) = *input {
            held.set(key, !down);
        }
    }
    held
}
