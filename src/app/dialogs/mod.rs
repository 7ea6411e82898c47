//! Dialogs are values on a stack. The top one gets the events, and answers with something for the app to do.

mod export;
mod files;
mod grid_size;
mod help;
mod identify;
mod info;
mod jump;
mod library;
mod parts;
mod question;
mod random;
mod rules;
mod search;

use std::any::Any;

pub(super) use export::Export;
pub(super) use files::{Files, Purpose, Saving};
pub(super) use grid_size::GridSize;
pub(super) use help::Help;
pub(super) use identify::Identify;
pub(super) use info::PatternInfo;
pub(super) use jump::Jump;
pub(super) use library::Library;
pub(super) use question::Question;
pub(super) use random::Random;
pub(super) use rules::Rules;
pub(super) use search::Search;

use super::{Action, App, Clip, Effect};
use crate::paint::{Area, Canvas, Point, Size};
use crate::ui::{ClipboardRequest, Event, Focus, Form, Key};

pub(super) trait Dialog: Any {
    fn card(&self) -> Card;

    /// Names its widgets in order. It may look at the app and ask for effects, but changes the work only by its answer.
    fn show(&mut self, form: &mut Form<'_>, app: &mut App) -> Option<Answer>;

    /// Takes in what its jobs have finished.
    fn update(&mut self, _app: &mut App) -> Option<Answer> {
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

    /// Stops its jobs as it closes, and returns whether it wants to be kept as it is for next time.
    fn put_away(&mut self) -> bool {
        false
    }
}

/// A dialog's outside.
pub(super) struct Card {
    title: &'static str,
    inside: Size,
    /// For the status bar.
    hint: &'static str,
    /// It stands at the right, and lets the board run on in view beside it.
    docked: bool,
}

impl Card {
    fn new(title: &'static str, width: i32, height: i32, hint: &'static str) -> Card {
        Card { title, inside: Size::new(width, height), hint, docked: false }
    }
}

pub(super) enum Answer {
    Redraw,
    /// Back to the dialog underneath, if there is one.
    Close,
    /// Closes every dialog, then acts.
    Finish(Action),
    /// Acts, and stays open.
    Apply(Action),
}

impl Answer {
    fn finish(action: impl FnOnce(&mut App) + 'static) -> Option<Answer> {
        Some(Answer::Finish(Box::new(action)))
    }

    fn apply(action: impl FnOnce(&mut App) + 'static) -> Option<Answer> {
        Some(Answer::Apply(Box::new(action)))
    }
}

#[derive(Default)]
pub(super) struct Dialogs {
    open: Vec<(Box<dyn Dialog>, Focus)>,
    kept: Vec<Box<dyn Dialog>>,
}

impl Dialogs {
    pub(super) fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub(super) fn hold_the_run(&self) -> bool {
        self.top().is_some_and(|dialog| !dialog.card().docked)
    }

    pub(super) fn awaits_a_result(&self) -> bool {
        self.top().is_some_and(Dialog::awaits_a_result)
    }

    pub(super) fn hint(&self) -> Option<&'static str> {
        self.top().map(|dialog| dialog.card().hint)
    }

    pub(super) fn remembers<D: Dialog>(&self) -> bool {
        self.kept.iter().any(|dialog| (&**dialog as &dyn Any).is::<D>())
    }

    /// The dialog of this kind as it was left.
    pub(super) fn take_kept<D: Dialog>(&mut self) -> Option<D> {
        let kept: Box<dyn Any> = self.kept.extract_if(.., |dialog| (&**dialog as &dyn Any).is::<D>()).next()?;
        kept.downcast().ok().map(|dialog| *dialog)
    }

    fn top(&self) -> Option<&dyn Dialog> {
        self.open.last().map(|(dialog, _)| &**dialog)
    }

    fn close_down_to(&mut self, depth: usize) {
        for (mut dialog, _) in self.open.split_off(depth) {
            if dialog.put_away() {
                self.kept.retain(|kept| (**kept).type_id() != (*dialog).type_id());
                self.kept.push(dialog);
            }
        }
    }
}

impl App {
    /// Opens the dialog of this kind as it was left, or else a new one.
    pub(super) fn reopen_dialog<D: Dialog>(&mut self, new: impl FnOnce() -> D) {
        let dialog = self.dialogs.take_kept().unwrap_or_else(new);
        self.open_dialog(dialog);
    }

