//! What dropping a paste does to the world.

use crate::world::{Cell, OutOfRange, Pattern, Rect, Symmetry, World};

/// How a paste meets the cells under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PasteMode {
    #[default]
    Or,
    Xor,
    /// The paste's dead cells count too.
    Copy,
    Remove,
}

/// All that decides the world after a drop.
#[derive(Clone, PartialEq)]
pub(super) struct Landing {
    pub(super) ground: World,
    pub(super) cells: Pattern,
    pub(super) offset: Cell,
    pub(super) mode: PasteMode,
    pub(super) symmetry: (Symmetry, Rect),
}

impl Landing {
    /// The cells at their places on the board, or beyond it.
    pub(super) fn cells(&self) -> Result<Pattern, OutOfRange> {
        Ok(self.symmetry.0.with_images(&self.cells.moved(self.offset)?, self.symmetry.1))
    }

    pub(super) fn world(&self) -> Result<World, OutOfRange> {
        let under = &self.ground.pattern;
        let cells = self.cells()?.inside(self.ground.board.area());
        Ok(self.ground.with_pattern(match self.mode {
            PasteMode::Or | PasteMode::Copy => under.union(&cells),
            PasteMode::Xor => under.symmetric_difference(&cells),
            PasteMode::Remove => under.difference(&cells),
        }))
    }
}
