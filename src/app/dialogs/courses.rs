use super::dialog::{Answer, Context, Dialog, Outline};
use crate::app::{App, Settings};
use crate::format::course::{Course, CourseKind, Goal, built_in};
use crate::paint::Area;
use crate::text::{counted, grouped};
use crate::ui::{Form, LINE, List};

/// The list of lessons or of puzzles, with a tick at those that are done.
pub(crate) struct Courses {
    kind: CourseKind,
    list: List,
    begin: fn(&mut App, Course),
}

const WIDTH: i32 = 400;

/// The name under which the settings keep a course's score.
pub(crate) fn score_key(course: &Course) -> String {
    format!("{}: {}", course.kind, course.title)
}

/// A puzzle's best score in words.
pub(crate) fn best_score(course: &Course, settings: &Settings) -> Option<String> {
    let score = *settings.scores.get(&score_key(course)).filter(|_| course.kind == CourseKind::Puzzle)?;
    let is_lifespan = course.steps.iter().filter_map(|step| step.goal.as_ref()).any(Goal::scores_by_lifespan);
    Some(if is_lifespan { format!("lived {}", grouped(score)) } else { counted(score, "cell") })
}

impl Courses {
    /// The first that is not done is lit.
    pub(crate) fn open(app: &mut App, kind: CourseKind, begin: fn(&mut App, Course)) {
        let is_new = |course: &Course| !app.preferences.settings.scores.contains_key(&score_key(course));
        app.open_dialog(Courses {
            kind,
            list: List::starting_at(built_in(kind).iter().position(is_new).or(Some(0))),
            begin,
        });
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
            "Your own drawing comes back afterwards",
        )
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        let (courses, settings, begin) = (built_in(self.kind), &context.preferences.settings, self.begin);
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
            (0, Some(row)) => Answer::finish(move |app| begin(app, courses[row].clone())),
            _ => Some(Answer::Close),
        }
    }
}
