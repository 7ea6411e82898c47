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
pub(crate) struct Version {
    pub(crate) sheet: SheetId,
    edit: u64,
    generation: Generation,
}

/// Everything that undo brings back.
#[derive(Clone, Debug)]
struct State {
    scene: Scene,
    info: Info,
    selection: Option<Rect>,
    timeline: Timeline,
    /// Whether somebody picked the board, which otherwise is only the default.
    board_was_chosen: bool,
    sheet: SheetId,
    /// The number of the last edit.
    edit: u64,
}

impl State {
    fn new(world: World, info: Info, sheet: SheetId) -> State {
        let timeline = Timeline::new(world.clone());
        State { scene: Scene::new(world), info, selection: None, timeline, board_was_chosen: false, sheet, edit: 0 }
    }

    /// The same without what can be worked out again.
    fn slimmed(&self) -> State {
        State {
            scene: Scene::new(self.scene.world.clone()),
            timeline: self.timeline.slimmed(),
            info: self.info.clone(),
            ..*self
        }
    }
}

/// A state to go back or forward to.
#[derive(Clone)]
struct UndoStep {
    /// The change that lies between this state and its neighbour: "Draw".
    change: &'static str,
    state: State,
    bytes: usize,
}

/// The document with its history as it was, for a dialog that tries things out to put back.
#[derive(Clone)]
pub(crate) struct Bookmark {
    state: State,
    kept: Option<State>,
    undo: VecDeque<UndoStep>,
    redo: VecDeque<UndoStep>,
}

pub(crate) struct Document {
    state: State,
    /// What Recall Pattern brings back.
    kept: Option<State>,
    undo: VecDeque<UndoStep>,
    redo: VecDeque<UndoStep>,
    undo_budget: usize,
    /// Whether the last change is a stroke or a run that still goes on.
    change_is_open: bool,
    sheets: Vec<Sheet>,
    edits: u64,
}

impl Document {
    const UNDO_BUDGET: usize = 256 << 20;

    pub(crate) fn new(world: World, info: Info) -> Document {
        let mut document = Document {
            state: State::new(World::default(), Info::default(), SheetId(0)),
            kept: None,
            undo: VecDeque::new(),
            redo: VecDeque::new(),
            undo_budget: Document::UNDO_BUDGET,
            change_is_open: false,
            sheets: Vec::new(),
            edits: 0,
        };
        document.start_sheet(world, info);
        document
    }

    pub(crate) fn world(&self) -> &World {
        &self.state.scene.world
    }

    pub(crate) fn scene(&self) -> &Scene {
        &self.state.scene
    }

    pub(crate) fn info(&self) -> &Info {
        &self.state.info
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        &self.state.timeline
    }

    pub(crate) fn selection(&self) -> Option<Rect> {
        self.state.selection
    }

    /// Selects as much of these cells as lies on the board.
    pub(crate) fn select(&mut self, cells: Option<Rect>) {
        self.state.selection = cells.and_then(|cells| cells.intersection(self.world().board.area()));
    }

    pub(crate) fn board_was_chosen(&self) -> bool {
        self.state.board_was_chosen
    }

    pub(crate) fn choose_board(&mut self, is_chosen: bool) {
        self.state.board_was_chosen |= is_chosen;
    }

    pub(crate) fn sheet(&self) -> SheetId {
        self.state.sheet
    }

    pub(crate) fn version(&self) -> Version {
        Version { sheet: self.state.sheet, edit: self.state.edit, generation: self.world().generation }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.sheets[self.sheet().0].path.as_deref()
    }

    /// Notes the file that the sheet was opened from.
    pub(crate) fn set_path(&mut self, path: Option<PathBuf>) {
        self.sheets[self.state.sheet.0].path = path;
    }

    /// Whether the work would be lost with the window. What running a stored world gives is not.
    pub(crate) fn is_unsaved(&self) -> bool {
        let now = self.version();
        self.sheets[now.sheet.0]
            .stored
            .is_none_or(|stored| stored.edit != now.edit || stored.generation > now.generation)
    }

    /// Notes that what the sheet began with cannot be had again.
    pub(crate) fn mark_unsaved(&mut self) {
        self.sheets[self.state.sheet.0].stored = None;
    }

    /// The generation in the file that was opened, if the first save would put another in its place.
    pub(crate) fn generation_at_risk(&self) -> Option<Generation> {
        let sheet = &self.sheets[self.sheet().0];
        sheet
            .stored
            .map(|stored| stored.generation)
            .filter(|&stored| sheet.pristine && stored != self.world().generation)
    }

    pub(crate) fn saved(&mut self, version: Version, path: PathBuf) {
        self.sheets[version.sheet.0] = Sheet { path: Some(path), stored: Some(version), pristine: false };
    }

    /// Makes a change that undo can take back.
    pub(crate) fn change(&mut self, change: &'static str, apply: impl FnOnce(&mut Document)) {
        self.end_change();
        self.continue_change(change, apply);
        self.end_change();
    }

    /// Carries the open change further, or opens one, so that one undo takes back the whole of a stroke or a run.
    pub(crate) fn continue_change(&mut self, change: &'static str, apply: impl FnOnce(&mut Document)) {
        if self.undo.back().is_none_or(|last| last.change != change) {
            self.end_change();
        }
        if !self.change_is_open {
            self.undo.push_back(UndoStep { change, state: self.state.slimmed(), bytes: 0 });
            self.redo.clear();
            self.change_is_open = true;
        }
        apply(self);
    }

