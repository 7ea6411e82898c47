//! What a user does, in the canvas's pixels.

use std::fmt;

use crate::paint::Point;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Key(Chord),
    /// Text from the clipboard, for the field that has the focus.
    Text(String),
    Press {
        button: Button,
        at: Point,
        shift: bool,
    },
    Release {
        button: Button,
        at: Point,
    },
    Move(Point),
    /// Notches count upward or leftward.
    Wheel {
        at: Point,
        notches: i32,
        sideways: bool,
    },
    /// Follows the second of two quick presses in one place.
    DoubleClick(Point),
    /// Comes again and again while a button is held down.
    Hold(Point),
    /// Shift went down or up.
    Shift(bool),
    PointerLeft,
    /// Another window took the keyboard, so no release may ever come.
    FocusLost,
}

impl Event {
    /// Where a mouse event happened.
    pub(crate) fn point_mut(&mut self) -> Option<&mut Point> {
        match self {
            Event::Press { at, .. } | Event::Release { at, .. } | Event::Wheel { at, .. } => Some(at),
            Event::Move(at) | Event::DoubleClick(at) | Event::Hold(at) => Some(at),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    /// By the character that it types, so that it works in every keyboard layout.
    Char(char),
    Function(u8),
    Enter,
    Esc,
    Tab,
    Backspace,
    Del,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PgUp,
    PgDn,
}

/// A key and the modifiers held with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Chord {
    pub(crate) key: Key,
    pub(crate) ctrl: bool,
    pub(crate) alt: bool,
    pub(crate) shift: bool,
}

impl Chord {
    pub(crate) const fn of(key: Key) -> Chord {
        Chord { key, ctrl: false, alt: false, shift: false }
    }

    pub(crate) const fn char(character: char) -> Chord {
        Chord::of(Key::Char(character))
    }

    pub(crate) const fn ctrl(character: char) -> Chord {
        Chord { ctrl: true, ..Chord::char(character) }
    }

    pub(crate) const fn alt(character: char) -> Chord {
        Chord { alt: true, ..Chord::char(character) }
    }

    pub(crate) const fn shifted(self) -> Chord {
        Chord { shift: true, ..self }
    }

    /// The form in which keys are bound: a typed character has no case, and its Shift does not count.
    pub(crate) fn normalised(self) -> Chord {
        match self.key {
            Key::Char(c) => Chord { key: Key::Char(latin(c)), shift: self.shift && self.ctrl, ..self },
            _ => self,
        }
    }

    /// The character that it types into a field.
    pub(crate) fn typed(self) -> Option<char> {
        match self.key {
            Key::Char(character) if !self.ctrl && !self.alt => Some(character),
            _ => None,
        }
    }
}

/// The lower-case character, or for a Cyrillic letter the one that shares its key, so that shortcuts stay in their places.
fn latin(character: char) -> char {
    let mut keys = "йцукенгшщзхъфывапролдячсмитьбю".chars().zip("qwertyuiop[]asdfghjklzxcvbnm<>".chars());
    keys.find(|&(cyrillic, _)| character.to_lowercase().eq([cyrillic]))
        .map_or(character.to_ascii_lowercase(), |(_, key)| key)
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (held, name) in [(self.ctrl, "Ctrl+"), (self.alt, "Alt+"), (self.shift, "Shift+")] {
            f.write_str(if held { name } else { "" })?;
        }
        match self.key {
            Key::Char(' ') => f.write_str("Space"),
            Key::Char(character) => write!(f, "{}", character.to_ascii_uppercase()),
            Key::Function(number) => write!(f, "F{number}"),
            named => write!(f, "{named:?}"),
        }
    }
}
