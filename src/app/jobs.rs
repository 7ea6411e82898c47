//! Background jobs that the status bar reports on: opening, saving, exporting, pasting.

use std::time::Duration;

use super::effects::Task;
use crate::progress::Progress;

/// `A` is what a job leads to when it succeeds.
pub(crate) struct Jobs<A> {
    running: Vec<Job<A>>,
    now: Duration,
}

pub(crate) struct Job<A> {
    /// Like "Opening gun.rle".
    doing: String,
    /// What the job's progress counts up to, if it counts.
    total: Option<u64>,
    kind: JobKind,
    started: Duration,
    progress: Progress,
    poll: Box<dyn FnMut() -> Option<Result<A, String>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JobKind {
    Other,
    /// The program finishes such a job before it quits.
    SavesWork,
    /// Such a job waits while a dialog is open.
    Opens,
    /// Such a job waits too, and is dropped when the sheet that it was for goes out of view.
    ChangesBoard,
}

/// The status bar reports on a job only after this time.
const QUIET: Duration = Duration::from_millis(200);

impl<A> Job<A> {
    /// A job that goes on with `then` when the task succeeds.
    pub(crate) fn new<T: 'static>(
        kind: JobKind,
        doing: impl Into<String>,
        task: Task<T>,
        then: impl FnOnce(T) -> A + 'static,
    ) -> Job<A> {
        let progress = task.progress().clone();
        let mut then = Some(then);
        let poll = Box::new(move || Some(task.outcome()?.map(then.take()?)));
        Job { doing: doing.into(), total: None, kind, started: Duration::ZERO, progress, poll }
    }

    /// The same job, reported as a share of this total.
    pub(crate) fn counting_to(self, total: u64) -> Job<A> {
        Job { total: Some(total), ..self }
    }
}

impl<A> Jobs<A> {
    pub(crate) fn new() -> Jobs<A> {
        Jobs { running: Vec::new(), now: Duration::ZERO }
    }

    pub(crate) fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    pub(crate) fn add(&mut self, job: Job<A>) {
        self.running.push(Job { started: self.now, ..job });
    }

    pub(crate) fn take_finished(&mut self, has_dialog: bool) -> Option<(JobKind, Result<A, String>)> {
        let waits = |job: &Job<A>| has_dialog && matches!(job.kind, JobKind::Opens | JobKind::ChangesBoard);
        let mut due = self.running.iter_mut().enumerate().filter(|(_, job)| !waits(job));
        let (index, result) = due.find_map(|(index, job)| Some((index, (job.poll)()?)))?;
        Some((self.running.remove(index).kind, result))
    }

    /// Cancels the newest job, and returns what it was doing.
    pub(crate) fn cancel_newest(&mut self) -> Option<String> {
        self.running.pop().map(|job| job.doing)
    }

    pub(crate) fn cancel_all(&mut self, unwanted: fn(JobKind) -> bool) {
        self.running.retain(|job| !unwanted(job.kind));
    }

    pub(crate) fn has(&self, kind: JobKind) -> bool {
        self.running.iter().any(|job| job.kind == kind)
    }

    /// Whether a job has only just begun, so that the next event should wait for it.
    pub(crate) fn has_new(&self) -> bool {
        self.running.iter().any(|job| self.now - job.started < QUIET)
    }

    /// How the newest job is getting on.
    pub(crate) fn report(&self) -> Option<String> {
        let job = self.running.last().filter(|job| self.now - job.started >= QUIET)?;
        let share =
            job.total.map(|total| format!(" {}%", u128::from(job.progress.done()) * 100 / u128::from(total.max(1))));
        Some(format!("{}…{} (Esc cancels)", job.doing, share.unwrap_or_default()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::effects::{Effect, Effects};

    #[test]
    fn a_job_is_reported_once_it_is_slow_and_waits_if_it_would_change_the_board() {
        let mut jobs = Jobs::new();
        let mut effects = Effects::default();
        let task = effects.compute(|_| Ok::<_, String>(2));
        jobs.add(Job::new(JobKind::ChangesBoard, "Adding", task, |more| 1 + more));
        assert_eq!((jobs.has_new(), jobs.report()), (true, None));
        jobs.set_time(QUIET);
        assert_eq!((jobs.has_new(), jobs.report()), (false, Some("Adding… (Esc cancels)".into())));

        let Some(Effect::Compute(work)) = effects.take().pop() else { panic!("nothing to compute") };
        work();
        assert_eq!(jobs.take_finished(true), None);
        assert_eq!(jobs.take_finished(false), Some((JobKind::ChangesBoard, Ok(3))));
        assert_eq!(jobs.report(), None);
    }
}
