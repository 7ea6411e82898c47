//! How long the next step should be, and what the last ones have cost.

/// The first step is as long as the leaf kernel goes in one call.
const FIRST_STEP: u64 = 16;

/// Chooses step sizes from the steps taken since a load. Work is counted in computed nodes.
#[derive(Default)]
pub(super) struct StepSizer {
    generations: u64,
    /// The work for each generation in the last finished step.
    last_cost: Option<f64>,
    /// The work spent so far on the unfinished step.
    unfinished: u64,
}

impl StepSizer {
    pub(super) fn note_work(&mut self, work: u64) {
        self.unfinished += work;
    }

    pub(super) fn finish(&mut self, generations: u64) {
        self.generations += generations;
        self.last_cost = Some(std::mem::take(&mut self.unfinished) as f64 / generations as f64);
    }

    /// Each step is about as long as all before it. Few steps are best, because each walks the whole tree, but a cancel
    /// loses the unfinished one and progress should show. The size ignores what steps have cost, because a replay has
    /// to take the same steps to find them in the cache.
    pub(super) fn next_step(&self) -> u64 {
        1 << self.generations.max(FIRST_STEP).ilog2()
    }

    /// The work for each generation in the last step, or in the unfinished one if that has already cost more.
    pub(super) fn recent_cost(&self) -> Option<f64> {
        self.last_cost.map(|last| last.max(self.unfinished as f64 / self.next_step() as f64))
    }
}
