//! The rule for hand-made work: cells that were drawn and not saved are in a recovery file, and once they have been taken
//! off the board that file is never written again. It stays until the user saves or deletes that drawing.
//!
//! No command takes part in this. The tab is looked at after each change, and a file is reused only while the user goes
//! on with the same drawing by hand.

use std::collections::HashMap;

use super::queue::WriteQueue;
use crate::app::stored::Snapshot;
use crate::app::work::{Document, Lineage, Mode, Version, Work};
use crate::world::Generation;

/// The recovery files of one tab.
#[derive(Default)]
pub(super) struct TabDrawings {
    /// The file that holds each edited version that has one.
    files: HashMap<Version, String>,
    open: Option<OpenDrawing>,
    /// The file that the tab was recovered from, while the user only goes on with it by hand.
    recovered: Option<(String, Lineage)>,
    /// The drawing that the user's own file holds in place of a recovery file.
    saved: Option<Drawing>,
}

/// A world as it was last edited.
#[derive(Clone)]
struct Drawing {
    version: Version,
    snapshot: Snapshot,
}

/// The drawing that the user is still working on, whose file follows each edit.
struct OpenDrawing {
    name: String,
    latest: Version,
    /// The generation that was on the board at the latest edit.
    shown: Generation,
    lineage: Lineage,
    /// Whether it is drawn into a running board. All the strokes of that run then count as one drawing.
    is_live: bool,
    /// The drawing before the erasing or undoing that has gone on since.
    before_erasing: Drawing,
}

impl Drawing {
    fn of(document: &Document) -> Drawing {
        let snapshot = Snapshot { world: document.timeline().origin().clone(), info: document.info().clone() };
        Drawing { version: document.edited_version(), snapshot }
    }

    fn population(&self) -> u128 {
        self.snapshot.world.pattern.population()
    }
}

impl OpenDrawing {
    fn has_left_the_board(&self, work: &Work) -> bool {
        // Stepping back past the start is an edit, which changes the generation without a run.
        let has_run_on = !self.is_live && work.document.has_run() && work.world().generation != self.shown;
        work.document.lineage() != self.lineage || is_running(work) != self.is_live || has_run_on
    }

    /// Erasing and Undo are part of drawing, until they have taken more than half of the cells.
    fn is_mostly_erased(&self, document: &Document) -> bool {
        !self.is_live && 2 * document.timeline().origin().pattern.population() < self.before_erasing.population()
    }
}

fn is_running(work: &Work) -> bool {
    work.playback.mode() == Mode::Running
}

impl TabDrawings {
    /// For a tab whose document was just read from this recovery file.
    pub(super) fn recovered(name: String, document: &Document) -> TabDrawings {
        TabDrawings {
            files: HashMap::from([(document.edited_version(), name.clone())]),
            recovered: Some((name, document.lineage())),
            ..TabDrawings::default()
        }
    }

    /// The recovery file that holds the document as it was last edited.
    pub(super) fn file_of(&self, document: &Document) -> Option<&String> {
        self.files.get(&document.edited_version())
    }

    /// Notes that a recovery file is gone, so that its drawing gets another if it comes back on the board.
    pub(super) fn forget(&mut self, name: &str) {
        self.files.retain(|_, file| file != name);
        self.open.take_if(|open| open.name == name);
    }

    /// Ends the open drawing. Its file stays as it is from now on.
    pub(super) fn close_drawing(&mut self, queue: &mut WriteQueue) {
        if self.open.take().is_some() {
            queue.hurry();
        }
    }

    pub(super) fn observe(&mut self, work: &Work, queue: &mut WriteQueue) {
        let document = &work.document;
        self.recovered.take_if(|(_, lineage)| *lineage != document.lineage() || document.has_run());
        if self.open.as_ref().is_some_and(|open| open.has_left_the_board(work)) {
            self.close_drawing(queue);
        }
        if let Some(open) = self.open.take_if(|open| open.is_mostly_erased(document)) {
            self.files.remove(&open.latest);
            self.write(&open.name, open.before_erasing, queue);
            queue.hurry();
        }
        self.follow_saves(document, queue);
        if document.is_unsaved_drawing() && self.file_of(document).is_none() {
            self.keep(work, queue);
        }
    }

    /// Writes the present drawing into the open drawing's file, or into a new one.
    fn keep(&mut self, work: &Work, queue: &mut WriteQueue) {
        let drawing = Drawing::of(&work.document);
        let (name, before_erasing) = match self.open.take() {
            Some(open) => {
                self.files.remove(&open.latest);
                let has_shrunk = drawing.population() < open.before_erasing.population();
                let is_erasing = has_shrunk && drawing.snapshot.is_part_of(&open.before_erasing.snapshot);
                (open.name, if is_erasing { open.before_erasing } else { drawing.clone() })
            }
            None => (queue.new_name(), drawing.clone()),
        };
        let latest = drawing.version;
        self.write(&name, drawing, queue);
        let lineage = work.document.lineage();
        self.open = Some(OpenDrawing {
            name,
            latest,
            shown: work.world().generation,
            lineage,
            is_live: is_running(work),
            before_erasing,
        });
    }

    fn write(&mut self, name: &str, drawing: Drawing, queue: &mut WriteQueue) {
        self.files.insert(drawing.version, name.into());
        queue.write(name, drawing.snapshot);
    }

    /// A drawing that is saved needs no recovery file, until a save of another generation takes its place.
    fn follow_saves(&mut self, document: &Document, queue: &mut WriteQueue) {
        let Some(saved) = document.saved_version() else { return };
        let replaced = self.saved.take_if(|drawing| drawing.version.sheet == saved.sheet && drawing.version != saved);
        if let Some(drawing) = replaced.filter(|drawing| drawing.version.generation != saved.generation) {
            self.write(&queue.new_name(), drawing, queue);
            queue.hurry();
        }
        if saved == document.edited_version()
            && let Some(name) = self.files.remove(&saved)
        {
            self.saved = Some(Drawing::of(document));
            let recovered = self.recovered.take().map(|(name, _)| name);
            for name in [name].into_iter().chain(recovered) {
                self.forget(&name);
                queue.remove(name);
            }
        }
    }
}

impl Snapshot {
    fn is_part_of(&self, whole: &Snapshot) -> bool {
        self.world.pattern.difference(&whole.world.pattern).is_empty()
    }
}
