//! The first thing that a newcomer sees.

use std::time::Duration;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::open_worlds;
use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::app::dialogs::Courses;
use crate::app::effects::Task;
use crate::app::files;
use crate::app::messages::sentence;
use crate::app::tabs::{TabId, Tabs};
use crate::app::tools::lettering;
use crate::app::work::{Document, EditId, Mode, Speed, Work};
use crate::engine::{EngineError, EngineSettings, Simulation};
use crate::format::course::CourseKind;
use crate::format::worlds::{Showcase, showcases};
use crate::paint::{Area, Canvas, Colour, Point, Viewport, Zoom, draw_silhouette};
use crate::progress::Progress;
use crate::ui::{Form, LINE};
use crate::world::{Generation, Info, Pattern, Rect, World};

struct Welcome {
    /// The work that the panel stands beside. The panel goes when that is edited or left.
    beside: (TabId, EditId),
    /// What Surprise Me is running.
    surprise: Option<&'static Showcase>,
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
const LETTER_COLOURS: [Colour; 4] = [Colour::LightGreen, Colour::LightRed, Colour::LightBlue, Colour::White];

pub(crate) fn open_welcome(context: &mut Context<'_>) -> Action {
    Action::panel(Welcome::new(None, context))
}

/// The worlds that Surprise Me has still to show before any comes again, the next one last.
#[derive(Default)]
struct Surprises {
    left: Vec<&'static Showcase>,
    last: Option<&'static Showcase>,
}

impl Surprises {
    fn next(&mut self, seed: u64) -> Option<&'static Showcase> {
        if self.left.is_empty() {
            let mut random = SplitMix64::seed_from_u64(seed);
            self.left = showcases().iter().filter(|&showcase| Some(showcase) != self.last).collect();
            self.left.sort_by_cached_key(|_| random.next_u64());
        }
        self.last = self.left.pop();
        self.last
    }
}

/// Runs the example of a world, in an order that is shuffled by the moment of the first click.
pub(crate) fn surprise(context: &mut Context<'_>) -> Action {
    /// At this speed each example has changed out of all recognition within two seconds.
    const LEAST_SPEED: u64 = 30;
    let mut surprises: Surprises = context.kept.take().unwrap_or_default();
    let showcase = surprises.next(context.fresh_seed());
    context.kept.keep(Box::new(surprises));
    let Some(showcase) = showcase else { return Action::Nothing };
    let info = Info { name: showcase.name.clone(), ..Info::default() };
    let open = |tabs: &mut Tabs| _ = tabs.open(Document::new(showcase.example.clone(), info));
    let welcome = Action::ask(move |context| Action::panel(Welcome::new(Some(showcase), context)));
    let run = move |work: &mut Work| {
        work.enter(showcase);
        work.playback.set_speed(Speed::of_at_least(showcase.generations_a_second.max(LEAST_SPEED)));
        work.start(Mode::Running);
    };
    Action::tabs(open).then(welcome).then(Action::work(run))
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
        if let Some(showcase) = self.surprise {
            let below = form.paragraph(Area::new(0, 0, width, 2 * LINE), &showcase.name, Colour::Red) + 4;
            let words = format!("{}. Draw your own, and take it here with Worlds.", sentence(&showcase.line));
            form.paragraph(Area::new(0, below, width, 7 * LINE), &words, Colour::Blue);
        } else {
            form.picture(Area::new(0, 0, width, 74), |canvas, area| self.draw_word(canvas, area));
            let advice = "Left button adds.\nRight button removes.\nThen click Start.";
            form.paragraph(Area::new(0, 79, width, 3 * LINE), advice, Colour::Blue);
        }
        let place = |row: i32| Area::new(6, 128 + row * 24, width - 12, Form::BUTTON_HEIGHT);
        let mut action = None;
        if form.button(place(0), "&Surprise Me", true) {
            action = Some(surprise(context));
        }
        if form.button(place(1), "Worl&ds", true) {
            action = Some(open_worlds(context));
        }
        if form.button(place(2), "&Lessons", true) {
            action = Some(Courses::open(CourseKind::Lesson));
        }
        if form.button(place(3), "&Puzzles", true) {
            action = Some(Courses::open(CourseKind::Puzzle));
        }
        if form.button(place(4), "Libr&ary", true) {
            action = Some(files::browse_library(context));
        }
        let mut shows_at_start = context.preferences.settings.welcome;
        if form.tick_box(Point::new(6, 250), "Sho&w at start", &mut shows_at_start) {
            action = Some(Action::configure(move |settings| settings.welcome = shows_at_start));
        }
        action.map(Answer::Apply)
    }
}

impl Welcome {
    fn new(surprise: Option<&'static Showcase>, context: &mut Context<'_>) -> Welcome {
        Welcome {
            beside: (context.tab, context.work.document.version().edit),
            surprise,
            film: vec![lettering("LIFE", 1)],
            filming: surprise.is_none().then(|| context.effects.compute(film)),
            opened: context.now,
            shown: 0,
        }
    }

    /// A cell takes the colour of the letter that began in its column.
    fn draw_word(&self, canvas: &mut Canvas, area: Area) {
        let viewport = Viewport::new(area, Zoom::magnified(5), Rect::new(0, 2, 31, 9));
        for (colour, letter) in LETTER_COLOURS.into_iter().zip(0..) {
            let left = if letter == 0 { -99 } else { 8 * letter };
            let right = if letter == 3 { 99 } else { 8 * letter + 8 };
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
    let mut film = vec![lettering("LIFE", 1)];
    let mut simulation = Simulation::new(EngineSettings::default());
    simulation.load(&World::new(film[0].clone()))?;
    simulation
        .advance_showing(Generation(GENERATIONS as u64), GENERATIONS, progress, |world| film.push(world.pattern))?;
    Ok(film)
}
