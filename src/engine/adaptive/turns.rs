//! The running totals that the schedule's decisions are made from, in its unit of work.

use super::schedule::{self, FIRST_TURN, TilesReport};

/// Measurements hold for a caller that asks for up to this many times more or fewer generations at a time.
const SIMILAR_SPAN: u64 = 16;
/// What each turn of the tiles at an edge of the board adds to the one before.
const EDGE_TURN_STEP: u64 = FIRST_TURN / 8;

#[derive(Clone, Copy, Default)]
pub(super) struct Turns {
    /// What the engine at work has left before the next decision.
    pub(super) allowance: u64,
    /// The length of the tiles' next turn.
    pub(super) tiles_turn: u64,
    /// The length of the last turn that the tiles got only because the pattern was near an edge.
    edge_turn: u64,
    /// How far HashLife may fall behind the tiles in its present trial.
    pub(super) trial_budget: u64,
    spent_on_trials: u64,
    /// The generations that the caller asked for when these totals began.
    pub(super) span: u64,
    /// The tiles' pace when it was last measured.
    pub(super) tiles_pace: Option<f64>,
    /// The pattern's leaves at the end of the tiles' last turn.
    leaves: Option<u64>,
}

impl Turns {
    pub(super) fn new(span: u64) -> Turns {
        Turns { allowance: FIRST_TURN, tiles_turn: FIRST_TURN, span, ..Turns::default() }
    }

    /// Whether the totals still hold for a caller that asks for this many generations at a time.
    pub(super) fn suits(&self, span: u64) -> bool {
        span / SIMILAR_SPAN < self.span && self.span / SIMILAR_SPAN < span
    }

    pub(super) fn begin_tiles_turn(&mut self) {
        self.allowance = self.tiles_turn;
    }

    /// Begins a turn of the tiles that is twice as long. Returns the budget for a trial before it, if there is one.
    pub(super) fn end_tiles_turn(
        &mut self,
        pace: f64,
        leaves: u64,
        is_crowded: bool,
        generations_left: u64,
    ) -> Option<u64> {
        let Turns { tiles_turn: turn, tiles_pace: earlier_pace, spent_on_trials, .. } = *self;
        self.tiles_pace = Some(pace);
        self.tiles_turn = turn.saturating_mul(2);
        self.trial_budget = 0;
        self.begin_tiles_turn();
        schedule::trial_budget(TilesReport {
            turn,
            pace,
            earlier_pace,
            leaves,
            earlier_leaves: self.leaves.replace(leaves),
            is_crowded,
            generations_left,
            spent_on_trials,
        })
    }

    /// Gives HashLife time to fill its cache before it is compared with the tiles.
    pub(super) fn begin_trial(&mut self, budget: u64) {
        self.trial_budget = budget;
        self.allowance = budget;
        self.spent_on_trials = self.spent_on_trials.saturating_add(budget);
        self.tiles_turn = self.tiles_turn.max(budget);
    }

    /// Gives the tiles a turn because HashLife, at this pace, has come too near an edge. While HashLife is ahead these
    /// turns are short, but they grow until one is long enough for the tiles to see the world repeat.
    pub(super) fn begin_turn_at_edge(&mut self, hashlife_pace: f64) {
        if self.tiles_pace.is_none_or(|tiles| hashlife_pace < tiles) {
            self.edge_turn += EDGE_TURN_STEP;
            self.tiles_turn = self.edge_turn;
            self.spent_on_trials = 0;
        }
        self.begin_tiles_turn();
    }
}
