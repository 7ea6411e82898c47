//! The five buttons, the two mouse buttons and the status bar.

use super::Script;
use super::script::{GLIDER, placed};
use crate::paint::{Colour, Point};
use crate::ui::{Button, Event};
use crate::world::{Generation, Pattern, Rect, World, oracle};

const STEP: Point = Point::new(100, 10);

#[test]
fn a_new_window_tells_a_newcomer_what_to_do() {
    let mut script = Script::new();
    script.shows("Start Step 0000 Grid Clear Quit").shows("Drag to draw, then click Start");
    script.shows("Pop 0").shows("Life").shows("infinite").shows("15/s").shows("Zoom 8");
    script.point_at(-14, 13).shows("x -14 y 13");
    assert_eq!(script.app.title(), "egalife");
    script.click("Start").shows("Draw some cells first").shows("Start");
}

#[test]
fn left_adds_and_right_removes_without_gaps() {
    let mut script = Script::new();
    script.stroke(Button::Left, (-30, 2), (30, 2)).stroke(Button::Right, (-1, -5), (-1, 5));
    assert_eq!(script.pattern(), Pattern::filled(Rect::new(-30, 2, 61, 1)).outside(Rect::new(-1, 2, 1, 1)));

    script.click("Clear").stroke(Button::Left, (-20, -15), (25, 4));
    let mut cells: Vec<_> = script.pattern().cells().collect();
    cells.sort();
    assert_eq!(cells.len(), 46);
    assert!(cells.windows(2).all(|pair| Rect::square(pair[0], 1).grown(1).contains(pair[1])));
}

#[test]
fn start_runs_at_the_stated_speed_until_stop() {
    let mut script = Script::drawn(GLIDER);
    let start = script.world();
    script.click("Start").shows("Stop").wait(1990);
    assert_eq!(script.world(), oracle::advance(&start, 30));
    script.drag(Button::Left, Point::new(20, 10), Point::new(20, 10)).wait(500).shows("Start Step 0030");
}

#[test]
fn a_button_presses_in_and_acts_only_on_release_over_it() {
    let mut script = Script::drawn(GLIDER);
    let rim = Point::new(60, 3);
    assert_eq!(script.colour_at(rim), Colour::White);
    script.press(Button::Left, STEP);
    assert_eq!((script.colour_at(rim), script.generation()), (Colour::DarkGrey, 0));
    script.send(Event::Release { button: Button::Left, at: Point::new(100, 100) });
    assert_eq!(script.generation(), 0);
    assert_eq!(script.click_at(STEP).generation(), 1);
}

#[test]
fn step_runs_while_it_is_held() {
    let mut script = Script::drawn(GLIDER);
    script.press(Button::Left, STEP).wait(1390).send(Event::Release { button: Button::Left, at: STEP });
    assert_eq!(script.generation(), 15);
    assert_eq!(script.wait(500).generation(), 15);
    script.press(Button::Left, STEP).wait(500).send(Event::FocusLost);
    assert_eq!(script.generation(), script.wait(500).generation());
}

#[test]
fn no_step_is_lost_behind_a_slow_engine() {
    let mut script = Script::drawn(GLIDER);
    script.backlog = Some(Vec::new());
    for _ in 0..100 {
        script.keys("space").wait(10);
    }
    assert_eq!(script.catch_up().generation(), 100);
}

#[test]
fn a_long_count_fits_its_button() {
    for (generation, label) in [(99_999_999, "Step 99999999"), (1_234_567_890_123, "Step 1.2e12")] {
        let mut script = Script::with(World { generation: Generation(generation), ..World::default() });
        let words = script.place_of(label);
        assert!(words.x >= 60 && words.right() <= 168, "{words:?}");
    }
}

#[test]
fn grid_hides_and_shows_the_grid() {
    let mut script = Script::new();
    let crossing = script.cell(0, 0) + Point::new(3, 3);
    assert_eq!(script.colour_at(crossing), Colour::DarkGrey);
    assert_eq!(script.click("Grid").colour_at(crossing), Colour::Black);
    assert_eq!(script.keys("g").colour_at(crossing), Colour::DarkGrey);
}

#[test]
fn clear_empties_stops_and_zeroes() {
    let mut script = Script::drawn(GLIDER);
    script.click("Start").wait(300).click("Clear").wait(300).shows("Start Step 0000").shows("Pop 0");
    assert_eq!(script.keys("ctrl+z").pattern().population(), 5);
}

#[test]
fn quit_quits_from_anywhere() {
    assert!(Script::new().click("Quit").has_quit());
    assert!(Script::new().keys("F1 ctrl+q").has_quit());
    assert!(Script::new().keys("F10 alt+x").has_quit());
}

#[test]
fn an_edit_applies_to_the_world_on_screen_and_the_run_goes_on() {
    let mut script = Script::drawn("OOO");
    script.backlog = Some(Vec::new());
    script.keys("Enter");
    script.press(Button::Left, script.cell(10, 0)).catch_up().wait(300);
    script.point_at(12, 0);
    assert_eq!((script.generation(), script.pattern()), (0, placed("OOO.......OOO", 0, 0)));
    script.send(Event::Release { button: Button::Left, at: script.cell(12, 0) }).wait(500).shows("Stop");
    assert!(script.generation() > 5);
    assert_eq!(script.pattern().population(), 6);
}

#[test]
fn an_idle_window_has_nothing_to_redraw() {
    let mut script = Script::library("glider");
    let revision = script.keys("space").wait(13_000).app.revision();
    assert_eq!(script.wait(5000).app.revision(), revision);
    assert!(!script.app.is_busy());
}

#[test]
fn words_in_the_status_bar_never_overlap() {
    let vast = World { generation: Generation::MAX, ..World::new(Pattern::filled(Rect::centred(1 << 50, 1 << 50))) };
    let mut script = Script::with(vast);
    for length in [0, 20, 45, 70, 200] {
        script.send(Event::Move(Point::new(200, 200))).app.messages.say("x".repeat(length));
        let mut words: Vec<_> =
            script.app.draw().words.into_iter().map(|(area, _)| area).filter(|area| area.y > 330).collect();
        words.sort_by_key(|area| area.x);
        assert!(words.windows(2).all(|pair| pair[0].right() <= pair[1].x), "{words:?}");
        assert!(words.iter().all(|area| area.x >= 0 && area.right() <= 640), "{words:?}");
    }
}
