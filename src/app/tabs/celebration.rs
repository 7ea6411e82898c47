//! The stars of a puzzle that was just solved, going off as fireworks.

use std::time::Duration;

use crate::app::effects::{Effects, Task};
use crate::engine::{EngineError, EngineSettings, Simulation};
use crate::format::course::MOST_STARS;
use crate::paint::{Area, Canvas, Colour, Look, Scene, Viewport, Zoom, draw_scene, draw_silhouette};
use crate::progress::Progress;
use crate::world::{Cell, Generation, Pattern, Rect, World};

pub(crate) struct Celebration {
    stars: usize,
    started: Duration,
    filming: Option<Task<Vec<World>>>,
    film: Vec<World>,
    /// The frame on show. After the last, only the stars are left.
    frame: usize,
}

const STAR: &str = "7bo$7bo$6b3o$6b3o$5b5o$15o$b13o$2b11o$3b9o$4b7o$3b9o$3b4ob4o$2b4o3b4o$2b2o7b2o!";
const STAR_SPACING: i64 = 24;
const FIREWORKS: &str = "2/13/21";
const FRAMES: usize = 60;
const FRAME_TIME: Duration = Duration::from_millis(50);

impl Celebration {
    pub(crate) fn new(stars: usize, now: Duration, effects: &mut Effects) -> Celebration {
        let filming = Some(effects.compute(move |progress| film(stars, progress)));
        Celebration { stars, started: now, filming, film: Vec::new(), frame: 0 }
    }

    pub(crate) fn stars(&self) -> usize {
        self.stars
    }

    /// Returns whether the picture has changed.
    pub(crate) fn update(&mut self, now: Duration) -> bool {
        if let Some(Ok(film)) = Task::finish(&mut self.filming) {
            self.film = film;
        }
        let frame = ((now - self.started).as_millis() / FRAME_TIME.as_millis()).min(FRAMES as u128) as usize;
        std::mem::replace(&mut self.frame, frame) != frame
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Area) {
        let all = row_of_stars(MOST_STARS);
        let viewport = Viewport::new(area, Zoom::magnified(2), all.bounds().unwrap_or(Rect::centred(2, 2)));
        if let Some(world) = self.film.get(self.frame) {
            draw_scene(canvas, &viewport, &Scene::new(world.clone()), Look::default());
        }
        draw_silhouette(canvas, &viewport, &all, Colour::DarkGrey);
        draw_silhouette(canvas, &viewport, &row_of_stars(self.stars), Colour::Yellow);
    }
}

fn row_of_stars(count: usize) -> Pattern {
    let star: Pattern = STAR.parse().unwrap_or_default();
    let stars = (0..count as i64).filter_map(|place| star.moved(Cell::new(place * STAR_SPACING, 0)).ok());
    stars.fold(Pattern::default(), |row, star| row.union(&star))
}

fn film(stars: usize, progress: &Progress) -> Result<Vec<World>, EngineError> {
    let mut simulation = Simulation::new(EngineSettings::default());
    simulation.load(&World { rule: FIREWORKS.parse().unwrap_or_default(), ..World::new(row_of_stars(stars)) })?;
    let mut film = Vec::new();
    simulation.advance_showing(Generation(FRAMES as u64), FRAMES, progress, |world| film.push(world))?;
    film.truncate(FRAMES);
    Ok(film)
}
