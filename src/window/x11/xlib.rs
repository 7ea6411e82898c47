//! What can only be told to Xlib, through which minifb has its own connection.

use std::ffi::{CStr, c_int};
use std::sync::{Arc, Mutex, PoisonError};

use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use x11_dl::xlib::{ClientMessage, Display, XEvent, Xlib, xEvent};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{CLIENT_MESSAGE_EVENT, ClientMessageEvent, ConnectionExt, EventMask, Window};
use x11rb::x11_utils::TryParse;

use super::Server;
use crate::window::system::Outcome;

/// Turns off input methods, because Xlib crashes on one that is named but not running, and sets the locale by which
/// Xlib composes dead keys.
///
/// # Safety
/// No other thread may be running, because the environment and the locale have no lock.
pub(in crate::window) unsafe fn prepare_typing() {
    const THE_USERS: &CStr = c"";
    // SAFETY: the caller's promise.
    unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
    // minifb reports a missing Xlib.
    let Ok(xlib) = Xlib::open() else { return };
    // The locale C composes only Latin-1, so it comes last. In a locale that Xlib does not know, no window opens.
    for locale in [THE_USERS, c"C.UTF-8", c"C"] {
        // SAFETY: the caller's promise. A name that `setlocale` returns lasts until its next call.
        unsafe {
            let name = libc::setlocale(libc::LC_CTYPE, locale.as_ptr());
            if !name.is_null() && CStr::from_ptr(name) != c"C" && (xlib.XSupportsLocale)() != 0 {
                return;
            }
        }
    }
}

/// Makes Xlib's form of an event from the 32 bytes that the server sent.
type Converter = unsafe extern "C" fn(*mut Display, *mut XEvent, *mut xEvent) -> c_int;

struct Relay {
    server: Arc<Server>,
    receiver: Window,
    xlibs_converter: Converter,
}

/// That of the newest window. It is a static because Xlib gives a converter no data of its own.
static RELAY: Mutex<Option<Relay>> = Mutex::new(None);

/// Has a copy of each client message for minifb's window sent to `receiver`. The server gives such messages only to
/// the connection that made the window, and minifb drops them.
pub(super) fn relay_client_messages(window: &minifb::Window, server: Arc<Server>, receiver: Window) -> Outcome {
    let RawDisplayHandle::Xlib(handle) = window.display_handle().map_err(|_| "no display")?.as_raw() else {
        return Err("not an Xlib display".into());
    };
    let display = handle.display.ok_or("no display")?.as_ptr().cast();
    let xlib = Xlib::open()?;
    // SAFETY: the display is open as long as its window, and only this thread reads events from it.
    let replaced = unsafe { (xlib.XESetWireToEvent)(display, ClientMessage, Some(relay_and_convert)) };
    let relay = replaced.map(|xlibs_converter| Relay { server, receiver, xlibs_converter });
    *RELAY.lock().unwrap_or_else(PoisonError::into_inner) = relay;
    Ok(())
}

/// Xlib calls this with its display locked, so the copy goes through our own connection.
unsafe extern "C" fn relay_and_convert(display: *mut Display, event: *mut XEvent, wire: *mut xEvent) -> c_int {
    const DISCARD: c_int = 0;
    let relay = RELAY.lock().unwrap_or_else(PoisonError::into_inner);
    let Some(relay) = relay.as_ref() else { return DISCARD };
    // SAFETY: Xlib passes the event's 32 bytes.
    let bytes = unsafe { wire.cast::<[u8; 32]>().read() };
    // A copy that cannot be sent costs only a dropped file.
    relay.send(&bytes).ok();
    // SAFETY: these are the arguments that Xlib would have given to its own converter.
    unsafe { (relay.xlibs_converter)(display, event, wire) }
}

impl Relay {
    fn send(&self, bytes: &[u8]) -> Outcome {
        let (message, _) = ClientMessageEvent::try_parse(bytes)?;
        let message = ClientMessageEvent { response_type: CLIENT_MESSAGE_EVENT, ..message };
        self.server.connection.send_event(false, self.receiver, EventMask::NO_EVENT, message)?;
        Ok(self.server.connection.flush()?)
    }
}
