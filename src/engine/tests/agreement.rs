//! Which engine ran, on which instructions and how many threads, never changes the answer.

use std::num::NonZeroUsize;

use proptest::collection::vec;
use proptest::prelude::*;
use strum::IntoEnumIterator;

use super::worlds::{boards, glider_at, gosper_gun, on, soup, worlds};
use super::{by, loaded, run_to, settings};
use crate::engine::bytes::Bytes;
use crate::engine::simd::InstructionSet;
use crate::engine::tiles::Tiles;
use crate::engine::{Engine, EngineKind, EngineSettings, advance};
use crate::progress::Progress;
use crate::world::oracle::{self, picture, seeded};
use crate::world::{Board, Cell, Generation, Rect, Topology, World};

/// The byte kernel needs the whole length of an axis that has a join.
fn suits_bytes(board: Board) -> bool {
    board.topology() == Topology::Plane || board.width().max(board.height()) < Some(1000)
}

/// Bytes and tiles on every instruction set, with the world loaded.
fn engines(world: &World) -> Vec<Box<dyn Engine>> {
    let mut engines = Vec::<Box<dyn Engine>>::new();
    let settings = EngineSettings::default();
    for instructions in InstructionSet::available() {
        engines.push(Box::new(Tiles::new(settings, instructions)));
        if suits_bytes(world.board) {
            engines.push(Box::new(Bytes::new(settings.memory, instructions)));
        }
    }
    for engine in &mut engines {
        engine.load(world).unwrap();
    }
    engines
}

/// The first generation in which the world differs from the same cells on the infinite plane.
fn first_difference(world: &World, generations: u64) -> Option<Generation> {
    let pair = [world.clone(), World { board: Board::INFINITE, ..world.clone() }];
    let history =
        std::iter::successors(Some(pair), |pair| Some(pair.each_ref().map(|world| oracle::advance(world, 1))));
    let [differing, _] = history.take(generations as usize + 1).find(|[a, b]| a.pattern != b.pattern)?;
    Some(differing.generation)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_rule_and_board_agrees_with_the_oracle(mut world in worlds(boards()), steps in vec(1..20u64, 1..3)) {
        let mut engines = engines(&world);
        for generations in steps {
            world = oracle::advance(&world, generations);
            for engine in &mut engines {
                engine.advance_to(world.generation, &Progress::default()).unwrap();
                prop_assert_eq!(&engine.snapshot(), &world);
            }
        }
    }

    #[test]
    fn an_edge_is_hit_when_the_board_first_differs_from_the_plane(
        world in worlds(boards().prop_filter("dead edges", |board| board.topology() == Topology::Plane)),
    ) {
        let expected = first_difference(&world, 12);
        for mut engine in engines(&world) {
            engine.advance_to(Generation(world.generation.0 + 12), &Progress::default()).unwrap();
            prop_assert_eq!(engine.edge_hit(), expected);
        }
    }

    /// Long enough for tiles to sleep, wake and be swept away between snapshots.
    #[test]
    fn tiles_keep_up_with_bytes_at_any_speed(
        world in worlds(boards().prop_filter("small", |&board| suits_bytes(board))),
        speeds in vec((prop_oneof![1..4u64, Just(8), 1..24u64], 1..8), 1..4),
    ) {
        let [mut bytes, mut tiles] = [EngineKind::Bytes, EngineKind::Tiles].map(|kind| loaded(&world, settings(kind)));
        for step in speeds.into_iter().flat_map(|(step, times)| (0..times).map(move |_| step)) {
            let target = bytes.generation().0 + step;
            prop_assert_eq!(run_to(&mut tiles, target), run_to(&mut bytes, target));
        }
    }
}

#[test]
fn methuselahs_meet_their_published_fates() {
    let r_pentomino = World::new(picture(".OO OO. .O."));
    let diehard = World::new(picture("......O OO .O...OOO"));
    for engine in EngineKind::iter() {
        assert_eq!(by(engine, &r_pentomino, 1103).pattern.population(), 116, "{engine}");
        assert_eq!([129, 130].map(|age| by(engine, &diehard, age).pattern.is_empty()), [false, true], "{engine}");
    }
}

