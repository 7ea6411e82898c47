//! Leaving only once the work is safe: in its recovery files, or else wherever the user or the host can put it.

use std::path::PathBuf;

use super::action::{Action, QuitStep};
use super::dialogs::QuestionDialog;
use super::effects::{Effect, Effects, Task};
use super::files;
use super::recovery::Recovery;
use super::work::Notice;
use crate::text::printable;

/// How far the program is on its way out.
#[derive(Default)]
pub(super) enum Exit {
    #[default]
    Staying,
    /// Saves and recovery files are being written.
    Writing(Asking),
    Rescuing(Asking, Task<Vec<PathBuf>>),
    /// With a note for the terminal, or the reason why work was lost.
    Done(Result<Option<String>, String>),
}

/// Whether the user can be asked what to do with work that cannot be kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Asking {
    Possible,
    Impossible,
}

impl Exit {
    /// The title of the question that is asked when work cannot be kept.
    pub(super) const QUESTION: &str = "Quit";

    pub(super) fn is_under_way(&self) -> bool {
        !matches!(self, Exit::Staying)
    }

    pub(super) fn begin(&mut self, asking: Asking, recovery: &mut Recovery) {
        if matches!(self, Exit::Staying | Exit::Writing(_)) {
            recovery.hurry();
            *self = Exit::Writing(asking);
        }
    }

    /// A save that fails keeps the window open to say so, if anybody is there to read it.
    pub(super) fn fail_save(&mut self, error: String, effects: &mut Effects) -> Action {
        match self {
            Exit::Writing(Asking::Impossible) => effects.push(Effect::Report(error.clone())),
            Exit::Writing(Asking::Possible) => *self = Exit::Staying,
            _ => {}
        }
        Notice::Alert(error).into()
    }

    /// Goes on as far as the writing allows. Returns what there is to ask or tell.
    pub(super) fn update(&mut self, is_saving: bool, recovery: &mut Recovery, effects: &mut Effects) -> Option<Action> {
        match *self {
            Exit::Writing(asking) if !is_saving => {
                recovery.keep_hurrying();
                match recovery.outcome()? {
                    Ok(()) => *self = Exit::Done(Ok(None)),
                    Err(failure) if asking == Asking::Possible => return Some(self.ask_what_to_do(&failure)),
                    Err(_) => self.rescue(asking, recovery, effects),
                }
                None
            }
            Exit::Rescuing(asking, ref task) => {
                let paths = task.outcome()?;
                self.end_rescue(asking, paths)
            }
            _ => None,
        }
    }

    fn ask_what_to_do(&mut self, failure: &str) -> Action {
        *self = Exit::Staying;
        let text = format!("Your work is not saved, and cannot be kept for you: {failure}");
        let question = QuestionDialog::new(Exit::QUESTION, text)
            .answer("&Save...", Action::ask(files::save_as))
            .answer("Keep &Elsewhere", Action::Quit(QuitStep::KeepElsewhere))
            .answer("&Quit Anyway", Action::Quit(QuitStep::Leave(None)));
        Action::dialog(question)
    }

    pub(super) fn rescue(&mut self, asking: Asking, recovery: &Recovery, effects: &mut Effects) {
        *self = Exit::Rescuing(asking, effects.ask(|reply| Effect::Rescue(recovery.unwritten(), reply)));
    }

    fn end_rescue(&mut self, asking: Asking, paths: Result<Vec<PathBuf>, String>) -> Option<Action> {
        let words = match paths {
            Ok(paths) => {
                let names: Vec<String> = paths.iter().map(|path| printable(&path.to_string_lossy())).collect();
                Ok(format!("unsaved work is in {}", names.join(" and ")))
            }
            Err(error) => Err(format!("unsaved work could not be kept anywhere: {error}")),
        };
        if asking == Asking::Impossible {
            *self = Exit::Done(words.map(Some));
            return None;
        }
        *self = Exit::Staying;
        Some(match words {
            Ok(words) => {
                let question = QuestionDialog::new("Kept", format!("Your {words}"));
                Action::dialog(question.answer("&Quit", Action::Quit(QuitStep::Leave(Some(words)))))
            }
            Err(error) => Notice::Alert(error).into(),
        })
    }
}
