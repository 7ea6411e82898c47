//! Background jobs that the status bar reports on: opening, saving, exporting, pasting.

use std::time::Duration;

use super::effects::Task;
use crate::progress::Progress;

/// What follows a job that succeeded. `A` is what it acts on.
type FollowUp<A> = Box<dyn FnOnce(&mut A)>;
type JobResult<A> = Result<FollowUp<A>, String>;

pub(crate) struct Jobs<A> {
    running: Vec<Job<A>>,
    now: Duration,
}

pub(crate) struct Job<A> {
    /// Like "Opening gun.rle".
    doing: String,
    /// What the job's progress counts up to, if it counts.
    pub(crate) total: Option<u64>,
    kind: JobKind,
    started: Duration,
    progress: Progress,
    poll: Box<dyn FnMut() -> Option<JobResult<A>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JobKind {
    Other,
    /// The program finishes such a job before it quits.
    SavesWork,
    /// Such a job waits while a dialog is open, and is dropped with the sheet that it was for.
    ChangesBoard,
}

/// A job that is over sooner is not worth a word.
const QUIET: Duration = Duration::from_millis(200);

impl<A> Jobs<A> {
    pub(crate) fn new() -> Jobs<A> {
        Jobs { running: Vec::new(), now: Duration::ZERO }
    }

    pub(crate) fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    /// Goes on with `then` when the task succeeds.
    pub(crate) fn add<T: 'static>(
        &mut self,
        kind: JobKind,
        doing: impl Into<String>,
        task: Task<T>,
        then: impl FnOnce(&mut A, T) + 'static,
    ) -> &mut Job<A> {
        let (progress, mut then) = (task.progress().clone(), Some(then));
        let poll = Box::new(move || {
            let (outcome, then) = (task.outcome()?, then.take()?);
            Some(outcome.map(|value| Box::new(move |target: &mut A| then(target, value)) as FollowUp<A>))
        });
        self.running.push_mut(Job { doing: doing.into(), total: None, kind, started: self.now, progress, poll })
    }

    pub(crate) fn take_finished(&mut self, may_change_board: bool) -> Option<(JobKind, JobResult<A>)> {
        let may_finish = |job: &Job<A>| may_change_board || job.kind != JobKind::ChangesBoard;
        let mut due = self.running.iter_mut().enumerate().filter(|(_, job)| may_finish(job));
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
        let (mut jobs, mut effects, mut total) = (Jobs::new(), Effects::default(), 1);
        let task = effects.compute(|_| Ok::<_, String>(2));
        jobs.add(JobKind::ChangesBoard, "Adding", task, |total: &mut i32, more| *total += more);
        assert_eq!((jobs.has_new(), jobs.report()), (true, None));
        jobs.set_time(QUIET);
        assert_eq!((jobs.has_new(), jobs.report()), (false, Some("Adding… (Esc cancels)".into())));

        let Some(Effect::Compute(work)) = effects.take().pop() else { panic!("nothing to compute") };
        work();
        assert!(jobs.take_finished(false).is_none());
        jobs.take_finished(true).unwrap().1.unwrap()(&mut total);
        assert_eq!((total, jobs.report()), (3, None));
    }
}