#[test]
fn a_gosper_gun_reaches_a_trillion() {
    let million = advance(&gosper_gun(), 1_000_000).unwrap();
    assert_eq!(million.pattern.population(), 166_713);
    // The distance is a multiple of the period, 30, in which the gun adds five cells.
    let rest = 1_000_000_000_000 - 1_000_000;
    assert_eq!(advance(&million, rest).unwrap().pattern.population(), 166_713 + u128::from(rest) / 30 * 5);
}

#[test]
fn the_number_of_threads_changes_nothing() {
    for board in ["infinite", "1000x1000", "torus:1000+7x1000"] {
        let world = on(board, soup(1000));
        let expected = by(EngineKind::Bytes, &world, 43);
        for threads in [1, 2, 5].map(NonZeroUsize::new) {
            let settings = EngineSettings { threads, ..settings(EngineKind::Tiles) };
            assert_eq!(run_to(&mut loaded(&world, settings), 43), expected, "{board}");
        }
    }
}

/// Enough tiles to be stepped eight at a time, in rules of each form, for long enough that most bands fall asleep.
#[test]
fn batches_of_tiles_agree_with_bytes() {
    let rules = ["B3/S23", "B3678/S34678", "B3/S2-i34q", "B2-a/S12", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "B017/S01"];
    for rule in rules {
        let mut world = World { rule: oracle::rule(rule), ..soup(260) };
        let mut engines = engines(&world);
        for generations in [1, 2, 3, 5, 23, 240, 7, 7, 7] {
            world = by(EngineKind::Bytes, &world, world.generation.0 + generations);
            for engine in &mut engines {
                engine.advance_to(world.generation, &Progress::default()).unwrap();
                assert!(engine.snapshot() == world, "{rule} at {}", world.generation.0);
            }
        }
    }
}

/// Long enough for the cache to serve most tiles and for the steps to shrink, with a small cache that fills up too.
#[test]
fn cached_steps_agree_with_bytes() {
    for rule in ["B2-a/S12", "B2n3/S23-q", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "B01c7/S01"] {
        let start = World { rule: oracle::rule(rule), ..soup(200) };
        let mut bytes = loaded(&start, settings(EngineKind::Bytes));
        let expected = [600, 601, 900, 905, 1200].map(|generation| run_to(&mut bytes, generation));
        for memory in [1 << 20, 1 << 30] {
            let mut tiles = loaded(&start, EngineSettings { memory, ..settings(EngineKind::Tiles) });
            for world in &expected {
                assert!(run_to(&mut tiles, world.generation.0) == *world, "{rule} at {}", world.generation);
            }
        }
    }
}

#[test]
fn oscillators_that_cannot_sleep_cost_little_in_a_costly_rule() {
    let ash = by(EngineKind::Tiles, &World { rule: oracle::rule("B2-a/S12"), ..soup(300) }, 1000);
    let mut tiles = loaded(&ash, settings(EngineKind::Tiles));
    let mut work_for = |generations: u64| {
        let progress = Progress::default().with_work_limit(u64::MAX);
        tiles.advance_to(Generation(tiles.generation().0 + generations), &progress).unwrap();
        progress.work_spent() / generations
    };
    let [first, _, later] = [16, 1200, 600].map(&mut work_for);
    assert!(4 * later < first, "{first} and then {later}");
}

#[test]
fn a_glider_wakes_the_ash_that_it_flies_into() {
    let ash = by(EngineKind::Bytes, &soup(60), 1500).pattern.inside(Rect::centred(200, 200));
    let world = World::new(ash.union(&glider_at(Cell::new(-300, -297))));
    for step in [1, 3, 8, 40] {
        let [mut bytes, mut tiles] = [EngineKind::Bytes, EngineKind::Tiles].map(|kind| loaded(&world, settings(kind)));
        for generation in (0..1500).step_by(step) {
            assert_eq!(run_to(&mut tiles, generation), run_to(&mut bytes, generation), "by {step}");
        }
    }
}

#[test]
fn a_snapshot_shares_what_has_not_changed() {
    let block = picture("OO OO").moved(Cell::new(-100, -100)).unwrap();
    let world = World::new(block.union(&glider_at(Cell::new(90, 90))));
    let north_west = |world: &World| world.pattern.root().children()[0].id();
    for engine in [EngineKind::Bytes, EngineKind::Tiles] {
        assert_eq!(north_west(&by(engine, &world, 9)), north_west(&world), "{engine}");
    }
}
