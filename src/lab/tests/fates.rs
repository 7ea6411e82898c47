use proptest::prelude::*;

use super::{at, counts, identified, identified_within, life, named};
use crate::engine::{EngineSettings, advance};
use crate::lab::{Cycle, Kind, cycle, identify_with, run_to_end};
use crate::progress::Progress;
use crate::world::oracle::{self, picture};
use crate::world::{Cell, Generation, Orientation, Pattern, Rect, Rule, Soup, TwoState, World};

fn glider_to_south_east(x: i64, y: i64) -> Pattern {
    picture(".O. ..O OOO").moved(Cell::new(x, y)).unwrap()
}

fn sentence(world: &World, limit: u64) -> String {
    identified_within(world, limit).to_string()
}

#[test]
fn a_ship_on_course_for_something_has_not_settled() {
    let oncoming = glider_to_south_east(-3000, -3000).oriented(Orientation::FLIP_HORIZONTAL);
    for target in [at("block", 2000, 2000), oncoming] {
        let world = life(&[glider_to_south_east(-3000, -3000), target]);
        assert_eq!(sentence(&world, 5000), "Unknown after 5,000 generations");
        let (Kind::Dies { lifespan } | Kind::Settles { lifespan, .. }) = identified(&world).kind() else { panic!() };
        assert!(lifespan > Generation(11_000));
    }
    let passing = life(&[glider_to_south_east(0, 0), at("block", 2020, 2000)]);
    assert_eq!(sentence(&passing, 100), "Settles at generation 0 with 9 cells");
}

#[test]
fn a_meeting_from_which_both_recover_puts_off_the_settling() {
    let ship = picture("O..O. ....O O...O .OOOO");
    let sparker = picture("..OOOOOO.. .O......O. O........O .O......O. ..OOOOOO..").moved(Cell::new(40, -8)).unwrap();
    let alone = |part: &Pattern, age| oracle::advance(&World::new(part.clone()), age).pattern;
    let world = life(&[ship.clone(), sparker.clone()]);
    let differs = |age| oracle::advance(&world, age).pattern != alone(&ship, age).union(&alone(&sparker, age));
    assert_eq!([92, 93, 94, 150].map(differs), [false, true, false, false]);
    // Sixty generations earlier the sparker is the same, and the ship thirty cells back.
    for delays in [0, 1, 7, 1000] {
        let world = life(&[ship.moved(Cell::new(-30 * delays, 0)).unwrap(), sparker.clone()]);
        let ending = run_to_end(&world, EngineSettings::default(), &Progress::default()).unwrap();
        assert_eq!(ending.world.generation, Generation(94 + 60 * delays as u64));
    }
}

#[test]
fn a_gun_is_one_only_if_nothing_will_stop_it() {
    let gun = named("gosper-glider-gun");
    assert_eq!(identified(&gun).kind(), Kind::Gun { period: 30, from: None });
    let glider = advance(&gun, 1200).unwrap().pattern.bounds().unwrap();
    let in_the_stream = life(&[gun.pattern.clone(), at("block", glider.right(), glider.bottom())]);
    let under_fire = life(&[gun.pattern.clone(), glider_to_south_east(-300, -315)]);
    for world in [in_the_stream, under_fire] {
        assert_eq!(sentence(&world, 600), "Unknown after 600 generations");
    }
    let beside_a_methuselah = life(&[gun.pattern, at("pi-heptomino", -100, 0)]);
    assert_eq!(identified(&beside_a_methuselah).to_string(), "Gun, period 30, from generation 173");
}

#[test]
fn a_pattern_that_becomes_a_puffer_says_from_when() {
    let identity = identified(&named("5x5-infinite-growth"));
    let Kind::Puffer { period: 288, displacement, from: Some(from) } = identity.kind() else { panic!("{identity}") };
    assert_eq!([displacement.x.abs(), displacement.y.abs()], [24, 24]);
    let population = |age| advance(&named("5x5-infinite-growth"), age).unwrap().pattern.population();
    let gain = |age| population(age + 288) - population(age);
    assert!(gain(from.0) == gain(20_000) && gain(from.0 - 1) != gain(20_000));
}

#[test]
fn the_limit_is_enough_and_one_less_is_not() {
    for (slug, needed) in [("diehard", 130), ("r-pentomino", 1103)] {
        assert_eq!(identified_within(&named(slug), needed), identified(&named(slug)));
        assert_eq!(identified_within(&named(slug), needed - 1).kind(), Kind::Unknown { generations: needed - 1 });
    }
}

#[test]
fn generations_are_the_worlds_own() {
    let later = advance(&named("r-pentomino"), 501).unwrap();
    assert_eq!(identified(&later).to_string(), "Settles at generation 1103 with 116 cells");
    assert_eq!(identified(&World::default()).kind(), Kind::Empty);
}

