//! The work on the board, and its undo history.

mod history;
mod sheet;
mod state;

use std::path::Path;

pub(crate) use sheet::{SheetFile, SheetId, Version};

use super::timeline::Timeline;
use crate::paint::Scene;
use crate::world::{Board, Generation, Info, Pattern, Rect, World};
use history::History;
use sheet::Sheet;
use state::State;

/// The document with its history as it was, for a dialog that tries things out to put back.
#[derive(Clone)]
pub(crate) struct Bookmark {
    state: State,
    kept: Option<State>,
    history: History,
}

pub(crate) struct Document {
    state: State,
    /// What Rewind brings back.
    kept: Option<State>,
    history: History,
    sheets: Vec<Sheet>,
    edits: u64,
    /// The past that an edit has cut off. Freeing a large one takes longer than a frame, so that is left to a job.
    pub(super) discarded: Option<Timeline>,
}

impl Document {
    pub(crate) fn new(world: World, info: Info) -> Document {
        let state = State::new(World::default(), Info::default(), SheetId(0));
        let mut document =
            Document { state, kept: None, history: History::new(), sheets: Vec::new(), edits: 0, discarded: None };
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

    /// The board, or the infinite plane in place of the default board, whose walls nobody chose.
    pub(crate) fn chosen_board(&self) -> Board {
        let board = self.world().board;
        if board == Board::STANDARD && !self.board_was_chosen() { Board::INFINITE } else { board }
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

    pub(crate) fn file(&self) -> Option<&SheetFile> {
        self.sheets[self.sheet().0].file.as_ref()
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.file().map(|file| &*file.path)
    }

    /// Notes the file that the sheet was opened from.
    pub(crate) fn set_file(&mut self, file: Option<SheetFile>) {
        self.sheets[self.state.sheet.0].file = file;
    }

    pub(crate) fn began_empty(&self) -> bool {
        self.sheets[self.sheet().0].began_empty
    }

    /// Makes the sheet that of a lesson or a puzzle, on which tools draw only in this area.
    pub(crate) fn start_exercise(&mut self, drawing_area: Option<Rect>) {
        self.sheets[self.state.sheet.0].exercise = Some(drawing_area);
        self.kept = None;
    }

    pub(crate) fn is_exercise(&self) -> bool {
        self.sheets[self.sheet().0].exercise.is_some()
    }

    /// Where tools may draw.
    pub(super) fn drawing_area(&self) -> Option<Rect> {
        self.sheets[self.sheet().0].exercise.unwrap_or(Some(Rect::UNIVERSE))
    }

    pub(crate) fn is_hand_made(&self) -> bool {
        self.state.is_hand_made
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

    /// A file that leaves something out does not count as holding the work.
    pub(crate) fn saved(&mut self, version: Version, file: SheetFile) {
        let stored = file.accepted_losses.is_empty().then_some(version);
        let sheet = &mut self.sheets[version.sheet.0];
        (sheet.file, sheet.stored) = (Some(file), stored);
    }

    /// Makes a change that undo can take back.
    pub(crate) fn change(&mut self, change: &'static str, apply: impl FnOnce(&mut Document)) {
        self.end_change();
        self.continue_change(change, apply);
        self.end_change();
    }

    /// Carries the open change further, or opens one, so that one undo takes back the whole of a stroke or a run.
    pub(crate) fn continue_change(&mut self, change: &'static str, apply: impl FnOnce(&mut Document)) {
        self.history.open_change(change, &self.state);
        apply(self);
    }

    pub(crate) fn end_change(&mut self) {
        self.history.end_change(&self.state);
    }

    /// Takes back the open change, as if it had never begun.
    pub(super) fn abandon_change(&mut self) {
        self.history.abandon_change(&mut self.state);
    }

    /// How many edits there have been, on any sheet.
    pub(super) fn edits(&self) -> u64 {
        self.edits
    }

    pub(crate) fn set_pattern(&mut self, pattern: Pattern) {
        if self.world().pattern.is_empty() {
            self.state.first_generation = self.world().generation;
        }
        self.state.scene.edit(pattern);
        self.state.is_hand_made = true;
        let past = std::mem::replace(&mut self.state.timeline, Timeline::new(self.state.scene.world.clone()));
        if past.has_run() {
            self.discarded = Some(past);
        }
        self.count_edit();
    }

    /// [`Document::set_pattern`] for an edit that may bring another rule with it.
    pub(super) fn set_cells_and_rule(&mut self, World { pattern, rule, .. }: World) {
        self.state.scene.world.rule = rule;
        self.set_pattern(pattern);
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
        self.keep_first_generation();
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
        self.sheets.push(Sheet {
            file: None,
            exercise: None,
            began_empty: self.world().pattern.is_empty(),
            stored: Some(self.version()),
        });
    }

    /// Keeps the present state for [`Document::rewind`].
    pub(crate) fn keep(&mut self) {
        self.kept = Some(self.state.slimmed());
    }

    /// Keeps what was drawn or opened, if a run is about to leave it.
    pub(crate) fn keep_first_generation(&mut self) {
        if self.world().generation == self.state.first_generation && !self.world().pattern.is_empty() {
            self.keep();
        }
    }

    pub(crate) fn can_rewind(&self) -> bool {
        self.kept.is_some()
    }

    pub(crate) fn rewind(&mut self) {
        if let Some(kept) = self.kept.clone() {
            self.change("Rewind", |document| document.state = kept);
        }
    }

    pub(crate) fn bookmark(&mut self) -> Bookmark {
        self.end_change();
        Bookmark { state: self.state.clone(), kept: self.kept.clone(), history: self.history.clone() }
    }

    /// Goes back as if nothing had happened since the bookmark was made.
    pub(crate) fn return_to(&mut self, bookmark: Bookmark) {
        Bookmark { state: self.state, kept: self.kept, history: self.history } = bookmark;
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.history.previous().is_some()
    }

    pub(crate) fn undo_changes_sheet(&self) -> bool {
        self.history.previous().is_some_and(|previous| previous.sheet != self.sheet())
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Returns the name of the change taken back.
    pub(crate) fn undo(&mut self) -> Option<&'static str> {
        self.history.undo(&mut self.state)
    }

    pub(crate) fn redo(&mut self) -> Option<&'static str> {
        self.history.redo(&mut self.state)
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
        document.history.budget = one_soup * 7 / 2;
        for seed in 0..10 {
            document.change("Fill", |document| document.set_pattern(soup(seed)));
        }
        assert_eq!(std::iter::from_fn(|| document.undo()).count(), 3);
        assert_eq!(document.world().pattern, soup(6));
    }
}
