//! The rule in a few lines over a set of cells: the truth that tests hold every engine to.

use std::collections::HashSet;

use proptest::test_runner::{Config, RngSeed};

use super::{Cell, Generation, Pattern, Rect, Rule, World};

/// The world that many generations later.
pub(crate) fn advance(world: &World, generations: u64) -> World {
    let mut live: HashSet<Cell> = world.pattern.cells().collect();
    let end = world.generation.0 + generations;
    for generation in (world.generation.0..end).map(Generation) {
        live = step(&live, world, &world.rule.step_from(generation));
    }
    World { pattern: Pattern::from_cells(live).unwrap(), generation: Generation(end), ..*world }
}

fn step(live: &HashSet<Cell>, world: &World, rule: &Rule) -> HashSet<Cell> {
    let around = |cell: Cell| Rect::square(cell, 1).grown(1).cells();
    // Joins are mutual, so the cells that a live cell sees are the ones that see it.
    let candidates: HashSet<Cell> =
        live.iter().flat_map(|&cell| around(cell)).filter_map(|place| world.board.source(place)).collect();
    let shows_alive = |place: Cell| world.board.source(place).is_some_and(|cell| live.contains(&cell));
    let neighbourhood = |cell: Cell| around(cell).fold(0, |bits, place| bits << 1 | u16::from(shows_alive(place)));
    candidates.into_iter().filter(|&cell| rule.next(neighbourhood(cell))).collect()
}

/// The pattern drawn in rows of `.` and `O` parted by spaces, with its top left at the origin.
pub(crate) fn picture(rows: &str) -> Pattern {
    let cells = rows
        .split_whitespace()
        .zip(0..)
        .flat_map(|(row, y)| row.chars().zip(0..).filter(|&(c, _)| c == 'O').map(move |(_, x)| Cell::new(x, y)));
    Pattern::from_cells(cells).unwrap()
}

/// Settings under which a property test tries the same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() }
}
