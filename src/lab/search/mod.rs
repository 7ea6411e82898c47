//! Running many random soups and counting what they leave.

mod catagolue;
mod lifespan;
mod plan;
mod report;
mod soup;
mod soup_run;
mod switch_engine;
mod totals;

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

pub(crate) use catagolue::CatagolueSymmetry;
pub(super) use plan::BadPlan;
pub(crate) use plan::{SearchPlan, Soups};
pub(crate) use report::SearchReport;
pub(super) use soup::settle_cells;
pub(crate) use totals::{FoundObject, LongLived, SoupSource, Totals};

use self::report::Tally;
use super::objects::OrbitCache;
use crate::engine::{LiveCell, SmallEngine, StateCell};
use crate::progress::Progress;
use crate::world::{Cell, Generation};

const PUBLISH_EVERY: Duration = Duration::from_millis(200);

/// Runs the rest of the plan's soups on at most that many threads, or on every core, reporting how many are done.
/// After a cancel the result is that of a plan with fewer soups, and another call can go on from it.
/// A rule in which most of the first soups explode ends the search after those.
pub(crate) fn search(
    so_far: SearchReport,
    threads: Option<NonZeroUsize>,
    progress: &Progress,
    mut publish: impl FnMut(&SearchReport),
) -> Result<SearchReport, BadPlan> {
    let plan = so_far.plan.clone();
    let next_soup = AtomicU64::new(so_far.totals.soups);
    plan.check()?;
    let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let shared = &Shared { plan, progress, next_soup, tally: Mutex::new(Tally::new(so_far)) };
    let (working, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        for working in std::iter::repeat_n(working, threads.map_or(cores, |threads| threads.min(cores)).get()) {
            scope.spawn(move || {
                // Cells without a state are smaller, which makes a search faster.
                if shared.plan.rule.has_states() {
                    shared.work::<StateCell>()
                } else {
                    shared.work::<Cell>()
                }
                drop(working);
            });
        }
        while finished.recv_timeout(PUBLISH_EVERY) == Err(RecvTimeoutError::Timeout) {
            let report = shared.tally().report.clone();
            publish(&report);
        }
    });
    Ok(shared.tally().report.clone())
}

struct Shared<'a> {
    plan: SearchPlan,
    progress: &'a Progress,
    next_soup: AtomicU64,
    tally: Mutex<Tally>,
}

impl Shared<'_> {
    fn work<C: LiveCell>(&self) {
        let mut orbits = OrbitCache::<C>::new(SmallEngine::new(self.plan.rule, Generation::ZERO, self.progress));
        let mut record = None;
        let soups = std::iter::repeat_with(|| self.next_soup.fetch_add(1, Relaxed));
        for index in soups.take_while(|&index| index < self.plan.soups) {
            let result = soup::run_soup(&self.plan, index, record, &mut orbits);
            if self.progress.is_cancelled() {
                return;
            }
            let mut tally = self.tally();
            tally.enter(index, result);
            self.progress.report(tally.report.totals.soups);
            record = tally.record();
            if tally.report.is_explosive() {
                return;
            }
        }
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
