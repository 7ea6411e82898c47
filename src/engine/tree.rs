//! Snapshots that share with the one before them every node that has not changed.

use rustc_hash::FxHashMap;

use crate::world::{Bitmap, Cell, LEAF_LEVEL, Level, Node, Pattern, Rect};

/// The cells of a leaf, in the form that an engine has them.
pub(super) trait LeafCells {
    /// The leaf of these cells, which is `old` itself if that holds the same.
    fn node(&self, old: &Node) -> Node;
}

impl LeafCells for Bitmap {
    fn node(&self, old: &Node) -> Node {
        if old.rows() == self { old.clone() } else { Node::leaf(*self) }
    }
}

impl LeafCells for Node {
    fn node(&self, old: &Node) -> Node {
        if old.is_same_leaf(self) { old.clone() } else { self.clone() }
    }
}

/// The pattern of these leaves, whose places are distinct and counted in leaves.
pub(super) fn rebuilt(old: &Pattern, leaves: &[(Cell, impl LeafCells)]) -> Pattern {
    with_leaves(old, leaves, |_| Node::Empty)
}

/// The old pattern with these leaves in place of its own.
pub(super) fn patched(old: &Pattern, leaves: &[(Cell, Bitmap)]) -> Pattern {
    with_leaves(old, leaves, Node::clone)
}

/// How many leaves the pattern has once its shared nodes are spread out. It costs only what the distinct ones do.
pub(super) fn leaf_count(pattern: &Pattern) -> u128 {
    fn count(node: &Node, known: &mut FxHashMap<usize, u128>) -> u128 {
        const WORTH_REMEMBERING: Level = LEAF_LEVEL + 3;
        match node {
            Node::Empty => 0,
            Node::Leaf(_) => 1,
            _ if node.level() < WORTH_REMEMBERING => node.children().iter().map(|child| count(child, known)).sum(),
            _ => known.get(&node.id()).copied().unwrap_or_else(|| {
                let leaves = node.children().iter().map(|child| count(child, known)).sum();
                *known.entry(node.id()).or_insert(leaves)
            }),
        }
    }
    count(pattern.root(), &mut FxHashMap::default())
}

/// `elsewhere` says what becomes of an old node in which none of the leaves lies.
fn with_leaves(old: &Pattern, leaves: &[(Cell, impl LeafCells)], elsewhere: fn(&Node) -> Node) -> Pattern {
    let reach = leaves.iter().map(|(place, _)| (place.x ^ place.x >> 63) | (place.y ^ place.y >> 63)).fold(0, i64::max);
    let level = (LEAF_LEVEL + 1 + (i64::BITS - reach.leading_zeros())).max(old.root().level());
    let corner = Rect::centred(1 << level, 1 << level).corner();
    let first = Cell::new(corner.x >> LEAF_LEVEL, corner.y >> LEAF_LEVEL);
    let mut leaves: Vec<_> = leaves.iter().map(|(place, rows)| (*place - first, rows)).collect();
    let root = build(&old.root_at(level), level, &mut leaves, elsewhere);
    Pattern::from_node(root, corner).expect("an engine bears no cell beyond the coordinate limit")
}

fn build(old: &Node, level: Level, leaves: &mut [(Cell, &impl LeafCells)], elsewhere: fn(&Node) -> Node) -> Node {
    let Some(&(_, cells)) = leaves.first() else { return elsewhere(old) };
    if level == LEAF_LEVEL {
        return cells.node(old);
    }
    let half = 1 << (level - LEAF_LEVEL - 1);
    let (north, south) = split(leaves, |(place, _)| place.y & half == 0);
    let [(nw, ne), (sw, se)] = [north, south].map(|leaves| split(leaves, |(place, _)| place.x & half == 0));
    let quarters = [nw, ne, sw, se];
    let old_children = old.children();
    let children: [Node; 4] =
        std::array::from_fn(|quarter| build(&old_children[quarter], level - 1, quarters[quarter], elsewhere));
    let same = children.iter().zip(old_children).all(|(new, old)| new.id() == old.id());
    if same { old.clone() } else { Node::branch(children) }
}

/// Moves the items that pass the test to the front, and parts them from the rest.
fn split<T>(items: &mut [T], test: impl Fn(&T) -> bool) -> (&mut [T], &mut [T]) {
    let mut passed = 0;
    for index in 0..items.len() {
        if test(&items[index]) {
            items.swap(passed, index);
            passed += 1;
        }
    }
    items.split_at_mut(passed)
}
