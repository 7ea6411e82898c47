//! The first thing that a newcomer sees.

use std::time::Duration;

use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::arrival;
use crate::app::context::Context;
use crate::app::dialogs::{Courses, Library};
use crate::app::effects::Task;
use crate::app::tabs::TabId;
use crate::app::tools::lettering;
use crate::app::work::{EditId, Mode, Speed, Work};
use crate::engine::{EngineError, EngineSettings, Simulation};
use crate::format::course::CourseKind;
use crate::format::library::{self, Entry, SHOWPIECES};
use crate::paint::{Area, Canvas, Colour, Point, Viewport, Zoom, draw_silhouette};
use crate::progress::Progress;
use crate::ui::{Form, LINE};
use crate::world::{Generation, Pattern, Rect, World};

struct Welcome {
    /// The work that the panel stands beside. The panel goes when that is edited or left.
    beside: (TabId, EditId),
    /// What Surprise Me last ran, and its place among the showpieces.
    surprise: Option<(&'static Entry, usize)>,
    /// The generations of the word LIFE, once they are computed.
    film: Vec<Pattern>,
    filming: Option<Task<Vec<Pattern>>>,
    opened: Duration,
    shown: usize,
}

const FRAME_TIME: Duration = Duration::from_millis(120);
/// The word stands still for this many frames, to be read.
const PAUSE: usize = 12;
const GENERATIONS: usize = 32;
const LETTER_COLOURS: [Colour; 4] = [Colour::LightGreen, Colour::LightRed, Colour::LightBlue, Colour::Yellow];

pub(crate) fn open_welcome(context: &mut Context<'_>) -> Action {
    Action::panel(Welcome::new(None, context))
}

/// Runs a showpiece that is picked by the moment of the click.
pub(crate) fn surprise(context: &mut Context<'_>) -> Action {
    run_showpiece(context.fresh_seed() as usize)
}

fn run_showpiece(index: usize) -> Action {
    let index = index % SHOWPIECES.len();
    let (slug, margin) = SHOWPIECES[index];
    let Some(entry) = library::find(slug) else { return Action::Nothing };
    let run = move |work: &mut Work| {
        if let Some(bounds) = work.world().pattern.bounds() {
            work.view.show(bounds.grown(margin), Zoom::MEDIUM);
        }
        // A gun's stream has no end, and following it would shrink the gun to nothing.
        work.view.set_follow(!slug.ends_with("gun"));
        work.playback.set_speed(Speed::of_at_least(30));
        work.start(Mode::Running);
    };
    let welcome = Action::ask(move |context| Action::panel(Welcome::new(Some((entry, index)), context)));
    arrival::open(entry.file()).then(welcome).then(Action::work(run))
}

impl Dialog for Welcome {
    fn outline(&self) -> Outline {
        Outline::new("Welcome", 177, 265, "")
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Answer> {
        if self.beside != (context.tab, context.work.document.version().edit) || context.work.is_editing_by_hand() {
            return Some(Answer::Close);
        }
        if let Some(Ok(film)) = Task::finish(&mut self.filming) {
            self.film = film;
        }
        let frames = ((context.now - self.opened).as_millis() / FRAME_TIME.as_millis()) as usize;
        let shown = (frames % (PAUSE + self.film.len())).saturating_sub(PAUSE);
        (std::mem::replace(&mut self.shown, shown) != shown).then_some(Answer::Redraw)
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        let width = form.size().width;
        if let Some((entry, _)) = self.surprise {
            let below = form.paragraph(Area::new(0, 0, width, 2 * LINE), entry.name(), Colour::Red) + 4;
            form.paragraph(Area::new(0, below, width, 7 * LINE), entry.description(), Colour::Blue);
        } else {
            form.picture(Area::new(0, 0, width, 92), |canvas, area| self.draw_word(canvas, area));
            let advice = "Left button adds.\nRight button removes.\nThen click Start.";
            form.paragraph(Area::new(0, 98, width, 3 * LINE), advice, Colour::Blue);
        }
        let place = |row: i32| Area::new(6, 150 + row * 24, width - 12, Form::BUTTON_HEIGHT);
        let mut action = None;
        if form.button(place(0), "&Surprise Me", true) {
            action = Some(self.surprise.map_or_else(|| surprise(context), |(_, index)| run_showpiece(index + 1)));
        }
        if form.button(place(1), "&Lessons", true) {
            action = Some(Courses::open(CourseKind::Lesson));
        }
        if form.button(place(2), "&Puzzles", true) {
            action = Some(Courses::open(CourseKind::Puzzle));
        }
        if form.button(place(3), "Famous P&atterns", true) {
            action = Some(Library::open(context));
        }
        let mut shows_at_start = context.preferences.settings.welcome;
        if form.tick_box(Point::new(6, 250), "Sho&w at start", &mut shows_at_start) {
            action = Some(Action::configure(move |settings| settings.welcome = shows_at_start));
        }
        action.map(Answer::Apply)
    }
}

impl Welcome {
    fn new(surprise: Option<(&'static Entry, usize)>, context: &mut Context<'_>) -> Welcome {
        Welcome {
            beside: (context.tab, context.work.document.version().edit),
            surprise,
            film: vec![lettering("LIFE", 1)],
            filming: surprise.is_none().then(|| context.effects.compute(film)),
            opened: context.now,
            shown: 0,
        }
    }

    /// Each letter's colour goes for the columns that it began in.
    fn draw_word(&self, canvas: &mut Canvas, area: Area) {
        let viewport = Viewport::new(area, Zoom::magnified(5), Rect::new(0, 2, 31, 9));
        for (colour, letter) in LETTER_COLOURS.into_iter().zip(0..) {
            let (left, right) =
                (if letter == 0 { -99 } else { 8 * letter }, if letter == 3 { 99 } else { 8 * letter + 8 });
            draw_silhouette(
                canvas,
                &viewport,
                &self.film[self.shown].inside(Rect::new(left, -99, right - left, 200)),
                colour,
            );
        }
    }
}

fn film(progress: &Progress) -> Result<Vec<Pattern>, EngineError> {
    let (mut film, mut simulation) = (vec![lettering("LIFE", 1)], Simulation::new(EngineSettings::default()));
    simulation.load(&World::new(film[0].clone()))?;
    simulation
        .advance_showing(Generation(GENERATIONS as u64), GENERATIONS, progress, |world| film.push(world.pattern))?;
    Ok(film)
}
