//! Offers a text on X11's clipboard.
//!
//! arboard offers only UTF-8, but Golly and other wxWidgets programs look for `STRING`.

use std::borrow::Cow;
use std::error::Error;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ConnectionExt, CreateWindowAux, EventMask, PropMode, SELECTION_NOTIFY_EVENT, SelectionNotifyEvent,
    SelectionRequestEvent, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

x11rb::atom_manager! {
    Atoms: AtomCookies {
        CLIPBOARD, CLIPBOARD_MANAGER, SAVE_TARGETS, TARGETS, MULTIPLE, UTF8_STRING, STRING, TEXT,
        PLAIN_UTF8: b"text/plain;charset=utf-8",
        PLAIN_UTF8_IN_CAPITALS: b"text/plain;charset=UTF-8",
    }
}

/// The longest that a clipboard manager may hold up the program's end.
const HANDOVER: Duration = Duration::from_secs(1);

/// A text that other programs can paste until one of them copies. Dropping it hands it to a clipboard manager.
pub(super) struct Offer {
    owner: Arc<Owner>,
    /// Hangs up when the thread that answers has ended.
    ended: Receiver<()>,
}

struct Owner {
    connection: RustConnection,
    window: Window,
    atoms: Atoms,
    text: String,
}

impl Offer {
    pub(super) fn new(text: String) -> Outcome<Offer> {
        let owner = Arc::new(Owner::claim(text)?);
        let server = owner.clone();
        let (serving, ended) = channel();
        std::thread::Builder::new().spawn(move || {
            server.serve();
            drop(serving);
        })?;
        Ok(Offer { owner, ended })
    }
}

impl Drop for Offer {
    fn drop(&mut self) {
        if self.owner.ask_manager_to_save().unwrap_or(false) {
            self.ended.recv_timeout(HANDOVER).ok();
        }
    }
}

impl Owner {
    fn claim(text: String) -> Outcome<Owner> {
        let (connection, screen) = x11rb::connect(None)?;
        let window = connection.generate_id()?;
        let root = connection.setup().roots[screen].root;
        let atoms = Atoms::new(&connection)?.reply()?;
        connection.create_window(
            0,
            window,
            root,
            0,
            0,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &CreateWindowAux::new(),
        )?;
        connection.set_selection_owner(window, atoms.CLIPBOARD, CURRENT_TIME)?.check()?;
        Ok(Owner { connection, window, atoms, text })
    }

    /// Returns whether there was anything to save. With no manager the server itself answers at once.
    fn ask_manager_to_save(&self) -> Outcome<bool> {
        let Owner { connection, window, atoms, .. } = self;
        if connection.get_selection_owner(atoms.CLIPBOARD)?.reply()?.owner != *window {
            return Ok(false);
        }
        connection
            .convert_selection(*window, atoms.CLIPBOARD_MANAGER, atoms.SAVE_TARGETS, NONE, CURRENT_TIME)?
            .check()?;
        Ok(true)
    }

    /// Answers requests until the clipboard has another owner, or the manager has replied.
    fn serve(&self) {
        while let Ok(event) = self.connection.wait_for_event() {
            match event {
                Event::SelectionRequest(request) => _ = self.answer(&request),
                Event::SelectionClear(_) | Event::SelectionNotify(_) => return,
                _ => {}
            }
        }
    }

    fn answer(&self, request: &SelectionRequestEvent) -> Outcome {
        let &SelectionRequestEvent { time, requestor, selection, target, property, .. } = request;
        // The oldest clients name no property, and expect the target's.
        let property = if property == NONE { target } else { property };
        let delivered = if target == self.atoms.MULTIPLE {
            self.deliver_several(requestor, property)
        } else {
            self.deliver(requestor, target, property)
        };
        let response_type = SELECTION_NOTIFY_EVENT;
        let property = delivered.map_or(NONE, |()| property);
        let notice = SelectionNotifyEvent { response_type, sequence: 0, time, requestor, selection, target, property };
        Ok(self.connection.send_event(false, requestor, EventMask::NO_EVENT, notice)?.check()?)
    }

    /// Some clipboard managers ask for everything at once, in pairs of a target and a property.
    fn deliver_several(&self, requestor: Window, list: Atom) -> Outcome {
        let asked = self.connection.get_property(false, requestor, list, AtomEnum::ANY, 0, 1024)?.reply()?;
        let mut pairs: Vec<Atom> = asked.value32().ok_or("no list of targets")?.collect();
        for [target, property] in pairs.as_chunks_mut().0 {
            if self.deliver(requestor, *target, *property).is_err() {
                *property = NONE;
            }
        }
        Ok(self.connection.change_property32(PropMode::REPLACE, requestor, list, asked.type_, &pairs)?.check()?)
    }

    fn deliver(&self, requestor: Window, target: Atom, property: Atom) -> Outcome {
        let Owner { connection, atoms, .. } = self;
        let written = if target == atoms.TARGETS {
            let lists = [atoms.TARGETS, atoms.MULTIPLE, atoms.SAVE_TARGETS];
            let targets = [&self.utf8_targets()[..], &[atoms.STRING, atoms.TEXT], &lists].concat();
            connection.change_property32(PropMode::REPLACE, requestor, property, AtomEnum::ATOM, &targets)?
        } else {
            let (encoding, bytes) = self.encoded_for(target).ok_or("no such target")?;
            connection.change_property8(PropMode::REPLACE, requestor, property, encoding, &bytes)?
        };
        Ok(written.check()?)
    }

    fn utf8_targets(&self) -> [Atom; 3] {
        [self.atoms.UTF8_STRING, self.atoms.PLAIN_UTF8, self.atoms.PLAIN_UTF8_IN_CAPITALS]
    }

    /// `STRING` is Latin-1, and `TEXT` leaves the encoding to the owner.
    fn encoded_for(&self, target: Atom) -> Option<(Atom, Cow<'_, [u8]>)> {
        let atoms = &self.atoms;
        let utf8 = Cow::from(self.text.as_bytes());
        if target == atoms.STRING {
            Some((target, self.text.chars().map(|character| character.try_into().unwrap_or(b'?')).collect()))
        } else if target == atoms.TEXT {
            Some((if self.text.is_ascii() { atoms.STRING } else { atoms.UTF8_STRING }, utf8))
        } else {
            self.utf8_targets().contains(&target).then_some((target, utf8))
        }
    }
}
