//! The values that everything else speaks in. Nothing here knows of files, engines or pixels.

mod board;
mod generation;
mod geometry;
#[cfg(test)]
pub(crate) mod oracle;
mod orientation;
mod pattern;
mod rule;
mod soup;
mod symmetry;

pub(crate) use board::{Axis, Topology};
pub use board::{BadBoard, Board};
pub use generation::Generation;
pub use geometry::{Cell, Rect};
pub(crate) use orientation::Orientation;
pub(crate) use pattern::{Bitmap, LEAF_LEVEL, LEAF_SIDE, Level, Node, PatternBuilder, set_bits};
pub use pattern::{OutOfRange, Pattern};
pub use rule::{BadRule, Rule};
pub(crate) use rule::{Counts, parse_rule_and_board};
pub(crate) use soup::Soup;
pub(crate) use symmetry::Symmetry;

/// Everything that decides a pattern's future.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct World {
    /// The live cells. They all lie on the board.
    pub pattern: Pattern,
    /// How one generation becomes the next.
    pub rule: Rule,
    /// Where the cells live, and what lies beyond the edges.
    pub board: Board,
    /// How old the world is.
    pub generation: Generation,
}

impl World {
    /// The pattern at generation 0 of Life, on the infinite plane.
    pub fn new(pattern: Pattern) -> World {
        World { pattern, ..World::default() }
    }

    /// Whether every cell lies on the board. A user of the library can set the two fields so that they disagree.
    pub(crate) fn fits_its_board(&self) -> bool {
        self.pattern.bounds().is_none_or(|bounds| self.board.area().encloses(bounds))
    }

    /// The same rule, board and generation with other cells.
    pub(crate) fn with_pattern(&self, pattern: Pattern) -> World {
        World { pattern, ..*self }
    }
}

/// What people say about a pattern. It travels with a file but never changes a result.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// What the pattern is called; empty if it has no name.
    pub name: String,
    /// Who found it, and often when; empty if unknown.
    pub author: String,
    /// Free text, a line each.
    pub comments: Vec<String>,
}
