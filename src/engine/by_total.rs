//! The step of a B/S rule, which adds up the neighbours bit by bit.

use super::simd::{Bits, Lanes, Vector};
use super::square::{Square, StepBits};
use crate::world::Counts;

/// A rule that needs only a cell and the number of live cells among all nine.
pub(super) trait Totalistic: Copy {
    fn next<V: Bits>(&self, cells: V, total: Total<V>) -> V;

    /// Steps an even number of vectors that take the rows in turn, as those of a [`Square`] do.
    #[inline(always)]
    fn step_ring<V: Lanes, const N: usize>(&self, mut ring: [V; N]) -> [V; N] {
        let first = row_sums(ring[0]);
        let last = row_sums(ring[N - 1]);
        let mut above = (last.0.lanes_up(), last.1.lanes_up());
        let mut upper = first;
        for pair in 0..N / 2 {
            let index = 2 * pair;
            let is_last = pair == N / 2 - 1;
            let lower = if is_last { last } else { row_sums(ring[index + 1]) };
            ring[index] = self.next(ring[index], Total::of(above, upper, lower));
            let below = if is_last { (first.0.lanes_down(), first.1.lanes_down()) } else { row_sums(ring[index + 2]) };
            ring[index + 1] = self.next(ring[index + 1], Total::of(below, upper, lower));
            above = lower;
            upper = below;
        }
        ring
    }
}

impl<R: Totalistic> StepBits for R {
    /// Goes down two rows at a time, which share part of their sums.
    #[inline(always)]
    fn step_rows<V: Vector>(&self, rows: &[V], next: &mut [V]) {
        // A copy cannot change with the stores below, so the compiler takes its terms out of the loop.
        let rule = *self;
        for part in 0..V::PARTS {
            let mut cells = rows[1].part(part);
            let mut above = row_sums(rows[0].part(part));
            let mut upper = row_sums(cells);
            for (next, [second, third]) in next.as_chunks_mut::<2>().0.iter_mut().zip(rows[2..].as_chunks().0) {
                let second = second.part(part);
                let third = third.part(part);
                let lower = row_sums(second);
                next[0].set_part(part, rule.next(cells, Total::of(above, upper, lower)));
                let below = row_sums(third);
                next[1].set_part(part, rule.next(second, Total::of(below, upper, lower)));
                above = lower;
                upper = below;
                cells = third;
            }
        }
    }

    #[inline(always)]
    fn step<V: Vector>(&self, square: Square<V>) -> Square<V> {
        self.step_ring(square)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Life;

impl Totalistic for Life {
    /// A cell lives if the total is 3, or 4 with itself alive.
    #[inline(always)]
    fn next<V: Bits>(&self, cells: V, Total { one, two, other_two, four }: Total<V>) -> V {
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
#[derive(Clone, Copy)]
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
    fn among<V: Bits>(self, choices: &[V; 8]) -> V {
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
    fn next<V: Bits>(&self, cells: V, Total { one, two, other_two, four }: Total<V>) -> V {
        let both = cells & one;
        let choices = [one.splat(0), cells, one, cells ^ one, both, both ^ cells, both ^ one, cells | one];
        let has_two = two ^ other_two;
        let carry = two & other_two;
        let [always, if_two, if_four, if_six, if_eight] = &self.0;
        // Without B0, the first term is never inverted.
        let low = choices[usize::from(always.parts % 8)] ^ (has_two & if_two.among(&choices));
        let high = if_four.among(&choices) ^ (has_two & if_six.among(&choices));
        low ^ ((four ^ carry) & high) ^ (four & carry & if_eight.among(&choices))
    }
}

/// The low and the high bit of a sum of three bits.
#[inline(always)]
fn add<V: Bits>([a, b, c]: [V; 3]) -> (V, V) {
    (a.gate::<0b1001_0110>(b, c), a.gate::<0b1110_1000>(b, c))
}

/// Each cell added to its left and right neighbours.
#[inline(always)]
fn row_sums<V: Bits>(cells: V) -> (V, V) {
    add([cells.shift_up(1), cells.shift_down(1), cells])
}

/// The number of live cells among all nine, as bits that count what their names say.
pub(super) struct Total<V> {
    one: V,
    two: V,
    other_two: V,
    four: V,
}

impl<V: Bits> Total<V> {
    /// From the sums of three rows, in any order.
    #[inline(always)]
    fn of(a: (V, V), b: (V, V), c: (V, V)) -> Total<V> {
        let (one, two) = add([a.0, b.0, c.0]);
        let (other_two, four) = add([a.1, b.1, c.1]);
        Total { one, two, other_two, four }
    }
}
