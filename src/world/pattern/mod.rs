//! A set of live cells and their states, kept as an immutable quadtree.
//!
//! The root is a square centred on the origin, as small as the cells allow, so equal sets have
//! equal trees. Nodes are shared through `Arc`: a copy is free, an edit makes new nodes only along
//! its path, and a file of 50 KB can hold 800 million cells. Every operation therefore remembers
//! the nodes that it has met, and costs what the distinct nodes cost, not what the cells do.

mod build;
mod combine;
mod magnify;
mod node;
mod orient;
mod place;
mod states;
#[cfg(test)]
mod tests;
mod walk;

use std::fmt;

pub(crate) use build::PatternBuilder;
pub(crate) use node::{Bitmap, LEAF_LEVEL, LEAF_SIDE, Level, Node};
pub(crate) use states::StateSquare;
pub(crate) use walk::set_bits;

use super::{Cell, Rect};

/// A set of live cells. In a rule with many states, every cell that is not in state 0 counts as live. Cloning is cheap, whatever the size.
#[derive(Clone, Default)]
pub struct Pattern {
    /// Empty or a branch.
    root: Node,
}

/// A cell would lie beyond the coordinate limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the pattern would reach past the coordinate limit of 2^60 cells from the origin")]
pub struct OutOfRange;

const SMALLEST_ROOT: Level = LEAF_LEVEL + 1;

impl Pattern {
    /// The pattern with these cells alive.
    pub fn from_cells(cells: impl IntoIterator<Item = Cell>) -> Result<Pattern, OutOfRange> {
        let mut builder = PatternBuilder::default();
        for cell in cells {
            builder.add_run(cell, 1)?;
        }
        Ok(builder.finish())
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.root.population()
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        Some(self.root.bounds()?.moved(self.corner()))
    }

    /// Whether this cell is alive.
    pub fn contains(&self, cell: Cell) -> bool {
        self.state(cell) != 0
    }

    /// The tree. It is empty or a branch, and its centre is the origin's top left corner.
    pub(crate) fn root(&self) -> &Node {
        &self.root
    }

    /// The pattern of a branch whose centre is the origin's top left corner.
    fn from_root(mut root: Node) -> Pattern {
        while root.level() > SMALLEST_ROOT && root.bounds().is_some_and(|bounds| middle(root.level()).encloses(bounds))
        {
            let quarters = root.children();
            root = Node::branch(std::array::from_fn(|quarter| quarters[quarter].children()[3 - quarter].clone()));
        }
        Pattern { root }
    }

    fn corner(&self) -> Cell {
        root_corner(self.root.level())
    }

    /// The root with empty space around it, up to this level.
    pub(crate) fn root_at(&self, level: Level) -> Node {
        let mut root = self.root.clone();
        while !root.is_empty() && root.level() < level {
            let quarters = root.children();
            root = Node::branch(std::array::from_fn(|quarter| quarters[quarter].clone().alone_in(3 - quarter)));
        }
        root
    }
}

fn root_corner(level: Level) -> Cell {
    Rect::centred(1 << level, 1 << level).corner()
}

/// The level of the smallest root that holds this area.
fn root_level(area: Rect) -> Level {
    let reach = [-area.x, -area.y, area.right(), area.bottom()].into_iter().fold(1, i64::max);
    ((reach as u64).next_power_of_two().ilog2() + 1).max(SMALLEST_ROOT)
}

/// The central half of a node, from its own top left.
fn middle(level: Level) -> Rect {
    let quarter = 1 << (level - 2);
    Rect::square(Cell::new(quarter, quarter), 2 * quarter)
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Pattern) -> bool {
        self.root.digest() == other.root.digest() && self.changes(other).is_empty()
    }
}

impl Eq for Pattern {}

impl std::hash::Hash for Pattern {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(self.root.digest());
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first: Vec<(i64, i64)> = self.cells().take(40).map(|cell| (cell.x, cell.y)).collect();
        write!(f, "{} cells: {first:?}", self.population())?;
        if self.has_states() {
            write!(f, " in states {:?}", self.cells().take(40).map(|cell| self.state(cell)).collect::<Vec<_>>())?;
        }
        Ok(())
    }
}
