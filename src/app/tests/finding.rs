//! The Find panel.

use super::script::{GLIDER, Script};
use crate::format::library;
use crate::world::oracle::{self, picture};
use crate::world::{Pattern, World};

fn after(script: &Script, generations: u64) -> Pattern {
    oracle::advance(&script.world(), generations).pattern
}

#[test]
fn a_secret_message_opens_in_a_tab_and_its_run_pauses_on_the_words() {
    let mut script = Script::new();
    let words = script.keys("n").type_text("HI").keys("Enter Enter").pattern();
    let first = script.keys("ctrl+f alt+i").shows("A secret message").pattern();
    assert_eq!((after(&script, 1), script.tabs().len()), (words.clone(), 2));

    assert_ne!(script.click("Another").pattern(), first);
    let cells = script.pattern().population();
    assert!(script.click("Fewer Cells").pattern().population() <= cells);
    script.keys("Enter").wait(1000).shows("Paused at generation 1");
    assert_eq!((script.pattern(), script.tabs().len()), (words.clone(), 2));
    assert_eq!(script.keys("ctrl+Tab").pattern(), words);
}

#[test]
fn step_back_offers_a_parent_where_it_knows_no_past() {
    let mut script = Script::drawn(".OO OO. .O.");
    script.keys("b").click("What came before?");
    assert_eq!(after(&script, 1), picture(".OO OO. .O."));
}

#[test]
fn a_still_life_holds_the_drawing_and_an_empty_board_is_told_to_draw() {
    Script::new().keys("ctrl+f alt+i").shows("Draw or write");
    let mut script = Script::drawn("OOO");
    let found = script.keys("ctrl+f alt+t alt+i").pattern();
    assert_eq!((after(&script, 1), picture("OOO").difference(&found)), (found, Pattern::default()));
}

#[test]
fn one_click_finds_the_glider_of_a_rule() {
    let mut script = Script::with(World { rule: oracle::rule("B36/S23"), ..World::default() });
    let ship = script.keys("ctrl+f alt+p alt+i").pattern();
    assert_ne!(after(&script, 4), ship);
    assert_eq!(after(&script, 4).at_origin(), ship.at_origin());
}

#[test]
fn a_crash_that_is_picked_is_set_up_ready_to_run() {
    let eater = library::find("eater-1").unwrap().file().world.pattern;
    let mut script = Script::with(World::new(eater.clone()));
    let setup = script.keys("ctrl+f alt+g alt+i alt+n").shows("Way 1 of").pattern();
    assert_eq!(setup.difference(&eater).population(), picture(GLIDER).population());
    assert_eq!(script.tabs().len(), 2);
}
