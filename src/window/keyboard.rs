//! Makes one chord of each press of a key, which a system reports twice: as a key, and as what it types.

use minifb::Key as Raw;

use crate::ui::{Chord, Key};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Modifiers {
    pub(super) shift: bool,
    pub(super) ctrl: bool,
    /// Option on a Mac.
    pub(super) alt: bool,
    /// Cmd on a Mac. Elsewhere this key belongs to the desktop.
    pub(super) logo: bool,
}

impl Modifiers {
    /// The flag that a key stands for, if it is a modifier.
    pub(super) fn flag(&mut self, key: Raw) -> Option<&mut bool> {
        match key {
            Raw::LeftShift | Raw::RightShift => Some(&mut self.shift),
            Raw::LeftCtrl | Raw::RightCtrl => Some(&mut self.ctrl),
            Raw::LeftAlt | Raw::RightAlt => Some(&mut self.alt),
            Raw::LeftSuper | Raw::RightSuper => Some(&mut self.logo),
            _ => None,
        }
    }

    pub(super) fn set(&mut self, key: Raw, down: bool) {
        if let Some(flag) = self.flag(key) {
            *flag = down;
        }
    }
}

#[derive(Default)]
pub(super) struct Keyboard {
    is_mac: bool,
    held: Modifiers,
    /// The modifier keys that were seen to go down, since each modifier has two.
    keys: Vec<Raw>,
    /// The key that went down last has made its chord, so its character must not make a second one.
    answered: bool,
    high_surrogate: Option<u16>,
}

/// A Mac also sends arrows and function keys as characters, from this private range.
const MAC_FUNCTION_KEYS: std::ops::RangeInclusive<char> = '\u{f700}'..='\u{f8ff}';

pub(super) fn is_printable(character: char) -> bool {
    !character.is_control() && !MAC_FUNCTION_KEYS.contains(&character)
}

impl Keyboard {
    pub(super) fn new(is_mac: bool) -> Keyboard {
        Keyboard { is_mac, ..Keyboard::default() }
    }

    pub(super) fn held(&self) -> Modifiers {
        self.held
    }

    /// On a Mac a click with Control is a right click.
    pub(super) fn makes_a_right_click(&self) -> bool {
        self.is_mac && self.held.ctrl
    }

    pub(super) fn hold(&mut self, mut held: Modifiers) {
        self.held = held;
        self.keys.retain(|&key| held.flag(key).is_some_and(|flag| *flag));
    }

    pub(super) fn modifier_key(&mut self, key: Raw, down: bool) {
        self.keys.retain(|&other| other != key);
        self.keys.extend(down.then_some(key));
        self.held.set(key, false);
        for &key in &self.keys {
            self.held.set(key, true);
        }
    }

    pub(super) fn key(&mut self, key: Option<Key>) -> Option<Chord> {
        // A Mac names a letter key by its place on a US keyboard. With Cmd the right letter follows as a character.
        let character_follows = |chord: &Chord| self.is_mac && self.held.logo && matches!(chord.key, Key::Char(_));
        let chord = key.map(|key| self.chord(key)).filter(|chord| chord.typed().is_none() && !character_follows(chord));
        self.answered = chord.is_some();
        chord
    }

    pub(super) fn character(&mut self, code: u32) -> Option<Chord> {
        let character = self.decode(code)?;
        let answered = std::mem::take(&mut self.answered);
        match character {
            // In a layout without Latin letters, X11 gives Ctrl and a letter only as a control character.
            '\x01'..='\x1a' => {
                Some(self.chord(Key::Char((character as u8 + b'a' - 1).into()))).filter(|chord| chord.ctrl && !answered)
            }
            _ if !is_printable(character) => None,
            _ => Some(self.chord(Key::Char(character))).filter(|chord| chord.typed().is_some() || !answered),
        }
    }

    fn decode(&mut self, code: u32) -> Option<char> {
        match (self.high_surrogate.take(), code) {
            (_, 0xd800..0xdc00) => {
                self.high_surrogate = Some(code as u16);
                None
            }
            (Some(high), 0xdc00..0xe000) => char::decode_utf16([high, code as u16]).next()?.ok(),
            _ => char::from_u32(code),
        }
    }

    fn chord(&self, key: Key) -> Chord {
        if self.is_mac {
            return mac_chord(key, self.held);
        }
        let Modifiers { shift, ctrl, alt, .. } = self.held;
        // Windows reports AltGr, which types characters, as both Ctrl and Alt.
        Chord { key, ctrl: ctrl && !alt, alt: alt && !ctrl, shift }
    }
}

/// Cmd stands for Ctrl. Option types characters, so Control stands for Alt.
fn mac_chord(key: Key, Modifiers { shift, ctrl, logo, .. }: Modifiers) -> Chord {
    match key {
        // F11 shows the desktop, and every Mac program has Control+Cmd+F for full screen.
        Key::Char('f') if ctrl && logo => Chord::of(Key::Function(11)),
        _ if key.keeps_ctrl_on_a_mac() => Chord { key, ctrl: ctrl || logo, alt: false, shift },
        _ => Chord { key, ctrl: logo, alt: ctrl && !logo, shift },
    }
}
