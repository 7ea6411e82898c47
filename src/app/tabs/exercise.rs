//! How far a lesson or a puzzle has got, and the board that each of its steps begins with.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use super::attempt::Attempt;
use super::celebration::Celebration;
use crate::app::work::{Allowance, Document, Speed, View, Work};
use crate::format::PatternFile;
use crate::format::course::{Course, CourseKind, CourseStep, Goal, built_in};
use crate::lab::Judgement;
use crate::paint::Zoom;
use crate::ui::List;
use crate::world::{Info, Pattern, Rect};

pub(crate) struct Exercise {
    pub(crate) course: Course,
    pub(crate) source: CourseSource,
    pub(crate) step: usize,
    /// The steps whose goals the user has met.
    pub(crate) steps_done: BTreeSet<usize>,
    pub(crate) solver: Solver,
    pub(crate) attempt: Option<Attempt>,
    pub(crate) celebration: Option<Celebration>,
    pub(crate) shows_hint: bool,
    /// How far the panel's words are scrolled.
    pub(crate) page: List,
}

#[derive(Clone)]
pub(crate) enum CourseSource {
    /// The program itself, or the clipboard.
    NoFile,
    File(PathBuf),
    /// The puzzle maker, whose user must solve the puzzle before it is saved as this.
    Maker(Box<PatternFile>),
}

/// Whose cells are on the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Solver {
    User,
    /// Show Me has drawn the answer, and runs it at this time unless it has run already.
    Program(Option<Duration>),
}

impl From<Option<PathBuf>> for CourseSource {
    fn from(path: Option<PathBuf>) -> CourseSource {
        path.map_or(CourseSource::NoFile, CourseSource::File)
    }
}

impl Exercise {
    pub(crate) fn new(course: Course, source: CourseSource, step: usize) -> Exercise {
        Exercise {
            course,
            source,
            step,
            steps_done: BTreeSet::new(),
            solver: Solver::User,
            attempt: None,
            celebration: None,
            shows_hint: false,
            page: List::default(),
        }
    }

    /// The same course, at the start of a step.
    pub(crate) fn at_step(&self, step: usize) -> Exercise {
        Exercise {
            steps_done: self.steps_done.clone(),
            ..Exercise::new(self.course.clone(), self.source.clone(), step)
        }
    }

    pub(crate) fn step(&self) -> &CourseStep {
        &self.course.steps[self.step]
    }

    /// The first step that has a goal which the user has not met.
    pub(crate) fn first_step_to_do(&self) -> Option<usize> {
        let steps = &self.course.steps;
        (0..steps.len()).find(|index| steps[*index].goal.is_some() && !self.steps_done.contains(index))
    }

    /// The cells that Show Me changes. A teacher's answer is never shown.
    pub(crate) fn answer_to_show(&self) -> Option<&Pattern> {
        self.step().answer.as_ref().filter(|_| self.number().is_some())
    }

    /// The board at the start of the step, for the same window as `other`.
    pub(crate) fn work_beside(&self, other: &Work) -> Work {
        let step = self.step();
        // A prediction is drawn on an empty board, over which the given cells are only marked.
        let given = if self.is_prediction() { Pattern::default() } else { step.given.pattern.clone() };
        let answer = self.answer_to_show().filter(|_| self.solver != Solver::User);
        let cells = answer.map_or(given.clone(), |answer| given.symmetric_difference(answer));
        let mut work = other.beside(Document::new(step.given.with_pattern(cells), Info::default()));
        let changeable = if answer.is_some() { Pattern::default() } else { step.changeable_cells() };
        work.allowance = Some(Allowance { given, changeable, most: step.limit.map(|limit| limit.most) });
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
            _ if matches!(self.source, CourseSource::Maker(_)) => "Solve It".into(),
            (kind @ CourseKind::Puzzle, Some(index)) => format!("{kind} {}/{}", index + 1, built_in(kind).len()),
            (kind, _) if self.course.steps.len() == 1 => kind.to_string(),
            _ => format!("Page {} of {}", self.step + 1, self.course.steps.len()),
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
