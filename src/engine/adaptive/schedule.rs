//! How much work each engine gets before the choice is made again.
//!
//! Work is counted, not timed, so the same calls make the same choices. Its unit is about a nanosecond.
//! A pace is work for each generation.

use super::stint::{Pace, Stint};

const FIRST_TURN: u64 = 200_000;
const SHORTEST_TRIAL: u64 = 1_000_000;
/// Beyond this, trials stay shorter than turns, so that endless chaos spends most of its time on tiles.
pub(super) const LONG_TRIAL: u64 = 250_000_000;
/// Of each turn of the tiles, one part in this many may be lost on trying HashLife.
const PARTS_OF_TURN: u64 = 8;
/// So may, in all, this share of the work that they still face, if the world is promising.
const SHARE_OF_REST: f64 = 0.25;
/// The part of that share that the least promising world gets.
const LEAST_EAGER: f64 = 0.125;
/// A sparse world is promising if it grows or has this far to go: HashLife then wins on most guns, ships and circuits.
const FAIR_WAY: f64 = 8192.0;
/// Over so many generations HashLife wins on nearly every pattern that is not chaos.
pub(super) const LONG_WAY: u64 = 1 << 15;
/// To move a leaf to HashLife and back, and to run it there for long enough to learn anything.
const TRIAL_PER_LEAF: u64 = 2000;

#[derive(Clone, Copy)]
pub(super) struct Schedule {
    /// What the engine at work has left before the next choice.
    pub(super) allowance: u64,
    /// The length of the tiles' next turn.
    turn: u64,
    /// The length of the last turn that they got while HashLife was ahead.
    courtesy: u64,
    /// How far HashLife may fall behind the tiles in its trial.
    stake: u64,
    /// All stakes so far.
    staked: u64,
    /// The generations that a call asked for when this schedule began.
    pub(super) span: u64,
    /// When last measured.
    pub(super) tiles_pace: Option<f64>,
    /// At the end of the tiles' last turn.
    leaves: Option<u64>,
}

impl Schedule {
    pub(super) fn new(span: u64) -> Schedule {
        Schedule {
            allowance: FIRST_TURN,
            turn: FIRST_TURN,
            courtesy: 0,
            stake: 0,
            staked: 0,
            span,
            tiles_pace: None,
            leaves: None,
        }
    }

    /// Whether what was measured still holds for a caller that asks for this many generations at a time.
    pub(super) fn suits(&self, span: u64) -> bool {
        span / 16 < self.span && self.span / 16 < span
    }

    /// Gives the tiles their next turn without a trial before it.
    pub(super) fn skip_trial(&mut self) {
        self.allowance = self.turn;
    }

    /// Gives the tiles their next turn. Returns the stake for a trial before it, if one can be afforded: the more
    /// there is to gain, the larger.
    pub(super) fn end_turn(&mut self, pace: f64, rest: Rest, leaves: u64) -> Option<u64> {
        let growth = self.growth(pace, leaves);
        let affordable =
            (self.turn / PARTS_OF_TURN).saturating_add(rest.stakes(pace, growth).saturating_sub(self.staked));
        let (shortest, longest) = (shortest_trial(leaves), self.longest_trial());
        (self.tiles_pace, self.leaves) = (Some(pace), Some(leaves));
        self.turn = self.turn.saturating_mul(2);
        (self.stake, self.allowance) = (0, self.turn);
        (affordable >= shortest).then(|| longest.clamp(shortest, affordable))
    }

    pub(super) fn next_turn_earns_trial(&self, leaves: u64) -> bool {
        self.turn / PARTS_OF_TURN >= shortest_trial(leaves)
    }

    /// Gives HashLife time to fill its cache before it is compared with the tiles.
    pub(super) fn begin_trial(&mut self, stake: u64) {
        (self.stake, self.allowance) = (stake, stake);
        (self.staked, self.turn) = (self.staked.saturating_add(stake), self.turn.max(stake));
    }

