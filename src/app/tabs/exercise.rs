//! How far a lesson or a puzzle has got, and the board that each of its steps begins with.

use std::path::PathBuf;

use super::attempt::Attempt;
use crate::app::work::{Document, DrawingLimit, Speed, View, Work};
use crate::format::course::{Course, CourseKind, Goal, Step, built_in};
use crate::lab::Judgement;
use crate::paint::Zoom;
use crate::ui::List;
use crate::world::{Info, Pattern, Rect};

pub(crate) struct Exercise {
    pub(crate) course: Course,
    /// The teacher's file that the course came from.
    pub(crate) file: Option<PathBuf>,
    pub(crate) step: usize,
    pub(crate) attempt: Option<Attempt>,
    pub(crate) shows_hint: bool,
    /// How far the panel's words are scrolled.
    pub(crate) page: List,
}

impl Exercise {
    pub(crate) fn new(course: Course, file: Option<PathBuf>, step: usize) -> Exercise {
        Exercise { course, file, step, attempt: None, shows_hint: false, page: List::default() }
    }

    /// The same course, at the start of a step.
    pub(crate) fn at_step(&self, step: usize) -> Exercise {
        Exercise::new(self.course.clone(), self.file.clone(), step)
    }

    pub(crate) fn step(&self) -> &Step {
        &self.course.steps[self.step]
    }

    /// The board at the start of the step, for the same window as `other`.
    pub(crate) fn work_beside(&self, other: &Work) -> Work {
        let step = self.step();
        // A prediction is drawn on an empty board, over which the given cells are only marked.
        let world = if self.is_prediction() { step.given.with_pattern(Pattern::default()) } else { step.given.clone() };
        let mut work = other.beside(Document::new(world, Info::default()));
        work.limit = match step.drawing_box {
            Some(area) => DrawingLimit::Inside(area),
            None if self.is_prediction() => DrawingLimit::Inside(Rect::UNIVERSE),
            None => DrawingLimit::Nowhere,
        };
        // Whatever there is to watch takes about six seconds.
        work.playback.set_speed(Speed::of_at_least((self.patience() / 6).max(2)));
        work
    }

    /// Shows all that the step speaks of.
    pub(crate) fn frame(&self, view: &mut View) {
        let step = self.step();
        let target = match &step.goal {
            Some(Goal::Becomes(shape, _)) => shape.bounds(),
            Some(Goal::Reaches(lamp, _)) => Some(*lamp),
            _ => None,
        };
        let parts = [step.given.pattern.bounds(), step.guide.bounds(), step.drawing_box, step.view, target];
        let cells = parts.into_iter().flatten().reduce(Rect::union).unwrap_or(Rect::centred(8, 8));
        view.show(cells.grown(2), Zoom::NEAREST);
        view.set_follow(false);
    }

    /// The course's place among the built-in ones of its kind.
    pub(crate) fn number(&self) -> Option<usize> {
        built_in(self.course.kind).iter().position(|course| *course == self.course)
    }

    pub(crate) fn heading(&self) -> String {
        match (self.course.kind, self.number()) {
            (kind @ CourseKind::Puzzle, Some(index)) => format!("{kind} {}/{}", index + 1, built_in(kind).len()),
            (kind, _) if self.course.steps.len() == 1 => kind.to_string(),
            _ => format!("Step {} of {}", self.step + 1, self.course.steps.len()),
        }
    }

    pub(crate) fn is_prediction(&self) -> bool {
        self.step().goal == Some(Goal::Predict)
    }

    pub(crate) fn judgement(&self) -> Option<&Judgement> {
        self.attempt.as_ref()?.verdict()?.as_ref().ok()
    }

    /// How many generations the user is made to watch, at most, before the verdict.
    pub(crate) fn patience(&self) -> u64 {
        match self.step().goal {
            Some(Goal::Run(generations) | Goal::Becomes(_, generations) | Goal::Lives(generations)) => generations,
            Some(Goal::Reaches(..) | Goal::Settles | Goal::Empty(_)) => 180,
            _ => 60,
        }
    }
}
