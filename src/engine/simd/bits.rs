//! Logic on rows of bits, which is all that a B/S rule needs.

use std::ops::{BitAnd, BitOr, BitXor};

/// Lanes of bits. A value exists only on a processor that has its instructions, so new ones are made from an old one.
pub(in crate::engine) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// Whether any [`Bits::gate`] is a single instruction.
    const HAS_GATES: bool = false;

    fn splat(self, lane: u64) -> Self;
    fn shift_up(self, bits: u32) -> Self;
    fn shift_down(self, bits: u32) -> Self;

    /// Shifts each lane so that the bit at one place comes to the other.
    #[inline(always)]
    fn bit_moved(self, from: i32, to: i32) -> Self {
        if from < to { self.shift_up(to.abs_diff(from)) } else { self.shift_down(to.abs_diff(from)) }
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
}

/// Bits whose lanes can change places.
pub(in crate::engine) trait Lanes: Bits {
    /// Moves each lane to the next, and the last to the first.
    fn lanes_up(self) -> Self;
    fn lanes_down(self) -> Self;
}

/// The function whose table is the low four bits. Given a constant table, it folds to an instruction or two.
#[inline(always)]
fn gate_of_two<V: Bits>(table: i32, b: V, c: V) -> V {
    let ones = b.splat(!0);
    let is_inverted = table & 1 == 1;
    let flip = if is_inverted { ones } else { b.splat(0) };
    let table = if is_inverted { !table } else { table };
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
