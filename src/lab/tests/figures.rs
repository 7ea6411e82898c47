//! The figures of oscillators and ships, their apgcodes, and what guns and puffers send out.

use std::collections::HashSet;

use super::{identified, identified_within, named};
use crate::format::library::entries;
use crate::lab::objects::USUAL_NAMES;
use crate::lab::{Figures, Growth, Identity};
use crate::world::{Cell, Orientation, Pattern, Rule, World, oracle};

/// The library's small still lifes, oscillators and spaceships in rules with two states.
fn periodic_objects() -> impl Iterator<Item = (World, Identity)> {
    let periodic =
        entries().iter().filter(|entry| ["Still", "Osc", "Space"].iter().any(|kind| entry.claim().starts_with(kind)));
    let worlds = periodic.filter(|entry| entry.is_two_state).map(|entry| entry.file().world);
    worlds.filter(|world| world.pattern.population() < 200).map(|world| (world.clone(), identified(&world)))
}

fn figures(slug: &str) -> Figures {
    identified(&named(slug)).figures().unwrap().clone()
}

#[test]
fn the_figures_are_those_of_a_naive_count() {
    let objects = Vec::from_iter(periodic_objects());
    assert!(objects.len() > 60, "{}", objects.len());
    for (world, identity) in objects {
        let found = identity.figures().unwrap();
        let period = identity.period().unwrap() as usize;
        let name = identity.name();
        let worlds = Vec::from_iter(
            std::iter::successors(Some(world), |world| Some(oracle::advance(world, 1))).take(period + 1),
        );
        let phases: Vec<HashSet<Cell>> = worlds.iter().map(|world| world.pattern.cells().collect()).collect();
        let changes: usize = phases.windows(2).map(|pair| pair[0].symmetric_difference(&pair[1]).count()).sum();
        assert_eq!(found.heat(), changes as f64 / period as f64, "{name:?}");
        let populations = || phases.iter().map(|phase| phase.len() as u128);
        assert_eq!(
            (Some(found.min_population), Some(found.max_population)),
            (populations().min(), populations().max())
        );
        let is_like_the_first = |age: &usize| {
            Orientation::all()
                .any(|turn| worlds[*age].pattern.oriented(turn).at_origin() == worlds[0].pattern.at_origin())
        };
        assert_eq!(Some(found.first_likeness as usize), (1..=period).find(is_like_the_first), "{name:?}");
        if identity.displacement().is_none() && period > 1 {
            let ever: HashSet<Cell> = phases.iter().flatten().copied().collect();
            let repeats = |cell: &Cell, by: usize| {
                (0..period).all(|age| phases[age].contains(cell) == phases[(age + by) % period].contains(cell))
            };
            let share = |counts: &dyn Fn(&Cell) -> bool| {
                Some(ever.iter().filter(|cell| counts(cell)).count() as f64 / ever.len() as f64)
            };
            assert_eq!(found.volatility(), share(&|cell| !repeats(cell, 1)), "{name:?}");
            assert_eq!(found.strict_volatility(), share(&|cell| !(1..period).any(|by| repeats(cell, by))), "{name:?}");
            let bounds = Pattern::from_cells(ever).unwrap().bounds().unwrap();
            assert_eq!((found.width, found.height), (bounds.width, bounds.height), "{name:?}");
        }
    }
}

#[test]
fn an_object_does_the_same_at_both_ends_of_its_rule_range() {
    for (world, identity) in periodic_objects().filter(|(_, identity)| identity.period() < Some(20)) {
        let period = identity.period().unwrap();
        for rule in identity.figures().unwrap().rule_range.into_iter().flatten() {
            let later = oracle::advance(&World { rule, ..world.clone() }, period);
            assert_eq!(later.pattern, oracle::advance(&world, period).pattern, "{:?} in {rule}", identity.name());
        }
    }
}

#[test]
fn the_figures_are_the_published_ones() {
    let [blinker, glider, pulsar, beacon] = ["blinker", "glider", "pulsar", "beacon"].map(figures);
    assert_eq!((blinker.heat(), blinker.volatility(), blinker.first_likeness), (4.0, Some(0.8), 1));
    assert_eq!((glider.heat(), glider.first_likeness, beacon.volatility()), (4.0, 2, Some(0.25)));
    assert_eq!(format!("{:.2} {:.2}", pulsar.heat(), pulsar.volatility().unwrap()), "42.67 0.73");
    let rule = |text: &str| text.parse::<Rule>().unwrap();
    assert_eq!(glider.rule_range.unwrap()[0], rule("B3aijn/S2ae3jnr"));
}

#[test]
fn an_apgcode_opens_as_the_object_that_it_names() {
    let of_life = periodic_objects().filter(|(world, _)| world.rule == Rule::life());
    for (_, identity) in of_life {
        let code = identity.apgcode().unwrap();
        assert_eq!(identified(&World::new(code.parse().unwrap())).apgcode(), Some(code));
    }
    for &(code, name) in USUAL_NAMES {
        let identity = identified(&World::new(code.parse().unwrap()));
        assert_eq!((identity.apgcode(), identity.name()), (Some(code), Some(name)));
    }
}

#[test]
fn guns_and_rakes_say_what_they_send_out() {
    let words = |slug: &str| identified(&named(slug)).plain_words().unwrap();
    assert_eq!(words("gosper-glider-gun"), "It sends out 1 glider every 30 generations.");
    assert_eq!(words("space-rake"), "It moves at c/2 orthogonal, and sends out 1 glider every 20 generations.");
}

#[test]
fn unproven_growth_is_measured() {
    assert_eq!(identified_within(&named("max"), 2000).growth(), Some(Growth::Quadratic));
}
