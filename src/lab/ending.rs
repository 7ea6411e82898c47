//! Running a world to its end, which is the window's Auto command.

use std::fmt;

use super::Kind;
use super::behaviour::{Behaviour, Classifier, Halt, Purpose};
use crate::engine::{EngineError, EngineSettings, Simulation};
use crate::progress::Progress;
use crate::world::{Generation, World};

/// Where [`run_to_end`] stopped, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    /// The world at the first generation of its final state, or as far as it got.
    pub(crate) world: World,
    /// `None` after a cancel, or at the last generation that a world can have.
    pub(crate) verdict: Option<FinalState>,
    /// The first generation on the way there in which a dead edge kept a cell from being born.
    pub(crate) edge_hit: Option<Generation>,
}

/// A final state, and when it began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FinalState {
    pub(crate) kind: Kind,
    pub(crate) from: Generation,
}

impl fmt::Display for FinalState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::StillLife | Kind::Oscillator { .. } | Kind::Spaceship { .. } => {
                write!(f, "{}, from generation {}", self.kind, self.from)
            }
            _ => self.kind.fmt(f),
        }
    }
}

/// Runs until the world dies, stands still, repeats, repeats elsewhere, or settles with ships flying off.
/// Marks and colours are no reason to go on: the end is that of the live cells, and a second run brings them there.
pub(crate) fn run_to_end(world: &World, settings: EngineSettings, progress: &Progress) -> Result<Ending, EngineError> {
    let Some(plain) = world.rule.flattened() else { return run_cells_to_end(world, settings, progress) };
    let live = if world.has_walls() { world.without_idle_marks() } else { world.with_rule(plain) };
    let ending = run_cells_to_end(&live, settings, progress)?;
    let mut simulation = Simulation::new(settings);
    simulation.load(world)?;
    simulation.advance_to(ending.world.generation, progress)?;
    let has_arrived = simulation.generation() == ending.world.generation;
    let edge_hit = ending.edge_hit.filter(|&hit| hit <= simulation.generation());
    Ok(Ending { world: simulation.snapshot(), verdict: ending.verdict.filter(|_| has_arrived), edge_hit })
}

fn run_cells_to_end(world: &World, settings: EngineSettings, progress: &Progress) -> Result<Ending, EngineError> {
    let mut classifier = Classifier::new(world, Purpose::End, settings, progress);
    let (kind, world) = match Halt::allow_cancel(classifier.run())?.flatten() {
        Some(Behaviour::Dies(end)) if world.pattern.is_empty() => (Some(Kind::Empty), end),
        Some(Behaviour::Dies(end)) => (Some(Kind::Dies { lifespan: end.generation }), end),
        Some(Behaviour::Repeats(end, cycle)) => (Some(Kind::periodic(cycle)), end),
        Some(Behaviour::HasEscapees(end, ..)) => (Some(Kind::settles_as(&end)), end),
        Some(Behaviour::Grows(_)) | None => (None, classifier.world()),
    };
    let verdict = kind.map(|kind| FinalState { kind, from: world.generation });
    Ok(Ending { verdict, edge_hit: classifier.edge_hit(world.generation), world })
}
