//! Keeping attempts at a proof to a share of the time that a run takes.

use std::time::{Duration, Instant};

use crate::world::World;

/// Allows attempts at one kind of proof a share of the elapsed time. Each attempt looks further ahead than the last.
pub(super) struct ProofBudget {
    share: f64,
    began: Instant,
    spent: Duration,
    /// The generations that the last attempt looked ahead.
    reach: u64,
}

impl ProofBudget {
    pub(super) const SMALL_SHARE: f64 = 1.0 / 16.0;
    const FIRST_REACH: u64 = 32;
    /// The time that attempts may take beyond their share, since nobody notices it.
    const FREE: Duration = Duration::from_millis(2);
    /// Roughly what the cheapest attempt costs.
    const NANOS_A_CELL: u128 = 1000;

    pub(super) fn new(share: f64) -> ProofBudget {
        ProofBudget { share, began: Instant::now(), spent: Duration::ZERO, reach: 0 }
    }

    /// Calls `prove` with the generations that it may look at, if there is time to spare.
    pub(super) fn attempt<T>(&mut self, world: &World, longest: u64, prove: impl FnOnce(u64) -> T) -> Option<T> {
        let credit = (ProofBudget::FREE + self.began.elapsed().mul_f64(self.share)).saturating_sub(self.spent);
        if credit.as_nanos() / ProofBudget::NANOS_A_CELL < world.pattern.population() {
            return None;
        }
        self.reach = (4 * self.reach).max(ProofBudget::FIRST_REACH).min(longest);
        let began = Instant::now();
        let proof = prove(self.reach);
        self.spent += began.elapsed();
        Some(proof)
    }
}
