//! Lessons and puzzles, done with the mouse.

use super::Script;
use super::script::GLIDER;
use crate::format::course::{CourseKind, Goal, Step, built_in};
use crate::paint::Colour;
use crate::ui::Button;

fn begin(script: &mut Script, kind: CourseKind, title: &str) {
    script.menu("Help", &format!("{kind}s"));
    let index = built_in(kind).iter().position(|course| course.title == title).unwrap();
    script.keys(&format!("Home {}Enter", "Down ".repeat(index)));
}

fn draw_answer(script: &mut Script, step: &Step) {
    for cell in step.answer.iter().flat_map(|answer| answer.cells()) {
        let is_drawn = script.pattern().contains(cell);
        script.stroke(if is_drawn { Button::Right } else { Button::Left }, (cell.x, cell.y), (cell.x, cell.y));
    }
}

/// Presses the step's button, and waits until the panel answers.
fn try_it(script: &mut Script, step: &Step) {
    script.click(match step.goal {
        Some(Goal::Predict) => "Check",
        _ if step.is_only_watched() => "Run It",
        _ => "Try It",
    });
    let is_answered =
        |script: &mut Script| ["Click Next", "Not yet."].iter().any(|words| script.screen().contains(words));
    assert!((0..40).any(|_| is_answered(script.wait(250))), "no answer in ten seconds:\n{}", script.screen());
}

#[test]
fn every_lesson_can_be_walked_to_its_end() {
    let mut script = Script::new();
    for lesson in built_in(CourseKind::Lesson) {
        begin(&mut script, CourseKind::Lesson, &lesson.title);
        for (step, number) in lesson.steps.iter().zip(1..) {
            script.shows(&format!("Step {number} of {}", lesson.steps.len())).shows(&step.text);
            draw_answer(&mut script, step);
            try_it(&mut script, step);
            script.shows(&step.reply).click("Next");
        }
        script.shows("✓").keys("Esc");
    }
}

#[test]
fn every_puzzle_fails_untouched_and_keeps_the_score_of_its_answer() {
    let mut script = Script::new();
    begin(&mut script, CourseKind::Puzzle, "Keep still");
    for step in built_in(CourseKind::Puzzle).iter().map(|puzzle| &puzzle.steps[0]) {
        script.shows(&step.text).shows("Best: not yet solved").click("Hint").shows(&step.hint).click("Hint");
        try_it(&mut script, step);
        script.shows("Not yet.").click("Clear");
        draw_answer(&mut script, step);
        try_it(&mut script, step);
        script.shows("Well done!").lacks("not yet solved").click("Next");
    }
    let mut script = script.keys("Esc").another_window(|_| {});
    begin(&mut script, CourseKind::Puzzle, "Keep still");
    script.shows("Best: 4 cells");
}

#[test]
fn a_prediction_shows_what_was_wrong_or_missed_and_why() {
    let mut script = Script::new();
    begin(&mut script, CourseKind::Lesson, "Be the computer");
    script.click_cell(1, -1).click_cell(3, 1).click("Check").wait(50).shows("Not yet.");
    assert_eq!([script.colour_of(3, 1), script.colour_of(1, 1)], [Colour::LightRed, Colour::Yellow]);
    script.point_at(1, 1).shows("3 neighbours");
}

#[test]
fn cells_stay_in_the_box_and_the_users_work_comes_back() {
    let mut script = Script::drawn(GLIDER);
    let own = script.click_cell(7, 7).world();
    begin(&mut script, CourseKind::Puzzle, "Keep still");
    assert_eq!(script.stroke(Button::Left, (-1, 0), (5, 0)).pattern().population(), 4);
    assert!(script.keys("ctrl+z ctrl+z").shows("Keep still").pattern().is_empty());
    assert_eq!(script.click("Next").keys("ctrl+w").world(), own);
    begin(&mut script, CourseKind::Puzzle, "Blink");
    assert_eq!(script.restart().menu("File", "My Drawings").keys("Enter").pattern(), own.pattern);
}

#[test]
fn a_teachers_file_opens_like_any_other_and_its_mistake_has_a_line() {
    let text = "#N Mine\n#C Puzzle\n#C Make a block.\n#C Box: 0,0,2,2\n#C Goal: still life\nx = 0, y = 0\n3o!\n"
        .replace("3o", "2o$o");
    let script = Script::new();
    std::fs::write(script.path("good.rle"), &text).unwrap();
    std::fs::write(script.path("bad.rle"), text.replace("still life", "stil life")).unwrap();
    script
        .launched_with("good.rle")
        .shows("Make a block.")
        .click_cell(1, 1)
        .click("Try It")
        .wait(3000)
        .shows("Well done!");
    script.launched_with("bad.rle").shows("line 5: the goals are");
}

#[test]
fn a_lamp_stays_lit_once_it_is_reached() {
    let mut script = Script::new();
    begin(&mut script, CourseKind::Lesson, "Gliders that think");
    assert_eq!(script.colour_of(13, -1), Colour::Red);
    assert!(script.click("Run It").wait(4000).generation() > 90);
    assert_eq!(script.colour_of(13, -1), Colour::Yellow);
    assert_eq!(script.click("Next").click("Next").click("Run It").wait(4000).colour_of(21, 5), Colour::Red);
}
