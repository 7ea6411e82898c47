//! A world in motion: the one door to the engines.

use super::bytes::Bytes;
use super::simd::InstructionSet;
use super::{Engine, EngineError, EngineKind, EngineSettings};
use crate::progress::Progress;
use crate::world::{Generation, World};

pub(crate) struct Simulation {
    bytes: Bytes,
}

impl Simulation {
    /// Starts out with an empty world.
    pub(crate) fn new(settings: EngineSettings) -> Simulation {
        Simulation { bytes: Bytes::new(settings.memory, InstructionSet::widest()) }
    }

    /// Takes this world in place of the one that it has. After a refusal it must be loaded again.
    pub(crate) fn load(&mut self, world: &World) -> Result<(), EngineError> {
        self.bytes.load(world)
    }

    /// Goes on to `target`, reporting each generation reached to `progress`. A cancel returns `Ok` early;
    /// that and an error leave the last finished generation.
    pub(crate) fn advance_to(&mut self, target: Generation, progress: &Progress) -> Result<(), EngineError> {
        if target > Generation::MAX {
            return Err(EngineError::PastLastGeneration);
        }
        self.bytes.advance_to(target, progress)
    }

    pub(crate) fn generation(&self) -> Generation {
        self.bytes.generation()
    }

    pub(crate) fn snapshot(&mut self) -> World {
        self.bytes.snapshot()
    }

    /// The engine in use, which is never `Auto`.
    pub(crate) fn engine(&self) -> EngineKind {
        EngineKind::Bytes
    }

    /// The first generation since the load in which a dead edge kept a cell from being born.
    pub(crate) fn edge_hit(&self) -> Option<Generation> {
        self.bytes.edge_hit()
    }
}
