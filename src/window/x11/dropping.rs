//! Takes files that are dragged onto the window, by the XDND protocol.
//!
//! The dragging program's messages go to minifb's connection, and are relayed from there to a child window of ours.
//! The protocol's own way to redirect them, `XdndProxy`, is not followed by the Wayland compositors of GNOME and KDE.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use x11rb::NONE;
use x11rb::protocol::Event as Raw;
use x11rb::protocol::xproto::{Atom, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, Window};

use super::{X11, xlib};
use crate::window::system::Outcome;

x11rb::atom_manager! {
    Atoms: AtomCookies {
        XdndEnter, XdndPosition, XdndStatus, XdndDrop, XdndFinished, XdndSelection, XdndActionCopy,
        uri_list: b"text/uri-list",
    }
}

const VERSION: u32 = 5;

pub(super) struct DropTarget {
    x11: X11,
    /// Our window that gets the messages and the names of the files.
    receiver: Window,
    atoms: Atoms,
    /// The window from which something is being dragged.
    source: Window,
    offers_files: bool,
}

impl DropTarget {
    pub(super) fn new(x11: X11, window: &minifb::Window, receiver: Window) -> Outcome<DropTarget> {
        xlib::relay_client_messages(window, x11.server.clone(), receiver)?;
        x11.server.set_numbers(x11.window, "XdndAware", AtomEnum::ATOM, &[VERSION])?;
        let atoms = Atoms::new(&x11.server.connection)?.reply()?;
        Ok(DropTarget { x11, receiver, atoms, source: NONE, offers_files: false })
    }

    /// Returns the files, once their names have arrived.
    pub(super) fn handle(&mut self, raw: &Raw) -> Outcome<Option<Vec<PathBuf>>> {
        match raw {
            Raw::ClientMessage(message) => self.answer(message.type_, message.data.as_data32()).map(|()| None),
            Raw::SelectionNotify(notice) => {
                let paths = local_files(&self.read(notice.property).unwrap_or_default());
                let is_taken = !paths.is_empty();
                self.finish(is_taken)?;
                Ok(is_taken.then_some(paths))
            }
            _ => Ok(None),
        }
    }

    fn answer(&mut self, kind: Atom, [source, _, rest @ ..]: [u32; 5]) -> Outcome {
        let atoms = self.atoms;
        let server = &self.x11.server;
        if kind == atoms.XdndEnter {
            // The message has room for only three types, so a source that offers more lists them in a property.
            let more = server.numbers(source, "XdndTypeList")?;
            self.source = source;
            self.offers_files = rest.iter().chain(&more).any(|&kind| kind == atoms.uri_list);
        } else if kind == atoms.XdndPosition {
            self.tell(atoms.XdndStatus, [self.offers_files.into(), 0, 0, self.action(self.offers_files)])?;
        } else if kind == atoms.XdndDrop {
            let selection = atoms.XdndSelection;
            let time = rest[0];
            server.connection.convert_selection(self.receiver, selection, atoms.uri_list, selection, time)?.check()?;
        }
        Ok(())
    }

    fn read(&self, property: Atom) -> Outcome<Vec<u8>> {
        let request =
            self.x11.server.connection.get_property(true, self.receiver, property, AtomEnum::ANY, 0, 1 << 16)?;
        Ok(request.reply()?.value)
    }

    fn finish(&self, taken: bool) -> Outcome {
        self.tell(self.atoms.XdndFinished, [taken.into(), self.action(taken), 0, 0])
    }

    /// The action is always a copy, because after a move a file manager would delete the file.
    fn action(&self, taken: bool) -> Atom {
        if taken { self.atoms.XdndActionCopy } else { NONE }
    }

    fn tell(&self, kind: Atom, [a, b, c, d]: [u32; 4]) -> Outcome {
        let message = ClientMessageEvent::new(32, self.source, kind, [self.x11.window, a, b, c, d]);
        Ok(self.x11.server.connection.send_event(false, self.source, EventMask::NO_EVENT, message)?.check()?)
    }
}

fn local_files(uri_list: &[u8]) -> Vec<PathBuf> {
    uri_list.split(|byte| b"\r\n\0".contains(byte)).filter_map(local_file).collect()
}

/// Takes `file:///path`, `file://host/path` and the old `file:/path`.
fn local_file(uri: &[u8]) -> Option<PathBuf> {
    let address = uri.strip_prefix(b"file:")?;
    let path = match address.strip_prefix(b"//") {
        Some(with_host) => &with_host[with_host.iter().position(|&byte| byte == b'/')?..],
        None => address,
    };
    Some(OsString::from_vec(percent_encoding::percent_decode(path).collect()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_local_files_of_a_list_are_taken() {
        for (list, paths) in [
            ("file:///tmp/a%20gun.rle\r\nfile:///tmp/b.rle\r\n", &["/tmp/a gun.rle", "/tmp/b.rle"][..]),
            ("# a comment\r\nfile://desk/%D0%B3.rle", &["/г.rle"]),
            ("file:/tmp/old.rle\0", &["/tmp/old.rle"]),
            ("https://example.org/gun.rle\r\n", &[]),
            ("file://", &[]),
        ] {
            assert_eq!(local_files(list.as_bytes()), Vec::from_iter(paths.iter().map(PathBuf::from)), "{list}");
        }
    }
}
