//! A builder's work: timing, labels, parts, posts and rule files.

use super::script::{GLIDER, Script, placed};
use crate::ui::Button;
use crate::world::oracle::{self, picture, rule};
use crate::world::{Cell, Pattern, Rule, World};

const SWAP: &str =
    "@RULE Swap\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n2,0,0,0,0,1\n";

fn labels(script: &Script) -> Vec<(String, i64, i64)> {
    let labels = script.app.work().document.info().labels(script.world().generation);
    labels.into_iter().map(|label| (label.text, label.at.x, label.at.y)).collect()
}

fn label(text: &str, x: i64, y: i64) -> (String, i64, i64) {
    (text.into(), x, y)
}

#[test]
fn a_fleet_winds_back_past_its_start_and_one_glider_is_delayed() {
    let fleet = picture(GLIDER).union(&placed("OOO", 12, 0));
    let mut script = Script::with(World::new(fleet.clone()));
    script.keys("j").click("-100");
    assert_eq!(oracle::advance(&World::new(script.pattern()), 100).pattern, fleet);

    script.keys("ctrl+z").select((-1, -1), (3, 3)).keys("ctrl+b ctrl+b ctrl+b ctrl+b");
    assert_eq!(script.pattern(), placed(GLIDER, -1, -1).union(&placed("OOO", 12, 0)));
}

#[test]
fn the_stamp_steps_both_ways_and_previews_its_collision() {
    let mut script = Script::drawn("OO OO");
    let stamp = |script: &Script| script.app.toolbox.stamp.at_origin();
    let before = stamp(script.keys("o").point_at(-8, -8));
    script.keys("p").shows("256 generations on:").keys("space");
    assert_eq!(stamp(&script), oracle::advance(&World::new(before.clone()), 1).pattern.at_origin());
    assert_eq!((stamp(script.keys("b")), script.generation()), (before, 0));
}

#[test]
fn space_steps_by_a_number_and_the_generation_can_be_set() {
    let mut script = Script::drawn(GLIDER);
    script.keys("j").type_text("8").click("Step By").keys("space");
    assert_eq!((script.generation(), script.pattern()), (8, placed(GLIDER, 2, 2)));
    script.keys("j").type_text("500").click("Set");
    assert_eq!((script.generation(), script.pattern()), (500, placed(GLIDER, 2, 2)));
}

#[test]
fn a_selection_shrinks_inverts_and_moves_in_the_mirror() {
    let mut script = Script::with(World::new(placed("O. OO", 3, 3)));
    script.select((1, 1), (7, 7)).menu("Edit", "Shrink").menu("Edit", "Invert");
    assert_eq!(script.pattern(), placed("O", 4, 3));

    let mut script = Script::with(World::new(placed("OO", 3, 0).union(&placed("OO", -5, 0))));
    script.keys("alt+5").select((3, 0), (4, 0)).keys("ctrl+t").type_text("2").keys("Enter");
    assert_eq!(script.pattern(), placed("OO", 5, 0).union(&placed("OO", -7, 0)));
}

#[test]
fn a_label_is_added_moved_reworded_and_deleted_by_mouse() {
    let mut script = Script::drawn(GLIDER);
    script.keys("n").type_text("in \"]]").click("As a Label").click_cell(5, -4).shows("in \"]]");
    assert_eq!(labels(&script), [label("in \"]]", 5, -4)]);
    script.stroke(Button::Left, (5, -4), (9, 6)).click_cell(9, 6).keys("ctrl+a").type_text("out").click("OK");
    assert_eq!(labels(&script), [label("out", 9, 6)]);
    script.menu("View", "Labels").lacks("out").menu("View", "Labels").stroke(Button::Right, (9, 6), (9, 6));
    assert_eq!((labels(&script), script.pattern()), (vec![], picture(GLIDER)));
}

#[test]
fn labels_travel_with_their_cells_through_move_turn_copy_and_save() {
    let mut script = Script::new();
    let post = "#C [[ LABEL 4 0 8 \"tip\" GPS 8 ZOOM 16 ]]\nx = 5, y = 1\n2b3o!";
    script.set_clipboard(post).keys("ctrl+shift+o").shows("tip").shows("8/s").shows("Zoom 16");
    script.select((0, 0), (4, 0)).keys("x ctrl+t").type_text("3").keys("Enter");
    assert_eq!((labels(&script), script.pattern()), (vec![label("tip", 3, 0)], placed("OOO", 3, 0)));

    script.keys("ctrl+c ctrl+n").point_at(2, 5).keys("ctrl+v Enter");
    let corner = script.pattern().bounds().unwrap().corner();
    assert_eq!(labels(&script), [label("tip", corner.x, corner.y)]);

    // The blinker turns, so the file's top left is another cell than before.
    script.keys("space ctrl+s").type_text("turned").keys("Enter");
    assert!(std::fs::read_to_string(script.path("turned.rle")).unwrap().contains("LABEL -1 1 8 \"tip\""));
    assert_eq!(labels(&script.launched_with("turned.rle")), [label("tip", corner.x, corner.y)]);
}

#[test]
fn copy_with_no_selection_takes_the_name_and_the_comments() {
    let text = Script::library("gosper-glider-gun").keys("ctrl+c").clipboard();
    assert_eq!(
        crate::read(text.as_bytes()).unwrap().info,
        crate::format::library::find("gosper-glider-gun").unwrap().file().info
    );
}

