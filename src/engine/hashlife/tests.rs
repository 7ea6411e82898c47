use std::collections::HashSet;

use proptest::prelude::*;

use super::store::Store;
use super::*;
use crate::engine::tests::worlds::{glider_at, gosper_gun, rules, seeded_soup};
use crate::world::oracle::{self, seeded};
use crate::world::{Cell, Node, Pattern, Topology};

const PLENTY: usize = 1 << 30;

fn glider(corner: Cell) -> World {
    World::new(glider_at(corner))
}

fn loaded(world: &World, memory: usize) -> HashLife<BitLeaf> {
    let mut engine = HashLife::new(memory);
    engine.load(world).unwrap();
    engine
}

fn advance(engine: &mut HashLife<BitLeaf>, generations: u64) -> World {
    engine.advance_to(engine.generation().after(generations).unwrap(), &Progress::default()).unwrap();
    engine.snapshot()
}

fn worlds() -> impl Strategy<Value = World> {
    let place = prop_oneof![-80..80i64, -(1i64 << 59)..1 << 59];
    (rules(), place.clone(), place, 1..24i64, any::<u64>(), 0..4u64).prop_map(|(rule, x, y, side, seed, start)| {
        let pattern = seeded_soup(side, seed).pattern.moved(Cell::new(x, y)).unwrap();
        World { pattern, rule, board: Board::INFINITE, generation: Generation(start) }
    })
}

