//! Rules with many states, and Larger than Life, in every engine that runs them.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::worlds::{boards, tables, worlds};
use super::{by, loaded, run_to, settings};
use crate::engine::bytes::Bytes;
use crate::engine::hashlife::{ByteLeaf, HashLife};
use crate::engine::simd::InstructionSet;
use crate::engine::{Engine, EngineError, EngineKind, EngineSettings, advance};
use crate::progress::Progress;
use crate::world::oracle::{self, picture, rule, seeded};
use crate::world::{Board, Generation, Rect, Rule, RuleFile, Soup, State, Topology, TwoState, World};

pub(in crate::engine) fn near_rules() -> impl Strategy<Value = Rule> {
    let base = || tables().prop_map(|table| Rule::from(TwoState::from_fn(|n| n != 0 && table.next(n))).to_string());
    let line = "[0-3ab](,[0-3ab]){8},[0-3]";
    let table = (select(&["rotate4", "rotate8reflect", "permute"]), vec(line, 1..12)).prop_map(|(symmetry, lines)| {
        let head = format!("n_states:4\nneighborhood:Moore\nsymmetries:{symmetry}\nvar a={{0,1,3}}\nvar b={{0,2}}");
        RuleFile::parse("Random", &format!("{head}\n0000000000\n{}", lines.join("\n"))).unwrap()
    });
    prop_oneof![
        (base(), prop_oneof![3..6, Just(256)]).prop_map(|(base, states)| rule(&format!("{base}/{states}"))),
        (base(), select(&["History", "Super"])).prop_map(|(base, marks)| rule(&format!("{base}{marks}"))),
        select(&["B2/S34HSuper", "B13/S012VHistory", "B03/S238History", "WireWorld", "QuadLife", "Langtons-Ant"])
            .prop_map(rule),
        table,
    ]
}

pub(in crate::engine) fn range_rules() -> impl Strategy<Value = Rule> {
    let shapes = "R[1-4],C[235],S([0-9]-[12][0-9],)?[0-9],B[2-9](-1[0-9])?,N[MMMNC2BD+X*#HA3GL]";
    prop_oneof![
        shapes,
        "R1,C3,S[1-4]-9,B[2-5],NW[0-39a]{9},0[12][01]L?",
        "R2,C2,S[2-5]-9,B[2-4],N@[0-9a-f]{6}[HL]?",
        "R2,C2,S[0-5]-2[0-9],B0-[0-3],N[MN]"
    ]
    .prop_map(|text| rule(&text))
}

/// Gives a soup's cells any of the rule's states, and most often state 1.
pub(in crate::engine) fn in_rule(world: World, rule: Rule, seed: u64) -> World {
    let state = |index: u64| ((index + 1).wrapping_mul(seed | 1) >> 40) % (2 * u64::from(rule.last_state()));
    let states = world
        .pattern
        .cells()
        .zip(0..)
        .map(|(cell, index)| (cell, (state(index) + 1).saturating_sub(rule.last_state().into()).max(1) as State));
    World { pattern: oracle::states(states), rule, ..world }
}

fn small_boards() -> impl Strategy<Value = Board> {
    boards().prop_filter("small", |board| {
        board.topology() == Topology::Plane || board.width().max(board.height()) < Some(1000)
    })
}

fn assert_agree(mut world: World, mut engines: Vec<Box<dyn Engine>>, steps: Vec<u64>) {
    for engine in &mut engines {
        engine.load(&world).unwrap();
    }
    for generations in steps {
        world = oracle::advance(&world, generations);
        for engine in &mut engines {
            engine.advance_to(world.generation, &Progress::default()).unwrap();
            assert_eq!(engine.snapshot(), world);
        }
    }
}

fn byte_grids() -> Vec<Box<dyn Engine>> {
    InstructionSet::available().map(|set| Box::new(Bytes::new(1 << 30, set)) as Box<dyn Engine>).collect()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_byte_grid_agrees_with_the_oracle(world in worlds(small_boards()), rule in near_rules(), seed: u64, steps in vec(1..9u64, 1..3)) {
        assert_agree(in_rule(world, rule, seed), byte_grids(), steps);
    }

    #[test]
    fn hashlife_agrees_with_the_oracle(world in worlds(Just(Board::INFINITE)), rule in near_rules(), seed: u64, steps in vec(1..14u64, 1..3)) {
        let engines = InstructionSet::available().map(|set| Box::new(HashLife::<ByteLeaf>::with_instructions(1 << 30, set)) as _);
        assert_agree(in_rule(world, rule, seed), engines.collect(), steps);
    }

    #[test]
    fn running_sums_agree_with_the_oracle(world in worlds(small_boards()), rule in range_rules(), seed: u64, steps in vec(1..3u64, 1..3)) {
        let topology = if world.board.topology() == Topology::Plane { Topology::Plane } else { Topology::TORUS };
        let board = Board::new(world.board.width(), world.board.height(), topology).unwrap();
        assert_agree(in_rule(World { board, ..world }, rule, seed), byte_grids(), steps);
    }
}

#[test]
fn range_one_runs_as_the_same_rule_in_the_usual_notation() {
    let soup = World::new(Soup { density: 0.4, seed: 3 }.fill(Rect::centred(30, 30)).unwrap());
    let pairs = [
        ("1,3,3,3,4", "B3/S23"),
        ("R1,C4,S3-5,B2", "345/2/4"),
        ("R1,C2,S2-3,B0,3", "B03/S23"),
        ("R1,C2,S3,8,B0-2", "B012/S38"),
    ];
    for pair in pairs {
        let [wide, near] = [pair.0, pair.1].map(|text| advance(&soup.with_rule(rule(text)), 21).unwrap().pattern);
        assert_eq!(wide, near, "{pair:?}");
    }
}

#[test]
fn the_ant_builds_its_published_highway() {
    let ant = World { rule: rule("Langtons-Ant"), ..World::new(picture("O").painted(2)) };
    for engine in [EngineKind::Adaptive, EngineKind::Bytes, EngineKind::HashLife] {
        let [early, late] = [11_000, 11_000 + 104 * 50].map(|steps| by(engine, &ant, steps).pattern.population());
        assert_eq!(late - early, 12 * 50, "{engine}");
    }
}

#[test]
fn states_outlast_garbage_collection_and_the_change_of_engines() {
    let soup = World {
        rule: rule("LifeHistory"),
        ..World::new(Soup { density: 0.4, seed: 1 }.fill(Rect::centred(90, 90)).unwrap())
    };
    let expected = by(EngineKind::Bytes, &soup, 1200);
    assert_eq!(expected.without_marks(), by(EngineKind::Tiles, &soup.without_marks(), 1200));
    for settings in
        [EngineSettings { memory: 2 << 20, ..settings(EngineKind::HashLife) }, settings(EngineKind::Adaptive)]
    {
        assert_eq!(run_to(&mut loaded(&soup, settings), 1200), expected);
    }
}

#[test]
fn a_state_that_the_rule_lacks_is_an_error() {
    let world = World { rule: rule("WireWorld"), generation: Generation(5), ..World::new(picture("OO").painted(4)) };
    assert_eq!(advance(&world, 1), Err(EngineError::UnknownState));
}
