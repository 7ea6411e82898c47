//! How long the next step should be, and what the last ones have cost.

/// A twig's reach.
const FIRST_STEP: u64 = 16;

/// The steps since a load. Work is counted in computed nodes.
#[derive(Default)]
pub(super) struct Gait {
    generations: u64,
    /// The work for each generation in the last finished step.
    last_pace: Option<f64>,
    /// The work on the step in hand.
    unfinished: u64,
}

impl Gait {
    pub(super) fn note_work(&mut self, work: u64) {
        self.unfinished += work;
    }

    pub(super) fn finish(&mut self, generations: u64) {
        self.generations += generations;
        self.last_pace = Some(std::mem::take(&mut self.unfinished) as f64 / generations as f64);
    }

    /// Every step walks the whole tree, so few are best; but generations should keep coming, and a cancel loses the
    /// step in hand. So each is about as long as all before it. Their cost has no say, because a replay has to take
    /// the same steps to find them in the cache.
    pub(super) fn next_step(&self) -> u64 {
        1 << self.generations.max(FIRST_STEP).ilog2()
    }

    /// The work for each generation in the last step, or in the one in hand if that has already cost more.
    pub(super) fn pace(&self) -> Option<f64> {
        self.last_pace.map(|last| last.max(self.unfinished as f64 / self.next_step() as f64))
    }
}
