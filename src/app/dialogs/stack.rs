//! The dialogs that are open.

use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::{Context, KeptDialogs};
use crate::app::effects::{Clip, Effect};
use crate::app::jobs::{Job, JobKind};
use crate::app::layout::Layout;
use crate::paint::{Area, Canvas, Point};
use crate::ui::{Chord, ClipboardRequest, Event, Form, Key, Panel, ScrollBar};

#[derive(Default)]
pub(crate) struct Dialogs {
    open: Vec<(Box<dyn Dialog>, Panel)>,
}

impl Dialogs {
    pub(crate) fn open(&mut self, dialog: Box<dyn Dialog>) {
        self.open.push((dialog, Panel::default()));
    }

    pub(crate) fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub(crate) fn hold_the_run(&self) -> bool {
        self.is_open() && self.docked().is_none()
    }

    /// Where the top dialog stands, if it is docked.
    pub(crate) fn docked(&self) -> Option<Area> {
        self.open.last().filter(|(dialog, _)| dialog.outline().docked).map(|(_, panel)| panel.area())
    }

    /// Whether the event is for a dialog alone. The five buttons work beside a docked one.
    pub(crate) fn claim(&self, event: &Event) -> bool {
        let is_key = matches!(event, Event::Key(_) | Event::Text(_));
        self.open.last().is_some_and(|(dialog, panel)| is_key || !dialog.outline().docked || panel.claims(event))
    }

    pub(crate) fn awaits_a_result(&self) -> bool {
        self.open.last().is_some_and(|(dialog, _)| dialog.awaits_a_result())
    }

    pub(crate) fn title(&self) -> Option<&'static str> {
        self.open.last().map(|(dialog, _)| dialog.outline().title)
    }

    pub(crate) fn hint(&self) -> Option<&'static str> {
        self.open.last().map(|(dialog, _)| dialog.outline().hint)
    }

    /// Places the dialogs in this part of the canvas.
    pub(crate) fn arrange(&mut self, room: Area) {
        for (dialog, panel) in &mut self.open {
            let outline = dialog.outline();
            let docked_x = room.right() - ScrollBar::THICKNESS - Outline::docked_width(outline.inside.width);
            let centred = room.centred(Form::outer(outline.inside));
            let x = if outline.docked { docked_x } else { centred.x };
            panel.place(centred.size().at(Point::new(x, centred.y)), outline.title);
        }
    }

    pub(crate) fn handle(&mut self, event: Event, context: &mut Context<'_>) -> Option<Action> {
        let (dialog, panel) = self.open.last_mut()?;
        let answer = match event {
            Event::Key(chord) if chord.key == Key::Esc => dialog.escape(),
            Event::Key(chord) if chord.normalised() == Chord::ctrl('c') && dialog.report().is_some() => {
                copy_report(dialog.report()?)
            }
            _ => match panel.handle(event, |form| dialog.show(form, context)) {
                (_, Some(request)) => Answer::Apply(use_clipboard(request)),
                (answer, None) => answer?,
            },
        };
        Some(self.follow(answer, context.kept))
    }

    pub(crate) fn update(&mut self, context: &mut Context<'_>) -> Option<Action> {
        let answer = self.open.last_mut()?.0.update(context)?;
        Some(self.follow(answer, context.kept))
    }

    /// Makes the pictures that [`Dialogs::draw`] shows.
    pub(crate) fn repaint(&mut self, context: &mut Context<'_>) {
        for (dialog, panel) in &mut self.open {
            panel.repaint(|form| _ = dialog.show(form, context));
        }
    }

    /// Dialogs under a large one are not drawn, because their titles would show above it.
    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        let is_large = |(_, panel): &(_, Panel)| 2 * panel.area().height > Layout::SMALLEST.height;
        let first = self.open.iter().rposition(is_large).unwrap_or(0);
        for (_, panel) in &self.open[first..] {
            panel.draw(canvas);
        }
    }

    /// Closes what the answer closes, and returns what is left to do.
    fn follow(&mut self, answer: Answer, kept: &mut KeptDialogs) -> Action {
        let (depth, action) = match answer {
            Answer::Redraw => (self.open.len(), Action::Nothing),
            Answer::Close => (self.open.len() - 1, Action::Nothing),
            Answer::Apply(action) => (self.open.len(), action),
            Answer::Finish(action) => (0, action),
        };
        for (mut dialog, _) in self.open.split_off(depth) {
            if dialog.put_away() {
                kept.keep(dialog);
            }
        }
        action
    }
}

pub(super) fn copy_report(text: String) -> Answer {
    Answer::Apply(use_clipboard(ClipboardRequest::Copy(text)).then(Action::say("Copied the report")))
}

fn use_clipboard(request: ClipboardRequest) -> Action {
    Action::ask(|context| match request {
        ClipboardRequest::Copy(text) => {
            let task = context.effects.ask(|reply| Effect::Copy(Clip::Text(text), reply));
            Job::new(JobKind::Other, "Copying", task, Action::notes).into()
        }
        ClipboardRequest::Paste => {
            let task = context.effects.ask(Effect::PasteText);
            Job::new(JobKind::Other, "Reading the clipboard", task, |text| Action::ToDialog(Event::Text(text))).into()
        }
    })
}
