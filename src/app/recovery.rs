//! Deciding what goes into recovery files, so that Quit need not nag.
//!
//! A run cannot be taken backward, so a sheet's last edit (a drawing) is kept beside what has become of it. An edit
//! after a run starts a further drawing, and a save releases only what it holds.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::effects::{Effect, Effects, Task};
use super::recovery_change::{RecoveryChange, RecoverySlot};
use super::work::{Document, Version};
use crate::world::{Info, World};

/// The longest that a change waits, and the time between tries after a failure.
const DELAY: Duration = Duration::from_secs(3);
/// Whoever draws into a running board starts a drawing with each stroke.
const MOST_DRAWINGS_OF_A_SHEET: usize = 8;

#[derive(Default)]
pub(crate) struct Recovery {
    folder: Option<PathBuf>,
    /// The newest work of an earlier window.
    offer: Option<PathBuf>,
    /// What was opened from recovery files, which saving it makes needless.
    recovered: Vec<(Version, PathBuf)>,
    /// Oldest first.
    drawings: Vec<Drawing>,
    /// The last version that was seen.
    noted: Option<Version>,
    waiting: Vec<RecoveryChange>,
    due: Duration,
    writing: Option<(Vec<RecoveryChange>, Task<()>)>,
    /// Why the last write failed.
    failure: Option<String>,
}

#[derive(Clone, Copy)]
struct Drawing {
    slot: RecoverySlot,
    /// The number of the edit that the drawing's file has.
    edit: u64,
    /// How many edits went into the drawing.
    effort: u32,
    has_run: bool,
}

impl Recovery {
    pub(crate) fn new(folder: Option<PathBuf>, offer: Option<PathBuf>) -> Recovery {
        Recovery { folder, offer, ..Recovery::default() }
    }

