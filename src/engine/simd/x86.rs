//! The vectors of x86-64. Each carries `pulp`'s proof that the processor has its instructions.

use std::arch::x86_64::{__m256i, __m512i};
use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::{bytes_of, cast, pod_read_unaligned};
use pulp::x86::{V3, V4};

use super::{Kernel, Vector};

#[derive(Clone, Copy)]
pub(super) struct Avx2(V3, __m256i);

#[derive(Clone, Copy)]
pub(super) struct Avx512(V4, __m512i);

/// What differs between the two only by the names of the instructions.
macro_rules! vector {
    ($vector:ident, $proof:ident, $bytes:literal, $set:ident: $($operator:ident $method:ident $instruction:ident),*) => {
        impl $vector {
            pub(super) fn run<K: Kernel>(proof: $proof, kernel: K) -> K::Output {
                proof.vectorize(
                    #[inline(always)]
                    move || kernel.run($vector(proof, cast([0u8; $bytes]))),
                )
            }
        }

        $(impl $operator for $vector {
            type Output = $vector;

            #[inline(always)]
            fn $method(self, other: $vector) -> $vector {
                $vector(self.0, self.0.$set.$instruction(self.1, other.1))
            }
        })*
    };
}

vector!(Avx2, V3, 32, avx2: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);
vector!(Avx512, V4, 64, avx512f: BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512);

impl Vector for Avx2 {
    const BYTES: usize = 32;

    #[inline(always)]
    fn splat(self, lane: u64) -> Avx2 {
        Avx2(self.0, self.0.avx._mm256_set1_epi64x(lane as i64))
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Avx2 {
        Avx2(self.0, pod_read_unaligned(&bytes[..Self::BYTES]))
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..Self::BYTES].copy_from_slice(bytes_of(&self.1));
    }

    #[inline(always)]
    fn plus(self, other: Avx2) -> Avx2 {
        Avx2(self.0, self.0.avx2._mm256_add_epi8(self.1, other.1))
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Avx2 {
        Avx2(self.0, self.0.avx2._mm256_sllv_epi64(self.1, self.splat(bits.into()).1))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Avx2 {
        Avx2(self.0, self.0.avx2._mm256_srlv_epi64(self.1, self.splat(bits.into()).1))
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Avx2 {
        let avx2 = self.0.avx2;
        Avx2(self.0, avx2._mm256_shuffle_epi8(avx2._mm256_broadcastsi128_si256(cast(*table)), self.1))
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u64 {
        let zeros = self.0.avx2._mm256_cmpeq_epi8(self.1, self.splat(0).1);
        u64::from(!self.0.avx2._mm256_movemask_epi8(zeros) as u32)
    }
}

impl Vector for Avx512 {
    const BYTES: usize = 64;

    #[inline(always)]
    fn splat(self, lane: u64) -> Avx512 {
        Avx512(self.0, self.0.avx512f._mm512_set1_epi64(lane as i64))
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Avx512 {
        Avx512(self.0, pod_read_unaligned(&bytes[..Self::BYTES]))
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..Self::BYTES].copy_from_slice(bytes_of(&self.1));
    }

    #[inline(always)]
    fn plus(self, other: Avx512) -> Avx512 {
        Avx512(self.0, self.0.avx512bw._mm512_add_epi8(self.1, other.1))
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Avx512 {
        Avx512(self.0, self.0.avx512f._mm512_sllv_epi64(self.1, self.splat(bits.into()).1))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Avx512 {
        Avx512(self.0, self.0.avx512f._mm512_srlv_epi64(self.1, self.splat(bits.into()).1))
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Avx512 {
        let table = self.0.avx512f._mm512_broadcast_i32x4(cast(*table));
        Avx512(self.0, self.0.avx512bw._mm512_shuffle_epi8(table, self.1))
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u64 {
        self.0.avx512bw._mm512_test_epi8_mask(self.1, self.1)
    }
}
