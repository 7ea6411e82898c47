//! The first ten seconds: Welcome, Surprise Me, and help at the right moment.

use super::Script;
use crate::format::library::SHOWPIECES;
use crate::ui::Button;

#[test]
fn a_press_on_the_board_draws_and_closes_welcome() {
    let mut script = Script::new().launched_bare();
    script.shows("Left button adds.").click_cell(0, 0).lacks("Surprise Me");
    assert_eq!(script.pattern().population(), 1);
}

#[test]
fn welcome_can_be_turned_off_and_help_brings_it_back() {
    let mut script = Script::new().launched_bare();
    script.click("Show at start").wait(10);
    script.launched_bare().lacks("Surprise Me").menu("Help", "Welcome").shows("Surprise Me");
}

#[test]
fn each_surprise_is_another_that_runs_in_view() {
    let (mut script, mut seen) = (Script::new().launched_bare(), Vec::new());
    for _ in SHOWPIECES {
        let start = script.click("Surprise Me").pattern();
        assert!(!seen.contains(&start) && script.app.work().view.shows(start.bounds().unwrap()));
        assert!(script.wait(400).generation() > 5, "{}", script.screen());
        seen.push(start);
    }
}

#[test]
fn lone_cells_a_runaway_and_a_settled_scribble_each_get_a_hint() {
    Script::new()
        .click_cell(0, 0)
        .click_cell(5, 5)
        .click("Start")
        .wait(500)
        .shows("Lone cells die")
        .click("Show why")
        .shows("Step 0000")
        .shows("dies lonely");
    let mut script = Script::library("glider");
    script.click("Start");
    assert!((0..200).any(|_| script.wait(250).screen().contains("left the view")));
    assert!(script.click("Follow it").app.work().view.follows());
    let mut script = Script::new();
    script.stroke(Button::Left, (0, 0), (4, 0)).click("Start").wait(3000).shows("Settled: 4 blinkers");
    script.click("Identify").wait(50).shows("period 2");
    let mut script = Script::new();
    script.keys("}").stroke(Button::Left, (0, 0), (4, 0)).click("Start").wait(3000).shows("Settled: 4 blinkers");
}

#[test]
fn the_graph_keeps_earlier_runs() {
    let mut script = Script::new();
    script.menu("View", "Graph").stroke(Button::Left, (0, 0), (4, 0)).click("Step").lacks("─ 5 cells");
    script.click("Clear").stroke(Button::Left, (0, 0), (6, 0)).click("Step").shows("─ 7 cells").shows("─ 5 cells");
}
