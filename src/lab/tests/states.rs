//! The proofs and the census in rules without apgcodes: many states, hexagons and long ranges.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;

use super::{counts, identified, identified_within, named};
use crate::engine::advance;
use crate::format::read;
use crate::lab::{Identity, Kind, SearchPlan, SearchReport, search};
use crate::progress::Progress;
use crate::world::{Cell, Generation, Orientation, Pattern, Rect, Soup, World, oracle};

/// Rules whose soups settle: Generations, with letters, hexagonal with two states and with three, a table, and a range.
const QUIET_RULES: [&str; 6] = ["12/34/3", "12-a/34/3", "B2/S34H", "23/3/3H", "QuadLife", "R2,C2,S5-9,B7-8"];

fn from_rle(rule: &str, body: &str) -> World {
    read(format!("x = 0, y = 0, rule = {rule}\n{body}").as_bytes()).unwrap().world
}

fn in_one_colour(slug: &str) -> World {
    World { rule: oracle::rule("QuadLife"), ..named(slug) }
}

fn soup(rule: &str, seed: u64) -> World {
    let rule = oracle::rule(rule);
    World { rule, ..World::new(Soup { density: 0.45, seed }.fill_for(Rect::centred(14, 14), rule).unwrap()) }
}

fn kinds(identity: &Identity) -> Vec<(u64, &str)> {
    identity.census().iter().map(|row| (row.count, row.code().unwrap())).collect()
}

#[test]
fn two_ships_of_brians_brain_that_fly_apart_have_settled() {
    let identity = identified(&from_rle("/2/3", "AB5.BA$AB5.BA!"));
    assert_eq!(identity.to_string(), "Settles at generation 0 with 8 cells");
    assert_eq!(counts(&identity), [(2, "spaceship, c orthogonal")]);
    assert_eq!(kinds(&identity), [(2, "AB$AB!")]);
}

#[test]
fn ships_on_course_for_each_other_have_not_settled() {
    let world = from_rle("/2/3", "BA401.AB$BA401.AB!");
    assert_eq!(identified_within(&world, 150).kind(), Kind::Unknown { generations: 150 });
    let Kind::Dies { lifespan } = identified(&world).kind() else { panic!() };
    assert_eq!([lifespan.0 - 1, lifespan.0].map(|age| oracle::advance(&world, age).pattern.is_empty()), [false, true]);
}

#[test]
fn life_as_a_rule_file_gives_the_published_answers() {
    let identity = identified(&in_one_colour("r-pentomino"));
    assert_eq!(identity.to_string(), "Settles at generation 1103 with 116 cells");
    assert_eq!(Vec::from_iter(identity.census().iter().map(|row| row.count)), [8, 6, 4, 4, 1, 1, 1]);

    let gun = identified(&in_one_colour("gosper-glider-gun"));
    assert_eq!(gun.kind(), Kind::Gun { period: 30, from: None });
    assert_eq!(gun.plain_words().unwrap(), "It sends out 1 spaceship every 30 generations.");

    let puffer = identified(&in_one_colour("5x5-infinite-growth")).kind();
    assert!(matches!(puffer, Kind::Puffer { period: 288, .. }), "{puffer}");
}

#[test]
fn objects_differ_by_their_states_but_not_by_how_they_are_turned() {
    let identity = identified(&from_rle("QuadLife", "AB.2A.2A$AB.2B.2A!"));
    assert_eq!(kinds(&identity), [(2, "AB$AB!"), (1, "2A$2A!")]);
}

#[test]
fn a_turned_copy_that_runs_differently_is_another_object() {
    // Every cell stays, except that one with a neighbour to the north goes from state 1 to 2 and back.
    let table = "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\nvar a={1,2}\n1,a,0,0,0,2\n2,a,0,0,0,1";
    let rule = crate::world::RuleFile::parse("Northern", table).unwrap();
    let identity = identified(&World { rule, ..from_rle("/2/3", "2A4.A$6.A!") });
    assert_eq!(counts(&identity), [(1, "still life of 2 cells"), (1, "oscillator, period 2")]);
}

