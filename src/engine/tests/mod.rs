//! What holds for all the engines together. The truth is the oracle, a published figure, or, where the
//! oracle would be too slow, an engine that is held to the oracle here.

mod agreement;
mod choice;
mod limits;
pub(super) mod states;
pub(super) mod worlds;

use super::{EngineKind, EngineSettings, Simulation};
use crate::progress::Progress;
use crate::world::{Generation, World};

fn settings(engine: EngineKind) -> EngineSettings {
    EngineSettings { engine, ..EngineSettings::default() }
}

fn loaded(world: &World, settings: EngineSettings) -> Simulation {
    let mut simulation = Simulation::new(settings);
    simulation.load(world).unwrap();
    simulation
}

/// The work is bounded, so that a bad choice of engine fails the test instead of hanging it.
fn run_to(simulation: &mut Simulation, generation: u64) -> World {
    simulation.advance_to(Generation(generation), &Progress::cancelled_after(1_000_000)).unwrap();
    assert_eq!(simulation.generation(), Generation(generation), "the run took too much work");
    simulation.snapshot()
}

fn by(engine: EngineKind, world: &World, generation: u64) -> World {
    run_to(&mut loaded(world, settings(engine)), generation)
}
