//! Counting live cells inside a formula.

use super::solvers::{Bit, Formula};

/// How many of some bits are true: the bit at index n says that more than n are. It may end before the highest count.
pub(super) struct Sum(Vec<Bit>);

impl Sum {
    /// The sum of any number of bits, up to `highest`.
    pub(super) fn of(formula: &mut Formula, bits: &[Bit], highest: usize) -> Sum {
        if bits.len() <= 1 || formula.check_allowance().is_err() {
            return Sum(bits.iter().copied().take(1).collect());
        }
        let (first, second) = bits.split_at(bits.len() / 2);
        let first = Sum::of(formula, first, highest);
        let second = Sum::of(formula, second, highest);
        first.plus(&second, formula, highest)
    }

    pub(super) fn at_least(&self, count: usize) -> Bit {
        count.checked_sub(1).map_or(Bit::Known(true), |index| self.0.get(index).copied().unwrap_or(Bit::Known(false)))
    }

    fn plus(&self, other: &Sum, formula: &mut Formula, highest: usize) -> Sum {
        let both = || self.0.iter().chain(&other.0);
        let certain = both().filter(|&&bit| bit == Bit::Known(true)).count();
        let possible = both().filter(|&&bit| bit != Bit::Known(false)).count();
        let bit = |index| if index < certain { Bit::Known(true) } else { formula.unknown() };
        let sum = Sum((0..possible.min(highest)).map(bit).collect());
        for own in 0..=self.0.len() {
            for others in (0..=other.0.len()).take_while(|others| own + others <= highest) {
                formula.require_any([!self.at_least(own), !other.at_least(others), sum.at_least(own + others)]);
                if own + others < highest {
                    let more = sum.at_least(own + others + 1);
                    formula.require_any([self.at_least(own + 1), other.at_least(others + 1), !more]);
                }
            }
        }
        sum
    }
}
