//! The squares that a pattern is made of.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use crate::world::{Cell, Rect};

/// A node of level n is 2^n cells a side.
pub(crate) type Level = u32;
pub(crate) const LEAF_LEVEL: Level = 5;
pub(crate) const LEAF_SIDE: i64 = 1 << LEAF_LEVEL;

/// The cells of a leaf: rows from the top, with the leftmost cell in the lowest bit.
pub(crate) type Bitmap = [u32; LEAF_SIDE as usize];

/// A square of cells. Leaves and branches always hold a live cell; `Empty` serves at every level.
#[derive(Clone, Default)]
pub(crate) enum Node {
    #[default]
    Empty,
    Leaf(Arc<Leaf>),
    Branch(Arc<Branch>),
}

pub(crate) struct Leaf {
    rows: Bitmap,
    digest: u64,
    /// The rows laid over each other.
    used_columns: u32,
    top: u8,
    height: u8,
    population: u16,
}

pub(crate) struct Branch {
    children: [Node; 4],
    population: u128,
    bounds: Rect,
    digest: u64,
    level: Level,
}

static NO_CHILDREN: [Node; 4] = [Node::Empty, Node::Empty, Node::Empty, Node::Empty];

impl Node {
    pub(crate) fn leaf(rows: Bitmap) -> Node {
        let used_rows = rows.iter().zip(0..).fold(0u32, |used, (&row, y)| used | u32::from(row != 0) << y);
        if used_rows == 0 {
            return Node::Empty;
        }
        let (top, height) = span(used_rows);
        Node::Leaf(Arc::new(Leaf {
            rows,
            digest: FxBuildHasher.hash_one(rows),
            used_columns: rows.iter().fold(0, |used, row| used | row),
            top,
            height,
            population: rows.iter().map(|row| row.count_ones()).sum::<u32>() as u16,
        }))
    }

    /// The square of four nodes of one level, at most 61: north-west, north-east, south-west, south-east.
    pub(crate) fn branch(children: [Node; 4]) -> Node {
        let level = children.iter().map(Node::level).fold(0, Level::max) + 1;
        let parts =
            (0..4).filter_map(|quarter| Some(children[quarter].bounds()?.moved(quarter_corner(level, quarter))));
        let Some(bounds) = parts.reduce(Rect::union) else { return Node::Empty };
        let population = children.iter().map(Node::population).sum();
        let digest = FxBuildHasher.hash_one(children.each_ref().map(Node::digest));
        Node::Branch(Arc::new(Branch { children, population, bounds, digest, level }))
    }

    /// The branch that has this node in one quarter and nothing in the others.
    pub(crate) fn alone_in(self, quarter: usize) -> Node {
        let mut children = NO_CHILDREN.clone();
        children[quarter] = self;
        Node::branch(children)
    }

    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Node::Empty)
    }

    pub(super) fn is_full(&self) -> bool {
        self.population() == 1 << (2 * self.level())
    }

    /// 0 for `Empty`, which has no size of its own.
    pub(crate) fn level(&self) -> Level {
        match self {
            Node::Empty => 0,
            Node::Leaf(_) => LEAF_LEVEL,
            Node::Branch(branch) => branch.level,
        }
    }

    /// A branch's quarters; four empty ones for any other node.
    pub(crate) fn children(&self) -> &[Node; 4] {
        match self {
            Node::Branch(branch) => &branch.children,
            _ => &NO_CHILDREN,
        }
    }

    /// A leaf's cells; none for any other node.
    pub(crate) fn rows(&self) -> &Bitmap {
        match self {
            Node::Leaf(leaf) => &leaf.rows,
            _ => &[0; LEAF_SIDE as usize],
        }
    }

    pub(crate) fn population(&self) -> u128 {
        match self {
            Node::Empty => 0,
            Node::Leaf(leaf) => leaf.population.into(),
            Node::Branch(branch) => branch.population,
        }
    }

    /// The rectangle around its live cells, measured from its own top left.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        match self {
            Node::Empty => None,
            Node::Leaf(leaf) => {
                let (left, width) = span(leaf.used_columns);
                Some(Rect::new(left.into(), leaf.top.into(), width.into(), leaf.height.into()))
            }
            Node::Branch(branch) => Some(branch.bounds),
        }
    }

    /// The same for a node and its clones, and for no other node while this one lives: a key for memo tables.
    pub(crate) fn id(&self) -> usize {
        match self {
            Node::Empty => 0,
            Node::Leaf(leaf) => Arc::as_ptr(leaf).addr(),
            Node::Branch(branch) => Arc::as_ptr(branch).addr(),
        }
    }

    /// A hash of its cells. Different digests prove different cells, but not the reverse.
    pub(super) fn digest(&self) -> u64 {
        match self {
            Node::Empty => 0,
            Node::Leaf(leaf) => leaf.digest,
            Node::Branch(branch) => branch.digest,
        }
    }

    /// The bytes that this node takes, without its children.
    pub(super) fn memory(&self) -> usize {
        const ARC_AND_ALLOCATOR: usize = 32;
        match self {
            Node::Empty => 0,
            Node::Leaf(_) => size_of::<Leaf>() + ARC_AND_ALLOCATOR,
            Node::Branch(_) => size_of::<Branch>() + ARC_AND_ALLOCATOR,
        }
    }

    /// Whether the cell at this distance from the node's top left is alive.
    pub(super) fn contains(&self, cell: Cell) -> bool {
        match self {
            Node::Empty => false,
            Node::Leaf(leaf) => leaf.rows[cell.y as usize] >> cell.x & 1 == 1,
            Node::Branch(branch) => {
                let half = 1 << (branch.level - 1);
                let quarter = usize::from(cell.x >= half) + 2 * usize::from(cell.y >= half);
                branch.children[quarter].contains(cell - quarter_corner(branch.level, quarter))
            }
        }
    }
}

/// Where a quarter lies in a node of this level.
pub(super) fn quarter_corner(level: Level, quarter: usize) -> Cell {
    Cell::new((quarter as i64 & 1) << (level - 1), (quarter as i64 >> 1) << (level - 1))
}

/// The first set bit, and the distance from it to past the last.
fn span(bits: u32) -> (u8, u8) {
    let first = bits.trailing_zeros();
    (first as u8, (u32::BITS - bits.leading_zeros() - first) as u8)
}
