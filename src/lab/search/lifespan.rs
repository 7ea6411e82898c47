//! Finding the generation at which a soup settled, which its proof comes some time after.

use std::collections::VecDeque;

use super::soup_run::{STEP, SoupRun};
use crate::engine::LiveCell;
use crate::lab::bisect::first_holding;
use crate::lab::objects::{Ash, OrbitCache};

/// The last few copies of a soup's run, so that finding its lifespan need not run it again from the start.
pub(super) struct RunCopies<C> {
    /// The latest first.
    copies: VecDeque<SoupRun<C>>,
    next_at: u64,
}

impl<C: LiveCell> RunCopies<C> {
    const KEPT: usize = 3;
    /// A copy costs as much as a few generations. Most proofs come less than this after the soup has settled.
    const SHORTEST_INTERVAL: u64 = 16 * STEP;

    /// No copy is made of a soup that is too young to beat the lifespan `record`.
    pub(super) fn new(record: u64) -> RunCopies<C> {
        RunCopies { copies: VecDeque::new(), next_at: record.saturating_sub(Self::SHORTEST_INTERVAL).max(STEP) }
    }

    pub(super) fn offer(&mut self, run: &SoupRun<C>) {
        if run.age() >= self.next_at {
            self.next_at = run.age() + Self::SHORTEST_INTERVAL.max(run.age() / 32);
            self.copies.truncate(Self::KEPT - 1);
            self.copies.push_front(run.without_limit());
        }
    }
}

/// A soup that has been proven to settle.
pub(super) struct ProvenSoup<C> {
    pub(super) ash: Ash<C>,
    /// The soup's age at the proof, from which the ash's ages count.
    pub(super) proven_at: u64,
    pub(super) copies: RunCopies<C>,
}

impl<C: LiveCell> ProvenSoup<C> {
    /// The first generation from which the soup of these cells is what its ash predicts, or `least` if that is later.
    /// `None` after a cancel.
    pub(super) fn lifespan(&self, cells: &[C], least: u64, orbits: &mut OrbitCache<C>) -> Option<u64> {
        let unsettled = self.copies.copies.iter().find(|&copy| !self.is_ash(&mut copy.clone())).cloned();
        let start = unsettled.unwrap_or_else(|| SoupRun::new(orbits.engine.start(cells).with_step_limit(u64::MAX)));
        let undisturbed = self.ash.undisturbed_since(self.ash_age(least.max(start.age())), &orbits.engine)?;
        let earliest = self.proven_at - undisturbed.unsigned_abs();
        let mut unsettled_later = |run: &SoupRun<C>, generations: u64| {
            let mut later = run.clone();
            later.advance(generations, orbits).ok_or(Cancelled)?;
            Ok::<_, Cancelled>((!self.is_ash(&mut later)).then_some(later))
        };
        let Some(unsettled) = unsettled_later(&start, earliest - start.age()).ok()? else { return Some(earliest) };
        Some(earliest + first_holding(unsettled, self.proven_at - earliest, unsettled_later).ok()?)
    }

    /// The ash's age when the soup has this one.
    pub(super) fn ash_age(&self, age: u64) -> i64 {
        age as i64 - self.proven_at as i64
    }

    fn is_ash(&self, run: &mut SoupRun<C>) -> bool {
        let age = self.ash_age(run.age());
        let whole = run.whole();
        whole.population() == self.ash.population_at(age) && whole.cells() == self.ash.cells_at(age)
    }
}

struct Cancelled;
