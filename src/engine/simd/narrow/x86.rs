//! Eight rows in one AVX2 register.

use std::arch::x86_64::__m256i;
use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::cast;
use pulp::x86::V3;

use super::{EightRows, Narrow};
use crate::engine::simd::bits::{Bits, Lanes};

#[derive(Clone, Copy)]
pub(in crate::engine::simd) struct Avx2Rows(pub(in crate::engine::simd) V3, pub(in crate::engine::simd) __m256i);

macro_rules! operators {
    ($($operator:ident $method:ident $instruction:ident),*) => {$(
        impl $operator for Avx2Rows {
            type Output = Avx2Rows;

            #[inline(always)]
            fn $method(self, other: Avx2Rows) -> Avx2Rows {
                Avx2Rows(self.0, self.0.avx2.$instruction(self.1, other.1))
            }
        }
    )*};
}

operators!(BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);

impl Bits for Avx2Rows {
    #[inline(always)]
    fn splat(self, lane: u64) -> Avx2Rows {
        self.load(&[lane as u32; 8])
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Avx2Rows {
        Avx2Rows(self.0, self.0.avx2._mm256_sllv_epi32(self.1, cast([bits; 8])))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Avx2Rows {
        Avx2Rows(self.0, self.0.avx2._mm256_srlv_epi32(self.1, cast([bits; 8])))
    }
}

impl Lanes for Avx2Rows {
    #[inline(always)]
    fn lanes_up(self) -> Avx2Rows {
        Avx2Rows(self.0, self.0.avx2._mm256_permutevar8x32_epi32(self.1, cast([7, 0, 1, 2, 3, 4, 5, 6])))
    }

    #[inline(always)]
    fn lanes_down(self) -> Avx2Rows {
        Avx2Rows(self.0, self.0.avx2._mm256_permutevar8x32_epi32(self.1, cast([1, 2, 3, 4, 5, 6, 7, 0])))
    }
}

impl Narrow for Avx2Rows {
    #[inline(always)]
    fn load(self, rows: &EightRows) -> Avx2Rows {
        Avx2Rows(self.0, cast(*rows))
    }

    #[inline(always)]
    fn rows(self) -> EightRows {
        cast(self.1)
    }

    #[inline(always)]
    fn with_first(self, row: u32) -> Avx2Rows {
        Avx2Rows(self.0, self.0.avx2._mm256_blend_epi32::<0x01>(self.1, cast([row; 8])))
    }

    #[inline(always)]
    fn with_last(self, row: u32) -> Avx2Rows {
        Avx2Rows(self.0, self.0.avx2._mm256_blend_epi32::<0x80>(self.1, cast([row; 8])))
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u8 {
        let zeros = self.0.avx2._mm256_cmpeq_epi32(self.1, cast([0; 8]));
        !(self.0.avx._mm256_movemask_ps(cast(zeros)) as u8)
    }
}
