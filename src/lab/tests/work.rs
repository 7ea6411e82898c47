//! Identify counts its work, so no machine gets another answer.

use std::num::NonZeroUsize;

use super::named;
use crate::engine::{EngineKind, EngineSettings};
use crate::lab::{Kind, identify_with};
use crate::progress::Progress;
use crate::world::{Rect, Soup, World, oracle};

fn soup(side: i64, rule: &str) -> World {
    let pattern = Soup { density: 0.4, seed: 1 }.fill(Rect::centred(side, side)).unwrap();
    World { rule: oracle::rule(rule), ..World::new(pattern) }
}

/// The answer without a limit on generations, and the work that it took.
fn with_little_work(world: &World, settings: EngineSettings) -> (Kind, u64) {
    let progress = Progress::default().with_work_limit(30_000_000);
    (identify_with(world, u64::MAX, settings, &progress).unwrap().kind(), progress.work_spent())
}

#[test]
fn the_work_ends_at_the_same_generation_on_any_number_of_threads() {
    for world in [soup(700, "B34/S34"), soup(700, "B2-a3/S23")] {
        let on = |threads| EngineSettings { threads: NonZeroUsize::new(threads), ..EngineSettings::default() };
        let alone = with_little_work(&world, on(1));
        assert!(matches!(alone.0, Kind::Unknown { generations: 1.. }), "{alone:?}");
        assert_eq!(with_little_work(&world, on(8)), alone);
    }
}

#[test]
fn every_engine_counts_its_work() {
    let worlds = [soup(40, "B34/S34"), soup(40, "345/2/4"), soup(40, "R2,C2,S5-9,B4-7")];
    for engine in [EngineKind::Bytes, EngineKind::Tiles, EngineKind::HashLife] {
        for world in worlds.iter().filter(|world| engine.serves(&world.rule)) {
            let (kind, work) = with_little_work(world, EngineSettings { engine, ..EngineSettings::default() });
            assert!(
                matches!(kind, Kind::Unknown { .. }) && (30_000_000..40_000_000).contains(&work),
                "{engine} {kind} {work}"
            );
        }
    }
}

#[test]
fn a_proof_costs_the_same_work_each_time() {
    let first = with_little_work(&named("gosper-glider-gun"), EngineSettings::default());
    assert_eq!(first.0, Kind::Gun { period: 30, from: None });
    assert_eq!(with_little_work(&named("gosper-glider-gun"), EngineSettings::default()), first);
}
