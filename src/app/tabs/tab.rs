//! One tab: a piece of work, and what it is for.

use super::exercise::Exercise;
use crate::app::work::Work;
use crate::text::printable;

/// No two tabs of a window have the same number, not even closed ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TabId(pub(crate) u64);

pub(crate) struct Tab {
    pub(super) id: TabId,
    pub(crate) work: Work,
    /// The lesson or puzzle that the tab is for. Without one the work is the user's own.
    pub(crate) exercise: Option<Exercise>,
    /// What the tab is called while its pattern has neither a name nor a file.
    pub(crate) fallback_name: String,
    /// Whether the tab stays open though it is untouched, because the user asked for it beside the others.
    pub(crate) is_pinned: bool,
    /// When the tab last came into view, counted in switches.
    pub(super) last_shown: u64,
}

impl Tab {
    pub(crate) fn id(&self) -> TabId {
        self.id
    }

    /// Turns the tab to the start of a step of a lesson or a puzzle.
    pub(crate) fn set_exercise(&mut self, exercise: Exercise) {
        self.work = exercise.work_beside(&self.work);
        self.exercise = Some(exercise);
    }

    pub(crate) fn name(&self) -> String {
        let document = &self.work.document;
        let title = self.exercise.as_ref().map_or(&document.info().name, |exercise| &exercise.course.title);
        match document.path().and_then(|path| path.file_stem()) {
            _ if !title.trim().is_empty() => printable(title.trim()),
            Some(stem) => printable(&stem.to_string_lossy()),
            None => self.fallback_name.clone(),
        }
    }

    /// Whether the tab has work of the user's that no file of theirs holds.
    pub(crate) fn is_unsaved(&self) -> bool {
        self.exercise.is_none() && !self.is_blank() && self.work.document.has_unsaved_changes()
    }

    /// Whether the tab has nothing on it, not even cells that a run has left behind.
    pub(crate) fn is_blank(&self) -> bool {
        self.exercise.is_none() && self.work.document.timeline().origin().pattern.is_empty()
    }

    /// Whether something newly opened may take the tab's place. Copying from a tab counts as touching it.
    pub(super) fn is_reusable(&self) -> bool {
        let is_touched = self.is_pinned || self.work.document.is_touched() || self.work.copied_from.is_some();
        self.is_blank() || self.exercise.is_none() && !is_touched
    }

    /// Whether the tab has a lesson or puzzle in which nothing has been done yet.
    pub(super) fn is_unbegun_exercise(&self) -> bool {
        self.exercise.as_ref().is_some_and(|exercise| exercise.step == 0 && exercise.steps_done.is_empty())
            && !self.work.document.is_touched()
    }
}
