//! Several boards at once.

use std::fs;

use super::Script;
use super::script::{GLIDER, placed};
use crate::format::library;
use crate::paint::Point;
use crate::ui::{Button, Event};

fn open_from_library<'a>(script: &'a mut Script, name: &str) -> &'a mut Script {
    script.keys("ctrl+l").type_text(name).keys("Enter")
}

fn with_a_drawing() -> Script {
    let mut script = Script::new();
    script.stroke(Button::Left, (0, 0), (9, 0));
    script
}

#[test]
fn nothing_that_opens_replaces_a_drawing() {
    let ways: [fn(&mut Script) -> &mut Script; 9] = [
        |script| script.keys("ctrl+n"),
        |script| script.keys("ctrl+o").type_text("row.rle").keys("Enter"),
        |script| open_from_library(script, "pulsar"),
        |script| script.set_clipboard("3o!").keys("ctrl+shift+o"),
        |script| script.send(Event::Dropped(vec![script.path("row.rle")])),
        |script| script.keys("r Enter"),
        |script| script.menu("Help", "Surprise Me").keys("ctrl+w"),
        |script| script.menu("Help", "Lessons").keys("Enter"),
        |script| script.keys("i Down Esc"),
    ];
    for (case, open) in ways.into_iter().enumerate() {
        let mut script = Script::new();
        fs::write(script.path("row.rle"), "3o!").unwrap();
        let drawn = script.stroke(Button::Left, (0, 0), (3, 0)).world();
        assert_ne!(open(&mut script).world(), drawn, "case {case}");
        assert_eq!(script.tabs().len(), 2, "case {case}");
        assert_eq!(script.keys("ctrl+Tab").world(), drawn, "case {case}");
    }
}

#[test]
fn each_of_several_dropped_files_gets_a_tab() {
    let mut script = Script::new();
    let paths = ["a.rle", "b.rle", "c.rle"].map(|name| script.path(name));
    for path in &paths {
        fs::write(path, "3o!").unwrap();
    }
    assert_eq!(script.send(Event::Dropped(paths.into())).tabs(), ["a", "b", "c"]);
}

#[test]
fn an_untouched_tab_is_reused_and_undo_brings_it_back() {
    let mut script = with_a_drawing();
    for name in ["glider", "pulsar", "acorn"] {
        open_from_library(&mut script, name).keys("space");
    }
    assert_eq!(script.tabs(), ["Board 1", "Acorn"]);
    assert_eq!(script.keys("ctrl+z ctrl+z").tabs(), ["Board 1", "Pulsar"]);
    open_from_library(script.keys("ctrl+a ctrl+c"), "glider");
    assert_eq!(script.tabs(), ["Board 1", "Pulsar", "Glider"]);
}

#[test]
fn one_tab_leaves_the_screen_as_it_is_and_a_second_does_not_move_the_board() {
    let mut script = with_a_drawing();
    let board = script.lacks("Board 1").app.work().view.viewport().area;
    script.keys("ctrl+n").shows("Board 1* Board 2 x +");
    assert_eq!(script.app.work().view.viewport().area, board);
    assert_eq!(script.place_of("Board 2").y, board.bottom() - 1);
}

#[test]
fn each_tab_has_its_own_rule_view_speed_undo_and_file() {
    let mut script = with_a_drawing();
    script.keys("ctrl+s").type_text("first").keys("Enter ] + Right ctrl+n l").type_text("HighLife").keys("Enter");
    script.click_cell(0, 0).shows("15/s").shows("Zoom 8");
    assert_eq!(script.app.title(), "egalife (HighLife)");
    script.click("first").shows("30/s").shows("Zoom 12").keys("ctrl+z");
    assert_eq!((script.app.title(), script.pattern().population()), ("egalife - first.rle".into(), 0));
    assert_eq!(script.keys("ctrl+PgDn").pattern().population(), 1);
}

#[test]
fn only_the_tab_in_view_runs() {
    let mut script = Script::new();
    let left_at = script.stroke(Button::Left, (0, 0), (2, 0)).keys("Enter").wait(1000).generation();
    for _ in 0..9 {
        script.keys("ctrl+shift+n");
    }
    script.wait(13_000).backlog = Some(Vec::new());
    let revision = script.app.revision();
    assert_eq!(script.wait(5000).app.revision(), revision);
    assert!(!script.app.is_busy() && script.backlog.as_ref().is_some_and(Vec::is_empty));
    assert_eq!(script.keys("ctrl+Tab").generation(), left_at);
    assert!(script.catch_up().wait(500).generation() > left_at + 5);
}

#[test]
fn a_part_is_copied_in_one_tab_and_pasted_in_another_and_a_duplicate_goes_its_own_way() {
    let mut script = with_a_drawing();
    open_from_library(&mut script, "glider").keys("ctrl+a ctrl+c ctrl+shift+Tab ctrl+v").click_cell(0, 9);
    let built = script.world();
    assert_eq!(built.pattern.population(), 15);
    assert_eq!(script.menu("File", "Duplicate Tab").world(), built);
    assert_eq!(script.keys("space ctrl+Tab").world(), built);
    assert_eq!(script.tabs(), ["Board 1", "Glider", "Copy of Board 1"]);
}

