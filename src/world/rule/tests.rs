use proptest::prelude::*;

use super::*;
use crate::world::World;
use crate::world::oracle::{self, seeded};

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

const LIFE_MAP: &str = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn table(text: &str) -> TwoState {
    *rule(text).two_state().unwrap()
}

#[test]
fn life_has_many_spellings() {
    let spellings = [
        "B3/S23",
        "b3s23",
        "S23/B3",
        "s23b3",
        "B3_S23",
        "23/3",
        "B3/23",
        "23/B3",
        " B3 / S32 ",
        "B3/S2,3",
        "B3/S23/2",
        "B3aceijknqry/S2-a2a3",
        "life",
        "Conway's Life",
        LIFE_MAP,
    ];
    for text in spellings {
        assert_eq!(rule(text), Rule::life(), "{text}");
    }
    assert_eq!(rule(&format!("{LIFE_MAP}==")), Rule::life());
    assert_eq!(map::spell(&TwoState::life(), neighbours::MOORE), LIFE_MAP);
}

#[test]
fn a_rule_is_shown_in_its_shortest_form() {
    let forms = [
        ("B234", "B234/S"),
        ("S23", "B/S23"),
        ("/2", "B2/S"),
        ("3-4 Life", "B34/S34"),
        ("day and night", "B3678/S34678"),
        ("B2NIC/S", "B2cin/S"),
        ("B2ceikn/S12", "B2-a/S12"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2-aceikn3/S", "B3/S"),
        ("B01e8/S07c8", "B01e8/S07c8"),
        ("b13/s012v", "B13/S012V"),
        ("34/2h", "B2/S34H"),
        ("w110", "W110"),
    ];
    for (text, shown) in forms {
        assert_eq!(rule(text).to_string(), shown);
    }
}

#[test]
fn the_letters_divide_the_neighbourhoods_into_their_51_shapes() {
    let rings = || (0..=TwoState::ALL_ALIVE).filter(|n| n & TwoState::CENTRE == 0);
    let shapes: std::collections::HashSet<_> = rings().map(|n| (n.count_ones(), hensel::letter(n))).collect();
    assert_eq!(shapes.len(), 51);
    assert_eq!(rings().filter(|&n| hensel::letter(n).is_none()).count(), 2);
    let births = |text: &str| rings().filter(|&n| table(text).next(n)).collect::<Vec<_>>();
    assert_eq!(births("B2i"), [0b000_101_000, 0b010_000_010]);
    assert_eq!(births("B6n"), [0b011_101_110, 0b110_101_011]);
}

#[test]
fn suffixes_and_numbers_pick_their_neighbours() {
    let seen = |text: &str| (0..9).map(|bit| u16::from(table(text).next(1 << bit)) << bit).sum::<u16>();
    assert_eq!(seen("B1/SV"), 0b010_101_010);
    assert_eq!(seen("B1/SH"), 0b110_101_011);
    assert_eq!(seen("W16"), 0b100_010_000);
    // Only index 1 is set in each: the last of the cells that a short MAP lists.
    assert_eq!(seen("MAPQAAAAA"), 0b000_000_010);
    assert_eq!(seen("MAPQAAAAAAAAAAAAAAAAAAAAA"), 0b010_000_000);
}

#[test]
fn a_bad_rule_is_quoted_with_its_fault() {
    let faults = [
        ("B39/S23", "only 8 neighbours"),
        ("B5/S2V", "only 4 neighbours"),
        ("B1a/S", "'a' cannot follow 1"),
        ("B2-4/S", "needs letters"),
        ("B2a/S2H", "with H"),
        ("B3/B23", "'b' is not a number"),
        ("323", "slash"),
        ("Langtons-Aunt", "no rule has this name"),
        ("W31", "even"),
        ("MAPabc", "86, 22 or 6"),
        ("B3/S23:T10,x", "write infinite"),
        ("B3/S23:T10,10", "no part of a rule"),
        ("", "type a rule"),
    ];
    for (text, fault) in faults {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(text) && message.contains(fault), "{message}");
    }
}

#[test]
fn every_preset_is_found_by_its_name_and_named_by_its_table() {
    assert_eq!(Rule::presets().count(), 38);
    for (name, preset) in Rule::presets() {
        assert_eq!((oracle::rule(name), preset.name()), (preset, Some(name)));
    }
    assert_eq!(rule("B36/S1").name(), None);
}

