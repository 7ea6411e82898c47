//! Ways in which a beginner could get stranded.

use super::Script;
use super::script::{GLIDER, placed};
use crate::paint::{Colour, Point, Zoom};
use crate::ui::{Button, Event};
use crate::world::{Board, Cell, Rule, World, oracle};

#[test]
fn the_wheel_keeps_a_finite_board_in_reach_and_clear_returns_to_drawing() {
    let mut script = Script::classic(GLIDER);
    script.send(Event::Wheel { at: Point::new(60, 40), notches: -30, sideways: false });
    let viewport = *script.app.work().view.viewport();
    let board = viewport.area_of(Board::STANDARD.area());
    assert!(board.width >= 200 && board.intersection(viewport.area).height >= 100, "{board:?}");
    let viewport = *script.click("Clear").app.work().view.viewport();
    assert_eq!((viewport.zoom(), viewport.cell_at(viewport.area.centre())), (Zoom::MEDIUM, Cell::default()));
}

#[test]
fn on_the_plane_the_wheel_stops_a_little_beyond_the_pattern_and_a_key_goes_further() {
    let roll_out = Event::Wheel { at: Point::new(300, 200), notches: -30, sideways: false };
    Script::drawn(GLIDER).send(roll_out.clone()).shows("Zoom 2").keys("[ [").shows("Zoom 1/2");
    let wide = placed("O", 0, 0).union(&placed("O", 2000, 0));
    Script::with(World::new(wide)).keys("2").send(roll_out).shows("Zoom 1/8");
}

#[test]
fn a_new_board_has_no_walls() {
    let mut script = Script::new();
    script.keys("6").click_cell(0, 0).keys("j").type_text("3000").keys("Enter").lacks("edge");
    assert_eq!(script.pattern().population(), 36 + 5 * 100);
    script.click("Clear").keys("8").click_cell(0, 0).keys("a").shows("Step 1103").shows("Pop 116");
}

#[test]
fn stop_works_beside_random_and_a_soup_can_wait_at_generation_zero() {
    let mut script = Script::new();
    let stopped = script.keys("r").wait(500).click("Stop").generation();
    assert_eq!(script.wait(500).generation(), stopped);
    script.click("Run it at once").wait(500).click("OK").wait(500).shows("Start Step 0000").lacks("Pop 0");
}

#[test]
fn a_dialog_puts_back_the_view_and_the_run() {
    for keys in ["i Esc", "r Esc", "ctrl+e Esc", "ctrl+g ctrl+g", "1 w w f"] {
        let mut script = Script::library("pulsar");
        let before = *script.keys("f Enter").app.work().view.viewport();
        assert_eq!(*script.keys(keys).shows("Stop").app.work().view.viewport(), before, "{keys}");
    }
    let mut script = Script::library("pulsar");
    assert_eq!(script.keys("w w").app.work().view.zoom(), Zoom::MEDIUM);
}

#[test]
fn an_empty_board_in_another_rule_offers_life() {
    let mut script = Script::with(World { rule: "Seeds".parse().unwrap(), ..World::new(placed("OO", 0, 0)) });
    script.lacks("Back to Life").click("Clear").shows("The rule is Seeds").stroke(Button::Left, (0, 0), (1, 0));
    assert_eq!(script.click("Back to Life").lacks("Back to Life").world().rule, Rule::life());
}

#[test]
fn a_message_goes_when_the_user_draws_and_never_hides_where_a_paste_is() {
    let mut script = Script::new();
    script.click("Start").shows("Draw some cells first").click_cell(0, 0).lacks("Draw some cells first");
    script.set_clipboard("x = 3, y = 1, rule = B36/S23\n3o!").keys("ctrl+v").point_at(4, 4);
    script.app.messages.say("x".repeat(78));
    script.shows("x 4 y 4");
}

#[test]
fn a_world_that_stands_still_after_a_run_shows_true_ages() {
    let ways = ["j 3 0 0 Enter", "+ + + + + + + Enter Enter", "j 9 Enter r Esc", "j 9 Enter ctrl+a Del ctrl+z Esc"];
    for keys in ways {
        let mut script = Script::drawn("OOO");
        let is_upright = script.keys(keys).generation() % 2 == 1;
        let newborn = if is_upright { script.colour_of(1, 1) } else { script.colour_of(0, 0) };
        assert_eq!([newborn, script.colour_of(1, 0)], [Colour::White, Colour::Cyan], "{keys}");
    }
}

#[test]
fn space_steps_a_selection_that_is_being_dragged() {
    let mut script = Script::drawn(GLIDER);
    let from = script.cell(1, 1);
    let to = script.cell(11, 1);
    script.keys("ctrl+a").press(Button::Left, from).send(Event::Move(to)).keys("space");
    script.send(Event::Release { button: Button::Left, at: to });
    let stepped = oracle::advance(&World::new(placed(GLIDER, 10, 0)), 1).pattern;
    assert_eq!((script.generation(), script.pattern()), (0, stepped));
}
