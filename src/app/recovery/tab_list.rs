//! Keeping the list of this window's tabs on the disk, so that the next window can bring them back.
//!
//! A tab's drawing is in its recovery file, which the list only names. What can be made again, such as a library
//! pattern or the generation that a run has reached, is copied beside the list and goes with it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use super::queue::DELAY;
use crate::app::effects::{Effect, Effects, Task};
use crate::app::settings::score_key;
use crate::app::stored::{Snapshot, StoredExercise, StoredTab, StoredTabs, TabStart, TabsUpdate};
use crate::app::tabs::{CourseSource, Exercise, Solver, Tab};
use crate::app::work::{Document, Version};
use crate::world::{Rect, World};

/// Copying a larger run again and again would slow it, and it can be run anew.
const MOST_CELLS_IN_A_RUN: u128 = 1_000_000;

#[derive(Default)]
pub(super) struct TabListWriter {
    /// The list as it was last written.
    written: StoredTabs,
    /// The version that each copy holds.
    copies: HashMap<String, Version>,
    due: Option<Duration>,
    writing: Option<Task<()>>,
    /// The folder of the earlier window whose tabs were brought back.
    pub(super) supersedes: Option<PathBuf>,
}

/// A list in the making, with the copies that it names.
#[derive(Default)]
pub(super) struct TabListDraft {
    list: StoredTabs,
    copies: Vec<(String, Version, Snapshot)>,
    /// Whether a tab has a drawing that is not saved, perhaps in another world.
    has_own_work: bool,
}

impl TabListWriter {
    /// Has the list looked at again soon.
    pub(super) fn note_change(&mut self, now: Duration) {
        self.due.get_or_insert(now + DELAY);
    }

    pub(super) fn hurry(&mut self) {
        self.due = Some(Duration::ZERO);
    }

    pub(super) fn hurry_if_changed(&mut self) {
        self.due = self.due.and(Some(Duration::ZERO));
    }

    /// Whether it is time for [`TabListWriter::write`]. A failure costs no drawing, so it is only tried again.
    pub(super) fn is_due(&mut self, now: Duration) -> bool {
        if let Some(Err(_)) = Task::finish(&mut self.writing) {
            self.written = StoredTabs::default();
            self.copies.clear();
        }
        self.writing.is_none() && self.due.is_some_and(|due| now >= due)
    }

    pub(super) fn is_settled(&self) -> bool {
        self.writing.is_none() && self.due.is_none()
    }

    pub(super) fn write(&mut self, TabListDraft { list, copies, .. }: TabListDraft, effects: &mut Effects) {
        self.due = None;
        let versions = copies.iter().map(|(name, version, _)| (name.clone(), *version)).collect();
        let written = std::mem::replace(&mut self.copies, versions);
        let changed = copies.into_iter().filter(|(name, version, _)| written.get(name) != Some(version));
        let copies: Vec<(String, Snapshot)> = changed.map(|(name, _, snapshot)| (name, snapshot)).collect();
        if list != self.written || !copies.is_empty() || self.supersedes.is_some() {
            self.written = list.clone();
            let update = TabsUpdate { list, copies, supersedes: self.supersedes.take() };
            self.writing = Some(effects.ask(|reply| Effect::StoreTabs(update, reply)));
        }
    }
}

impl TabListDraft {
    /// A list of one tab that has this recovery file.
    pub(super) fn of_one_drawing(name: &str) -> TabListDraft {
        let tab = StoredTab { start: TabStart::Drawing(name.into()), ..StoredTab::default() };
        TabListDraft { list: StoredTabs { tabs: vec![tab], shown: 0 }, ..TabListDraft::default() }
    }

    /// Whether the list has more than one pattern that was only looked at.
    pub(super) fn is_worth_keeping(&self) -> bool {
        self.list.tabs.len() > 1 || self.has_own_work
    }

    /// `drawing` is the recovery file that holds the tab as it was last edited.
    pub(super) fn add(&mut self, tab: &Tab, drawing: Option<&String>, is_shown: bool) {
        let document = &tab.work.document;
        // The list is text, and cannot hold a path that is not.
        let file = document.file().filter(|file| file.path.to_str().is_some()).cloned();
        let start = match drawing {
            Some(name) => TabStart::Drawing(name.clone()),
            None if file.is_some() && is_in_its_file(document) => TabStart::File,
            None => TabStart::Copy(self.copy(tab, "start", document.edited_version(), document.timeline().origin())),
        };
        let is_worth_copying = drawing.is_some() || document.world().pattern.population() <= MOST_CELLS_IN_A_RUN;
        let keeps_run = document.has_run() && is_worth_copying && tab.exercise.is_none();
        let run = keeps_run.then(|| self.copy(tab, "run", document.version(), document.world()));
        let Rect { x, y, width, height } = tab.work.view.viewport().visible();
        self.has_own_work |= drawing.is_some() || tab.is_unsaved();
        if is_shown {
            self.list.shown = self.list.tabs.len();
        }
        self.list.tabs.push(StoredTab {
            name: tab.fallback_name.clone(),
            start,
            run,
            file,
            generations_a_second: tab.work.playback.speed().generations_a_second(),
            view: Some([x, y, width, height]),
            world: tab.work.showcase().map(|showcase| showcase.name.clone()),
            exercise: tab.exercise.as_ref().map(stored_exercise),
        });
    }

    /// Returns the copy's name, which has the edit in it so that a list never meets the copy of another edit.
    fn copy(&mut self, tab: &Tab, what: &str, version: Version, world: &World) -> String {
        let name = format!("{}-{}-{what}.gz", tab.id().0, version.edit.0);
        let snapshot = Snapshot { world: world.clone(), info: tab.work.document.info().clone() };
        self.copies.push((name.clone(), version, snapshot));
        name
    }
}

/// Whether the document's file holds it as it was last edited.
fn is_in_its_file(document: &Document) -> bool {
    document
        .saved_version()
        .map_or(!document.is_touched() && document.drawing() == document.timeline().origin(), |saved| {
            saved == document.edited_version()
        })
}

fn stored_exercise(exercise: &Exercise) -> StoredExercise {
    let file = if let CourseSource::File(path) = &exercise.source { Some(path.clone()) } else { None };
    StoredExercise {
        course: score_key(&exercise.course),
        file: file.filter(|path| path.to_str().is_some()),
        step: exercise.step,
        steps_done: exercise.steps_done.clone(),
        shows_answer: exercise.solver != Solver::User,
    }
}
