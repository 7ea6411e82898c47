//! Every built-in lesson and puzzle can be done, and cannot be done by accident.

use crate::engine::EngineSettings;
use crate::format::course::{CourseKind, Goal, Step, built_in};
use crate::lab::judge;
use crate::progress::Progress;
use crate::world::{Cell, Pattern, oracle};

fn is_met(step: &Step, changes: &Pattern) -> bool {
    let drawing = step.given.with_pattern(step.given.pattern.symmetric_difference(changes));
    judge(step, &drawing, EngineSettings::default(), &Progress::default()).unwrap().is_met
}

#[test]
fn every_goal_is_met_by_its_answer_and_not_by_nothing_or_a_wrong_one() {
    let (lessons, puzzles) = (built_in(CourseKind::Lesson), built_in(CourseKind::Puzzle));
    assert!(lessons.len() >= 8 && puzzles.len() >= 15);
    assert!(
        puzzles
            .iter()
            .flat_map(|puzzle| &puzzle.steps)
            .all(|step| step.limit.is_some() && step.answer.is_some() && !step.hint.is_empty())
    );
    for (course, step) in
        lessons.iter().chain(puzzles).flat_map(|course| course.steps.iter().map(move |step| (course, step)))
    {
        if step.is_only_watched() || step.goal == Some(Goal::Predict) {
            assert_eq!(is_met(step, &Pattern::default()), step.is_only_watched(), "{}", step.text);
            continue;
        }
        let (name, answer, area) =
            (format!("{}: {}", course.title, step.text), step.answer.as_ref().unwrap(), step.drawing_box.unwrap());
        assert!(is_met(step, answer), "{name}");
        assert!(!is_met(step, &Pattern::default()), "{name}");
        // As many cells as the answer has, so that the goal turns it down and not the limit.
        let wrong = |skip: usize| {
            Pattern::from_cells(area.cells().skip(skip).step_by(2).take(answer.population() as usize)).unwrap()
        };
        assert!((0..4).any(|skip| wrong(skip).population() > 0 && !is_met(step, &wrong(skip))), "{name}");
        let stray = Pattern::from_cells([area.corner() - Cell::new(40, 0)]).unwrap();
        assert!(!is_met(step, &answer.union(&stray)), "{name}");
    }
}

#[test]
fn any_right_answer_counts() {
    let six = built_in(CourseKind::Puzzle).iter().find(|puzzle| puzzle.title == "Six at rest").unwrap();
    for rows in [".OO. O..O .OO.", "OO.O O.OO", "OO. O.O .OO", "OO.. O..O ..OO", ".O.. O.O. .O.O ..O."] {
        assert!(is_met(&six.steps[0], &oracle::picture(rows)), "{rows}");
    }
    assert!(!is_met(&six.steps[0], &oracle::picture("OOO OOO")) && !is_met(&six.steps[0], &oracle::picture("OO OO")));
}
