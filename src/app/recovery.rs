//! Having unsaved work written to recovery files, so that Quit need not nag.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::effects::{Effect, Effects, Task};
use super::work::{Document, SheetId, Version};
use crate::world::{Info, World};

/// The longest that a change waits, and the time between tries after a failure.
const DELAY: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(crate) struct Recovery {
    /// The newest work of an earlier window.
    offer: Option<PathBuf>,
    /// The folder of that file.
    folder: Option<PathBuf>,
    /// The sheets that were opened from recovery files, which saving them makes needless.
    recovered: Vec<(SheetId, PathBuf)>,
    /// Why the last write failed.
    failure: Option<String>,
    /// The last unsaved version that was seen.
    noted: Option<Version>,
    /// The latest of each sheet that is not in its files yet.
    waiting: Vec<UnsavedWork>,
    due: Duration,
    writing: Option<(Vec<UnsavedWork>, Task<()>)>,
}

/// What there is to keep of a sheet.
#[derive(Clone)]
pub(crate) struct UnsavedWork {
    pub(crate) sheet: SheetId,
    /// As it was last edited. A run cannot be taken backward, so this is kept beside what has become of it.
    pub(crate) edited: World,
    pub(crate) present: World,
    pub(crate) info: Info,
}

impl Recovery {
    pub(crate) fn new(offer: Option<PathBuf>) -> Recovery {
        Recovery { folder: offer.as_deref().and_then(Path::parent).map(Path::to_owned), offer, ..Recovery::default() }
    }

    pub(crate) fn offer(&self) -> Option<&Path> {
        self.offer.as_deref()
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub(crate) fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Notes that this sheet was opened from this recovery file.
    pub(crate) fn note_recovered(&mut self, sheet: SheetId, path: PathBuf) {
        self.recovered.push((sheet, path));
    }

    pub(crate) fn note_changes(&mut self, document: &Document, now: Duration) {
        let (version, edited) = (document.version(), document.timeline().origin());
        if !document.is_unsaved() || self.noted.replace(version) == Some(version) || edited.pattern.is_empty() {
            return;
        }
        if self.waiting.is_empty() {
            self.due = now + DELAY;
        }
        let (sheet, present, info) = (version.sheet, document.world().clone(), document.info().clone());
        self.waiting.retain(|work| work.sheet != sheet);
        self.waiting.push(UnsavedWork { sheet, edited: edited.clone(), present, info });
    }

    /// Writes what is due. A failure is tried again and again, but returned only once.
    pub(crate) fn update(&mut self, now: Duration, effects: &mut Effects) -> Option<String> {
        let had_failed = self.failure.is_some();
        let failure = self.last_failure(now).filter(|_| !had_failed);
        if self.writing.is_none() && now >= self.due {
            self.write(effects);
        }
        failure
    }

    /// Writes all that waits, at once.
    pub(crate) fn flush(&mut self, document: &Document, now: Duration, effects: &mut Effects) {
        self.note_changes(document, now);
        self.write(effects);
    }

    /// The sheet is in a file of the user's, and needs no other.
    pub(crate) fn release(&mut self, sheet: SheetId, effects: &mut Effects) {
        let source = self.recovered.iter().find(|(opened, _)| *opened == sheet).map(|(_, path)| path.clone());
        self.offer.take_if(|offer| source.as_ref() == Some(offer));
        self.waiting.retain(|work| work.sheet != sheet);
        self.noted = None;
        effects.push(Effect::Release(sheet, source));
    }

    /// Takes in the outcome of the write that was under way. What a failed one held waits for the next.
    pub(crate) fn last_failure(&mut self, now: Duration) -> Option<String> {
        self.failure = self.writing.as_ref()?.1.outcome()?.err();
        let (mut unwritten, _) = self.writing.take()?;
        let failure = self.failure.as_ref()?;
        unwritten.retain(|old| self.waiting.iter().all(|new| new.sheet != old.sheet));
        self.waiting.splice(..0, unwritten);
        self.due = now + DELAY;
        Some(format!("unsaved work cannot be kept: {failure}"))
    }

    fn write(&mut self, effects: &mut Effects) {
        if !self.waiting.is_empty() {
            let task = effects.ask(|reply| Effect::KeepSafe(self.waiting.clone(), reply));
            self.writing = Some((std::mem::take(&mut self.waiting), task));
        }
    }
}
