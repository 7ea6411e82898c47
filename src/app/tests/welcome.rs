//! The first ten seconds: Welcome, Surprise Me, and help at the right moment.

use super::Script;
use crate::format::worlds::showcases;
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
fn each_surprise_is_another_and_is_large_moving_colourful_and_framed_within_two_seconds() {
    let mut script = Script::new().launched_bare();
    let mut seen = Vec::new();
    for _ in showcases() {
        let start = script.click("Surprise Me").world();
        let name = script.wait(2000).shows("Stop").tabs().concat();
        let view = script.app.work().view;
        let bounds = script.pattern().bounds().unwrap();
        let size = view.viewport().area_of(bounds).size();
        assert!(view.shows(bounds) && size.width.max(size.height) >= 150, "{name}: {size:?}");
        assert!(script.generation() >= 50 && !seen.contains(&start), "{name}");
        assert!(script.colours_on_the_board() >= 3, "{name}");
        seen.push(start);
    }
    let mut other = script.launched_bare();
    let order: Vec<_> = showcases().iter().map(|_| other.wait(35).click("Surprise Me").world()).collect();
    assert_ne!(order, seen);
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
