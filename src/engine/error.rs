//! The ways in which a run fails.

use crate::world::{Generation, World};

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
    /// The world has cells in a state that its rule lacks.
    #[error("the pattern has cells in a state that its rule does not have")]
    UnknownState,
}

/// Refuses a world whose public fields were set to what no engine can run.
pub(crate) fn check_world(world: &World) -> Result<(), EngineError> {
    if world.generation > Generation::MAX {
        return Err(EngineError::PastLastGeneration);
    }
    if world.fits_its_board() { check_states(world) } else { Err(EngineError::OffBoard) }
}

pub(super) fn check_states(world: &World) -> Result<(), EngineError> {
    if world.fits_its_rule() { Ok(()) } else { Err(EngineError::UnknownState) }
}

/// A size in the largest unit, up to megabytes, that loses little by rounding down.
fn in_units(bytes: usize) -> String {
    let suits = |&(bits, _): &(u32, _)| bytes >> bits >= 10 || bytes.trailing_zeros() >= bits;
    let (bits, unit) = [(20, "MB"), (10, "KB")].into_iter().find(suits).unwrap_or((0, "bytes"));
    format!("{} {unit}", bytes >> bits)
}
