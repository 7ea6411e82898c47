use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::engine::tests::worlds::{boards, soup, worlds};
use crate::world::oracle::{self, seeded};

fn loaded(world: &World) -> Adaptive<crate::engine::tiles::Tiles> {
    let mut adaptive = Adaptive::new(EngineSettings::default());
    adaptive.load(world).unwrap();
    adaptive
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn handing_over_at_any_moment_changes_nothing(mut world in worlds(boards()), steps in vec(1..8u64, 3)) {
        let mut adaptive = loaded(&world);
        for (generations, candidate) in steps.into_iter().zip([Candidate::HashLife, Candidate::Tiles, Candidate::HashLife]) {
            adaptive.hand_to(candidate);
            world = oracle::advance(&world, generations);
            adaptive.advance_to(world.generation, &Progress::default()).unwrap();
            prop_assert_eq!(&adaptive.snapshot(), &world);
        }
    }
}

#[test]
fn chaos_goes_back_to_tiles() {
    let mut adaptive = loaded(&World { rule: "B34/S34".parse().unwrap(), ..soup(300) });
    adaptive.hand_to(Candidate::HashLife);
    adaptive.advance_to(Generation(2000), &Progress::default()).unwrap();
    assert_eq!(adaptive.delegate(), Some(EngineKind::Tiles));
}

#[test]
fn hashlife_is_not_tried_while_a_soup_burns_down() {
    let mut adaptive = loaded(&soup(512));
    adaptive.adjust_to_span(1 << 20);
    while adaptive.generation() < Generation(500) {
        adaptive.take_turn(Generation(1 << 20), &Progress::default()).unwrap();
        assert_eq!(adaptive.delegate(), Some(EngineKind::Tiles), "at {:?}", adaptive.generation());
    }
}

#[test]
fn the_count_never_runs_ahead_of_the_world() {
    let mut adaptive = loaded(&World { rule: "B34/S34".parse().unwrap(), ..soup(100) });
    let progress = Progress::default();
    adaptive.adjust_to_span(1 << 20);
    adaptive.hand_to(Candidate::HashLife);
    while adaptive.delegate() == Some(EngineKind::HashLife) && adaptive.generation() < Generation(2000) {
        adaptive.take_turn(Generation(2000), &progress).unwrap();
        assert!(progress.done() <= adaptive.generation().0);
    }
    assert!(adaptive.turns.tiles_pace.is_some(), "the tiles were measured on the way");
}
