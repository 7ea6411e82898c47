//! Telling the user things.

use std::time::Duration;

use super::status::ROOM;
use crate::app::dialogs::Question;
use crate::app::{App, Effect};
use crate::paint::text_width;
use crate::text::printable;

pub(in crate::app) struct Message {
    pub(super) text: String,
    until: Duration,
    /// The bar is red until then.
    pub(super) flash_until: Option<Duration>,
}

const BRIEF: Duration = Duration::from_secs(5);
const LASTING: Duration = Duration::from_secs(12);
const FLASH: Duration = Duration::from_millis(200);

impl App {
    /// Confirms what the user did.
    pub(in crate::app) fn say(&mut self, text: impl AsRef<str>) {
        self.show_message(text.as_ref(), BRIEF);
    }

    /// Tells what the user could not know.
    pub(in crate::app) fn announce(&mut self, text: impl AsRef<str>) {
        self.show_message(text.as_ref(), LASTING);
    }

    /// Passes on the notes of a reader or a writer, in a dialog if the bar is too short for them.
    pub(in crate::app) fn warn_of(&mut self, notes: &[String]) {
        match notes {
            [] => {}
            [note] if text_width(note) <= ROOM => self.announce(note),
            _ => self.open_dialog(Question::new(
                "Note",
                notes.iter().map(|note| sentence(note)).collect::<Vec<_>>().join("\n"),
            )),
        }
    }

    /// An error that must not be missed, or is too long for the bar.
    pub(in crate::app) fn alert(&mut self, error: &str) {
        self.open_dialog(Question::new("Error", sentence(error)));
        self.flag(error);
    }

    pub(in crate::app) fn complain(&mut self, error: &str) {
        if text_width(error) > ROOM { self.alert(error) } else { self.flag(error) }
    }

    fn flag(&mut self, error: &str) {
        self.last_error = Some(error.into());
        self.announce(error);
        self.beep();
    }

    /// Rings the terminal's bell and flashes the bar, unless that is turned off.
    pub(in crate::app) fn beep(&mut self) {
        if self.settings.beep {
            self.effects.push(Effect::Beep);
            let until = self.now + FLASH;
            self.message.get_or_insert(Message { text: String::new(), until, flash_until: None }).flash_until =
                Some(until);
        }
    }

    pub(in crate::app) fn update_message(&mut self) {
        let now = self.now;
        let flash_over = self.message.as_mut().and_then(|message| message.flash_until.take_if(|until| now >= *until));
        let expired = self.message.take_if(|message| now >= message.until);
        let report = self.report();
        if flash_over.is_some() || expired.is_some() || report != self.last_report {
            self.last_report = report;
            self.redraw();
        }
    }

    fn show_message(&mut self, text: &str, time: Duration) {
        self.message = Some(Message { text: sentence(text), until: self.now + time, flash_until: None });
        self.redraw();
    }
}

/// Errors and notes are worded to follow a colon. A file's name at the start keeps its case.
pub(in crate::app) fn sentence(text: &str) -> String {
    let mut text = printable(text);
    let first_word = text.split([' ', ',']).next().unwrap_or_default();
    if !first_word.is_empty() && first_word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        text[..1].make_ascii_uppercase();
    }
    text
}
