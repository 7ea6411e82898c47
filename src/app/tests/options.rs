//! The Options menu.

use super::Script;
use super::script::{GLIDER, placed};
use crate::paint::Point;
use crate::ui::Button;
use crate::world::{Board, Rect, Soup, World};

#[test]
fn a_rule_is_picked_ticked_or_typed_and_named_in_the_title() {
    let mut script = Script::new();
    assert_eq!(
        script.menu("Options", "Life Rules").click("3-4 Life").shows("B34/S34").click("OK").app.title(),
        "egalife (3-4 Life)"
    );
    script.keys("l").click("Life");
    let six = script.place_of("6").centre().x;
    let born = script.place_of("is born").centre().y;
    assert_eq!(script.click_at(Point::new(six, born)).keys("Enter").app.title(), "egalife (HighLife)");
    assert_eq!(script.keys("l").type_text("b37s125").keys("Enter").app.title(), "egalife (B37/S125)");
    script.keys("l").type_text("B2-a/S12:T30,20").shows("The boxes cannot show").keys("Enter");
    assert_eq!(
        (script.world().rule, script.world().board),
        ("B2-a/S12".parse().unwrap(), "torus:30x20".parse().unwrap())
    );
}

#[test]
fn a_bad_rule_is_quoted_without_closing() {
    let mut script = Script::new();
    script.keys("l").type_text("B39/S23").keys("Enter").shows("Presets").shows("\"B39/S23\"");
    assert_eq!(script.keys("Esc").lacks("Presets").app.title(), "egalife");
}

#[test]
fn every_kind_of_board_comes_back_from_the_dialog_as_it_went_in() {
    for board in [
        "infinite",
        "30x20",
        "T30,20",
        "T30-7,20",
        "T30,20+3",
        "K40*,20",
        "K40,20*+1",
        "C40,20",
        "S30",
        "T0,12",
        "P9,0",
    ] {
        let board: Board = board.parse().unwrap();
        assert_eq!(
            Script::with(World { board, ..World::default() }).menu("Options", "Board Size").keys("Enter").world().board,
            board
        );
    }
}

#[test]
fn board_size_sets_size_and_edges() {
    let mut script = Script::new();
    script.menu("Options", "Board Size").type_text("50").keys("Tab").type_text("1e3").click("Torus").click("OK");
    assert_eq!(script.world().board, "torus:50x1000".parse().unwrap());
    script
        .menu("Options", "Board Size")
        .click("Sphere")
        .keys("Enter")
        .shows("must be equal")
        .click("100x100")
        .keys("Enter");
    assert_eq!(script.world().board, "S100".parse().unwrap());
    assert_eq!(script.menu("Options", "Board Size").keys("alt+i Enter").world().board, Board::INFINITE);
}

#[test]
fn a_smaller_board_asks_before_it_drops_cells() {
    let mut script = Script::with(World { board: Board::STANDARD, ..World::new(placed(GLIDER, 8, 0)) });
    let shrink = |script: &mut Script| {
        _ = script.menu("Options", "Board Size").click("20x20").keys("Enter").shows("2 cells would fall off")
    };
    shrink(&mut script);
    assert_eq!(script.keys("Esc").world().board, Board::STANDARD);
    shrink(&mut script);
    assert_eq!(script.click("Cut Off").pattern().population(), 3);
    shrink(script.keys("ctrl+z"));
    assert_eq!(script.keys("Enter").pattern(), placed(GLIDER, -1, -1));
}

#[test]
fn random_runs_a_soup_in_view_and_starts_afresh_at_each_change() {
    let mut script = Script::drawn(GLIDER);
    let before = script.world();
    script.menu("Options", "Size and Density").wait(500).shows("Stop");
    assert_eq!(script.world().board, "70x70".parse().unwrap());
    assert!(script.generation() > 5);
    let soup = script.app.work().view.viewport().area_of(script.world().board.area());
    assert!(soup.x >= 0 && soup.right() <= script.app.dialogs.docked().unwrap().x && soup.height > 250);

    script.keys("alt+e").type_text("7").keys("alt+d").type_text("30").keys("Tab Right");
    let origin = |script: &Script| script.app.work().document.timeline().origin().pattern.clone();
    assert_eq!(origin(&script), Soup { density: 0.31, seed: 7 }.fill(Rect::centred(70, 70)).unwrap());
    let slider = script.place_of("Size, N x N").corner() + Point::new(40, 26);
    assert_eq!(script.drag(Button::Left, slider, slider - Point::new(200, 0)).world().board, "10x10".parse().unwrap());
    script.keys("alt+s").type_text("3").shows("must be from 10");
    assert_eq!(script.keys("Esc").world(), before);
}

#[test]
fn an_engine_can_be_forced_and_says_why_if_it_cannot_serve() {
    let mut script = Script::classic(GLIDER);
    script.keys("space").lacks("bytes").menu("Options", "Tiles").keys("space").shows("tiles");
    script.menu("Options", "HashLife").shows("infinite plane").keys("Esc Esc");
    script.menu("Options", "Bytes").menu("Options", "Automatic").keys("space").shows("Step 0003");
}

#[test]
fn random_comes_back_as_it_was_set() {
    let mut script = Script::new();
    script.keys("r alt+e 7 Enter Enter r alt+d 2 0 Enter");
    let expected = Soup { density: 0.2, seed: 7 }.fill(Rect::centred(70, 70)).unwrap();
    assert_eq!(script.keys("ctrl+r").pattern(), expected);
    script.keys("ctrl+i").shows("egalife --random 0.2 --seed 7 --board 70x70 --rule B3/S23");
}
