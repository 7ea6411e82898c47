//! The entry to the engines: a `Simulation` holds a world in whichever engine the settings ask for.

use super::adaptive::Adaptive;
use super::bytes::Bytes;
use super::error::check_states;
use super::hashlife::{BitLeaf, ByteLeaf, HashLife};
use super::repeats::Skipping;
use super::simd::InstructionSet;
use super::tiles::Tiles;
use super::{Engine, EngineError, EngineKind, EngineSettings, check_world};
use crate::progress::Progress;
use crate::world::{Family, Generation, World};

/// The world that many generations later, by whichever engines suit it, on all cores and within 2 GB of memory.
pub fn advance(world: &World, generations: u64) -> Result<World, EngineError> {
    let mut simulation = Simulation::start(world)?;
    simulation.advance(generations)?;
    Ok(simulation.snapshot())
}

/// A world that can be advanced again and again. It keeps its engine and what that has learnt, which
/// [`advance`] has to set up anew each time.
pub struct Simulation {
    settings: EngineSettings,
    engine: Box<dyn Engine>,
    made_as: Variety,
}

/// An engine's kind, which may differ from the settings', and whether its cells are bits.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Variety {
    kind: EngineKind,
    has_bits: bool,
}

impl Variety {
    fn for_world(world: &World, wanted: EngineKind) -> Result<Variety, EngineError> {
        let has_bits = world.rule.two_state().is_some();
        let is_range = matches!(world.rule.family(), Family::Range(_));
        world.rule.fit_board(world.board).map_err(EngineError::Unsupported)?;
        let kind = match wanted {
            EngineKind::Adaptive if is_range => EngineKind::Bytes,
            kind if kind.serves(&world.rule) => kind,
            kind => return Err(EngineError::Unsupported(format!("the engine {kind} cannot run this rule; auto can"))),
        };
        Ok(Variety { kind, has_bits })
    }

    fn make(self, settings: EngineSettings) -> Box<dyn Engine> {
        match (self.kind, self.has_bits) {
            (EngineKind::Adaptive, true) => Box::new(Adaptive::<Tiles>::new(settings)),
            (EngineKind::Adaptive, false) => Box::new(Adaptive::<Bytes>::new(settings)),
            (EngineKind::Bytes, _) => Box::new(Skipping::new(Bytes::new(settings.memory, InstructionSet::widest()))),
            (EngineKind::Tiles, _) => Box::new(Skipping::new(Tiles::new(settings, InstructionSet::widest()))),
            (EngineKind::HashLife, true) => Box::new(HashLife::<BitLeaf>::new(settings.memory)),
            (EngineKind::HashLife, false) => Box::new(HashLife::<ByteLeaf>::new(settings.memory)),
        }
    }
}

impl Simulation {
    /// Takes the world, to run it as [`advance`] does.
    pub fn start(world: &World) -> Result<Simulation, EngineError> {
        check_world(world)?;
        let mut simulation = Simulation::new(EngineSettings::default());
        simulation.load(world).map(|()| simulation)
    }

    /// Goes that many generations further. An error leaves the last generation that was finished.
    pub fn advance(&mut self, generations: u64) -> Result<(), EngineError> {
        let target = self.generation().after(generations).ok_or(EngineError::PastLastGeneration)?;
        self.advance_to(target, &Progress::default())
    }

    /// Starts out with an empty world.
    pub(crate) fn new(settings: EngineSettings) -> Simulation {
        let made_as = Variety { kind: settings.engine, has_bits: true };
        Simulation { settings, engine: made_as.make(settings), made_as }
    }

    /// Replaces the simulation's world. After an error it has no world, and must be loaded again.
    pub(crate) fn load(&mut self, world: &World) -> Result<(), EngineError> {
        let variety = Variety::for_world(world, self.settings.engine)?;
        if variety != self.made_as {
            self.engine = variety.make(self.settings);
            self.made_as = variety;
        }
        check_states(world)?;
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
            let before = self.generation();
            let outcome = self.advance_to(Generation(next), progress);
            if self.generation() > before {
                show(self.snapshot());
            }
            outcome
        })
    }

    pub(crate) fn generation(&self) -> Generation {
        self.engine.generation()
    }

    /// The world as it is now.
    pub fn snapshot(&mut self) -> World {
        self.engine.snapshot()
    }

    /// The engine in use, which is never `Adaptive`.
    pub(crate) fn engine(&self) -> EngineKind {
        self.engine.delegate().unwrap_or(self.made_as.kind)
    }

    /// The first generation since the load in which a dead edge kept a cell from being born.
    pub(crate) fn edge_hit(&self) -> Option<Generation> {
        self.engine.edge_hit()
    }
}
