//! The window's tabs: which are open, which is in view, and which were closed and can come back.

mod attempt;
mod celebration;
mod exercise;
mod memory;
mod tab;

pub(crate) use attempt::Attempt;
pub(crate) use celebration::Celebration;
pub(crate) use exercise::{CourseSource, Exercise, Solver};
pub(crate) use tab::{Tab, TabId};

use super::work::{Document, Version, Work};
use crate::format::course::Course;
use crate::world::{Board, Info, World};

pub(crate) struct Tabs {
    /// Never empty.
    open: Vec<Tab>,
    shown: usize,
    /// Oldest first.
    closed: Vec<ClosedTab>,
    /// The board that an empty tab gets.
    pub(crate) new_board: Board,
    last_id: TabId,
    switches: u64,
    /// Tabs that are gone for good. Freeing a large one takes longer than a frame, so that is left to a job.
    discarded: Vec<Tab>,
}

struct ClosedTab {
    tab: Tab,
    index: usize,
    /// The tab that took this one's place, if it was reused or was the last.
    replacement: Option<TabId>,
    /// What was in view just after the closing. Undo reopens the tab when it has come back to that.
    followed_by: (TabId, Version),
}

const MOST_CLOSED: usize = 30;

impl Tabs {
    pub(crate) fn new(work: Work, new_board: Board) -> Tabs {
        let mut tabs = Tabs {
            open: Vec::new(),
            shown: 0,
            closed: Vec::new(),
            new_board,
            last_id: TabId(0),
            switches: 0,
            discarded: Vec::new(),
        };
        let first = tabs.make_tab(work);
        tabs.open.push(first);
        tabs
    }

    pub(crate) fn all(&self) -> &[Tab] {
        &self.open
    }

    pub(crate) fn shown(&self) -> &Tab {
        &self.open[self.shown]
    }

    pub(crate) fn shown_mut(&mut self) -> &mut Tab {
        &mut self.open[self.shown]
    }

    pub(crate) fn shown_index(&self) -> usize {
        self.shown
    }

    /// The tab with this number, whether it is open or can be reopened.
    pub(crate) fn find_mut(&mut self, id: TabId) -> Option<&mut Tab> {
        let closed = self.closed.iter_mut().map(|closed| &mut closed.tab);
        self.open.iter_mut().chain(closed).find(|tab| tab.id == id)
    }

    fn index_of(&self, id: TabId) -> Option<usize> {
        self.open.iter().position(|tab| tab.id == id)
    }

    pub(crate) fn show(&mut self, id: TabId) {
        if let Some(index) = self.index_of(id).filter(|&index| index != self.shown) {
            self.shown_mut().work.suspend();
            self.bring_into_view(index);
        }
    }

    /// Shows the tab that many places to the right, going round.
    pub(crate) fn step(&mut self, places: isize) {
        let index = (self.shown as isize + places).rem_euclid(self.open.len() as isize);
        self.show(self.open[index as usize].id);
    }

    fn bring_into_view(&mut self, index: usize) {
        self.switches += 1;
        self.shown = index;
        self.open[index].last_shown = self.switches;
    }

    pub(crate) fn blank_document(&self) -> Document {
        Document::new(World { board: self.new_board, ..World::default() }, Info::default())
    }

    /// Shows a document: in place of the tab in view if that is empty or untouched, and otherwise in a new tab.
    pub(crate) fn open(&mut self, document: Document) -> &mut Tab {
        if !self.shown().is_reusable() {
            return self.add(document);
        }
        let mut work = self.shown().work.continued_with(document);
        work.show_arrival();
        self.replace_shown(work)
    }

    /// Shows a document in a new tab.
    pub(crate) fn add(&mut self, document: Document) -> &mut Tab {
        let work = self.shown().work.beside(document);
        self.append(work)
    }

    /// Shows a copy of the tab in view, to try something on.
    pub(crate) fn duplicate(&mut self) {
        let original = self.shown_mut();
        original.is_pinned = true;
        let mut document = original.work.document.duplicate();
        let name = format!("Copy of {}", original.name());
        document.forget_name();
        let mut work = original.work.continued_with(document);
        work.share_visit(&original.work);
        let copy = self.append(work);
        copy.fallback_name = name;
        copy.is_pinned = true;
    }

    /// Shows a lesson or a puzzle, in a tab of its own unless the one in view can be spared.
    pub(crate) fn begin_exercise(&mut self, course: Course, source: CourseSource) {
        let keeps_its_maker = matches!(source, CourseSource::Maker(_));
        let exercise = Exercise::new(course, source, 0);
        let work = exercise.work_beside(&self.shown().work);
        let can_reuse = self.shown().is_reusable() || self.shown().is_unbegun_exercise();
        let tab = if can_reuse && !keeps_its_maker { self.replace_shown(work) } else { self.append(work) };
        tab.exercise = Some(exercise);
    }

