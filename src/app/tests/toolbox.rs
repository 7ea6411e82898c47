//! The toolbox, by mouse alone.

use super::Script;
use super::script::{GLIDER, placed};
use crate::paint::{Colour, Point};
use crate::ui::{Button, Event};
use crate::world::oracle::picture;
use crate::world::{Cell, Pattern, Rect, World};

/// The middle of the button in this column whose top is at `y`.
const fn button(column: i32, y: i32) -> Point {
    Point::new(12 + 20 * column, y + 10)
}

const PENCIL: Point = button(0, 24);
const BRUSH: Point = button(1, 24);
const LINE: Point = button(0, 44);
const BOX: Point = button(1, 44);
const ELLIPSE: Point = button(0, 64);
const FILL: Point = button(1, 64);
const SPRAY: Point = button(0, 84);
const TEXT: Point = button(1, 84);
const STAMP: Point = button(0, 104);
const SELECT: Point = button(1, 104);
const HAND: Point = button(0, 124);
const MIRROR: Point = button(1, 124);
const UNDO: Point = button(0, 150);
const REWIND: Point = button(1, 150);
const DICE: Point = button(0, 170);
const CAMERA: Point = button(1, 170);

fn on_shelf(index: i32) -> Point {
    button(index % 2, 252 + index / 2 * 20)
}

fn is_mirrored_eight_ways(cells: &Pattern) -> bool {
    !cells.is_empty()
        && cells.cells().all(|Cell { x, y }| cells.contains(Cell::new(-1 - x, y)) && cells.contains(Cell::new(y, x)))
}

#[test]
fn with_each_tool_left_adds_right_removes_esc_gives_up_and_one_undo_takes_back() {
    for tool in [PENCIL, BRUSH, LINE, BOX, ELLIPSE, SPRAY, STAMP] {
        let mut script = Script::new();
        let from = script.cell(-9, -5);
        let middle = script.cell(0, 7);
        let to = script.cell(9, 5);
        script.click_at(tool).press(Button::Left, from).send(Event::Move(middle));
        let board = script.app.work().view.viewport().area;
        let is_green = |(index, &colour): (usize, &Colour)| {
            colour == Colour::LightGreen && board.contains(Point::new(index as i32 % 640, index as i32 / 640))
        };
        assert!(script.app.draw().pixels().iter().enumerate().any(is_green), "{tool:?}");
        script.keys("Esc").send(Event::Release { button: Button::Left, at: to });
        assert!(script.pattern().is_empty() && !script.app.work().document.can_undo(), "{tool:?}");

        let drawn = script.drag(Button::Left, from, to).pattern();
        assert!(script.drag(Button::Right, from, to).pattern().population() < drawn.population(), "{tool:?}");
        assert_eq!(script.click_at(UNDO).pattern(), drawn);
        assert!(script.click_at(UNDO).pattern().is_empty());
    }
}

#[test]
fn a_second_click_fills_and_shift_counts_in_the_middle_of_a_drag() {
    let mut script = Script::new();
    let from = script.cell(0, 0);
    let to = script.cell(5, 2);
    script.click_at(BOX).click_at(BOX).press(Button::Left, from).send(Event::Move(to)).shows("6x3 +5,+2");
    script.send(Event::Shift(true)).shows("6x6 +5,+5").send(Event::Release { button: Button::Left, at: to });
    assert_eq!(script.shows("Filled Box").pattern(), Pattern::filled(Rect::new(0, 0, 6, 6)));
}

#[test]
fn fill_says_when_an_area_is_open() {
    let mut script = Script::drawn("OOO O.O OOO");
    assert_eq!(script.click_at(FILL).click_cell(9, 9).shows("This area is open").pattern().population(), 8);
    assert_eq!(script.click_cell(1, 1).pattern().population(), 9);
    assert!(script.stroke(Button::Right, (1, 1), (1, 1)).pattern().is_empty());
}

#[test]
fn text_floats_until_either_button_puts_it_down() {
    let mut script = Script::new();
    let written = script.click_at(TEXT).type_text("Hi").click("OK").click_cell(0, 0).pattern();
    assert_eq!(written.at_origin(), crate::app::tools::lettering("Hi", 1).at_origin());
    assert!(script.click_cell(9, 9).shows("Hi").click("OK").stroke(Button::Right, (0, 0), (0, 0)).pattern().is_empty());
}

