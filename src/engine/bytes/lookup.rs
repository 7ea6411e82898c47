//! A rule as tables of sixteen bytes, which a vector looks up in one instruction.

use crate::engine::shape_table::ShapeTable;
use crate::engine::simd::Vector;
use crate::world::{Generation, Rule};

pub(super) enum Lookup {
    ByCount(ByCount),
    ByShape(ShapeTable),
}

impl Lookup {
    pub(super) fn new(rule: &Rule, generation: Generation) -> Lookup {
        let rule = &rule.step_from(generation);
        let Some(counts) = rule.counts() else { return Lookup::ByShape(ShapeTable::new(rule)) };
        let table = |allowed: u16| std::array::from_fn(|count| (allowed >> count & 1) as u8);
        Lookup::ByCount(ByCount { birth: table(counts.birth), survival: table(counts.survival) })
    }
}

pub(super) trait NextState {
    /// The next states of a vector of cells, from their neighbourhoods in reading order. Each byte is 0 or 1.
    fn next<V: Vector>(&self, cells: [V; 9]) -> V;
}

/// A B/S rule, by the number of neighbours.
pub(super) struct ByCount {
    birth: [u8; 16],
    survival: [u8; 16],
}

impl NextState for ByCount {
    #[inline(always)]
    fn next<V: Vector>(&self, [nw, n, ne, w, centre, e, sw, s, se]: [V; 9]) -> V {
        let count = nw.plus(n).plus(ne).plus(w).plus(e.plus(sw).plus(s).plus(se));
        centre.select(count.look_up(&self.survival), count.look_up(&self.birth))
    }
}

impl NextState for ShapeTable {
    #[inline(always)]
    fn next<V: Vector>(&self, [nw, n, ne, w, centre, e, sw, s, se]: [V; 9]) -> V {
        self.mark_living(centre.splat(0), 0, [triple(nw, n, ne), triple(w, centre, e), triple(sw, s, se)])
    }
}

#[inline(always)]
fn triple<V: Vector>(west: V, middle: V, east: V) -> V {
    west | middle.shift_up(1) | east.shift_up(2)
}
