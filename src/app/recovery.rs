//! Having unsaved work written to a recovery file, so that Quit need not nag.

use std::path::PathBuf;
use std::time::Duration;

use super::{App, Effect, SheetId, Task};
use crate::world::{Info, World};

/// The longest that a change waits.
const PATIENCE: Duration = Duration::from_secs(3);

pub(super) struct Recovery {
    /// The newest work of an earlier window.
    pub(super) offer: Option<PathBuf>,
    /// The document's revision when it was last looked at.
    seen: u64,
    waiting: Option<Work>,
    writing: Option<Task<()>>,
    /// A failure is reported once, not every few seconds.
    failing: bool,
}

struct Work {
    sheet: SheetId,
    world: World,
    info: Info,
    due: Duration,
}

impl Recovery {
    pub(super) fn new(offer: Option<PathBuf>) -> Recovery {
        Recovery { offer, seen: 0, waiting: None, writing: None, failing: false }
    }
}

impl App {
    pub(super) fn keep_work_safe(&mut self) {
        if let Some(outcome) = Task::finish(&mut self.recovery.writing) {
            let already_failing = std::mem::replace(&mut self.recovery.failing, outcome.is_err());
            if let (Err(error), false) = (outcome, already_failing) {
                self.complain(&format!("Save your work yourself, for no recovery file can be kept: {error}"));
            }
        }
        let sheet = self.document.state.sheet;
        self.write_recovery_if(|work| work.sheet != sheet);
        self.note_changes();
        let (now, quitting, idle) = (self.now, self.has_quit, self.recovery.writing.is_none());
        self.write_recovery_if(|work| quitting || idle && now >= work.due);
    }

    /// The sheet is in a file of the user's, and needs no other.
    pub(super) fn release_recovery(&mut self, sheet: SheetId) {
        self.recovery.waiting.take_if(|work| work.sheet == sheet);
        self.effects.push(Effect::Release(sheet));
    }

    fn note_changes(&mut self) {
        let (state, revision) = (&self.document.state, self.document.revision());
        if std::mem::replace(&mut self.recovery.seen, revision) == revision || !state.unsaved {
            return;
        }
        // Of a drawing that has died out, the drawing is what is worth keeping.
        if let Some(world) =
            [&state.scene.world, state.timeline.origin()].into_iter().find(|world| !world.pattern.is_empty())
        {
            let due = self.recovery.waiting.as_ref().map_or(self.now + PATIENCE, |work| work.due);
            self.recovery.waiting =
                Some(Work { sheet: state.sheet, world: world.clone(), info: state.info.clone(), due });
        }
    }

    fn write_recovery_if(&mut self, condition: impl FnOnce(&mut Work) -> bool) {
        if let Some(Work { sheet, world, info, .. }) = self.recovery.waiting.take_if(condition) {
            self.recovery.writing = Some(self.effects.ask(|reply| Effect::KeepSafe(sheet, world, info, reply)));
        }
    }
}
