//! The tree against a plain set of cells.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::*;
use crate::world::oracle::{self, seeded};
use crate::world::{Orientation, State};

type Cells = BTreeSet<Cell>;

fn cell(reach: i64) -> impl Strategy<Value = Cell> {
    (-reach..reach, -reach..reach).prop_map(|(x, y)| Cell::new(x, y))
}

fn cells() -> impl Strategy<Value = Cells> {
    prop_oneof![Just(6), Just(40), Just(300), Just(1 << 40)]
        .prop_flat_map(|reach| prop::collection::btree_set(cell(reach), 0..80))
}

fn states() -> impl Strategy<Value = BTreeMap<Cell, State>> {
    (prop_oneof![Just(4), Just(40)], prop_oneof![Just(3), Just(255)])
        .prop_flat_map(|(reach, last)| prop::collection::btree_map(cell(reach), 1..=last as State, 0..50))
}

fn assert_states(actual: &Pattern, expected: impl IntoIterator<Item = (Cell, State)>) {
    let expected = BTreeMap::from_iter(expected);
    let mut runs = BTreeMap::new();
    let mut counts = BTreeMap::new();
    assert_eq!(BTreeMap::from_iter(actual.cells().map(|cell| (cell, actual.state(cell)))), expected);
    let note = |start: Cell, length: i64, state: State| {
        runs.extend((0..length).map(|x| (start + Cell::new(x, 0), state)));
        Ok::<(), ()>(())
    };
    actual.try_for_each_run(note).unwrap();
    assert_eq!(runs, expected);
    for &state in expected.values() {
        *counts.entry(state).or_insert(0) += 1;
    }
    assert_eq!(actual.state_counts(), Vec::from_iter(counts));
    assert_eq!(*actual, oracle::states(expected));
}

fn pattern(cells: impl IntoIterator<Item = Cell>) -> Pattern {
    Pattern::from_cells(cells).unwrap()
}

fn assert_holds(actual: &Pattern, expected: impl IntoIterator<Item = Cell>) {
    let expected: Cells = expected.into_iter().collect();
    assert_eq!(actual.cells().collect::<Cells>(), expected);
    assert_eq!(actual.population(), expected.len() as u128);
    assert_eq!(actual.bounds(), expected.iter().map(|&cell| Rect::square(cell, 1)).reduce(Rect::union));
    assert!(expected.iter().all(|&cell| actual.contains(cell)));
    assert_eq!(*actual, pattern(expected));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn set_operations_agree_with_sets(a in cells(), b in cells()) {
        let p = pattern(a.clone()); let q = pattern(b.clone());
        assert_holds(&p.union(&q), &a | &b);
        assert_holds(&p.difference(&q), &a - &b);
        assert_holds(&p.intersection(&q), &a & &b);
        assert_holds(&p.symmetric_difference(&q), &a ^ &b);
        assert_eq!(p == q, a == b);
        assert!(b.iter().all(|cell| p.contains(*cell) == a.contains(cell)));
    }

    #[test]
    fn states_follow_their_cells(a in states(), b in states(), step in cell(100)) {
        let p = oracle::states(a.clone()); let q = oracle::states(b.clone());
        assert_states(&p.union(&q), a.clone().into_iter().chain(b.clone()));
        assert_states(&p.difference(&q), a.clone().into_iter().filter(|(cell, _)| !b.contains_key(cell)));
        assert_states(&p.intersection(&q), a.clone().into_iter().filter(|(cell, _)| b.contains_key(cell)));
        assert_holds(&p.changes(&q).painted(1), a.keys().chain(b.keys()).copied().filter(|cell| a.get(cell) != b.get(cell)));
        assert_states(&p.moved(step).unwrap(), a.iter().map(|(&cell, &state)| (cell + step, state)));
        assert_states(&p.mapped(|state| state / 2), a.iter().map(|(&cell, &state)| (cell, state / 2)).filter(|&(_, state)| state > 0));
        for orientation in Orientation::all() {
            assert_states(&p.oriented(orientation), a.iter().map(|(&cell, &state)| (orientation.apply(cell), state)));
        }
        prop_assert_eq!(p == p.painted(1), a.values().all(|&state| state == 1));
    }

    #[test]
    fn a_rectangle_parts_inside_from_outside(a in cells(), from in cell(200), to in cell(200)) {
        let area = Rect::spanning(from, to);
        assert_holds(&pattern(a.clone()).inside(area), a.iter().copied().filter(|&cell| area.contains(cell)));
        assert_holds(&pattern(a.clone()).outside(area), a.iter().copied().filter(|&cell| !area.contains(cell)));
    }

    #[test]
    fn moving_and_turning_take_every_cell_along(a in cells(), step in prop_oneof![cell(3), cell(100), cell(1 << 50)]) {
        let p = pattern(a.clone());
        assert_holds(&p.moved(step).unwrap(), a.iter().map(|&cell| cell + step));
        for orientation in Orientation::all() {
            assert_holds(&p.oriented(orientation), a.iter().map(|&cell| orientation.apply(cell)));
        }
    }

    #[test]
    fn runs_are_whole_and_in_reading_order(a in cells()) {
        let mut runs = Vec::new();
        pattern(a.clone()).try_for_each_run(|start, length, _| { runs.push((start, length)); Ok::<(), ()>(()) }).unwrap();
        let listed: Vec<Cell> = runs.iter().flat_map(|&(start, length)| Rect::new(start.x, start.y, length, 1).cells()).collect();
        let mut expected: Vec<Cell> = a.iter().copied().collect();
        expected.sort_by_key(|cell| (cell.y, cell.x));
        assert_eq!(listed, expected);
        assert!(runs.iter().all(|(start, _)| !a.contains(&(*start - Cell::new(1, 0)))));
    }

    #[test]
    fn blocks_are_the_squares_with_life(a in cells(), level in 0..12u32) {
        let mut blocks = BTreeMap::new(); let mut expected = BTreeMap::new();
        pattern(a.clone()).for_each_block(Rect::UNIVERSE, level, |corner, count| { blocks.insert(corner, count); });
        for cell in &a {
            *expected.entry(Cell::new(cell.x >> level << level, cell.y >> level << level)).or_insert(0.0) += 1.0;
        }
        prop_assert_eq!(blocks, expected);
    }
}

