//! The vector of 64-bit ARM, in four NEON registers. It carries `pulp`'s proof that the processor has NEON.

use std::arch::aarch64::{uint8x16_t, uint8x16x4_t, uint64x2_t};
use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::{Zeroable, cast, pod_read_unaligned};
use pulp::aarch64::Neon as Proof;

use super::bits::{Bits, Lanes};
use super::narrow::neon::NeonRows;
use super::vector::{BITS, Kernel, VECTOR_BYTES, Vector};

#[derive(Clone, Copy)]
pub(super) struct Neon(Proof, [uint64x2_t; 4]);

/// Makes a vector of one expression for each register. Closures could escape inlining.
macro_rules! each {
    ($vector:expr, |$index:ident| $register:expr) => {{
        let proof = $vector.0;
        Neon(
            proof,
            [
                {
                    let $index = 0;
                    cast($register)
                },
                {
                    let $index = 1;
                    cast($register)
                },
                {
                    let $index = 2;
                    cast($register)
                },
                {
                    let $index = 3;
                    cast($register)
                },
            ],
        )
    }};
}

macro_rules! operators {
    ($($operator:ident $method:ident $instruction:ident),*) => {$(
        impl $operator for Neon {
            type Output = Neon;

            #[inline(always)]
            fn $method(self, other: Neon) -> Neon {
                each!(self, |index| self.0.neon.$instruction(self.1[index], other.1[index]))
            }
        }
    )*};
}

operators!(BitAnd bitand vandq_u64, BitOr bitor vorrq_u64, BitXor bitxor veorq_u64);

impl Neon {
    pub(super) fn run<K: Kernel>(proof: Proof, kernel: K) -> K::Output {
        kernel.run(Neon(proof, Zeroable::zeroed()))
    }

    #[inline(always)]
    fn byte_register(self, index: usize) -> uint8x16_t {
        cast(self.1[index])
    }

    /// Upward, or downward if `bits` is negative.
    #[inline(always)]
    fn shifted(self, bits: i64) -> Neon {
        each!(self, |index| self.0.neon.vshlq_u64(self.1[index], self.0.neon.vdupq_n_s64(bits)))
    }
}

impl Bits for Neon {
    #[inline(always)]
    fn splat(self, lane: u64) -> Neon {
        Neon(self.0, [self.0.neon.vdupq_n_u64(lane); 4])
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Neon {
        self.shifted(bits.into())
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Neon {
        self.shifted(-i64::from(bits))
    }

    #[inline(always)]
    fn select(self, ones: Neon, zeros: Neon) -> Neon {
        each!(self, |index| self.0.neon.vbslq_u64(self.1[index], ones.1[index], zeros.1[index]))
    }
}

impl Lanes for Neon {
    #[inline(always)]
    fn lanes_up(self) -> Neon {
        each!(self, |index| self.0.neon.vextq_u64::<1>(self.1[(index + 3) % 4], self.1[index]))
    }

    #[inline(always)]
    fn lanes_down(self) -> Neon {
        each!(self, |index| self.0.neon.vextq_u64::<1>(self.1[index], self.1[(index + 1) % 4]))
    }
}

impl Vector for Neon {
    type Part = Neon;
    type Narrow = NeonRows;

    #[inline(always)]
    fn narrow_zero(self) -> NeonRows {
        NeonRows(self.0, Zeroable::zeroed())
    }

    #[inline(always)]
    fn part(&self, _: usize) -> Neon {
        *self
    }

    #[inline(always)]
    fn set_part(&mut self, _: usize, part: Neon) {
        *self = part;
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Neon {
        Neon(self.0, pod_read_unaligned(&bytes[..VECTOR_BYTES]))
    }

    #[inline(always)]
    fn bytes(self) -> [u8; VECTOR_BYTES] {
        cast(self.1)
    }

    #[inline(always)]
    fn equals(self, other: Neon) -> Neon {
        each!(self, |index| self.0.neon.vceqq_u8(self.byte_register(index), other.byte_register(index)))
    }

    #[inline(always)]
    fn plus(self, other: Neon) -> Neon {
        each!(self, |index| self.0.neon.vaddq_u8(self.byte_register(index), other.byte_register(index)))
    }

    #[inline(always)]
    fn zip(self, other: Neon) -> [Neon; 2] {
        let neon = self.0.neon;
        let low = each!(self, |index| neon.vzip1q_u64(self.1[index], other.1[index])).1;
        let high = each!(self, |index| neon.vzip2q_u64(self.1[index], other.1[index])).1;
        [Neon(self.0, [low[0], high[0], low[1], high[1]]), Neon(self.0, [low[2], high[2], low[3], high[3]])]
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Neon {
        each!(self, |index| self.0.neon.vqtbl1q_u8(cast(*table), self.byte_register(index)))
    }

    #[inline(always)]
    fn look_up_wide(self, table: &[u8; 64]) -> Neon {
        let [a, b, c, d] = cast::<_, [uint8x16_t; 4]>(*table);
        let low = self & self.splat_byte(63);
        each!(self, |index| self.0.neon.vqtbl4q_u8(uint8x16x4_t(a, b, c, d), low.byte_register(index)))
    }

    /// Each byte becomes its own bit or nothing, and three rounds of adding neighbours gather eight into one.
    #[inline(always)]
    fn nonzero_bytes(self) -> u64 {
        let neon = self.0.neon;
        let marks = each!(self, |index| neon.vtstq_u8(self.byte_register(index), self.byte_register(index)));
        let [a, b, c, d]: [uint8x16_t; 4] = cast((marks & self.splat(u64::from_le_bytes(BITS))).1);
        let fours = neon.vpaddq_u8(neon.vpaddq_u8(a, b), neon.vpaddq_u8(c, d));
        cast::<_, [u64; 2]>(neon.vpaddq_u8(fours, fours))[0]
    }
}
