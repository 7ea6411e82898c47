//! The dialogs that are open, and those kept as they were left.

use std::any::Any;

use super::dialog::{Answer, Context, Dialog};
use crate::app::layout::Layout;
use crate::app::{Action, App, Clip, Effect, JobKind};
use crate::paint::{Area, Canvas, Point};
use crate::ui::{Chord, ClipboardRequest, Event, Form, Key, Panel, ScrollBar};

#[derive(Default)]
pub(crate) struct Dialogs {
    open: Vec<(Box<dyn Dialog>, Panel)>,
    kept: Vec<Box<dyn Dialog>>,
}

impl Dialogs {
    pub(crate) fn open(&mut self, dialog: impl Dialog) {
        self.open.push((Box::new(dialog), Panel::default()));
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

    pub(crate) fn remembers<D: Dialog>(&self) -> bool {
        self.kept.iter().any(|dialog| (&**dialog as &dyn Any).is::<D>())
    }

    /// The dialog of this kind as it was left.
    pub(crate) fn take_kept<D: Dialog>(&mut self) -> Option<D> {
        let kept: Box<dyn Any> = self.kept.extract_if(.., |dialog| (&**dialog as &dyn Any).is::<D>()).next()?;
        kept.downcast().ok().map(|dialog| *dialog)
    }

    /// Places the dialogs in this part of the canvas.
    pub(crate) fn arrange(&mut self, room: Area) {
        for (dialog, panel) in &mut self.open {
            let (outline, right) = (dialog.outline(), room.right() - ScrollBar::THICKNESS - 8);
            let centred = room.centred(Form::outer(outline.inside));
            let x = if outline.docked { right - centred.width } else { centred.x };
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
                (_, Some(request)) => Answer::Apply(Box::new(|app| use_clipboard(app, request))),
                (answer, None) => answer?,
            },
        };
        Some(self.follow(answer))
    }

    pub(crate) fn update(&mut self, context: &mut Context<'_>) -> Option<Action> {
        let answer = self.open.last_mut()?.0.update(context)?;
        Some(self.follow(answer))
    }

    /// Makes the pictures that [`Dialogs::draw`] shows.
    pub(crate) fn repaint(&mut self, context: &mut Context<'_>) {
        for (dialog, panel) in &mut self.open {
            panel.repaint(|form| _ = dialog.show(form, context));
        }
    }

    /// A large dialog hides those under it, whose titles would otherwise peep out.
    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        let is_large = |(_, panel): &(_, Panel)| 2 * panel.area().height > Layout::SMALLEST.height;
        self.open
            .iter()
            .skip(self.open.iter().rposition(is_large).unwrap_or(0))
            .for_each(|(_, panel)| panel.draw(canvas));
    }

    /// Closes what the answer closes, and returns what is left to do.
    fn follow(&mut self, answer: Answer) -> Action {
        let (depth, action) = match answer {
            Answer::Redraw => (self.open.len(), None),
            Answer::Close => (self.open.len() - 1, None),
            Answer::Apply(action) => (self.open.len(), Some(action)),
            Answer::Finish(action) => (0, Some(action)),
        };
        for (mut dialog, _) in self.open.split_off(depth) {
            if dialog.put_away() {
                self.kept.retain(|kept| (**kept).type_id() != (*dialog).type_id());
                self.kept.push(dialog);
            }
        }
        action.unwrap_or(Box::new(|_| {}))
    }
}

pub(super) fn copy_report(text: String) -> Answer {
    Answer::Apply(Box::new(|app| {
        use_clipboard(app, ClipboardRequest::Copy(text));
        app.messages.say("Copied the report");
    }))
}

fn use_clipboard(app: &mut App, request: ClipboardRequest) {
    if let ClipboardRequest::Copy(text) = request {
        let task = app.effects.ask(|reply| Effect::Copy(Clip::Text(text), reply));
        app.jobs.add(JobKind::Other, "Copying", task, |app, notes| app.warn_of(&notes));
    } else {
        let task = app.effects.ask(Effect::PasteText);
        app.jobs.add(JobKind::Other, "Reading the clipboard", task, |app, text| {
            app.ask_dialogs(|dialogs, context| dialogs.handle(Event::Text(text), context));
        });
    }
}
