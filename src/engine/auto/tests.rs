use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::engine::tests::worlds::{boards, soup, worlds};
use crate::world::oracle::{self, seeded};

fn loaded(world: &World) -> Auto {
    let mut auto = Auto::new(EngineSettings::default());
    auto.load(world).unwrap();
    auto
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn handing_over_at_any_moment_changes_nothing(mut world in worlds(boards()), steps in vec(1..8u64, 3)) {
        let mut auto = loaded(&world);
        for (generations, contender) in steps.into_iter().zip([Contender::HashLife, Contender::Tiles, Contender::HashLife]) {
            auto.hand_to(contender);
            world = oracle::advance(&world, generations);
            auto.advance_to(world.generation, &Progress::default()).unwrap();
            prop_assert_eq!(&auto.snapshot(), &world);
        }
    }
}

#[test]
fn chaos_goes_back_to_tiles() {
    let mut auto = loaded(&World { rule: "B34/S34".parse().unwrap(), ..soup(300) });
    auto.hand_to(Contender::HashLife);
    auto.advance_to(Generation(2000), &Progress::default()).unwrap();
    assert_eq!(auto.delegate(), Some(EngineKind::Tiles));
}

#[test]
fn hashlife_is_not_tried_while_a_soup_burns_down() {
    let mut auto = loaded(&soup(512));
    auto.expect(1 << 20);
    while auto.generation() < Generation(500) {
        auto.take_turn(Generation(1 << 20), &Progress::default()).unwrap();
        assert_eq!(auto.delegate(), Some(EngineKind::Tiles), "at {:?}", auto.generation());
    }
}

#[test]
fn the_count_never_runs_ahead_of_the_world() {
    let (mut auto, progress) = (loaded(&World { rule: "B34/S34".parse().unwrap(), ..soup(100) }), Progress::default());
    auto.expect(1 << 20);
    auto.hand_to(Contender::HashLife);
    while auto.delegate() == Some(EngineKind::HashLife) && auto.generation() < Generation(2000) {
        auto.take_turn(Generation(2000), &progress).unwrap();
        assert!(progress.done() <= auto.generation().0);
    }
    assert!(auto.schedule.tiles_pace.is_some(), "the tiles were measured on the way");
}
