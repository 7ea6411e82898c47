//! Keeping attempts at a proof to a share of the time that a run takes.

use std::time::{Duration, Instant};

use crate::world::World;

/// Each attempt looks further than the last.
pub(super) struct Pacer {
    share: f64,
    began: Instant,
    spent: Duration,
    /// In generations.
    reach: u64,
}

impl Pacer {
    pub(super) const SMALL_SHARE: f64 = 1.0 / 16.0;
    const FIRST_REACH: u64 = 32;
    /// Nobody notices this much.
    const FREE: Duration = Duration::from_millis(2);
    /// Roughly what the cheapest attempt costs.
    const NANOS_A_CELL: u128 = 1000;

    pub(super) fn new(share: f64) -> Pacer {
        Pacer { share, began: Instant::now(), spent: Duration::ZERO, reach: 0 }
    }

    /// Calls `prove` with the generations that it may look at, if there is time to spare.
    pub(super) fn attempt<T>(&mut self, world: &World, longest: u64, prove: impl FnOnce(u64) -> T) -> Option<T> {
        let credit = (Pacer::FREE + self.began.elapsed().mul_f64(self.share)).saturating_sub(self.spent);
        if credit.as_nanos() / Pacer::NANOS_A_CELL < world.pattern.population() {
            return None;
        }
        self.reach = (4 * self.reach).max(Pacer::FIRST_REACH).min(longest);
        let began = Instant::now();
        let proof = prove(self.reach);
        self.spent += began.elapsed();
        Some(proof)
    }
}
