//! Which of the eight cells around a cell count as its neighbours.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Neighbours {
    /// The bits of a neighbourhood that are these neighbours.
    pub(crate) mask: u16,
    /// What follows a rule that counts them.
    pub(super) suffix: &'static str,
}

pub(super) const MOORE: Neighbours = Neighbours { mask: 0b111_101_111, suffix: "" };
pub(super) const VON_NEUMANN: Neighbours = Neighbours { mask: 0b010_101_010, suffix: "V" };
pub(super) const HEXAGONAL: Neighbours = Neighbours { mask: 0b110_101_011, suffix: "H" };

impl Neighbours {
    /// Whether the cell at this place of the nine, in reading order, is a neighbour.
    pub(crate) fn includes(self, place: usize) -> bool {
        self.mask >> (8 - place) & 1 == 1
    }
}