    /// Closes the open change, measures it, and lets the oldest ones give way to the budget.
    pub(crate) fn end_change(&mut self) {
        if std::mem::take(&mut self.change_is_open)
            && let Some(UndoStep { change, state, .. }) = self.undo.pop_back()
        {
            self.undo.push_back(self.undo_step(change, state));
            let mut bytes: usize = self.undo.iter().map(|step| step.bytes).sum();
            while bytes > self.undo_budget && self.undo.len() > 1 {
                bytes -= self.undo.pop_front().map_or(0, |oldest| oldest.bytes);
            }
        }
    }

    pub(crate) fn set_pattern(&mut self, pattern: Pattern) {
        self.state.scene.edit(pattern);
        self.state.timeline = Timeline::new(self.world().clone());
        self.count_edit();
    }

    /// Changes the rule, the board or the generation too. The cells must fit the board.
    pub(crate) fn set_world(&mut self, world: World) {
        (self.state.timeline, self.state.scene) = (Timeline::new(world.clone()), Scene::new(world));
        self.select(self.state.selection);
        self.count_edit();
    }

    pub(crate) fn set_info(&mut self, info: Info) {
        self.state.info = info;
        self.count_edit();
    }

    /// Shows another generation of the same history.
    pub(crate) fn set_scene(&mut self, scene: Scene) {
        self.state.timeline.record(&scene.world);
        self.state.scene = scene;
    }

    /// Shows a generation that a run has reached, and keeps the checkpoints passed on the way.
    pub(super) fn run_to(&mut self, scene: Scene, checkpoints: &[World]) {
        self.keep_generation_zero();
        self.continue_change("Run", |document| {
            checkpoints.iter().for_each(|world| document.state.timeline.record(world));
            document.set_scene(scene);
        });
    }

    /// Returns whether this is the first since the last edit.
    pub(super) fn record_edge_hit(&mut self, generation: Generation) -> bool {
        let is_first = self.state.timeline.edge_hit.is_none();
        self.state.timeline.edge_hit.get_or_insert(generation);
        is_first
    }

    pub(super) fn record_populations(&mut self, counts: Vec<(Generation, u128)>) {
        counts.into_iter().for_each(|(generation, population)| self.state.timeline.count(generation, population));
    }

    pub(super) fn start_sheet(&mut self, world: World, info: Info) {
        self.state = State::new(world, info, SheetId(self.sheets.len()));
        self.sheets.push(Sheet { path: None, stored: Some(self.version()), pristine: true });
    }

    /// Keeps the present state for [`Document::recall`].
    pub(crate) fn keep(&mut self) {
        self.kept = Some(self.state.slimmed());
    }

    /// Whatever leaves generation 0 keeps it.
    pub(crate) fn keep_generation_zero(&mut self) {
        if self.world().generation == Generation::ZERO && !self.world().pattern.is_empty() {
            self.keep();
        }
    }

    pub(crate) fn can_recall(&self) -> bool {
        self.kept.is_some()
    }

    pub(crate) fn recall(&mut self) {
        if let Some(kept) = self.kept.clone() {
            self.change("Recall Pattern", |document| document.state = kept);
        }
    }

    pub(crate) fn bookmark(&mut self) -> Bookmark {
        self.end_change();
        Bookmark {
            state: self.state.clone(),
            kept: self.kept.clone(),
            undo: self.undo.clone(),
            redo: self.redo.clone(),
        }
    }

    /// Goes back as if nothing had happened since the bookmark was made.
    pub(crate) fn return_to(&mut self, bookmark: Bookmark) {
        self.end_change();
        Bookmark { state: self.state, kept: self.kept, undo: self.undo, redo: self.redo } = bookmark;
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Returns the name of the change taken back.
    pub(crate) fn undo(&mut self) -> Option<&'static str> {
        self.end_change();
        let step = self.undo.pop_back()?;
        let opposite = self.restore(step);
        Some(self.redo.push_back_mut(opposite).change)
    }

    pub(crate) fn redo(&mut self) -> Option<&'static str> {
        let step = self.redo.pop_back()?;
        let opposite = self.restore(step);
        Some(self.undo.push_back_mut(opposite).change)
    }

    fn restore(&mut self, step: UndoStep) -> UndoStep {
        let left = std::mem::replace(&mut self.state, step.state).slimmed();
        self.state.timeline.record(&self.state.scene.world);
        self.undo_step(step.change, left)
    }

    /// A state costs only the nodes that it does not share with the present one.
    fn undo_step(&self, change: &'static str, state: State) -> UndoStep {
        const FIXED_COST: usize = 2048;
        let cells = state.scene.world.pattern.memory_beside(&self.world().pattern);
        let words: usize = state.info.comments.iter().map(|line| line.len() + size_of::<String>()).sum();
        UndoStep { change, state, bytes: cells + words + FIXED_COST }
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
        let mut document = Document::new(World::default(), Info::default());
        document.undo_budget = one_soup * 7 / 2;
        for seed in 0..10 {
            document.change("Fill", |document| document.set_pattern(soup(seed)));
        }
        assert_eq!(std::iter::from_fn(|| document.undo()).count(), 3);
        assert_eq!(document.world().pattern, soup(6));
    }
}