    fn append(&mut self, work: Work) -> &mut Tab {
        let tab = self.make_tab(work);
        let id = tab.id;
        self.open.push(tab);
        self.show(id);
        self.shown_mut()
    }

    fn replace_shown(&mut self, work: Work) -> &mut Tab {
        let name = self.free_name(Some(self.shown().id));
        let tab = Tab { fallback_name: name, ..self.make_tab(work) };
        let id = tab.id;
        let replaced = std::mem::replace(self.shown_mut(), tab);
        self.bring_into_view(self.shown);
        self.note_closed(replaced, self.shown, Some(id));
        self.shown_mut()
    }

    fn make_tab(&mut self, work: Work) -> Tab {
        self.last_id.0 += 1;
        let fallback_name = self.free_name(None);
        Tab { id: self.last_id, work, exercise: None, fallback_name, is_pinned: false, last_shown: 0 }
    }

    /// The first of "Board 1", "Board 2" and so on that no tab but the one that is `leaving` goes by.
    fn free_name(&self, leaving: Option<TabId>) -> String {
        let staying = self.open.iter().filter(|tab| Some(tab.id) != leaving);
        let taken: Vec<String> = staying.map(Tab::name).collect();
        let mut names = (1..).map(|number: usize| format!("Board {number}"));
        names.find(|name| !taken.contains(name)).unwrap_or_default()
    }

    /// Closes a tab, so that it can be reopened. The last one leaves an empty board.
    pub(crate) fn close(&mut self, id: TabId) {
        let Some(index) = self.index_of(id) else { return };
        if self.open.len() == 1 {
            let work = self.shown().work.beside(self.blank_document());
            self.replace_shown(work);
        } else {
            let tab = self.remove(index);
            self.note_closed(tab, index, None);
        }
    }

    /// Takes one of several tabs out. If it was in view, the tab that was in view before it comes back.
    fn remove(&mut self, index: usize) -> Tab {
        let tab = self.open.remove(index);
        let most_recent = (0..self.open.len()).max_by_key(|&index| self.open[index].last_shown);
        self.bring_into_view(most_recent.unwrap_or(0));
        tab
    }

    fn note_closed(&mut self, mut tab: Tab, index: usize, replacement: Option<TabId>) {
        tab.work.suspend();
        self.closed.push(ClosedTab { tab, index, replacement, followed_by: self.in_view() });
        if self.closed.len() > MOST_CLOSED {
            self.forget_the_oldest_closed();
        }
    }

    /// Returns whether there was a closed tab.
    fn forget_the_oldest_closed(&mut self) -> bool {
        let has_any = !self.closed.is_empty();
        if has_any {
            self.discarded.push(self.closed.remove(0).tab);
        }
        has_any
    }

    pub(crate) fn forget_closed(&mut self) {
        while self.forget_the_oldest_closed() {}
    }

    fn in_view(&self) -> (TabId, Version) {
        (self.shown().id, self.shown().work.document.version())
    }

    pub(crate) fn can_reopen(&self) -> bool {
        !self.closed.is_empty()
    }

    /// Whether closing or reusing a tab is the last thing that happened to what is in view.
    pub(crate) fn has_just_closed(&self) -> bool {
        self.closed.last().is_some_and(|closed| closed.followed_by == self.in_view())
    }

    /// Brings back the tab that was last closed or reused. What took its place goes, if that is still untouched.
    pub(crate) fn reopen(&mut self) {
        let Some(ClosedTab { tab, index, replacement, .. }) = self.closed.pop() else { return };
        let index = index.min(self.open.len());
        self.shown_mut().work.suspend();
        self.open.insert(index, tab);
        self.bring_into_view(index);
        let is_spare = |tab: &Tab| Some(tab.id) == replacement && (tab.is_reusable() || tab.is_unbegun_exercise());
        if let Some(spare) = self.open.iter().position(is_spare) {
            let tab = self.remove(spare);
            self.discarded.push(tab);
        }
    }

    /// Takes back the opening of the untouched tab in view, as if it had never happened.
    pub(crate) fn cancel_opening(&mut self) {
        let id = self.shown().id;
        if self.closed.last().is_some_and(|closed| closed.replacement == Some(id)) {
            self.reopen();
        } else if self.open.len() > 1 {
            let tab = self.remove(self.shown);
            self.discarded.push(tab);
        }
    }

    pub(crate) fn take_discarded(&mut self) -> Vec<Tab> {
        std::mem::take(&mut self.discarded)
    }
}
