//! Drags files onto a window by the XDND protocol, as a Wayland compositor does: without regard for `XdndProxy`.

use std::error::Error;
use std::path::PathBuf;

use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, SelectionRequestEvent, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::wait_for;

type Outcome = Result<(), Box<dyn Error>>;

x11rb::atom_manager! {
    Atoms: AtomCookies {
        XdndEnter, XdndPosition, XdndStatus, XdndDrop, XdndFinished, XdndSelection, XdndActionCopy,
        uri_list: b"text/uri-list",
    }
}

struct Drag {
    connection: RustConnection,
    source: Window,
    target: Window,
    uri_list: String,
}

/// Drops the files in the middle of the display, where the target must be.
pub fn drop_files(display: &str, target: Window, paths: &[PathBuf]) -> Outcome {
    const VERSION: u32 = 5;
    let (connection, screen) = x11rb::connect(Some(display))?;
    let screen = connection.setup().roots[screen].clone();
    let atoms = Atoms::new(&connection)?.reply()?;
    let source = connection.generate_id()?;
    let plain = CreateWindowAux::new();
    connection.create_window(0, source, screen.root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &plain)?;
    connection.set_selection_owner(source, atoms.XdndSelection, CURRENT_TIME)?;
    let uri_list = paths.iter().map(|path| format!("file://{}\r\n", path.display())).collect();
    let drag = Drag { connection, source, target, uri_list };

    let middle = u32::from(screen.width_in_pixels / 2) << 16 | u32::from(screen.height_in_pixels / 2);
    drag.tell(atoms.XdndEnter, [VERSION << 24, atoms.uri_list, 0, 0])?;
    drag.tell(atoms.XdndPosition, [0, middle, CURRENT_TIME, atoms.XdndActionCopy])?;
    drag.serve_until(atoms.XdndStatus);
    drag.tell(atoms.XdndDrop, [0, CURRENT_TIME, 0, 0])?;
    drag.serve_until(atoms.XdndFinished);
    Ok(())
}

impl Drag {
    fn tell(&self, kind: Atom, [a, b, c, d]: [u32; 4]) -> Outcome {
        let message = ClientMessageEvent::new(32, self.target, kind, [self.source, a, b, c, d]);
        Ok(self.connection.send_event(false, self.target, EventMask::NO_EVENT, message)?.check()?)
    }

    /// Gives the names of the files to whoever asks, until this answer comes.
    fn serve_until(&self, answer: Atom) {
        wait_for("an answer to the drag", || match self.connection.poll_for_event().unwrap()? {
            Event::ClientMessage(message) => (message.type_ == answer).then_some(()),
            Event::SelectionRequest(request) => {
                self.give_names(request).unwrap();
                None
            }
            _ => None,
        });
    }

    fn give_names(&self, request: SelectionRequestEvent) -> Outcome {
        let SelectionRequestEvent { time, requestor, selection, target, property, .. } = request;
        self.connection.change_property8(PropMode::REPLACE, requestor, property, target, self.uri_list.as_bytes())?;
        let response_type = SELECTION_NOTIFY_EVENT;
        let notice = SelectionNotifyEvent { response_type, sequence: 0, time, requestor, selection, target, property };
        Ok(self.connection.send_event(false, requestor, EventMask::NO_EVENT, notice)?.check()?)
    }
}
