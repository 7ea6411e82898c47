//! Any two-state rule as tables that are small enough for a vector's byte shuffles.
//!
//! A neighbourhood is three triples: rows of three cells, with the west cell in the lowest bit. Two of them pick a byte
//! of a table, and the third picks a bit of that byte. Two cells above each other have two triples in common, so each
//! has a table of its own and they share one index.

use super::simd::{PairTables, Vector};
use super::square::StepBits;
use crate::world::TwoState;

#[derive(Clone)]
pub(super) struct ShapeTable(PairTables);

impl ShapeTable {
    pub(super) fn new(rule: &TwoState) -> ShapeTable {
        let in_reading_order = |triple: usize| (triple as u16).reverse_bits() >> 13;
        let mut tables = PairTables { upper: [0; 64], lower: [0; 64] };
        for triples in 0..512 {
            let [top, middle, bottom] = [triples >> 6, triples >> 3 & 7, triples & 7];
            let neighbourhood = in_reading_order(top) << 6 | in_reading_order(middle) << 3 | in_reading_order(bottom);
            let lives = u8::from(rule.next(neighbourhood));
            tables.upper[middle << 3 | bottom] |= lives << top;
            tables.lower[top << 3 | middle] |= lives << bottom;
        }
        ShapeTable(tables)
    }

    /// 1 in each byte whose cell lives, and 0 in the others. A triple is the low three bits of a byte.
    #[inline(always)]
    pub(super) fn living_bytes<V: Vector>(&self, [top, middle, bottom]: [V; 3]) -> V {
        let index = middle | top.shift_up(3);
        top.splat(0).mark_where(0, index.look_up_wide(&self.0.lower), bottom)
    }
}

impl StepBits for ShapeTable {
    #[inline(always)]
    fn step_rows<V: Vector>(&self, rows: &[V], next: &mut [V]) {
        for (pair, next) in next.as_chunks_mut().0.iter_mut().enumerate() {
            let rows = rows[2 * pair..].first_chunk().expect("there is a row above and below those to step");
            *next = V::look_up_pair(rows, &self.0);
        }
    }
}
