//! The Find panel: asking for a parent, a still life, an oscillator, a spaceship or crashes. An answer opens in a tab.

mod choices;
mod crashes;
mod search;

use std::time::Duration;

use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::app::messages::sentence;
use crate::app::tabs::Tabs;
use crate::app::work::{Document, Mode, Work};
use crate::lab::{Choice, Found, Question, Verdict, Wanted};
use crate::paint::{Area, Canvas, Colour, Viewport, Zoom, draw_silhouette};
use crate::text::counted;
use crate::ui::{Form, LINE};
use crate::world::{Generation, Info, Pattern, World};
use choices::{Choices, Sought};
use crashes::CrashList;
use search::{Outcome, Search};

#[derive(Default)]
struct FindPanel {
    choices: Choices,
    search: Option<Search>,
    /// The last question, with how long it was allowed and the answers that it has had.
    asked: Option<Asked>,
    /// What there is to say of the last search.
    words: Option<String>,
    crashes: Option<CrashList>,
    /// The answer that was last opened in a tab.
    opened: Option<World>,
}

struct Asked {
    question: Question,
    allowed: Duration,
    found: Vec<Found>,
}

/// An answer that took longer is kept like a drawing.
const QUICK: Duration = Duration::from_secs(5);

pub(crate) fn open_find(context: &mut Context<'_>) -> Action {
    Action::panel(context.kept.take::<FindPanel>().unwrap_or_default())
}

/// Opens the panel, and looks at once for what came before the pattern.
pub(crate) fn find_parent(context: &mut Context<'_>) -> Action {
    let mut panel = FindPanel::default();
    panel.ask(context);
    Action::panel(panel)
}

impl FindPanel {
    fn is_on_its_answer(&self, work: &Work) -> bool {
        self.opened.as_ref() == Some(work.document.timeline().origin())
    }

    /// The selection or the board; but on an answer's tab still what was asked about, so that the choices can be varied.
    fn subject(&self, work: &Work) -> World {
        let world = work.world().without_colours().without_marks();
        match (work.document.selection(), &self.asked) {
            (Some(area), _) => world.with_pattern(world.pattern.inside(area)),
            (None, Some(asked)) if self.is_on_its_answer(work) && !asked.question.world.pattern.is_empty() => {
                asked.question.world.clone()
            }
            _ => world,
        }
    }

    fn ask(&mut self, context: &mut Context<'_>) {
        let subject = self.subject(context.work);
        if self.choices.needs_cells() && subject.pattern.is_empty() {
            self.words = Some("Draw or write something first.".into());
            return;
        }
        let question = self.choices.question(subject, context.work, context.toolbox);
        let earlier = self.asked.take().filter(|asked| asked.question == question && asked.found.is_empty());
        let allowed = earlier.map_or(Search::USUAL_TIME, |asked| 2 * asked.allowed);
        self.asked = Some(Asked { question, allowed, found: Vec::new() });
        self.go_on(Choice::Any, context);
    }

    fn go_on(&mut self, choice: Choice, context: &mut Context<'_>) {
        if let Some(Asked { question, allowed, .. }) = &self.asked {
            let mut question = question.clone();
            question.choice = choice;
            self.search = Some(Search::start(question, *allowed, context));
        }
    }

    fn found(&self) -> &[Found] {
        self.asked.as_ref().map_or(&[], |asked| &asked.found)
    }

    fn take_in(&mut self, Outcome { verdict, words, took }: Outcome, question: &Question, work: &Work) -> Action {
        self.words = Some(sentence(&words));
        match verdict {
            Some(Verdict::Found(found)) => {
                let (info, line) = describe(question, &found);
                let mut document = Document::new(found.world.clone(), info);
                if took > QUICK {
                    document.mark_irreplaceable();
                }
                if let Some(asked) = &mut self.asked {
                    asked.found.push(*found);
                }
                self.open(document, prefix_for(&question.wanted), work).then(Action::say(line))
            }
            Some(Verdict::Crashes(crashes)) => {
                self.crashes = Some(CrashList::new(crashes.groups));
                Action::Nothing
            }
            _ => Action::Nothing,
        }
    }

    /// An answer takes the place of the one before if that is untouched, and never that of the pattern asked about.
    fn open(&mut self, document: Document, name: &'static str, work: &Work) -> Action {
        let follows_another = self.is_on_its_answer(work);
        self.opened = Some(document.world().clone());
        let open = move |tabs: &mut Tabs| {
            let before = tabs.shown().name();
            let name = if follows_another && before.starts_with(name.trim()) {
                before
            } else if name.ends_with(' ') {
                format!("{name}{before}")
            } else {
                name.into()
            };
            let can_reuse = follows_another || tabs.shown().is_blank();
            if can_reuse { tabs.open(document) } else { tabs.add(document) }.fallback_name = name;
        };
        Action::tabs(open).then(Action::work(Work::show_arrival))
    }

