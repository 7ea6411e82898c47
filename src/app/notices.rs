//! Telling the user things: in the status bar if they fit, and otherwise in a dialog.

use super::dialogs::{Question, Text};
use super::messages::sentence;
use super::work::Notice;
use super::{App, Effect, screen};
use crate::text::counted;
use crate::world::Board;

impl App {
    pub(super) fn tell(&mut self, notice: Option<Notice>) {
        match notice {
            Some(Notice::Confirmation(text)) => self.messages.say(text),
            Some(Notice::News(text)) => self.warn_of(&[text]),
            Some(Notice::Aside(text)) if !self.dialogs.is_open() => self.messages.announce(text),
            Some(Notice::Error(error)) => self.complain(&error),
            Some(Notice::PasteOverhangs(lost)) => self.open_dialog(past_the_edge(lost, self.world().board)),
            Some(Notice::TextWanted) => Text::open(self),
            Some(Notice::Aside(_)) | None => {}
        }
    }

    /// Passes on the notes of a reader or a writer.
    pub(super) fn warn_of(&mut self, notes: &[String]) {
        match notes {
            [] => {}
            [note] if screen::fits_status_bar(note) => self.messages.announce(note),
            _ => {
                let lines: Vec<String> = notes.iter().map(|note| sentence(note)).collect();
                self.open_dialog(Question::new("Note", lines.join("\n")));
            }
        }
    }

    /// An error that must not be missed.
    pub(super) fn alert(&mut self, error: &str) {
        self.open_dialog(Question::new("Error", sentence(error)));
        self.messages.announce(error);
        self.beep();
    }

    pub(super) fn complain(&mut self, error: &str) {
        if !screen::fits_status_bar(error) {
            return self.alert(error);
        }
        self.messages.announce(error);
        self.beep();
    }

    /// Rings the terminal's bell and flashes the bar, unless that is turned off.
    pub(super) fn beep(&mut self) {
        if self.preferences.settings.beep {
            self.effects.push(Effect::Beep);
            self.messages.flash();
        }
    }
}

/// The paste floats on if the answer is Cancel.
fn past_the_edge(lost: u128, board: Board) -> Question {
    let drop_on = |board: Board| {
        move |app: &mut App| {
            let notice = app.work.drop_paste_on(board);
            app.tell(notice);
        }
    };
    Question::new("Past the Edge", format!("{} would fall off the board.", counted(lost, "cell")))
        .answer("Make Board &Infinite", drop_on(Board::INFINITE))
        .answer("Cut &Off", drop_on(board))
}
