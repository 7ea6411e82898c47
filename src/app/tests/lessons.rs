//! Lessons and puzzles, done with the mouse.

use super::Script;
use super::script::GLIDER;
use crate::app::action::Action;
use crate::app::commands;
use crate::app::tools::Tool;
use crate::format::course::{CourseKind, CourseStep, Goal, built_in};
use crate::paint::Colour;
use crate::ui::Button;
use crate::world::Rect;

fn begin(script: &mut Script, kind: CourseKind, title: &str) {
    script.menu("Help", &format!("{kind}s"));
    let index = built_in(kind).iter().position(|course| course.title == title).unwrap();
    script.keys(&format!("Home {}Enter", "Down ".repeat(index)));
}

fn draw_answer(script: &mut Script, step: &CourseStep) {
    for cell in step.answer.iter().flat_map(|answer| answer.cells()) {
        let is_drawn = script.pattern().contains(cell);
        script.stroke(if is_drawn { Button::Right } else { Button::Left }, (cell.x, cell.y), (cell.x, cell.y));
    }
}

/// Presses the step's button, and waits until the panel answers.
fn try_it(script: &mut Script, step: &CourseStep) {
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
    for (done, lesson) in built_in(CourseKind::Lesson).iter().enumerate() {
        begin(&mut script, CourseKind::Lesson, &lesson.title);
        for (step, number) in lesson.steps.iter().zip(1..) {
            script.shows(&format!("Page {number} of {}", lesson.steps.len())).shows(&step.text);
            draw_answer(&mut script, step);
            try_it(&mut script, step);
            script.shows(&step.reply).click("Next");
        }
        script.shows(&format!("{} of ", done + 1)).lacks("No tick").keys("Esc");
    }
}

#[test]
fn every_puzzle_fails_untouched_and_keeps_the_score_of_its_answer() {
    let mut script = Script::new();
    begin(&mut script, CourseKind::Puzzle, "Keep still");
    for step in built_in(CourseKind::Puzzle).iter().map(|puzzle| &puzzle.steps[0]) {
        script.shows(&step.text).shows("··· not yet solved").click("Hint").shows(&step.hint).click("Hint");
        try_it(&mut script, step);
        script.shows("Not yet.").click("Clear");
        draw_answer(&mut script, step);
        try_it(&mut script, step);
        script.shows("Well done!").lacks("not yet solved").click("Next");
    }
    let mut script = script.shows("75 of 75 stars").keys("Esc").another_window(|_| {});
    begin(&mut script, CourseKind::Puzzle, "Keep still");
    script.shows("★★★ 4 cells");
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
    assert_eq!(script.click_cell(2, 2).shows("only 4 cells").pattern().population(), 4);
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

#[test]
fn no_command_and_no_tool_changes_what_a_puzzle_does_not_allow() {
    let mut script = Script::new();
    script.click_cell(0, 0).set_clipboard("bo$2bo$3o!").keys("o");
    begin(&mut script, CourseKind::Puzzle, "Empty the hive");
    let start = script.world();
    let puzzle = script.app.tabs.shown().id();
    // The others quit, take the tab away, or start the puzzle again.
    let is_tried = |label: &str| !["&Quit", "&Close Tab", "Clear &Board"].contains(&label);
    for command in commands::all().filter(|command| is_tried(command.label)) {
        script.act(Action::tabs(move |tabs| tabs.show(puzzle))).work_mut().select(Some(Rect::new(0, 0, 3, 2)));
        let action = script.app.perform(command);
        script.act(action).keys("Esc Esc").act(Action::tabs(move |tabs| tabs.show(puzzle)));
        script.work_mut().return_to_last_edit();
        assert_eq!(script.world(), start, "{}", command.label);
    }
    script.act(Action::tools(|toolbox, _| toolbox.pick_plain_pencil())).click("Clear");
    assert_eq!(script.stroke(Button::Right, (0, 1), (3, 1)).shows("must stay").world(), start);
    script.act(Action::tools(|toolbox, _| toolbox.pick(Tool::Stamp))).click_cell(-1, -1);
    assert_eq!(script.pattern().population(), 7, "the stamp has become the pencil");
}

#[test]
fn a_lesson_that_is_only_leafed_through_gets_no_tick() {
    let mut script = Script::new();
    begin(&mut script, CourseKind::Lesson, "The three rules");
    script.click("Run It").wait(1500).click("Next").click("Next").click("Next").click("Next");
    script.shows("page 2 was left out").lacks("✓");
}

#[test]
fn show_me_comes_after_the_hint_and_gives_no_star_even_after_a_crash() {
    let mut script = Script::new();
    begin(script.click_cell(0, 0), CourseKind::Puzzle, "Carve it");
    script.lacks("Show Me").click("Hint").click("Show Me").wait(6000).shows("one answer");
    assert!(script.generation() > 0 && script.pattern().population() == 6);
    let mut script = script.kill_and_start();
    script.click("Recover last work").click("Run It").wait(3000).click("My Turn").shows("not yet solved");

    for (x, y) in [(1, 1), (0, 0), (2, 0), (0, 2)] {
        script.stroke(Button::Right, (x, y), (x, y));
    }
    script
        .click("Try It")
        .wait(1500)
        .shows("For three stars: 3 cells")
        .menu("Help", "Puzzles")
        .shows("★★· ")
        .shows("◄ next");
}

#[test]
fn why_counts_the_question_of_a_prediction() {
    let mut script = Script::new();
    begin(&mut script, CourseKind::Lesson, "Be the computer");
    let counts = |script: &mut Script| {
        let at = script.cell(1, -1);
        Vec::from_iter(script.app.draw().words.into_iter().filter(|(area, _)| area.contains(at)).map(|(_, text)| text))
    };
    assert_eq!(counts(script.keys("w").click_cell(0, -1).click_cell(2, -2)), ["3"]);
}

#[test]
fn a_puzzle_made_by_mouse_opens_from_its_picture_in_a_fresh_home_and_keeps_its_answer() {
    let mut script = Script::drawn("OO O.");
    script.menu("Help", "Make a Puzzle").click("Drag the Box").stroke(Button::Left, (-1, -1), (2, 2)).click("Words");
    script.type_text("Corner").keys("alt+t ctrl+a").type_text("Goal: make it rest").click("OK").click("Solve It");
    script.click("Save").lacks("Save Puzzle").click_cell(2, 2).click("Try It").wait(2000).click("Save").keys("Enter");
    script.shows("Saved corner.png");
    let comments = crate::open(script.path("corner.png")).unwrap().info.comments;
    assert_eq!(
        comments,
        ["Puzzle", "Step: Goal: make it rest", "Box: 0,0,4,4", "Cells: add 5", "Goal: still life, best 1"]
    );

    let pupil = Script::new();
    std::fs::copy(script.path("corner.png"), pupil.path("a.png")).unwrap();
    let mut pupil = pupil.launched_with("a.png");
    assert_eq!(pupil.shows("Goal: make it rest").pattern().population(), 3);
    pupil.click_cell(2, 2).click("Try It").wait(2000).shows("Well done!").click("Again").shows("★★★ 1 cell");
}