#[test]
fn closing_asks_nothing_and_can_be_undone() {
    let mut script = with_a_drawing();
    let first = script.world();
    let second = script.keys("ctrl+n").click_cell(3, 3).world();
    assert_eq!(script.click("x").shows("Closed Board 2").world(), first);
    assert_eq!(script.keys("ctrl+z").world(), second);
    let tab = script.place_of("Board 1*").centre();
    assert_eq!(script.drag(Button::Middle, tab, tab).tabs(), ["Board 2"]);
    assert!(script.keys("ctrl+w").pattern().is_empty());
    assert_eq!(script.keys("ctrl+shift+t ctrl+shift+t").tabs(), ["Board 1", "Board 2"]);
    assert!(script.keys("ctrl+z").pattern().is_empty(), "a reopened tab has its undo history");
}

#[test]
fn thirty_tabs_can_all_be_reached_by_mouse() {
    let mut script = with_a_drawing();
    for length in 1..30 {
        script.keys("ctrl+n").stroke(Button::Left, (0, 1), (length - 1, 1));
    }
    script.shows("30▲").shows("Board 30* x +").lacks("Board 1*");
    assert!(script.place_of("+").right() < 540, "the scroll bar keeps some room");
    script.click("30▲").keys("Home").double_click("Board 3").shows("Board 2* Board 3* x");
    let at = Point::new(100, 328);
    assert_eq!(script.send(Event::Wheel { at, notches: -1, sideways: false }).pattern().population(), 3);
}

#[test]
fn files_on_the_command_line_get_a_tab_each_and_are_listed_as_recent() {
    let home = Script::new();
    fs::write(home.path("a.rle"), "3o!").unwrap();
    fs::write(home.path("b.rle"), "2o$2o!").unwrap();
    let mut script = home.launched_with("a.rle b.rle");
    assert_eq!((script.tabs(), script.pattern().population()), (vec!["a".to_string(), "b".into()], 3));
    let mut script = script.keys("ctrl+z").shows("nothing to undo").another_window(|_| {});
    assert_eq!(script.menu("File", "1 b.rle").pattern().population(), 4);
}

#[test]
fn after_a_kill_one_click_brings_back_every_tab_as_it_was() {
    let mut script = with_a_drawing();
    fs::write(script.path("part.rle"), "2o$2o!").unwrap();
    let drawn = script.world();
    let run = script.keys("space space space + ]").world();
    let viewport = *script.app.work().view.viewport();
    open_from_library(&mut script, "pulsar").keys("ctrl+shift+n ctrl+o").type_text("part").keys("Enter");
    script.keys("ctrl+shift+n").menu("Help", "Puzzles").keys("Enter").click_cell(0, 0).keys("ctrl+Tab").wait(4000);
    let names = script.tabs();

    let mut script = script.kill_and_start();
    assert!(script.pattern().is_empty());
    assert_eq!(script.click("Recover last work").tabs(), names);
    assert_eq!((script.world(), script.app.work().view.zoom()), (run, viewport.zoom()));
    assert_eq!(script.shows("30/s").keys("ctrl+r").world(), drawn);
    assert_eq!(script.keys("ctrl+Tab").world(), library::find("pulsar").unwrap().file().world);
    assert_eq!(script.keys("ctrl+Tab").app.title(), "egalife - part.rle");
    script.click_cell(5, 5).keys("ctrl+s").shows("Saved part.rle");
    assert_eq!(script.keys("ctrl+Tab").shows("Keep still").pattern(), placed("O", 0, 0));
    assert_eq!(script.wait(4000).kept_worlds(), [drawn], "nothing is kept twice");
}

#[test]
fn a_tab_whose_file_is_gone_is_named_and_the_others_come_back() {
    let home = Script::new();
    fs::write(home.path("a.rle"), "3o!").unwrap();
    fs::write(home.path("b.rle"), "2o$2o!").unwrap();
    let mut script = home.launched_with("a.rle b.rle").restart();
    fs::remove_file(script.path("a.rle")).unwrap();
    assert_eq!(script.click("Recover last work").shows("cannot come back").shows("a.rle").tabs(), ["b"]);
}

#[test]
fn random_and_dice_leave_a_puzzle_as_it_is() {
    for keys in ["r Esc", "r alt+a alt+a Enter ctrl+w", "ctrl+d ctrl+w"] {
        let mut script = Script::drawn(GLIDER);
        script.menu("Help", "Puzzles").keys("Enter").click_cell(0, 0).click_cell(1, 0).keys(keys).shows("Keep still");
        script.click_cell(0, 1).click_cell(1, 1).click_cell(9, 9).click("Try It").wait(3000).shows("Well done!");
    }
}