#[test]
fn the_stamp_stays_in_hand_turns_by_mouse_and_takes_a_copy_or_a_favourite() {
    let mut script = Script::new();
    script.click_at(STAMP).click_cell(1, 1).click_at(on_shelf(7)).click_cell(11, 1);
    assert_eq!(script.pattern(), picture(GLIDER).union(&placed(".O. O.. OOO", 10, 0)));
    assert_eq!(script.click("Clear").click_at(on_shelf(5)).click_cell(0, 0).pattern().population(), 48);
    script.click("Clear").click_at(PENCIL).stroke(Button::Left, (0, 0), (2, 0)).keys("ctrl+a ctrl+c");
    assert_eq!(script.click_at(STAMP).click_cell(1, 2).pattern(), picture("OOO ... OOO"));
}

#[test]
fn select_and_hand_need_no_shift_and_no_middle_button() {
    let mut script = Script::drawn(GLIDER);
    script.click_at(SELECT).stroke(Button::Left, (0, 0), (2, 2)).stroke(Button::Left, (1, 1), (6, 1));
    assert_eq!(script.click_cell(-9, 0).lacks("Selected").pattern(), placed(GLIDER, 5, 0));
    assert_eq!(script.stroke(Button::Right, (0, 2), (9, 5)).pattern(), placed(".O. ..O", 5, 0));
    let before = script.pattern();
    let there = script.cell(10, 4);
    assert_eq!(script.click_at(HAND).stroke(Button::Left, (0, 0), (10, 4)).cell(0, 0), there);
    assert_eq!(script.pattern(), before);
}

#[test]
fn the_mirror_applies_to_every_tool_and_to_the_dice() {
    for tool in [PENCIL, BRUSH, LINE, BOX, ELLIPSE, SPRAY, STAMP, TEXT, DICE] {
        let mut script = Script::new();
        script.click_at(MIRROR).click_at(tool);
        if tool == TEXT {
            script.click("OK");
        }
        assert!(is_mirrored_eight_ways(&script.stroke(Button::Left, (3, 1), (14, 6)).pattern()), "{tool:?}");
    }
    let mut script = Script::new();
    script.click_at(MIRROR).click_at(on_shelf(0)).click_at(on_shelf(6)).click_cell(5, 5).click_cell(2, 0);
    assert_eq!(script.shows("Pencil, mirrored left-right").pattern(), picture("..O.....O"));
    assert_eq!(script.click_at(MIRROR).click_cell(0, 0).pattern().population(), 3);
}

#[test]
fn dice_rewind_and_camera() {
    let mut script = Script::new();
    let first = script.click_at(DICE).world();
    assert!(first.pattern.population() > 100 && script.click_at(DICE).world() != first);
    assert_eq!(script.click_at(UNDO).click("Start").wait(500).click_at(REWIND).world(), first);
    assert_eq!(crate::open(script.click_at(CAMERA).path("egalife-0001.png")).unwrap().world, first);

    let mut script = Script::drawn("OO");
    let redrawn: World = script.keys("space").stroke(Button::Left, (0, 0), (4, 0)).world();
    assert_eq!(script.keys("space space").click_at(REWIND).world(), redrawn);
}

#[test]
fn the_pointer_is_outlined_and_each_button_explains_itself() {
    let mut script = Script::new();
    let beside = |script: &mut Script, cells: i32| {
        let at = script.point_at(0, 0).cell(0, 0) + Point::new(8 * cells + 3, 0);
        script.colour_at(at) == Colour::White
    };
    assert!(beside(&mut script, 0) && !beside(&mut script, 7));
    assert!(beside(script.click_at(Point::new(37, 200)), 7));
    for keys in ["m", "o"] {
        script.keys(keys);
        let places = (30..210).chain(255..330).step_by(10).flat_map(|y| [7, 17, 27, 37].map(|x| Point::new(x, y)));
        for (command, area) in Vec::from_iter(places.filter_map(|at| crate::app::screen::button_at(&script.app, at))) {
            script.send(Event::Move(area.centre())).shows(&format!("{} ({})", command.help, command.keys[0]));
            assert!(crate::app::commands::all().any(|listed| listed == command));
        }
    }
    assert_eq!(script.menu("View", "Toolbox").app.work().view.viewport().area.x, 0);
}
