mod worlds;

use proptest::prelude::*;

use self::worlds::{boards, worlds};
use super::bytes::Bytes;
use super::simd::InstructionSet;
use super::*;
use crate::world::oracle;

proptest! {
    #![proptest_config(oracle::seeded(200))]

    #[test]
    fn bytes_agree(world in worlds(boards().prop_filter("small", |b| b.width().max(b.height()) < Some(999))), steps in 1..12u64) {
        let expected = oracle::advance(&world, steps);
        for set in InstructionSet::available() {
            let mut engine = Bytes::new(1 << 30, set);
            engine.load(&world).unwrap();
            engine.advance_to(expected.generation, &Progress::default()).unwrap();
            prop_assert_eq!(&engine.snapshot(), &expected);
        }
    }

    #[test]
    fn tiles_agree(world in worlds(boards()), steps in prop::collection::vec(1..30u64, 1..4)) {
        for set in InstructionSet::available() {
            let mut engine = super::tiles::Tiles::new(EngineSettings::default(), set);
            engine.load(&world).unwrap();
            let mut expected = world.clone();
            for &steps in &steps {
                expected = oracle::advance(&expected, steps);
                engine.advance_to(expected.generation, &Progress::default()).unwrap();
                prop_assert_eq!(&engine.snapshot(), &expected);
            }
        }
    }
}

#[test]
fn the_r_pentomino_settles_to_116_cells() {
    assert_eq!(advance(&World::new(oracle::picture(".OO OO. .O.")), 1103).unwrap().pattern.population(), 116);
}