#[test]
fn rules_without_apgcodes_are_identified_too() {
    // In one rule every cell flips, and in the other every cell moves east.
    let strobing = Rule::from(TwoState::from_fn(|cells| cells & TwoState::CENTRE == 0));
    let eastward = Rule::from(TwoState::from_fn(|cells| cells & 1 << 5 != 0));
    let answers = [
        (strobing, "Oscillator, period 2", &[][..]),
        (eastward, "Spaceship, c orthogonal, period 1", &[(1, "spaceship, c orthogonal")]),
    ];
    for (rule, expected, census) in answers {
        let identity = identified(&World { rule, ..named("r-pentomino") });
        assert_eq!(
            (identity.to_string().as_str(), identity.apgcode(), &counts(&identity)[..]),
            (expected, None, census)
        );
    }
}

#[test]
fn an_explosion_ends_unknown_when_memory_runs_out() {
    let settings = EngineSettings { memory: 1 << 20, ..EngineSettings::default() };
    let identity = identify_with(&named("seeds-explosion"), u64::MAX, settings, &Progress::default()).unwrap();
    assert!(matches!(identity.kind(), Kind::Unknown { generations: 100..100_000 }), "{identity}");
}

#[test]
fn auto_stops_at_the_first_generation_of_the_final_state() {
    let endings = [
        (named("pentadecathlon"), "Oscillator, period 15, from generation 0", 0),
        (named("glider"), "Spaceship, c/4 diagonal, period 4, from generation 0", 0),
        (World::new(picture("OO O.")), "Still life, from generation 1", 1),
        (named("pi-heptomino"), "Oscillator, period 2, from generation 173", 173),
        (named("diehard"), "Dies at generation 130", 130),
        (named("b-heptomino"), "Settles at generation 148 with 28 cells", 148),
    ];
    for (world, verdict, age) in endings {
        let ending = run_to_end(&world, EngineSettings::default(), &Progress::default()).unwrap();
        assert_eq!(ending.verdict.unwrap().to_string(), verdict);
        assert_eq!(ending.world, oracle::advance(&world, age));
    }
}

#[test]
fn a_gun_is_found_beside_a_great_deal_of_ash() {
    let row = life(&Vec::from_iter((0..80).map(|column| at("block", -400 + 4 * column, -400)))).pattern;
    let mut parts = Vec::from_iter((0..80).map(|down| row.moved(Cell::new(0, 4 * down)).unwrap()));
    parts.push(named("gosper-glider-gun").pattern);
    assert_eq!(identified(&life(&parts)).kind(), Kind::Gun { period: 30, from: None });
}

#[test]
fn a_cancel_leaves_the_world_reached_and_no_verdict() {
    let world = named("gosper-glider-gun");
    let progress = &Progress::cancelled_at(500);
    let ending = run_to_end(&world, EngineSettings::default(), progress).unwrap();
    assert!(ending.verdict.is_none() && ending.world.generation >= Generation(500));
    assert_eq!(ending.world, advance(&world, ending.world.generation.0).unwrap());
    let identity = identify_with(&world, 1000, EngineSettings::default(), progress).unwrap();
    assert!(matches!(identity.kind(), Kind::Unknown { .. }));
}

#[test]
fn a_cycle_must_include_the_world_as_it_stands() {
    let cycle = |world: &World, limit| cycle(world, limit, EngineSettings::default(), &Progress::default()).unwrap();
    let long = life(&[at("gabriels-p138", 0, 0), at("tumbler", 50, 0)]);
    assert_eq!(cycle(&long, 966), Some(Cycle { period: 966, displacement: Cell::new(0, 0) }));
    assert_eq!(cycle(&long, 965), None);
    assert_eq!(cycle(&World::new(picture("OO O.")), 100), None);
    let glider = World::new(glider_to_south_east(0, 0));
    assert_eq!(cycle(&glider, u64::MAX), Some(Cycle { period: 4, displacement: Cell::new(1, 1) }));
}

proptest! {
    #![proptest_config(oracle::seeded(40))]

    #[test]
    fn a_settled_soup_keeps_its_census(seed: u64) {
        let soup = World::new(Soup { density: 0.5, seed }.fill(Rect::centred(10, 10)).unwrap());
        let identity = identified(&soup);
        let settled = identity.settled_world().unwrap();
        prop_assert_eq!(settled, &advance(&soup, settled.generation.0).unwrap());
        let much_later = advance(settled, 2400).unwrap();
        prop_assert_eq!(much_later.pattern.population(), settled.pattern.population());
        let later = identified(&much_later);
        prop_assert_eq!(counts(&identity), counts(&later));
    }
}
