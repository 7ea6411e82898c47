//! The vectors of x86-64. Each carries `pulp`'s proof that the processor has its instructions.

use std::arch::x86_64::{__m256i, __m512i, _MM_HINT_T0, _mm512_permutexvar_epi8};
use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::{Zeroable, cast, pod_read_unaligned};
use pulp::x86::V3;

use super::avx2_pair;
use super::bits::{Bits, Lanes};
use super::narrow::x86::Avx2Rows;
use super::vector::{BITS, Kernel, LANES, PairTables, VECTOR_BYTES, Vector};

pulp::simd_type! {
    /// AVX-512 as it has been since Ice Lake and Zen 4, with lookups in tables of 64 bytes.
    pub(in crate::engine) struct V4Vbmi {
        sse: "sse",
        popcnt: "popcnt",
        bmi1: "bmi1",
        bmi2: "bmi2",
        lzcnt: "lzcnt",
        avx512f: "avx512f",
        avx512bw: "avx512bw",
        avx512dq: "avx512dq",
        avx512vl: "avx512vl",
        avx512vbmi: "avx512vbmi",
    }
}

/// A vector in two AVX2 registers.
#[derive(Clone, Copy)]
pub(super) struct Avx2(V3, [__m256i; 2]);

#[derive(Clone, Copy)]
pub(super) struct Avx2Part(pub(super) V3, pub(super) __m256i);

#[derive(Clone, Copy)]
pub(super) struct Avx512(V4Vbmi, __m512i);

/// Applies an instruction to the registers of two vectors.
macro_rules! apply {
    (Avx2, $instruction:ident, $a:expr, $b:expr) => {{
        let Avx2(proof, a) = $a;
        let Avx2(_, b) = $b;
        Avx2(proof, [proof.avx2.$instruction(a[0], b[0]), proof.avx2.$instruction(a[1], b[1])])
    }};
    (Avx2Part, $instruction:ident, $a:expr, $b:expr) => {
        Avx2Part($a.0, $a.0.avx2.$instruction($a.1, $b.1))
    };
    (Avx512, $instruction:ident, $a:expr, $b:expr) => {
        Avx512($a.0, $a.0.avx512f.$instruction($a.1, $b.1))
    };
}

macro_rules! runs_kernels {
    ($vector:ident, $proof:ident) => {
        impl $vector {
            pub(super) fn run<K: Kernel>(proof: $proof, kernel: K) -> K::Output {
                proof.vectorize(
                    #[inline(always)]
                    move || kernel.run($vector(proof, Zeroable::zeroed())),
                )
            }
        }
    };
}

runs_kernels!(Avx2, V3);
runs_kernels!(Avx512, V4Vbmi);

macro_rules! operators {
    ($vector:ident: $($operator:ident $method:ident $instruction:ident),*) => {
        $(impl $operator for $vector {
            type Output = $vector;

            #[inline(always)]
            fn $method(self, other: $vector) -> $vector {
                apply!($vector, $instruction, self, other)
            }
        })*
    };
}

operators!(Avx2Part: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);
operators!(Avx2: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);
operators!(Avx512: BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512);

impl Avx2 {
    /// Reorders the lanes of each register, then swaps the marked 32-bit parts between the two.
    #[inline(always)]
    fn rotated<const ORDER: i32, const SWAPPED: i32>(self) -> Avx2 {
        let avx2 = self.0.avx2;
        let low = avx2._mm256_permute4x64_epi64::<ORDER>(self.1[0]);
        let high = avx2._mm256_permute4x64_epi64::<ORDER>(self.1[1]);
        Avx2(self.0, [avx2._mm256_blend_epi32::<SWAPPED>(low, high), avx2._mm256_blend_epi32::<SWAPPED>(high, low)])
    }

    /// Takes each byte from `ones` where this has its top bit set, and from `zeros` elsewhere.
    #[inline(always)]
    fn blend(self, ones: Avx2, zeros: Avx2) -> Avx2 {
        let low = self.part(0).blend(ones.part(0), zeros.part(0));
        let high = self.part(1).blend(ones.part(1), zeros.part(1));
        Avx2(self.0, [low.1, high.1])
    }

    #[inline(always)]
    fn zip_half(self, other: Avx2, half: usize) -> Avx2 {
        let avx2 = self.0.avx2;
        let even = avx2._mm256_unpacklo_epi64(self.1[half], other.1[half]);
        let odd = avx2._mm256_unpackhi_epi64(self.1[half], other.1[half]);
        let low = avx2._mm256_permute2x128_si256::<0x20>(even, odd);
        Avx2(self.0, [low, avx2._mm256_permute2x128_si256::<0x31>(even, odd)])
    }
}

