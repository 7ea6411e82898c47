//! Running a world until it is clear what becomes of it.

mod growth;
mod milestones;
mod pacer;
mod recurrence;
mod runner;
mod source;
mod watch;

pub(super) use growth::Growth;
pub(crate) use recurrence::{cycle, population_period};
pub(super) use runner::{Halt, Runner};
pub(super) use watch::{Aim, Fate, Watch};
