//! Keeping unsaved drawings and the list of tabs on the disk, so that closing and quitting need not ask.

mod drawings;
mod queue;
mod tab_list;

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use super::effects::Effects;
use super::stored::{DrawingChange, LastWork, Snapshot};
use super::tabs::{Tab, TabId, Tabs};
use drawings::TabDrawings;
use queue::WriteQueue;
use tab_list::{TabListDraft, TabListWriter};

pub(crate) struct Recovery {
    /// What an earlier window left, until it is brought back.
    last_work: Option<LastWork>,
    drawings: HashMap<TabId, TabDrawings>,
    queue: WriteQueue,
    tab_list: TabListWriter,
}

impl Recovery {
    /// No other window may have the same name.
    pub(crate) fn new(window_name: &str, last_work: Option<LastWork>) -> Recovery {
        let queue = WriteQueue::new(window_name);
        Recovery { last_work, drawings: HashMap::new(), queue, tab_list: TabListWriter::default() }
    }

    pub(crate) fn last_work(&self) -> Option<&LastWork> {
        self.last_work.as_ref()
    }

    /// Notes that the tabs of this folder are open here, so that the folder can go.
    pub(crate) fn note_tabs_recovered(&mut self, folder: PathBuf) {
        self.last_work = None;
        self.tab_list.supersedes = Some(folder);
        self.tab_list.hurry();
    }

    /// Notes that the tab was just opened from the recovery file of this name.
    pub(crate) fn note_drawing_recovered(&mut self, tab: &Tab, name: String) {
        self.last_work.take_if(|last| *last == LastWork::Drawing(name.clone()));
        self.drawings.insert(tab.id(), TabDrawings::recovered(name, &tab.work.document));
    }

    /// Deletes a recovery file, at the user's wish.
    pub(crate) fn delete(&mut self, name: String) {
        for drawings in self.drawings.values_mut() {
            drawings.forget(&name);
        }
        self.last_work.take_if(|last| *last == LastWork::Drawing(name.clone()));
        self.queue.remove(name);
    }

    /// The recovery file that holds the tab as it was last edited.
    pub(crate) fn file_of(&self, tab: &Tab) -> Option<&String> {
        self.drawings.get(&tab.id())?.file_of(&tab.work.document)
    }

    /// Looks at the tabs after a change. The tries at a lesson or a puzzle are not the user's own work.
    pub(crate) fn observe(&mut self, tabs: &Tabs, now: Duration) {
        self.tab_list.note_change(now);
        for tab in tabs.all().iter().filter(|tab| tab.exercise.is_none()) {
            self.drawings.entry(tab.id()).or_default().observe(&tab.work, &mut self.queue);
        }
        for (id, drawings) in &mut self.drawings {
            if tabs.all().iter().all(|tab| tab.id() != *id) {
                drawings.close_drawing(&mut self.queue);
            }
        }
    }

    /// Forgets a tab that cannot come back. Its files stay.
    pub(crate) fn forget_tab(&mut self, id: TabId) {
        if let Some(mut drawings) = self.drawings.remove(&id) {
            drawings.close_drawing(&mut self.queue);
        }
    }

    /// Writes what is due. Returns why drawings cannot be kept, the first time that it happens.
    pub(crate) fn update(&mut self, tabs: &Tabs, now: Duration, effects: &mut Effects) -> Option<String> {
        let is_list_due = self.tab_list.is_due(now);
        if is_list_due && self.queue.is_waiting() {
            // The list names recovery files, so those go first.
            self.queue.hurry();
        }
        let failure = self.queue.update(now, effects);
        if is_list_due && !self.queue.is_waiting() {
            self.tab_list.write(self.draft(tabs), effects);
        }
        failure.map(|failure| format!("unsaved work cannot be kept: {failure}"))
    }

    /// The open tabs or, if those hold nothing to come back to, the window's last drawing.
    fn draft(&self, tabs: &Tabs) -> TabListDraft {
        let mut draft = TabListDraft::default();
        for tab in tabs.all().iter().filter(|tab| !tab.is_blank()) {
            draft.add(tab, self.file_of(tab), tab.id() == tabs.shown().id());
        }
        match self.queue.newest() {
            _ if draft.is_worth_keeping() => draft,
            Some(name) => TabListDraft::of_one_drawing(name),
            None => TabListDraft::default(),
        }
    }

    /// Has all that waits written at once, even after a failure.
    pub(crate) fn hurry(&mut self) {
        self.queue.retry_now();
        self.tab_list.hurry();
    }

    /// `None` while there is more to write; otherwise whether every drawing was written.
    pub(crate) fn outcome(&self) -> Option<Result<(), String>> {
        self.queue.outcome().filter(|_| self.tab_list.is_settled())
    }

    /// Keeps later changes from waiting, while the program is on its way out.
    pub(crate) fn keep_hurrying(&mut self) {
        if self.queue.is_waiting() {
            self.queue.hurry();
        }
        self.tab_list.hurry_if_changed();
    }

    pub(crate) fn waiting_changes(&self) -> Vec<DrawingChange> {
        self.queue.waiting().to_vec()
    }

    pub(crate) fn unwritten(&self) -> Vec<Snapshot> {
        self.queue.unwritten()
    }
}
