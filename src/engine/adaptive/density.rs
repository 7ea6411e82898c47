//! How thickly a pattern's cells lie, which says much about HashLife's chances.

use crate::engine::tree;
use crate::world::Pattern;

/// Ash, guns and circuits have about half as many cells in a leaf.
const CROWDED_CELLS_PER_LEAF: u128 = 96;
/// A loss of one cell in this many is more than the flicker of oscillators.
const THINNING: u128 = 32;

#[derive(Clone, Copy, Default)]
pub(super) struct Density {
    population: u128,
    pub(super) leaves: u128,
}

impl Density {
    pub(super) fn of(pattern: &Pattern) -> Density {
        Density { population: pattern.population(), leaves: tree::leaf_count(pattern) }
    }

    /// A crowded pattern is either chaos, on which HashLife loses badly, or so regular that the shortest trial will do.
    pub(super) fn is_crowded(self) -> bool {
        self.population / CROWDED_CELLS_PER_LEAF > self.leaves
    }

    /// A pattern that thins is a soup burning down, and a trial is better spent on its ash.
    pub(super) fn has_thinned_since(self, earlier: Density) -> bool {
        self.population < earlier.population - earlier.population / THINNING
    }
}
