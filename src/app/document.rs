//! The work on the board, and its undo history.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::timeline::Timeline;
use crate::paint::Scene;
use crate::world::{Generation, Info, Pattern, Rect, World};

/// One piece of work: what New, Open, Clear or Random began, through all its edits. It has its own files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SheetId(usize);

#[derive(Debug)]
struct Sheet {
    path: Option<PathBuf>,
    /// What can be had again without this window: from its file, the library or a seed.
    stored: Option<Version>,
    /// Whether the file is as it was opened, and so perhaps somebody else's work.
    pristine: bool,
}

/// Tells apart any two states of the work that would make different files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Version {
    pub(super) sheet: SheetId,
    edit: u64,
    generation: Generation,
}

/// Everything that undo brings back.
#[derive(Clone, Debug)]
pub(super) struct State {
    pub(super) scene: Scene,
    pub(super) info: Info,
    pub(super) selection: Option<Rect>,
    pub(super) timeline: Timeline,
    /// Whether somebody picked the board, which otherwise is only the default.
    pub(super) walls_chosen: bool,
    sheet: SheetId,
    /// The number of its last edit.
    edit: u64,
}

impl State {
    fn new(world: World, info: Info, sheet: SheetId) -> State {
        let timeline = Timeline::new(world.clone());
        State { scene: Scene::new(world), info, selection: None, timeline, walls_chosen: false, sheet, edit: 0 }
    }

    /// The same without what can be worked out again.
    pub(super) fn slimmed(&self) -> State {
        State {
            scene: Scene::new(self.scene.world.clone()),
            timeline: self.timeline.slimmed(),
            info: self.info.clone(),
            ..*self
        }
    }
}

/// A state to go back or forward to.
struct Memento {
    /// The change that lies between it and its neighbour: "Draw".
    change: &'static str,
    state: State,
    bytes: usize,
}

pub(super) struct Document {
    pub(super) state: State,
    undo: VecDeque<Memento>,
    redo: VecDeque<Memento>,
    undo_budget: usize,
    /// Whether the last change is a stroke or a run that still goes on.
    change_is_open: bool,
    sheets: Vec<Sheet>,
    edits: u64,
}

impl Document {
    const UNDO_BUDGET: usize = 256 << 20;

    pub(super) fn new(world: World, info: Info, path: Option<PathBuf>) -> Document {
        let mut document = Document {
            state: State::new(World::default(), Info::default(), SheetId(0)),
            undo: VecDeque::new(),
            redo: VecDeque::new(),
            undo_budget: Document::UNDO_BUDGET,
            change_is_open: false,
            sheets: Vec::new(),
            edits: 0,
        };
        document.start_sheet(world, info, path);
        document
    }

    pub(super) fn world(&self) -> &World {
        &self.state.scene.world
    }

    pub(super) fn sheet(&self) -> SheetId {
        self.state.sheet
    }

    pub(super) fn version(&self) -> Version {
        Version { sheet: self.state.sheet, edit: self.state.edit, generation: self.world().generation }
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.sheets[self.sheet().0].path.as_deref()
    }

    /// Whether the work would be lost with the window. What running a stored world gives is not.
    pub(super) fn is_unsaved(&self) -> bool {
        let now = self.version();
        self.sheets[now.sheet.0]
            .stored
            .is_none_or(|stored| stored.edit != now.edit || stored.generation > now.generation)
    }

    /// Notes that what the sheet began with cannot be had again.
    pub(super) fn mark_unsaved(&mut self) {
        self.sheets[self.state.sheet.0].stored = None;
    }

    /// The generation in the file that was opened, if the first save would put another in its place.
    pub(super) fn generation_at_risk(&self) -> Option<Generation> {
        let sheet = &self.sheets[self.sheet().0];
        sheet
            .stored
            .map(|stored| stored.generation)
            .filter(|&stored| sheet.pristine && stored != self.world().generation)
    }

    pub(super) fn saved(&mut self, version: Version, path: PathBuf) {
        self.sheets[version.sheet.0] = Sheet { path: Some(path), stored: Some(version), pristine: false };
    }

    /// Makes a change that undo can take back.
    pub(super) fn change(&mut self, change: &'static str, apply: impl FnOnce(&mut Document)) {
        self.end_change();
        self.go_on_with(change, apply);
        self.end_change();
    }

