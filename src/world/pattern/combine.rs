//! Set operations on two patterns.

use rustc_hash::FxHashMap;

use super::{LEAF_LEVEL, Node, Pattern};
use crate::world::Rect;

impl Pattern {
    /// The cells of both. Where both have a cell, it takes its state from `other`.
    pub fn union(&self, other: &Pattern) -> Pattern {
        self.combine(other, Operation::Union)
    }

    /// The cells that `other` lacks, in their states.
    pub fn difference(&self, other: &Pattern) -> Pattern {
        self.combine(other, Operation::Difference)
    }

    /// The cells that `other` has too, in the states that they have here.
    pub fn intersection(&self, other: &Pattern) -> Pattern {
        self.combine(other, Operation::Intersection)
    }

    /// The cells that are alive in just one of the two.
    pub(crate) fn symmetric_difference(&self, other: &Pattern) -> Pattern {
        self.combine(other, Operation::SymmetricDifference)
    }

    /// The cells whose states differ between the two. The states that they have in the result mean nothing.
    pub(crate) fn changes(&self, other: &Pattern) -> Pattern {
        self.combine(other, Operation::Changes)
    }

    /// The same cells, with one layer of their states taken from the cells of `bits`.
    pub(super) fn with_layer(&self, index: usize, bits: &Pattern) -> Pattern {
        self.combine(bits, Operation::SetLayer(index))
    }

    pub(crate) fn inside(&self, area: Rect) -> Pattern {
        if self.bounds().is_none_or(|bounds| area.encloses(bounds)) {
            return self.clone();
        }
        self.intersection(&Pattern::filled(area))
    }

    pub(crate) fn outside(&self, area: Rect) -> Pattern {
        self.difference(&Pattern::filled(area))
    }

    fn combine(&self, other: &Pattern, operation: Operation) -> Pattern {
        let level = self.root.level().max(other.root.level());
        Pattern::from_root(operation.combine(&self.root_at(level), &other.root_at(level), &mut FxHashMap::default()))
    }
}

#[derive(Clone, Copy)]
enum Operation {
    Union,
    Difference,
    Intersection,
    SymmetricDifference,
    Changes,
    SetLayer(usize),
}

impl Operation {
    fn combine(self, a: &Node, b: &Node, made: &mut FxHashMap<(usize, usize), Node>) -> Node {
        if let Some(node) = self.shortcut(a, b).or_else(|| made.get(&(a.id(), b.id()))) {
            return node.clone();
        }
        // A result that equals one of the operands is replaced by that operand's node, because later operations depend
        // on shared nodes for their speed.
        let node = if a.level() == LEAF_LEVEL {
            let leaf = self.combine_leaves(a, b);
            [a, b].into_iter().find(|side| side.is_same_leaf(&leaf)).cloned().unwrap_or(leaf)
        } else {
            let children: [Node; 4] =
                std::array::from_fn(|quarter| self.combine(&a.children()[quarter], &b.children()[quarter], made));
            let ids = children.each_ref().map(Node::id);
            let same = [a, b].into_iter().find(|side| side.children().each_ref().map(Node::id) == ids);
            same.cloned().unwrap_or_else(|| Node::branch(children))
        };
        made.insert((a.id(), b.id()), node.clone());
        node
    }

    /// The result where one side is uniform or both are equal, so that a side is kept or dropped whole.
    fn shortcut<'a>(self, a: &'a Node, b: &'a Node) -> Option<&'a Node> {
        use Operation::{Changes, Difference, Intersection, SetLayer, SymmetricDifference, Union};
        let is_same = a.id() == b.id() || a.is_solid() && b.is_solid();
        match self {
            Union | SymmetricDifference | Changes if a.is_empty() => Some(b),
            Intersection if b.is_empty() => Some(b),
            _ if a.is_empty() || b.is_empty() => Some(a),
            Difference | SymmetricDifference | Changes if is_same => Some(&Node::Empty),
            Union | Intersection if is_same => Some(a),
            Difference if b.is_full() => Some(&Node::Empty),
            Intersection if b.is_full() => Some(a),
            Union if b.is_full() => Some(b),
            Union if a.is_solid() && b.layers() == 1 => Some(a),
            Intersection if a.is_solid() && b.layers() == 1 => Some(b),
            Union | Difference | Intersection | SymmetricDifference | Changes | SetLayer(_) => None,
        }
    }

    fn combine_leaves(self, a: &Node, b: &Node) -> Node {
        let layers = a.layers().max(b.layers());
        // The closure gets a row of one layer of each leaf, and then the same row of each leaf's live cells.
        fn by_rows(a: &Node, b: &Node, layers: usize, row: impl Fn([u32; 2], [u32; 2]) -> u32) -> Node {
            Node::layered(layers, |index| {
                let layer = [a.layer(index), b.layer(index)];
                let live = [a.rows(), b.rows()];
                std::array::from_fn(|y| row(layer.map(|rows| rows[y]), live.map(|rows| rows[y])))
            })
        }
        match self {
            Operation::Union => by_rows(a, b, layers, |[a, b], [_, in_b]| a & !in_b | b),
            Operation::Difference => by_rows(a, b, layers, |[a, _], [_, in_b]| a & !in_b),
            Operation::Intersection => by_rows(a, b, layers, |[a, _], [_, in_b]| a & in_b),
            Operation::SymmetricDifference => by_rows(a, b, layers, |[a, b], [in_a, in_b]| a & !in_b | b & !in_a),
            Operation::Changes => Node::leaf(std::array::from_fn(|y| {
                (0..layers).fold(0, |changed, index| changed | a.layer(index)[y] ^ b.layer(index)[y])
            })),
            Operation::SetLayer(set) => {
                Node::layered(layers.max(set + 1), |index| if index == set { *b.rows() } else { *a.layer(index) })
            }
        }
    }
}
