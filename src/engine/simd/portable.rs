//! Vectors in plain Rust, which the compiler maps to whatever every processor of the target has.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::{cast, pod_read_unaligned};

use super::bits::{Bits, Lanes};
use super::narrow::portable::PortableRows;
use super::vector::{LANES, PairTables, VECTOR_BYTES, Vector, nonzero_of_eight};

#[derive(Clone, Copy)]
pub(super) struct Portable([u64; LANES]);

impl Portable {
    pub(super) const ZERO: Portable = Portable([0; LANES]);

    #[inline(always)]
    fn with(mut self, other: Portable, operation: impl Fn(u64, u64) -> u64) -> Portable {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Portable {
            type Output = Portable;

            #[inline]
            fn $method(self, other: Portable) -> Portable {
                self.with(other, u64::$method)
            }
        }
    )*};
}

operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Bits for Portable {
    #[inline]
    fn splat(self, lane: u64) -> Portable {
        Portable([lane; LANES])
    }

    #[inline]
    fn shift_up(self, bits: u32) -> Portable {
        self.with(self, |lane, _| lane << bits)
    }

    #[inline]
    fn shift_down(self, bits: u32) -> Portable {
        self.with(self, |lane, _| lane >> bits)
    }
}

impl Lanes for Portable {
    #[inline]
    fn lanes_up(self) -> Portable {
        Portable(from_fn(|lane| self.0[(lane + LANES - 1) % LANES]))
    }

    #[inline]
    fn lanes_down(self) -> Portable {
        Portable(from_fn(|lane| self.0[(lane + 1) % LANES]))
    }
}

impl Vector for Portable {
    type Part = Portable;
    type Narrow = PortableRows;

    #[inline(always)]
    fn narrow_zero(self) -> PortableRows {
        PortableRows::default()
    }

    #[inline(always)]
    fn part(&self, _: usize) -> Portable {
        *self
    }

    #[inline(always)]
    fn set_part(&mut self, _: usize, part: Portable) {
        *self = part;
    }

    #[inline]
    fn load(self, bytes: &[u8]) -> Portable {
        Portable(pod_read_unaligned(&bytes[..VECTOR_BYTES]))
    }

    #[inline]
    fn bytes(self) -> [u8; VECTOR_BYTES] {
        cast(self.0)
    }

    #[inline]
    fn equals(self, other: Portable) -> Portable {
        let a = self.bytes();
        let b = other.bytes();
        Portable(cast::<[u8; VECTOR_BYTES], _>(from_fn(|byte| if a[byte] == b[byte] { !0 } else { 0 })))
    }

    #[inline]
    fn plus(self, other: Portable) -> Portable {
        self.with(other, u64::wrapping_add)
    }

    #[inline]
    fn zip(self, other: Portable) -> [Portable; 2] {
        let half = |first: usize| Portable(from_fn(|lane| [&self, &other][lane % 2].0[first + lane / 2]));
        [half(0), half(LANES / 2)]
    }

    fn look_up_wide(self, table: &[u8; 64]) -> Portable {
        let indices: [u8; VECTOR_BYTES] = cast(self.0);
        Portable(cast(indices.map(|index| table[usize::from(index & 63)])))
    }

    /// Visits only the columns that have a live cell in or beside them.
    fn look_up_pair(rows: &[Portable; 4], tables: &PairTables) -> [Portable; 2] {
        let mut next = [Portable::ZERO; 2];
        for lane in 0..LANES {
            let rows = rows.each_ref().map(|row| row.0[lane]);
            let live = rows.iter().fold(0, |live, row| live | row);
            let mut columns = live | live << 1 | live >> 1;
            while columns != 0 {
                let x = columns.trailing_zeros();
                let [above, upper, lower, below] = rows.map(|row| (u128::from(row) << 1 >> x) as usize & 7);
                next[0].0[lane] |= u64::from(tables.upper[upper << 3 | lower] >> above & 1) << x;
                next[1].0[lane] |= u64::from(tables.lower[upper << 3 | lower] >> below & 1) << x;
                columns &= columns - 1;
            }
        }
        next
    }

    fn look_up(self, table: &[u8; 16]) -> Portable {
        let indices: [u8; VECTOR_BYTES] = cast(self.0);
        Portable(cast(indices.map(|index| table[usize::from(index & 15)])))
    }

    #[inline]
    fn nonzero_bytes(self) -> u64 {
        u64::from_le_bytes(self.0.map(|lane| nonzero_of_eight(&lane.to_ne_bytes())))
    }
}
