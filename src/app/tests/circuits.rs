//! The commands for those who build circuits.

use super::Script;
use super::script::{GLIDER, placed};
use crate::ui::{Chord, Event};
use crate::world::oracle::picture;
use crate::world::{Cell, World};

#[test]
fn the_selection_or_all_but_it_takes_a_step_in_place() {
    let mut script = Script::drawn("....... OOO.OOO");
    script.select((0, 0), (2, 2)).send(Event::Key(Chord::ctrl(' ')));
    assert_eq!((script.generation(), script.pattern()), (0, picture(".O..... .O..OOO .O.....")));
    assert_eq!(script.menu("Run", "Step Outside").pattern(), picture(".O...O .O...O .O...O"));
}

#[test]
fn a_paste_steps_back_over_its_own_steps_and_a_ship_further() {
    let mut script = Script::new();
    script
        .set_clipboard("b2o$2o$bo!")
        .keys("ctrl+v")
        .point_at(1, 1)
        .keys("space space x b b b")
        .shows("Only ships, oscillators and still lifes run back");
    assert_eq!(script.keys("Enter").pattern().at_origin(), picture("OO. .OO .O."));
    script.click("Clear").set_clipboard("bo$2bo$3o!").keys("ctrl+v").point_at(1, 1).keys("b b b b Enter");
    assert_eq!(script.pattern(), placed(GLIDER, -1, -1));
}

#[test]
fn a_paste_lands_as_or_xor_or_copy() {
    for (mode, expected) in [("OR", "OOO"), ("XOR", ".OO"), ("Copy", "O.O")] {
        let mut script = Script::drawn("OO");
        script.menu("Edit", &format!("Paste as {mode}")).set_clipboard("obo!").keys("ctrl+v").click_cell(1, 0);
        assert_eq!(script.pattern(), picture(expected), "{mode}");
    }
}

#[test]
fn a_selection_moves_and_the_view_goes_by_numbers() {
    let mut script = Script::with(World::new(picture(GLIDER)));
    script.keys("ctrl+a").menu("Edit", "Move By").type_text("1e6").keys("Tab").type_text("x").keys("Enter");
    script.shows("Type whole numbers").keys("Backspace").type_text("-7").keys("Enter");
    assert_eq!(script.pattern(), placed(GLIDER, 1_000_000, -7));
    script.keys("ctrl+c ctrl+v").menu("View", "Go to Cell").type_text("1000030").keys("Tab 5 Enter");
    let viewport = *script.shows("3x3 +30,+12").app.work().view.viewport();
    assert_eq!(viewport.cell_at(viewport.area.centre()), Cell::new(1_000_030, 5));

    let mut script = Script::classic("O");
    script.keys("ctrl+k 0 Enter").shows("off the board").keys("Backspace 1 Tab 7 Enter");
    let middle = script.app.work().view.viewport().area.centre();
    script.send(Event::Move(middle)).shows("Row 1 Col 7");
}
