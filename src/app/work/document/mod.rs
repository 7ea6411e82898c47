//! The cells on the board with their name and comments, and their undo history.

mod history;
mod sheet;
mod state;

use std::path::Path;

pub(crate) use sheet::{EditId, SheetFile, SheetId, Version};
pub(crate) use state::Lineage;

use super::timeline::Timeline;
use crate::paint::Scene;
use crate::world::{Generation, Info, Pattern, Rect, World};
use history::History;
use sheet::Sheet;
use state::DocumentState;

pub(crate) struct Document {
    state: DocumentState,
    /// What Rewind brings back.
    rewind_point: Option<DocumentState>,
    history: History,
    sheets: Vec<Sheet>,
    last_edit: EditId,
    /// The past that an edit has cut off. Freeing a large one takes longer than a frame, so that is left to a job.
    pub(super) discarded: Option<Timeline>,
}

impl Document {
    /// A document whose cells can be had again: from their file, the library or a seed.
    pub(crate) fn new(world: World, mut info: Info) -> Document {
        info.anchor_labels(world.label_origin(None));
        let state = DocumentState::new(world, info, SheetId(0), EditId(0));
        let sheets = vec![Sheet::new(&state.scene.world)];
        Document {
            state,
            rewind_point: None,
            history: History::default(),
            sheets,
            last_edit: EditId(0),
            discarded: None,
        }
    }