    fn show_crashes(&mut self, form: &mut Form<'_>, work: &Work) -> Option<Answer> {
        let size = form.size();
        let top = form.paragraph(Area::new(0, 0, size.width, 3 * LINE), self.words.as_deref()?, Colour::Blue) + 2;
        let list = self.crashes.as_mut()?;
        let mut is_picked = list.show(form, Area::new(0, top, size.width, size.height - top - Form::BUTTON_HEIGHT));
        let watches = form.button(form.bottom_button(0, 3, 0), "&Watch", list.picked().is_some());
        if form.button(form.bottom_button(1, 3, 0), "&Next", true) {
            list.pick_next();
            is_picked = true;
        }
        if form.button(form.bottom_button(2, 3, 0), "&Back", true) {
            self.crashes = None;
            return None;
        }
        let (crash, line) = list.picked().filter(|_| is_picked || watches)?;
        let setup = Document::new(crash.setup.clone(), Info::default());
        let run = watches.then(|| Action::work(|work| work.start(Mode::Running)));
        Answer::apply(self.open(setup, "Crash into ", work).then(run).then(Action::say(line)))
    }

    /// What a parent becomes, or a still life with the cells that were added in another colour.
    fn show_picture(&self, form: &mut Form<'_>, area: Area) {
        let (Some(asked), Some(found)) = (&self.asked, self.found().last()) else { return };
        let drawing = &asked.question.world.pattern;
        let added = if asked.question.wanted == Wanted::StillLife { found.added.clone() } else { Pattern::default() };
        let Some(bounds) = drawing.union(&added).bounds().filter(|_| area.height >= 24) else { return };
        form.picture(area, |canvas: &mut Canvas, area| {
            let viewport = Viewport::fitting(area, Zoom::magnified(6), bounds);
            draw_silhouette(canvas, &viewport, drawing, Colour::Yellow);
            draw_silhouette(canvas, &viewport, &added, Colour::LightMagenta);
        });
    }

    fn show_buttons(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) {
        let last = self.found().last().map(|found| found.world.pattern.clone()).filter(|_| self.search.is_none());
        if matches!(self.choices.kind, Sought::Parent | Sought::StillLife)
            && form.button(form.bottom_button(0, 1, 1), "Fewer Ce&lls", last.is_some())
        {
            self.go_on(Choice::FewerThan(last.clone().unwrap_or_default()), context);
        }
        if form.button(form.bottom_button(0, 2, 0), if self.search.is_some() { "&Stop" } else { "F&ind" }, true) {
            match &self.search {
                Some(search) => search.stop(),
                None => self.ask(context),
            }
        }
        if form.button(form.bottom_button(1, 2, 0), "&Another", last.is_some()) {
            let earlier = self.found().iter().map(|found| found.world.pattern.clone()).collect();
            self.go_on(Choice::OtherThan(earlier), context);
        }
    }
}

/// The start of the name of an answer's tab. After a space comes the name of the tab that was asked about.
fn prefix_for(wanted: &Wanted) -> &'static str {
    match wanted {
        Wanted::Parent { .. } => "Before ",
        Wanted::StillLife => "Still ",
        Wanted::Oscillator { .. } => "Oscillator",
        _ => "Spaceship",
    }
}

/// The answer's comments, and a line for the status bar. A parent's run and its film pause on what it becomes.
fn describe(question: &Question, found: &Found) -> (Info, String) {
    match (&question.wanted, found.kind) {
        (&Wanted::Parent { generations }, _) => {
            let info = Info { comments: vec![Info::stop_comment(Generation(generations))], ..Info::default() };
            (info, format!("A secret message, {} away. Click Start", counted(generations, "step")))
        }
        (_, kind) => (Info::default(), kind.map(|kind| kind.to_string()).unwrap_or_default()),
    }
}

impl Dialog for FindPanel {
    fn outline(&self) -> Outline {
        Outline::new("Find", 240, 366, "")
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        if self.crashes.is_some() {
            return self.show_crashes(form, context.work);
        }
        let kind = self.choices.kind;
        let top = self.choices.show(form);
        if self.choices.kind != kind {
            self.search = None;
            self.words = None;
            if let Some(asked) = &mut self.asked {
                asked.found.clear();
            }
        }
        let rows = if matches!(self.choices.kind, Sought::Parent | Sought::StillLife) { 1 } else { 0 };
        let room = Area::new(0, top, form.size().width, form.bottom_button(0, 1, rows).y - 2 - top);
        let (words, colour) = match (&self.search, &self.words) {
            (Some(search), _) => (format!("Searching…\n{}", search.activity), Colour::Black),
            (None, Some(words)) => (words.clone(), Colour::Blue),
            (None, None) => (self.choices.explanation().into(), Colour::Black),
        };
        let below = form.paragraph(room, &words, colour) + 2;
        if self.search.is_none() {
            self.show_picture(form, Area { y: below, height: room.bottom() - below, ..room });
        }
        self.show_buttons(form, context);
        None
    }

    /// An answer waits for the end of a stroke, since its tab would take the board from under the pointer.
    fn update(&mut self, context: &mut Context<'_>) -> Option<Answer> {
        let search = self.search.as_mut()?;
        let has_news = search.watch(context.now);
        let outcome = if context.work.is_dragging() { None } else { search.outcome(context.now) };
        let Some(outcome) = outcome else { return has_news.then_some(Answer::Redraw) };
        let question = self.search.take()?.question;
        Answer::apply(self.take_in(outcome, &question, context.work))
    }

    fn put_away(&mut self) -> bool {
        self.search = None;
        true
    }
}
