//! Everything that undo brings back.

use super::sheet::{EditId, SheetId};
use crate::app::work::timeline::{Timeline, rough_size};
use crate::paint::Scene;
use crate::world::{Generation, Info, Rect, World};

/// Shared by the states that only runs and edits by hand lead between. Whatever replaces the world begins another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lineage(pub(super) EditId);

#[derive(Clone, Debug)]
pub(super) struct DocumentState {
    pub(super) scene: Scene,
    pub(super) info: Info,
    pub(super) selection: Option<Rect>,
    pub(super) timeline: Timeline,
    /// Whether the cells, rule, board or comments were changed since the sheet began.
    pub(super) is_edited: bool,
    /// Whether any cell of the sheet was changed by hand.
    pub(super) is_hand_made: bool,
    /// Whether no file, library pattern or seed would give the world as it was last edited.
    pub(super) is_irreplaceable: bool,
    /// The generation at which the sheet began, or at which drawing began again on an empty board.
    pub(super) first_generation: Generation,
    /// The drawing that the world was made from, while that is only being tried in another rule.
    pub(super) tried_from: Option<World>,
    pub(super) sheet: SheetId,
    pub(super) edit: EditId,
    pub(super) lineage: Lineage,
}

impl DocumentState {
    pub(super) fn new(world: World, info: Info, sheet: SheetId, edit: EditId) -> DocumentState {
        DocumentState {
            first_generation: world.generation,
            timeline: Timeline::new(world.clone()),
            scene: Scene::new(world),
            info,
            selection: None,
            is_edited: false,
            is_hand_made: false,
            is_irreplaceable: false,
            tried_from: None,
            sheet,
            edit,
            lineage: Lineage(edit),
        }
    }

    /// The same without what can be worked out again.
    pub(super) fn slimmed(&self) -> DocumentState {
        let scene = Scene::new(self.scene.world.clone());
        DocumentState {
            scene,
            timeline: self.timeline.slimmed(),
            info: self.info.clone(),
            tried_from: self.tried_from.clone(),
            ..*self
        }
    }

    /// A state costs only the nodes that it does not share with the present one.
    pub(super) fn memory_beside(&self, present: &DocumentState) -> usize {
        const FIXED_COST: usize = 2048;
        /// Up to this many bytes, a guess that is too high costs the history little.
        const SMALL: u128 = 8 << 20;
        let ours = &self.scene.world;
        let theirs = &present.scene.world;
        // Generations share hardly a node, and walking both trees would hold up the stroke that ends a run.
        let guess = Some(rough_size(ours)).filter(|&bytes| bytes <= SMALL && ours.generation != theirs.generation);
        let cells = guess.map_or_else(|| ours.pattern.memory_beside(&theirs.pattern), |bytes| bytes as usize);
        let words: usize = self.info.comments.iter().map(|line| line.len() + size_of::<String>()).sum();
        cells + words + FIXED_COST
    }
}
