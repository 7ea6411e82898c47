//! Set operations on two patterns.

use rustc_hash::FxHashMap;

use super::{LEAF_LEVEL, Node, Pattern};
use crate::world::Rect;

impl Pattern {
    pub(crate) fn union(&self, other: &Pattern) -> Pattern {
        self.combine(other, |a, b| a | b)
    }

    pub(crate) fn minus(&self, other: &Pattern) -> Pattern {
        self.combine(other, |a, b| a & !b)
    }

    pub(crate) fn intersection(&self, other: &Pattern) -> Pattern {
        self.combine(other, |a, b| a & b)
    }

    /// The cells that are alive in just one of the two.
    pub(crate) fn differences(&self, other: &Pattern) -> Pattern {
        self.combine(other, |a, b| a ^ b)
    }

    pub(crate) fn inside(&self, area: Rect) -> Pattern {
        if self.bounds().is_none_or(|bounds| area.encloses(bounds)) {
            return self.clone();
        }
        self.intersection(&Pattern::filled(area))
    }

    pub(crate) fn outside(&self, area: Rect) -> Pattern {
        self.minus(&Pattern::filled(area))
    }

    fn combine(&self, other: &Pattern, operation: impl Fn(u32, u32) -> u32) -> Pattern {
        let level = self.root.level().max(other.root.level());
        let mut combiner = Combiner { operation, made: FxHashMap::default() };
        Pattern::from_root(combiner.combine(&self.root_at(level), &other.root_at(level)))
    }
}

struct Combiner<F> {
    /// Works bit by bit, and makes dead of dead and dead.
    operation: F,
    made: FxHashMap<(usize, usize), Node>,
}

impl<F: Fn(u32, u32) -> u32> Combiner<F> {
    fn combine(&mut self, a: &Node, b: &Node) -> Node {
        if let Some(node) = self.shortcut(a, b).or_else(|| self.made.get(&(a.id(), b.id())).cloned()) {
            return node;
        }
        let node = if a.level() == LEAF_LEVEL {
            Node::leaf(std::array::from_fn(|y| (self.operation)(a.rows()[y], b.rows()[y])))
        } else {
            Node::branch(std::array::from_fn(|quarter| self.combine(&a.children()[quarter], &b.children()[quarter])))
        };
        self.made.insert((a.id(), b.id()), node.clone());
        node
    }

    /// The result where one side is uniform or both are one node, so that the other is kept or dropped whole.
    fn shortcut(&self, a: &Node, b: &Node) -> Option<Node> {
        let lives = |a: u32, b: u32| (self.operation)(a, b) & 1 == 1;
        let keep = |node: &Node, kept: bool| Some(if kept { node.clone() } else { Node::Empty });
        match (a, b) {
            (Node::Empty, _) => keep(b, lives(0, 1)),
            (_, Node::Empty) => keep(a, lives(1, 0)),
            _ if a.id() == b.id() || b.is_full() && !lives(0, 1) => keep(a, lives(1, 1)),
            _ => None,
        }
    }
}
