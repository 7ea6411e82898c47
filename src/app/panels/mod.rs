//! The panel beside the board. The board, the strip and the menus go on working while it is open.

mod exercise;
mod exercise_flow;
mod exercise_marks;
mod find;
mod puzzle_draft;
mod puzzle_maker;
mod welcome;
mod world_film;
mod worlds;

pub(super) use exercise_flow::restart_step;
pub(super) use exercise_marks::{advice, draw_marks};
pub(super) use find::{find_parent, open_find};
pub(super) use puzzle_maker::open_puzzle_maker;
pub(super) use welcome::{open_welcome, surprise};
pub(super) use worlds::open_worlds;

use super::action::{Action, Answer, Dialog};
use super::context::{Context, KeptDialogs};
use super::tabs::{Exercise, Tab};
use crate::paint::{Area, Canvas, Look, Size};
use crate::ui::{Event, Form, Panel};

/// Shows the lesson or puzzle of the tab in view, or else the form that was opened for the user's own work.
pub(crate) struct SidePanel {
    frame: Panel,
    form: Option<Box<dyn Dialog>>,
    has_exercise: bool,
    is_hidden: bool,
}

/// In the smallest window this is all that lies right of x = 426.
const SMALLEST: Size = Size::new(201, 299);
const LARGEST_EXERCISE: Size = Size::new(297, 400);

impl SidePanel {
    pub(crate) fn new() -> SidePanel {
        SidePanel { frame: Panel::beside(), form: None, has_exercise: false, is_hidden: false }
    }

    pub(crate) fn open(&mut self, form: Box<dyn Dialog>, kept: &mut KeptDialogs) {
        self.close(kept);
        self.form = Some(form);
    }

    pub(crate) fn close(&mut self, kept: &mut KeptDialogs) {
        if let Some(mut form) = self.form.take()
            && form.put_away()
        {
            kept.keep(form);
        }
    }

    pub(crate) fn area(&self) -> Option<Area> {
        (!self.is_hidden && (self.has_exercise || self.form.is_some())).then(|| self.frame.area())
    }

    pub(crate) fn is_open_on_own_work(&self) -> bool {
        !self.has_exercise && self.form.is_some()
    }

    /// For the status bar.
    pub(crate) fn hint(&self) -> Option<&'static str> {
        let form = self.form.as_ref().filter(|_| !self.has_exercise)?;
        Some(form.outline().hint).filter(|hint| !hint.is_empty())
    }

    /// Places the panel at the right of the board, whose view this is.
    pub(crate) fn arrange(&mut self, view: Area, exercise: Option<&Exercise>, is_hidden: bool) {
        self.is_hidden = is_hidden;
        self.has_exercise = exercise.is_some();
        let (title, largest) = match (exercise, &self.form) {
            (Some(exercise), _) => (exercise.heading(), LARGEST_EXERCISE),
            (None, Some(form)) => (form.outline().title.into(), Form::outer_beside(form.outline().inside)),
            (None, None) => return,
        };
        let width = (view.width / 3).min(largest.width).max(SMALLEST.width);
        let height = view.height.min(largest.height).max(SMALLEST.height);
        self.frame.place(Area::new(view.right() - width, view.y, width, height), &title);
    }

    /// The panel takes the mouse over it, and keys with Alt.
    pub(crate) fn claims(&self, event: &Event) -> bool {
        self.area().is_some() && if let Event::Key(chord) = event { chord.alt } else { self.frame.claims(event) }
    }

    pub(crate) fn handle(
        &mut self,
        event: Event,
        exercise: Option<&mut Exercise>,
        context: &mut Context<'_>,
    ) -> Option<Action> {
        self.frame.handle(event, |form| show(&mut self.form, exercise, form, context)).0
    }

    /// Lets time pass. Returns something to do if the panel has changed.
    pub(crate) fn update(&mut self, exercise: Option<&mut Exercise>, context: &mut Context<'_>) -> Option<Action> {
        match exercise {
            Some(exercise) => exercise_flow::update(exercise, context),
            None if self.is_hidden => None,
            None => self.form.as_mut()?.update(context).map(action_for),
        }
    }

    pub(crate) fn repaint(&mut self, mut exercise: Option<&mut Exercise>, context: &mut Context<'_>) {
        if self.area().is_some() {
            self.frame.repaint(|form| _ = show(&mut self.form, exercise.as_deref_mut(), form, context));
        }
    }

    pub(crate) fn mark_board(&self, canvas: &mut Canvas, tab: &Tab, look: Look) {
        if let Some(form) = self.form.as_ref().filter(|_| !self.has_exercise && !self.is_hidden) {
            form.mark_board(canvas, tab, look);
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        if self.area().is_some() {
            self.frame.draw(canvas);
        }
    }
}

/// Closing a lesson's panel closes its tab.
fn show(
    own: &mut Option<Box<dyn Dialog>>,
    exercise: Option<&mut Exercise>,
    form: &mut Form<'_>,
    context: &mut Context<'_>,
) -> Option<Action> {
    let tab = context.tab;
    let (action, close) = match exercise {
        Some(exercise) => (exercise::show(exercise, form, context), Action::tabs(move |tabs| tabs.close(tab))),
        None => (own.as_mut()?.show(form, context).map(action_for), Action::ClosePanel),
    };
    if form.close_box() { Some(close) } else { action }
}

fn action_for(answer: Answer) -> Action {
    match answer {
        Answer::Redraw => Action::Nothing,
        Answer::Close => Action::ClosePanel,
        Answer::Finish(action) => Action::ClosePanel.then(action),
        Answer::Apply(action) => action,
    }
}
