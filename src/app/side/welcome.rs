//! The first thing that a newcomer sees.

use std::time::Duration;

use super::{buttons, flow};
use crate::app::Action;
use crate::app::dialogs::{Context, Courses, Library};
use crate::app::effects::Task;
use crate::app::tools::lettering;
use crate::app::work::{Document, Version};
use crate::engine::{EngineError, EngineSettings, Simulation};
use crate::format::course::CourseKind;
use crate::format::library::Entry;
use crate::paint::{Area, Canvas, Colour, Point, Viewport, Zoom, draw_silhouette};
use crate::progress::Progress;
use crate::ui::{Form, LINE};
use crate::world::{Generation, Pattern, Rect, World};

pub(super) struct Welcome {
    /// The work that the panel stands beside.
    version: Version,
    /// What Surprise Me last ran, and its place among the showpieces.
    pub(super) surprise: Option<(&'static Entry, usize)>,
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

impl Welcome {
    pub(super) const HEIGHT: i32 = 299;

    pub(super) fn new(surprise: Option<(&'static Entry, usize)>, context: &mut Context<'_>) -> Welcome {
        let filming = surprise.is_none().then(|| context.effects.compute(film));
        Welcome {
            version: context.work.document.version(),
            surprise,
            film: vec![lettering("LIFE", 1)],
            filming,
            opened: context.now,
            shown: 0,
        }
    }

    pub(super) fn belongs_to(&self, document: &Document) -> bool {
        Version { generation: self.version.generation, ..document.version() } == self.version
    }

    /// Returns whether the picture has changed.
    pub(super) fn update(&mut self, context: &mut Context<'_>) -> bool {
        if let Some(Ok(film)) = Task::finish(&mut self.filming) {
            self.film = film;
        }
        let frames = ((context.now - self.opened).as_millis() / FRAME_TIME.as_millis()) as usize;
        let shown = (frames % (PAUSE + self.film.len())).saturating_sub(PAUSE);
        std::mem::replace(&mut self.shown, shown) != shown
    }

    pub(super) fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Action> {
        let width = form.size().width;
        if let Some((entry, _)) = self.surprise {
            let below = form.paragraph(Area::new(0, 0, width, 2 * LINE), entry.name(), Colour::Red) + 4;
            form.paragraph(Area::new(0, below, width, 7 * LINE), entry.description(), Colour::Blue);
        } else {
            form.picture(Area::new(0, 0, width, 92), |canvas, area| self.draw_word(canvas, area));
            form.paragraph(
                Area::new(0, 98, width, 3 * LINE),
                "Left button adds.\nRight button removes.\nThen click Start.",
                Colour::Blue,
            );
        }
        let action = buttons(
            form,
            |index| Area::new(6, 150 + index * 24, width - 12, Form::BUTTON_HEIGHT),
            [
                ("&Surprise Me", true, flow::surprise),
                ("&Lessons", true, |app| Courses::open(app, CourseKind::Lesson, flow::begin)),
                ("&Puzzles", true, |app| Courses::open(app, CourseKind::Puzzle, flow::begin)),
                ("Famous P&atterns", true, Library::open),
            ],
        );
        if form.tick_box(Point::new(6, 250), "Sho&w at start", &mut context.preferences.settings.welcome.clone()) {
            return Some(Box::new(|app| app.configure(|settings| settings.welcome ^= true)));
        }
        action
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
