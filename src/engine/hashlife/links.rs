//! Converting between the store's nodes and a pattern's, at the cost of what is new.

use rustc_hash::FxHashMap;

use super::Stop;
use super::leaf::Leaf;
use super::store::{Id, Store};
use crate::world::Node;

/// The nodes that have been converted, in either direction.
#[derive(Default)]
pub(super) struct Links {
    nodes: FxHashMap<Id, Node>,
    /// By [`Node::id`], which means something only while the node is held.
    ids: FxHashMap<usize, (Id, Node)>,
    /// The links that the last pruning left.
    kept: usize,
}

impl Links {
    /// About what a link and its node take.
    const BYTES_EACH: usize = 320;
    const MAX_STALE: usize = 1 << 16;

    /// If it stops, `trail` receives the parts that are done.
    pub(super) fn import(&mut self, store: &mut Store, node: &Node, trail: &mut Vec<Id>) -> Result<Id, Stop> {
        if let Some(&(id, _)) = self.ids.get(&node.id()) {
            return Ok(id);
        }
        let id = match node {
            Node::Empty => return Ok(Id::EMPTY),
            Node::Leaf(_) => store.add_leaf(&Leaf::from_rows(node.rows()))?,
            Node::Branch(_) => {
                let mut quarters = [Id::EMPTY; 4];
                for (quarter, child) in node.children().iter().enumerate() {
                    quarters[quarter] = self.import(store, child, trail).inspect_err(|_| trail.extend(quarters))?;
                }
                store.join(quarters).inspect_err(|_| trail.extend(quarters))?
            }
        };
        self.link(id, node);
        Ok(id)
    }

    pub(super) fn export(&mut self, store: &Store, id: Id) -> Node {
        if id == Id::EMPTY {
            return Node::Empty;
        }
        if let Some(node) = self.nodes.get(&id) {
            return node.clone();
        }
        let node = match id.is_leaf() {
            true => Node::leaf(store.leaf(id).rows()),
            false => Node::branch(store.quarters(id).map(|quarter| self.export(store, quarter))),
        };
        self.link(id, &node);
        node
    }

    /// Lets go of all but this tree, once the rest may outweigh both it and its share of the memory.
    pub(super) fn prune(&mut self, tree: &Node, memory: usize) {
        if self.ids.len() > 2 * self.kept + Links::MAX_STALE.min(memory / 32 / Links::BYTES_EACH) {
            let mut old = std::mem::take(self);
            self.take_over(&mut old, tree);
            self.kept = self.ids.len();
        }
    }

    /// Follows a collection: `renumber` gives the new id of a node that survived it.
    pub(super) fn renumber(&mut self, renumber: impl Fn(Id) -> Option<Id>) {
        self.ids.retain(|_, (id, _)| renumber(*id).map(|new| *id = new).is_some());
        self.nodes.clear();
        self.nodes.extend(self.ids.values().cloned());
    }

    fn take_over(&mut self, old: &mut Links, tree: &Node) {
        if let Some((id, _)) = old.ids.remove(&tree.id()) {
            self.link(id, tree);
            tree.children().iter().for_each(|child| self.take_over(old, child));
        }
    }

    /// A link is only a shortcut, so it is left out if there is no memory for it.
    fn link(&mut self, id: Id, node: &Node) {
        if self.nodes.try_reserve(1).and(self.ids.try_reserve(1)).is_ok() {
            self.nodes.insert(id, node.clone());
            self.ids.insert(node.id(), (id, node.clone()));
        }
    }
}
