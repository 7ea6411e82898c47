//! How long Identify may take, since its limit on generations does not bound the cost of proofs that fail.

use std::sync::OnceLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::progress::Progress;

/// A pattern that passes this population is probably exploding, and gets less time.
const MANY_CELLS: u128 = 50_000;

#[derive(Clone, Copy)]
pub(super) struct TimeLimit {
    in_all: Duration,
    once_large: Duration,
}

impl TimeLimit {
    #[cfg(test)]
    pub(super) const NONE: TimeLimit = TimeLimit { in_all: Duration::MAX, once_large: Duration::MAX };

    /// The usual times, lengthened by the factor if that is above 1.
    pub(super) fn scaled(factor: f64) -> TimeLimit {
        let seconds = |seconds: f64| Duration::from_secs_f64(seconds * factor.max(1.0));
        TimeLimit { in_all: seconds(45.0), once_large: seconds(8.0) }
    }

    /// Runs the job with a progress of its own, which follows `outer` and is also cancelled when the time is up.
    /// The job's second argument takes note of its pattern's population.
    pub(super) fn enforce<T>(self, outer: &Progress, job: impl FnOnce(&Progress, &dyn Fn(u128)) -> T) -> T {
        let (inner, began, large_since) = (&outer.for_a_part(), Instant::now(), &OnceLock::<Instant>::new());
        let is_up =
            || began.elapsed() > self.in_all || large_since.get().is_some_and(|at| at.elapsed() > self.once_large);
        std::thread::scope(|scope| {
            let (_running, finished) = mpsc::channel::<()>();
            scope.spawn(move || {
                let (mut furthest, mut is_running) = (0, true);
                while is_running {
                    if is_up() {
                        inner.cancel();
                    }
                    is_running = finished.recv_timeout(Duration::from_millis(5)) == Err(RecvTimeoutError::Timeout);
                    furthest = inner.done().max(furthest);
                    outer.report(furthest);
                }
            });
            job(inner, &|population| _ = (population > MANY_CELLS).then(|| large_since.get_or_init(Instant::now)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn await_cancel(progress: &Progress) {
        while !progress.is_cancelled() {
            std::thread::yield_now();
        }
    }

    #[test]
    fn time_runs_out_for_a_small_pattern_too() {
        let outer = Progress::default();
        let time = TimeLimit { in_all: Duration::ZERO, ..TimeLimit::NONE };
        time.enforce(&outer, |progress, _| await_cancel(progress));
        assert!(!outer.is_cancelled());
    }

    #[test]
    fn the_shorter_time_counts_only_once_the_pattern_is_large() {
        let outer = Progress::default();
        let time = TimeLimit { once_large: Duration::ZERO, ..TimeLimit::NONE };
        time.enforce(&outer, |progress, note_population| {
            note_population(MANY_CELLS);
            // Each count is passed on by another round of the timekeeper.
            for done in 1..=3 {
                progress.report(done);
                while outer.done() < done {
                    std::thread::yield_now();
                }
            }
            assert!(!progress.is_cancelled());
            note_population(MANY_CELLS + 1);
            await_cancel(progress);
        });
        assert!(!outer.is_cancelled());
    }
}
