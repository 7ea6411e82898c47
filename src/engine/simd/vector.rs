//! What a kernel can do with a vector.

use std::ops::{BitAnd, BitOr, BitXor};

pub(in crate::engine) const LANES: usize = 8;
pub(in crate::engine) const VECTOR_BYTES: usize = 8 * LANES;
/// For each bit of a byte, the byte with only that bit set.
pub(super) const BITS: [u8; 8] = [1, 2, 4, 8, 16, 32, 64, 128];

/// A vector exists only on a processor that has its instructions, so new ones are made from an old one.
pub(in crate::engine) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// Whether any [`Vector::gate`] is a single instruction.
    const HAS_GATES: bool = false;

    fn splat(self, lane: u64) -> Self;
    /// The vector at the start of these bytes.
    fn load(self, bytes: &[u8]) -> Self;
    fn bytes(self) -> [u8; VECTOR_BYTES];
    /// Adds byte to byte. No sum may pass 255.
    fn plus(self, other: Self) -> Self;
    /// All ones in each byte that is the same in both, and zero in the others.
    fn equals(self, other: Self) -> Self;
    fn shift_up(self, bits: u32) -> Self;
    fn shift_down(self, bits: u32) -> Self;
    /// Moves each lane to the next, and the last to the first.
    fn lanes_up(self) -> Self;
    fn lanes_down(self) -> Self;
    /// The lanes of the two in turn.
    fn zip(self, other: Self) -> [Self; 2];
    /// Replaces each byte, which is below 16, by its entry in the table.
    fn look_up(self, table: &[u8; 16]) -> Self;
    /// Replaces each byte by the entry for its low six bits.
    fn look_up_wide(self, table: &[u8; 64]) -> Self;
    /// A bit for each byte that is not zero, the first in the lowest.
    fn nonzero_bytes(self) -> u64;

    /// Sets a bit that is clear in each byte where `bytes` has the bit that the low three of `index` name.
    #[inline(always)]
    fn mark_where(self, bit: u32, bytes: Self, index: Self) -> Self {
        let chosen = bytes & (index & self.splat_byte(7)).look_up(&bytemuck::cast([BITS; 2]));
        // Adding 127 carries any single bit to the top of its byte.
        self | (chosen.plus(self.splat_byte(127)) & self.splat_byte(128)).shift_down(7 - bit)
    }

    /// Hints that the cache line of this value will be read soon.
    #[inline(always)]
    fn prefetch<T>(self, _: &T) {}

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        *bytes.first_chunk_mut().expect("there is room for a vector") = self.bytes();
    }

    /// Any function of three bits: each result is bit number 4 * self + 2 * b + c of the table.
    #[inline(always)]
    fn gate<const TABLE: i32>(self, b: Self, c: Self) -> Self {
        gate_of_two(TABLE, b, c) ^ (self & gate_of_two(TABLE ^ TABLE >> 4, b, c))
    }

    /// Takes each bit from `ones` where this has a one, and from `zeros` elsewhere.
    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        self.gate::<0b1100_1010>(ones, zeros)
    }

    #[inline(always)]
    fn splat_byte(self, byte: u8) -> Self {
        self.splat(u64::from_ne_bytes([byte; 8]))
    }
}

/// The function whose table is the low four bits. Given a constant table, it folds to an instruction or two.
#[inline(always)]
fn gate_of_two<V: Vector>(table: i32, b: V, c: V) -> V {
    let ones = b.splat(!0);
    let (flip, table) = if table & 1 == 1 { (ones, !table) } else { (b.splat(0), table) };
    flip ^ match table >> 1 & 7 {
        0 => b.splat(0),
        1 => c & (b ^ ones),
        2 => b & (c ^ ones),
        3 => b ^ c,
        4 => b & c,
        5 => c,
        6 => b,
        _ => b | c,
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
