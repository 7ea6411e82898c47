//! Leaving only once the work is safe: in its recovery files, or else wherever the user or the host can put it.

use std::path::PathBuf;

use super::dialogs::Question;
use super::effects::Task;
use super::{App, Effect, JobKind, files};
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

const TITLE: &str = "Quit";

impl App {
    /// Quitting again, over the question that the first try raised, takes no for an answer.
    pub(crate) fn quit(&mut self, asking: Asking) {
        if matches!(self.exit, Exit::Staying | Exit::Writing(_)) {
            self.recovery.hurry();
            self.exit = Exit::Writing(if self.dialogs.title() == Some(TITLE) { Asking::Impossible } else { asking });
        }
    }

    pub(crate) fn is_quitting(&self) -> bool {
        !matches!(self.exit, Exit::Staying)
    }

    /// Once the app has quit: a note for the terminal, or the reason why work was lost.
    pub(crate) fn exit_status(&self) -> Option<&Result<Option<String>, String>> {
        if let Exit::Done(status) = &self.exit { Some(status) } else { None }
    }

    /// A save that fails keeps the window open to say so, if anybody is there to read it.
    pub(super) fn fail_save(&mut self, error: &str) {
        match self.exit {
            Exit::Writing(Asking::Impossible) => self.effects.push(Effect::Report(error.into())),
            Exit::Writing(Asking::Possible) => self.exit = Exit::Staying,
            _ => {}
        }
        self.alert(error);
    }

    pub(super) fn continue_quitting(&mut self) {
        match self.exit {
            Exit::Writing(asking) if !self.jobs.has(JobKind::SavesWork) => match self.recovery.outcome() {
                Some(Ok(())) => self.leave(Ok(None)),
                Some(Err(failure)) if asking == Asking::Possible => self.ask_before_quitting(&failure),
                Some(Err(_)) => self.rescue(asking),
                None => {}
            },
            Exit::Rescuing(asking, ref task) => {
                task.outcome().into_iter().for_each(|paths| self.end_rescue(asking, paths))
            }
            _ => {}
        }
    }

    fn ask_before_quitting(&mut self, failure: &str) {
        self.exit = Exit::Staying;
        let question = Question::new(TITLE, format!("Your work is not saved, and cannot be kept for you: {failure}"))
            .answer("&Save...", files::save_as)
            .answer("Keep &Elsewhere", |app| app.rescue(Asking::Possible))
            .answer("&Quit Anyway", |app| app.leave(Ok(None)));
        self.open_dialog(question);
    }

    fn rescue(&mut self, asking: Asking) {
        self.exit = Exit::Rescuing(asking, self.effects.ask(|reply| Effect::Rescue(self.recovery.unwritten(), reply)));
    }

    fn end_rescue(&mut self, asking: Asking, paths: Result<Vec<PathBuf>, String>) {
        let name = |path: &PathBuf| printable(&path.to_string_lossy());
        let words =
            paths.map(|paths| format!("unsaved work is in {}", Vec::from_iter(paths.iter().map(name)).join(" and ")));
        self.exit = Exit::Staying;
        match (words.map_err(|error| format!("unsaved work could not be kept anywhere: {error}")), asking) {
            (words, Asking::Impossible) => self.leave(words.map(Some)),
            (Err(error), Asking::Possible) => self.alert(&error),
            (Ok(words), Asking::Possible) => {
                let question = Question::new("Kept", format!("Your {words}"));
                self.open_dialog(question.answer("&Quit", |app| app.leave(Ok(Some(words)))));
            }
        }
    }

    fn leave(&mut self, status: Result<Option<String>, String>) {
        self.jobs.cancel_all(|kind| kind != JobKind::SavesWork);
        self.exit = Exit::Done(status);
    }
}
