//! Converting between the store's nodes and a pattern's, at the cost of what is new.

use rustc_hash::FxHashMap;

use super::collect::Collection;
use super::leaf::Leaf;
use super::stop::Stop;
use super::store::{Id, Store};
use crate::world::Node;

/// The nodes that have been converted, in either direction.
pub(super) struct Conversions {
    nodes: FxHashMap<Id, Node>,
    /// The store's ids by [`Node::id`], which means something only while the node is held.
    ids: FxHashMap<usize, (Id, Node)>,
    /// About how many of the conversions belong to the newest tree.
    in_use: usize,
    /// How many more conversions may be kept, for patterns that come back.
    spare: usize,
}

impl Conversions {
    /// Spends about that many bytes on nodes that the pattern no longer has.
    pub(super) fn new(spare_memory: usize) -> Conversions {
        const LINK_AND_NODE: usize = 320;
        let spare = (spare_memory / LINK_AND_NODE).min(1 << 16);
        Conversions { nodes: FxHashMap::default(), ids: FxHashMap::default(), in_use: 0, spare }
    }

    pub(super) fn len(&self) -> usize {
        self.ids.len()
    }

    /// Adds a pattern's node to the store. After a stop, `pinned` receives the parts that are done.
    pub(super) fn import(&mut self, store: &mut Store, node: &Node, pinned: &mut Vec<Id>) -> Result<Id, Stop> {
        if let Some(&(id, _)) = self.ids.get(&node.id()) {
            return Ok(id);
        }
        let id = match node {
            Node::Empty => return Ok(Id::EMPTY),
            Node::Leaf(_) => store.add_leaf(&Leaf::from_rows(node.rows()))?,
            Node::Branch(_) => {
                let mut quarters = [Id::EMPTY; 4];
                for (quarter, child) in node.children().iter().enumerate() {
                    quarters[quarter] = self.import(store, child, pinned).inspect_err(|_| pinned.extend(quarters))?;
                }
                store.join(quarters).inspect_err(|_| pinned.extend(quarters))?
            }
        };
        self.nodes.try_reserve(1).and(self.ids.try_reserve(1)).map_err(|_| Stop::OutOfMemory)?;
        self.link(id, node);
        Ok(id)
    }

    pub(super) fn export(&mut self, store: &Store, id: Id) -> Node {
        match id {
            Id::EMPTY => Node::Empty,
            _ => self.convert(store, id, id, |conversions, quarter| conversions.export(store, quarter)),
        }
    }

    /// Exports a survivor, by its old id, while the collection has moved only some.
    pub(super) fn export_amid(&mut self, collection: &Collection, store: &Store, old: Id) -> Node {
        let new = collection.renumber(old);
        match collection.has_moved(old) {
            true => self.export(store, new),
            false => self
                .convert(store, new, old, |conversions, quarter| conversions.export_amid(collection, store, quarter)),
        }
    }

    /// Forgets all but the tree just converted, once the rest outweighs it. `before` is the length before that tree.
    pub(super) fn prune(&mut self, tree: &Node, before: usize) {
        self.in_use = self.in_use.max(self.len().saturating_sub(before));
        if self.len() > 2 * self.in_use + self.spare {
            let mut old = std::mem::take(&mut self.ids);
            self.nodes = FxHashMap::default();
            self.take_over(&mut old, tree);
            self.in_use = self.len();
        }
    }

    /// Keeps the conversions of a collection's survivors, under their new ids.
    pub(super) fn renumber(&mut self, collection: &Collection) {
        self.ids.retain(|_, (id, _)| {
            *id = collection.renumber(*id);
            *id != Id::UNKNOWN
        });
        self.nodes.clear();
        // The nodes go in one by one, because `extend` would allocate for those that share an id.
        for (id, node) in self.ids.values() {
            self.nodes.insert(*id, node.clone());
        }
        self.in_use = self.in_use.min(self.len());
    }

    /// The pattern's node for `id`, whose record lies at `place`.
    fn convert(&mut self, store: &Store, id: Id, place: Id, part: impl Fn(&mut Conversions, Id) -> Node) -> Node {
        if let Some(node) = self.nodes.get(&id) {
            return node.clone();
        }
        let node = match id.is_leaf() {
            true => Node::leaf(store.leaf(place).rows()),
            false => Node::branch(store.quarters(place).map(|quarter| part(self, quarter))),
        };
        self.link(id, &node);
        node
    }

    fn take_over(&mut self, old: &mut FxHashMap<usize, (Id, Node)>, tree: &Node) {
        if let Some((id, _)) = old.remove(&tree.id()) {
            self.link(id, tree);
            tree.children().iter().for_each(|child| self.take_over(old, child));
        }
    }

    fn link(&mut self, id: Id, node: &Node) {
        self.nodes.insert(id, node.clone());
        self.ids.insert(node.id(), (id, node.clone()));
    }
}