#[test]
fn a_part_is_kept_as_a_file_and_stays_on_the_shelf() {
    let mut script = Script::drawn("OO..O O.O.. .O...");
    for _ in 0..2 {
        script
            .keys("d")
            .select((0, 0), (2, 2))
            .keys("ctrl+shift+l")
            .type_text("My boat/..")
            .click("shelf")
            .click("Add");
    }
    for name in [".library/my-boat.rle", ".library/my-boat-2.rle"] {
        assert_eq!(crate::open(script.path(name)).unwrap().world.pattern, picture("OO. O.O .O."));
    }
    let mut script = script.restart();
    script.keys("ctrl+l").type_text("my boat").shows("5 cells, 3 x 3").click("Paste").keys("Enter ctrl+z");
    assert_eq!(script.menu("Edit", "1 My boat").click_cell(1, 1).pattern(), picture("OO. O.O .O."));
}

#[test]
fn an_added_folder_is_browsed_and_searched_and_can_be_taken_out() {
    let mut script = Script::new();
    std::fs::create_dir_all(script.path("wiki/deep")).unwrap();
    std::fs::write(script.path("wiki/deep/a.rle"), "#N Zebra\n#C Has stripes\nx = 3, y = 1\n3o!").unwrap();
    std::fs::write(script.path("wiki/broken.rle"), "x = 1, y = 1\nq?!").unwrap();
    script.keys("ctrl+l").click("Add Folder").double_click("wiki").click("Choose This Folder");
    script.shows("► deep").shows("broken").keys("alt+e").type_text("deep stripes").shows("Has stripes").keys("Enter");
    assert_eq!((script.tabs(), script.pattern()), (vec!["Zebra".into()], picture("OOO")));

    let mut script = script.restart();
    script.keys("ctrl+l").double_click("All folders").click("► wiki").click("Remove Folder").lacks("wiki");
    assert!(script.path("wiki/deep/a.rle").exists());
}

#[test]
fn a_post_with_many_patterns_opens_as_a_list_and_its_rule_file_serves_them_all() {
    let post = format!(
        "Two finds:\n[code]x = 2, y = 1, rule = Swap\nAB![/code]\nand\n[code]\n#N Second\nx = 3, y = 1, rule = Swap\nB.B!\n[/code]\n[code]\n{SWAP}[/code]"
    );
    let mut script = Script::new();
    script.set_clipboard(&post).keys("ctrl+v").shows("Pick a Pattern").shows("1. Swap").click("Second").click("Open");
    assert_eq!((script.world().rule.to_string(), script.pattern().state(Cell::new(2, 0))), ("Swap".into(), 2));
}

#[test]
fn a_ship_database_is_listed_by_speed_and_each_ship_has_its_rule() {
    let mut script = Script::new();
    script.set_clipboard("5, B3/S23, 1, 1, 4, bo$2bo$3o!\n4, B2/S, 1, 0, 1, o$bo$bo$o!\n").keys("ctrl+shift+o");
    script.shows("(1,1)c/4").click("(1,0)c/1").click("Open");
    assert_eq!(script.world().rule, rule("Seeds"));
}

#[test]
fn a_rule_file_becomes_the_rule_and_replaces_a_different_one_only_when_asked() {
    let mut script = Script::drawn("O");
    let kept = |script: &Script| std::fs::read_to_string(script.path(".rules/Swap.rule")).unwrap();
    script.set_clipboard(SWAP).keys("ctrl+v").shows("is kept in your rules").keys("space");
    assert_eq!(script.pattern().state(Cell::new(0, 0)), 2);
    script.keys("ctrl+v").lacks("different rule");

    std::fs::write(script.path("other.rule"), SWAP.replace("2,0,0,0,0,1", "2,0,0,0,0,0")).unwrap();
    let dropped = crate::ui::Event::Dropped(vec![script.path("other.rule")]);
    script.send(dropped.clone()).shows("different rule").click("Keep Mine").keys("space");
    assert_eq!((script.pattern(), kept(&script).contains("2,0,0,0,0,1")), (Pattern::default(), true));
    script.send(dropped).click("Replace It");
    assert!(kept(&script).contains("2,0,0,0,0,0"));
    script.set_clipboard("@RULE ../up\n@TABLE\n").keys("ctrl+v").shows("no name of letters and digits");
}

#[test]
fn a_copy_of_a_rule_that_differs_from_its_file_offers_the_file() {
    let script = Script::new();
    std::fs::write(script.path("Swap.rule"), SWAP.replace("1,0,0,0,0,2", "1,0,0,0,0,0")).unwrap();
    std::fs::write(script.path("a.rle"), format!("x = 1, y = 1, rule = Swap\nA!\n{SWAP}")).unwrap();
    for (answer, state) in [("Keep Its Copy", 2), ("Use the File", 0)] {
        assert_eq!(script.launched_with("a.rle").click(answer).keys("space").pattern().state(Cell::new(0, 0)), state);
    }
}

#[test]
fn shapes_are_ticked_by_keyboard_and_a_mutation_can_be_taken_back() {
    let mut script = Script::new();
    script
        .keys("l")
        .click("Shapes")
        .keys("alt+b Down Down space")
        .shows("B2a is now on")
        .click("Mutate")
        .click("Take Back");
    assert_eq!(script.click("OK").world().rule, rule("B2a3/S23"));
}

#[test]
fn a_ship_still_flies_in_every_rule_that_identify_leads_to() {
    let mut script = Script::drawn(GLIDER);
    script.keys("i").click("Other Rules").keys("alt+b space").shows("The pattern needs B0 as it is");
    for _ in 0..40 {
        script.click("Mutate");
    }
    let world = script.click("OK").world();
    assert_ne!(world.rule, Rule::life());
    assert_eq!(oracle::advance(&world, 4).pattern, placed(GLIDER, 1, 1));
}