    /// A document with the same cells and past, but no undo history and no file.
    pub(crate) fn duplicate(&self) -> Document {
        let mut copy = Document::new(self.timeline().origin().clone(), self.info().clone());
        copy.state.is_hand_made = self.state.is_hand_made;
        copy.state.is_irreplaceable = self.state.is_irreplaceable;
        copy.state.tried_from = self.state.tried_from.clone();
        copy.state.selection = self.state.selection;
        copy.continue_from(self.scene().clone());
        copy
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

    pub(crate) fn sheet(&self) -> SheetId {
        self.state.sheet
    }

    pub(crate) fn version(&self) -> Version {
        Version { sheet: self.state.sheet, edit: self.state.edit, generation: self.world().generation }
    }

    /// The version as it was last edited, before any run.
    pub(crate) fn edited_version(&self) -> Version {
        Version { generation: self.timeline().origin().generation, ..self.version() }
    }

    pub(crate) fn lineage(&self) -> Lineage {
        self.state.lineage
    }

    /// Whether the board shows a later generation than the one that was last edited.
    pub(crate) fn has_run(&self) -> bool {
        self.version() != self.edited_version()
    }

    fn present_sheet(&self) -> &Sheet {
        &self.sheets[self.state.sheet.0]
    }

    pub(crate) fn file(&self) -> Option<&SheetFile> {
        self.present_sheet().file.as_ref()
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.file().map(|file| &*file.path)
    }

    /// Notes the file that the sheet was opened from.
    pub(crate) fn set_file(&mut self, file: Option<SheetFile>) {
        self.sheets[self.state.sheet.0].file = file;
    }

    pub(crate) fn began_empty(&self) -> bool {
        self.present_sheet().began_empty
    }

    /// Whether any cell of the sheet was changed by hand.
    pub(crate) fn is_hand_made(&self) -> bool {
        self.state.is_hand_made
    }

    /// Whether the user has changed or saved what the sheet began with. A run is no change.
    pub(crate) fn is_touched(&self) -> bool {
        self.state.is_edited || self.saved_version().is_some()
    }

    /// The version that the user last saved in full.
    pub(crate) fn saved_version(&self) -> Option<Version> {
        self.present_sheet().saved
    }

    /// Whether the world as it was last edited is neither in a file of the user's nor can be made again.
    pub(crate) fn is_unsaved_drawing(&self) -> bool {
        let edited = self.edited_version();
        let is_at_risk = match self.saved_version() {
            // What was opened from a file is no longer there once another edit has been saved over it.
            Some(saved) => saved != edited && (self.state.is_irreplaceable || saved.edit != edited.edit),
            None => self.state.is_irreplaceable,
        };
        is_at_risk && self.state.tried_from.is_none() && !self.timeline().origin().pattern.is_empty()
    }

    /// Whether the board shows something that the sheet's file neither holds nor leads to.
    pub(crate) fn has_unsaved_changes(&self) -> bool {
        let now = self.version();
        match self.saved_version() {
            Some(saved) => saved.edit != now.edit || saved.generation > now.generation,
            None => self.state.is_irreplaceable,
        }
    }

    /// Notes that what the sheet began with cannot be had again.
    pub(crate) fn mark_irreplaceable(&mut self) {
        self.state.is_irreplaceable = true;
    }

    /// Notes a save. A file that leaves something out does not count as holding the work.
    pub(crate) fn note_saved(&mut self, version: Version, file: SheetFile) {
        if let Some(sheet) = self.sheets.get_mut(version.sheet.0) {
            sheet.saved = file.accepted_losses.is_empty().then_some(version);
            sheet.file = Some(file);
        }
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

    /// The newest edit of any sheet, even if it was undone.
    pub(super) fn last_edit(&self) -> EditId {
        self.last_edit
    }

    /// Changes cells by hand.
    pub(crate) fn set_pattern(&mut self, pattern: Pattern) {
        if self.world().pattern.is_empty() {
            self.state.first_generation = self.world().generation;
        }
        self.state.scene.edit(pattern);
        self.state.is_hand_made = true;
        let past = std::mem::replace(&mut self.state.timeline, Timeline::new(self.state.scene.world.clone()));
        if past.has_checkpoints() {
            self.discarded = Some(past);
        }
        self.count_edit();
    }

    /// [`Document::set_pattern`] for cells that belong to another generation. The labels stay where they are.
    pub(crate) fn set_pattern_at(&mut self, pattern: Pattern, generation: Generation) {
        self.state.info = self.state.info.renumbered(self.world().generation, generation);
        self.state.scene = Scene::new(World { generation, ..self.world().clone() });
        self.state.first_generation = generation;
        self.set_pattern(pattern);
    }

    /// [`Document::set_pattern`] for an edit that may bring another rule with it.
    pub(super) fn set_cells_and_rule(&mut self, World { pattern, rule, .. }: World) {
        self.state.scene.world.rule = rule;
        self.set_pattern(pattern);
    }

    /// Changes the rule, the board or the generation too. The cells must fit the board.
    pub(crate) fn set_world(&mut self, world: World) {
        self.state.timeline = Timeline::new(world.clone());
        self.state.scene = Scene::new(world);
        self.select(self.state.selection);
        self.count_edit();
        self.state.lineage = Lineage(self.state.edit);
    }

    /// The world as the user last left it, before any run and before it was tried in other rules.
    pub(crate) fn drawing(&self) -> &World {
        self.state.tried_from.as_ref().unwrap_or(self.timeline().origin())
    }

    /// Puts a world that was made from the drawing on the board, in place of any that was tried before.
    /// The change is left open under the name of a run, which can then carry it further.
    pub(super) fn try_world(&mut self, world: World) {
        let drawing = self.drawing().clone();
        while self.state.tried_from.is_some() && self.undo().is_some() {}
        if world == *self.timeline().origin() {
            return self.set_scene(Scene::new(world));
        }
        let DocumentState { is_edited, is_irreplaceable, .. } = self.state;
        self.continue_change("Run", |document| {
            document.set_world(world);
            let first_generation = document.world().generation;
            let tried_from = Some(drawing);
            document.state =
                DocumentState { is_edited, is_irreplaceable, first_generation, tried_from, ..document.state.clone() };
        });
    }

    pub(crate) fn set_info(&mut self, mut info: Info) {
        info.anchor_labels(self.world().label_origin(None));
        self.state.info = info;
        self.count_edit();
    }

    /// Drops the pattern's name, which is no edit.
    pub(crate) fn forget_name(&mut self) {
        self.state.info.name.clear();
    }

    /// Shows another generation of the same history.
    pub(crate) fn set_scene(&mut self, scene: Scene) {
        self.state.timeline.record(&scene.world);
        self.state.scene = scene;
    }

    /// Shows a generation that was reached elsewhere, and lets Rewind come back from it.
    pub(crate) fn continue_from(&mut self, scene: Scene) {
        if scene.world.generation > self.world().generation {
            self.keep_first_generation();
            self.set_scene(scene);
        }
    }

    /// Shows a generation that a run has reached, and keeps the checkpoints passed on the way.
    pub(super) fn run_to(&mut self, scene: Scene, checkpoints: &[World]) {
        self.keep_first_generation();
        self.continue_change("Run", |document| {
            for world in checkpoints {
                document.state.timeline.record(world);
            }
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
        for (generation, population) in counts {
            self.state.timeline.count(generation, population);
        }
    }

    /// Begins other work, which has no file and can be made again.
    pub(super) fn start_sheet(&mut self, world: World) {
        let sheet = SheetId(self.sheets.len());
        self.sheets.push(Sheet::new(&world));
        self.state = DocumentState::new(world, Info::default(), sheet, self.next_edit());
    }

    pub(crate) fn set_rewind_point(&mut self) {
        self.rewind_point = Some(self.state.slimmed());
    }

    /// Keeps what was drawn or opened, if a run is about to leave it.
    fn keep_first_generation(&mut self) {
        if self.world().generation == self.state.first_generation && !self.world().pattern.is_empty() {
            self.set_rewind_point();
        }
    }

    pub(crate) fn can_rewind(&self) -> bool {
        self.rewind_point.is_some()
    }

    pub(crate) fn rewind(&mut self) {
        if let Some(point) = self.rewind_point.clone() {
            let lineage = Lineage(self.next_edit());
            self.change("Rewind", |document| document.state = DocumentState { lineage, ..point });
        }
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.history.can_undo()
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

    /// Roughly the bytes that undo and the past take.
    pub(crate) fn memory(&self) -> usize {
        self.history.memory() + self.timeline().memory()
    }

    /// The same with the cells on the board, for a document that is kept only so that it can be reopened.
    pub(crate) fn memory_with_cells(&self) -> usize {
        self.memory() + Timeline::memory_of(self.world())
    }

    /// Drops the checkpoints, so that going back replays from the last edit. Returns whether there were any.
    pub(crate) fn forget_checkpoints(&mut self) -> bool {
        let had_any = self.timeline().has_checkpoints();
        self.state.timeline.forget_checkpoints();
        had_any
    }

    /// Drops the undo or redo step that is furthest from the present. Returns whether there was one to drop.
    pub(crate) fn forget_a_step(&mut self) -> bool {
        self.history.forget_a_step()
    }

    fn next_edit(&mut self) -> EditId {
        self.last_edit.0 += 1;
        self.last_edit
    }

    fn count_edit(&mut self) {
        self.state.edit = self.next_edit();
        self.state.tried_from = None;
        self.state.is_edited = true;
        self.state.is_irreplaceable = true;
    }
}
