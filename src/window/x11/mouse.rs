//! The mouse as events.
//!
//! minifb only polls the buttons, and so misses quick clicks. An invisible child laid over its window gets every
//! press with its place and modifiers. Keys still reach minifb.

use x11rb::connection::Connection;
use x11rb::protocol::Event as Raw;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, EventMask, KeyButMask, NotifyMode, Window, WindowClass};

use super::X11;
use crate::paint::Point;
use crate::ui::{Button, Event};
use crate::window::input::{BUTTONS, Input, PointerAction};
use crate::window::system::Outcome;

/// The child is clipped by its parent, so at this size it covers any window without being resized.
const COVER: u16 = 0x7fff;

/// Lays the child over the window, and returns it.
pub(super) fn cover(x11: &X11) -> Outcome<Window> {
    let connection = &x11.server.connection;
    let child = connection.generate_id()?;
    let mouse =
        EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::POINTER_MOTION | EventMask::LEAVE_WINDOW;
    let listening = CreateWindowAux::new().event_mask(mouse);
    connection.create_window(0, child, x11.window, 0, 0, COVER, COVER, 0, WindowClass::INPUT_ONLY, 0, &listening)?;
    connection.map_window(child)?.check()?;
    Ok(child)
}

pub(super) fn input(raw: &Raw) -> Option<Input> {
    let (x, y, state, action) = match raw {
        Raw::ButtonPress(press) => (press.event_x, press.event_y, press.state, pressed(press.detail)?),
        Raw::ButtonRelease(up) => (up.event_x, up.event_y, up.state, PointerAction::Release(button(up.detail)?)),
        Raw::MotionNotify(motion) => (motion.event_x, motion.event_y, motion.state, PointerAction::Move),
        Raw::LeaveNotify(leave) if leave.mode != NotifyMode::GRAB => return Some(Input::Event(Event::PointerLeft)),
        _ => return None,
    };
    Some(Input::Mouse { at: Point::new(x.into(), y.into()), shift: state.contains(KeyButMask::SHIFT), action })
}

/// X11 reports each notch of a wheel as a press of one of the buttons 4 to 7.
fn pressed(number: u8) -> Option<PointerAction> {
    let notch = if number.is_multiple_of(2) { 1.0 } else { -1.0 };
    match number {
        4 | 5 => Some(PointerAction::Scroll { left: 0.0, up: notch }),
        6 | 7 => Some(PointerAction::Scroll { left: notch, up: 0.0 }),
        _ => button(number).map(PointerAction::Press),
    }
}

fn button(number: u8) -> Option<Button> {
    BUTTONS.get(usize::from(number).checked_sub(1)?).copied()
}
