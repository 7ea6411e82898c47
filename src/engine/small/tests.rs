use proptest::prelude::*;

use super::*;
use crate::engine::tests::states::{in_rule, near_rules, range_rules};
use crate::engine::tests::worlds::rules;
use crate::world::{Pattern, Soup, oracle};

fn listed<C: LiveCell>(pattern: &Pattern) -> Vec<C> {
    let mut cells = Vec::from_iter(pattern.cells().map(|cell| C::in_state(cell, pattern.state(cell))));
    cells.sort_unstable();
    cells
}

/// The world as a small run keeps it.
fn without_idle_marks(world: World) -> World {
    let kept = |state| if world.rule.has_marks() { crate::world::Marked::without_idle_mark(state) } else { state };
    world.with_pattern(world.pattern.mapped(kept))
}

proptest! {
    #![proptest_config(oracle::seeded(120))]

    #[test]
    fn a_small_run_agrees_with_the_oracle(
        rule in prop_oneof![3 => rules(), 2 => near_rules(), 1 => range_rules()],
        seed: u64,
        (x, y) in (-30..30i64, -30..30i64),
        start in 0..2u64,
        set in 0..3usize,
    ) {
        let generations = if rule.reach() == 1 { 14 } else { 4 };
        let pattern = Soup { density: 0.4, seed }.fill(Rect::new(x, y, 18, 18)).unwrap();
        let soup = World { pattern, generation: Generation(start), ..World::default() };
        let mut world = without_idle_marks(in_rule(soup, rule, seed));
        let instructions = InstructionSet::available().nth(set).unwrap_or(InstructionSet::Portable);
        let engine = SmallEngine { instructions, ..SmallEngine::for_world(&world, &Progress::default()) };
        let cells = listed::<StateCell>(&world.pattern);
        let mut run = engine.start(&cells);
        let mut trace = world.pattern.clone();
        for _ in 0..generations {
            world = without_idle_marks(oracle::advance(&world, 1));
            trace = trace.union(&world.pattern);
            run.advance(1).unwrap();
            prop_assert_eq!(run.cells(), listed(&world.pattern));
            prop_assert_eq!(run.population() as u128, world.pattern.population());
        }
        prop_assert_eq!(engine.start(&cells).trace(generations), Some(listed(&trace)));
    }
}

#[test]
fn a_glider_leaves_no_tiles_behind_but_a_whole_trace() {
    let glider = listed::<Cell>(&oracle::picture(".O. ..O OOO"));
    let engine = SmallEngine::new(Rule::life(), Generation::ZERO, &Progress::default());
    let mut run = engine.start(&glider);
    run.advance(40_000).unwrap();
    assert_eq!(run.cells(), Vec::from_iter(glider.iter().map(|&cell| cell + Cell::new(10_000, 10_000))));
    assert!(run.bits().unwrap().count() < 200);

    let marks = engine.start(&glider).trace(40_000).unwrap();
    assert!((1..10_000).all(|step| marks.binary_search(&(glider[0] + Cell::new(step, step))).is_ok()));
}
