//! Having unsaved work written to a recovery file, so that Quit need not nag.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::document::Version;
use super::{App, Effect, SheetId, Task};
use crate::world::{Info, World};

/// The longest that a change waits, and the time between tries after a failure.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Recovery {
    /// The newest work of an earlier window.
    pub(super) offer: Option<PathBuf>,
    /// The folder of that file.
    pub(super) folder: Option<PathBuf>,
    /// The sheets that were opened from recovery files, which saving them makes needless.
    pub(super) recovered: Vec<(SheetId, PathBuf)>,
    /// Why the last write failed.
    pub(super) failure: Option<String>,
    /// The last unsaved version that was seen.
    noted: Option<Version>,
    waiting: Option<Work>,
    writing: Option<(Work, Task<()>)>,
}

/// What there is to keep of a sheet.
#[derive(Clone)]
pub(crate) struct Work {
    pub(crate) sheet: SheetId,
    /// As it was last edited. A run cannot be taken backward, so this is kept beside what has become of it.
    pub(crate) edited: World,
    pub(crate) present: World,
    pub(crate) info: Info,
    due: Duration,
}

impl Recovery {
    pub(super) fn new(offer: Option<PathBuf>) -> Recovery {
        Recovery { folder: offer.as_deref().and_then(Path::parent).map(Path::to_owned), offer, ..Recovery::default() }
    }
}

impl App {
    pub(super) fn keep_work_safe(&mut self) {
        self.check_last_write();
        let sheet = self.document.sheet();
        self.write_recovery_if(|work| work.sheet != sheet);
        self.note_changes();
        let (now, quitting, idle) = (self.now, self.has_quit, self.recovery.writing.is_none());
        self.write_recovery_if(|work| quitting || idle && now >= work.due);
    }

    /// The sheet is in a file of the user's, and needs no other.
    pub(super) fn release_recovery(&mut self, sheet: SheetId) {
        let recovery = &mut self.recovery;
        let source = recovery.recovered.iter().find(|(opened, _)| *opened == sheet).map(|(_, path)| path.clone());
        recovery.offer.take_if(|offer| source.as_ref() == Some(offer));
        recovery.waiting.take_if(|work| work.sheet == sheet);
        recovery.noted = None;
        self.effects.push(Effect::Release(sheet, source));
    }

    /// A failure is tried again and again, but reported once.
    fn check_last_write(&mut self) {
        let Some(outcome) = self.recovery.writing.as_ref().and_then(|(_, task)| task.outcome()) else { return };
        let written = self.recovery.writing.take();
        let earlier_failure = std::mem::replace(&mut self.recovery.failure, outcome.clone().err());
        if let (Err(error), Some((work, _))) = (outcome, written) {
            self.recovery.waiting.get_or_insert(Work { due: self.now + PATIENCE, ..work });
            if earlier_failure.is_none() || self.has_quit {
                self.complain(&format!("unsaved work cannot be kept: {error}"));
            }
        }
    }

    fn note_changes(&mut self) {
        let (state, version) = (&self.document.state, self.document.version());
        if !self.document.is_unsaved() || self.recovery.noted == Some(version) {
            return;
        }
        self.recovery.noted = Some(version);
        let (edited, present) = (state.timeline.origin().clone(), state.scene.world.clone());
        if !edited.pattern.is_empty() {
            let due = self.recovery.waiting.as_ref().map_or(self.now + PATIENCE, |work| work.due);
            self.recovery.waiting = Some(Work { sheet: version.sheet, edited, present, info: state.info.clone(), due });
        }
    }

    fn write_recovery_if(&mut self, condition: impl FnOnce(&mut Work) -> bool) {
        if let Some(work) = self.recovery.waiting.take_if(condition) {
            let task = self.effects.ask(|reply| Effect::KeepSafe(work.clone(), reply));
            self.recovery.writing = Some((work, task));
        }
    }
}
