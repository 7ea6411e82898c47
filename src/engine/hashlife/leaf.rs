//! Leaves of 32x32 cells, and the kernel that runs a square of four.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use pulp::{Arch, Simd, WithSimd};

use super::table::{Record, mix};
use crate::world::{Bitmap, Generation, Rule};

/// Row y lies at `[y % 8][y / 8]`. So in the kernel's eight vectors of eight rows, the rows above and below
/// are in the same lanes of the next vectors.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(64))]
pub(super) struct Leaf([[u32; 4]; 8]);

// SAFETY: it is 128 bytes of whole numbers, with no padding.
unsafe impl Zeroable for Leaf {}
unsafe impl Pod for Leaf {}

impl Leaf {
    pub(super) fn from_rows(rows: &Bitmap) -> Leaf {
        Leaf(from_fn(|vector| from_fn(|lane| rows[vector + 8 * lane])))
    }

    pub(super) fn rows(&self) -> Bitmap {
        from_fn(|y| self.0[y % 8][y / 8])
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.words().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn words(&self) -> &[u64; 16] {
        bytemuck::cast_ref(self)
    }
}

impl Record for Leaf {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let words = self.words();
        let salt = |index: usize| (index as u64).wrapping_mul(0xa076_1d64_78bd_642f);
        (0..8).map(|index| mix(words[2 * index] ^ salt(index), words[2 * index + 1])).fold(0, u64::wrapping_add)
    }

    #[inline(always)]
    fn has_key_of(&self, other: &Leaf) -> bool {
        self.words().iter().zip(other.words()).fold(0, |any, (a, b)| any | a ^ b) == 0
    }
}

/// 64x64 cells, with row y at `[y % 8][y / 8]`.
type Square = [[u64; 8]; 8];

#[inline(always)]
fn square(leaves: [&Leaf; 4]) -> Square {
    let mut square = [[0; 8]; 8];
    for (vector, rows) in square.iter_mut().enumerate() {
        for (lane, row) in rows.iter_mut().enumerate() {
            let half = |side: usize| u64::from(leaves[lane / 4 * 2 + side].0[vector][lane % 4]);
            *row = half(0) | half(1) << 32;
        }
    }
    square
}

#[inline(always)]
fn middle(square: &Square) -> Leaf {
    Leaf(from_fn(|vector| from_fn(|lane| (square[vector][lane + 2] >> 16) as u32)))
}

/// The central half of four leaves.
pub(super) fn centre(leaves: [&Leaf; 4]) -> Leaf {
    middle(&square(leaves))
}

pub(super) struct Kernel {
    /// From an even generation and from an odd one.
    rules: [Rule; 2],
    is_life: bool,
    arch: Arch,
}

impl Kernel {
    pub(super) fn new(rule: &Rule, arch: Arch) -> Kernel {
        Kernel { rules: [0, 1].map(|start| rule.step_from(Generation(start))), is_life: *rule == Rule::life(), arch }
    }

    /// The central half of four leaves, at most 16 generations later.
    pub(super) fn run(&self, leaves: [&Leaf; 4], generations: u64, from_odd: bool) -> Leaf {
        self.arch.dispatch(Run { kernel: self, leaves, generations, from_odd })
    }
}

struct Run<'a> {
    kernel: &'a Kernel,
    leaves: [&'a Leaf; 4],
    generations: u64,
    from_odd: bool,
}

impl WithSimd for Run<'_> {
    type Output = Leaf;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Leaf {
        let mut cells = square(self.leaves);
        for generation in 0..self.generations as usize {
            cells = match self.kernel.is_life {
                true => life(&cells),
                false => by_table(&cells, &self.kernel.rules[(generation + usize::from(self.from_odd)) % 2]),
            };
        }
        middle(&cells)
    }
}

#[inline(always)]
fn life(cells: &Square) -> Square {
    let add = |a: u64, b: u64, c: u64| (a ^ b ^ c, a & b | c & (a ^ b));
    let cells: &[u64; 64] = bytemuck::cast_ref(cells);
    let (mut ones, mut twos, mut next) = ([0; 80], [0; 80], [0; 64]);
    for (index, &row) in cells.iter().enumerate() {
        (ones[index + 8], twos[index + 8]) = add(row << 1, row, row >> 1);
    }
    for sums in [&mut ones, &mut twos] {
        sums.copy_within(63..71, 0);
        sums.copy_within(9..17, 72);
    }
    for (index, next) in next.iter_mut().enumerate() {
        let (one, carry) = add(ones[index], ones[index + 8], ones[index + 16]);
        let (two, four) = add(twos[index], twos[index + 8], twos[index + 16]);
        *next = one & (two ^ carry) & !four | !one & cells[index] & !(two ^ carry) & (four ^ two);
    }
    bytemuck::cast(next)
}

fn by_table(cells: &Square, rule: &Rule) -> Square {
    let mut next = [[0; 8]; 8];
    for y in 1..63 {
        let rows = [y - 1, y, y + 1].map(|y| cells[y % 8][y / 8]);
        for x in (1..63).take_while(|_| rows != [0; 3]) {
            let three = |row: u64| ((row >> (x - 1)) as u16).reverse_bits() >> 13;
            next[y % 8][y / 8] |= u64::from(rule.next(three(rows[0]) << 6 | three(rows[1]) << 3 | three(rows[2]))) << x;
        }
    }
    next
}
