//! Vectors of 64-bit lanes, so that a kernel is written once and runs on the widest instructions at hand.
//!
//! Everything that a [`Kernel`] calls with a vector must be `#[inline(always)]`: only code inlined into
//! [`InstructionSet::run`] is compiled with the chosen instructions.

use std::ops::{BitAnd, BitOr, BitXor};

/// The size of the widest vector.
pub(super) const MAX_VECTOR_BYTES: usize = 64;

/// A vector exists only on a processor that has its instructions, so new ones are made from an old one.
pub(super) trait Vector: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    const BYTES: usize;

    fn splat(self, lane: u64) -> Self;
    /// The vector at the start of these bytes.
    fn load(self, bytes: &[u8]) -> Self;
    fn store(self, bytes: &mut [u8]);
    /// Adds byte to byte. No sum may pass 255.
    fn plus(self, other: Self) -> Self;
    fn shift_up(self, bits: u32) -> Self;
    fn shift_down(self, bits: u32) -> Self;
    /// Replaces each byte, which is below 16, by its entry in the table.
    fn look_up(self, table: &[u8; 16]) -> Self;
    /// A bit for each byte that is not zero, the first in the lowest.
    fn nonzero_bytes(self) -> u64;

    /// Takes each bit from `ones` where this has a one, and from `zeros` elsewhere.
    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        zeros ^ (self & (ones ^ zeros))
    }
}

/// Work that can be done with any kind of vector.
pub(super) trait Kernel {
    type Output;

    fn run<V: Vector>(self, zero: V) -> Self::Output;
}

#[derive(Clone, Copy, Debug)]
pub(super) enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(pulp::x86::V4),
}

impl InstructionSet {
    /// Those that this processor has, narrowest first.
    pub(super) fn available() -> impl Iterator<Item = InstructionSet> {
        let all = [
            Some(InstructionSet::Portable),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new().map(InstructionSet::Avx2),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V4::try_new().map(InstructionSet::Avx512),
        ];
        all.into_iter().flatten()
    }

    pub(super) fn widest() -> InstructionSet {
        InstructionSet::available().last().unwrap_or(InstructionSet::Portable)
    }

    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            InstructionSet::Portable => kernel.run(0u64),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(proof) => x86::Avx2::run(proof, kernel),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(proof) => x86::Avx512::run(proof, kernel),
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86;

impl Vector for u64 {
    const BYTES: usize = 8;

    #[inline(always)]
    fn splat(self, lane: u64) -> u64 {
        lane
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> u64 {
        bytemuck::pod_read_unaligned(&bytes[..8])
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..8].copy_from_slice(&self.to_ne_bytes());
    }

    #[inline(always)]
    fn plus(self, other: u64) -> u64 {
        self + other
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> u64 {
        self << bits
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> u64 {
        self >> bits
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> u64 {
        u64::from_ne_bytes(self.to_ne_bytes().map(|index| table[usize::from(index & 15)]))
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u64 {
        const LOW_SEVEN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let bytes = self.to_le();
        let top_bits = (((bytes & LOW_SEVEN) + LOW_SEVEN) | bytes) & !LOW_SEVEN;
        top_bits.wrapping_mul(GATHER) >> 56
    }
}
