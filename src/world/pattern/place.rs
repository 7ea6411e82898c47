//! Moving a tree by any distance without expanding it.
//!
//! A moved node is a window onto a square of four old ones. The window's offset, read from its
//! highest bit down, says at each level which nine of the sixteen grandchildren it covers.

use rustc_hash::FxHashMap;

use super::{LEAF_LEVEL, LEAF_SIDE, Level, Node, OutOfRange, Pattern, root_corner, root_level};
use crate::world::{Cell, Rect};

impl Pattern {
    /// The pattern of a node whose top left lies at `corner`.
    pub(crate) fn from_node(node: Node, corner: Cell) -> Result<Pattern, OutOfRange> {
        Pattern::from_node_within(node, corner, &mut |_| Ok(()))
    }

    /// [`Pattern::from_node`] for a tree that cannot be trusted: moving a contrived one squares its number of
    /// nodes. `allow` hears how many bytes the move has taken so far, and can stop it.
    pub(crate) fn from_node_within<E: From<OutOfRange>>(
        mut node: Node,
        corner: Cell,
        allow: &mut dyn FnMut(usize) -> Result<(), E>,
    ) -> Result<Pattern, E> {
        let Some(bounds) = node.bounds() else { return Ok(Pattern::default()) };
        let level = root_level(placed(bounds, corner).ok_or(OutOfRange)?).max(node.level());
        while node.level() < level {
            node = node.alone_in(0);
        }
        let offset = root_corner(level) - corner;
        let mut around = [&Node::Empty; 4];
        around[usize::from(offset.x < 0) + 2 * usize::from(offset.y < 0)] = &node;
        let mut mover = Mover { offset, made: FxHashMap::default(), allow };
        mover.window(level, around).map(Pattern::from_root)
    }

    /// The same shape, that many cells further right and down.
    pub fn moved(&self, step: Cell) -> Result<Pattern, OutOfRange> {
        let corner = self.corner();
        let corner = Cell::new(corner.x.saturating_add(step.x), corner.y.saturating_add(step.y));
        Pattern::from_node(self.root.clone(), corner)
    }

    /// The same shape with the top left of its bounds at the origin, as near as the coordinate limit allows.
    pub(crate) fn at_origin(&self) -> Pattern {
        let step = self.bounds().map_or(Cell::default(), |bounds| -bounds.corner());
        self.moved(step).unwrap_or_else(|OutOfRange| self.clone())
    }
}

fn placed(bounds: Rect, corner: Cell) -> Option<Rect> {
    let start = Cell::new(bounds.x.checked_add(corner.x)?, bounds.y.checked_add(corner.y)?);
    let placed = Rect { x: start.x, y: start.y, ..bounds };
    (Rect::UNIVERSE.contains(start) && Rect::UNIVERSE.encloses(placed)).then_some(placed)
}

struct Mover<'a, E> {
    offset: Cell,
    made: FxHashMap<[usize; 4], Node>,
    allow: &'a mut dyn FnMut(usize) -> Result<(), E>,
}

impl<E> Mover<'_, E> {
    /// A new node, and its entry in a table that may be half empty.
    const MEMORY_PER_NODE: usize = Node::TYPICAL_MEMORY + 2 * size_of::<([usize; 4], Node)>();

    /// The node that starts at the offset, taken modulo its side, in the square of four of its level.
    fn window(&mut self, level: Level, mut around: [&Node; 4]) -> Result<Node, E> {
        let Cell { x, y } = self.offset;
        let (x, y) = (x & ((1 << level) - 1), y & ((1 << level) - 1));
        if around.iter().all(|node| node.is_solid()) {
            return Ok(around[0].clone());
        }
        // The nodes that the window does not overlap are replaced by empty ones, so that more squares share one
        // remembered result.
        if x == 0 {
            around = [around[0], &Node::Empty, around[2], &Node::Empty];
        }
        if y == 0 {
            around = [around[0], around[1], &Node::Empty, &Node::Empty];
        }
        if (x, y) == (0, 0) || around.iter().all(|node| node.is_empty()) {
            return Ok(around[0].clone());
        }
        let key = around.map(Node::id);
        if let Some(node) = self.made.get(&key) {
            return Ok(node.clone());
        }
        let node = match level {
            LEAF_LEVEL => leaf_window(around, x as usize, y as usize),
            _ => self.branch_window(level, around, (x >> (level - 1)) as usize, (y >> (level - 1)) as usize)?,
        };
        self.made.insert(key, node.clone());
        (self.allow)(self.made.len() * Self::MEMORY_PER_NODE)?;
        Ok(node)
    }

    fn branch_window(&mut self, level: Level, around: [&Node; 4], column: usize, row: usize) -> Result<Node, E> {
        let grandchild = |x: usize, y: usize| &around[x / 2 + y / 2 * 2].children()[x % 2 + y % 2 * 2];
        let mut window = |quarter: usize| {
            let (x, y) = (column + quarter % 2, row + quarter / 2);
            self.window(level - 1, std::array::from_fn(|part| grandchild(x + part % 2, y + part / 2)))
        };
        Ok(Node::branch([window(0)?, window(1)?, window(2)?, window(3)?]))
    }
}

fn leaf_window(around: [&Node; 4], x: usize, y: usize) -> Node {
    const SIDE: usize = LEAF_SIDE as usize;
    Node::layered(around.map(Node::layers).into_iter().fold(1, usize::max), |index| {
        let around = around.map(|node| node.layer(index));
        std::array::from_fn(|row| {
            let west = (row + y) / SIDE * 2;
            let row = (row + y) % SIDE;
            ((u64::from(around[west][row]) | u64::from(around[west + 1][row]) << SIDE) >> x) as u32
        })
    })
}
