//! Garbage collection: mark what to keep, then slide it to the front of its table.
//!
//! With gigabytes a collection takes a second, so it goes a chunk at a time and can pause after any chunk.

use std::ops::Range;

use super::capacity::Sizes;
use super::leaf::Leaf;
use super::marks::{Marks, RecordSet, WORD};
use super::stop::Stop;
use super::store::{Branch, EarlyResult, Id, Store};

/// The records between two chances to pause.
pub(super) const CHUNK: usize = 64 * WORD;

/// For each try: the share of the youngest results to keep, and the share of the room that the survivors may fill.
const TRIES: [(f64, f64); 3] = [(0.25, 0.5), (0.06, 0.5), (0.0, 0.75)];

/// The walks through a table, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pass {
    MarkYoungEarly,
    MarkYoungBranches,
    MarkQuarters,
    MarkEarly,
    SlideLeaves,
    SlideBranches,
    SlideEarly,
}

/// What the owner of the store has to act on after a chunk.
pub(super) enum CollectionEvent {
    /// [`Collection::renumber`] is settled, and from now on the store must not be read by the old ids.
    Marked,
    /// The tables hold only the survivors, and have no index.
    Finished,
}

/// A collection keeps its roots, the youngest results and all that they are made of. Any other result survives only if
/// both its branch and its value do.
pub(super) struct Collection {
    roots: Vec<Id>,
    room: usize,
    /// The lengths of the tables at the start.
    pub(super) lengths: Sizes,
    /// The index of the current try in [`TRIES`].
    tried: usize,
    marks: Marks,
    pass: Pass,
    /// The numbers that the pass has yet to visit.
    rest: Range<usize>,
}

impl Collection {
    pub(super) fn new(store: &Store<impl Leaf>, roots: Vec<Id>, room: usize) -> Result<Collection, Stop> {
        let lengths = store.lengths();
        let pass = Pass::MarkYoungEarly;
        let mut collection =
            Collection { roots, room, lengths, tried: 0, marks: Marks::new(lengths)?, pass, rest: 0..0 };
        collection.begin(pass);
        Ok(collection)
    }

    /// Does one chunk of the collection. An error comes only before any record has moved.
    pub(super) fn proceed<L: Leaf>(&mut self, store: &mut Store<L>) -> Result<Option<CollectionEvent>, Stop> {
        if !self.rest.is_empty() {
            self.visit(store);
            return Ok(None);
        }
        match self.pass {
            Pass::MarkYoungEarly => self.begin(Pass::MarkYoungBranches),
            Pass::MarkYoungBranches => self.begin(Pass::MarkQuarters),
            Pass::MarkQuarters => self.begin(Pass::MarkEarly),
            Pass::MarkEarly => {
                let marked = self.marks.count();
                return self.judge_marks(Store::<L>::bytes(marked));
            }
            Pass::SlideLeaves => self.begin(Pass::SlideBranches),
            Pass::SlideBranches => self.begin(Pass::SlideEarly),
            Pass::SlideEarly => {
                store.truncate(self.marks.count());
                return Ok(Some(CollectionEvent::Finished));
            }
        }
        Ok(None)
    }

    pub(super) fn is_sliding(&self) -> bool {
        self.pass >= Pass::SlideLeaves
    }

    /// A survivor's new id; for any other node, [`Id::UNKNOWN`].
    pub(super) fn renumber(&self, id: Id) -> Id {
        self.marks.renumber(id)
    }

    /// Whether a survivor, and so all its parts, can be read by their new ids. If not, it lies where it was.
    pub(super) fn has_moved(&self, id: Id) -> bool {
        let pass = if id.is_leaf() { Pass::SlideLeaves } else { Pass::SlideBranches };
        id == Id::EMPTY || (pass, id.number()) < (self.pass, self.rest.start)
    }

    fn begin(&mut self, pass: Pass) {
        let [leaves, branches, early] = self.lengths;
        let youngest = |len: usize| len - (len as f64 * TRIES[self.tried].0) as usize..len;
        self.pass = pass;
        self.rest = match pass {
            Pass::MarkYoungEarly => youngest(early),
            Pass::MarkYoungBranches => youngest(branches),
            Pass::SlideLeaves => 0..leaves,
            Pass::MarkQuarters | Pass::SlideBranches => 0..branches,
            Pass::MarkEarly | Pass::SlideEarly => 0..early,
        };
        if pass == Pass::MarkQuarters {
            for &root in &self.roots {
                self.marks.insert(root);
            }
        }
    }

    fn judge_marks(&mut self, marked_bytes: usize) -> Result<Option<CollectionEvent>, Stop> {
        if marked_bytes as f64 <= self.room as f64 * TRIES[self.tried].1 {
            self.begin(Pass::SlideLeaves);
            return Ok(Some(CollectionEvent::Marked));
        }
        self.tried += 1;
        if self.tried == TRIES.len() {
            return Err(Stop::OutOfMemory);
        }
        self.marks = Marks::new(self.lengths)?;
        self.begin(Pass::MarkYoungEarly);
        Ok(None)
    }

    fn visit(&mut self, store: &mut Store<impl Leaf>) {
        let chunk = self.next_chunk();
        let marks = &mut self.marks;
        match self.pass {
            Pass::MarkYoungEarly => {
                for early in &store.early[chunk] {
                    marks.insert(early.branch);
                    marks.insert(early.result);
                }
            }
            Pass::MarkYoungBranches => {
                for number in chunk.filter(|&number| store.branches[number].result != Id::UNKNOWN) {
                    marks.branches.insert(number);
                    marks.insert(store.branches[number].result);
                }
            }
            Pass::MarkQuarters => {
                let mut end = chunk.end;
                while let Some(number) = marks.branches.last_between(chunk.start, end) {
                    for quarter in store.branches[number].quarters {
                        marks.insert(quarter);
                    }
                    end = number;
                }
            }
            Pass::MarkEarly => {
                for (number, early) in chunk.clone().zip(&store.early[chunk]) {
                    if marks.contains(early.branch) && marks.contains(early.result) {
                        marks.early.insert(number);
                    }
                }
            }
            Pass::SlideLeaves => slide(&mut store.leaves, &marks.leaves, chunk, |leaf| leaf),
            Pass::SlideBranches => slide(&mut store.branches, &marks.branches, chunk, |mut branch| {
                for quarter in &mut branch.quarters {
                    *quarter = marks.renumber(*quarter);
                }
                Branch { result: marks.renumber(branch.result), ..branch }
            }),
            Pass::SlideEarly => slide(&mut store.early, &marks.early, chunk, |early| EarlyResult {
                branch: marks.renumber(early.branch),
                result: marks.renumber(early.result),
                ..early
            }),
        }
    }

    fn next_chunk(&mut self) -> Range<usize> {
        let Range { start, end } = self.rest;
        // Quarters come before their branch, so one pass backward reaches them all.
        if self.pass == Pass::MarkQuarters {
            self.rest.end = (end - 1) / CHUNK * CHUNK;
            self.rest.end..end
        } else {
            self.rest.start = end.min(start + CHUNK);
            start..self.rest.start
        }
    }
}

fn slide<R: Copy>(records: &mut [R], kept: &RecordSet, chunk: Range<usize>, renumber: impl Fn(R) -> R) {
    for start in chunk.step_by(WORD) {
        for (old, new) in kept.ranked(start) {
            records[new] = renumber(records[old]);
        }
    }
}
