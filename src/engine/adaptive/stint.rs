//! What HashLife has cost since it took the world, in the schedule's unit of work.

use crate::engine::bit_rule::BitRule;
use crate::engine::tree;
use crate::world::{Generation, World};

/// To load a leaf into tiles and step it until the settled ones sleep.
const PROBE_PER_LEAF: u128 = 400;

/// HashLife's time at work since it was last loaded.
#[derive(Clone, Copy)]
pub(super) struct Stint {
    start: Generation,
    /// The last generation in which the board is sure to act like the infinite plane.
    pub(super) limit: Generation,
    /// In the pattern, when last counted.
    pub(super) leaves: u128,
    pub(super) work: u64,
    work_per_node: u64,
}

impl Stint {
    pub(super) fn new(world: &World, limit: Generation) -> Stint {
        let work_per_node = 130 + BitRule::new(&world.rule, world.generation).work_per_generation() * 6;
        Stint { start: world.generation, limit, leaves: tree::leaf_count(&world.pattern), work: 0, work_per_node }
    }

    /// Forgets how it has gone so far.
    pub(super) fn restart(&mut self, start: Generation) {
        *self = Stint { start, work: 0, ..*self };
    }

    pub(super) fn move_limit(&mut self, limit: Generation) {
        /// For the snapshot that found it, so that even cached steps add up to a turn for the tiles.
        const WORK: u64 = 20_000;
        (self.limit, self.work) = (limit, self.work + WORK);
    }

    /// Whether measuring the tiles would cost little beside this stint.
    pub(super) fn affords_probe(&self) -> bool {
        self.leaves.saturating_mul(8 * PROBE_PER_LEAF) <= self.work.into()
    }

    /// An allowance as a budget for HashLife, large enough for it to get somewhere.
    pub(super) fn budget(&self, allowance: u64) -> u64 {
        (allowance / self.work_per_node).max(1000)
    }

    /// Records and returns the work between two readings of HashLife's counters.
    pub(super) fn charge(&mut self, before: u64, after: u64) -> u64 {
        let work = (after - before) * self.work_per_node;
        self.work += work;
        work
    }

    /// `recent_nodes` is how many it has computed for each generation of late.
    pub(super) fn pace(&self, reached: Generation, recent_nodes: Option<f64>) -> Pace {
        let overall = self.work as f64 / reached.since(self.start) as f64;
        Pace { overall, recent: recent_nodes.map_or(overall, |nodes| nodes * self.work_per_node as f64) }
    }
}

/// HashLife's pace in a stint.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub(super) overall: f64,
    /// Far lower once the cache has filled, but a single costly step raises it.
    recent: f64,
}

impl Pace {
    pub(super) fn least(self) -> f64 {
        self.overall.min(self.recent)
    }
}
