//! The two solvers. Nothing outside this module knows their types.
//!
//! batsat solves any formula, and suits parents, still lifes and counts of cells. rlifesrc is a search made for
//! Life-like rules, and is much faster on most oscillators and ships.

mod lifesrc;
mod sat;

pub(super) use lifesrc::{FirstGuess, LifesrcRule, LifesrcSearch};
pub(super) use sat::{Bit, Formula};

use crate::progress::Progress;

/// What a solver may spend on one turn.
#[derive(Clone)]
pub(super) struct SolverBudget {
    /// The unit is one conflict of batsat's, or as many of rlifesrc's steps as take about as long.
    pub(super) work: u64,
    pub(super) memory: usize,
    /// Another seed leads batsat another way.
    pub(super) seed: u64,
    pub(super) progress: Progress,
}

/// Why a solver has no further solution to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NoSolution {
    /// There is none.
    Exhausted,
    /// The work was spent, or the search was cancelled.
    Unfinished,
    OutOfMemory,
}

/// The work that it takes to run a proposal and reject it.
const WORK_PER_SOLUTION: u64 = 4;
