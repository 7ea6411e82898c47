use proptest::prelude::*;

use super::{at, counts, identified, life, named};
use crate::engine::{EngineSettings, Simulation};
use crate::lab::{Kind, run_to_end};
use crate::progress::Progress;
use crate::world::oracle::{self, picture};
use crate::world::{Board, Cell, Generation, Soup, World};

fn on(board: &str, world: World) -> World {
    World { board: board.parse().unwrap(), ..world }
}

/// What one plain run reports.
fn edge_hit(world: &World, last: Generation) -> Option<Generation> {
    let mut simulation = Simulation::new(EngineSettings::default());
    simulation.load(world).unwrap();
    simulation.advance_to(last, &Progress::default()).unwrap();
    simulation.edge_hit()
}

#[test]
fn auto_tells_of_a_wall_only_if_it_was_hit_before_the_end() {
    let table = picture("OOOO O..O").moved(Cell::new(0, -10)).unwrap();
    let hits = [on("400x400", named("r-pentomino")), on("90x90", named("acorn")), on("20x20", World::new(table))].map(
        |world| {
            let ending = run_to_end(&world, EngineSettings::default(), &Progress::default()).unwrap();
            assert_eq!(ending.edge_hit, edge_hit(&world, ending.world.generation));
            ending.edge_hit.is_some()
        },
    );
    assert_eq!(hits, [true, true, false]);
}

#[test]
fn walls_turn_the_r_pentominos_six_gliders_into_blocks() {
    let identity = identified(&World { board: Board::STANDARD, ..named("r-pentomino") });
    assert!(matches!(identity.kind(), Kind::Settles { population: 110, .. }), "{identity}");
    assert_eq!(counts(&identity)[..2], [(8 + 6, "Block"), (4, "Blinker")]);
}

#[test]
fn a_glider_is_a_spaceship_on_any_board_and_across_a_seam() {
    let inside = ["400x400", "torus:30x20", "klein:30x20", "torus:infx12"].map(|board| on(board, named("glider")));
    let torus = on("torus:12x12", named("glider"));
    for world in inside.into_iter().chain((0..48).map(|age| oracle::advance(&torus, age))) {
        let identity = identified(&world);
        assert_eq!(identity.to_string(), "Spaceship, c/4 diagonal, period 4");
        assert_eq!((identity.apgcode(), counts(&identity)), (Some("xq4_153"), vec![(1, "Glider")]));
    }
}

#[test]
fn a_glider_that_laps_a_block_makes_an_oscillator() {
    let glider = picture(".O. ..O OOO");
    let identity = identified(&on("torus:50x50", life(&[glider, at("block", -20, 5)])));
    assert_eq!((identity.kind(), identity.apgcode()), (Kind::Oscillator { period: 200 }, None));
    assert_eq!(counts(&identity), [(1, "Block"), (1, "Glider")]);
}

#[test]
fn auto_finds_a_long_period_that_an_engine_would_skip() {
    let blocks = (0..200).map(|n| at("block", 100 + n % 20 * 5, -400 + n / 20 * 5));
    let world = on("torus:1009x1009", life(&blocks.chain([picture(".O. ..O OOO")]).collect::<Vec<_>>()));
    let verdict = run_to_end(&world, EngineSettings::default(), &Progress::default()).unwrap().verdict.unwrap();
    assert_eq!(verdict.to_string(), "Oscillator, period 4036, from generation 0");
}

#[test]
fn a_torus_has_the_census_of_the_plane_wherever_its_seam_runs() {
    let plane = identified(&named("pi-heptomino"));
    let moved = |step| named("pi-heptomino").pattern.at_origin().moved(Cell::new(step, step)).unwrap();
    for step in [0, 31, 38, 45] {
        assert_eq!(counts(&identified(&on("torus:100x100", World::new(moved(step))))), counts(&plane));
    }
}

#[test]
fn an_object_that_needs_the_edge_has_no_code() {
    let table = picture("OOOO O..O").moved(Cell::new(0, -10)).unwrap();
    let identity = identified(&on("20x20", life(&[table, at("block", 0, 5)])));
    assert_eq!((identity.kind(), identity.apgcode()), (Kind::StillLife, None));
    assert_eq!(counts(&identity), [(1, "Block"), (1, "object that needs the board's edge")]);
}

proptest! {
    #![proptest_config(oracle::seeded(20))]

    #[test]
    fn auto_finds_the_first_repeat_that_the_oracle_does(
        seed: u64,
        board in prop::sample::select(vec!["9x8", "klein:8x7", "cross:8x8", "sphere:8"]),
        rule in prop::sample::select(vec!["B3/S23", "B36/S125", "B03/S23V", "B35/S3H"]),
    ) {
        let mut start = World { rule: rule.parse().unwrap(), ..on(board, World::default()) };
        start.pattern = Soup { density: 0.4, seed }.fill(start.board.area()).unwrap();
        let same = |a: &World, b: &World| {
            let background = |world: &World| world.rule.strobes() && world.generation.is_odd();
            a.pattern == b.pattern && (a.pattern.is_empty() || background(a) == background(b))
        };
        let mut history = vec![start.clone()];
        let (first, period) = loop {
            prop_assume!(history.len() < 400);
            let next = oracle::advance(&history[history.len() - 1], 1);
            if let Some(first) = history.iter().find(|earlier| same(earlier, &next)) {
                break (first, next.generation.since(first.generation));
            }
            history.push(next);
        };
        let ending = run_to_end(&start, EngineSettings::default(), &Progress::default()).unwrap();
        prop_assert_eq!(&ending.world, first);
        prop_assert_eq!(ending.edge_hit, edge_hit(&start, first.generation));
        let expected = match period {
            _ if first.pattern.is_empty() => Kind::Dies { lifespan: first.generation },
            1 => Kind::StillLife,
            period => Kind::Oscillator { period },
        };
        prop_assert_eq!(ending.verdict.unwrap().kind, expected);
    }
}
