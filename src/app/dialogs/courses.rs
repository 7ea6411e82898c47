use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::arrival;
use crate::app::context::Context;
use crate::app::settings::{Settings, score_key};
use crate::format::course::{Course, CourseKind, Goal, built_in};
use crate::paint::Area;
use crate::text::{counted, grouped};
use crate::ui::{Form, LINE, List};

/// The list of lessons or of puzzles, with a tick at those that are done.
pub(crate) struct Courses {
    kind: CourseKind,
    list: List,
}

const WIDTH: i32 = 400;

/// A puzzle's best score in words.
pub(crate) fn best_score(course: &Course, settings: &Settings) -> Option<String> {
    let score = *settings.scores.get(&score_key(course)).filter(|_| course.kind == CourseKind::Puzzle)?;
    let is_lifespan = course.steps.iter().filter_map(|step| step.goal.as_ref()).any(Goal::scores_by_lifespan);
    Some(if is_lifespan { format!("lived {}", grouped(score)) } else { counted(score, "cell") })
}

impl Courses {
    /// The first that is not done is lit.
    pub(crate) fn open(kind: CourseKind) -> Action {
        Action::ask(move |context| {
            let is_new = |course: &Course| !context.preferences.settings.scores.contains_key(&score_key(course));
            let list = List::starting_at(built_in(kind).iter().position(is_new).or(Some(0)));
            Action::dialog(Courses { kind, list })
        })
    }

    fn list_area(&self) -> Area {
        Area::new(0, 0, WIDTH, built_in(self.kind).len().min(15) as i32 * LINE)
    }
}

impl Dialog for Courses {
    fn outline(&self) -> Outline {
        let title = if self.kind == CourseKind::Lesson { "Lessons" } else { "Puzzles" };
        Outline::new(
            title,
            WIDTH,
            self.list_area().height + 10 + Form::BUTTON_HEIGHT,
            "Your own drawing stays in its tab",
        )
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        let courses = built_in(self.kind);
        let settings = &context.preferences.settings;
        let input = form.list(self.list_area(), &mut self.list, courses.len(), |row| {
            let tick = if settings.scores.contains_key(&score_key(&courses[row])) { '✓' } else { ' ' };
            format!(
                "{tick} {:>2}  {:<28}{}",
                row + 1,
                courses[row].title,
                best_score(&courses[row], settings).unwrap_or_default()
            )
        });
        match (form.buttons(&[("&Begin", true), ("Cancel", true)]).or(input.opened.map(|_| 0))?, self.list.lit) {
            (0, Some(row)) => Answer::finish(arrival::begin(courses[row].clone(), None)),
            _ => Some(Answer::Close),
        }
    }
}
