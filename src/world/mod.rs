//! The values that all other layers work with. Nothing here knows of files, engines or pixels.

mod board;
mod generation;
mod geometry;
mod labels;
#[cfg(test)]
pub(crate) mod oracle;
mod orientation;
mod pattern;
mod rule;
mod script;
mod soup;
mod symmetry;

pub(crate) use board::{Axis, Topology};
pub use board::{BadBoard, Board};
pub use generation::Generation;
pub use geometry::{Cell, Rect};
pub(crate) use labels::{Label, LabelOrigin};
pub use orientation::Orientation;
pub(crate) use pattern::{Bitmap, LEAF_LEVEL, LEAF_SIDE, Level, Node, PatternBuilder, StateSquare, set_bits};
pub use pattern::{OutOfRange, Pattern};
pub use rule::{BadRule, Rule};
pub(crate) use rule::{
    CountSet, Counts, Family, Marked, Neighbours, NoFolders, RangeRule, Rgb, RuleFile, RuleFinder, RuleTree,
    Transition, TwoState, WeightRun, parse_rule_and_board,
};
pub(crate) use soup::Soup;
pub(crate) use symmetry::Symmetry;

/// What a cell holds. State 0 is empty space, and a rule with two states calls state 1 alive.
pub type State = u8;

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

    /// Whether the rule has every state that a cell is in. A user of the library can make these disagree too.
    pub(crate) fn fits_its_rule(&self) -> bool {
        !self.pattern.has_states() || self.pattern.highest_state() <= self.rule.last_state()
    }

    /// The same cells in another rule. A state that means nothing there becomes 1 if it is alive, and else 0.
    pub(crate) fn with_rule(&self, rule: Rule) -> World {
        let last = if self.rule.has_marks() && !rule.has_marks() { 1 } else { rule.last_state() };
        let pattern = self.pattern.mapped(|state| if state <= last { state } else { self.rule.is_alive(state).into() });
        World { pattern, rule, ..*self }
    }

    /// What the labels of a file of this world count from: the frame that its header states, or else its cells.
    pub(crate) fn label_origin(&self, frame: Option<Rect>) -> LabelOrigin {
        let corner = frame.or(self.pattern.bounds()).map(Rect::corner).unwrap_or_default();
        LabelOrigin { corner, generation: self.generation }
    }

    /// The same rule, board and generation with other cells.
    pub(crate) fn with_pattern(&self, pattern: Pattern) -> World {
        World { pattern, ..*self }
    }
}

/// What people say about a pattern. It travels with a file but never changes a result.
#[derive(Clone, Debug, Default, Eq)]
#[non_exhaustive]
pub struct Info {
    /// What the pattern is called; empty if it has no name.
    pub name: String,
    /// Who found it, and often when; empty if unknown.
    pub author: String,
    /// Free text, a line each.
    pub comments: Vec<String>,
    /// What the labels among the comments count from, if there are any.
    pub(crate) label_origin: Option<LabelOrigin>,
}

/// They are equal if all that a user of the library can see of them is.
impl PartialEq for Info {
    fn eq(&self, other: &Info) -> bool {
        self.name == other.name && self.author == other.author && self.comments == other.comments
    }
}
