//! The decisions of the adaptive engine, each a pure function of what has been measured.
//!
//! Work is counted, not timed, in a unit of about a nanosecond on one core. A pace is work for each generation.

/// The tiles' first turn. Most small patterns are done within it.
pub(super) const FIRST_TURN: u64 = 200_000;
/// Setting HashLife up costs about this much, so a shorter trial shows nothing.
const SHORTEST_TRIAL: u64 = 1_000_000;
/// Beyond this a trial stays shorter than a turn, so that endless chaos spends most of its time on tiles.
pub(super) const LONG_TRIAL: u64 = 250_000_000;
/// The work to move a leaf to HashLife and back, and to run it there for long enough to learn anything.
const TRIAL_PER_LEAF: u64 = 2000;
/// One part in this many of each turn may be lost on a trial, which bounds the loss whatever the pattern.
const PARTS_OF_TURN: u64 = 8;
/// All trials together may also lose a share of the work that the tiles still face. The share is large for a sparse
/// pattern, because HashLife wins on most guns, ships and circuits.
const SHARE_IF_SPARSE: f64 = 1.0 / 4.0;
/// The share is small for a crowded pattern, which is most often chaos.
const SHARE_IF_CROWDED: f64 = 1.0 / 32.0;
/// The share for a crowded pattern that grows, which may be a spacefiller.
const SHARE_IF_CROWDED_AND_GROWING: f64 = 3.0 / 32.0;
/// Over this many generations HashLife wins on nearly every pattern that is not chaos.
pub(super) const LONG_RUN: u64 = 1 << 15;
/// A pace that rises by more than this factor in one turn is growth, and not the flicker of a period.
const GROWTH: f64 = 1.3;
/// A pattern that gains one leaf in this many in a turn is growing. The tiles behind a spacefiller sleep, so its pace
/// rises only with its edge, half as fast.
const SPREAD: u64 = 32;
/// A rise is taken to be spread over at least this many generations, since a short turn would exaggerate it.
const SHORTEST_RISE: f64 = 64.0;
/// HashLife may be this much slower than the tiles, because its cache is still filling and a step is unfinished.
const TOLERATED_SLOWNESS: f64 = 1.5;
/// With less than one part in this many of its budget left, a trial that is behind will not catch up.
const PARTS_OF_BUDGET: u64 = 4;
/// HashLife's lead is safe at this factor, whatever has happened to the tiles' pace since it was measured.
const SAFE_LEAD: f64 = 2.0;

/// What is known at the end of a turn of the tiles.
#[derive(Clone, Copy)]
pub(super) struct TilesReport {
    /// The work of the turn.
    pub(super) turn: u64,
    pub(super) pace: f64,
    /// The pace at the end of the turn before.
    pub(super) earlier_pace: Option<f64>,
    pub(super) leaves: u64,
    pub(super) earlier_leaves: Option<u64>,
    pub(super) is_crowded: bool,
    pub(super) generations_left: u64,
    /// The budgets of all trials so far.
    pub(super) spent_on_trials: u64,
}

/// What is known at the end of a turn of HashLife.
#[derive(Clone, Copy)]
pub(super) struct HashLifeReport {
    /// The work since HashLife took the world.
    pub(super) work: u64,
    /// The pace over all that work.
    pub(super) pace: f64,
    /// The pace of the latest step. It is far lower once the cache has filled, but one costly step raises it.
    pub(super) recent_pace: f64,
    pub(super) leaves: u128,
    pub(super) tiles_pace: Option<f64>,
    /// How far HashLife may fall behind the tiles.
    pub(super) trial_budget: u64,
}

/// How far HashLife may fall behind in a trial now; `None` if no useful trial can be afforded.
pub(super) fn trial_budget(report: TilesReport) -> Option<u64> {
    let generations = report.generations_left as f64;
    let rise = rise_of_pace(report);
    let gains_leaves = report.earlier_leaves.is_some_and(|earlier| report.leaves > earlier + earlier / SPREAD);
    // A soup that burns down gains leaves at its edges too, but its pace does not rise with them.
    let least_rise = 1.0 + 0.5 / SPREAD as f64;
    let spreads = gains_leaves && report.earlier_pace.is_none_or(|earlier| report.pace > least_rise * earlier);
    let share = match (report.is_crowded, rise > 0.0 || spreads) {
        (false, _) => SHARE_IF_SPARSE,
        (true, true) => SHARE_IF_CROWDED_AND_GROWING,
        (true, false) => SHARE_IF_CROWDED,
    };
    let work_left = generations * (report.pace + rise * generations / 2.0);
    let unspent = ((work_left * share) as u64).saturating_sub(report.spent_on_trials);
    let affordable = unspent.saturating_add(report.turn / PARTS_OF_TURN);
    let shortest = (report.leaves * TRIAL_PER_LEAF).max(SHORTEST_TRIAL);
    (affordable >= shortest).then(|| LONG_TRIAL.max(report.turn / 2).clamp(shortest, affordable))
}

