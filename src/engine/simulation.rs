//! The entry to the engines: a `Simulation` holds a world in whichever engine the settings ask for.

use super::adaptive::Adaptive;
use super::bytes::Bytes;
use super::hashlife::HashLife;
use super::repeats::Skipping;
use super::simd::InstructionSet;
use super::tiles::Tiles;
use super::{Engine, EngineError, EngineKind, EngineSettings, check_world};
use crate::progress::Progress;
use crate::world::{Board, Generation, World};

/// The world that many generations later, by whichever engines suit it, on all cores and within 2 GB of memory.
pub fn advance(world: &World, generations: u64) -> Result<World, EngineError> {
    check_world(world)?;
    let target = world.generation.after(generations).ok_or(EngineError::PastLastGeneration)?;
    let mut simulation = Simulation::new(EngineSettings::default());
    simulation.load(world)?;
    simulation.advance_to(target, &Progress::default())?;
    Ok(simulation.snapshot())
}

pub(crate) struct Simulation {
    settings: EngineSettings,
    engine: Box<dyn Engine>,
    /// The kind of `engine`, which differs from the settings' on the default board.
    made_as: EngineKind,
}

impl Simulation {
    /// Starts out with an empty world.
    pub(crate) fn new(settings: EngineSettings) -> Simulation {
        Simulation { settings, engine: make(settings.engine, settings), made_as: settings.engine }
    }

    /// Replaces the simulation's world. After an error it has no world, and must be loaded again.
    pub(crate) fn load(&mut self, world: &World) -> Result<(), EngineError> {
        let kind = match self.settings.engine {
            EngineKind::Adaptive if world.board == Board::STANDARD => EngineKind::Bytes,
            kind => kind,
        };
        if kind != self.made_as {
            (self.engine, self.made_as) = (make(kind, self.settings), kind);
        }
        self.engine.load(world)
    }

    /// Goes on to `target`, reporting each generation reached to `progress`. A cancel returns `Ok` early;
    /// that and an error leave the last finished generation.
    pub(crate) fn advance_to(&mut self, target: Generation, progress: &Progress) -> Result<(), EngineError> {
        if target > Generation::MAX {
            return Err(EngineError::PastLastGeneration);
        }
        self.engine.advance_to(target, progress)
    }

    /// Goes on to `target`, and shows the world there and at each of the `lead_in` generations before.
    /// After a cancel or an error the last one shown is the last that was finished.
    pub(crate) fn advance_showing(
        &mut self,
        target: Generation,
        lead_in: usize,
        progress: &Progress,
        mut show: impl FnMut(World),
    ) -> Result<(), EngineError> {
        let first = target.0.saturating_sub(lead_in as u64).max(self.generation().0 + 1);
        (first..=target.0).try_for_each(|next| {
            let (before, outcome) = (self.generation(), self.advance_to(Generation(next), progress));
            if self.generation() > before {
                show(self.snapshot());
            }
            outcome
        })
    }

    pub(crate) fn generation(&self) -> Generation {
        self.engine.generation()
    }

    pub(crate) fn snapshot(&mut self) -> World {
        self.engine.snapshot()
    }

    /// The engine in use, which is never `Adaptive`.
    pub(crate) fn engine(&self) -> EngineKind {
        self.engine.delegate().unwrap_or(self.made_as)
    }

    /// The first generation since the load in which a dead edge kept a cell from being born.
    pub(crate) fn edge_hit(&self) -> Option<Generation> {
        self.engine.edge_hit()
    }
}

fn make(kind: EngineKind, settings: EngineSettings) -> Box<dyn Engine> {
    match kind {
        EngineKind::Adaptive => Box::new(Adaptive::new(settings)),
        EngineKind::Bytes => Box::new(Skipping::new(Bytes::new(settings.memory, InstructionSet::widest()))),
        EngineKind::Tiles => Box::new(Skipping::new(Tiles::new(settings, InstructionSet::widest()))),
        EngineKind::HashLife => Box::new(HashLife::new(settings.memory)),
    }
}
