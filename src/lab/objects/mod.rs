//! Periodic objects: proving that a pattern is made of them, telling them apart, and naming them.

mod apgcode;
mod ash;
mod census;
mod names;
mod orbit;
mod separate;

pub(super) use ash::Ash;
pub(crate) use census::CensusRow;
pub(super) use census::{Species, census, census_on_board, has_apgcodes};
pub(super) use names::{name_of_object, name_of_shape};
pub(super) use orbit::{Catalogue, Orbit};
