//! What commands, dialogs, panels and finished jobs ask the app to do.
//!
//! None of them is handed the app. Each returns an [`Action`], and an action that changes something names the parts that
//! it gets. So the signature of a function shows all that it may change.

use std::any::Any;

use super::context::Context;
use super::jobs::Job;
use super::recovery::Recovery;
use super::settings::{Settings, SettingsChange};
use super::tabs::{Tab, Tabs};
use super::tools::Toolbox;
use super::work::{Notice, Work};
use crate::export::Screenshot;
use crate::paint::{Canvas, Look, Size};
use crate::ui::{Event, Form};

type ChangeOne<Part> = Box<dyn FnOnce(&mut Part) -> Action>;
type ChangeTwo<First, Second> = Box<dyn FnOnce(&mut First, &mut Second) -> Action>;
type Ask = Box<dyn FnOnce(&mut Context<'_>) -> Action>;

#[must_use]
pub(crate) enum Action {
    Nothing,
    InOrder(Vec<Action>),
    Tell(Notice),
    Beep,
    /// Has the system show the folder that the status bar speaks of.
    ShowSavedFolder,

    /// Changes the work of the tab in view.
    Work(ChangeOne<Work>),
    Tools(ChangeTwo<Toolbox, Work>),
    Tabs(ChangeOne<Tabs>),
    Recovery(ChangeTwo<Recovery, Tabs>),
    /// Changes the settings, and has them remembered.
    Configure(SettingsChange),
    /// Makes the window that many steps of scale larger.
    Rescale(i32),
    ToggleFullScreen,

    /// Looks at the work and the settings to decide what to do, and may start tasks.
    Ask(Ask),
    /// Goes on with a picture of the window.
    Screenshot(Box<dyn FnOnce(Screenshot) -> Action>),
    /// Waits for a task in the background.
    Job(Job<Action>),

    Dialog(Box<dyn Dialog>),
    /// Gives an event to the dialog on top, if there is one.
    ToDialog(Event),
    /// Shows a form beside the board, in place of any other.
    Panel(Box<dyn Dialog>),
    ClosePanel,
    /// Closes the panel if one is open on the user's own work, and otherwise the tab in view.
    CloseTabOrPanel,
    Quit(QuitStep),
}

/// A step of the way out, which is the first unless the work could not be kept.
pub(crate) enum QuitStep {
    Begin,
    KeepElsewhere,
    /// With a note for the terminal.
    Leave(Option<String>),
}

impl Action {
    pub(crate) fn say(text: impl Into<String>) -> Action {
        Action::Tell(Notice::Confirmation(text.into()))
    }

    pub(crate) fn complain(error: impl Into<String>) -> Action {
        Action::Tell(Notice::Error(error.into()))
    }

    pub(crate) fn notes(notes: Vec<String>) -> Action {
        Action::Tell(Notice::Notes(notes))
    }

    pub(crate) fn work<R: Into<Action>>(change: impl FnOnce(&mut Work) -> R + 'static) -> Action {
        Action::Work(Box::new(|work| change(work).into()))
    }

    pub(crate) fn tools<R: Into<Action>>(change: impl FnOnce(&mut Toolbox, &mut Work) -> R + 'static) -> Action {
        Action::Tools(Box::new(|toolbox, work| change(toolbox, work).into()))
    }

    pub(crate) fn tabs<R: Into<Action>>(change: impl FnOnce(&mut Tabs) -> R + 'static) -> Action {
        Action::Tabs(Box::new(|tabs| change(tabs).into()))
    }

    pub(crate) fn recovery<R: Into<Action>>(change: impl FnOnce(&mut Recovery, &mut Tabs) -> R + 'static) -> Action {
        Action::Recovery(Box::new(|recovery, tabs| change(recovery, tabs).into()))
    }

    /// The change is also made to the settings file, which another window may have altered. It must therefore set
    /// values, and not toggle them.
    pub(crate) fn configure(change: impl Fn(&mut Settings) + Send + 'static) -> Action {
        Action::Configure(Box::new(change))
    }

    pub(crate) fn ask(decide: impl FnOnce(&mut Context<'_>) -> Action + 'static) -> Action {
        Action::Ask(Box::new(decide))
    }

    pub(crate) fn screenshot(then: impl FnOnce(Screenshot) -> Action + 'static) -> Action {
        Action::Screenshot(Box::new(then))
    }

    pub(crate) fn dialog(dialog: impl Dialog) -> Action {
        Action::Dialog(Box::new(dialog))
    }

    pub(crate) fn panel(panel: impl Dialog) -> Action {
        Action::Panel(Box::new(panel))
    }

    pub(crate) fn then(self, next: impl Into<Action>) -> Action {
        Action::InOrder(vec![self, next.into()])
    }
}

impl From<()> for Action {
    fn from((): ()) -> Action {
        Action::Nothing
    }
}

impl From<Notice> for Action {
    fn from(notice: Notice) -> Action {
        Action::Tell(notice)
    }
}

impl From<Job<Action>> for Action {
    fn from(job: Job<Action>) -> Action {
        Action::Job(job)
    }
}

impl<T: Into<Action>> From<Option<T>> for Action {
    fn from(action: Option<T>) -> Action {
        action.map_or(Action::Nothing, Into::into)
    }
}

/// A form that stands over the board as a dialog, or beside it as a panel.
pub(crate) trait Dialog: Any {
    fn outline(&self) -> Outline;

    /// Names the widgets in order, for an event or for a picture.
    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer>;

    /// Takes in what the dialog's jobs have finished.
    fn update(&mut self, _context: &mut Context<'_>) -> Option<Answer> {
        None
    }

    /// Draws over the board, if the dialog is a panel.
    fn mark_board(&self, _canvas: &mut Canvas, _tab: &Tab, _look: Look) {}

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
    pub(crate) title: &'static str,
    pub(crate) inside: Size,
    /// For the status bar.
    pub(crate) hint: &'static str,
    /// A docked dialog stands at the right, and lets the board run on in view beside it.
    pub(crate) docked: bool,
}

impl Outline {
    pub(crate) fn new(title: &'static str, width: i32, height: i32, hint: &'static str) -> Outline {
        Outline { title, inside: Size::new(width, height), hint, docked: false }
    }

    /// How much of the board a docked dialog hides, if it is this wide inside.
    pub(crate) fn docked_width(inside: i32) -> i32 {
        Form::outer(Size::new(inside, 0)).width + 8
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
    pub(crate) fn finish(action: impl Into<Action>) -> Option<Answer> {
        Some(Answer::Finish(action.into()))
    }

    pub(crate) fn apply(action: impl Into<Action>) -> Option<Answer> {
        Some(Answer::Apply(action.into()))
    }
}
