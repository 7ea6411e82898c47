//! How much work each engine gets before the choice is made again.
//!
//! Work is counted, not timed, so the same calls make the same choices. Its unit is about a nanosecond.
//! A pace is work for each generation.

use crate::engine::hashlife::Work;
use crate::engine::square::BitRule;
use crate::engine::tree;
use crate::world::{Generation, World};

const FIRST_TURN: u64 = 200_000;
const SHORTEST_TRIAL: u64 = 1_000_000;
/// Beyond this, trials stay shorter than turns, so that endless chaos spends most of its time on tiles.
const LONG_TRIAL: u64 = 250_000_000;
/// Of each turn of the tiles, one part in this many may be lost on trying HashLife.
const PARTS_OF_TURN: u64 = 8;
/// So may, in all, at least this share of the work that they still face.
const SHARE_OF_REST: f64 = 1.0 / 32.0;
/// How many times that share, and how many times as long a trial, a promising world gets.
const MOST_EAGER: f64 = 8.0;
/// Over so many generations HashLife wins on nearly every pattern that is not chaos.
pub(super) const LONG_WAY: u64 = 1 << 15;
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
}

impl Schedule {
    pub(super) fn new(span: u64) -> Schedule {
        Schedule { allowance: FIRST_TURN, turn: FIRST_TURN, courtesy: 0, stake: 0, staked: 0, span, tiles_pace: None }
    }

    /// Whether what was measured still holds for a caller that asks for this many generations at a time.
    pub(super) fn suits(&self, span: u64) -> bool {
        span / 16 < self.span && self.span / 16 < span
    }

    /// Gives HashLife time to fill its cache before it is first compared with the tiles.
    pub(super) fn begin_with_trial(&mut self) {
        (self.stake, self.staked, self.allowance, self.turn) = (LONG_TRIAL, LONG_TRIAL, LONG_TRIAL, LONG_TRIAL);
    }

    /// Gives the tiles their next turn without a trial before it.
    pub(super) fn skip_trial(&mut self) {
        self.allowance = self.turn;
    }

    /// Ends a turn of the tiles. Returns whether HashLife gets a trial now, which is longer the more there is to gain.
    pub(super) fn grants_trial(&mut self, pace: f64, remaining: u64, leaves: u64) -> bool {
        // HashLife is likelier to win on a growing pattern or a long way, and a trial cut short must start again.
        let (growth, remaining) = (self.growth(pace), remaining as f64);
        let eagerness =
            if growth > 0.0 { MOST_EAGER } else { (MOST_EAGER * remaining / LONG_WAY as f64).clamp(1.0, MOST_EAGER) };
        let rest = remaining * (pace + growth * remaining / 2.0);
        let for_rest = (rest * SHARE_OF_REST * eagerness) as u64;
        let affordable = (self.turn / PARTS_OF_TURN).saturating_add(for_rest.saturating_sub(self.staked));
        let shortest = (leaves * TRIAL_PER_LEAF).max(SHORTEST_TRIAL);
        let longest = ((self.turn as f64 * 4.0 * eagerness) as u64).min(LONG_TRIAL.max(self.turn / 2));
        let granted = affordable >= shortest;
        self.stake = if granted { longest.clamp(shortest, affordable) } else { 0 };
        self.staked = self.staked.saturating_add(self.stake);
        self.tiles_pace = Some(pace);
        self.turn = self.turn.saturating_mul(2).max(self.stake);
        self.allowance = if granted { self.stake } else { self.turn };
        granted
    }

    /// By how much the pace has risen with each generation of the turn; nothing unless it has risen by much.
    fn growth(&self, pace: f64) -> f64 {
        let Some(before) = self.tiles_pace.filter(|&before| pace > 1.3 * before) else { return 0.0 };
        let generations = self.turn as f64 / before.midpoint(pace);
        (pace - before) / generations.max(64.0)
    }

    /// Whether HashLife is so near the tiles' pace that theirs is worth measuring afresh.
    pub(super) fn doubts(&self, stint: &Stint, pace: f64) -> bool {
        let is_near = match self.tiles_pace {
            Some(tiles) => stint.reviews > 0 && 2.0 * pace > tiles,
            // They would beat less than this only with nearly all of them asleep.
            None => pace > stint.leaves as f64,
        };
        is_near && stint.affords_probe()
    }

    /// Ends a turn of HashLife. Returns whether it goes on: for as long again as it has run if it keeps
    /// up, and else for what is left of its stake.
    pub(super) fn extends(&mut self, stint: &mut Stint, pace: f64) -> bool {
        // Part of its work lies in an unfinished step, and its cache is still filling.
        let more = match self.tiles_pace.filter(|&tiles| pace >= 1.25 * tiles) {
            None => Some(stint.work.max(FIRST_TURN)),
            Some(tiles) => {
                let lost = (stint.work as f64 * (1.0 - tiles / pace)) as u64;
                self.stake.checked_sub(lost).filter(|&left| left > self.stake / 4)
            }
        };
        self.allowance = more.unwrap_or(self.turn);
        stint.reviews += 1;
        more.is_some()
    }

    /// Gives the tiles a turn because HashLife has come too near an edge. While it is ahead these turns are
    /// short, but they grow until one is long enough for the tiles to see a world repeat.
    pub(super) fn interrupt(&mut self, pace: f64) {
        if self.tiles_pace.is_none_or(|tiles| pace < tiles) {
            self.courtesy += FIRST_TURN / 8;
            (self.turn, self.staked) = (self.courtesy, 0);
        }
        self.allowance = self.turn;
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
        let work_per_node = 130 + BitRule::new(&world.rule, world.generation).work_per_generation() * 6;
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
    pub(super) fn charge(&mut self, before: Work, after: Work) -> u64 {
        let work = (after.computed() - before.computed()) * self.work_per_node;
        self.work += work;
        work
    }

    pub(super) fn pace(&self, reached: Generation) -> f64 {
        self.work as f64 / reached.since(self.start) as f64
    }
}
