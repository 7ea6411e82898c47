//! Drawing with one button, or with no mouse at all.

use super::Script;
use super::script::placed;
use crate::paint::Point;
use crate::ui::{Button, Event};
use crate::world::{Cell, Pattern, Rect, oracle};

const ERASER: Point = Point::new(22, 243);
const FIRST_INK: Point = Point::new(12, 218);

#[test]
fn with_the_eraser_the_left_button_does_what_the_right_does() {
    for tool in ["d", "k", "v", "q", "e", "u", "z", "o"] {
        let after = |button: Button, has_eraser: bool| {
            let mut script = Script::with(crate::World::new(Pattern::filled(Rect::centred(20, 20))));
            if has_eraser {
                script.click_at(ERASER);
            }
            script.keys(tool).stroke(button, (-4, -3), (5, 2)).pattern()
        };
        assert_eq!(after(Button::Left, true), after(Button::Right, false), "{tool}");
        assert!(after(Button::Left, true).population() < 400, "{tool}");
    }
    let mut script = Script::new();
    assert_eq!(script.click_at(ERASER).click_at(FIRST_INK).click_cell(0, 0).pattern().population(), 1);
}

#[test]
fn the_keyboard_cursor_draws_what_the_mouse_would_with_every_tool() {
    for tool in ["d", "k", "v", "q", "e", "z", "o", "s"] {
        let mut by_mouse = Script::new();
        let start = by_mouse.cell(1, 0);
        by_mouse.keys(tool).press(Button::Left, start).point_at(2, 0).point_at(3, 0).point_at(3, 1);
        by_mouse.send(Event::Release { button: Button::Left, at: by_mouse.cell(3, 1) });
        let mut by_keys = Script::new();
        by_keys
            .keys(tool)
            .keys("F6 Right shift+Right shift+Right")
            .point_at(9, 9)
            .keys("shift+Down")
            .send(Event::Shift(false));
        assert_eq!(by_keys.pattern(), by_mouse.pattern(), "{tool}");
        assert_eq!(by_keys.app.work().document.selection(), by_mouse.app.work().document.selection(), "{tool}");
    }
    let mut script = Script::new();
    script.keys("F6 space Right space Right space Left Del ctrl+Down space");
    assert_eq!(script.pattern(), placed("O.O", 0, 0).union(&placed("O", 1, 8)));
    assert_eq!(script.keys("Esc space").generation(), 1);
}

#[test]
fn the_stamps_glider_flies_down_and_to_the_right_as_on_its_button() {
    let start = Script::new().keys("4").click_cell(0, 0).world();
    assert_eq!(start.pattern.at_origin(), oracle::picture(".O. ..O OOO"));
    assert_eq!(oracle::advance(&start, 4).pattern, start.pattern.moved(Cell::new(1, 1)).unwrap());
}
