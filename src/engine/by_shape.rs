//! The step of a rule that depends on where the neighbours are.

use super::by_total::{ByTotal, Life};
use super::shape_table::ShapeTable;
use super::simd::Vector;
use super::square::StepBits;
use crate::world::{Counts, TwoState};

/// With more exceptions to its nearest B/S rule, a rule runs faster on AVX2 as a table.
const MOST_EXCEPTIONS: usize = 12;

#[derive(Clone)]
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

impl StepBits for ByShape {
    #[inline(always)]
    fn step_rows<V: Vector>(&self, rows: &[V], next: &mut [V]) {
        match &self.nearly_total {
            Some(rule) if !V::HAS_GATES => rule.step_rows(rows, next),
            _ => self.table.step_rows(rows, next),
        }
    }
}

/// The nearest B/S rule, and the neighbourhoods that it gets wrong.
#[derive(Clone)]
struct NearlyTotal {
    /// `None` for Life, which has a faster step of its own.
    nearest: Option<ByTotal>,
    /// Each neighbourhood is three rows from the top, with the west cell in the highest of three bits.
    exceptions: Vec<[u8; 3]>,
}

impl NearlyTotal {
    fn new(rule: &TwoState) -> Option<NearlyTotal> {
        let mut votes = [[0; 9]; 2];
        for shape in 0..512 {
            let alive = usize::from(shape & TwoState::CENTRE != 0);
            let count = (shape & !TwoState::CENTRE).count_ones() as usize;
            votes[alive][count] += if rule.next(shape) { 1 } else { -1 };
        }
        let [birth, survival] = votes.map(|votes| (0..9).map(|count| u16::from(votes[count] > 0) << count).sum());
        let counts = Counts { birth, survival };
        let nearest = TwoState::from_counts(counts);
        let wrong = (0..512).filter(|&shape| rule.next(shape) != nearest.next(shape));
        let exceptions: Vec<_> =
            wrong.map(|shape| [shape >> 6, shape >> 3 & 7, shape & 7].map(|row| row as u8)).collect();
        let nearest = (nearest != TwoState::life()).then(|| ByTotal::new(counts));
        (exceptions.len() <= MOST_EXCEPTIONS).then_some(NearlyTotal { nearest, exceptions })
    }
}

impl StepBits for NearlyTotal {
    #[inline(always)]
    fn step_rows<V: Vector>(&self, rows: &[V], next: &mut [V]) {
        match &self.nearest {
            Some(nearest) => nearest.step_rows(rows, next),
            None => Life.step_rows(rows, next),
        }
        let pairs = rows.as_chunks().0;
        let mut triples = [[[rows[0].splat(0); 2]; 8]; 2];
        let [mut upper, mut lower] = triples.each_mut();
        sort_triples(pairs[0], upper);
        for (next, &pair) in next.as_chunks_mut::<2>().0.iter_mut().zip(&pairs[1..]) {
            sort_triples(pair, lower);
            let [mut first, mut second] = *next;
            for exception in &self.exceptions {
                let [top, middle, bottom] = exception.map(|row| usize::from(row % 8));
                first = first ^ (upper[top][0] & upper[middle][1] & lower[bottom][0]);
                second = second ^ (upper[top][1] & lower[middle][0] & lower[bottom][1]);
            }
            *next = [first, second];
            std::mem::swap(&mut upper, &mut lower);
        }
    }
}

/// Finds, for each way to fill three cells in a row, the cells of two rows that lie in the middle of it.
#[inline(always)]
fn sort_triples<V: Vector>(rows: [V; 2], triples: &mut [[V; 2]; 8]) {
    for (row, cells) in rows.into_iter().enumerate() {
        let west = cells.shift_up(1);
        let east = cells.shift_down(1);
        let ones = cells.splat(!0);
        let both = west & cells;
        let pairs = [(west | cells) ^ ones, cells ^ both, west ^ both, both];
        for index in 0..4 {
            triples[2 * index][row] = pairs[index] & (east ^ ones);
            triples[2 * index + 1][row] = pairs[index] & east;
        }
    }
}
