//! The Worlds panel: the user's drawing, running in each of many rules.

use std::ops::Range;
use std::time::Duration;

use super::world_film::{self, FRAMES};
use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::app::dialogs::Rules;
use crate::app::effects::Task;
use crate::app::work::{Work, start_in, theme_of};
use crate::engine::EngineError;
use crate::format::worlds::{Showcase, showcases};
use crate::paint::{Area, Canvas, Colour, Point, Size, Theme, text_width};
use crate::progress::Progress;
use crate::ui::{Form, LINE};
use crate::world::{Rule, World};

#[derive(Default)]
struct Worlds {
    /// The first world that shows.
    first: usize,
    grid: Grid,
    /// The films on show, and what they were made of.
    films: Option<(Filming, Vec<Vec<Canvas>>)>,
    /// One job at a time, so that the films follow a stroke without a queue building up behind it.
    job: Option<(Filming, Task<Vec<Vec<Canvas>>>)>,
    tick: usize,
}

/// The previews' size and number, which follow the panel's size.
#[derive(Clone, Copy, Default, PartialEq)]
struct Grid {
    picture: Size,
    rows: usize,
}

/// All that decides the films.
#[derive(Clone, PartialEq)]
struct Filming {
    drawing: World,
    worlds: Range<usize>,
    size: Size,
    /// The theme in which Life shows the drawing.
    users_theme: Theme,
}

const FRAME_TIME: Duration = Duration::from_millis(80);
/// A film stands at its end for this many frames, since that is when it looks its best.
const PAUSE: usize = 20;
const GAP: i32 = 3;

pub(crate) fn open_worlds(context: &mut Context<'_>) -> Action {
    Action::panel(context.kept.take::<Worlds>().unwrap_or_default())
}

impl Grid {
    fn within(room: Size) -> Grid {
        let width = (room.width - GAP) / 2;
        let height = room.height - Form::BUTTON_HEIGHT - 2;
        let rows = (height / (width * 2 / 3 + LINE)).max(1);
        Grid { picture: Size::new(width, height / rows - LINE - 1), rows: rows as usize }
    }

    fn area_of(self, place: usize) -> Area {
        let Size { width, height } = self.picture;
        self.picture.at(Point::new(place as i32 % 2 * (width + GAP), place as i32 / 2 * (height + LINE + 1)))
    }
}

impl Filming {
    fn run(&self, progress: &Progress) -> Result<Vec<Vec<Canvas>>, EngineError> {
        let film = |showcase: &Showcase| {
            let is_own = showcase.example.rule == Rule::life() && !self.drawing.pattern.is_empty();
            let theme = if is_own { self.users_theme } else { theme_of(showcase) };
            let step = (showcase.generations_a_second / 15).max(1);
            world_film::film(&start_in(showcase, &self.drawing), theme, step, self.size, progress)
        };
        showcases()[self.worlds.clone()].iter().map(film).collect()
    }
}

/// The place among the worlds of the one that the board is in.
fn present_world(work: &Work) -> Option<usize> {
    let rule = work.world().rule.flattened().unwrap_or(work.world().rule);
    showcases().iter().position(|showcase| showcase.example.rule == rule)
}

impl Worlds {
    fn shown(&self) -> Range<usize> {
        self.first..(self.first + 2 * self.grid.rows).min(showcases().len())
    }

    fn turn_page(&mut self, pages: isize) {
        let page = 2 * self.grid.rows;
        let count = showcases().len().div_ceil(page) as isize;
        self.first = ((self.first / page) as isize + pages).rem_euclid(count) as usize * page;
    }

    fn picture_of(&self, world: usize) -> Option<&Canvas> {
        let (filming, films) = self.films.as_ref()?;
        let film = films.get(world.checked_sub(filming.worlds.start)?)?;
        film.get(self.tick).or(film.last())
    }

    /// Returns the world that was clicked.
    fn show_previews(&self, form: &mut Form<'_>, present: Option<usize>) -> Option<usize> {
        let mut clicked = None;
        for (place, world) in self.shown().enumerate() {
            let area = self.grid.area_of(place);
            let is_present = present == Some(world);
            let draw = |canvas: &mut Canvas, area: Area| {
                if let Some(picture) = self.picture_of(world) {
                    canvas.copy(area.corner(), picture);
                }
            };
            if form.picture_button(area, is_present, draw) {
                clicked = Some(world);
            }
            let name = &showcases()[world].name;
            let at = Point::new(area.centre().x - text_width(name) / 2, area.bottom() + 1);
            form.text(at, name, if is_present { Colour::Blue } else { Colour::Black });
        }
        clicked
    }
}

impl Dialog for Worlds {
    fn outline(&self) -> Outline {
        Outline::new("Worlds", 273, 700, "Click a world, and your drawing goes there")
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        let size = form.size();
        self.grid = Grid::within(size);
        let present = present_world(context.work);
        let mut chosen = self.show_previews(form, present);
        let pages =
            isize::from(form.button(form.bottom_button(0, 3, 0), "&More", true)) - form.wheel().signum() as isize;
        self.turn_page(pages);
        if form.button(form.bottom_button(1, 3, 0), "&Next", true) {
            let next = present.map_or(0, |present| (present + 1) % showcases().len());
            chosen = Some(next);
            self.first = next - next % (2 * self.grid.rows);
        }
        if form.button(form.bottom_button(2, 3, 0), "Ru&les", true) {
            return Answer::apply(Action::dialog(Rules::new(context.work.world().rule)));
        }
        let showcase = &showcases()[chosen?];
        Answer::apply(Action::work(move |work| work.go_to_world(showcase)))
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Answer> {
        let outcome = self.job.as_ref().and_then(|(_, task)| task.outcome());
        let has_new_films = outcome.is_some();
        if let Some(films) = outcome {
            self.films = self.job.take().map(|(filming, _)| (filming, films.unwrap_or_default()));
        }
        let wanted = Filming {
            drawing: context.work.document.drawing().clone(),
            worlds: self.shown(),
            size: self.grid.picture.area().inset(1).size(),
            users_theme: context.preferences.settings.theme,
        };
        if self.job.is_none() && self.films.as_ref().is_none_or(|(filming, _)| *filming != wanted) {
            let filming = wanted.clone();
            self.job = Some((wanted, context.effects.compute(move |progress| filming.run(progress))));
        }
        let tick = (context.now.as_millis() / FRAME_TIME.as_millis()) as usize % (FRAMES + PAUSE);
        let has_ticked = std::mem::replace(&mut self.tick, tick) != tick && tick < FRAMES;
        (has_new_films || has_ticked).then_some(Answer::Redraw)
    }

    fn put_away(&mut self) -> bool {
        self.films = None;
        self.job = None;
        true
    }
}
