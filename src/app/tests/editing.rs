//! The Edit menu, selections and the floating paste.

use super::Script;
use super::script::{GLIDER, placed};
use crate::paint::{Colour, Point};
use crate::ui::{Button, Event};
use crate::world::oracle::{self, picture};
use crate::world::{Board, Pattern, Rect, World};

const GLIDER_RLE: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

#[test]
fn a_selection_is_tinted_until_esc() {
    let mut script = Script::drawn(GLIDER);
    script.select((2, 2), (0, 0)).shows("Selected 3 x 3");
    assert_eq!(
        [(0, 0), (1, 0), (3, 0)].map(|(x, y)| script.colour_of(x, y)),
        [Colour::Blue, Colour::LightGreen, Colour::Black]
    );
    assert_eq!(script.keys("Esc").colour_of(0, 0), Colour::Black);
    assert_eq!(script.keys("ctrl+a").app.work().document.selection(), Some(Rect::new(0, 0, 3, 3)));
    script.menu("Edit", "Select Window");
    assert_eq!(script.app.work().document.selection(), Some(script.app.work().view.viewport().visible()));
}

#[test]
fn selecting_past_the_edge_scrolls() {
    let mut script = Script::new();
    let visible = script.app.work().view.viewport().visible();
    let beyond = Point::new(660, 100);
    script
        .send(Event::Press { button: Button::Left, at: script.cell(0, 0), shift: true })
        .send(Event::Move(beyond))
        .wait(1000);
    assert!(script.app.work().document.selection().unwrap().right() > visible.right() + 20);
}

#[test]
fn clearing_keeps_one_side_of_the_selection() {
    let mut script = Script::drawn("OOOOO");
    assert_eq!(script.select((1, 0), (2, 0)).keys("Del").pattern(), picture("O..OO"));
    assert_eq!(script.keys("ctrl+z").menu("Edit", "Clear Outside").pattern(), picture(".OO"));
    let filled = script.select((0, 0), (19, 9)).menu("Edit", "Random Fill").pattern();
    assert!((70..130).contains(&filled.population()) && filled.outside(Rect::new(0, 0, 20, 10)).is_empty());
}

#[test]
fn flips_and_turns_happen_in_place() {
    for (key, expected) in [("x", ".O. O.. OOO"), ("y", "OOO ..O .O."), (">", "O.. O.O OO."), ("<", ".OO O.O ..O")] {
        assert_eq!(Script::drawn(GLIDER).keys("ctrl+a").keys(key).pattern(), picture(expected), "{key}");
    }
    let mut script = Script::drawn("OOOO O...");
    assert_eq!(script.keys("ctrl+a >").pattern(), placed("OO .O .O .O", 1, -1));
    assert_eq!(script.keys("> > >").pattern(), picture("OOOO O..."));
}

#[test]
fn a_selection_is_dragged_to_another_place() {
    let mut script = Script::drawn(GLIDER);
    script.keys("ctrl+a").stroke(Button::Left, (1, 1), (11, -4));
    assert_eq!(script.pattern(), placed(GLIDER, 10, -5));
    assert_eq!(script.app.work().document.selection(), Some(Rect::new(10, -5, 3, 3)));
    script.press(Button::Left, script.cell(11, -4)).point_at(0, 0).keys("Esc");
    assert_eq!(script.pattern(), placed(GLIDER, 10, -5));
}

#[test]
fn copy_gives_plain_rle_and_cut_removes_the_cells() {
    let mut script = Script::with(World::new(placed(GLIDER, 7, -9)));
    assert_eq!(script.keys("ctrl+a ctrl+c").shows("Copied 5 cells").clipboard(), GLIDER_RLE);
    assert!(script.set_clipboard("other").keys("ctrl+x").pattern().is_empty());
    assert_eq!(script.clipboard(), GLIDER_RLE);
}

#[test]
fn a_paste_floats_and_is_turned_nudged_and_aged_before_it_drops() {
    let mut script = Script::new();
    script.set_clipboard(&format!("Look at this:\n[code]{GLIDER_RLE}[/code]")).keys("ctrl+v").point_at(5, 5);
    assert_eq!((script.colour_of(5, 4), script.pattern()), (Colour::LightMagenta, Pattern::default()));
    script.keys("x Right Right Up space").click_cell(5, 5);
    assert_eq!(script.pattern(), oracle::advance(&World::new(placed(".O. O.. OOO", 6, 3)), 1).pattern);
    assert_eq!(script.generation(), 0);

    let before = script.pattern();
    assert_eq!(script.keys("ctrl+v Esc Esc").pattern(), before);
    assert_eq!(script.keys("ctrl+v shift+Left Enter").pattern().population(), 10);
}

#[test]
fn enter_waits_for_the_paste_before_it() {
    let mut script = Script::new();
    script.set_clipboard(GLIDER_RLE).backlog = Some(Vec::new());
    assert_eq!(script.keys("ctrl+v Enter").wait(50).catch_up().pattern().population(), 5);
}

