//! Vectors of eight 64-bit lanes, so that a kernel is written once and runs on the widest instructions at hand.
//!
//! Everything that a [`Kernel`] calls with a vector must be `#[inline(always)]`: only code inlined into
//! [`InstructionSet::run`] is compiled with the chosen instructions.

#[cfg(target_arch = "x86_64")]
mod avx2_pair;
mod bits;
mod narrow;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::LazyLock;

pub(super) use bits::{Bits, Lanes};
pub(super) use narrow::{EightRows, Narrow, portable::PortableRows};
pub(super) use vector::{Kernel, LANES, PairTables, VECTOR_BYTES, Vector, nonzero_of_eight};

#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
pub(super) enum InstructionSet {
    Portable,
    #[cfg(target_arch = "aarch64")]
    Neon(pulp::aarch64::Neon),
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::V4Vbmi),
}

impl InstructionSet {
    /// Those that this processor has, narrowest first.
    pub(super) fn available() -> impl Iterator<Item = InstructionSet> {
        let all = [
            Some(InstructionSet::Portable),
            #[cfg(target_arch = "aarch64")]
            pulp::aarch64::Neon::try_new().map(InstructionSet::Neon),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new().map(InstructionSet::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::V4Vbmi::try_new().map(InstructionSet::Avx512),
        ];
        all.into_iter().flatten()
    }

    /// The widest that this processor has and that `EGALIFE_SIMD` allows.
    pub(super) fn widest() -> InstructionSet {
        static WIDEST: LazyLock<InstructionSet> =
            LazyLock::new(|| InstructionSet::up_to(&std::env::var("EGALIFE_SIMD").unwrap_or_default()));
        *WIDEST
    }

    /// The one with that name, or else the widest.
    fn up_to(name: &str) -> InstructionSet {
        let named = InstructionSet::available().find(|set| <&str>::from(set).eq_ignore_ascii_case(name.trim()));
        named.or(InstructionSet::available().last()).unwrap_or(InstructionSet::Portable)
    }

    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            InstructionSet::Portable => kernel.run(portable::Portable::ZERO),
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon(proof) => neon::Neon::run(proof, kernel),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(proof) => x86::Avx2::run(proof, kernel),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(proof) => x86::Avx512::run(proof, kernel),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every operation, on bytes that are all different.
    struct Exercise;

    impl Kernel for Exercise {
        type Output = Vec<[u8; VECTOR_BYTES]>;

        #[inline(always)]
        fn run<V: Vector>(self, zero: V) -> Self::Output {
            let bytes = |factor: u8| std::array::from_fn::<u8, 64, _>(|index| (index as u8).wrapping_mul(factor));
            let a = zero.load(&bytes(37));
            let b = zero.load(&bytes(101));
            let c = zero.load(&bytes(11));
            let small = zero.splat_byte(15);
            let [first, second] = a.zip(b);
            let nonzero = (a & b & c).nonzero_bytes();
            let some_lanes =
                a & zero.load(&std::array::from_fn::<u8, 64, _>(|index| if index % 23 == 5 { !0 } else { 0 }));
            let lanes = zero.splat_byte(some_lanes.nonzero_lanes());
            let moves = [
                first,
                second,
                a.lanes_up(),
                a.lanes_down(),
                a.shift_up(9),
                a.shift_down(63),
                zero.splat(nonzero),
                lanes,
            ];
            let tables =
                [(a & small).look_up(&bytes(7).as_chunks().0[1]), a.look_up_wide(&bytes(5)), zero.mark_where(3, a, b)];
            let logic = [a | b, (a & small).plus(b & small), a.select(b, c), a.gate::<0b1001_0110>(b, c)];
            let turned = V::transposed([a, b, c, first, second, a | b, a ^ c, b & c]);
            let pair = V::look_up_pair(&[a, b, c, first], &PairTables { upper: bytes(6), lower: bytes(14) });
            moves.into_iter().chain(turned).chain(tables).chain(logic).chain(pair).map(V::bytes).collect()
        }
    }

    #[test]
    fn a_narrower_set_can_be_asked_for() {
        let chosen = |name: &str| <&str>::from(InstructionSet::up_to(name));
        assert_eq!(chosen("portable"), "Portable");
        for name in InstructionSet::available().map(<&str>::from) {
            assert_eq!(chosen(&name.to_lowercase()), name);
        }
        assert_eq!(Some(chosen("")), InstructionSet::available().last().map(<&str>::from));
    }

    #[test]
    fn every_instruction_set_agrees_with_plain_rust() {
        for instructions in InstructionSet::available() {
            assert_eq!(instructions.run(Exercise), InstructionSet::Portable.run(Exercise), "{instructions:?}");
        }
        #[cfg(target_arch = "aarch64")]
        assert!(matches!(InstructionSet::widest(), InstructionSet::Neon(_)));
    }
}
