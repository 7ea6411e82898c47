//! What a pattern becomes. Every answer is proven by running the pattern, or it is "unknown".

mod auto;
mod cells;
mod constant;
mod dish;
mod fate;
mod identity;
mod kind;
mod motion;
mod objects;
mod search;
mod shape;
#[cfg(test)]
mod tests;
mod track_tree;

pub(crate) use auto::{Ending, auto};
pub(crate) use constant::ConstantWatch;
pub(crate) use fate::{cycle, population_period};
pub(crate) use identity::{DEFAULT_LIMIT, identify_with};
pub use identity::{Identity, identify};
pub use kind::Kind;
pub(crate) use motion::Cycle;
pub(crate) use objects::CensusRow;
pub(crate) use search::{Find, LongLived, SearchPlan, SearchReport, Symmetry, search};
