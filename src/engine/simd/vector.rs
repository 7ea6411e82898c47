//! What a kernel can do with a vector.

use super::bits::{Bits, Lanes};
use super::narrow::Narrow;

pub(in crate::engine) const LANES: usize = 8;
pub(in crate::engine) const VECTOR_BYTES: usize = 8 * LANES;
/// For each bit of a byte, the byte with only that bit set.
pub(super) const BITS: [u8; 8] = [1, 2, 4, 8, 16, 32, 64, 128];

/// The next states of two cells above each other. The index is the upper cell's triple times eight plus the lower
/// cell's. The triple above or below the pair picks the bit.
#[derive(Clone)]
pub(in crate::engine) struct PairTables {
    pub(in crate::engine) upper: [u8; 64],
    pub(in crate::engine) lower: [u8; 64],
}

/// Eight lanes of 64 bits, or 64 bytes.
pub(in crate::engine) trait Vector: Lanes {
    /// A part that fits one register. A kernel that holds many values at once goes through the parts in turn.
    type Part: Bits;

    const PARTS: usize = 1;
    type Narrow: Narrow;

    fn narrow_zero(self) -> Self::Narrow;

    fn part(&self, index: usize) -> Self::Part;
    fn set_part(&mut self, index: usize, part: Self::Part);
    /// The vector at the start of these bytes.
    fn load(self, bytes: &[u8]) -> Self;
    fn bytes(self) -> [u8; VECTOR_BYTES];
    /// Adds byte to byte. No sum may pass 255.
    fn plus(self, other: Self) -> Self;
    /// All ones in each byte that is the same in both, and zero in the others.
    fn equals(self, other: Self) -> Self;

    /// The lanes of the two in turn.
    fn zip(self, other: Self) -> [Self; 2];
    /// Replaces each byte, which is below 16, by its entry in the table.
    fn look_up(self, table: &[u8; 16]) -> Self;
    /// Replaces each byte by the entry for its low six bits.
    fn look_up_wide(self, table: &[u8; 64]) -> Self;
    /// A bit for each byte that is not zero, the first in the lowest.
    fn nonzero_bytes(self) -> u64;

    /// A bit for each lane that is not zero, the first in the lowest.
    #[inline(always)]
    fn nonzero_lanes(self) -> u8 {
        nonzero_of_eight(&self.nonzero_bytes().to_le_bytes())
    }

    /// Sets a bit that is clear in each byte where `bytes` has the bit that the low three of `index` name.
    #[inline(always)]
    fn mark_where(self, bit: u32, bytes: Self, index: Self) -> Self {
        let chosen = bytes & (index & self.splat_byte(7)).look_up(&bytemuck::cast([BITS; 2]));
        // Adding 127 carries any single bit to the top of its byte.
        self | (chosen.plus(self.splat_byte(127)) & self.splat_byte(128)).shift_down(7 - bit)
    }

    /// The next generation of the middle two of four rows of bits. Empty space must stay empty.
    #[inline(always)]
    fn look_up_pair(&[above, upper, lower, below]: &[Self; 4], tables: &PairTables) -> [Self; 2] {
        let mut next = [upper.splat(0); 2];
        // Each round serves one cell of every byte, and brings the west neighbour of that cell to the lowest bit.
        for bit in 0..8 {
            let west = bit as i32 - 1;
            let index = upper.splat_byte(7).select(lower.bit_moved(west, 0), upper.bit_moved(west, 3));
            next[0] = next[0].mark_where(bit, index.look_up_wide(&tables.upper), above.bit_moved(west, 0));
            next[1] = next[1].mark_where(bit, index.look_up_wide(&tables.lower), below.bit_moved(west, 0));
        }
        next
    }

    /// Swaps vectors and lanes: lane b of vector a becomes lane a of vector b.
    #[inline(always)]
    fn transposed(mut vectors: [Self; LANES]) -> [Self; LANES] {
        for _ in 0..LANES.ilog2() {
            let before = vectors;
            for pair in 0..LANES / 2 {
                [vectors[2 * pair], vectors[2 * pair + 1]] = before[pair].zip(before[pair + LANES / 2]);
            }
        }
        vectors
    }

    /// Hints that the cache line of this value will be read soon.
    #[inline(always)]
    fn prefetch<T>(self, _: &T) {}

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        *bytes.first_chunk_mut().expect("there is room for a vector") = self.bytes();
    }

    #[inline(always)]
    fn splat_byte(self, byte: u8) -> Self {
        self.splat(u64::from_ne_bytes([byte; 8]))
    }
}

/// A bit for each of the first eight bytes that is not zero, the first in the lowest.
#[inline(always)]
pub(in crate::engine) fn nonzero_of_eight(bytes: &[u8]) -> u8 {
    const LOW_SEVEN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let bytes = u64::from_le(bytemuck::pod_read_unaligned(&bytes[..8]));
    let top_bits = (((bytes & LOW_SEVEN) + LOW_SEVEN) | bytes) & !LOW_SEVEN;
    (top_bits.wrapping_mul(GATHER) >> 56) as u8
}

/// Work that can be done with any kind of vector.
pub(in crate::engine) trait Kernel {
    type Output;

    fn run<V: Vector>(self, zero: V) -> Self::Output;
}
