//! Identify, the census, the search, and the Why and Graph views.

use super::Script;
use crate::paint::{Colour, Point};
use crate::ui::{Button, Event};
use crate::world::oracle::{self, picture};
use crate::world::{Board, Rule, World};

const R_PENTOMINO: &str = ".OO OO. .O.";

#[test]
fn identify_names_the_pattern_or_the_selection() {
    let mut script = Script::drawn(".O.......OO ..O......OO OOO");
    script
        .select((0, 0), (2, 2))
        .keys("i")
        .shows(
            "Glider. It moves 1 cell right and 1 down every 4 generations. Spaceship, c/4 diagonal, period 4 xq4_153",
        )
        .shows("The selection");
    Script::library("gosper-glider-gun").menu("Run", "Identify").shows("Gun, period 30").click("Close").lacks("Gun,");
}

#[test]
fn identify_uses_the_board_that_the_status_bar_names() {
    let mut script = Script::drawn(R_PENTOMINO);
    script.keys("i").shows("1103 with 116 cells").keys("Esc");
    script.menu("Options", "Classic Board").keys("i").shows("110 cells");
}

#[test]
fn choosing_a_row_of_the_census_shows_one_on_the_board() {
    let mut script = Script::drawn(R_PENTOMINO);
    let start = script.world();
    script.keys("i").shows("Block 8 xs4_33 Glider 6").click("Beehive").shows("Beehive 1 of 4").shows("Step 1103");
    let first = script.app.work().document.selection().unwrap();
    assert_eq!((script.pattern().inside(first).population(), script.world().board), (6, Board::INFINITE));
    assert!(script.app.work().view.viewport().area_of(first).right() < script.app.dialogs.docked().unwrap().x);
    assert_ne!(script.click("xs6_696").shows("Beehive 2 of 4").app.work().document.selection(), Some(first));
    assert_eq!(script.keys("Esc ctrl+z").world(), start);
    script.keys("c").shows("Block 8");
}

#[test]
fn an_unknown_answer_offers_to_go_on() {
    let rule: Rule = "Seeds".parse().unwrap();
    let mut script = Script::with(World { rule, ..World::new(picture("OO.O O.OO .OO.")) });
    script.work_mut().engine.memory = 1 << 20;
    script.keys("i").shows("Unknown after").backlog = Some(Vec::new());
    script.click("Go On").shows("Running").click("Cancel").keys("c").shows("Stopped at");
}

#[test]
fn a_search_keeps_what_it_found_and_opens_its_soups() {
    let mut script = Script::new().threaded();
    script
        .menu("Run", "Search")
        .keys("alt+e")
        .type_text("5")
        .keys("Enter")
        .until(|script| script.screen().contains("xs4_33"));
    script.keys("alt+s").until(|script| script.screen().contains("Continue Open Soup")).shows("in Life, seed 5");
    script.click("Longest-lived").double_click("settles at generation").shows("Opened Soup");
    assert!(script.pattern().bounds().is_some_and(|bounds| bounds.width <= 16) && script.pattern().population() > 80);
    script.menu("Run", "Search").shows("seed 5").click("Rarest").shows("xs").click("Unsettled").lacks("xs");
}

#[test]
fn a_stopped_search_continues_unless_its_plan_has_changed() {
    let mut script = Script::new().threaded();
    let stop = |script: &mut Script| {
        script.keys("alt+s").until(|script| script.screen().contains("Continue Open Soup"));
    };
    script.menu("Run", "Search").keys("Enter").until(|script| script.screen().contains("xs4_33"));
    stop(&mut script);
    script.click("Continue").shows("Stop Open Soup").shows("xs4_33").lacks("Running");
    stop(&mut script);
    script.shows("xs4_33").click("Half turn").shows("Start Open Soup").click("None").shows("Continue Open Soup");
}

#[test]
fn a_search_refuses_a_rule_that_it_cannot_count() {
    let mut script = Script::new();
    script
        .keys("l")
        .type_text("B03/S23")
        .keys("Enter")
        .menu("Run", "Search")
        .keys("Enter")
        .shows("B0")
        .shows("Start Open Soup");
}

#[test]
fn why_marks_and_explains_each_fate() {
    let mut script = Script::drawn("OOO...OOO ......OOO");
    script.keys("w").shows("dies lonely");
    for (x, y, words, colour) in [
        (0, 0, "Alive with 1 neighbour: too few, so it dies lonely", Colour::LightCyan),
        (1, 0, "Alive with 2 neighbours: it survives", Colour::LightGreen),
        (7, 0, "Alive with 5 neighbours: too many, so it dies crowded", Colour::LightRed),
        (1, 1, "Empty with 3 neighbours: a cell will be born", Colour::LightGreen),
        (0, 1, "Empty with 2 neighbours: it stays empty", Colour::Black),
    ] {
        let middle = script.cell(x, y);
        assert_eq!(script.send(Event::Move(middle)).shows(words).colour_at(middle - Point::new(8, 8)), colour);
    }
    script.keys("1").shows("Zoom in to see");
}

#[test]
fn the_graph_fills_in_a_jump_and_rewinds_when_dragged() {
    let mut script = Script::library("r-pentomino");
    let start = script.world();
    script.keys("ctrl+g j").type_text("500").keys("Enter").shows("Population");
    assert_eq!(script.app.work().document.timeline().populations().len(), 501);
    script.drag(Button::Left, Point::new(600, 280), Point::new(108 + 523 / 5 + 1, 280));
    assert_eq!(script.world(), oracle::advance(&start, 100));
    assert_eq!(script.click_at(Point::new(639, 280)).generation(), 500);
}

#[test]
fn the_series_is_saved_as_csv() {
    let mut script = Script::library("r-pentomino");
    script.keys("space space space").menu("File", "Save Graph Data").keys("Enter");
    let csv = std::fs::read_to_string(script.path("r-pentomino-gen3.csv")).unwrap();
    assert_eq!(csv, "generation,population\n0,5\n1,6\n2,7\n3,9\n");
}