    pub(super) fn open_dialog(&mut self, dialog: impl Dialog) {
        self.abandon_gesture();
        self.drop_frame();
        (self.menu, self.message) = Default::default();
        self.dialogs.open.push((Box::new(dialog), Focus::default()));
        self.redraw();
    }

    pub(super) fn docked_dialog(&self) -> Option<Area> {
        self.dialogs.top().map(Dialog::card).filter(|card| card.docked).map(|card| self.place(&card))
    }

    pub(super) fn give_to_dialog(&mut self, event: Event) {
        if matches!(event, Event::Key(_) | Event::Press { .. }) {
            self.message = None;
        }
        self.with_top_dialog(|app, dialog, focus| {
            if matches!(event, Event::Key(chord) if chord.key == Key::Esc) {
                return Some(dialog.escape());
            }
            // A run without the event comes first, so that the focus knows the widgets as they now are.
            app.run_form(dialog, focus, &mut Canvas::default(), None);
            app.run_form(dialog, focus, &mut Canvas::default(), Some(event))
        });
    }

    pub(super) fn update_dialog(&mut self) {
        self.with_top_dialog(|app, dialog, _| dialog.update(app));
    }

    pub(super) fn draw_dialogs(&mut self, canvas: &mut Canvas) {
        let mut open = std::mem::take(&mut self.dialogs.open);
        for (dialog, focus) in &mut open {
            self.run_form(&mut **dialog, focus, &mut Canvas::default(), None);
            self.run_form(&mut **dialog, focus, canvas, None);
        }
        self.dialogs.open = open;
    }

    fn with_top_dialog(&mut self, work: impl FnOnce(&mut App, &mut dyn Dialog, &mut Focus) -> Option<Answer>) {
        let Some((mut dialog, mut focus)) = self.dialogs.open.pop() else { return };
        let (answer, depth) = (work(self, &mut *dialog, &mut focus), self.dialogs.open.len());
        self.dialogs.open.push((dialog, focus));
        match answer {
            None => return,
            Some(Answer::Redraw) => {}
            Some(Answer::Close) => self.dialogs.close_down_to(depth),
            Some(Answer::Apply(action)) => action(self),
            Some(Answer::Finish(action)) => {
                self.dialogs.close_down_to(0);
                action(self);
            }
        }
        self.redraw();
    }

    fn run_form(
        &mut self,
        dialog: &mut dyn Dialog,
        focus: &mut Focus,
        canvas: &mut Canvas,
        event: Option<Event>,
    ) -> Option<Answer> {
        let card = dialog.card();
        let mut form = Form::begin(canvas, self.place(&card), card.title, focus, event);
        let answer = dialog.show(&mut form, self);
        match form.end() {
            Some(ClipboardRequest::Copy(text)) => {
                let task = self.effects.ask(|reply| Effect::Copy(Clip::Text(text), reply));
                self.when_done("Copying", task, |app, notes| app.warn_of(&notes));
            }
            Some(ClipboardRequest::Paste) => {
                let task = self.effects.ask(Effect::PasteText);
                self.when_done("Reading the clipboard", task, |app, text| app.give_to_dialog(Event::Text(text)));
            }
            None => {}
        }
        answer
    }

    fn place(&self, card: &Card) -> Area {
        let (layout, size) = (self.layout(), Form::outer(card.inside));
        let room = Area { y: layout.strip.bottom(), height: layout.status.y - layout.strip.bottom(), ..layout.strip };
        let centred = room.centred(size);
        if card.docked { size.at(Point::new(layout.board.right() - size.width - 8, centred.y)) } else { centred }
    }
}
