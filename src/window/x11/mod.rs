//! X11, by a connection of our own beside minifb's.

mod desktop;
mod dropping;
mod mouse;
mod shared_memory;
mod xlib;

use std::sync::Arc;
use std::sync::mpsc::Sender;

use x11rb::connection::Connection;
use x11rb::properties::WmSizeHints;
use x11rb::protocol::Event as Raw;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ConfigureWindowAux, ConnectionExt, EventMask, KeyButMask, PropMode,
    Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::input::Input;
use super::keyboard::Modifiers;
use super::pixel_layout::PixelLayout;
use super::system::{Outcome, System, end_on_interrupt};
use super::{NoWindow, Signal};
use crate::paint::Size;
use crate::ui::Event;
use dropping::DropTarget;
pub(super) use shared_memory::SharedPicture;
pub(super) use xlib::prepare_typing;

#[derive(Clone)]
pub(super) struct X11 {
    server: Arc<Server>,
    /// The window that minifb made.
    window: Window,
}

struct Server {
    connection: RustConnection,
    screen: usize,
}

impl System for X11 {
    fn end_on_request(signals: Sender<Signal>) {
        end_on_interrupt(signals);
    }

    fn pixel_layout() -> Result<PixelLayout, NoWindow> {
        match Server::connect() {
            Ok(server) => desktop::pixel_layout(&server),
            // Xlib may know a way to the display that x11rb does not, and minifb reports it if there is none.
            Err(_) => Ok(PixelLayout::default()),
        }
    }

    fn room() -> Option<Size> {
        desktop::room(&Server::connect().ok()?).ok()
    }

    fn attach(window: &minifb::Window, _: Sender<Input>, signals: Sender<Signal>) -> Outcome<X11> {
        let x11 = X11 { server: Arc::new(Server::connect()?), window: window.get_window_handle().addr().try_into()? };
        let exposure = ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE);
        x11.server.connection.change_window_attributes(x11.window, &exposure)?;
        let target = DropTarget::new(x11.clone(), window, mouse::cover(&x11)?)?;
        desktop::introduce(&x11)?;
        let server = x11.server.clone();
        std::thread::Builder::new().spawn(move || listen(&server, target, &signals))?;
        Ok(x11)
    }

    fn set_least_size(&self, size: Size) {
        let hints = WmSizeHints { min_size: Some((size.width, size.height)), ..WmSizeHints::default() };
        // If the hint cannot be sent, a window that is too small shows the top left of the screen.
        hints.set_normal_hints(&self.server.connection, self.window).map(|request| request.check()).ok();
    }

    fn resize(&self, size: Size) -> bool {
        let size = ConfigureWindowAux::new().width(size.width as u32).height(size.height as u32);
        self.server.connection.configure_window(self.window, &size).is_ok_and(|request| request.check().is_ok())
    }

    fn set_full_screen(&self, is_on: bool) {
        // If the request cannot be sent, the board fills only the window.
        desktop::ask_for_full_screen(self, is_on).ok();
    }

    fn modifiers(&self) -> Option<Modifiers> {
        let mask = self.server.connection.query_pointer(self.window).ok()?.reply().ok()?.mask;
        let [shift, ctrl, alt, logo] =
            [KeyButMask::SHIFT, KeyButMask::CONTROL, KeyButMask::MOD1, KeyButMask::MOD4].map(|bit| mask.contains(bit));
        Some(Modifiers { shift, ctrl, alt, logo })
    }
}

/// Returns when the connection or the window's loop has ended.
fn listen(server: &Server, mut target: DropTarget, signals: &Sender<Signal>) {
    while let Ok(raw) = server.connection.wait_for_event() {
        if let Some(signal) = signal_for(&raw, &mut target)
            && signals.send(signal).is_err()
        {
            return;
        }
    }
}

fn signal_for(raw: &Raw, target: &mut DropTarget) -> Option<Signal> {
    match raw {
        Raw::Expose(_) => Some(Signal::Exposed),
        Raw::ClientMessage(_) | Raw::SelectionNotify(_) => {
            let paths = target.handle(raw).ok()??;
            Some(Signal::Input(Input::Event(Event::Dropped(paths))))
        }
        _ => mouse::input(raw).map(Signal::Input),
    }
}

impl Server {
    fn connect() -> Outcome<Server> {
        let (connection, screen) = x11rb::connect(None)?;
        Ok(Server { connection, screen })
    }

    fn root(&self) -> Window {
        self.connection.setup().roots[self.screen].root
    }

    fn atom(&self, name: &str) -> Outcome<Atom> {
        Ok(self.connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }

    /// Empty if the window has no such property.
    fn numbers(&self, window: Window, property: &str) -> Outcome<Vec<u32>> {
        let reply =
            self.connection.get_property(false, window, self.atom(property)?, AtomEnum::ANY, 0, 1024)?.reply()?;
        Ok(reply.value32().into_iter().flatten().collect())
    }

    fn set_numbers(&self, window: Window, property: &str, kind: AtomEnum, numbers: &[u32]) -> Outcome {
        Ok(self
            .connection
            .change_property32(PropMode::REPLACE, window, self.atom(property)?, kind, numbers)?
            .check()?)
    }
}