/// The addresses of a tree's nodes.
fn nodes(tree: &Node, found: &mut HashSet<usize>) {
    if found.insert(tree.id()) {
        for child in tree.children() {
            nodes(child, found);
        }
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn every_instruction_set_agrees_with_the_oracle(world in worlds(), first in 1..50u64, second in 1..8u64) {
        let halfway = oracle::advance(&world, first);
        let end = oracle::advance(&halfway, second);
        for instructions in InstructionSet::available() {
            let mut engine = HashLife::<BitLeaf>::with_instructions(PLENTY, instructions);
            engine.load(&world).unwrap();
            prop_assert_eq!(&advance(&mut engine, first), &halfway);
            prop_assert_eq!(&advance(&mut engine, second), &end);
        }
    }

    #[test]
    fn a_load_keeps_no_stale_result(first in worlds(), second in worlds(), steps in 1..20u64) {
        let mut engine = HashLife::new(PLENTY);
        let other_parity = World { generation: Generation(first.generation.0 + 1), ..first.clone() };
        let edited = first.with_pattern(first.pattern.union(&second.pattern));
        let other_rule = World { rule: second.rule, ..first.clone() };
        for world in [first, other_parity, edited, other_rule] {
            engine.load(&world).unwrap();
            prop_assert_eq!(&engine.snapshot(), &world);
            prop_assert_eq!(advance(&mut engine, steps), oracle::advance(&world, steps));
        }
    }

    #[test]
    fn long_steps_agree_with_single_ones(world in worlds(), generations in 100..300u64) {
        let mut engine = loaded(&world, PLENTY);
        for _ in 1..generations {
            engine.advance_to(Generation(engine.generation().0 + 1), &Progress::default()).unwrap();
        }
        prop_assert_eq!(advance(&mut loaded(&world, PLENTY), generations), advance(&mut engine, 1));
    }

    #[test]
    fn any_memory_gives_the_true_answer_or_a_true_earlier_one(world in worlds(), memory in 0..120_000usize) {
        let mut engine = HashLife::<BitLeaf>::new(memory);
        let target = Generation(world.generation.0 + 150);
        let was_loaded = engine.load(&world).is_ok();
        let outcome = engine.advance_to(target, &Progress::default());
        let reached = engine.snapshot();
        if was_loaded {
            let failure = (reached.generation < target).then_some(EngineError::OutOfMemory { limit: memory });
            prop_assert_eq!(outcome.err(), failure);
            prop_assert_eq!(advance(&mut loaded(&world, PLENTY), reached.generation.since(world.generation)), reached);
        }
    }

    #[test]
    fn small_budgets_add_up(world in worlds(), budget in 1..40u64) {
        let mut engine = loaded(&world, PLENTY);
        let target = Generation(world.generation.0 + 99);
        let mut whole = loaded(&world, PLENTY);
        let expected = advance(&mut whole, 99);
        while engine.generation() < target {
            let before = engine.work();
            engine.advance_within(target, budget, &Progress::default()).unwrap();
            prop_assert!(engine.work() >= before + budget || engine.generation() == target);
        }
        prop_assert_eq!(engine.snapshot(), expected);
        prop_assert_eq!(engine.work(), whole.work());
    }
}

#[test]
fn a_gosper_gun_reaches_the_last_generation() {
    let mut engine = loaded(&gosper_gun(), PLENTY);
    // Each of these is 10 past a multiple of the period, 30, in which the gun adds five cells.
    for target in [1_000_000, 1_000_000_000_000, Generation::MAX.0] {
        let steps = Generation(target).since(engine.generation());
        let population = advance(&mut engine, steps).pattern.population();
        assert_eq!(population, 166_713 + u128::from(target - 1_000_000) / 30 * 5);
    }
    let refusal = engine.advance_to(Generation(Generation::MAX.0 + 1), &Progress::default());
    assert_eq!((refusal, engine.generation()), (Err(EngineError::PastLastGeneration), Generation::MAX));
}

#[test]
fn a_glider_stops_at_the_edge_of_the_universe() {
    let edge = Rect::UNIVERSE.bottom();
    let distance = 123_456_789_012_345;
    let mut engine = loaded(&glider(Cell::new(0, edge - 3 - distance)), PLENTY);
    assert_eq!(engine.advance_to(Generation::MAX, &Progress::default()), Err(OutOfRange.into()));
    let expected = World { generation: Generation(4 * distance as u64), ..glider(Cell::new(distance, edge - 3)) };
    assert_eq!(engine.snapshot(), expected);
}

#[test]
fn the_corners_of_the_universe_are_in_reach() {
    let corners = [Rect::UNIVERSE.corner(), -Rect::UNIVERSE.corner() - Cell::new(2, 2)];
    let blocks = corners.into_iter().flat_map(|corner| Rect::square(corner, 2).cells());
    let world = World::new(Pattern::from_cells(blocks).unwrap());
    assert_eq!(advance(&mut loaded(&world, PLENTY), Generation::MAX.0).pattern, world.pattern);
}

#[test]
fn an_empty_world_stays_empty() {
    let expected = World { generation: Generation::MAX, ..World::default() };
    assert_eq!(advance(&mut loaded(&World::default(), PLENTY), Generation::MAX.0), expected);
}

#[test]
fn other_boards_are_refused() {
    let strip = Board::new(None, Some(10), Topology::TORUS).unwrap();
    for board in [Board::STANDARD, strip] {
        let refusal = HashLife::<BitLeaf>::new(PLENTY).load(&World { board, ..World::default() }).unwrap_err();
        assert!(matches!(refusal, EngineError::Unsupported(reason) if reason.contains("infinite plane")));
    }
}

#[test]
fn garbage_is_collected_in_the_middle_of_steps() {
    const MEMORY: usize = 200_000;
    let world = seeded_soup(100, 1);
    let mut engine = loaded(&world, MEMORY);
    let mut roomy = loaded(&world, PLENTY);
    assert_eq!(advance(&mut engine, 3001), advance(&mut roomy, 3001));
    assert!(Store::<BitLeaf>::bytes(engine.cache.store.capacities()) <= MEMORY);
    assert!(Store::<BitLeaf>::bytes(roomy.cache.store.capacities()) > 4 * MEMORY, "the run must outgrow the memory");
}

#[test]
fn a_pattern_that_does_not_fit_is_refused() {
    let mut engine = HashLife::new(20_000);
    assert_eq!(engine.load(&seeded_soup(512, 1)), Err(EngineError::OutOfMemory { limit: 20_000 }));
    engine.load(&glider(Cell::new(0, 0))).unwrap();
    assert_eq!(advance(&mut engine, 400).pattern, glider(Cell::new(100, 100)).pattern);
}

#[test]
fn a_cache_that_does_not_fit_ends_the_run() {
    let mut engine = loaded(&gosper_gun(), 16_000);
    let outcome = engine.advance_to(Generation::MAX, &Progress::default());
    assert_eq!(outcome, Err(EngineError::OutOfMemory { limit: 16_000 }));
    assert_eq!(advance(&mut loaded(&gosper_gun(), PLENTY), engine.generation().0), engine.snapshot());
}

#[test]
fn a_cancel_leaves_the_generation_reported_and_a_sound_cache() {
    // Seeds fills the plane with chaos, so the run cannot end before the cancel.
    let world = World { rule: "B2/S".parse().unwrap(), ..seeded_soup(20, 1) };
    let mut engine = loaded(&world, PLENTY);
    let progress = Progress::default();
    std::thread::scope(|scope| {
        let run = scope.spawn(|| engine.advance_to(Generation::MAX, &progress));
        while progress.done() < 100 && !run.is_finished() {
            std::thread::yield_now();
        }
        progress.cancel();
        run.join().unwrap().unwrap();
    });
    let mut fresh = loaded(&world, PLENTY);
    assert_eq!(engine.snapshot(), advance(&mut fresh, progress.done()));
    assert_eq!(advance(&mut engine, 64), advance(&mut fresh, 64));
}

#[test]
fn results_outlast_loads_and_other_step_sizes() {
    let world = seeded_soup(60, 2);
    let mut engine = HashLife::new(PLENTY);
    let work = [(); 2].map(|()| {
        engine.load(&world).unwrap();
        for generations in [1, 1000, 7, 1 << 20, 1, 1 << 40] {
            advance(&mut engine, generations);
        }
        engine.work()
    });
    assert_eq!(work[0], work[1]);
}

#[test]
fn a_snapshot_makes_only_the_nodes_that_are_new() {
    let seeds = seeded_soup(150, 3).pattern;
    let blocks = seeds.cells().map(|cell| Cell::new(4 * cell.x, 4 * cell.y)).flat_map(|at| Rect::square(at, 2).cells());
    let still = Pattern::from_cells(blocks).unwrap();
    let mut engine = loaded(&World::new(still.union(&glider(Cell::new(2000, 2000)).pattern)), PLENTY);
    let before = advance(&mut engine, 1);
    let after = advance(&mut engine, 1);
    let mut found = HashSet::new();
    nodes(before.pattern.root(), &mut found);
    let old = found.len();
    nodes(after.pattern.root(), &mut found);
    assert!(old > 200 && found.len() - old < 16, "{old} nodes, then {}", found.len());
}
