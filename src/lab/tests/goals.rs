//! Every built-in lesson and puzzle can be done, and cannot be done by accident.

use crate::engine::EngineSettings;
use crate::format::course::{CourseKind, CourseStep, Goal, built_in};
use crate::lab::judge;
use crate::progress::Progress;
use crate::world::{Cell, Pattern, oracle};

fn is_met(step: &CourseStep, changes: &Pattern) -> bool {
    let drawing = step.given.with_pattern(step.given.pattern.symmetric_difference(changes));
    judge(step, &drawing, EngineSettings::default(), &Progress::default()).unwrap().is_met
}

#[test]
fn every_goal_is_met_by_its_answer_and_not_by_nothing_or_a_wrong_one() {
    let lessons = built_in(CourseKind::Lesson);
    let puzzles = built_in(CourseKind::Puzzle);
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
            Pattern::from_cells(
                step.changeable_cells().cells().skip(skip).step_by(2).take(answer.population() as usize),
            )
            .unwrap()
        };
        assert!((0..6).any(|skip| wrong(skip).population() > 0 && !is_met(step, &wrong(skip))), "{name}");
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

fn puzzle(title: &str) -> &'static CourseStep {
    &built_in(CourseKind::Puzzle).iter().find(|puzzle| puzzle.title == title).unwrap().steps[0]
}

#[test]
fn each_puzzles_answer_has_its_best_score() {
    for step in built_in(CourseKind::Puzzle).iter().map(|puzzle| &puzzle.steps[0]) {
        let drawing = step.given.with_pattern(step.given.pattern.symmetric_difference(step.answer.as_ref().unwrap()));
        let judgement = judge(step, &drawing, EngineSettings::default(), &Progress::default()).unwrap();
        assert_eq!(Some(judgement.score), step.best, "{}", step.text);
    }
}

#[test]
fn no_puzzle_is_solved_with_one_cell_that_allows_more() {
    let may_use_fewer =
        |step: &&CourseStep| step.limit.is_some_and(|limit| !limit.is_exact) && step.given.pattern.population() < 20;
    for step in built_in(CourseKind::Puzzle).iter().map(|puzzle| &puzzle.steps[0]).filter(may_use_fewer) {
        for cell in step.changeable_cells().cells() {
            assert!(!is_met(step, &Pattern::from_cells([cell]).unwrap()), "{}: {cell:?}", step.text);
        }
    }
}

#[test]
fn the_cheap_ways_out_fail() {
    for step in built_in(CourseKind::Puzzle).iter().map(|puzzle| &puzzle.steps[0]) {
        let given = step.given.pattern.inside(step.drawing_box.unwrap());
        let single_cells = given.cells().map(|cell| Pattern::from_cells([cell]).unwrap());
        for erased in single_cells.chain([given.clone()]) {
            assert!(!is_met(step, &erased), "{}", step.text);
        }
    }
    let hive_and_a_spark = oracle::picture(".OO.. O..O. .OO.. ..... ....O");
    assert!(!is_met(puzzle("Before the beehive"), &hive_and_a_spark));
}

#[test]
fn stars_go_by_the_way_from_the_worst_score_to_the_best() {
    assert_eq!([5, 4, 3].map(|cells| puzzle("Carve it").stars(cells)), [1, 2, 3]);
    assert_eq!([1000, 1103, 1105].map(|lifespan| puzzle("A long life").stars(lifespan)), [1, 2, 3]);
}
