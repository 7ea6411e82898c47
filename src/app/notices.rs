//! Telling the user things: in the status bar if they fit, and otherwise in a dialog.

use super::action::Action;
use super::dialogs::{EditLabel, QuestionDialog, Text};
use super::layout::Layout;
use super::messages::{FollowUp, Messages, file_name, sentence};
use super::work::Notice;
use crate::text::counted;
use crate::world::Board;

pub(super) fn tell(notice: Notice, messages: &mut Messages, has_dialog: bool) -> Action {
    match notice {
        Notice::Confirmation(text) => messages.say(text),
        Notice::Saved(what, folder) => {
            messages.announce_with(&format!("Saved {what} in {}", file_name(&folder)), FollowUp::ShowFolder(folder))
        }
        Notice::Aside(_) if has_dialog => {}
        Notice::Aside(text) => messages.announce(text),
        Notice::News(text) => return pass_on(&[text], messages),
        Notice::Notes(notes) => return pass_on(&notes, messages),
        Notice::Error(error) if Layout::fits_status_bar(&error) => {
            messages.announce(error);
            return Action::Beep;
        }
        Notice::Error(error) | Notice::Alert(error) => {
            return Action::dialog(QuestionDialog::new("Error", sentence(&error))).then(Action::Beep);
        }
        Notice::PasteOverhangs(lost) => return Action::dialog(past_the_edge(lost)),
        Notice::NoKnownPast(reason) => messages.announce_with(&reason, FollowUp::FindParent),
        Notice::LabelClicked(label) => return Action::dialog(EditLabel::new(label)),
        Notice::TextWanted => return Action::ask(Text::open),
    }
    Action::Nothing
}

fn pass_on(notes: &[String], messages: &mut Messages) -> Action {
    match notes {
        [] => {}
        [note] if Layout::fits_status_bar(note) => messages.announce(note),
        _ => {
            let lines: Vec<String> = notes.iter().map(|note| sentence(note)).collect();
            return Action::dialog(QuestionDialog::new("Note", lines.join("\n")));
        }
    }
    Action::Nothing
}

/// The paste floats on if the answer is Cancel.
fn past_the_edge(lost: u128) -> QuestionDialog {
    QuestionDialog::new("Past the Edge", format!("{} would fall off the board.", counted(lost, "cell")))
        .answer("Make Board &Infinite", Action::work(|work| work.drop_paste_on(Board::INFINITE)))
        .answer("Cut &Off", Action::work(|work| work.drop_paste_on(work.world().board)))
}
