//! The squares that a pattern is made of.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use crate::world::{Cell, Rect, State};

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
    /// The cells that are not in state 0.
    rows: Bitmap,
    /// The bits of each cell's state minus one, lowest first. The last plane is never blank, so two states need none.
    planes: Box<[Bitmap]>,
    digest: u64,
    /// The bitwise OR of all the rows.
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
    /// The most layers that a leaf below has.
    layers: u8,
}

const BLANK: Bitmap = [0; LEAF_SIDE as usize];

static NO_CHILDREN: [Node; 4] = [Node::Empty, Node::Empty, Node::Empty, Node::Empty];

impl Node {
    pub(crate) fn leaf(rows: Bitmap) -> Node {
        Node::leaf_with_planes(rows, Vec::new())
    }

    /// The leaf whose [`Node::layer`]s these are. What a plane holds for a cell in state 0 is ignored.
    pub(super) fn layered(layers: usize, layer: impl Fn(usize) -> Bitmap) -> Node {
        let rows = layer(0);
        let masked = |plane: Bitmap| std::array::from_fn(|y| plane[y] & rows[y]);
        let mut planes: Vec<Bitmap> = (1..layers).map(|index| masked(layer(index))).collect();
        while planes.pop_if(|plane| *plane == BLANK).is_some() {}
        Node::leaf_with_planes(rows, planes)
    }

    fn leaf_with_planes(rows: Bitmap, planes: Vec<Bitmap>) -> Node {
        let used_rows = rows.iter().zip(0..).fold(0u32, |used, (&row, y)| used | u32::from(row != 0) << y);
        if used_rows == 0 {
            return Node::Empty;
        }
        let (top, height) = span(used_rows);
        Node::Leaf(Arc::new(Leaf {
            rows,
            digest: planes.iter().fold(FxBuildHasher.hash_one(rows), |all, plane| FxBuildHasher.hash_one((all, plane))),
            planes: planes.into(),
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
        let layers = children.iter().map(Node::layers).fold(1, usize::max) as u8;
        Node::Branch(Arc::new(Branch { children, population, bounds, digest, level, layers }))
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

    /// Whether every cell is in state 1, which makes the node equal to every other such node of its level.
    pub(super) fn is_solid(&self) -> bool {
        self.is_full() && self.layers() == 1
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
            _ => &BLANK,
        }
    }

    /// A leaf's rows as layer 0, and its planes from layer 1 on. Every other layer is blank.
    pub(super) fn layer(&self, index: usize) -> &Bitmap {
        match self {
            Node::Leaf(leaf) if index > 0 => leaf.planes.get(index - 1).unwrap_or(&BLANK),
            _ => self.rows(),
        }
    }

    /// How many layers it takes to hold the states in this node: 1 if none is above state 1.
    pub(super) fn layers(&self) -> usize {
        match self {
            Node::Empty => 1,
            Node::Leaf(leaf) => 1 + leaf.planes.len(),
            Node::Branch(branch) => branch.layers.into(),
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
    pub(crate) fn memory(&self) -> usize {
        const ARC_AND_ALLOCATOR: usize = 32;
        match self {
            Node::Empty => 0,
            Node::Leaf(leaf) => size_of::<Leaf>() + size_of_val(&*leaf.planes) + ARC_AND_ALLOCATOR,
            Node::Branch(_) => size_of::<Branch>() + ARC_AND_ALLOCATOR,
        }
    }

    /// The state of the cell at this distance from the node's top left.
    pub(super) fn state(&self, cell: Cell) -> State {
        match self {
            Node::Empty => 0,
            Node::Leaf(leaf) => {
                let bit = |layer: &Bitmap| (layer[cell.y as usize] >> cell.x & 1) as State;
                bit(&leaf.rows) + leaf.planes.iter().rev().fold(0, |state, plane| state << 1 | bit(plane))
            }
            Node::Branch(branch) => {
                let half = 1 << (branch.level - 1);
                let quarter = usize::from(cell.x >= half) + 2 * usize::from(cell.y >= half);
                branch.children[quarter].state(cell - quarter_corner(branch.level, quarter))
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
