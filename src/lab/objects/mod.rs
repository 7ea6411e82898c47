//! Periodic objects: proving that a pattern is made of them, telling them apart, and naming them.

mod apgcode;
mod ash;
mod census;
mod names;
mod object_row;
mod object_type;
mod orbit;
mod picture;
mod separate;

pub(super) use apgcode::has_apgcodes;
pub(super) use ash::Ash;
pub use census::CensusRow;
pub(super) use census::{census, census_on_board, has_census};
#[cfg(test)]
pub(super) use names::USUAL_NAMES;
pub(super) use names::name_of_world;
pub(crate) use object_row::ObjectRow;
pub(super) use object_type::ObjectType;
pub(super) use orbit::{Orbit, OrbitCache, Placed};
