//! One cell's step from a generation to the next, as clauses from the rule's table of 512 neighbourhoods.
//!
//! Life takes 190 of them. Helper bits that count the neighbours take fewer, but batsat is slower with those.

use super::solvers::{Bit, Formula};
use crate::world::TwoState;

pub(super) struct RuleCases(Vec<Case>);

/// Every neighbourhood that agrees with `values` in the bits of `mask` has that next state.
#[derive(Clone, Copy)]
struct Case {
    mask: u16,
    values: u16,
    next: bool,
}

impl RuleCases {
    pub(super) fn new(table: &TwoState) -> RuleCases {
        RuleCases([cases(table, false), cases(table, true)].concat())
    }

    /// Requires that the middle one of nine cells, which are in reading order, becomes `next`.
    pub(super) fn require(&self, formula: &mut Formula, near: [Bit; 9], next: Bit) {
        let bits_where =
            |is_so: &dyn Fn(Bit) -> bool| near.iter().fold(0, |bits, &bit| bits << 1 | u16::from(is_so(bit)));
        let known = bits_where(&|bit| matches!(bit, Bit::Known(_)));
        let alive = bits_where(&|bit| bit == Bit::Known(true));
        for case in &self.0 {
            let is_ruled_out = (case.values ^ alive) & case.mask & known != 0;
            if !is_ruled_out && next != Bit::Known(case.next) {
                let places = (0..9).filter(|place| case.mask >> (8 - place) & 1 == 1);
                let differences = places.map(|place| near[place].is(case.values >> (8 - place) & 1 == 0));
                formula.require_any(differences.chain([next.is(case.next)]));
            }
        }
    }
}

/// Covers the neighbourhoods with that result by prime implicants, taking each time the one that covers most.
fn cases(table: &TwoState, next: bool) -> Vec<Case> {
    let holds = |mask: u16, values: u16| members(mask, values).all(|member| table.next(member) == next);
    let mut primes = Vec::new();
    for mask in 0..=TwoState::ALL_ALIVE {
        for values in members(!mask, 0).filter(|&values| holds(mask, values)) {
            let mut bits = (0..9).map(|place| 1 << place).filter(|bit| mask & bit != 0);
            if !bits.any(|bit| holds(mask, values ^ bit)) {
                primes.push(Case { mask, values, next });
            }
        }
    }
    let mut is_covered = [false; 512];
    let mut chosen = Vec::new();
    loop {
        let gain = |case: &&Case| members(case.mask, case.values).filter(|&n| !is_covered[usize::from(n)]).count();
        let Some(&best) = primes.iter().max_by_key(gain).filter(|best| gain(best) > 0) else { return chosen };
        for member in members(best.mask, best.values) {
            is_covered[usize::from(member)] = true;
        }
        chosen.push(best);
    }
}

/// The neighbourhoods that agree with `values` in the bits of `mask`.
fn members(mask: u16, values: u16) -> impl Iterator<Item = u16> {
    let free = !mask & TwoState::ALL_ALIVE;
    std::iter::successors(Some(free), move |&bits| Some(bits.checked_sub(1)? & free)).map(move |bits| bits | values)
}
