//! The pattern and all that is known of the future, kept within a memory limit.

use super::collect::{Collection, CollectionEvent};
use super::conversions::{Conversions, RecordPlace};
use super::leaf::Leaf;
use super::stop::Stop;
use super::store::{Id, Root, SMALLEST_ROOT, Store};
use crate::progress::Progress;
use crate::world::Pattern;

/// An attempt is given up if it needs more collections than this.
const MAX_COLLECTIONS: u32 = 32;

pub(super) struct Cache<L> {
    pub(super) store: Store<L>,
    pub(super) root: Root,
    conversions: Conversions,
    memory: usize,
    /// The bytes that the store may take: its part of `memory`, or less once the machine has refused some.
    room: usize,
    /// The collection that a cancel has paused, if any. Until it is finished, the root has its old id.
    collection: Option<Collection>,
    /// How many collections the current attempt has needed.
    collections: u32,
}

impl<L: Leaf> Cache<L> {
    pub(super) fn new(memory: usize) -> Cache<L> {
        let store = Store::new();
        let conversions = Conversions::new(memory / 32);
        Cache { store, root: Root::EMPTY, conversions, memory, room: room_in(memory), collection: None, collections: 0 }
    }

    /// Replaces the cache's pattern. After a failure the pattern is empty.
    pub(super) fn import(&mut self, pattern: &Pattern) -> Result<(), Stop> {
        self.collection.take_if(|collection| !collection.is_sliding());
        self.root = Root::EMPTY;
        self.room = room_in(self.memory);
        self.collections = 0;
        let tree = pattern.root();
        let before = self.conversions.len();
        let id = self.with_room(&Progress::default(), |cache, pinned| {
            cache.conversions.import(&mut cache.store, tree, pinned)
        })?;
        self.root = Root { id, level: tree.level().max(SMALLEST_ROOT) };
        self.conversions.prune(tree, before);
        Ok(())
    }

    pub(super) fn export(&mut self) -> Pattern {
        let before = self.conversions.len();
        let amid = self.collection.as_ref().filter(|collection| collection.is_sliding());
        let tree = self.conversions.export(&self.store, RecordPlace::of(self.root.id, amid), self.root.level);
        self.conversions.prune(&tree, before);
        Pattern::from_node(tree, self.root.area().corner()).expect("the root lies in the universe")
    }

    /// Repeats an attempt until it has had room enough. A stopped attempt pins the nodes that the next will need.
    pub(super) fn with_room<T>(
        &mut self,
        progress: &Progress,
        mut attempt: impl FnMut(&mut Cache<L>, &mut Vec<Id>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        loop {
            self.collect(progress)?;
            let mut pinned = Vec::new();
            match self.store.reindex(progress).and_then(|()| attempt(self, &mut pinned)) {
                Err(Stop::Full) if self.store.grow(&mut self.room) => {}
                Err(Stop::Full) if self.collections >= MAX_COLLECTIONS => return Err(Stop::OutOfMemory),
                Err(Stop::Full) => {
                    pinned.push(self.root.id);
                    self.collection = Some(Collection::new(&self.store, pinned, self.room)?);
                    self.collections += 1;
                }
                outcome => return outcome,
            }
        }
    }

    /// Starts the count of collections afresh, and says whether a much harder attempt would have fitted too.
    pub(super) fn end_attempt(&mut self) -> bool {
        std::mem::take(&mut self.collections) <= MAX_COLLECTIONS / 8
    }

    /// Goes on with the collection, if one is under way.
    fn collect(&mut self, progress: &Progress) -> Result<(), Stop> {
        while let Some(collection) = &mut self.collection {
            if progress.is_cancelled() {
                return Err(Stop::Interrupted);
            }
            match collection.proceed(&mut self.store) {
                Ok(None) => {}
                Ok(Some(CollectionEvent::Marked)) => self.conversions.renumber(collection),
                Ok(Some(CollectionEvent::Finished)) => {
                    let demand = collection.lengths;
                    self.root.id = collection.renumber(self.root.id);
                    self.collection = None;
                    self.store.distribute(self.room, demand)?;
                }
                Err(stop) => {
                    self.collection = None;
                    return Err(stop);
                }
            }
        }
        Ok(())
    }
}

/// The store's part of the memory. The rest is for conversions, the recursion's lists, marks and rounding to pages.
fn room_in(memory: usize) -> usize {
    memory / 8 * 7
}

#[cfg(test)]
mod tests {
    use super::super::collect::CHUNK;
    use super::*;
    use crate::world::{Cell, Rect, Soup};

    #[test]
    fn a_collection_can_pause_anywhere_for_an_export_or_an_import() {
        let scattered = |seed| {
            let dots = Soup { density: 0.1, seed }.fill(Rect::centred(128, 128)).unwrap();
            let spread = dots.cells().zip(0..).map(|(dot, index)| Cell::new(dot.x * 999 + index, dot.y * 999));
            Pattern::from_cells(spread.flat_map(|cell| [cell, cell + Cell::new(cell.y % 7, cell.x % 5)])).unwrap()
        };
        let garbage = scattered(1);
        let pattern = scattered(2);
        for chunks in 0.. {
            let mut cache = Cache::<super::super::BitLeaf>::new(1 << 30);
            cache.import(&garbage).unwrap();
            cache.import(&pattern).unwrap();
            assert!(cache.store.branches.len() > 2 * CHUNK, "some pauses must fall inside the table");
            cache.conversions = Conversions::new(0);
            let mut collection = Collection::new(&cache.store, vec![cache.root.id], cache.room).unwrap();
            let mut events = (0..chunks).map(|_| collection.proceed(&mut cache.store).unwrap());
            if events.any(|event| matches!(event, Some(CollectionEvent::Finished))) {
                return;
            }
            cache.collection = Some(collection);
            assert_eq!(cache.export(), pattern);
            cache.import(&garbage).unwrap();
            cache.conversions = Conversions::new(0);
            assert_eq!(cache.export(), garbage);
        }
    }
}