    /// Carries the open change further, or opens one, so that one undo takes back the whole of a stroke or a run.
    pub(super) fn go_on_with(&mut self, change: &'static str, apply: impl FnOnce(&mut Document)) {
        if self.undo.back().is_none_or(|last| last.change != change) {
            self.end_change();
        }
        if !self.change_is_open {
            self.undo.push_back(Memento { change, state: self.state.slimmed(), bytes: 0 });
            self.redo.clear();
            self.change_is_open = true;
        }
        apply(self);
    }

    /// Closes the open change, measures it, and lets the oldest ones give way to the budget.
    pub(super) fn end_change(&mut self) {
        if std::mem::take(&mut self.change_is_open)
            && let Some(Memento { change, state, .. }) = self.undo.pop_back()
        {
            self.undo.push_back(self.memento(change, state));
            let mut bytes: usize = self.undo.iter().map(|memento| memento.bytes).sum();
            while bytes > self.undo_budget && self.undo.len() > 1 {
                bytes -= self.undo.pop_front().map_or(0, |oldest| oldest.bytes);
            }
        }
    }

    pub(super) fn set_pattern(&mut self, pattern: Pattern) {
        self.state.scene.edit(pattern);
        self.state.timeline = Timeline::new(self.world().clone());
        self.count_edit();
    }

    /// Changes the rule, the board or the generation too. The cells must fit the board.
    pub(super) fn set_world(&mut self, world: World) {
        self.state.selection = self.state.selection.and_then(|selection| selection.intersection(world.board.area()));
        (self.state.timeline, self.state.scene) = (Timeline::new(world.clone()), Scene::new(world));
        self.count_edit();
    }

    pub(super) fn set_info(&mut self, info: Info) {
        self.state.info = info;
        self.count_edit();
    }

    /// Shows another generation of the same history.
    pub(super) fn set_scene(&mut self, scene: Scene) {
        self.state.timeline.record(&scene.world);
        self.state.scene = scene;
    }

    pub(super) fn start_sheet(&mut self, world: World, info: Info, path: Option<PathBuf>) {
        self.state = State::new(world, info, SheetId(self.sheets.len()));
        self.sheets.push(Sheet { path, stored: Some(self.version()), pristine: true });
    }

    /// Goes back to before this sheet was started, as if it never had been.
    pub(super) fn abandon_sheet(&mut self) {
        let sheet = self.sheet();
        while self.sheet() == sheet && self.undo().is_some() {}
        self.redo.clear();
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Returns the name of the change taken back.
    pub(super) fn undo(&mut self) -> Option<&'static str> {
        self.end_change();
        let memento = self.undo.pop_back()?;
        let opposite = self.restore(memento);
        Some(self.redo.push_back_mut(opposite).change)
    }

    pub(super) fn redo(&mut self) -> Option<&'static str> {
        let memento = self.redo.pop_back()?;
        let opposite = self.restore(memento);
        Some(self.undo.push_back_mut(opposite).change)
    }

    fn restore(&mut self, memento: Memento) -> Memento {
        let left = std::mem::replace(&mut self.state, memento.state).slimmed();
        self.state.timeline.record(&self.state.scene.world);
        self.memento(memento.change, left)
    }

    /// A state costs only the nodes that it does not share with the present one.
    fn memento(&self, change: &'static str, state: State) -> Memento {
        const FIXED_COST: usize = 2048;
        let cells = state.scene.world.pattern.memory_beside(&self.world().pattern);
        let words: usize = state.info.comments.iter().map(|line| line.len() + size_of::<String>()).sum();
        Memento { change, state, bytes: cells + words + FIXED_COST }
    }

    fn count_edit(&mut self) {
        self.edits += 1;
        self.state.edit = self.edits;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Soup;

    #[test]
    fn the_oldest_changes_give_way_to_the_budget() {
        let soup = |seed: u64| Soup { density: 0.5, seed }.fill(Rect::centred(320, 320)).unwrap();
        let one_soup = soup(0).memory_beside(&Pattern::default());
        let mut document = Document::new(World::default(), Info::default(), None);
        document.undo_budget = one_soup * 7 / 2;
        for seed in 0..10 {
            document.change("Fill", |document| document.set_pattern(soup(seed)));
        }
        assert_eq!(std::iter::from_fn(|| document.undo()).count(), 3);
        assert_eq!(document.world().pattern, soup(6));
    }
}
