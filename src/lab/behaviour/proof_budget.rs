//! Keeping attempts at a proof to a share of the work that a run takes.

use crate::progress::Progress;
use crate::world::World;

/// Allows attempts at one kind of proof a part of all the work so far. Each attempt looks further ahead than the last.
pub(super) struct ProofBudget {
    /// The attempts get one part in this many.
    parts: u64,
    /// The handle that counts all the work of the run.
    progress: Progress,
    spent: u64,
    /// The generations that the last attempt looked ahead.
    reach: u64,
}

impl ProofBudget {
    /// The parts for a proof that seldom succeeds.
    pub(super) const MANY_PARTS: u64 = 16;
    const FIRST_REACH: u64 = 32;
    /// The work that attempts may take beyond their part, since nobody notices two milliseconds.
    const FREE: u64 = 2_000_000;
    /// Roughly what the cheapest attempt costs.
    const WORK_PER_CELL: u64 = 1000;

    pub(super) fn new(parts: u64, progress: &Progress) -> ProofBudget {
        ProofBudget { parts, progress: progress.clone(), spent: 0, reach: 0 }
    }

    /// Calls `prove` with the generations that it may look at, if there is work to spare.
    pub(super) fn attempt<T>(&mut self, world: &World, longest: u64, prove: impl FnOnce(u64) -> T) -> Option<T> {
        let before = self.progress.work_spent();
        let credit = (ProofBudget::FREE + before / self.parts).saturating_sub(self.spent);
        if u128::from(credit / ProofBudget::WORK_PER_CELL) < world.pattern.population() {
            return None;
        }
        self.reach = (4 * self.reach).max(ProofBudget::FIRST_REACH).min(longest);
        let proof = prove(self.reach);
        self.spent += self.progress.work_spent() - before;
        Some(proof)
    }
}
