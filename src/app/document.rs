//! The work on the board, and its undo history.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::timeline::Timeline;
use crate::paint::Scene;
use crate::world::{Board, Generation, Info, Pattern, Rect, World};

/// One piece of work: what New, Open, Clear or Random began, through all its edits. It has its own files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SheetId(usize);

#[derive(Debug, Default)]
struct Sheet {
    path: Option<PathBuf>,
    /// The generation that the file holds, until the user first saves over it.
    opened_at: Option<Generation>,
}

/// Everything that undo brings back.
#[derive(Clone, Debug)]
pub(super) struct State {
    pub(super) scene: Scene,
    pub(super) info: Info,
    pub(super) selection: Option<Rect>,
    pub(super) timeline: Timeline,
    pub(super) sheet: SheetId,
    /// Whether somebody picked the board, which otherwise is only the default.
    pub(super) walls_chosen: bool,
    /// Whether it holds edits that no file of the user's has.
    pub(super) unsaved: bool,
}

impl State {
    fn new(world: World, info: Info, sheet: SheetId) -> State {
        let timeline = Timeline::new(world.clone());
        State { scene: Scene::new(world), info, selection: None, timeline, sheet, walls_chosen: false, unsaved: false }
    }

    /// Makes this world the present and the start of history.
    pub(super) fn restart_from(&mut self, world: World) {
        self.selection = self.selection.and_then(|selection| selection.intersection(world.board.area()));
        (self.timeline, self.scene) = (Timeline::new(world.clone()), Scene::new(world));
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
    sheets: Vec<Sheet>,
    /// Counts every change to the world or its description.
    revision: u64,
}

impl Default for Document {
    fn default() -> Document {
        Document::starting_with(World { board: Board::STANDARD, ..World::default() }, Info::default(), None, false)
    }
}

impl Document {
    const UNDO_BUDGET: usize = 256 << 20;

    pub(super) fn starting_with(world: World, info: Info, path: Option<PathBuf>, walls_chosen: bool) -> Document {
        Document {
            sheets: vec![Sheet { path, opened_at: Some(world.generation) }],
            state: State { walls_chosen, ..State::new(world, info, SheetId(0)) },
            undo: VecDeque::new(),
            redo: VecDeque::new(),
            undo_budget: Document::UNDO_BUDGET,
            revision: 0,
        }
    }

    pub(super) fn world(&self) -> &World {
        &self.state.scene.world
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.sheets[self.state.sheet.0].path.as_deref()
    }

    /// The generation in the file that was opened, if saving would put another in its place.
    pub(super) fn generation_at_risk(&self) -> Option<Generation> {
        self.sheets[self.state.sheet.0].opened_at.filter(|&opened_at| opened_at != self.world().generation)
    }

    /// Notes that the sheet now has this file, which holds the document as it was at that revision.
    pub(super) fn saved(&mut self, sheet: SheetId, revision: u64, path: PathBuf) {
        self.sheets[sheet.0] = Sheet { path: Some(path), opened_at: None };
        self.state.unsaved &= revision != self.revision;
    }

    /// Makes a change that undo can take back.
    pub(super) fn change(&mut self, change: &'static str, apply: impl FnOnce(&mut Document)) {
        let before = self.state.slimmed();
        apply(self);
        self.revision += 1;
        self.redo.clear();
        self.undo.push_back(self.memento(change, before));
        let mut bytes: usize = self.undo.iter().map(|memento| memento.bytes).sum();
        while bytes > self.undo_budget && self.undo.len() > 1 {
            bytes -= self.undo.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }

    /// Carries the last change further, so that one undo takes back the whole of a stroke or a run.
    pub(super) fn extend_change(&mut self, apply: impl FnOnce(&mut Document)) {
        apply(self);
        self.revision += 1;
    }

    /// Measures the last change again, now that it is complete.
    pub(super) fn finish_change(&mut self) {
        if let Some(Memento { change, state, .. }) = self.undo.pop_back() {
            self.undo.push_back(self.memento(change, state));
        }
    }

    pub(super) fn set_pattern(&mut self, pattern: Pattern) {
        self.state.scene.edit(pattern);
        (self.state.timeline, self.state.unsaved) = (Timeline::new(self.world().clone()), true);
    }

    /// Changes the rule, the board or the generation too. The cells must fit the board.
    pub(super) fn set_world(&mut self, world: World) {
        self.state.restart_from(world);
        self.state.unsaved = true;
    }

    /// Shows another generation of the same history.
    pub(super) fn set_scene(&mut self, scene: Scene) {
        self.state.timeline.record(&scene.world);
        self.state.scene = scene;
    }

    pub(super) fn start_sheet(&mut self, world: World, info: Info, path: Option<PathBuf>) {
        self.sheets.push(Sheet { path, opened_at: Some(world.generation) });
        self.state = State::new(world, info, SheetId(self.sheets.len() - 1));
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Returns the name of the change taken back.
    pub(super) fn undo(&mut self) -> Option<&'static str> {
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
        self.revision += 1;
        let left = std::mem::replace(&mut self.state, memento.state).slimmed();
        self.state.timeline.record(&self.state.scene.world);
        self.memento(memento.change, left)
    }

    /// A state costs only the nodes that it does not share with the present one.
    fn memento(&self, change: &'static str, state: State) -> Memento {
        let cells = state.scene.world.pattern.memory_beside(&self.world().pattern);
        let words: usize = state.info.comments.iter().map(|line| line.len() + size_of::<String>()).sum();
        const FIXED_COST: usize = 2048;
        Memento { change, state, bytes: cells + words + FIXED_COST }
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
        let mut document = Document { undo_budget: one_soup * 7 / 2, ..Document::default() };
        for seed in 0..10 {
            document.change("Fill", |document| document.set_pattern(soup(seed)));
        }
        assert_eq!(std::iter::from_fn(|| document.undo()).count(), 3);
        assert_eq!(document.world().pattern, soup(6));
    }
}
