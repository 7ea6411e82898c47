use proptest::prelude::*;

use super::*;
use crate::world::oracle::seeded;

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

const LIFE_MAP: &str = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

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
        "LifeHistory",
        "B3/S23Super",
        LIFE_MAP,
    ];
    for text in spellings {
        assert_eq!(rule(text), Rule::life(), "{text}");
    }
    assert_eq!(rule(&format!("{LIFE_MAP}==")), Rule::life());
    assert_eq!(map::spell(&Rule::life()), LIFE_MAP);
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
    let rings = || (0..=Rule::ALL_ALIVE).filter(|n| n & Rule::CENTRE == 0);
    let shapes: std::collections::HashSet<_> = rings().map(|n| (n.count_ones(), hensel::letter(n))).collect();
    assert_eq!(shapes.len(), 51);
    assert_eq!(rings().filter(|&n| hensel::letter(n).is_none()).count(), 2);
    let births = |text: &str| rings().filter(|&n| rule(text).next(n)).collect::<Vec<_>>();
    assert_eq!(births("B2i"), [0b000_101_000, 0b010_000_010]);
    assert_eq!(births("B6n"), [0b011_101_110, 0b110_101_011]);
}

#[test]
fn suffixes_and_numbers_pick_their_neighbours() {
    let seen = |text: &str| (0..9).map(|bit| u16::from(rule(text).next(1 << bit)) << bit).sum::<u16>();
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
        ("345/2/4", "Generations"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("Langtons-Ant", "no two-state rule"),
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
    assert_eq!(Rule::presets().count(), 21);
    for (name, preset) in Rule::presets() {
        assert_eq!((rule(name), preset.name()), (preset, Some(name)));
    }
    assert_eq!(rule("B36/S1").name(), None);
}

#[test]
fn hexagonal_and_wolfram_rules_are_not_isotropic() {
    let isotropy = ["B3/S23", "B2-a/S12", "B13/S012V", "B2/S34H", "W22"].map(|text| rule(text).is_isotropic());
    assert_eq!(isotropy, [true, true, true, false, false]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_table_is_read_back_from_its_text(table: [u64; 8]) {
        prop_assert_eq!(rule(&Rule { table }.to_string()), Rule { table });
    }

    #[test]
    fn whatever_parses_is_read_back_from_its_text(text in "[bBsSwW]?([0-8]-?[ace]{0,2}){0,4}[/_s]([0-9][ik]?){0,4}[vhé]?") {
        match text.parse::<Rule>() {
            Ok(parsed) => prop_assert_eq!(rule(&parsed.to_string()), parsed),
            Err(error) => prop_assert!(error.to_string().contains(&text)),
        }
    }
}
