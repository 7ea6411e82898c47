//! The lookup of two rows of cells with AVX2, whose shuffles reach only 16 bytes of a table.
//!
//! Four bits of the index go through the shuffles, and the other two choose among four results. Those two are read
//! straight from the upper row, so no byte ever holds the whole index.

use std::array::from_fn;

use bytemuck::cast;

use super::bits::Bits;
use super::vector::PairTables;
use super::x86::Avx2Part;

/// The next generation of the middle two of four rows.
#[inline(always)]
pub(super) fn look_up(rows: [Avx2Part; 4], tables: &PairTables) -> [Avx2Part; 2] {
    // Written out, because the shifts are only fast with constant counts.
    let mut next = [rows[0].splat(0); 2];
    next = push_cells(push_cells(next, rows, tables, 0), rows, tables, 1);
    next = push_cells(push_cells(next, rows, tables, 2), rows, tables, 3);
    next = push_cells(push_cells(next, rows, tables, 4), rows, tables, 5);
    push_cells(push_cells(next, rows, tables, 6), rows, tables, 7)
}

/// Looks up the cell at this bit of every byte, and pushes it into the top of the same byte of `next`.
#[inline(always)]
fn push_cells(next: [Avx2Part; 2], rows: [Avx2Part; 4], tables: &PairTables, bit: i32) -> [Avx2Part; 2] {
    let [above, upper, lower, below] = rows;
    let index = Index {
        low_four: lower.bit_moved(bit - 1, 0).masked(7) | upper.bit_moved(bit - 1, 3).masked(8),
        upper_cell: upper.bit_moved(bit, 7),
        upper_east: upper.bit_moved(bit + 1, 7),
    };
    [
        next[0].pushed(index.entries(&tables.upper), above.bit_of_triple(bit)),
        next[1].pushed(index.entries(&tables.lower), below.bit_of_triple(bit)),
    ]
}

/// An index of six bits. The last two fields hold theirs at the top of each byte.
struct Index {
    low_four: Avx2Part,
    upper_cell: Avx2Part,
    upper_east: Avx2Part,
}

impl Index {
    #[inline(always)]
    fn entries(&self, table: &[u8; 64]) -> Avx2Part {
        let quarters = table.as_chunks().0;
        let low = self.low_four;
        let early = self.upper_cell.blend(low.look_up(&quarters[1]), low.look_up(&quarters[0]));
        let late = self.upper_cell.blend(low.look_up(&quarters[3]), low.look_up(&quarters[2]));
        self.upper_east.blend(late, early)
    }
}

impl Avx2Part {
    #[inline(always)]
    fn masked(self, byte: u8) -> Avx2Part {
        self & self.splat(u64::from_ne_bytes([byte; 8]))
    }

    #[inline(always)]
    pub(super) fn look_up(self, table: &[u8; 16]) -> Avx2Part {
        let table = self.0.avx2._mm256_broadcastsi128_si256(cast(*table));
        Avx2Part(self.0, self.0.avx2._mm256_shuffle_epi8(table, self.1))
    }

    /// Takes each byte from `ones` where this has its top bit set, and from `zeros` elsewhere.
    #[inline(always)]
    pub(super) fn blend(self, ones: Avx2Part, zeros: Avx2Part) -> Avx2Part {
        Avx2Part(self.0, self.0.avx2._mm256_blendv_epi8(zeros.1, ones.1, self.1))
    }

    /// Sets in each byte the one bit that the triple around `bit` names. Four cells hold the triples of two bits.
    #[inline(always)]
    fn bit_of_triple(self, bit: i32) -> Avx2Part {
        let four_cells = self.bit_moved(bit - bit % 2 - 1, 0).masked(15);
        four_cells.look_up(&from_fn(|cells| 1 << (cells >> (bit % 2) & 7)))
    }

    /// Shifts each byte down, and sets its top bit if the entry has the chosen bit. An average with 255 does both.
    #[inline(always)]
    fn pushed(self, entries: Avx2Part, chosen_bits: Avx2Part) -> Avx2Part {
        let lives = self.0.avx2._mm256_cmpeq_epi8((entries & chosen_bits).1, chosen_bits.1);
        Avx2Part(self.0, self.0.avx2._mm256_avg_epu8(self.1, lives))
    }
}
