//! The panel beside the board: Welcome, a lesson or a puzzle. The board, the strip and the menus go on working.

mod attempt;
mod exercise;
mod flow;
mod welcome;

pub(super) use flow::{begin, close, open_welcome, restart_step, surprise};

use super::dialogs::Context;
use super::work::Document;
use super::{Action, App};
use crate::paint::{Area, Canvas, Look, Viewport};
use crate::ui::{Event, Form, Panel};
use crate::world::Cell;
use exercise::Exercise;
use welcome::Welcome;

pub(crate) struct SidePanel {
    frame: Panel,
    content: Option<Content>,
}

enum Content {
    Welcome(Welcome),
    Exercise(Box<Exercise>),
}

const NARROWEST: i32 = 201;
const WIDEST: i32 = 297;
const TALLEST: i32 = 400;

impl SidePanel {
    pub(crate) fn new() -> SidePanel {
        SidePanel { frame: Panel::beside(), content: None }
    }

    pub(crate) fn area(&self) -> Option<Area> {
        self.content.as_ref().map(|_| self.frame.area())
    }

    pub(crate) fn is_welcome(&self) -> bool {
        matches!(self.content, Some(Content::Welcome(_)))
    }

    pub(crate) fn is_exercise(&self) -> bool {
        self.exercise().is_some()
    }

    fn exercise(&self) -> Option<&Exercise> {
        if let Content::Exercise(exercise) = self.content.as_ref()? { Some(exercise) } else { None }
    }

    fn exercise_mut(&mut self) -> Option<&mut Exercise> {
        if let Content::Exercise(exercise) = self.content.as_mut()? { Some(exercise) } else { None }
    }

    /// Closes the panel if the board has gone on to other work: Welcome at any edit, and an exercise with its sheet.
    pub(crate) fn follow(&mut self, document: &Document) {
        self.content.take_if(|content| match content {
            Content::Welcome(welcome) => !welcome.belongs_to(document),
            Content::Exercise(exercise) => exercise.sheet != document.sheet(),
        });
    }

    /// Places the panel at the right of the board, whose view this is.
    pub(crate) fn arrange(&mut self, view: Area) {
        let (width, title) = match &self.content {
            None => return,
            Some(Content::Welcome(_)) => (NARROWEST, "Welcome".into()),
            Some(Content::Exercise(exercise)) => ((view.width / 3).clamp(NARROWEST, WIDEST), exercise.heading()),
        };
        let height = if self.is_welcome() { Welcome::HEIGHT } else { view.height.clamp(Welcome::HEIGHT, TALLEST) };
        self.frame.place(Area::new(view.right() - width, view.y, width, height), &title);
    }

    /// The panel takes the mouse over it, and keys with Alt.
    pub(crate) fn claims(&self, event: &Event) -> bool {
        self.content.is_some() && if let Event::Key(chord) = event { chord.alt } else { self.frame.claims(event) }
    }

    pub(crate) fn handle(&mut self, event: Event, context: &mut Context<'_>) -> Option<Action> {
        let content = self.content.as_mut()?;
        self.frame.handle(event, |form| content.show(form, context)).0
    }

    /// Lets time pass. Returns something to do if the panel has changed.
    pub(crate) fn update(&mut self, context: &mut Context<'_>) -> Option<Action> {
        match self.content.as_mut()? {
            Content::Welcome(welcome) => welcome.update(context).then(|| Box::new(|_: &mut App| {}) as Action),
            Content::Exercise(exercise) => exercise.update(context),
        }
    }

    pub(crate) fn repaint(&mut self, context: &mut Context<'_>) {
        if let Some(content) = &mut self.content {
            self.frame.repaint(|form| _ = content.show(form, context));
        }
    }

    /// For the status bar.
    pub(crate) fn advice(&self, pointer: Option<Cell>) -> Option<String> {
        self.exercise()?.advice(pointer)
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, viewport: &Viewport, document: &Document, look: Look) {
        canvas.within(viewport.area, |canvas| {
            self.exercise().into_iter().for_each(|exercise| exercise.draw_marks(canvas, viewport, document, look))
        });
        self.content.iter().for_each(|_| self.frame.draw(canvas));
    }
}

impl Content {
    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Action> {
        let action = match self {
            Content::Welcome(welcome) => welcome.show(form, context),
            Content::Exercise(exercise) => exercise.show(form, context),
        };
        if form.close_box() { Some(Box::new(close)) } else { action }
    }
}

/// A label, whether the button is enabled, and what it does.
type PanelButton<'a> = (&'a str, bool, fn(&mut App));

/// A column or a row of buttons, each with what it does. Returns what the one that was pressed does.
fn buttons<const N: usize>(
    form: &mut Form<'_>,
    area_of: impl Fn(i32) -> Area,
    buttons: [PanelButton; N],
) -> Option<Action> {
    let pressed = buttons
        .into_iter()
        .zip(0..)
        .filter(|&((label, enabled, _), index)| form.button(area_of(index), label, enabled));
    pressed.last().map(|((_, _, action), _)| Box::new(action) as Action)
}
