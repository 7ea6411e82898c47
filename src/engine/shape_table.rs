//! Any rule at all, in tables small enough for a vector to look up 64 neighbourhoods at once.

use super::simd::Vector;
use crate::world::Rule;

/// A neighbourhood comes as three triples: rows of three cells, west in the lowest bit. Two cells of the
/// top one pick a table, its third and the middle triple pick a byte, and the bottom triple picks a bit.
pub(super) struct ShapeTable([[u8; 16]; 4]);

impl ShapeTable {
    pub(super) fn new(rule: &Rule) -> ShapeTable {
        let in_reading_order = |triple: usize| (triple as u16).reverse_bits() >> 13;
        let lives =
            |triples: [usize; 3]| rule.next(triples.iter().fold(0, |bits, &row| bits << 3 | in_reading_order(row)));
        let byte =
            |top: usize, middle: usize| (0..8).map(|bottom| u8::from(lives([top, middle, bottom])) << bottom).sum();
        ShapeTable(std::array::from_fn(|table| std::array::from_fn(|index| byte(table | index >> 3 << 2, index & 7))))
    }

    /// Takes a triple in each byte. The top bit of each byte says whether its cell lives; the others mean nothing.
    #[inline(always)]
    pub(super) fn lives<V: Vector>(&self, top: V, middle: V, bottom: V) -> V {
        const IF_FIRST: [u8; 16] = 0xff00_ff00_ff00_ff00u128.to_le_bytes();
        const IF_SECOND: [u8; 16] = 0xffff_0000_ffff_0000u128.to_le_bytes();
        const BIT: [u8; 16] = 0x8040_2010_0804_0201u128.to_le_bytes();
        let index = middle | (top.shift_up(1) & top.splat_byte(8));
        let (first, second) = (top.look_up(&IF_FIRST), top.look_up(&IF_SECOND));
        let without_second = first.select(index.look_up(&self.0[1]), index.look_up(&self.0[0]));
        let with_second = first.select(index.look_up(&self.0[3]), index.look_up(&self.0[2]));
        let bit = second.select(with_second, without_second) & bottom.look_up(&BIT);
        // Adding 127 carries any single bit to the top of its byte.
        bit.plus(top.splat_byte(127))
    }
}