    /// A trial that is cut short must start again, so it gets all that a growing pattern has added to the `stakes`.
    fn raise_stake(&mut self, stakes: u64) {
        let raise = stakes.saturating_sub(self.staked).min(self.longest_trial().saturating_sub(self.stake));
        (self.stake, self.staked) = (self.stake + raise, self.staked + raise);
    }

    fn longest_trial(&self) -> u64 {
        LONG_TRIAL.max(self.turn / 2)
    }

    fn growth(&self, pace: f64, leaves: u64) -> Growth {
        let rise = |before: f64| (pace - before) / (self.turn as f64 / before.midpoint(pace)).max(64.0);
        Growth {
            pace: self.tiles_pace.filter(|&before| pace > 1.3 * before).map_or(0.0, rise),
            spreads: self.leaves.is_some_and(|before| leaves > before + before / 32),
        }
    }

    /// Whether HashLife is so near the tiles' pace that theirs is worth measuring afresh.
    pub(super) fn doubts(&self, stint: &Stint, pace: Pace) -> bool {
        let is_near = match self.tiles_pace {
            Some(tiles) => 2.0 * pace.least() > tiles,
            // They would beat less than this only with nearly all of them asleep.
            None => pace.least() > stint.leaves as f64,
        };
        is_near && stint.affords_probe()
    }

    /// Ends a turn of HashLife. Returns whether it goes on: for as long again as it has run if it keeps
    /// up, and else for what is left of its stake.
    pub(super) fn extends(&mut self, stint: &Stint, pace: Pace, rest: Rest) -> bool {
        // Part of its work lies in an unfinished step, and its cache is still filling.
        let more = match self.tiles_pace.filter(|&tiles| pace.least() >= 1.5 * tiles) {
            None => Some(stint.work.max(FIRST_TURN)),
            Some(tiles) => {
                self.raise_stake(rest.stakes(tiles, Growth::default()));
                let lost = (stint.work as f64 * (1.0 - tiles / pace.overall)) as u64;
                self.stake.checked_sub(lost).filter(|&left| left > self.stake / 4)
            }
        };
        self.allowance = more.unwrap_or(self.turn);
        more.is_some()
    }

    /// Gives the tiles a turn because HashLife has come too near an edge. While it is ahead these turns are
    /// short, but they grow until one is long enough for the tiles to see a world repeat.
    pub(super) fn interrupt(&mut self, pace: Pace) {
        if self.tiles_pace.is_none_or(|tiles| pace.overall < tiles) {
            self.courtesy += FIRST_TURN / 8;
            (self.turn, self.staked) = (self.courtesy, 0);
        }
        self.allowance = self.turn;
    }
}

fn shortest_trial(leaves: u64) -> u64 {
    (leaves * TRIAL_PER_LEAF).max(SHORTEST_TRIAL)
}

/// How the pattern has grown in a turn of the tiles.
#[derive(Clone, Copy, Default)]
struct Growth {
    /// The rise of the pace with each generation; nothing unless it has risen by much.
    pace: f64,
    /// Whether many tiles were added. Those behind a spacefiller sleep, so its pace hides that.
    spreads: bool,
}

/// What is left of a run.
#[derive(Clone, Copy)]
pub(super) struct Rest {
    pub(super) generations: u64,
    pub(super) is_crowded: bool,
}

impl Rest {
    /// What all trials together may lose, given the tiles' pace and its growth.
    fn stakes(self, pace: f64, growth: Growth) -> u64 {
        let generations = self.generations as f64;
        let eagerness = match (self.is_crowded, growth.pace > 0.0) {
            (true, false) if !growth.spreads => LEAST_EAGER,
            (true, _) => 3.0 * LEAST_EAGER,
            (false, false) => (generations / FAIR_WAY).clamp(LEAST_EAGER, 1.0),
            (false, true) => 1.0,
        };
        (generations * (pace + growth.pace * generations / 2.0) * SHARE_OF_REST * eagerness) as u64
    }
}