    pub(crate) fn offer(&self) -> Option<&Path> {
        self.offer.as_deref()
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Notes that this version was opened from this recovery file.
    pub(crate) fn note_recovered(&mut self, version: Version, path: PathBuf) {
        self.recovered.push((version, path));
    }

    pub(crate) fn note_changes(&mut self, document: &Document, now: Duration) {
        let (version, origin, present) = (document.version(), document.timeline().origin(), document.world());
        let has_run = present.generation > origin.generation;
        // A drawing that was saved is at risk too once it has run, because the next save replaces it.
        let is_at_risk = !document.is_exercise() && (document.is_unsaved() || has_run && document.is_hand_made());
        if !is_at_risk || self.noted.replace(version) == Some(version) || origin.pattern.is_empty() {
            return;
        }
        if self.waiting.is_empty() {
            self.due = now + DELAY;
        }
        let run = self.note_drawing(document, has_run).run();
        self.queue(if has_run && document.is_unsaved() && !present.pattern.is_empty() {
            RecoveryChange::Write(run, Box::new((present.clone(), document.info().clone())))
        } else {
            RecoveryChange::Remove(run)
        });
    }

    /// Has the document's last edit written if it is new, and returns its slot.
    fn note_drawing(&mut self, document: &Document, has_run: bool) -> RecoverySlot {
        let version @ Version { sheet, edit, .. } = document.version();
        let slot = match self.drawings.iter_mut().rfind(|drawing| drawing.slot.sheet == sheet) {
            Some(last) if last.edit == edit => {
                last.has_run |= has_run;
                return last.slot;
            }
            Some(last) if !last.has_run => {
                *last = Drawing { edit, effort: last.effort + 1, has_run, ..*last };
                last.slot
            }
            _ => self.start_drawing(version, has_run),
        };
        self.queue(RecoveryChange::Write(
            slot,
            Box::new((document.timeline().origin().clone(), document.info().clone())),
        ));
        slot
    }

    /// Past the limit the slightest drawing makes room, but never the sheet's first.
    fn start_drawing(&mut self, first: Version, has_run: bool) -> RecoverySlot {
        let slot = RecoverySlot { sheet: first.sheet, first, is_run: false };
        self.drawings.retain(|drawing| drawing.slot != slot);
        let earlier: Vec<Drawing> = self.drawings.iter().copied().filter(|old| old.slot.sheet == first.sheet).collect();
        earlier.last().into_iter().for_each(|last| self.queue(RecoveryChange::Remove(last.slot.run())));
        if earlier.len() >= MOST_DRAWINGS_OF_A_SHEET {
            earlier[1..].iter().min_by_key(|old| old.effort).into_iter().for_each(|old| self.remove_drawing(old.slot));
        }
        self.drawings.push(Drawing { slot, edit: first.edit, effort: 1, has_run });
        slot
    }

    fn remove_drawing(&mut self, slot: RecoverySlot) {
        self.drawings.retain(|drawing| drawing.slot != slot);
        self.queue(RecoveryChange::Remove(slot));
    }

    /// The document is in a file of the user's as it now stands, so the copies of just that can go.
    pub(crate) fn release(&mut self, document: &Document) {
        let version = document.version();
        if let Some(last) = self.drawings.iter().copied().rfind(|drawing| drawing.slot.sheet == version.sheet) {
            self.queue(RecoveryChange::Remove(last.slot.run()));
            if version.generation == document.timeline().origin().generation && (last.edit == version.edit) {
                self.remove_drawing(last.slot);
            }
        }
        let is_saved = |(opened, _): &mut (Version, PathBuf)| Version { edit: version.edit, ..*opened } == version;
        for (_, path) in self.recovered.extract_if(.., is_saved) {
            self.offer.take_if(|offer| *offer == path);
            self.waiting.push(RecoveryChange::RemoveAbandoned(path));
        }
        (self.noted, self.due) = (None, Duration::ZERO);
    }

    fn queue(&mut self, change: RecoveryChange) {
        self.waiting.retain(|old| old.slot().is_none() || old.slot() != change.slot());
        self.waiting.push(change);
    }

    /// Writes what is due. A failure is tried again and again, but returned only once.
    pub(crate) fn update(&mut self, now: Duration, effects: &mut Effects) -> Option<String> {
        let had_failed = self.failure.is_some();
        self.finish_write(now);
        if self.writing.is_none() && now >= self.due && !self.waiting.is_empty() {
            let task = effects.ask(|reply| Effect::UpdateRecovery(self.waiting.clone(), reply));
            self.writing = Some((std::mem::take(&mut self.waiting), task));
        }
        self.failure.as_ref().filter(|_| !had_failed).map(|failure| format!("unsaved work cannot be kept: {failure}"))
    }

    /// Takes in the outcome of the write that was under way. What a failed one held waits for the next.
    fn finish_write(&mut self, now: Duration) {
        let Some(outcome) = self.writing.as_ref().and_then(|(_, task)| task.outcome()) else { return };
        self.failure = outcome.err();
        if let Some((unwritten, _)) = self.writing.take().filter(|_| self.failure.is_some()) {
            let newer = std::mem::replace(&mut self.waiting, unwritten);
            newer.into_iter().for_each(|change| self.queue(change));
            self.due = now + DELAY;
        }
    }

    /// Has all that waits written at once, even after a failure.
    pub(crate) fn hurry(&mut self) {
        (self.due, self.failure) = (Duration::ZERO, None);
    }

    /// `None` while there is more to write; otherwise whether all was written.
    pub(crate) fn outcome(&mut self) -> Option<Result<(), String>> {
        match &self.failure {
            _ if self.writing.is_some() => None,
            Some(failure) if !self.unwritten().is_empty() => Some(Err(failure.clone())),
            None if !self.waiting.is_empty() => {
                self.hurry();
                None
            }
            _ => Some(Ok(())),
        }
    }

    pub(crate) fn unwritten(&self) -> Vec<(World, Info)> {
        let work = |change: &RecoveryChange| match change {
            RecoveryChange::Write(_, work) => Some((**work).clone()),
            _ => None,
        };
        self.waiting.iter().filter_map(work).collect()
    }
}
