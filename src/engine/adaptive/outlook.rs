//! What the look of a pattern says about HashLife's chances.

use crate::engine::tree;
use crate::world::Pattern;

/// Ash, guns and circuits have about half as many.
const CROWDED_CELLS_PER_LEAF: u128 = 96;
/// A loss of one cell in this many is more than the flicker of oscillators.
const THINNING: u128 = 32;

#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    population: u128,
    pub(super) leaves: u128,
}

impl Outlook {
    pub(super) fn of(pattern: &Pattern) -> Outlook {
        Outlook { population: pattern.population(), leaves: tree::leaf_count(pattern) }
    }

    /// Then it is either chaos, on which HashLife loses badly, or so regular that the shortest trial will do.
    pub(super) fn is_crowded(self) -> bool {
        self.population / CROWDED_CELLS_PER_LEAF > self.leaves
    }

    /// Then it is a soup burning down, and a trial is better spent on its ash.
    pub(super) fn has_thinned_since(self, earlier: Outlook) -> bool {
        self.population < earlier.population - earlier.population / THINNING
    }
}
