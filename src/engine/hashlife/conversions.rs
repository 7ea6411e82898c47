//! Converting between the store's nodes and a pattern's, at the cost of what is new.

use rustc_hash::FxHashMap;

use super::collect::Collection;
use super::leaf::Leaf;
use super::stop::Stop;
use super::store::{Id, Store};
use crate::world::{LEAF_LEVEL, Level, Node};

/// Where a node's record lies, which during a collection may not yet be where its id says.
#[derive(Clone, Copy)]
pub(super) struct RecordPlace<'a> {
    record: Id,
    /// The collection that has yet to move the record, and to renumber its quarters.
    amid: Option<&'a Collection>,
}

impl<'a> RecordPlace<'a> {
    /// `amid` is the collection that is sliding, if this is an id from before it.
    pub(super) fn of(id: Id, amid: Option<&'a Collection>) -> RecordPlace<'a> {
        match amid {
            Some(collection) if collection.has_moved(id) => RecordPlace { record: collection.renumber(id), amid: None },
            _ => RecordPlace { record: id, amid },
        }
    }

    fn id(self) -> Id {
        self.amid.map_or(self.record, |collection| collection.renumber(self.record))
    }

    fn quarter(self, store: &Store<impl Leaf>, quarter: usize) -> RecordPlace<'a> {
        RecordPlace::of(store.quarters(self.record)[quarter], self.amid)
    }
}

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
    pub(super) fn import<L: Leaf>(
        &mut self,
        store: &mut Store<L>,
        node: &Node,
        pinned: &mut Vec<Id>,
    ) -> Result<Id, Stop> {
        if let Some(&(id, _)) = self.ids.get(&node.id()) {
            return Ok(id);
        }
        let id = match node {
            Node::Empty => return Ok(Id::EMPTY),
            Node::Leaf(_) => add_parts(store, &L::split(node), LEAF_LEVEL, 0, 0)?,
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

    pub(super) fn export<L: Leaf>(&mut self, store: &Store<L>, place: RecordPlace, level: Level) -> Node {
        if place.record == Id::EMPTY {
            return Node::Empty;
        } else if let Some(node) = self.nodes.get(&place.id()) {
            return node.clone();
        }
        let node = match level {
            LEAF_LEVEL => L::join(|column, row| {
                let quarters = (0..LEAF_LEVEL - L::LEVEL).rev().map(|bit| (column >> bit & 1) + 2 * (row >> bit & 1));
                store.leaf(quarters.fold(place, |place, quarter| place.quarter(store, quarter)).record)
            }),
            _ => Node::branch([0, 1, 2, 3].map(|quarter| self.export(store, place.quarter(store, quarter), level - 1))),
        };
        self.link(place.id(), &node);
        node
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

    fn take_over(&mut self, old: &mut FxHashMap<usize, (Id, Node)>, tree: &Node) {
        if let Some((id, _)) = old.remove(&tree.id()) {
            self.link(id, tree);
            for child in tree.children() {
                self.take_over(old, child);
            }
        }
    }

    fn link(&mut self, id: Id, node: &Node) {
        self.nodes.insert(id, node.clone());
        self.ids.insert(node.id(), (id, node.clone()));
    }
}

/// Adds the square of this level at a column and a row of such squares within a pattern's leaf.
fn add_parts<L: Leaf>(
    store: &mut Store<L>,
    part: &impl Fn(usize, usize) -> L,
    level: Level,
    column: usize,
    row: usize,
) -> Result<Id, Stop> {
    if level == L::LEVEL {
        return store.add_leaf(&part(column, row));
    }
    let mut add = |quarter: usize| add_parts(store, part, level - 1, 2 * column + quarter % 2, 2 * row + quarter / 2);
    let quarters = [add(0)?, add(1)?, add(2)?, add(3)?];
    store.join(quarters)
}