#[test]
fn a_name_is_matched_whole() {
    for text in ["Conway++", "Life+", "Life-", "-Life", "Life*", "HighLife!", "(Life)", "Life/2/2", "Star+Wars"] {
        assert!(text.parse::<Rule>().is_err(), "{text}");
    }
    let names = [
        ("Day&Night", "B3678/S34678"),
        ("life_without_death", "B3/S012345678"),
        ("Conway’s Life", "B3/S23"),
        ("LeapLife", "B2n3/S23-q"),
        ("leaplifehistory", "B2n3/S23-qHistory"),
        ("Walled-Cities", "B45678/S2345"),
        ("BelZhab", "23/23/8"),
    ];
    for (name, notation) in names {
        assert_eq!(rule(name).to_string(), notation);
    }
}

#[test]
fn a_notation_that_is_not_run_is_refused_by_its_name() {
    let families = [
        ("B3/S23Investigator", "Investigator rules"),
        ("LifeInvestigator:T9,9", "Investigator rules"),
        ("B3/S23|B36/S23", "alternating"),
        ("Life | HighLife", "alternating"),
        ("B456/S34L", "triangular"),
        ("B4X/S3YLV", "triangular"),
        ("34/45/4LE", "triangular"),
        ("B2/S1HT", "tripod"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "Margolus"),
        ("2PCA4,0,4,8,3,1,10,6,7,2,9,5,11,12,13,14,15", "partitioned"),
        ("3D4,7/5,8", "3-D"),
    ];
    for (text, family) in families {
        let message = parse_rule_and_board(text, &NoFolders).unwrap_err().to_string();
        assert!(message.contains(&format!("does not run {family}")), "{message}");
    }
}

#[test]
fn hexagonal_letters_name_the_gaps_around_the_ring() {
    let [n, e, se, s, w, nw] = [7, 3, 0, 1, 5, 8].map(|bit| 1u16 << bit);
    let shapes = [
        ("2o", nw | n, 6),
        ("2m", n | se, 6),
        ("2p", e | w, 3),
        ("3o", w | nw | n, 6),
        ("3m", n | e | s, 12),
        ("3p", n | se | w, 2),
        ("4o", e | se | s | w, 6),
        ("4m", e | s | w | nw, 6),
        ("4p", n | se | s | nw, 3),
    ];
    for (shape, example, count) in shapes {
        let text = format!("B{shape}/SH");
        let births = (0..=TwoState::ALL_ALIVE).filter(|&live| live & !(n | e | se | s | w | nw) == 0);
        let table = table(&text);
        assert_eq!(births.filter(|&live| table.next(live)).count(), count, "{shape}");
        assert!(table.next(example), "{shape}");
        assert_eq!(rule(&text).title(), text);
    }
    assert_eq!(rule("B2-p/S2omp34H"), rule("B2om/S234H"));
    assert!(rule("B2o/S2m34H").to_string().starts_with("MAP"), "files keep a notation that Golly reads");
}

/// The one neighbour lies above a cell, or below it if its coordinates have an odd sum.
#[test]
fn an_l_turns_a_custom_neighbourhood_over_on_every_other_cell() {
    for text in ["R1,C2,S,B1,N@40L", "R1,C2,S,B1,NW010000000L", "R1,C2,S,B1,NW010000000,01L"] {
        assert_eq!(rule(text).to_string(), text);
        let children = |x: i64| {
            let lone = crate::world::Pattern::from_cells([Cell::new(x, 0)]).unwrap();
            Vec::from_iter(oracle::advance(&World { rule: rule(text), ..World::new(lone) }, 1).pattern.cells())
        };
        assert_eq!([children(0), children(1)], [[Cell::new(0, -1)], [Cell::new(1, 1)]], "{text}");
    }
    assert!(rule("R1,C2,S,B1,N@40H").is_hexagonal());
}

#[test]
fn hexagonal_and_wolfram_rules_are_not_isotropic() {
    let isotropy = ["B3/S23", "B2-a/S12", "B13/S012V", "B2/S34H", "W22"].map(|text| table(text).is_isotropic());
    assert_eq!(isotropy, [true, true, true, false, false]);
}

