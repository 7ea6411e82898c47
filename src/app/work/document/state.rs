//! Everything that undo brings back.

use super::sheet::SheetId;
use crate::app::work::timeline::{Timeline, rough_size};
use crate::paint::Scene;
use crate::world::{Generation, Info, Rect, World};

#[derive(Clone, Debug)]
pub(super) struct State {
    pub(super) scene: Scene,
    pub(super) info: Info,
    pub(super) selection: Option<Rect>,
    pub(super) timeline: Timeline,
    /// Whether somebody picked the board, which otherwise is only the default.
    pub(super) board_was_chosen: bool,
    /// Whether any cell of the sheet was changed by hand.
    pub(super) is_hand_made: bool,
    /// The generation at which the sheet began, or at which drawing began again on an empty board.
    pub(super) first_generation: Generation,
    pub(super) sheet: SheetId,
    /// The number of the last edit.
    pub(super) edit: u64,
}

impl State {
    pub(super) fn new(world: World, info: Info, sheet: SheetId) -> State {
        let (first_generation, timeline, scene) = (world.generation, Timeline::new(world.clone()), Scene::new(world));
        State {
            scene,
            info,
            selection: None,
            timeline,
            board_was_chosen: false,
            is_hand_made: false,
            first_generation,
            sheet,
            edit: 0,
        }
    }

    /// The same without what can be worked out again.
    pub(super) fn slimmed(&self) -> State {
        let scene = Scene::new(self.scene.world.clone());
        State { scene, timeline: self.timeline.slimmed(), info: self.info.clone(), ..*self }
    }

    /// A state costs only the nodes that it does not share with the present one.
    pub(super) fn memory_beside(&self, present: &State) -> usize {
        const FIXED_COST: usize = 2048;
        /// Up to this many bytes, a guess that is too high costs the history little.
        const SMALL: u128 = 8 << 20;
        let (ours, theirs) = (&self.scene.world, &present.scene.world);
        // Generations share hardly a node, and walking both trees would hold up the stroke that ends a run.
        let guess = Some(rough_size(ours)).filter(|&bytes| bytes <= SMALL && ours.generation != theirs.generation);
        let cells = guess.map_or_else(|| ours.pattern.memory_beside(&theirs.pattern), |bytes| bytes as usize);
        let words: usize = self.info.comments.iter().map(|line| line.len() + size_of::<String>()).sum();
        cells + words + FIXED_COST
    }
}
