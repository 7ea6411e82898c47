use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::arrival;
use crate::app::context::Context;
use crate::app::settings::{Settings, score_key};
use crate::format::course::{Course, CourseKind, CourseStep, Goal, MOST_STARS, built_in};
use crate::paint::{Area, Colour, Point};
use crate::text::{counted, grouped};
use crate::ui::{Form, LINE, List};

/// The list of lessons with a tick at those that are done, or of puzzles with their stars.
pub(crate) struct Courses {
    kind: CourseKind,
    list: List,
}

const WIDTH: i32 = 440;

/// A score in words, like "4 cells".
pub(crate) fn score_words(step: &CourseStep, score: u64) -> String {
    let is_lifespan = step.goal.as_ref().is_some_and(Goal::scores_by_lifespan);
    if is_lifespan { format!("{} long", grouped(score)) } else { counted(score, "cell") }
}

/// The stars that a puzzle has earned so far, and its best score in words.
pub(crate) fn record_of(puzzle: &Course, settings: &Settings) -> (usize, Option<String>) {
    let score = settings.scores.get(&score_key(puzzle)).copied();
    let scored = puzzle.steps.last().zip(score);
    (scored.map_or(0, |(step, score)| step.stars(score)), scored.map(|(step, score)| score_words(step, score)))
}

pub(crate) fn star_signs(stars: usize) -> String {
    "★".repeat(stars) + &"·".repeat(MOST_STARS - stars)
}

fn is_done(course: &Course, settings: &Settings) -> bool {
    settings.scores.contains_key(&score_key(course))
}

fn next_to_do(kind: CourseKind, settings: &Settings) -> Option<usize> {
    built_in(kind).iter().position(|course| !is_done(course, settings))
}

impl Courses {
    /// The first that is not done is lit.
    pub(crate) fn open(kind: CourseKind) -> Action {
        Action::ask(move |context| {
            let list = List::starting_at(next_to_do(kind, &context.preferences.settings).or(Some(0)));
            Action::dialog(Courses { kind, list })
        })
    }

    fn list_area(&self) -> Area {
        Area::new(0, 0, WIDTH, built_in(self.kind).len().min(15) as i32 * LINE)
    }

    fn summary(&self, settings: &Settings) -> String {
        let courses = built_in(self.kind);
        match self.kind {
            CourseKind::Lesson => {
                format!(
                    "{} of {} done",
                    courses.iter().filter(|course| is_done(course, settings)).count(),
                    courses.len()
                )
            }
            CourseKind::Puzzle => {
                let stars: usize = courses.iter().map(|course| record_of(course, settings).0).sum();
                format!("{stars} of {} stars", MOST_STARS * courses.len())
            }
        }
    }
}

fn row_for(course: &Course, index: usize, settings: &Settings) -> String {
    let (sign, score) = match (course.kind, record_of(course, settings)) {
        (CourseKind::Puzzle, (stars, score)) => (star_signs(stars), score),
        (CourseKind::Lesson, _) => (if is_done(course, settings) { "✓" } else { " " }.into(), None),
    };
    let next = (next_to_do(course.kind, settings) == Some(index)).then(|| "◄ next".into());
    format!("{sign} {:>2}  {:<28}{}", index + 1, course.title, score.or(next).unwrap_or_default())
}

impl Dialog for Courses {
    fn outline(&self) -> Outline {
        let title = if self.kind == CourseKind::Lesson { "Lessons" } else { "Puzzles" };
        let height = self.list_area().height + 10 + Form::BUTTON_HEIGHT;
        Outline::new(title, WIDTH, height, "Your own drawing stays in its tab")
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        let courses = built_in(self.kind);
        let settings = &context.preferences.settings;
        let input =
            form.list(self.list_area(), &mut self.list, courses.len(), |row| row_for(&courses[row], row, settings));
        form.text(Point::new(0, self.list_area().bottom() + 13), &self.summary(settings), Colour::Blue);
        match (form.buttons(&[("&Begin", true), ("Cancel", true)]).or(input.opened.map(|_| 0))?, self.list.lit) {
            (0, Some(row)) => Answer::finish(arrival::begin(courses[row].clone(), None)),
            _ => Some(Answer::Close),
        }
    }
}