#[test]
fn rules_with_many_states_are_shown_as_golly_spells_them() {
    let forms = [
        ("B2/S345/4", "345/2/4"),
        ("S345/B2/4", "345/2/4"),
        ("b2/345/4", "345/2/4"),
        ("B2/S345/C4", "345/2/4"),
        ("B2/S345/G4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("star wars", "345/2/4"),
        ("Brian's Brain", "/2/3"),
        ("12/2/4h", "12/2/4H"),
        ("12/1/256V", "12/1/256V"),
        ("2-a_2i_5", "2-a/2i/5"),
        ("wireworld", "WireWorld"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r5,c2,s33-57,b34-45", "R5,C0,M0,S33..57,B34..45,NM"),
        ("R2,C3,S6-9,4,B10,6-7,NN", "R2,C3,S4,6-9,B6-7,10,NN"),
        ("R2,C2,S,B3,N@C4A913", "R2,C2,S,B3,N@c4a913"),
        ("lifehistory", "LifeHistory"),
        ("HighLifeSuper", "B36/S23Super"),
        ("B2/S34HHistory", "B2/S34HHistory"),
    ];
    for (text, shown) in forms {
        assert_eq!(oracle::rule(text).to_string(), shown);
        assert_eq!(oracle::rule(shown), oracle::rule(text));
    }
}

#[test]
fn a_wrong_rule_with_many_states_gets_its_reason() {
    let faults = [
        ("B02/S/3", "B0"),
        ("/2/257", "256 states"),
        ("R501,C0,M0,S1..2,B1..2,NM", "1 to 500"),
        ("R2,C3,S1,B0", "empty space"),
        ("R2,C2,S1,B1,NQ", "neighbourhood"),
        ("R2,C2,S1,B1,N@12", "6 hexadecimal"),
        ("R2,S1,B1", "needs C"),
        ("jvn29", "von Neumann"),
        ("R2,C2,S1,B1:K9*,9", "plane or an unshifted torus"),
    ];
    for (text, words) in faults {
        let message = parse_rule_and_board(text, &NoFolders).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

/// A lone cell in a rule where one neighbour gives birth shows the neighbourhood, after a half turn.
#[test]
fn each_neighbourhood_of_larger_than_life_has_its_published_shape() {
    let shapes = [
        ("N", "..O.. .OOO. OO.OO .OOO. ..O.."),
        ("C", ".OOO. OOOOO OO.OO OOOOO .OOO."),
        ("2", "..O.. .OOO. OO.OO .OOO. ..O.."),
        ("B", ".O.O. O.O.O .O.O. O.O.O .O.O."),
        ("D", "O.O.O .O.O. O...O .O.O. O.O.O"),
        ("+", "..O.. ..O.. OO.OO ..O.. ..O.."),
        ("X", "O...O .O.O. ..... .O.O. O...O"),
        ("*", "O.O.O .OOO. OO.OO .OOO. O.O.O"),
        ("#", ".O.O. OOOOO .O.O. OOOOO .O.O."),
        ("H", "OOO.. OOOO. OO.OO .OOOO ..OOO"),
        ("A", "O.O.. .OO.. OO.OO ..OO. ..O.O"),
        ("3", "O.... .O... ...OO ..O.. ..O.."),
    ];
    for (letter, shape) in shapes {
        let lone = World { rule: rule(&format!("R2,C2,S,B1,N{letter}")), ..World::new(oracle::picture(". . ..O")) };
        assert_eq!(oracle::advance(&lone, 1).pattern, oracle::picture(shape), "{letter}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_table_is_read_back_from_its_text(table: [u64; 8]) {
        let whole = Rule::from(TwoState::from_fn(|n| table[usize::from(n / 64)] >> (n % 64) & 1 == 1));
        prop_assert_eq!(rule(&whole.to_string()), whole);
    }

    #[test]
    fn whatever_parses_is_read_back_from_its_text(text in "[bBsSwW]?([0-8]-?[ace]{0,2}){0,4}[/_s]([0-9][ik]?){0,4}[vhé]?") {
        match text.parse::<Rule>() {
            Ok(parsed) => prop_assert_eq!(rule(&parsed.to_string()), parsed),
            Err(error) => prop_assert!(error.to_string().contains(&text)),
        }
    }
}
