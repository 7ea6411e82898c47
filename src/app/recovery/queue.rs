//! The changes to recovery files that are still to be written.

use std::time::Duration;

use crate::app::effects::{Effect, Effects, Task};
use crate::app::stored::{DrawingChange, Snapshot};

/// The longest that a change waits, and the time between tries after a failure.
pub(super) const DELAY: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct WriteQueue {
    /// What the names of this window's files begin with. No other window has the same.
    prefix: String,
    files_named: u64,
    waiting: Vec<DrawingChange>,
    /// When the waiting changes are written; `None` until the next update has seen them.
    due: Option<Duration>,
    writing: Option<(Vec<DrawingChange>, Task<()>)>,
    /// Why the last write failed.
    failure: Option<String>,
    /// The file that was last written to, unless it has been removed since.
    newest: Option<String>,
}

impl WriteQueue {
    pub(super) fn new(window_name: &str) -> WriteQueue {
        WriteQueue { prefix: format!("work-{window_name}"), ..WriteQueue::default() }
    }

    /// A name that no recovery file has.
    pub(super) fn new_name(&mut self) -> String {
        self.files_named += 1;
        format!("{}-{:05}.gz", self.prefix, self.files_named)
    }

    pub(super) fn newest(&self) -> Option<&str> {
        self.newest.as_deref()
    }

    pub(super) fn write(&mut self, name: &str, snapshot: Snapshot) {
        self.newest = Some(name.into());
        self.push(DrawingChange { name: name.into(), content: Some(Box::new(snapshot)) });
    }

    pub(super) fn remove(&mut self, name: String) {
        self.newest.take_if(|newest| *newest == name);
        self.push(DrawingChange { name, content: None });
        self.hurry();
    }

    /// A later change to a file makes an earlier one needless.
    fn push(&mut self, change: DrawingChange) {
        self.waiting.retain(|earlier| earlier.name != change.name);
        self.waiting.push(change);
    }

    /// Has what waits written at the next update.
    pub(super) fn hurry(&mut self) {
        if !self.waiting.is_empty() {
            self.due = Some(Duration::ZERO);
        }
    }

    /// The same, and reports a failure again.
    pub(super) fn retry_now(&mut self) {
        self.failure = None;
        self.hurry();
    }

    /// Writes what is due. A failure is tried again and again, but returned only once.
    pub(super) fn update(&mut self, now: Duration, effects: &mut Effects) -> Option<String> {
        let had_failed = self.failure.is_some();
        self.finish_write(now);
        let is_due = !self.waiting.is_empty() && now >= *self.due.get_or_insert(now + DELAY);
        if is_due && self.writing.is_none() {
            let task = effects.ask(|reply| Effect::UpdateDrawings(self.waiting.clone(), reply));
            self.writing = Some((std::mem::take(&mut self.waiting), task));
            self.due = None;
        }
        self.failure.clone().filter(|_| !had_failed)
    }

    /// Takes in the outcome of the write that was under way. What a failed one held waits for the next.
    fn finish_write(&mut self, now: Duration) {
        let Some(outcome) = self.writing.as_ref().and_then(|(_, task)| task.outcome()) else { return };
        let Some((changes, _)) = self.writing.take() else { return };
        self.failure = outcome.err();
        if self.failure.is_some() {
            for newer in std::mem::replace(&mut self.waiting, changes) {
                self.push(newer);
            }
            self.due = Some(now + DELAY);
        }
    }

    /// Whether changes wait for their turn, as opposed to being written or having failed.
    pub(super) fn is_waiting(&self) -> bool {
        !self.waiting.is_empty() && self.failure.is_none()
    }

    /// `None` while there is more to write; otherwise whether every drawing was written.
    pub(super) fn outcome(&self) -> Option<Result<(), String>> {
        match &self.failure {
            _ if self.writing.is_some() || self.is_waiting() => None,
            Some(failure) if !self.unwritten().is_empty() => Some(Err(failure.clone())),
            _ => Some(Ok(())),
        }
    }

    pub(super) fn waiting(&self) -> &[DrawingChange] {
        &self.waiting
    }

    pub(super) fn unwritten(&self) -> Vec<Snapshot> {
        self.waiting.iter().filter_map(|change| change.content.as_deref().cloned()).collect()
    }
}