impl Bits for Avx2Part {
    #[inline(always)]
    fn splat(self, lane: u64) -> Avx2Part {
        Avx2Part(self.0, self.0.avx._mm256_set1_epi64x(lane as i64))
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Avx2Part {
        apply!(Avx2Part, _mm256_sllv_epi64, self, self.splat(bits.into()))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Avx2Part {
        apply!(Avx2Part, _mm256_srlv_epi64, self, self.splat(bits.into()))
    }
}

impl Bits for Avx2 {
    #[inline(always)]
    fn splat(self, lane: u64) -> Avx2 {
        Avx2(self.0, [self.0.avx._mm256_set1_epi64x(lane as i64); 2])
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Avx2 {
        apply!(Avx2, _mm256_sllv_epi64, self, self.splat(bits.into()))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Avx2 {
        apply!(Avx2, _mm256_srlv_epi64, self, self.splat(bits.into()))
    }
}

impl Lanes for Avx2 {
    #[inline(always)]
    fn lanes_up(self) -> Avx2 {
        self.rotated::<0b10_01_00_11, 0b0000_0011>()
    }

    #[inline(always)]
    fn lanes_down(self) -> Avx2 {
        self.rotated::<0b00_11_10_01, 0b1100_0000>()
    }
}

impl Vector for Avx2 {
    type Part = Avx2Part;
    const PARTS: usize = 2;
    type Narrow = Avx2Rows;

    #[inline(always)]
    fn narrow_zero(self) -> Avx2Rows {
        Avx2Rows(self.0, Zeroable::zeroed())
    }

    #[inline(always)]
    fn part(&self, index: usize) -> Avx2Part {
        Avx2Part(self.0, self.1[index])
    }

    #[inline(always)]
    fn set_part(&mut self, index: usize, part: Avx2Part) {
        self.1[index] = part.1;
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Avx2 {
        Avx2(self.0, [pod_read_unaligned(&bytes[..32]), pod_read_unaligned(&bytes[32..VECTOR_BYTES])])
    }

    #[inline(always)]
    fn bytes(self) -> [u8; VECTOR_BYTES] {
        cast(self.1)
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        self.0.sse._mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }

    #[inline(always)]
    fn equals(self, other: Avx2) -> Avx2 {
        apply!(Avx2, _mm256_cmpeq_epi8, self, other)
    }

    #[inline(always)]
    fn plus(self, other: Avx2) -> Avx2 {
        apply!(Avx2, _mm256_add_epi8, self, other)
    }

    #[inline(always)]
    fn zip(self, other: Avx2) -> [Avx2; 2] {
        [self.zip_half(other, 0), self.zip_half(other, 1)]
    }

    /// Four squares of four registers each take a third of the shuffles that zipping does.
    #[inline(always)]
    fn transposed(vectors: [Avx2; LANES]) -> [Avx2; LANES] {
        let avx2 = vectors[0].0.avx2;
        let mut turned = vectors;
        for (from, to) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let register = |index: usize| vectors[4 * from + index].1[to];
            let pairs = [
                [
                    avx2._mm256_unpacklo_epi64(register(0), register(1)),
                    avx2._mm256_unpacklo_epi64(register(2), register(3)),
                ],
                [
                    avx2._mm256_unpackhi_epi64(register(0), register(1)),
                    avx2._mm256_unpackhi_epi64(register(2), register(3)),
                ],
            ];
            for (lane, [early, late]) in pairs.into_iter().enumerate() {
                turned[4 * to + lane].1[from] = avx2._mm256_permute2x128_si256::<0x20>(early, late);
                turned[4 * to + lane + 2].1[from] = avx2._mm256_permute2x128_si256::<0x31>(early, late);
            }
        }
        turned
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Avx2 {
        Avx2(self.0, [self.part(0).look_up(table).1, self.part(1).look_up(table).1])
    }

    #[inline(always)]
    fn look_up_wide(self, table: &[u8; 64]) -> Avx2 {
        let low = self & self.splat_byte(15);
        let parts = table.as_chunks().0;
        let early = self.shift_up(3).blend(low.look_up(&parts[1]), low.look_up(&parts[0]));
        let late = self.shift_up(3).blend(low.look_up(&parts[3]), low.look_up(&parts[2]));
        self.shift_up(2).blend(late, early)
    }

    #[inline(always)]
    fn look_up_pair([above, upper, lower, below]: &[Avx2; 4], tables: &PairTables) -> [Avx2; 2] {
        let mut next = [*upper, *lower];
        for part in 0..Avx2::PARTS {
            let rows = [above.part(part), upper.part(part), lower.part(part), below.part(part)];
            let [upper, lower] = avx2_pair::look_up(rows, tables);
            next[0].set_part(part, upper);
            next[1].set_part(part, lower);
        }
        next
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u64 {
        let Avx2(V3 { avx2, .. }, [low, high]) = apply!(Avx2, _mm256_cmpeq_epi8, self, self.splat(0));
        !(u64::from(avx2._mm256_movemask_epi8(low) as u32) | (avx2._mm256_movemask_epi8(high) as u64) << 32)
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u8 {
        let Avx2(V3 { avx, .. }, [low, high]) = apply!(Avx2, _mm256_cmpeq_epi64, self, self.splat(0));
        !(avx._mm256_movemask_pd(cast(low)) | avx._mm256_movemask_pd(cast(high)) << 4) as u8
    }
}

impl Bits for Avx512 {
    const HAS_GATES: bool = true;

    #[inline(always)]
    fn splat(self, lane: u64) -> Avx512 {
        Avx512(self.0, self.0.avx512f._mm512_set1_epi64(lane as i64))
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Avx512 {
        apply!(Avx512, _mm512_sllv_epi64, self, self.splat(bits.into()))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Avx512 {
        apply!(Avx512, _mm512_srlv_epi64, self, self.splat(bits.into()))
    }

    #[inline(always)]
    fn gate<const TABLE: i32>(self, b: Avx512, c: Avx512) -> Avx512 {
        Avx512(self.0, self.0.avx512f._mm512_ternarylogic_epi64::<TABLE>(self.1, b.1, c.1))
    }
}

impl Lanes for Avx512 {
    #[inline(always)]
    fn lanes_up(self) -> Avx512 {
        Avx512(self.0, self.0.avx512f._mm512_alignr_epi64::<7>(self.1, self.1))
    }

    #[inline(always)]
    fn lanes_down(self) -> Avx512 {
        Avx512(self.0, self.0.avx512f._mm512_alignr_epi64::<1>(self.1, self.1))
    }
}

impl Vector for Avx512 {
    type Part = Avx512;
    type Narrow = Avx2Rows;

    #[inline(always)]
    fn narrow_zero(self) -> Avx2Rows {
        Avx2Rows(V3::try_new().expect("AVX-512 comes with AVX2"), Zeroable::zeroed())
    }

    #[inline(always)]
    fn part(&self, _: usize) -> Avx512 {
        *self
    }

    #[inline(always)]
    fn set_part(&mut self, _: usize, part: Avx512) {
        *self = part;
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Avx512 {
        Avx512(self.0, pod_read_unaligned(&bytes[..VECTOR_BYTES]))
    }

    #[inline(always)]
    fn bytes(self) -> [u8; VECTOR_BYTES] {
        cast(self.1)
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        self.0.sse._mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }

    #[inline(always)]
    fn equals(self, other: Avx512) -> Avx512 {
        Avx512(self.0, self.0.avx512bw._mm512_movm_epi8(self.0.avx512bw._mm512_cmpeq_epi8_mask(self.1, other.1)))
    }

    #[inline(always)]
    fn plus(self, other: Avx512) -> Avx512 {
        Avx512(self.0, self.0.avx512bw._mm512_add_epi8(self.1, other.1))
    }

    #[inline(always)]
    fn zip(self, other: Avx512) -> [Avx512; 2] {
        let low = cast([0u64, 8, 1, 9, 2, 10, 3, 11]);
        let high = cast([4u64, 12, 5, 13, 6, 14, 7, 15]);
        [
            Avx512(self.0, self.0.avx512f._mm512_permutex2var_epi64(self.1, low, other.1)),
            Avx512(self.0, self.0.avx512f._mm512_permutex2var_epi64(self.1, high, other.1)),
        ]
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

    #[inline(always)]
    fn nonzero_lanes(self) -> u8 {
        self.0.avx512f._mm512_test_epi64_mask(self.1, self.1)
    }

    #[inline(always)]
    fn look_up_wide(self, table: &[u8; 64]) -> Avx512 {
        // SAFETY: the proof covers VBMI. `pulp` does not wrap this instruction, which doubles the speed of Hensel rules.
        Avx512(self.0, unsafe { _mm512_permutexvar_epi8(self.1, cast(*table)) })
    }

    #[inline(always)]
    fn mark_where(self, bit: u32, bytes: Avx512, index: Avx512) -> Avx512 {
        let marked = self.0.avx512bw._mm512_test_epi8_mask(bytes.1, index.look_up_wide(&cast([BITS; 8])).1);
        Avx512(self.0, self.0.avx512bw._mm512_mask_add_epi8(self.1, marked, self.1, self.splat_byte(1 << bit).1))
    }
}
