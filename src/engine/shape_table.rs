//! Any rule at all, in tables small enough for a vector to look up 64 neighbourhoods at once.

use super::simd::Vector;
use crate::world::TwoState;

/// A neighbourhood comes as three triples: rows of three cells, west in the lowest bit. The top and
/// middle ones pick a byte, and the bottom one picks a bit.
pub(super) struct ShapeTable([u8; 64]);

impl ShapeTable {
    pub(super) fn new(rule: &TwoState) -> ShapeTable {
        let in_reading_order = |triple: usize| (triple as u16).reverse_bits() >> 13;
        let lives =
            |triples: [usize; 3]| rule.next(triples.iter().fold(0, |bits, &row| bits << 3 | in_reading_order(row)));
        let byte = |index: usize| (0..8).map(|bottom| u8::from(lives([index >> 3, index & 7, bottom])) << bottom).sum();
        ShapeTable(std::array::from_fn(byte))
    }

    /// Sets a bit in each byte of `marks` whose cell lives. A triple is the low three bits of a byte.
    #[inline(always)]
    pub(super) fn mark_living<V: Vector>(&self, marks: V, bit: u32, [top, middle, bottom]: [V; 3]) -> V {
        let index = top.splat_byte(7).select(middle, top.shift_up(3));
        marks.mark_where(bit, index.look_up_wide(&self.0), bottom)
    }
}
