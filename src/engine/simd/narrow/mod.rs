//! Eight rows of 32 cells, for the small engine, whose tiles would waste most of a wider vector.

#[cfg(target_arch = "aarch64")]
pub(super) mod neon;
pub(super) mod portable;
#[cfg(target_arch = "x86_64")]
pub(super) mod x86;

use super::bits::Lanes;

pub(in crate::engine) type EightRows = [u32; 8];

/// Eight lanes of 32 bits. A splat takes the low half of its lane.
pub(in crate::engine) trait Narrow: Lanes {
    fn load(self, rows: &EightRows) -> Self;
    fn rows(self) -> EightRows;
    fn with_first(self, row: u32) -> Self;
    fn with_last(self, row: u32) -> Self;
    /// A bit for each lane that is not zero, the first in the lowest.
    fn nonzero_lanes(self) -> u8;
}
