//! The rules in a few lines over a map of cells: the truth that tests hold every engine to.

use std::collections::{HashMap, HashSet};

use proptest::test_runner::{Config, RngSeed};

use super::{
    Cell, Family, Generation, Marked, NoFolders, Pattern, RangeRule, Rect, Rule, State, Topology, World,
    parse_rule_and_board,
};

type Cells = HashMap<Cell, State>;

/// The world that many generations later.
pub(crate) fn advance(world: &World, generations: u64) -> World {
    let mut cells: Cells = world.pattern.cells().map(|cell| (cell, world.pattern.state(cell))).collect();
    let end = world.generation.0 + generations;
    for generation in (world.generation.0..end).map(Generation) {
        cells = step(&cells, world, generation);
    }
    World { pattern: states(cells), generation: Generation(end), ..*world }
}

fn step(cells: &Cells, world: &World, generation: Generation) -> Cells {
    let area = world.board.area();
    let reach = world.rule.reach();
    let source = |place: Cell| match world.board.topology() {
        Topology::TORUS => {
            let Cell { x, y } = place - area.corner();
            Some(area.corner() + Cell::new(x.rem_euclid(area.width), y.rem_euclid(area.height)))
        }
        _ => world.board.source(place),
    };
    let around = |cell: Cell| Rect::square(cell, 1).grown(reach).cells();
    // A cell is a neighbour of each of its neighbours, also across joined edges, so only the neighbours of live cells
    // can be born.
    let candidates: HashSet<Cell> = cells.keys().flat_map(|&cell| around(cell)).filter_map(source).collect();
    let state_at = |place: Cell| source(place).and_then(|cell| cells.get(&cell)).map_or(0, |&state| state);
    let next = next_state(&world.rule, generation);
    let next = |cell: Cell| (cell, next(cell, &Vec::from_iter(around(cell).map(state_at))));
    candidates.into_iter().map(next).filter(|&(_, state)| state != 0).collect()
}

/// The next state of a cell, from the states within the rule's reach in reading order.
type Next<'a> = Box<dyn Fn(Cell, &[State]) -> State + 'a>;

fn next_state(rule: &Rule, generation: Generation) -> Next<'_> {
    let bits = |near: &[State]| near.iter().fold(0, |bits, &state| bits << 1 | u16::from(rule.is_alive(state)));
    match rule.family() {
        Family::TwoState(table) => {
            let table = table.step_from(generation);
            Box::new(move |_, near| table.next(bits(near)).into())
        }
        Family::Generations(own) => Box::new(move |_, near| decayed(near[4], own.base.next(bits(near)), own.last)),
        Family::Marked(own) => {
            let table = own.stored_base();
            Box::new(move |_, near| {
                let beside =
                    (0..9).filter(|&place| own.neighbours.includes(place)).fold(0, |all, place| all | 1 << near[place]);
                Marked::next(near[4], beside, table.next(bits(near)))
            })
        }
        Family::File(file) => Box::new(|_, near| file.tree.follow(|place| near[place])),
        Family::Range(own) => next_in_range(own, generation),
    }
}

fn next_in_range(rule: &RangeRule, generation: Generation) -> Next<'_> {
    let runs = rule.weight_runs();
    let sums = rule.sums_from(generation);
    let reach = rule.reach() as i32;
    Box::new(move |cell, near| {
        let upright = if rule.is_triangular() && (cell.x + cell.y) % 2 != 0 { -1 } else { 1 };
        let state = |x: i32, y: i32| near[((upright * y + reach) * (2 * reach + 1) + x + reach) as usize];
        let factor =
            |state: State| rule.state_factors().map_or(u8::from(state == 1), |factors| factors[usize::from(state)]);
        let cells = runs.iter().flat_map(|run| (run.left..=run.right).map(move |x| (run, x)));
        let sum = cells.map(|(run, x)| run.weight * i32::from(factor(state(x, run.down)))).sum();
        decayed(state(0, 0), sums[usize::from(state(0, 0) == 1)].contains(sum), rule.last)
    })
}

fn decayed(state: State, lives: bool, last: State) -> State {
    match state {
        0 | 1 if lives => 1,
        _ if state == 0 || state == last => 0,
        _ => state + 1,
    }
}

/// The pattern with these cells in these states.
pub(crate) fn states(cells: impl IntoIterator<Item = (Cell, State)>) -> Pattern {
    Pattern::from_states(cells).unwrap()
}

/// The rule of this text.
pub(crate) fn rule(text: &str) -> Rule {
    parse_rule_and_board(text, &NoFolders).unwrap().0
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
