//! How much work each engine gets before the choice is made again.
//!
//! Work is counted, not timed, so the same calls make the same choices. Its unit is about a nanosecond.
//! A pace is work for each generation.

use crate::engine::hashlife::Work;
use crate::engine::square::BitRule;
use crate::engine::tree;
use crate::world::{Generation, World};

const FIRST_TURN: u64 = 200_000;
const SHORTEST_TRIAL: u64 = 500_000;
/// The share of a turn of the tiles that may be lost on trying HashLife.
const SHARE_OF_TURN: f64 = 1.0 / 8.0;
/// Likewise of the work that they still face, which is less sure, because patterns settle.
const SHARE_OF_REST: f64 = 1.0 / 32.0;
/// To move a leaf to HashLife and back, and to run it there for long enough to learn anything.
const TRIAL_PER_LEAF: u64 = 2000;
/// To load a leaf into tiles and step it until the settled ones sleep.
const PROBE_PER_LEAF: u128 = 400;

#[derive(Clone, Copy)]
pub(super) struct Schedule {
    /// What the engine at work has left before the next choice.
    pub(super) allowance: u64,
    /// The length of the tiles' next turn.
    turn: u64,
    /// The generations that a call asked for when this schedule began.
    pub(super) span: u64,
    /// When last measured.
    pub(super) tiles_pace: Option<f64>,
}

impl Schedule {
    pub(super) fn new(span: u64) -> Schedule {
        Schedule { allowance: FIRST_TURN, turn: FIRST_TURN, span, tiles_pace: None }
    }

    /// Whether what was measured still holds for a caller that asks for this many generations at a time.
    pub(super) fn suits(&self, span: u64) -> bool {
        span / 16 < self.span && self.span / 16 < span
    }

    /// Gives the tiles their next turn without a trial before it.
    pub(super) fn lose_trial(&mut self) {
        self.allowance = self.turn;
    }

    /// Ends a turn of the tiles. Returns whether HashLife gets a trial now, which is longer the more there is to gain.
    pub(super) fn grants_trial(&mut self, pace: f64, remaining: u64, leaves: u64) -> bool {
        let affordable = (self.turn as f64 * SHARE_OF_TURN + pace * remaining as f64 * SHARE_OF_REST) as u64;
        let shortest = (leaves * TRIAL_PER_LEAF).max(SHORTEST_TRIAL);
        let trial = Some(affordable.min(self.turn.max(shortest))).filter(|&trial| trial >= shortest);
        self.tiles_pace = Some(pace);
        self.turn = self.turn.saturating_mul(2).max(trial.unwrap_or(0));
        self.allowance = trial.unwrap_or(self.turn);
        trial.is_some()
    }

    /// Whether HashLife is so near the tiles' last pace that theirs is worth measuring again.
    pub(super) fn doubts(&self, stint: &Stint, pace: f64) -> bool {
        self.tiles_pace.is_none_or(|tiles| stint.reviews > 0 && 2.0 * pace > tiles)
    }

    /// Ends a turn of HashLife. Returns whether it goes on, for as long again as it has run.
    pub(super) fn extends(&mut self, stint: &mut Stint, pace: f64) -> bool {
        // Part of its work lies in an unfinished step, and its cache is still filling.
        let goes_on = self.tiles_pace.is_none_or(|tiles| pace < 1.5 * tiles);
        self.allowance = if goes_on { stint.work.max(FIRST_TURN) } else { self.turn };
        stint.reviews += 1;
        goes_on
    }

    /// Gives the tiles a turn that HashLife has not lost but had to leave. These grow only slowly, until one
    /// is long enough for the tiles to see a world repeat.
    pub(super) fn interrupt(&mut self) {
        self.allowance = self.turn;
        self.turn = self.turn / 2 + FIRST_TURN / 8;
    }
}

/// HashLife's time at work since it was last loaded.
#[derive(Clone, Copy)]
pub(super) struct Stint {
    start: Generation,
    /// The last generation in which the board is sure to act like the infinite plane.
    pub(super) limit: Generation,
    /// In the pattern, when last counted.
    pub(super) leaves: u128,
    work: u64,
    work_per_node: u64,
    reviews: u32,
}

impl Stint {
    pub(super) fn new(world: &World, limit: Generation) -> Stint {
        let work_per_node = 100 + BitRule::new(&world.rule, world.generation).work_per_generation() * 6;
        Stint {
            start: world.generation,
            limit,
            leaves: tree::leaf_count(&world.pattern),
            work: 0,
            work_per_node,
            reviews: 0,
        }
    }

    /// Forgets how it has gone so far.
    pub(super) fn restart(&mut self, start: Generation) {
        *self = Stint { start, work: 0, reviews: 0, ..*self };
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
    pub(super) fn charge(&mut self, before: Work, after: Work) -> u64 {
        let work = (after.computed() - before.computed()) * self.work_per_node;
        self.work += work;
        work
    }

    pub(super) fn pace(&self, reached: Generation) -> f64 {
        self.work as f64 / reached.since(self.start) as f64
    }
}
