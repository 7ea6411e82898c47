//! The step of a square in a rule that depends on where the neighbours are.

use super::shape_table::ShapeTable;
use super::simd::{LANES, Vector};
use super::square::{ByTotal, Square, StepSquare};
use crate::world::{Counts, TwoState};

/// With more exceptions to its nearest B/S rule, a rule runs faster on AVX2 as a table.
const MOST_EXCEPTIONS: usize = 20;
/// The cell itself, among the nine bits of a neighbourhood.
const CENTRE: u16 = 1 << 4;

pub(super) struct ByShape {
    table: ShapeTable,
    /// The faster form without AVX-512, if the rule has it.
    nearly_total: Option<NearlyTotal>,
}

impl ByShape {
    pub(super) fn new(rule: &TwoState) -> ByShape {
        ByShape { table: ShapeTable::new(rule), nearly_total: NearlyTotal::new(rule) }
    }
}

impl StepSquare for ByShape {
    #[inline(always)]
    fn step<V: Vector>(&self, square: Square<V>) -> Square<V> {
        match &self.nearly_total {
            Some(rule) if !V::HAS_GATES => rule.step(square),
            _ => self.table.step(square),
        }
    }
}

/// The nearest B/S rule, and the neighbourhoods that it gets wrong.
struct NearlyTotal {
    nearest: ByTotal,
    /// Each neighbourhood is three rows from the top, with the west cell in the highest of three bits.
    exceptions: Vec<[usize; 3]>,
}

impl NearlyTotal {
    fn new(rule: &TwoState) -> Option<NearlyTotal> {
        let class = |shape: u16| (usize::from(shape & CENTRE != 0), (shape & !CENTRE).count_ones() as usize);
        let mut votes = [[0; 9]; 2];
        for shape in 0..512 {
            let (alive, count) = class(shape);
            votes[alive][count] += if rule.next(shape) { 1 } else { -1 };
        }
        let [birth, survival] = votes.map(|votes| (0..9).map(|count| u16::from(votes[count] > 0) << count).sum());
        let counts = Counts { birth, survival };
        let nearest = TwoState::from_counts(counts);
        let wrong = (0..512).filter(|&shape| rule.next(shape) != nearest.next(shape));
        let exceptions: Vec<_> = wrong.map(|shape| [shape >> 6, shape >> 3 & 7, shape & 7].map(usize::from)).collect();
        (exceptions.len() <= MOST_EXCEPTIONS).then(|| NearlyTotal { nearest: ByTotal::new(counts), exceptions })
    }
}

impl StepSquare for NearlyTotal {
    #[inline(always)]
    fn step<V: Vector>(&self, square: Square<V>) -> Square<V> {
        let mut next = self.nearest.step(square);
        let zero = square[0].splat(0);
        let (mut above, mut own, mut below) = (&mut [zero; 8], &mut [zero; 8], &mut [zero; 8]);
        sort_triples(square[LANES - 1].lanes_up(), above);
        sort_triples(square[0], own);
        for (index, cells) in next.iter_mut().enumerate() {
            sort_triples(if index == LANES - 1 { square[0].lanes_down() } else { square[index + 1] }, below);
            let mut wrong = zero;
            for &[top, middle, bottom] in &self.exceptions {
                wrong = wrong | (above[top % 8] & own[middle % 8] & below[bottom % 8]);
            }
            *cells = *cells ^ wrong;
            (above, own, below) = (own, below, above);
        }
        next
    }
}

/// Finds, for each way to fill three cells in a row, the cells that lie in the middle of it.
#[inline(always)]
fn sort_triples<V: Vector>(cells: V, triples: &mut [V; 8]) {
    let (west, east, ones) = (cells.shift_up(1), cells.shift_down(1), cells.splat(!0));
    let both = west & cells;
    let pairs = [(west | cells) ^ ones, cells ^ both, west ^ both, both];
    for index in 0..4 {
        triples[2 * index] = pairs[index] & (east ^ ones);
        triples[2 * index + 1] = pairs[index] & east;
    }
}

impl StepSquare for ShapeTable {
    /// Looks up one cell of every byte at a time.
    #[inline(always)]
    fn step<V: Vector>(&self, square: Square<V>) -> Square<V> {
        let (mut next, mut triples) = ([square[0].splat(0); LANES], square);
        for bit in 0..8u32 {
            // Brings the cell's west neighbour to the lowest bit of the byte.
            for (index, cells) in square.iter().enumerate() {
                triples[index] = if bit == 0 { cells.shift_up(1) } else { cells.shift_down(bit - 1) };
            }
            for (index, cells) in next.iter_mut().enumerate() {
                *cells = self.mark_living(*cells, bit, column(&triples, index));
            }
        }
        next
    }
}

/// The rows above one vector of the square, its own, and those below.
#[inline(always)]
fn column<V: Vector>(square: &Square<V>, index: usize) -> [V; 3] {
    let above = if index == 0 { square[LANES - 1].lanes_up() } else { square[index - 1] };
    let below = if index == LANES - 1 { square[0].lanes_down() } else { square[index + 1] };
    [above, square[index], below]
}