#[test]
fn two_bugs_of_boscos_rule_that_fly_apart_have_settled() {
    let soups = (0..).map(|seed| World {
        pattern: Soup { density: 0.6, seed }.fill(Rect::centred(11, 11)).unwrap(),
        ..soup("Bosco", 0)
    });
    let mut later = soups.map(|soup| advance(&soup, 100).unwrap());
    let (bug, step) =
        later.find_map(|world| Some((world.clone(), identified_within(&world, 100).displacement()?))).unwrap();
    let ahead = bug.pattern.at_origin().moved(Cell::new(60 * step.x.signum(), 60 * step.y.signum())).unwrap();
    let opposite = ahead.oriented(Orientation::FLIP_HORIZONTAL).oriented(Orientation::FLIP_VERTICAL);
    let identity = identified(&bug.with_pattern(ahead.union(&opposite)));
    assert!(matches!(identity.kind(), Kind::Settles { lifespan: Generation(100), .. }), "{identity}");
    assert_eq!(Vec::from_iter(identity.census().iter().map(|row| row.count)), [2]);
}

#[test]
fn a_search_in_any_rule_agrees_with_identifying_each_soup() {
    for rule in QUIET_RULES {
        let plan = SearchPlan { rule: oracle::rule(rule), soups: 8, ..SearchPlan::default() };
        let mut expected = BTreeMap::new();
        for index in 0..plan.soups {
            for (count, code) in kinds(&identified(&plan.soup(index))) {
                *expected.entry(code.to_string()).or_insert(0) += count;
            }
        }
        let report = search(SearchReport::new(plan), None, &Progress::default(), |_| {}).unwrap();
        let found = report
            .totals
            .census
            .ranked()
            .into_iter()
            .map(|find| (find.row.code().unwrap().to_string(), find.row.count));
        assert!(!expected.is_empty(), "{rule}");
        assert_eq!(BTreeMap::from_iter(found), expected, "{rule}");
    }
}

proptest! {
    #![proptest_config(oracle::seeded(36))]

    /// The objects, each run alone by the oracle, have to add up to the whole.
    #[test]
    fn a_settled_soup_is_the_sum_of_its_census(rule in select(&QUIET_RULES), seed: u64) {
        let soup = soup(rule, seed);
        let identity = identified(&soup);
        let settled = identity.settled_world().unwrap();
        prop_assert_eq!(settled, &advance(&soup, settled.generation.0).unwrap());
        let much_later = identified(&advance(settled, 480).unwrap());
        prop_assert_eq!(kinds(&much_later), kinds(&identity));

        // Over whole periods of every object, their phases do not matter.
        let cells_over_time = |world: &World, period: u64| {
            let phases = std::iter::successors(Some(world.clone()), |world| Some(oracle::advance(world, 1)));
            phases.take(period as usize).map(|world| world.pattern.population()).sum::<u128>()
        };
        let objects = Vec::from_iter(identity.census().iter().map(|row| (row.count, from_rle(rule, row.code().unwrap()))));
        let periods = objects.iter().map(|(_, object)| identified(object).period().unwrap());
        let period = periods.fold(1, |all, period| crate::lab::motion::lcm(all, period).unwrap());
        let apart = objects.iter().map(|(count, object)| u128::from(*count) * cells_over_time(object, period));
        prop_assert_eq!(apart.sum::<u128>(), cells_over_time(settled, period));
    }

    #[test]
    fn a_soup_of_hexagons_has_the_same_census_after_a_sixth_of_a_turn(rule in select(&["B2/S34H", "23/3/3H"]), seed: u64) {
        let soup = soup(rule, seed);
        let turned = Pattern::from_cells(soup.pattern.cells().map(|Cell { x, y }| Cell::new(x - y, x))).unwrap();
        let [before, after] = [identified(&soup), identified(&soup.with_pattern(turned))];
        prop_assert_eq!(kinds(&before), kinds(&after));
    }
}
