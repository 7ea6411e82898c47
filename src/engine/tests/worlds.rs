//! Worlds to test with: random ones of every kind of rule and board, and a few known ones.

use proptest::prelude::*;

use crate::world::oracle::picture;
use crate::world::{Axis, Board, Cell, Counts, Generation, Pattern, Rect, Rule, Soup, Topology, TwoState, World};

pub(in crate::engine) fn tables() -> impl Strategy<Value = TwoState> {
    let counts = (0..512u16, 0..512u16).prop_map(|(birth, survival)| TwoState::from_counts(Counts { birth, survival }));
    let tables =
        prop::collection::vec(any::<bool>(), 512).prop_map(|table| TwoState::from_fn(|n| table[usize::from(n)]));
    let bases = prop_oneof![Just(TwoState::life()), counts.clone()];
    let nearly_totalistic = (bases, prop::collection::vec(1..512u16, 1..28))
        .prop_map(|(base, flips)| TwoState::from_fn(|n| base.next(n) != flips.contains(&n)));
    prop_oneof![3 => Just(TwoState::life()), 3 => counts, 2 => tables, 3 => nearly_totalistic]
}

pub(in crate::engine) fn rules() -> impl Strategy<Value = Rule> {
    tables().prop_map(Rule::from)
}

/// Tiny sides, and those around the widths of vectors and tiles.
fn sides() -> impl Strategy<Value = i64> {
    prop_oneof![3 => 1..8i64, 3 => 8..70i64, 2 => 119..131i64, 1 => Just(Board::MAX_SIDE)]
}

fn topologies() -> impl Strategy<Value = Topology> {
    let axis = prop_oneof![Just(Axis::X), Just(Axis::Y)];
    prop_oneof![
        Just(Topology::Plane),
        Just(Topology::TORUS),
        (-9..9i64).prop_map(|x| Topology::Torus { shift: Cell::new(x, 0) }),
        (-9..9i64).prop_map(|y| Topology::Torus { shift: Cell::new(0, y) }),
        (axis, any::<bool>()).prop_map(|(twisted, shifted)| Topology::Klein { twisted, shifted }),
        Just(Topology::CrossSurface),
        Just(Topology::Sphere),
    ]
}

pub(in crate::engine) fn boards() -> impl Strategy<Value = Board> {
    let finite = (sides(), sides(), topologies()).prop_map(|(width, height, topology)| {
        let height = if topology == Topology::Sphere { width } else { height };
        Board::new(Some(width), Some(height), topology).unwrap()
    });
    let strips = (sides(), any::<bool>(), any::<bool>()).prop_map(|(side, upright, joined)| {
        let topology = if joined { Topology::TORUS } else { Topology::Plane };
        Board::new(upright.then_some(side), (!upright).then_some(side), topology).unwrap()
    });
    prop_oneof![2 => Just(Board::INFINITE), 7 => finite, 2 => strips]
}

/// A patch of soup that often lies against an edge or in a corner.
pub(in crate::engine) fn worlds(boards: impl Strategy<Value = Board>) -> impl Strategy<Value = World> {
    let patch = (-90..70i64, -90..70i64, 1..24i64, 1..24i64, any::<u64>());
    (rules(), boards, patch, 0..4u64).prop_map(|(rule, board, (x, y, width, height, seed), generation)| {
        let area = board.area();
        let width = width.min(area.width);
        let height = height.min(area.height);
        let corner = Cell::new(x.clamp(area.x, area.right() - width), y.clamp(area.y, area.bottom() - height));
        let pattern = Soup { density: 0.4, seed }.fill(Rect::new(corner.x, corner.y, width, height)).unwrap();
        World { pattern, rule, board, generation: Generation(generation) }
    })
}

pub(in crate::engine) fn soup(side: i64) -> World {
    seeded_soup(side, 1)
}

pub(in crate::engine) fn seeded_soup(side: i64, seed: u64) -> World {
    World::new(Soup { density: 0.375, seed }.fill(Rect::centred(side, side)).unwrap())
}

/// It moves one cell to the south-east in four generations.
pub(in crate::engine) fn glider_at(corner: Cell) -> Pattern {
    picture(".O. ..O OOO").moved(corner).unwrap()
}

pub(in crate::engine) fn on(board: &str, world: World) -> World {
    World { board: board.parse().unwrap(), ..world }
}

pub(in crate::engine) fn gosper_gun() -> World {
    World::new(picture(
        "........................O ......................O.O ............OO......OO............OO
         ...........O...O....OO............OO OO........O.....O...OO OO........O...O.OO....O.O
         ..........O.....O.......O ...........O...O ............OO",
    ))
}
