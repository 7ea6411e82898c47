//! What a user does, in the canvas's pixels.

use std::fmt;
use std::path::PathBuf;

use crate::paint::Point;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Key(Chord),
    /// Shift went down or up. It counts as up while another window has the focus.
    Shift(bool),
    /// Files were dragged onto the window.
    #[cfg_attr(target_os = "macos", allow(dead_code, reason = "the Mac's event monitor does not report it"))]
    Dropped(Vec<PathBuf>),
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
    #[cfg_attr(target_os = "macos", allow(dead_code, reason = "the Mac's event monitor does not report it"))]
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

impl Key {
    /// With Cmd, macOS takes these keys for itself.
    pub(crate) fn keeps_ctrl_on_a_mac(self) -> bool {
        matches!(self, Key::Tab | Key::Char(' '))
    }

    /// One pixel in the direction of an arrow.
    pub(crate) fn direction(self) -> Option<Point> {
        match self {
            Key::Left => Some(Point::new(-1, 0)),
            Key::Right => Some(Point::new(1, 0)),
            Key::Up => Some(Point::new(0, -1)),
            Key::Down => Some(Point::new(0, 1)),
            _ => None,
        }
    }
}

/// A key and the modifiers held with it. On a Mac `ctrl` is Cmd, and `alt` is Control.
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

    pub(crate) const fn with_ctrl(self) -> Chord {
        Chord { ctrl: true, ..self }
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

    /// As a menu shows it.
    fn name(self, on_a_mac: bool) -> String {
        let ctrl = if on_a_mac && !self.key.keeps_ctrl_on_a_mac() { "Cmd+" } else { "Ctrl+" };
        let alt = if on_a_mac { "Ctrl+" } else { "Alt+" };
        let modifiers = [(self.ctrl, ctrl), (self.alt, alt), (self.shift, "Shift+")];
        let key = match self.key {
            Key::Char(' ') => "Space".into(),
            Key::Char(character) => character.to_ascii_uppercase().into(),
            Key::Function(number) => format!("F{number}"),
            named => format!("{named:?}"),
        };
        modifiers.map(|(held, name)| if held { name } else { "" }).concat() + &key
    }

    /// The character that it types into a field.
    pub(crate) fn typed(self) -> Option<char> {
        match self.key {
            Key::Char(character) if !self.ctrl && !self.alt => Some(character),
            _ => None,
        }
    }
}

/// The lower-case character, or for a Cyrillic or Greek letter the one that shares its key, so that shortcuts stay in
/// their places.
fn latin(character: char) -> char {
    let cyrillic = "йцукенгшщзхъфывапролдячсмитьбю".chars().zip("qwertyuiop[]asdfghjklzxcvbnm<>".chars());
    let greek = "ςερτυθιοπασδφγηξκλζχψωβνμ".chars().zip("wertyuiopasdfghjklzxcvbnm".chars());
    let mut keys = cyrillic.chain(greek);
    keys.find(|&(letter, _)| character.to_lowercase().eq([letter]))
        .map_or(character.to_ascii_lowercase(), |(_, key)| key)
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name(cfg!(target_os = "macos")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mac_has_its_own_names_for_the_modifiers() {
        let chords = [Chord::ctrl('s').shifted(), Chord::alt('f'), Chord::char(' ')];
        assert_eq!(chords.map(|chord| chord.name(false)), ["Ctrl+Shift+S", "Alt+F", "Space"]);
        assert_eq!(chords.map(|chord| chord.name(true)), ["Cmd+Shift+S", "Ctrl+F", "Space"]);
        assert_eq!(Chord::of(Key::Tab).with_ctrl().name(true), "Ctrl+Tab");
    }

    #[test]
    fn shortcuts_keep_their_places_in_other_scripts() {
        assert_eq!(['ы', 'Ы', 'σ', 'Σ'].map(|letter| Chord::ctrl(letter).normalised()), [Chord::ctrl('s'); 4]);
    }
}
