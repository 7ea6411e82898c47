//! Input as minifb gives it: keys by its callback, which loses no tap however short, and the mouse by polling.

use std::sync::mpsc::Sender;

use minifb::{InputCallback, Key as Raw, MouseButton, MouseMode, Window};

use super::input::{BUTTONS, Input, PointerAction};
use super::keyboard::Modifiers;
use crate::paint::Point;
use crate::ui::Key;

pub(super) struct KeyListener(pub(super) Sender<Input>);

impl InputCallback for KeyListener {
    fn set_key_state(&mut self, raw: Raw, down: bool) {
        if Modifiers::default().flag(raw).is_some() {
            self.0.send(Input::ModifierKey(raw, down)).ok();
        } else {
            // A release is reported as an unknown key, so that what is typed next is not taken for its character.
            self.0.send(Input::Key(key(raw).filter(|_| down))).ok();
        }
    }

    fn add_char(&mut self, code: u32) {
        self.0.send(Input::Character(code)).ok();
    }
}

fn key(raw: Raw) -> Option<Key> {
    let place_among = |first: Raw, last: Raw| (first..=last).contains(&raw).then(|| raw as u8 - first as u8);
    Some(match raw {
        Raw::Enter | Raw::NumPadEnter => Key::Enter,
        Raw::Escape => Key::Esc,
        // With Ctrl, Space types no character.
        Raw::Space => Key::Char(' '),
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
        _ => {
            let letter = place_among(Raw::A, Raw::Z).map(|place| Key::Char((b'a' + place).into()));
            letter.or(place_among(Raw::F1, Raw::F12).map(|place| Key::Function(place + 1)))?
        }
    })
}

/// The fallback for a system's own events. Polling misses a click that is shorter than the time between two looks.
#[derive(Default)]
pub(super) struct PolledMouse {
    at: Point,
    down: [bool; 3],
}

impl PolledMouse {
    pub(super) fn poll(&mut self, window: &Window, shift: bool) -> Vec<Input> {
        let place = window.get_unscaled_mouse_pos(MouseMode::Pass);
        let at = place.map_or(self.at, |(x, y)| Point::new(x as i32, y as i32));
        let mut actions = Vec::new();
        if at != self.at {
            self.at = at;
            actions.push(PointerAction::Move);
        }
        let down = [MouseButton::Left, MouseButton::Middle, MouseButton::Right].map(|raw| window.get_mouse_down(raw));
        for ((button, was_down), is_down) in BUTTONS.into_iter().zip(self.down).zip(down) {
            if was_down != is_down {
                actions.push(if is_down { PointerAction::Press(button) } else { PointerAction::Release(button) });
            }
        }
        self.down = down;
        // Each system counts a notch of the wheel as 1 or more, so the amount is cut to one notch.
        let scroll = window.get_scroll_wheel().map(|(_, up)| f64::from(up).clamp(-1.0, 1.0));
        actions.extend(scroll.map(|up| PointerAction::Scroll { left: 0.0, up }));
        actions.into_iter().map(|action| Input::Mouse { at, shift, action }).collect()
    }
}
