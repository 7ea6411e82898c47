//! How the bit kernels lay out cells, and what they ask of a rule.
//!
//! A lane holds a row of 64 cells, with the leftmost in the lowest bit. The rows above and below a vector are the
//! vectors before and after it, so the lanes never mix. Each generation spoils one more cell at each end of a row.

use super::simd::{LANES, Vector};

/// 64 x 64 cells. Vector n holds the rows n, n + 8, n + 16 and so on. With AVX-512 the whole square stays in
/// registers from one generation to the next.
pub(super) type Square<V> = [V; LANES];

pub(super) trait StepBits {
    /// Writes the next generation of all rows but the first and the last. Their number is even.
    fn step_rows<V: Vector>(&self, rows: &[V], next: &mut [V]);

    /// The next generation, which is wrong in the top and the bottom row too.
    #[inline(always)]
    fn step<V: Vector>(&self, mut square: Square<V>) -> Square<V> {
        let [a, b, c, d, e, f, g, h] = square;
        self.step_rows(&[h.lanes_up(), a, b, c, d, e, f, g, h, a.lanes_down()], &mut square);
        square
    }
}
