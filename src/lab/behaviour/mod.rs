//! Running a world until it is clear what becomes of it.

mod checkpoints;
mod classifier;
mod emitter;
mod growth;
mod measured;
mod proof_budget;
mod recurrence;
mod replayer;

pub(super) use classifier::{Behaviour, Classifier, Purpose};
pub(super) use emitter::Emitter;
pub(super) use growth::Emission;
pub use measured::Growth;
pub(crate) use recurrence::{cycle, population_period};
pub(super) use replayer::{Halt, Replayer};
