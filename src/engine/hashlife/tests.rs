use proptest::prelude::*;

use super::*;
use crate::world::oracle::{self, picture, seeded};
use crate::world::{Cell, Counts, Soup};

const PLENTY: usize = 1 << 30;

fn gosper_gun() -> World {
    World::new(picture(
        "........................O ......................O.O ............OO......OO............OO
         ...........O...O....OO............OO OO........O.....O...OO OO........O...O.OO....O.O
         ..........O.....O.......O ...........O...O ............OO",
    ))
}

fn soup(side: i64, seed: u64) -> World {
    World::new(Soup { density: 0.375, seed }.fill(Rect::centred(side, side)).unwrap())
}

fn loaded(world: &World, memory: usize) -> HashLife {
    let mut engine = HashLife::new(memory);
    engine.load(world).unwrap();
    engine
}

fn advance(engine: &mut HashLife, generations: u64) -> World {
    engine.advance_to(engine.generation().after(generations).unwrap(), &Progress::default()).unwrap();
    engine.snapshot()
}

fn rules() -> impl Strategy<Value = Rule> {
    prop_oneof![
        Just(Rule::life()),
        (0..512u16, 0..512u16).prop_map(|(birth, survival)| Rule::from_counts(Counts { birth, survival })),
        any::<[u32; 16]>().prop_map(|table| Rule::from_fn(|n| table[usize::from(n / 32)] >> (n % 32) & 1 == 1)),
    ]
}

fn worlds() -> impl Strategy<Value = World> {
    let place = prop_oneof![-80..80i64, -(1i64 << 59)..1 << 59];
    (rules(), place.clone(), place, 1..24i64, any::<u64>(), 0..4u64).prop_map(|(rule, x, y, side, seed, start)| {
        let pattern = soup(side, seed).pattern.moved(Cell::new(x, y)).unwrap();
        World { pattern, rule, board: Board::INFINITE, generation: Generation(start) }
    })
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_steps_in_any_rule_agree_with_the_oracle(mut world in worlds(), steps in [1..40u64, 1..8u64]) {
        let mut engine = loaded(&world, PLENTY);
        for generations in steps {
            world = oracle::advance(&world, generations);
            prop_assert_eq!(&advance(&mut engine, generations), &world);
        }
    }
}

#[test]
fn a_gosper_gun_reaches_a_trillion() {
    let mut engine = loaded(&gosper_gun(), PLENTY);
    assert_eq!(advance(&mut engine, 1_000_000).pattern.population(), 166_713);
    // Both generations are 10 past a multiple of the period, 30, in which the gun adds five cells.
    let rest = 1_000_000_000_000 - 1_000_000;
    assert_eq!(advance(&mut engine, rest).pattern.population(), 166_713 + u128::from(rest) / 30 * 5);
}

#[test]
fn a_tiny_memory_changes_nothing() {
    let world = soup(100, 1);
    assert_eq!(advance(&mut loaded(&world, 200_000), 3001), advance(&mut loaded(&world, PLENTY), 3001));
}
