//! What a copy carries besides its cells.

use super::Script;
use super::script::{GLIDER, placed};
use crate::world::{Rect, World};

#[test]
fn a_copy_has_the_size_of_the_selection_and_so_has_its_paste() {
    let mut script = Script::drawn(GLIDER);
    let text = script.select((-2, -1), (5, 3)).keys("ctrl+x").shows("Cut 5 cells").clipboard();
    assert_eq!(text, "x = 8, y = 5, rule = B3/S23\n$3bo$4bo$2b3o!\n");
    assert_eq!(script.keys("ctrl+v").point_at(4, 2).app.work().paste.as_ref().unwrap().area(), Rect::new(0, 0, 8, 5));
}

#[test]
fn a_copy_carries_a_chosen_board_and_a_paste_says_when_that_differs() {
    let world = World { board: "torus:12x10".parse().unwrap(), ..World::new(placed(GLIDER, -6, 1)) };
    let mut script = Script::with(world.clone());
    script.keys("ctrl+a ctrl+c ctrl+v").lacks("Made for");
    script.keys("ctrl+n ctrl+v").shows("Made for the board torus:12x10");
    assert_eq!(script.keys("ctrl+shift+o").world(), world);
}
