//! A cancel, a full memory and the ends of space and time all leave the last finished generation.

use strum::IntoEnumIterator;

use super::worlds::{glider_at, gosper_gun, on, soup};
use super::{by, loaded, run_to, settings};
use crate::engine::{EngineError, EngineKind, EngineSettings, Simulation, advance};
use crate::progress::Progress;
use crate::world::{Cell, Generation, OutOfRange, Pattern, Rect, World, oracle};

fn with_memory(engine: EngineKind, memory: usize) -> EngineSettings {
    EngineSettings { memory, ..settings(engine) }
}

fn explosion() -> World {
    World { rule: "B34/S34".parse().unwrap(), ..soup(100) }
}

#[test]
fn a_cancelled_run_can_be_resumed() {
    let on_torus = [EngineKind::Bytes, EngineKind::Tiles].map(|engine| (engine, "torus:200x200"));
    for (engine, board) in EngineKind::iter().map(|engine| (engine, "infinite")).chain(on_torus) {
        let world = on(board, explosion());
        let mut simulation = loaded(&world, settings(engine));
        let progress = Progress::default();
        std::thread::scope(|scope| {
            let run = scope.spawn(|| simulation.advance_to(Generation::MAX, &progress).unwrap());
            while progress.done() < 20 && !run.is_finished() {
                std::thread::yield_now();
            }
            progress.cancel();
        });
        let reached = simulation.generation().0;
        let mut truth = loaded(&world, settings(EngineKind::Tiles));
        assert_eq!(simulation.snapshot(), run_to(&mut truth, reached), "{engine}");
        assert_eq!(run_to(&mut simulation, reached + 24), run_to(&mut truth, reached + 24), "{engine}");
    }
}

#[test]
fn a_growing_pattern_stops_at_the_memory_limit() {
    const LIMIT: usize = 100_000;
    let world = World { rule: "B2/S".parse().unwrap(), ..soup(10) };
    for engine in [EngineKind::Adaptive, EngineKind::Bytes, EngineKind::Tiles] {
        let mut simulation = loaded(&world, with_memory(engine, LIMIT));
        let result = simulation.advance_to(Generation(5000), &Progress::default());
        assert_eq!(result, Err(EngineError::OutOfMemory { limit: LIMIT }), "{engine}");
        let reached = simulation.generation().0;
        assert!(reached > 20, "{engine} reached {reached}");
        assert_eq!(simulation.snapshot(), by(EngineKind::Tiles, &world, reached), "{engine}");
    }
}

#[test]
fn a_spaceship_travels_far_in_a_tiny_memory() {
    let world = World::new(glider_at(Cell::default()));
    for engine in [EngineKind::Adaptive, EngineKind::Bytes, EngineKind::Tiles] {
        let arrived = run_to(&mut loaded(&world, with_memory(engine, 40_000)), 20_000);
        assert_eq!(arrived.pattern, glider_at(Cell::new(5000, 5000)), "{engine}");
    }
}

#[test]
fn auto_goes_on_with_the_engine_that_fits() {
    let mut simulation = loaded(&gosper_gun(), with_memory(EngineKind::Adaptive, 1 << 20));
    assert_eq!(run_to(&mut simulation, 1_000_000).pattern.population(), 166_713);
}

#[test]
fn an_engine_that_cannot_hold_a_world_refuses_it() {
    let huge = World::new(Pattern::filled(Rect::centred(1 << 40, 1 << 40)));
    for engine in [EngineKind::Bytes, EngineKind::Tiles] {
        assert_eq!(Simulation::new(settings(engine)).load(&huge), Err(EngineError::OutOfMemory { limit: 2 << 30 }));
    }
    let refusal = Simulation::new(settings(EngineKind::HashLife)).load(&on("torus:20x20", soup(9)));
    assert!(matches!(refusal, Err(EngineError::Unsupported(_))));
}

#[test]
fn a_glider_stops_at_the_end_of_space() {
    let start = World::new(glider_at(Cell::new(Rect::UNIVERSE.right() - 8, 0)));
    let touches_the_end = |world: &World| world.pattern.bounds().unwrap().right() == Rect::UNIVERSE.right();
    // A glider's leading column moves once in four generations.
    let last = oracle::advance(&start, (0..).find(|&age| touches_the_end(&oracle::advance(&start, age))).unwrap() + 3);
    let on_strips =
        [(EngineKind::Bytes, "torus:infx60"), (EngineKind::Tiles, "torus:infx60"), (EngineKind::Tiles, "infx60")];
    for (engine, board) in EngineKind::iter().map(|engine| (engine, "infinite")).chain(on_strips) {
        let mut simulation = loaded(&on(board, start.clone()), settings(engine));
        assert_eq!(simulation.advance_to(Generation(100), &Progress::default()), Err(OutOfRange.into()), "{engine}");
        assert_eq!(simulation.snapshot(), on(board, last.clone()), "{engine}");
        assert_eq!(simulation.edge_hit(), None);
    }
}

#[test]
fn time_ends_at_the_last_generation() {
    let blinker = World::new(oracle::picture("OOO"));
    for engine in EngineKind::iter() {
        let mut simulation = loaded(&blinker, settings(engine));
        assert_eq!(run_to(&mut simulation, Generation::MAX.0).pattern, blinker.pattern, "{engine}");
        let past = simulation.advance_to(Generation(u64::MAX), &Progress::default());
        assert_eq!(past, Err(EngineError::PastLastGeneration));
    }
    assert_eq!(advance(&blinker, u64::MAX), Err(EngineError::PastLastGeneration));
}

#[test]
fn a_small_memory_limit_is_named_truly() {
    for (limit, named) in
        [(500, "500 bytes"), (100 << 10, "100 KB"), (3 << 19, "1536 KB"), (1 << 20, "1 MB"), (2 << 30, "2048 MB")]
    {
        assert!(EngineError::OutOfMemory { limit }.to_string().ends_with(&format!(" of {named}")), "{named}");
    }
}
