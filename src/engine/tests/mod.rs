//! What holds for all the engines together. The truth is the oracle, a published figure, or, where the
//! oracle would be too slow, an engine that is held to the oracle here.

mod agreement;
mod choice;
mod limits;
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

fn run_to(simulation: &mut Simulation, generation: u64) -> World {
    simulation.advance_to(Generation(generation), &Progress::default()).unwrap();
    assert_eq!(simulation.generation(), Generation(generation));
    simulation.snapshot()
}

fn by(engine: EngineKind, world: &World, generation: u64) -> World {
    run_to(&mut loaded(world, settings(engine)), generation)
}
