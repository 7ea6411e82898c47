//! Mouse events from X11.
//!
//! minifb only polls the buttons, and so misses quick clicks. A second connection lays an invisible
//! child over its window and gets every press with its place and modifiers. Keys still reach minifb.

use std::error::Error;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use x11rb::connection::Connection;
use x11rb::protocol::Event as Raw;
use x11rb::protocol::xproto::{
    AtomEnum, ButtonPressEvent, ChangeWindowAttributesAux, ConfigureWindowAux, ConnectionExt, CreateWindowAux,
    EventMask, KeyButMask, NotifyMode, PropMode, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::Signal;
use crate::paint::{Colour, Point, Size};
use crate::ui::{Button, Event};

pub(super) struct Tap {
    connection: Arc<RustConnection>,
    window: u32,
}

/// The child is clipped by its parent, so at this size it covers any window without being resized.
const COVER: u16 = 0x7fff;

impl Tap {
    pub(super) fn open(window: &minifb::Window, signals: Sender<Signal>) -> Result<Tap, Box<dyn Error>> {
        let tap = Tap {
            connection: Arc::new(x11rb::connect(None)?.0),
            window: window.get_window_handle().addr().try_into()?,
        };
        tap.cover()?;
        tap.introduce()?;
        let connection = tap.connection.clone();
        std::thread::Builder::new().spawn(move || {
            let events = std::iter::from_fn(|| connection.wait_for_event().ok());
            events.filter_map(translate).try_for_each(|signal| signals.send(signal)).ok();
        })?;
        Ok(tap)
    }

    pub(super) fn display(&self) -> Option<Size> {
        let screen = self.connection.setup().roots.first()?;
        Some(Size::new(screen.width_in_pixels.into(), screen.height_in_pixels.into()))
    }

    pub(super) fn resize(&self, size: Size) -> Result<(), Box<dyn Error>> {
        let size = ConfigureWindowAux::new().width(size.width as u32).height(size.height as u32);
        Ok(self.connection.configure_window(self.window, &size)?.check()?)
    }

    fn cover(&self) -> Result<(), Box<dyn Error>> {
        let (connection, child) = (&self.connection, self.connection.generate_id()?);
        let mouse =
            EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::POINTER_MOTION | EventMask::LEAVE_WINDOW;
        let listening = CreateWindowAux::new().event_mask(mouse);
        connection
            .create_window(0, child, self.window, 0, 0, COVER, COVER, 0, WindowClass::INPUT_ONLY, 0, &listening)?
            .check()?;
        connection
            .change_window_attributes(self.window, &ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE))?;
        Ok(connection.map_window(child)?.check()?)
    }

    /// Gives the task bar a name to group by, and a glider for an icon.
    fn introduce(&self) -> Result<(), Box<dyn Error>> {
        const SIDE: u32 = 32;
        let pixel = |index: u32| {
            let (x, y) = ((index % SIDE).wrapping_sub(3), (index / SIDE).wrapping_sub(3));
            let alive = x % 9 < 8 && y % 9 < 8 && matches!((x / 9, y / 9), (1, 0) | (2, 1) | (0..=2, 2));
            let [red, green, blue] = if alive { Colour::Yellow } else { Colour::Blue }.rgb();
            u32::from_be_bytes([0xff, red, green, blue])
        };
        let icon: Vec<u32> = [SIDE, SIDE].into_iter().chain((0..SIDE * SIDE).map(pixel)).collect();
        let property = self.connection.intern_atom(false, b"_NET_WM_ICON")?.reply()?.atom;
        self.connection.change_property32(PropMode::REPLACE, self.window, property, AtomEnum::CARDINAL, &icon)?;
        self.connection.change_property8(
            PropMode::REPLACE,
            self.window,
            AtomEnum::WM_CLASS,
            AtomEnum::STRING,
            b"egalife\0egalife\0",
        )?;
        Ok(self.connection.flush()?)
    }
}

fn translate(raw: Raw) -> Option<Signal> {
    let place = |x: i16, y: i16| Point::new(x.into(), y.into());
    Some(Signal::Mouse(match raw {
        Raw::Expose(_) => return Some(Signal::Exposed),
        Raw::ButtonPress(press) => pressed(&press, place(press.event_x, press.event_y))?,
        Raw::ButtonRelease(release) => {
            Event::Release { button: button(release.detail)?, at: place(release.event_x, release.event_y) }
        }
        Raw::MotionNotify(motion) => Event::Move(place(motion.event_x, motion.event_y)),
        Raw::LeaveNotify(leave) if leave.mode != NotifyMode::GRAB => Event::PointerLeft,
        _ => return None,
    }))
}

/// X11 reports each notch of a wheel as a press of one of the buttons 4 to 7.
fn pressed(press: &ButtonPressEvent, at: Point) -> Option<Event> {
    let shift = press.state.contains(KeyButMask::SHIFT);
    Some(match press.detail {
        wheel @ 4..=7 => {
            Event::Wheel { at, notches: if wheel % 2 == 0 { 1 } else { -1 }, sideways: shift || wheel > 5 }
        }
        number => Event::Press { button: button(number)?, at, shift },
    })
}

fn button(number: u8) -> Option<Button> {
    [Button::Left, Button::Middle, Button::Right].get(usize::from(number).checked_sub(1)?).copied()
}
