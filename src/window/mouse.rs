//! The mouse: from X11's events where they can be had, and otherwise by polling minifb.

use std::sync::mpsc::Sender;

use minifb::{MouseButton, MouseMode, Window};

use super::Signal;
use crate::paint::{Point, Size};
use crate::ui::{Button, Event};

pub(super) enum Mouse {
    #[cfg(all(unix, not(target_os = "macos")))]
    Events(super::x11::Tap),
    /// Polling misses a click that is shorter than the time between two looks.
    Polled { at: Point, down: [bool; 3] },
}

const BUTTONS: [(MouseButton, Button); 3] =
    [(MouseButton::Left, Button::Left), (MouseButton::Middle, Button::Middle), (MouseButton::Right, Button::Right)];

impl Mouse {
    /// Setting `EGALIFE_POLL_MOUSE` forces polling, for an X server on which the events go astray.
    pub(super) fn listen(window: &Window, signals: Sender<Signal>) -> Mouse {
        #[cfg(all(unix, not(target_os = "macos")))]
        if std::env::var_os("EGALIFE_POLL_MOUSE").is_none()
            && let Ok(tap) = super::x11::Tap::open(window, signals)
        {
            return Mouse::Events(tap);
        }
        Mouse::Polled { at: Point::default(), down: [false; 3] }
    }

    pub(super) fn is_polled(&self) -> bool {
        matches!(self, Mouse::Polled { .. })
    }

    /// The size of the display, if the connection that brings the events knows it.
    pub(super) fn display(&self) -> Option<Size> {
        match self {
            #[cfg(all(unix, not(target_os = "macos")))]
            Mouse::Events(tap) => tap.display(),
            Mouse::Polled { .. } => None,
        }
    }

    /// Returns whether the connection that brings the events could do it.
    pub(super) fn resize_window(&self, size: Size) -> bool {
        match self {
            #[cfg(all(unix, not(target_os = "macos")))]
            Mouse::Events(tap) => tap.resize(size).is_ok(),
            Mouse::Polled { .. } => false,
        }
    }

    pub(super) fn poll(&mut self, window: &Window, shift: bool) -> Vec<Event> {
        let Mouse::Polled { at: last, down } = self else { return Vec::new() };
        let at = window.get_unscaled_mouse_pos(MouseMode::Pass).map_or(*last, |(x, y)| Point::new(x as i32, y as i32));
        let mut events = Vec::from_iter((std::mem::replace(last, at) != at).then_some(Event::Move(at)));
        for ((raw, button), was_down) in BUTTONS.into_iter().zip(down) {
            let is_down = window.get_mouse_down(raw);
            if std::mem::replace(was_down, is_down) != is_down {
                events.push(if is_down { Event::Press { button, at, shift } } else { Event::Release { button, at } });
            }
        }
        // Each platform has its own unit for a notch, so only the direction counts.
        let rolled = window.get_scroll_wheel().filter(|&(_, y)| y != 0.0);
        events.extend(rolled.map(|(_, y)| Event::Wheel { at, notches: y.signum() as i32, sideways: false }));
        events
    }
}
