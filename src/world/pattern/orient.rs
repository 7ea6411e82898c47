//! Turning and mirroring a tree.

use rustc_hash::FxHashMap;

use super::{Bitmap, Node, Pattern};
use crate::world::{Cell, Orientation};

impl Pattern {
    /// The pattern turned or mirrored about the top left corner of the cell at the origin.
    pub fn oriented(&self, orientation: Orientation) -> Pattern {
        Pattern { root: orient(&self.root, orientation, &mut FxHashMap::default()) }
    }
}

fn orient(node: &Node, orientation: Orientation, made: &mut FxHashMap<usize, Node>) -> Node {
    if let Some(turned) = made.get(&node.id()) {
        return turned.clone();
    }
    let turned = match node {
        Node::Empty => Node::Empty,
        Node::Leaf(_) => Node::layered(node.layers(), |index| orient_bitmap(*node.layer(index), orientation)),
        Node::Branch(_) => {
            let mut children: [Node; 4] = Default::default();
            for (child, quarter) in node.children().iter().zip(0..) {
                let to = orientation.apply(Cell::new(quarter % 2 - 1, quarter / 2 - 1));
                children[(to.x + 1 + 2 * (to.y + 1)) as usize] = orient(child, orientation, made);
            }
            Node::branch(children)
        }
    };
    made.insert(node.id(), turned.clone());
    turned
}

fn orient_bitmap(mut rows: Bitmap, orientation: Orientation) -> Bitmap {
    if orientation.transpose {
        rows = std::array::from_fn(|x| rows.iter().zip(0..).fold(0, |column, (row, y)| column | (row >> x & 1) << y));
    }
    if orientation.mirror_x {
        rows = rows.map(u32::reverse_bits);
    }
    if orientation.mirror_y {
        rows.reverse();
    }
    rows
}