/// How much the tiles' pace rises with each generation; 0 unless the pattern clearly grows.
fn rise_of_pace(TilesReport { turn, pace, earlier_pace, .. }: TilesReport) -> f64 {
    let generations = |earlier: f64| (turn as f64 / earlier.midpoint(pace)).max(SHORTEST_RISE);
    earlier_pace
        .filter(|&earlier| pace > GROWTH * earlier)
        .map_or(0.0, |earlier| (pace - earlier) / generations(earlier))
}

/// Whether HashLife is so near the tiles' pace that theirs is worth measuring afresh.
pub(super) fn doubts_tiles_pace(report: HashLifeReport) -> bool {
    let best = report.pace.min(report.recent_pace);
    // Tiles that were never measured would beat one unit for each leaf only with nearly all of them asleep.
    report.tiles_pace.map_or(best > report.leaves as f64, |tiles| SAFE_LEAD * best > tiles)
}

/// HashLife's next turn: as long again as it has run if it keeps up, and else what is left of its trial's budget.
/// `None` hands the world back to the tiles.
pub(super) fn next_hashlife_turn(report: HashLifeReport) -> Option<u64> {
    let best = report.pace.min(report.recent_pace);
    let Some(tiles) = report.tiles_pace.filter(|&tiles| best >= TOLERATED_SLOWNESS * tiles) else {
        return Some(report.work.max(FIRST_TURN));
    };
    let lost = (report.work as f64 * (1.0 - tiles / report.pace)) as u64;
    report.trial_budget.checked_sub(lost).filter(|&left| left > report.trial_budget / PARTS_OF_BUDGET)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLION: u64 = 1_000_000;

    #[test]
    fn a_trial_gets_more_the_more_there_is_to_gain() {
        let sparse = TilesReport {
            turn: 0,
            pace: 1000.0,
            earlier_pace: Some(1000.0),
            leaves: 10,
            earlier_leaves: Some(10),
            is_crowded: false,
            generations_left: 64_000,
            spent_on_trials: 0,
        };
        for (case, report, expected) in [
            ("far to go", sparse, Some(16 * MILLION)),
            ("crowded", TilesReport { is_crowded: true, ..sparse }, Some(2 * MILLION)),
            (
                "a spacefiller",
                TilesReport { is_crowded: true, leaves: 12, earlier_pace: Some(910.0), ..sparse },
                Some(6 * MILLION),
            ),
            ("a soup that burns down", TilesReport { is_crowded: true, leaves: 12, ..sparse }, Some(2 * MILLION)),
            ("nearly done", TilesReport { generations_left: 100, ..sparse }, None),
            ("growing", TilesReport { generations_left: 1000, earlier_pace: Some(360.0), ..sparse }, Some(1_500_000)),
            ("too large to move", TilesReport { leaves: 10_000, ..sparse }, None),
            ("mostly spent", TilesReport { spent_on_trials: 13 * MILLION, ..sparse }, Some(3 * MILLION)),
            ("paid by the turn", TilesReport { generations_left: 0, turn: 40 * MILLION, ..sparse }, Some(5 * MILLION)),
            ("endless", TilesReport { generations_left: 1 << 50, ..sparse }, Some(LONG_TRIAL)),
        ] {
            assert_eq!(trial_budget(report), expected, "{case}");
        }
    }

    #[test]
    fn hashlife_goes_on_while_it_keeps_up_or_has_budget() {
        let behind = HashLifeReport {
            work: 8 * MILLION,
            pace: 400.0,
            recent_pace: 400.0,
            leaves: 10,
            tiles_pace: Some(100.0),
            trial_budget: 10 * MILLION,
        };
        for (case, report, turn, doubts) in [
            ("behind, with budget", behind, Some(4 * MILLION), true),
            ("behind, nearly spent", HashLifeReport { trial_budget: 7 * MILLION, ..behind }, None, true),
            ("a little slower", HashLifeReport { pace: 140.0, ..behind }, Some(8 * MILLION), true),
            ("far ahead of late", HashLifeReport { recent_pace: 10.0, ..behind }, Some(8 * MILLION), false),
            ("tiles not measured", HashLifeReport { tiles_pace: None, ..behind }, Some(8 * MILLION), true),
        ] {
            assert_eq!((next_hashlife_turn(report), doubts_tiles_pace(report)), (turn, doubts), "{case}");
        }
    }
}
