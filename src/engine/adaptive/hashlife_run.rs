//! What HashLife has cost since it took the world, in the schedule's unit of work.

use super::schedule::HashLifeReport;
use super::turns::Turns;
use crate::engine::tree;
use crate::world::{Generation, World};

/// The work to load a leaf into tiles and step it until the settled ones sleep.
const PROBE_PER_LEAF: u128 = 400;
/// Measuring the tiles may cost one part in this many of HashLife's work.
const PARTS_FOR_PROBE: u128 = 8;
/// The work of the snapshot that finds a new limit. Counting it makes even cached steps add up to a turn of the tiles.
const WORK_PER_LIMIT: u64 = 20_000;
/// With fewer nodes HashLife would finish no step.
const FEWEST_NODES: u64 = 1000;

#[derive(Clone, Copy)]
pub(super) struct HashLifeRun {
    start: Generation,
    /// The last generation in which the board is sure to act like the infinite plane.
    pub(super) limit: Generation,
    /// The pattern's leaves, when they were last counted.
    pub(super) leaves: u128,
    work: u64,
    work_per_node: u64,
}

impl HashLifeRun {
    pub(super) fn new(world: &World, limit: Generation, work_per_node: u64) -> HashLifeRun {
        HashLifeRun { start: world.generation, limit, leaves: tree::leaf_count(&world.pattern), work: 0, work_per_node }
    }

    /// Forgets the work so far.
    pub(super) fn restart(&mut self, start: Generation) {
        *self = HashLifeRun { start, work: 0, ..*self };
    }

    pub(super) fn move_limit(&mut self, limit: Generation) {
        self.limit = limit;
        self.work += WORK_PER_LIMIT;
    }

    /// Whether measuring the tiles would cost little beside this run.
    pub(super) fn affords_probe(&self) -> bool {
        self.leaves.saturating_mul(PARTS_FOR_PROBE * PROBE_PER_LEAF) <= self.work.into()
    }

    /// How many nodes HashLife may compute for this much work.
    pub(super) fn nodes_for(&self, work: u64) -> u64 {
        (work / self.work_per_node).max(FEWEST_NODES)
    }

    /// Records and returns the work of computing this many nodes.
    pub(super) fn charge(&mut self, nodes: u64) -> u64 {
        self.work += nodes * self.work_per_node;
        nodes * self.work_per_node
    }

    pub(super) fn pace(&self, reached: Generation) -> f64 {
        self.work as f64 / reached.since(self.start) as f64
    }

    /// `recent_nodes` is how many nodes HashLife computed for each generation of its latest step.
    pub(super) fn report(&self, reached: Generation, recent_nodes: Option<f64>, turns: &Turns) -> HashLifeReport {
        let pace = self.pace(reached);
        let Turns { tiles_pace, trial_budget, .. } = *turns;
        let recent_pace = recent_nodes.map_or(pace, |nodes| nodes * self.work_per_node as f64);
        HashLifeReport { work: self.work, pace, recent_pace, leaves: self.leaves, tiles_pace, trial_budget }
    }
}
