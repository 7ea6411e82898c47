//! What the adaptive engine chooses, and the periods that are skipped. A bad choice runs out of work.

use super::worlds::{glider_at, gosper_gun, on, soup};
use super::{by, loaded, run_to, settings};
use crate::engine::{EngineKind, Simulation};
use crate::world::oracle::{self, picture};
use crate::world::{Board, Cell, Pattern, World};

const TRILLION: u64 = 1_000_000_000_000;

fn adaptive(world: &World) -> Simulation {
    loaded(world, settings(EngineKind::Adaptive))
}

/// Copies of a block on a lattice, 2^`doublings` a side, in a tree of a few dozen nodes.
fn blocks(doublings: u32) -> Pattern {
    (0..doublings).fold(picture("OO OO"), |pattern, doubling| {
        let row = pattern.union(&pattern.moved(Cell::new(8 << doubling, 0)).unwrap());
        row.union(&row.moved(Cell::new(0, 8 << doubling)).unwrap())
    })
}

#[test]
fn the_classic_board_is_run_like_any_other() {
    let world = World { board: Board::STANDARD, ..soup(20) };
    let mut simulation = adaptive(&world);
    assert_eq!(run_to(&mut simulation, TRILLION), by(EngineKind::Bytes, &world, TRILLION));
    assert_eq!(simulation.engine(), EngineKind::Tiles);
}

#[test]
fn a_soup_starts_on_tiles_and_its_ash_ends_on_hashlife() {
    let world = soup(100);
    let mut simulation = adaptive(&world);
    run_to(&mut simulation, 200);
    assert_eq!(simulation.engine(), EngineKind::Tiles);
    assert_eq!(run_to(&mut simulation, TRILLION), by(EngineKind::HashLife, &world, TRILLION));
    assert_eq!(simulation.engine(), EngineKind::HashLife);
}

#[test]
fn a_fleet_moves_to_hashlife_within_a_middling_run() {
    let places = (0..400).map(|index| Cell::new(index % 20 * 61 + index / 20 * 7, index / 20 * 67 + index % 20 * 3));
    let fleet = places.fold(Pattern::default(), |fleet, place| fleet.union(&glider_at(place)));
    let mut simulation = adaptive(&World::new(fleet.clone()));
    assert_eq!(run_to(&mut simulation, 10_000).pattern, fleet.moved(Cell::new(2500, 2500)).unwrap());
    assert_eq!(simulation.engine(), EngineKind::HashLife);
}

#[test]
fn what_short_calls_have_cost_adds_up_to_a_change_of_engine() {
    let mut simulation = adaptive(&gosper_gun());
    let last = (1..=250).map(|frame| run_to(&mut simulation, frame * 4000)).last().unwrap();
    assert_eq!((last.pattern.population(), simulation.engine()), (166_713, EngineKind::HashLife));
}

#[test]
fn cells_a_billion_apart_just_run() {
    let corners = [Cell::new(-1_000_000_000, 7), Cell::new(1_000_000_000, -1_000_000_000)];
    let gliders = |step: i64| {
        let [a, b] = corners.map(|corner| glider_at(corner + Cell::new(step, step)));
        a.union(&b)
    };
    let mut simulation = adaptive(&World::new(gliders(0)));
    assert_eq!(run_to(&mut simulation, 400).pattern, gliders(100));
    assert_eq!(run_to(&mut simulation, TRILLION).pattern, gliders(TRILLION as i64 / 4));
}

#[test]
fn a_tree_of_billions_of_cells_is_never_spread_out() {
    for board in ["infinite", "torus:2000000000x2000000000"] {
        let world = on(board, World::new(blocks(16)));
        assert_eq!(world.pattern.population(), 4 << 32);
        assert_eq!(run_to(&mut adaptive(&world), TRILLION).pattern, world.pattern, "{board}");
    }
}

#[test]
fn a_glider_crosses_a_huge_board_and_hits_its_edge_on_time() {
    let flight = |board: &str, engine, generations| {
        let mut simulation = loaded(&on(board, World::new(glider_at(Cell::default()))), settings(engine));
        (run_to(&mut simulation, generations).pattern, simulation.edge_hit().unwrap().0)
    };
    let (near_wreck, near_hit) = flight("100x100", EngineKind::Bytes, 400);
    let further = 1_000_000_000 - 50;
    let expected = (near_wreck.moved(Cell::new(further, further)).unwrap(), near_hit + 4 * further as u64);
    assert_eq!(flight("2000000000x2000000000", EngineKind::Adaptive, TRILLION), expected);
}

#[test]
fn oscillators_far_from_the_edges_are_seen_to_repeat() {
    let world = on("5000x5000", World::new(picture("..O....O OO.OOOO.OO ..O....O")));
    let expected = oracle::advance(&world, TRILLION % 15).pattern;
    assert_eq!(run_to(&mut adaptive(&world), TRILLION).pattern, expected);
}

#[test]
fn a_glider_laps_a_torus_for_ever() {
    let world = on("torus:51x51", World::new(glider_at(Cell::default())));
    let expected = oracle::advance(&world, (TRILLION + 1) % 204).pattern;
    for engine in [EngineKind::Adaptive, EngineKind::Bytes, EngineKind::Tiles] {
        assert_eq!(by(engine, &world, TRILLION + 1).pattern, expected, "{engine}");
    }
}

#[test]
fn skipping_keeps_a_strobing_rule_in_phase() {
    let world = on("torus:4x4", World { rule: "B017/S1".parse().unwrap(), ..soup(4) });
    let history: Vec<World> = (0..200).map(|age| oracle::advance(&world, age)).collect();
    let period = (2..100).step_by(2).find(|&period| history[100].pattern == history[100 + period].pattern).unwrap();
    for engine in [EngineKind::Bytes, EngineKind::Tiles] {
        let mut simulation = loaded(&world, settings(engine));
        for generation in [30_001, TRILLION, 2 * TRILLION + 1] {
            let expected = &history[100 + (generation as usize - 100) % period].pattern;
            assert!(!expected.is_empty());
            assert_eq!(&run_to(&mut simulation, generation).pattern, expected, "{engine}");
        }
    }
}
