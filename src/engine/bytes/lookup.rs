//! A rule as tables of sixteen bytes, which a vector looks up in one instruction.

use crate::engine::simd::Vector;
use crate::world::Rule;

pub(super) enum Lookup {
    ByCount(ByCount),
    ByShape(ByShape),
}

impl Lookup {
    pub(super) fn new(rule: &Rule) -> Lookup {
        let Some(counts) = rule.counts() else {
            let entry = |first: usize| (0..8).map(|low| u8::from(rule.next((first + low) as u16)) << low).sum();
            let table = |quarter: usize| std::array::from_fn(|middle| entry(quarter << 7 | middle << 3));
            return Lookup::ByShape(ByShape(std::array::from_fn(table)));
        };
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

/// Any rule. A neighbourhood's first two cells pick a table, the next four a byte and the last three a bit.
pub(super) struct ByShape([[u8; 16]; 4]);

impl NextState for ByShape {
    #[inline(always)]
    fn next<V: Vector>(&self, [nw, n, ne, w, centre, e, sw, s, se]: [V; 9]) -> V {
        const MASK: [u8; 16] = 0xff00u128.to_le_bytes();
        const BIT: [u8; 16] = 0x8040_2010_0804_0201u128.to_le_bytes();
        let middle = ne.shift_up(3) | w.shift_up(2) | centre.shift_up(1) | e;
        let (nw, n) = (nw.look_up(&MASK), n.look_up(&MASK));
        let without_nw = n.select(middle.look_up(&self.0[1]), middle.look_up(&self.0[0]));
        let with_nw = n.select(middle.look_up(&self.0[3]), middle.look_up(&self.0[2]));
        let bit = nw.select(with_nw, without_nw) & (sw.shift_up(2) | s.shift_up(1) | se).look_up(&BIT);
        // Adding 127 carries any single bit to the top of its byte.
        bit.plus(se.splat(u64::from_ne_bytes([127; 8]))).shift_down(7) & se.splat(u64::from_ne_bytes([1; 8]))
    }
}
