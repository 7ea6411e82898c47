//! States in texts that have no header to name their rule.

use super::*;
use crate::world::oracle::{self, rule};

fn read_in(name: &str, text: &str) -> Result<PatternFile, ReadError> {
    read_stream(text.as_bytes(), ReadOptions { rule: Some(rule(name)), ..ReadOptions::default() }, "text")
}

fn circuit() -> World {
    opened("x = 5, y = 3, rule = WireWorld\n.BAC$C3.C$.3C!").world
}

#[test]
fn wireworlds_own_symbols_need_no_rule() {
    for drawing in [" ~@#\n#   #\n ###\n", ".~@#.\n#...#\n.###.\n", " tH.\n.   .\n ...\n"] {
        let indented = String::from_iter(drawing.lines().map(|line| format!("    {line}\r\n")));
        let texts =
            [drawing.into(), indented, format!("5 3\n{drawing}"), format!("# A clock\nBy Ann\n\n{drawing}\nBye")];
        for text in texts {
            assert_eq!(opened(&text).world, circuit(), "{text:?}");
        }
    }
    assert_refused(" ~@#\n# ? #\n ###\n", "line 2: \"# ? #\" is no row of the picture, because '?' is no state");
    assert_refused(" ~@#\n#   #\n ##?#\n", "line 3");
}

#[test]
fn the_rule_that_was_asked_for_says_what_the_states_are() {
    let texts = [
        ".BAC$C3.C$.3C!",
        ".BAC$\nC3.C$\n.3C!",
        "x = 5, y = 3\n.BAC$C3.C$.3C!",
        "x = 5, y = 3, rule = LostWires\n.BAC$C3.C$.3C!",
        ".BAC.\nC...C\n.CCC.",
        "02130\n30003\n03330",
        "5 3\n.213.\n3...3\n.333.",
        "0 2 1 3 0\n3 0 0 0 3\n0 3 3 3 0",
        "3 5\n0,2,1,3,0\n3,0,0,0,3\n0,3,3,3,0",
        ";2;1;3;\n3;;;;3\n;3;3;3;",
        "[[0, 2, 1, 3, 0], [3, 0, 0, 0, 3], [0, 3, 3, 3, 0]]",
    ];
    for text in texts {
        assert_eq!(read_in("WireWorld", text).map(|file| file.world), Ok(circuit()), "{text:?}");
    }
    let pattern = |name: &str, text: &str| read_in(name, text).unwrap().world.pattern;
    assert_eq!(pattern("WireWorld", "##\n #"), picture("OO .O").painted(3));
    assert_eq!(pattern("/2/3", "0 1 2\n0 0 0"), oracle::states([(Cell::new(1, 0), 1), (Cell::new(2, 0), 2)]));
    assert_eq!(pattern("/2/20", "10 0 11\n0 0 0"), oracle::states([(Cell::new(0, 0), 10), (Cell::new(2, 0), 11)]));
}

#[test]
fn a_text_with_two_states_reads_the_same_in_any_rule() {
    for text in [".O.\n..O\nOOO", "010\n001\n111", "0 1 0\n0 0 1\n1 1 1", "5\n1 0\n2 1\n0 2\n1 2\n2 2", "bo$2bo$3o!"] {
        for name in ["WireWorld", "/2/3", "LifeSuper", "HighLife"] {
            assert_eq!(read_in(name, text).unwrap().world.pattern, glider(), "{text:?} in {name}");
        }
    }
}

#[test]
fn states_that_no_rule_has_are_refused() {
    assert_refused("BA$BA!", "'B' is state 2, and the text names no rule");
    assert_refused(".AC$\n3C!", "'C' is state 3, and the text names no rule");
    assert_refused("0 2 1\n3 0 0", "nor a row of the rule's states");
    assert!(read_in("/2/3", "0 2 1\n3 0 0").is_err());
}

#[test]
fn mcells_tables_run_as_the_rules_that_they_spell() {
    let cells = "#L .BA.$A..2A$.2AB$3A";
    let tables = [
        ("1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1", "#L .2A$2A$.A", "Life"),
        ("1,1,0,0,0,0,1,0,0,0,0,0,0,0,0,0,1,1", "#L .2A$2A$.A", "Life"),
        ("1,0,0,0,0,1,0,0,0,0,0,0,0,2,2,2,2,2,\r\n#RULE 2,2,2,2", cells, "/2/3"),
        ("2,0,0,0,1,0,0,0,0,0,0,0,0,2,1,1,2,2", cells, "12/1/3V"),
    ];
    for (table, cells, name) in tables {
        let world = opened(format!("#MCell 4.00\n#GAME Rules table\n#RULE {table}\n{cells}")).world;
        let expected = oracle::advance(&World { rule: rule(name), ..world.clone() }, 5).pattern;
        assert_eq!((oracle::advance(&world, 5).pattern, expected.is_empty()), (expected, false), "{table}");
        assert_eq!(opened(to_rle(&world, &Info::default()).unwrap()).world, world);
    }
    let wireworld = "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,\n#RULE 0,3,1,1,3,3,3,3,3,3";
    assert_eq!(opened(format!("#MCell 4\n#GAME Rules table\n#RULE {wireworld}\n#L .BAC$C3.C$.3C")).world, circuit());
    assert_refused("#MCell 4\n#GAME Rules table\n#RULE 3,0,0\n#L A", "line 3: a rule's table starts with 1 or 2");
}

#[test]
fn in_mcells_tables_every_odd_state_may_fire() {
    let births = |flag: u8| {
        let text = format!("#MCell 4\n#GAME Rules table\n#CCOLORS 4\n#RULE 2,0,{flag},0,1\n#L C");
        oracle::advance(&opened(text).world, 1).pattern.population()
    };
    assert_eq!([births(0), births(1)], [0, 4]);
}
