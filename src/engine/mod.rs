//! Ways to advance a world, and the choice among them. Which engine ran never changes the answer.

mod adaptive;
mod bit_rule;
mod by_parity;
mod by_shape;
mod by_total;
mod byte_rule;
mod bytes;
mod error;
mod hashlife;
mod interface;
mod repeats;
mod settings;
mod shape_table;
mod simd;
mod simulation;
mod small;
mod square;
#[cfg(test)]
mod tests;
mod tiles;
mod tree;

pub use error::EngineError;
pub(crate) use error::check_world;
use interface::Engine;
pub(crate) use settings::{EngineKind, EngineSettings};
pub use simulation::{Simulation, advance};
pub(crate) use small::{LiveCell, SmallEngine, SmallRun, StateCell};
