//! Keys, from minifb's callback: unlike its polling, that loses no tap however short.

use std::cell::RefCell;
use std::rc::Rc;

use minifb::{InputCallback, Key as Raw, Window};

use crate::ui::{Chord, Event, Key};

#[derive(Clone, Default)]
pub(super) struct Keyboard(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    modifiers: Vec<Raw>,
    events: Vec<Event>,
    /// The key that went down last has made its chord, so the character that follows it is no news.
    answered: bool,
}

impl Keyboard {
    pub(super) fn listen(window: &mut Window) -> Keyboard {
        let keyboard = Keyboard::default();
        window.set_input_callback(Box::new(keyboard.clone()));
        keyboard
    }

    pub(super) fn take(&self) -> Vec<Event> {
        std::mem::take(&mut self.0.borrow_mut().events)
    }

    pub(super) fn shift(&self) -> bool {
        self.0.borrow().chord(Key::Esc).shift
    }

    /// A modifier's release goes to whichever window has the focus then.
    pub(super) fn release_all(&self) {
        self.0.borrow_mut().modifiers.clear();
    }
}

impl State {
    fn chord(&self, key: Key) -> Chord {
        let held = |keys: &[Raw]| keys.iter().any(|key| self.modifiers.contains(key));
        let ctrl = held(&[Raw::LeftCtrl, Raw::RightCtrl])
            || cfg!(target_os = "macos") && held(&[Raw::LeftSuper, Raw::RightSuper]);
        let alt = held(&[Raw::LeftAlt, Raw::RightAlt]);
        // Windows reports AltGr, which types characters, as both.
        Chord { key, ctrl: ctrl && !alt, alt: alt && !ctrl, shift: held(&[Raw::LeftShift, Raw::RightShift]) }
    }
}

impl InputCallback for Keyboard {
    fn set_key_state(&mut self, raw: Raw, down: bool) {
        use Raw::{LeftAlt, LeftCtrl, LeftShift, LeftSuper, RightAlt, RightCtrl, RightShift, RightSuper};
        let state = &mut *self.0.borrow_mut();
        if matches!(raw, LeftShift | RightShift | LeftCtrl | RightCtrl | LeftAlt | RightAlt | LeftSuper | RightSuper) {
            state.modifiers.retain(|&held| held != raw);
            state.modifiers.extend(down.then_some(raw));
        }
        state.events.extend(matches!(raw, LeftShift | RightShift).then_some(Event::Shift(down)));
        let shortcut = letter(raw).map(|letter| state.chord(Key::Char(letter))).filter(|chord| chord.typed().is_none());
        let chord = named(raw).map(|key| state.chord(key)).or(shortcut).filter(|_| down);
        state.answered = chord.is_some();
        state.events.extend(chord.map(Event::Key));
    }

    fn add_char(&mut self, code: u32) {
        let state = &mut *self.0.borrow_mut();
        let answered = std::mem::take(&mut state.answered);
        let chord = match char::from_u32(code) {
            // In a layout without Latin letters, Ctrl and a letter arrive only as a control character.
            Some(control @ '\x01'..='\x1a') => {
                Some(state.chord(Key::Char((control as u8 + b'a' - 1).into()))).filter(|chord| chord.ctrl && !answered)
            }
            Some(character) if !character.is_control() => {
                Some(state.chord(Key::Char(character))).filter(|chord| chord.typed().is_some() || !answered)
            }
            _ => None,
        };
        state.events.extend(chord.map(Event::Key));
    }
}

/// The keys whose shortcuts cannot wait for a character, because with Ctrl they type none or a control character.
fn letter(raw: Raw) -> Option<char> {
    if raw == Raw::Space {
        return Some(' ');
    }
    (raw as u8).checked_sub(Raw::A as u8).filter(|&place| place < 26).map(|place| (b'a' + place).into())
}

fn named(raw: Raw) -> Option<Key> {
    Some(match raw {
        Raw::Enter | Raw::NumPadEnter => Key::Enter,
        Raw::Escape => Key::Esc,
        Raw::Tab => Key::Tab,
        Raw::Backspace => Key::Backspace,
        Raw::Delete => Key::Del,
        Raw::Left => Key::Left,
        Raw::Right => Key::Right,
        Raw::Up => Key::Up,
        Raw::Down => Key::Down,
        Raw::Home => Key::Home,
        Raw::End => Key::End,
        Raw::PageUp => Key::PgUp,
        Raw::PageDown => Key::PgDn,
        Raw::F1 => Key::Function(1),
        Raw::F2 => Key::Function(2),
        Raw::F4 => Key::Function(4),
        Raw::F5 => Key::Function(5),
        Raw::F10 => Key::Function(10),
        Raw::F12 => Key::Function(12),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chords of a key with modifiers, reported as minifb does: the key if it knows it, then the character.
    fn chords(modifiers: &[Raw], raw: Option<Raw>, character: char) -> Vec<Event> {
        let mut keyboard = Keyboard::default();
        modifiers.iter().chain(&raw).for_each(|&key| keyboard.set_key_state(key, true));
        keyboard.add_char(character.into());
        keyboard.take()
    }

    #[test]
    fn each_press_makes_one_chord_in_any_layout() {
        for (modifiers, raw, character, expected) in [
            (&[][..], Some(Raw::G), 'g', Chord::char('g')),
            (&[], None, '+', Chord::char('+')),
            (&[], Some(Raw::Enter), '\r', Chord::of(Key::Enter)),
            (&[Raw::LeftCtrl], Some(Raw::S), '\x13', Chord::ctrl('s')),
            (&[Raw::LeftCtrl], None, '\x13', Chord::ctrl('s')),
            (&[Raw::LeftAlt], Some(Raw::F), 'f', Chord::alt('f')),
            (&[Raw::LeftCtrl, Raw::RightAlt], Some(Raw::Key8), '[', Chord::char('[')),
        ] {
            assert_eq!(chords(modifiers, raw, character), [Event::Key(expected)]);
        }
    }
}
