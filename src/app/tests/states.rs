//! Rules with many states in the window.

use super::script::Script;
use crate::paint::{Colour, Point};
use crate::ui::{Button, Event};
use crate::world::oracle::{self, rule};
use crate::world::{Cell, Rule, State, World};

/// The toolbox's ink at a place, when there are at most four.
fn ink(place: i32) -> Point {
    Point::new(12 + place % 2 * 20, 218 + place / 2 * 12)
}

fn states(script: &Script, length: i64) -> Vec<State> {
    (0..length).map(|x| script.pattern().state(Cell::new(x, 0))).collect()
}

fn empty(text: &str) -> Script {
    Script::with(World { rule: rule(text), ..World::default() })
}

#[test]
fn a_second_ink_turns_life_into_quadlife_and_undo_takes_it_back() {
    let mut script = Script::new();
    let plain = script.click_cell(0, 0).click_at(ink(1)).world();
    script.stroke(Button::Left, (1, 0), (2, 0)).shows("now QuadLife");
    assert_eq!((states(&script, 3), script.colour_of(1, 0)), (vec![1, 2, 2], Colour::LightRed));
    assert_eq!(script.keys("space").pattern().state(Cell::new(1, 1)), 2);
    assert_eq!(script.keys("ctrl+z ctrl+z").world(), plain);
}

#[test]
fn inks_are_named_picked_up_and_used_by_every_tool() {
    let mut script = empty("WireWorld");
    script.send(Event::Move(ink(2))).shows("Ink 3: wire").click_at(ink(2));
    script.keys("v").stroke(Button::Left, (0, 0), (4, 0)).keys("d").click_at(ink(0)).click_cell(0, 0);
    assert_eq!(states(&script, 5), [1, 3, 3, 3, 3]);
    assert_eq!(states(script.keys("space"), 5), [2, 1, 3, 3, 3]);
    assert_eq!(states(script.point_at(0, 0).keys(", u").click_cell(4, 0), 5), [2, 1, 2, 2, 2]);
}

#[test]
fn a_lifehistory_post_is_pasted_edited_and_copied_back_with_every_mark() {
    let mut script = Script::drawn("O");
    script.set_clipboard("x = 6, y = 1, rule = LifeHistory\nABCDEF!").point_at(5, 0).keys("ctrl+v").click_cell(5, 0);
    script.click_cell(1, 0).keys("ctrl+a ctrl+c");
    assert!(script.clipboard().ends_with("rule = LifeHistory\n3ABCDEF!\n"), "{}", script.clipboard());
    let flat = script.menu("Edit", "Ink").click("Flatten").world();
    assert_eq!((flat.rule, states(&script, 8)), (Rule::life(), vec![1, 1, 1, 0, 1, 0, 1, 0]));
}

#[test]
fn a_trail_follows_the_pattern_and_auto_stops_when_its_cells_settle() {
    let mut script = Script::drawn("OOOOO");
    let start = script.menu("Edit", "Ink").click("Leave a Trail").world();
    assert_eq!(script.menu("Run", "Auto").wait(500).world(), oracle::advance(&start, 6));
    assert_eq!(script.menu("Run", "Step Back").wait(100).world(), oracle::advance(&start, 5));
}

#[test]
fn states_and_their_rule_file_come_back_from_a_picture_and_from_recovery() {
    let text = "x = 2, y = 1, rule = Own\nAB!\n@RULE Own\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n";
    let mut script = Script::with(crate::read(text.as_bytes()).unwrap().world);
    let world = script.click_at(ink(1)).click_cell(4, 4).keys("F12").world();
    assert_eq!(crate::open(script.path("egalife-0001.png")).unwrap().world, world);
    assert_eq!(script.restart().click("Recover last work").world(), world);
}

#[test]
fn why_and_identify_serve_generations_and_the_rest_is_dimmed() {
    let mut script = Script::library("brain-ship");
    script.keys("w").point_at(0, 0).shows("Dying").point_at(2, 0).shows("a cell will be born");
    script.menu("Run", "Identify").wait(100).shows("Spaceship, c orthogonal").keys("Esc");
    Script::library("wireworld-clock").keys("w").shows("Why explains only");
}

#[test]
fn a_rule_with_fewer_states_keeps_the_live_cells() {
    let mut script = Script::library("brain-ship");
    assert_eq!(script.menu("Options", "Back to Life").pattern().state_counts(), [(1, 2)]);
}

#[test]
fn a_click_on_staggered_rows_hits_the_cell_that_shows_there() {
    let mut script = empty("B2/S34H");
    let [above, below] = [(0, 0), (1, 2)].map(|(x, y)| script.cell(x, y));
    assert_eq!(above.x, below.x);
    assert!(script.click_at(below).pattern().contains(Cell::new(1, 2)));
}

#[test]
fn the_legend_of_why_has_the_fates_of_the_rule() {
    empty("/2/3").keys("w").shows("fades").lacks("survives").lacks("lonely");
    empty("Life").keys("w").shows("dies lonely").lacks("fades");
}
