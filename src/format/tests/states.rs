//! Files with many states, and the rule files that go with them.

use std::fs;

use proptest::prelude::*;

use super::{assert_refused, opened};
use crate::format::write::to_whole_text;
use crate::format::{open, save};
use crate::world::oracle::{self, rule, seeded};
use crate::world::{Cell, Info, State, World};

const SPREAD: &str = "@RULE Spread\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n010002\n";

fn row(world: &World) -> Vec<State> {
    world.pattern.bounds().unwrap().cells().map(|cell| world.pattern.state(cell)).collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_state_comes_back_from_rle_and_macrocell(cells in prop::collection::btree_map((-40..40i64, -3..3i64), 1..=255u8, 1..200)) {
        let pattern = oracle::states(cells.into_iter().map(|((x, y), state)| (Cell::new(x, y), state)));
        let world = World { rule: rule("2/3/256"), ..World::new(pattern) }; let folder = tempfile::tempdir().unwrap();
        for path in ["a.rle", "a.mc"].map(|name| folder.path().join(name)) {
            prop_assert_eq!(save(&path, &world, &Info::default()).unwrap(), [""; 0]);
            prop_assert_eq!(&open(&path).unwrap().world, &world);
        }
    }
}

#[test]
fn letters_mean_what_they_do_in_golly() {
    assert_eq!(row(&opened("x = 0, y = 0, rule = /2/256\noBbO2pAyOp!").world), [1, 2, 0, 15, 25, 25, 255, 1]);
    assert_eq!(row(&opened("#MCell 4.20\n#GAME Generations\n#RULE 2/2/26\n#L BaA.bA").world), [2, 25, 0, 1]);
    assert_refused("x = 0, y = 0, rule = /2/3\nABC!", "'C' is state 3, which this rule does not have");
}

#[test]
fn marks_are_kept_until_they_are_dropped() {
    let world = opened("x = 0, y = 0, rule = LifeHistory\nABCDEF!").world;
    assert_eq!((row(&world), world.rule), (vec![1, 2, 3, 4, 5, 6], "LifeHistory".parse().unwrap()));
    let live = world.without_marks();
    assert_eq!((row(&live), live.rule), (vec![1, 0, 1, 0, 1], rule("Life")));
}

#[test]
fn a_rule_file_is_found_after_the_cells_before_them_or_beside_them() {
    let cells = "x = 2, y = 1, rule = spread\nAB!\n";
    let world = opened(format!("{cells}\n{SPREAD}")).world;
    assert_eq!((world.rule.to_string(), row(&world)), ("Spread".into(), vec![1, 2]));
    assert_eq!(opened(format!("[code]{cells}[/code]\nIt needs this:\n[code]\n{SPREAD}[/code]\nHave fun")).world, world);
    assert_eq!(opened(format!("{SPREAD}\n{cells}").replace('\n', "\r\n")).world, world);
    assert_refused(cells, "put spread.rule beside the pattern");
    assert_refused(SPREAD, "this is a rule file");

    let folder = tempfile::tempdir().unwrap();
    let [pattern, rule] = ["a.rle", "Spread.rule"].map(|name| folder.path().join(name));
    fs::write(&pattern, cells).unwrap();
    for line_end in ["\n", "\r\n", "\r"] {
        fs::write(&rule, SPREAD.replace('\n', line_end)).unwrap();
        assert_eq!(open(&pattern).unwrap().world, world);
    }
    fs::write(&rule, SPREAD.replace("010002", "010003")).unwrap();
    assert!(open(&pattern).unwrap_err().to_string().contains("Spread.rule: line 6: the rule has no state 3"));
}

#[test]
fn a_saved_pattern_carries_its_rule_file() {
    let file = opened(format!("#C Mine\nx = 2, y = 1, rule = Spread\nAB!\n{SPREAD}"));
    let folder = tempfile::tempdir().unwrap();
    for path in ["a.rle", "a.mc"].map(|name| folder.path().join(name)) {
        save(&path, &file.world, &file.info).unwrap();
        let back = open(&path).unwrap();
        assert_eq!((&back, &back.omitted[..]), (&file, &[][..]));
    }
    let text = |name: &str| to_whole_text(&file.world.with_rule(rule(name)), &file.info, usize::MAX).unwrap();
    assert!(text("QuadLife").contains("@RULE QuadLife") && !text("WireWorld").contains('@'));
}

#[test]
fn a_format_without_states_says_so_and_keeps_the_live_cells() {
    let world = opened("x = 0, y = 0, rule = /2/3\nABA!").world;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.cells");
    assert!(save(&path, &world, &Info::default()).unwrap()[0].contains("cannot hold the states, rule"));
    assert_eq!(row(&open(&path).unwrap().world), [1, 0, 1]);
}

#[test]
fn a_copy_of_a_rule_file_is_compared_with_the_file_by_what_it_does() {
    let folder = tempfile::tempdir().unwrap();
    let [pattern, rule] = ["a.rle", "Spread.rule"].map(|name| folder.path().join(name));
    fs::write(&pattern, format!("x = 2, y = 1, rule = Spread\nAB!\n{SPREAD}")).unwrap();
    let opened_beside = |text: String| {
        fs::write(&rule, text).unwrap();
        open(&pattern).unwrap()
    };
    assert_eq!(opened_beside(format!("{SPREAD}# A remark\n")).notes, [""; 0]);
    assert!(opened_beside(SPREAD.replace("010002", "010003")).notes[0].contains("line 6: the rule has no state 3"));

    let file = opened_beside(SPREAD.replace("010002", "010001"));
    let other = file.rule_on_disk.unwrap();
    let above = |world: &World| oracle::advance(world, 1).pattern.state(Cell::new(0, -1));
    assert_eq!((above(&file.world), above(&file.world.with_rule(other.rule)), other.path), (2, 1, rule));
    save(&pattern, &file.world, &file.info).unwrap();
    assert_eq!(open(&pattern).unwrap().world, file.world, "the copy stays while it differs");
}

#[test]
fn a_rule_file_is_read_in_any_encoding_and_found_in_any_case() {
    let text = format!("{SPREAD}@NAMES\n1 grüne Fläche\n");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, encoding_rs::WINDOWS_1252.encode(&text).0.into(), format!("\u{feff}{text}").into()] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("SPREAD.Rule"), bytes).unwrap();
        fs::write(folder.path().join("a.rle"), "x = 1, y = 1, rule = Spread\nA!").unwrap();
        assert_eq!(open(folder.path().join("a.rle")).unwrap().world.rule.state_name(1), "grüne Fläche");
    }
}

#[test]
fn a_rule_file_comes_before_a_forum_name() {
    let text = format!("x = 1, y = 1, rule = Snowflakes\nB!\n{}", SPREAD.replace("Spread", "Snowflakes"));
    assert_eq!(row(&opened(text).world), [2]);
}
