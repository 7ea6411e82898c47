//! A square of 64 x 64 cells, one bit each, in eight vectors, and every rule's step on it.
//!
//! A lane is a row, with the leftmost cell in the lowest bit. Vector n holds the rows n, n + 8, n + 16
//! and so on, so that the rows above and below a vector are simply the vectors before and after it.
//! With AVX-512 the whole square stays in registers from one generation to the next. Each generation
//! spoils one more ring of cells at its border.

use super::shape_table::ShapeTable;
use super::simd::{LANES, Vector};
use crate::world::{Counts, Generation, Rule};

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

/// A rule without B0, in the fastest form that can express it.
pub(super) enum BitRule {
    Life(Life),
    ByTotal(ByTotal),
    ByShape(ShapeTable),
}

impl BitRule {
    /// The step of a rule from one generation. The steps from all generations have the same form.
    pub(super) fn new(rule: &Rule, generation: Generation) -> BitRule {
        let step = rule.step_from(generation);
        match step.counts() {
            Some(_) if *rule == Rule::life() => BitRule::Life(Life),
            Some(counts) => BitRule::ByTotal(ByTotal::new(counts)),
            None => BitRule::ByShape(ShapeTable::new(&step)),
        }
    }

    /// About how many nanoseconds a square takes.
    pub(super) fn work_per_generation(&self) -> u64 {
        match self {
            BitRule::Life(_) => 7,
            BitRule::ByTotal(_) => 20,
            BitRule::ByShape(_) => 40,
        }
    }
}

pub(super) trait StepSquare {
    fn step<V: Vector>(&self, square: Square<V>) -> Square<V>;
}

pub(super) struct Life;

impl StepSquare for Life {
    /// A cell lives if the total is 3, or 4 with itself alive. A search of all circuits found these three gates.
    #[inline(always)]
    fn step<V: Vector>(&self, mut square: Square<V>) -> Square<V> {
        let sums = RowSums::of(&square);
        for (index, cells) in square.iter_mut().enumerate() {
            let Total { one, two, other_two, four } = sums.total(index);
            let just_one = two.gate::<0b0001_0110>(other_two, four);
            let three_or_not_four = one.gate::<0b0010_0110>(four, just_one);
            *cells = one.gate::<0b1010_0100>(*cells, three_or_not_four);
        }
        square
    }
}

/// A B/S rule: for each total, the next state of a dead and of a live cell, in every bit.
pub(super) struct ByTotal([[u64; 2]; 10]);

impl ByTotal {
    fn new(Counts { birth, survival }: Counts) -> ByTotal {
        ByTotal(std::array::from_fn(|total| [birth, survival << 1].map(|set| u64::from(set >> total & 1) * !0)))
    }

    /// The next state if the total is `even` plus `one`.
    #[inline(always)]
    fn given<V: Vector>(&self, even: usize, one: V, cells: V) -> V {
        let ([dead, live], [odd_dead, odd_live]) = (self.0[even], self.0[even + 1]);
        let if_odd = cells.select(one.splat(odd_live), one.splat(odd_dead));
        one.select(if_odd, cells.select(one.splat(live), one.splat(dead)))
    }
}

impl StepSquare for ByTotal {
    #[inline(always)]
    fn step<V: Vector>(&self, mut square: Square<V>) -> Square<V> {
        let sums = RowSums::of(&square);
        for (index, cells) in square.iter_mut().enumerate() {
            let Total { one, two, other_two, four } = sums.total(index);
            let middle = self.given(4, one, *cells);
            let no_two = four.select(middle, self.given(0, one, *cells));
            let one_two = four.select(self.given(6, one, *cells), self.given(2, one, *cells));
            let both_twos = four.select(self.given(8, one, *cells), middle);
            *cells = (two ^ other_two).select(one_two, two.select(both_twos, no_two));
        }
        square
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

/// The low and the high bit of a sum of three bits.
#[inline(always)]
fn add<V: Vector>([a, b, c]: [V; 3]) -> (V, V) {
    (a.gate::<0b1001_0110>(b, c), a.gate::<0b1110_1000>(b, c))
}

/// Each cell added to its left and right neighbours.
struct RowSums<V> {
    ones: Square<V>,
    twos: Square<V>,
}

/// The number of live cells among all nine, as bits that count what their names say.
struct Total<V> {
    one: V,
    two: V,
    other_two: V,
    four: V,
}

impl<V: Vector> RowSums<V> {
    #[inline(always)]
    fn of(square: &Square<V>) -> RowSums<V> {
        let mut sums = RowSums { ones: *square, twos: *square };
        for (index, &cells) in square.iter().enumerate() {
            (sums.ones[index], sums.twos[index]) = add([cells.shift_up(1), cells.shift_down(1), cells]);
        }
        sums
    }

    #[inline(always)]
    fn total(&self, index: usize) -> Total<V> {
        let ((one, two), (other_two, four)) = (add(column(&self.ones, index)), add(column(&self.twos, index)));
        Total { one, two, other_two, four }
    }
}