#[test]
fn vast_patterns_are_edited_without_visiting_their_cells() {
    let area = Rect::new(-7, 3, 1_000_000_007, 3_000_000_001);
    let vast = Pattern::filled(area);
    let turned = vast.moved(Cell::new(12_345, -1)).unwrap().oriented(Orientation::CLOCKWISE);
    assert_eq!(turned.population(), area.area());
    assert_eq!(turned.at_origin(), Pattern::filled(Rect::new(0, 0, area.height, area.width)));
    let holed = vast.outside(Rect::new(5, 5, 1, 1));
    assert_eq!(holed.population(), area.area() - 1);
    assert!(holed.memory_beside(&vast) < 10_000);
}

/// A diamond of 601 rows of squares that are 128 cells a side.
fn vast_diamond() -> Pattern {
    let rows = (-300..=300i64).flat_map(|y| Rect::new(y.abs() - 300, y, 601 - 2 * y.abs(), 1).cells());
    pattern(rows).magnified(7)
}

#[test]
fn overlapping_solid_shapes_cost_what_their_outlines_do() {
    let diamond = vast_diamond();
    // The outline has 1,200 squares, and the area 180,000.
    assert!(diamond.memory_beside(&Pattern::default()) < 5000 * Node::TYPICAL_MEMORY);
    let images = Orientation::all().map(|turn| diamond.moved(Cell::new(1001, 77)).unwrap().oriented(turn));
    let images = Vec::from_iter(images);
    let outline = images[0].memory_beside(&Pattern::default());
    for operation in [Pattern::union, Pattern::intersection] {
        let all = images.iter().fold(images[0].clone(), |all, image| operation(&all, image));
        assert!(all.memory_beside(&Pattern::default()) < 8 * outline);
        assert!(Orientation::all().all(|turn| all.oriented(turn) == all));
    }
}

#[test]
fn an_operation_that_changes_nothing_makes_no_node() {
    let soup = crate::world::Soup { density: 0.5, seed: 1 }.fill(Rect::centred(200, 200)).unwrap();
    assert_eq!(soup.union(&pattern(soup.cells().step_by(3))).memory_beside(&soup), 0);
    assert_eq!(soup.intersection(&pattern(soup.cells())).memory_beside(&soup), 0);
}

#[test]
fn full_nodes_keep_the_states_that_their_cells_would() {
    let area = Rect::centred(128, 128);
    let few = oracle::states([(Cell::new(3, 3), 1), (Cell::new(-40, 9), 3)]);
    let sides = [Pattern::filled(area), Pattern::filled(area).painted(2), few.painted(1), few];
    for (a, b) in sides.iter().flat_map(|a| sides.iter().map(move |b| (a, b))) {
        let by_cell = |state: fn(State, State) -> State| {
            oracle::states(area.cells().map(|cell| (cell, state(a.state(cell), b.state(cell)))))
        };
        assert_eq!(a.union(b), by_cell(|a, b| if b == 0 { a } else { b }));
        assert_eq!(a.intersection(b), by_cell(|a, b| if b == 0 { 0 } else { a }));
        assert_eq!(a.difference(b), by_cell(|a, b| if b == 0 { a } else { 0 }));
        assert_eq!(a.changes(b).painted(1), by_cell(|a, b| State::from(a != b)));
    }
}

#[test]
fn the_coordinate_limit_is_refused_not_wrapped() {
    let edge = Cell::new(Rect::UNIVERSE.right() - 1, Rect::UNIVERSE.y);
    let lone = pattern([edge]);
    assert_holds(&lone.moved(Cell::new(1 - Rect::UNIVERSE.width, 0)).unwrap(), [Rect::UNIVERSE.corner()]);
    for step in [Cell::new(1, 0), Cell::new(0, -1), Cell::new(i64::MAX, i64::MIN)] {
        assert_eq!(lone.moved(step), Err(OutOfRange));
    }
    assert_eq!(PatternBuilder::default().add_run(edge, 2), Err(OutOfRange));
}
