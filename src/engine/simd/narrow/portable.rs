//! Eight rows in plain Rust.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{EightRows, Narrow};
use crate::engine::simd::bits::{Bits, Lanes};

#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct PortableRows(EightRows);

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for PortableRows {
            type Output = PortableRows;

            #[inline(always)]
            fn $method(self, other: PortableRows) -> PortableRows {
                PortableRows(from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    )*};
}

operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Bits for PortableRows {
    #[inline(always)]
    fn splat(self, lane: u64) -> PortableRows {
        PortableRows([lane as u32; 8])
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> PortableRows {
        PortableRows(self.0.map(|row| row << bits))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> PortableRows {
        PortableRows(self.0.map(|row| row >> bits))
    }
}

impl Lanes for PortableRows {
    #[inline(always)]
    fn lanes_up(self) -> PortableRows {
        PortableRows(from_fn(|lane| self.0[(lane + 7) % 8]))
    }

    #[inline(always)]
    fn lanes_down(self) -> PortableRows {
        PortableRows(from_fn(|lane| self.0[(lane + 1) % 8]))
    }
}

impl Narrow for PortableRows {
    #[inline(always)]
    fn load(self, rows: &EightRows) -> PortableRows {
        PortableRows(*rows)
    }

    #[inline(always)]
    fn rows(self) -> EightRows {
        self.0
    }

    #[inline(always)]
    fn with_first(self, row: u32) -> PortableRows {
        PortableRows(from_fn(|lane| if lane == 0 { row } else { self.0[lane] }))
    }

    #[inline(always)]
    fn with_last(self, row: u32) -> PortableRows {
        PortableRows(from_fn(|lane| if lane == 7 { row } else { self.0[lane] }))
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u8 {
        self.0.iter().rfold(0, |lanes, &row| lanes << 1 | u8::from(row != 0))
    }
}
