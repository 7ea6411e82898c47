//! Running many random soups and counting what they leave.

mod plan;
mod report;
mod soup;

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

pub(super) use plan::BadPlan;
pub(crate) use plan::{SearchPlan, Symmetry};
pub(crate) use report::{Find, LongLived, SearchReport};

use self::report::Ledger;
use super::dish::Medium;
use super::objects::Catalogue;
use crate::progress::Progress;
use crate::world::Generation;

const PUBLISH_EVERY: Duration = Duration::from_millis(200);

/// Runs the rest of the plan's soups on at most that many threads, or on every core, reporting how many are done.
/// After a cancel the result is that of a plan with fewer soups, and another call can go on from it.
pub(crate) fn search(
    so_far: SearchReport,
    threads: Option<NonZeroUsize>,
    progress: &Progress,
    mut publish: impl FnMut(&SearchReport),
) -> Result<SearchReport, BadPlan> {
    let (plan, next_soup) = (so_far.plan, AtomicU64::new(so_far.soups));
    plan.check()?;
    let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let shared = &Shared { plan, progress, next_soup, ledger: Mutex::new(Ledger::new(so_far)) };
    let (working, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        for working in std::iter::repeat_n(working, threads.map_or(cores, |threads| threads.min(cores)).get()) {
            scope.spawn(move || {
                shared.work();
                drop(working);
            });
        }
        while finished.recv_timeout(PUBLISH_EVERY) == Err(RecvTimeoutError::Timeout) {
            let report = shared.ledger().report();
            publish(&report);
        }
    });
    Ok(shared.ledger().report())
}

struct Shared<'a> {
    plan: SearchPlan,
    progress: &'a Progress,
    next_soup: AtomicU64,
    ledger: Mutex<Ledger>,
}

impl Shared<'_> {
    fn work(&self) {
        let mut catalogue = Catalogue::new(Medium::new(self.plan.rule, Generation::ZERO, self.progress));
        let mut record = None;
        let soups = std::iter::repeat_with(|| self.next_soup.fetch_add(1, Relaxed));
        for index in soups.take_while(|&index| index < self.plan.soups) {
            let harvest = soup::harvest(&self.plan, index, record, &mut catalogue);
            if self.progress.is_cancelled() {
                return;
            }
            let mut ledger = self.ledger();
            ledger.enter(index, harvest);
            self.progress.report(ledger.soups());
            record = ledger.record();
        }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
