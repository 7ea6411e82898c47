//! Vectors of eight 64-bit lanes, so that a kernel is written once and runs on the widest instructions at hand.
//!
//! Everything that a [`Kernel`] calls with a vector must be `#[inline(always)]`: only code inlined into
//! [`InstructionSet::run`] is compiled with the chosen instructions.

mod portable;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use vector::{Kernel, LANES, VECTOR_BYTES, Vector, nonzero_of_eight};

#[derive(Clone, Copy, Debug)]
pub(super) enum InstructionSet {
    Portable,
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
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new().map(InstructionSet::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::V4Vbmi::try_new().map(InstructionSet::Avx512),
        ];
        all.into_iter().flatten()
    }

    pub(super) fn widest() -> InstructionSet {
        InstructionSet::available().last().unwrap_or(InstructionSet::Portable)
    }

    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            InstructionSet::Portable => kernel.run(portable::Portable::ZERO),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(proof) => x86::Avx2::run(proof, kernel),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(proof) => x86::Avx512::run(proof, kernel),
        }
    }
}
