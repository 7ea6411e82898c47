//! The library answers with an error, never a panic, whatever a caller puts in the public fields.

use egalife::{Cell, EngineError, Generation, Info, Kind, Pattern, World};

fn world(cells: &[(i64, i64)], board: &str, generation: u64) -> World {
    let mut world = World::new(Pattern::from_cells(cells.iter().map(|&(x, y)| Cell::new(x, y))).unwrap());
    world.board = board.parse().unwrap();
    world.generation = Generation(generation);
    world
}

fn assert_refused(world: &World, expected: EngineError) {
    for generations in [0, 1, 1000] {
        assert_eq!(egalife::advance(world, generations), Err(expected.clone()), "{world:?}");
        assert_eq!(egalife::identify(world, generations), Err(expected.clone()), "{world:?}");
    }
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.rle", "a.cells", "a.lif", "a.mc"] {
        assert!(egalife::save(folder.path().join(name), world, &Info::default()).is_err(), "{name}: {world:?}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_board_smaller_than_the_pattern_is_refused() {
    for board in ["4x4", "400x400", "torus:8x8", "klein:8x8", "cross:8x8", "sphere:8", "torus:8xinf"] {
        assert_refused(&world(&[(0, 0), (1, 0), (500, 0)], board, 0), EngineError::OffBoard);
    }
    assert_refused(&world(&[(2, 0)], "4x4", 0), EngineError::OffBoard);
    assert!(egalife::advance(&world(&[(-2, -2), (1, 1)], "4x4", 0), 1).unwrap().pattern.is_empty());
}

#[test]
fn a_generation_past_the_last_is_refused() {
    for generation in [Generation::MAX.0 + 1, u64::MAX] {
        assert_refused(&world(&[(0, 0), (1, 0), (2, 0)], "infinite", generation), EngineError::PastLastGeneration);
    }
}

#[test]
fn extreme_values_get_an_answer() {
    let blinker = world(&[(0, 0), (1, 0), (2, 0)], "infinite", Generation::MAX.0);
    assert!(egalife::identify(&blinker, u64::MAX).is_ok());
    assert!(![i64::MIN, i64::MAX].iter().any(|&far| blinker.pattern.contains(Cell::new(far, far))));
    for (period, x) in [(0, 0), (u64::MAX, i64::MIN)] {
        assert!(Kind::Spaceship { period, displacement: Cell::new(x, 0) }.to_string().starts_with("Spaceship"));
    }
}