#[test]
fn a_clipboard_without_a_pattern_is_an_error_with_a_beep() {
    let mut script = Script::new();
    script.keys("ctrl+v").shows("The clipboard holds no text");
    assert_eq!((script.beeps, script.colour_at(Point::new(1, 340))), (1, Colour::Red));
    assert_eq!(script.wait(300).colour_at(Point::new(1, 340)), Colour::Blue);
    script
        .menu("Options", "Beep on Errors")
        .set_clipboard("Dear reader, hello.")
        .keys("ctrl+v")
        .shows("Cannot use the clipboard");
    assert_eq!((script.beeps, script.colour_at(Point::new(1, 340))), (1, Colour::Blue));
}

#[test]
fn nothing_is_cut_off_at_an_edge_without_a_question() {
    let mut script = Script::with(World { board: "10x10".parse().unwrap(), ..World::default() });
    script.set_clipboard(GLIDER_RLE).keys("ctrl+v").click_cell(4, 0).shows("2 cells would fall off");
    assert!(script.keys("Esc").pattern().is_empty());
    assert_eq!(script.keys("Enter").click("Cut Off").pattern().population(), 3);
    script.keys("ctrl+z ctrl+v").click_cell(4, 0).keys("Enter");
    assert_eq!((script.world().board, script.pattern()), (Board::INFINITE, placed(GLIDER, 3, -1)));
}

#[test]
fn a_pattern_too_large_for_the_clipboard_still_pastes_here() {
    let mut script = Script::with(World::new(Pattern::filled(Rect::centred(1 << 30, 1 << 30))));
    script.keys("ctrl+a ctrl+x").shows("only in this window").keys("ctrl+v Enter");
    assert_eq!(script.pattern().population(), 1 << 60);
}

#[test]
fn the_preview_shows_what_the_board_would_become() {
    let mut script = Script::new();
    script.set_clipboard(GLIDER_RLE).keys("ctrl+v p - - - -").point_at(1, 1).shows("16 generations on: 5 cells");
    assert_eq!([script.colour_of(5, 4), script.colour_of(6, 4)], [Colour::Magenta, Colour::Black]);
    script.keys("Right");
    assert_eq!(
        [script.colour_of(5, 4), script.colour_of(6, 4)],
        [Colour::Cyan, Colour::Magenta],
        "the ship's path shows behind it"
    );
    assert_eq!(script.keys("p").colour_of(6, 4), Colour::Black);
}

#[test]
fn everything_can_be_undone_and_redone() {
    let mut script = Script::new();
    let changes: [fn(&mut Script) -> &mut Script; 7] = [
        |script| script.stroke(Button::Left, (0, 0), (9, 0)),
        |script| script.keys("Enter").wait(500).keys("Enter"),
        |script| script.keys("l").type_text("HighLife").keys("Enter"),
        |script| script.keys("ctrl+d"),
        |script| script.keys("ctrl+l").type_text("acorn").keys("alt+p Enter"),
        |script| script.menu("Options", "Classic Board"),
        |script| script.click("Clear"),
    ];
    let mut worlds = vec![script.world()];
    worlds.extend(changes.map(|change| change(&mut script).world()));
    for world in worlds.iter().rev().skip(1) {
        assert_eq!(script.keys("ctrl+z").world(), *world);
    }
    script.keys("ctrl+z").shows("nothing to undo");
    for world in &worlds[1..] {
        assert_eq!(script.keys("ctrl+y").world(), *world);
    }
}

#[test]
fn far_out_the_eraser_takes_whole_pixels() {
    let mut script = Script::with(World::new(Pattern::filled(Rect::centred(1 << 20, 1 << 20))));
    let middle = script.app.work().view.viewport().area.centre();
    let side = script.app.work().view.viewport().zoom().cells() as u128;
    script.drag(Button::Right, middle, middle + Point::new(9, 0));
    assert_eq!(script.pattern().population(), (1 << 40) - 10 * side * side);
}

#[test]
fn a_paste_onto_an_empty_board_ages_in_its_own_rule() {
    let seeds = World { rule: "Seeds".parse().unwrap(), ..World::new(picture("OO")) };
    let mut script = Script::new();
    script.set_clipboard("x = 2, y = 1, rule = B2/S\n2o!").keys("ctrl+v space Enter");
    assert_eq!(script.pattern().at_origin(), oracle::advance(&seeds, 1).pattern.at_origin());
    assert_eq!(script.world().rule, seeds.rule);
}

#[test]
fn enter_ends_the_drag_of_a_selection() {
    let mut script = Script::drawn(GLIDER);
    let from = script.cell(1, 1);
    let to = script.cell(11, 1);
    script.keys("ctrl+a").press(Button::Left, from).send(Event::Move(to)).keys("Enter");
    assert_eq!(script.send(Event::Release { button: Button::Left, at: to }).pattern(), placed(GLIDER, 10, 0));
}
