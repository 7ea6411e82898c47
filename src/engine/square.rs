//! A square of 64 x 64 cells, one bit each, in eight vectors, and the step of a B/S rule on it.
//!
//! A lane is a row, with the leftmost cell in the lowest bit. Vector n holds the rows n, n + 8, n + 16
//! and so on, so that the rows above and below a vector are simply the vectors before and after it.
//! With AVX-512 the whole square stays in registers from one generation to the next. Each generation
//! spoils one more ring of cells at its border.

use super::simd::{LANES, Vector};
use crate::world::Counts;

pub(super) type Square<V> = [V; LANES];

/// Turns eight vectors of eight consecutive rows into a square, and a square back into those.
#[inline(always)]
pub(super) fn transposed<V: Vector>(mut vectors: [V; LANES]) -> [V; LANES] {
    for _ in 0..LANES.ilog2() {
        let before = vectors;
        for pair in 0..LANES / 2 {
            [vectors[2 * pair], vectors[2 * pair + 1]] = before[pair].zip(before[pair + LANES / 2]);
        }
    }
    vectors
}

pub(super) trait StepSquare {
    fn step<V: Vector>(&self, square: Square<V>) -> Square<V>;
}

/// A rule that needs only a cell and the number of live cells among all nine.
trait Totalistic {
    fn next<V: Vector>(&self, cells: V, total: Total<V>) -> V;
}

impl<R: Totalistic> StepSquare for R {
    /// Goes down two vectors at a time, which share part of their sums. Few sums are held at once, to spare registers.
    #[inline(always)]
    fn step<V: Vector>(&self, mut square: Square<V>) -> Square<V> {
        let (first, last) = (row_sums(square[0]), row_sums(square[LANES - 1]));
        let (mut above, mut upper) = ((last.0.lanes_up(), last.1.lanes_up()), first);
        for pair in 0..LANES / 2 {
            let (index, is_last) = (2 * pair, pair == LANES / 2 - 1);
            let lower = if is_last { last } else { row_sums(square[index + 1]) };
            square[index] = self.next(square[index], Total::of(above, upper, lower));
            let below =
                if is_last { (first.0.lanes_down(), first.1.lanes_down()) } else { row_sums(square[index + 2]) };
            square[index + 1] = self.next(square[index + 1], Total::of(below, upper, lower));
            (above, upper) = (lower, below);
        }
        square
    }
}

pub(super) struct Life;

impl Totalistic for Life {
    /// A cell lives if the total is 3, or 4 with itself alive.
    #[inline(always)]
    fn next<V: Vector>(&self, cells: V, Total { one, two, other_two, four }: Total<V>) -> V {
        if V::HAS_GATES {
            // A search of all circuits found these three gates.
            let just_one = two.gate::<0b0001_0110>(other_two, four);
            let three_or_not_four = one.gate::<0b0010_0110>(four, just_one);
            one.gate::<0b1010_0100>(cells, three_or_not_four)
        } else {
            let two_to_five = four ^ (two | other_two);
            let two_or_five = one ^ two ^ other_two;
            two_to_five & (two_or_five ^ one.splat(!0)) & (one | cells)
        }
    }
}

/// A B/S rule as an exclusive or of five terms. The first always counts, and the others if the total has
/// its bit for 2, its bit for 4, both of those, and its bit for 8.
pub(super) struct ByTotal([Term; 5]);

/// A function of the cell and the total's lowest bit.
#[derive(Clone, Copy)]
struct Term {
    /// All ones if the result is inverted.
    flip: u64,
    /// A bit for each part of an exclusive or: the cell, the lowest bit, and both at once.
    parts: u8,
}

impl Term {
    /// From its results as bits: for a dead and a live cell at an even total, then at an odd one.
    fn new(results: u16) -> Term {
        let [dead, live, odd_dead, odd_live] = [0, 1, 2, 3].map(|bit| (results >> bit & 1) as u8);
        let parts = (dead ^ live) | (dead ^ odd_dead) << 1 | (dead ^ live ^ odd_dead ^ odd_live) << 2;
        Term { flip: u64::from(dead) * !0, parts }
    }

    #[inline(always)]
    fn among<V: Vector>(self, choices: &[V; 8]) -> V {
        choices[usize::from(self.parts % 8)] ^ choices[0].splat(self.flip)
    }
}

impl ByTotal {
    pub(super) fn new(Counts { birth, survival }: Counts) -> ByTotal {
        let results = |total: u16| (birth >> total & 1) | (survival << 1 >> total & 1) << 1;
        let [zero, two, four, six, eight] = [0, 2, 4, 6, 8].map(|even| results(even) | results(even + 1) << 2);
        ByTotal([zero, zero ^ two, zero ^ four, zero ^ two ^ four ^ six, zero ^ eight].map(Term::new))
    }
}

impl Totalistic for ByTotal {
    /// Working out all that a term can be, and picking from memory, takes fewer instructions than five terms would.
    #[inline(always)]
    fn next<V: Vector>(&self, cells: V, Total { one, two, other_two, four }: Total<V>) -> V {
        let both = cells & one;
        let choices = [one.splat(0), cells, one, cells ^ one, both, both ^ cells, both ^ one, cells | one];
        let (has_two, carry) = (two ^ other_two, two & other_two);
        let [always, if_two, if_four, if_six, if_eight] = &self.0;
        let low = always.among(&choices) ^ (has_two & if_two.among(&choices));
        let high = if_four.among(&choices) ^ (has_two & if_six.among(&choices));
        low ^ ((four ^ carry) & high) ^ (four & carry & if_eight.among(&choices))
    }
}

/// The low and the high bit of a sum of three bits.
#[inline(always)]
fn add<V: Vector>([a, b, c]: [V; 3]) -> (V, V) {
    (a.gate::<0b1001_0110>(b, c), a.gate::<0b1110_1000>(b, c))
}

/// Each cell added to its left and right neighbours.
#[inline(always)]
fn row_sums<V: Vector>(cells: V) -> (V, V) {
    add([cells.shift_up(1), cells.shift_down(1), cells])
}

/// The number of live cells among all nine, as bits that count what their names say.
struct Total<V> {
    one: V,
    two: V,
    other_two: V,
    four: V,
}

impl<V: Vector> Total<V> {
    /// From the sums of three rows, in any order.
    #[inline(always)]
    fn of(a: (V, V), b: (V, V), c: (V, V)) -> Total<V> {
        let ((one, two), (other_two, four)) = (add([a.0, b.0, c.0]), add([a.1, b.1, c.1]));
        Total { one, two, other_two, four }
    }
}
