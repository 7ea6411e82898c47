//! Ways to advance a world, and the choice among them. Which engine ran never changes the answer.

mod auto;
mod by_shape;
mod bytes;
mod hashlife;
mod phases;
mod repeats;
mod settings;
mod shape_table;
mod simd;
mod simulation;
mod square;
#[cfg(test)]
mod tests;
mod tiles;
mod tree;

pub(crate) use settings::{EngineKind, EngineSettings};
pub(crate) use simulation::Simulation;

use crate::progress::Progress;
use crate::world::{Generation, World};

/// The world that many generations later, by whichever engines suit it, on all cores and within 2 GB of memory.
pub fn advance(world: &World, generations: u64) -> Result<World, EngineError> {
    check_world(world)?;
    let target = world.generation.after(generations).ok_or(EngineError::PastLastGeneration)?;
    let mut simulation = Simulation::new(EngineSettings::default());
    simulation.load(world)?;
    simulation.advance_to(target, &Progress::default())?;
    Ok(simulation.snapshot())
}

/// One way to advance a world.
trait Engine: Send {
    /// Takes this world in place of the one that it has. After a refusal it must be loaded again.
    fn load(&mut self, world: &World) -> Result<(), EngineError>;

    /// Goes on to `target`, reporting each generation reached to `progress`. A cancel returns `Ok` early;
    /// that and an error leave the last finished generation.
    fn advance_to(&mut self, target: Generation, progress: &Progress) -> Result<(), EngineError>;

    fn generation(&self) -> Generation;

    fn snapshot(&mut self) -> World;

    /// The first generation since the load in which a dead edge kept a cell from being born.
    fn edge_hit(&self) -> Option<Generation> {
        None
    }

    /// The engine that is doing the work, if this one only chooses.
    fn delegate(&self) -> Option<EngineKind> {
        None
    }
}

/// Why a world cannot be advanced any further.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The engine that was asked for cannot serve this rule or board.
    #[error("{0}")]
    Unsupported(String),
    /// The pattern needs more memory than the limit, in bytes, or than the machine has.
    #[error("the pattern needs more than the memory limit of {}", in_units(*.limit))]
    OutOfMemory {
        /// The limit in bytes.
        limit: usize,
    },
    /// A cell would be born beyond the coordinate limit.
    #[error(transparent)]
    OutOfRange(#[from] crate::world::OutOfRange),
    /// The generation that was asked for lies past [`Generation::MAX`].
    #[error("a world cannot go past generation 10^18")]
    PastLastGeneration,
    /// The world has cells that do not lie on its board.
    #[error("the pattern does not lie within its board")]
    OffBoard,
}

/// Refuses a world whose public fields were set to what no engine can run.
pub(crate) fn check_world(world: &World) -> Result<(), EngineError> {
    if world.generation > Generation::MAX {
        return Err(EngineError::PastLastGeneration);
    }
    if world.fits_its_board() { Ok(()) } else { Err(EngineError::OffBoard) }
}

/// In the largest unit, up to megabytes, that loses little by rounding down.
fn in_units(bytes: usize) -> String {
    let suits = |&(bits, _): &(u32, _)| bytes >> bits >= 10 || bytes.trailing_zeros() >= bits;
    let (bits, unit) = [(20, "MB"), (10, "KB")].into_iter().find(suits).unwrap_or((0, "bytes"));
    format!("{} {unit}", bytes >> bits)
}
