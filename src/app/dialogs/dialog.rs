//! What every dialog is, and what it may see and do.

use std::any::Any;
use std::time::Duration;

use crate::app::effects::Effects;
use crate::app::settings::Preferences;
use crate::app::work::Work;
use crate::app::{Action, App};
use crate::paint::{Look, Size};
use crate::ui::Form;

/// A dialog may look at the work and start jobs, but changes the work only by its [`Answer`].
pub(crate) struct Context<'a> {
    pub(crate) work: &'a Work,
    pub(crate) preferences: &'a Preferences,
    pub(crate) effects: &'a mut Effects,
    pub(crate) now: Duration,
}

impl Context<'_> {
    pub(super) fn look(&self) -> Look {
        self.preferences.look(self.work.view.shows_why())
    }
}

pub(crate) trait Dialog: Any {
    fn outline(&self) -> Outline;

    /// Names the widgets in order, for an event or for a picture.
    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer>;

    /// Takes in what the dialog's jobs have finished.
    fn update(&mut self, _context: &mut Context<'_>) -> Option<Answer> {
        None
    }

    /// What Ctrl+C copies, in a dialog that has no text field.
    fn report(&self) -> Option<String> {
        None
    }

    /// What Esc does.
    fn escape(&mut self) -> Answer {
        Answer::Close
    }

    /// Whether the next event should wait a moment for a job.
    fn awaits_a_result(&self) -> bool {
        false
    }

    /// Stops the jobs of a dialog that closes, and returns whether it wants to be kept as it is for next time.
    fn put_away(&mut self) -> bool {
        false
    }
}

/// What is known of a dialog from outside.
pub(crate) struct Outline {
    pub(super) title: &'static str,
    pub(super) inside: Size,
    /// For the status bar.
    pub(super) hint: &'static str,
    /// A docked dialog stands at the right, and lets the board run on in view beside it.
    pub(super) docked: bool,
}

impl Outline {
    pub(super) fn new(title: &'static str, width: i32, height: i32, hint: &'static str) -> Outline {
        Outline { title, inside: Size::new(width, height), hint, docked: false }
    }
}

pub(crate) enum Answer {
    Redraw,
    /// Back to the dialog underneath, if there is one.
    Close,
    /// Closes every dialog, then acts.
    Finish(Action),
    /// Acts, and stays open.
    Apply(Action),
}

impl Answer {
    pub(super) fn finish(action: impl FnOnce(&mut App) + 'static) -> Option<Answer> {
        Some(Answer::Finish(Box::new(action)))
    }

    pub(super) fn apply(action: impl FnOnce(&mut App) + 'static) -> Option<Answer> {
        Some(Answer::Apply(Box::new(action)))
    }
}
