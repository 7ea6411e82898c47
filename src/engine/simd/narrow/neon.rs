//! Eight rows in two NEON registers.

use std::arch::aarch64::uint32x4_t;
use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::cast;
use pulp::aarch64::Neon;

use super::{EightRows, Narrow};
use crate::engine::simd::bits::{Bits, Lanes};

#[derive(Clone, Copy)]
pub(in crate::engine::simd) struct NeonRows(
    pub(in crate::engine::simd) Neon,
    pub(in crate::engine::simd) [uint32x4_t; 2],
);

macro_rules! operators {
    ($($operator:ident $method:ident $instruction:ident),*) => {$(
        impl $operator for NeonRows {
            type Output = NeonRows;

            #[inline(always)]
            fn $method(self, other: NeonRows) -> NeonRows {
                let NeonRows(proof, [low, high]) = self;
                NeonRows(proof, [proof.neon.$instruction(low, other.1[0]), proof.neon.$instruction(high, other.1[1])])
            }
        }
    )*};
}

operators!(BitAnd bitand vandq_u32, BitOr bitor vorrq_u32, BitXor bitxor veorq_u32);

impl NeonRows {
    /// Upward, or downward if `bits` is negative.
    #[inline(always)]
    fn shifted(self, bits: i32) -> NeonRows {
        NeonRows(self.0, self.1.map(|half| self.0.neon.vshlq_u32(half, cast([bits; 4]))))
    }

    /// Each lane takes the one that many places after it.
    #[inline(always)]
    fn rotated<const PLACES: i32>(self, [low, high]: [uint32x4_t; 2]) -> NeonRows {
        NeonRows(self.0, [self.0.neon.vextq_u32::<PLACES>(low, high), self.0.neon.vextq_u32::<PLACES>(high, low)])
    }
}

impl Bits for NeonRows {
    #[inline(always)]
    fn splat(self, lane: u64) -> NeonRows {
        self.load(&[lane as u32; 8])
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> NeonRows {
        self.shifted(bits as i32)
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> NeonRows {
        self.shifted(-(bits as i32))
    }
}

impl Lanes for NeonRows {
    #[inline(always)]
    fn lanes_up(self) -> NeonRows {
        self.rotated::<3>([self.1[1], self.1[0]])
    }

    #[inline(always)]
    fn lanes_down(self) -> NeonRows {
        self.rotated::<1>(self.1)
    }
}

impl Narrow for NeonRows {
    #[inline(always)]
    fn load(self, rows: &EightRows) -> NeonRows {
        NeonRows(self.0, cast(*rows))
    }

    #[inline(always)]
    fn rows(self) -> EightRows {
        cast(self.1)
    }

    #[inline(always)]
    fn with_first(self, row: u32) -> NeonRows {
        NeonRows(self.0, [self.0.neon.vsetq_lane_u32::<0>(row, self.1[0]), self.1[1]])
    }

    #[inline(always)]
    fn with_last(self, row: u32) -> NeonRows {
        NeonRows(self.0, [self.1[0], self.0.neon.vsetq_lane_u32::<3>(row, self.1[1])])
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u8 {
        let marks = NeonRows(self.0, self.1.map(|half| self.0.neon.vtstq_u32(half, half)));
        let [low, high] = (marks & self.load(&[1, 2, 4, 8, 16, 32, 64, 128])).1;
        self.0.neon.vaddvq_u32(self.0.neon.vorrq_u32(low, high)) as u8
    }
}
