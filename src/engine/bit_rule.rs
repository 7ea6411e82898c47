//! The forms in which the bit kernels run a rule. A new two-state family gets its fast path here.

use super::by_shape::ByShape;
use super::by_total::{ByTotal, Life};
use crate::world::{Generation, Rule, TwoState};

/// A rule without B0, in the fastest form that can express it.
#[derive(Clone)]
pub(super) enum BitRule {
    Life(Life),
    ByTotal(ByTotal),
    ByShape(ByShape),
}

impl BitRule {
    /// The step of a two-state rule from one generation. The steps from all generations have the same form.
    pub(super) fn new(rule: &Rule, generation: Generation) -> BitRule {
        let table = rule.two_state().expect("only rules with two states reach the bit kernels");
        let step = table.step_from(generation);
        match step.counts() {
            Some(_) if *table == TwoState::life() => BitRule::Life(Life),
            Some(counts) => BitRule::ByTotal(ByTotal::new(counts)),
            None => BitRule::ByShape(ByShape::new(&step)),
        }
    }

    /// About how many nanoseconds a square takes with AVX-512.
    pub(super) fn work_per_generation(&self) -> u64 {
        match self {
            BitRule::Life(_) => 7,
            BitRule::ByTotal(_) => 20,
            BitRule::ByShape(_) => 40,
        }
    }
}
