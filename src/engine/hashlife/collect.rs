//! Garbage collection: mark what to keep, then slide it to the front of its table.

use super::Stop;
use super::store::{Branch, EarlyResult, Id, Store};
use crate::progress::Progress;

/// A set of numbers, a bit each.
struct Bits {
    words: Vec<u64>,
    /// How many bits are set before each word, after [`Bits::count`].
    before: Vec<u32>,
}

impl Bits {
    /// The set of 0 alone, with room for the numbers below `len`.
    fn new(len: usize) -> Result<Bits, Stop> {
        let (mut words, mut before) = (Vec::new(), Vec::new());
        let count = len / 64 + 1;
        words.try_reserve_exact(count).and(before.try_reserve_exact(count)).map_err(|_| Stop::OutOfMemory)?;
        words.resize(count, 0);
        words[0] = 1;
        Ok(Bits { words, before })
    }

    fn insert(&mut self, number: usize) {
        self.words[number / 64] |= 1 << (number % 64);
    }

    fn contains(&self, number: usize) -> bool {
        self.words[number / 64] >> (number % 64) & 1 == 1
    }

    fn count(&mut self) -> usize {
        let mut total = 0;
        self.before.clear();
        for word in &self.words {
            self.before.push(total);
            total += word.count_ones();
        }
        total as usize
    }

    /// How many members are smaller than this one, if it is a member.
    fn rank(&self, number: usize) -> Option<u32> {
        let below = self.words[number / 64] & ((1 << (number % 64)) - 1);
        self.contains(number).then(|| self.before[number / 64] + below.count_ones())
    }
}

/// The nodes that a collection will keep. A result is kept if both its branch and its value are.
pub(super) struct Survivors {
    /// Branches, then leaves.
    marks: [Bits; 2],
    /// The lengths that the tables will have, in the order of [`Store::lengths`].
    pub(super) lengths: [usize; 3],
}

impl Survivors {
    /// Finds the roots, the youngest `share` of the results, and all that they are made of.
    pub(super) fn find(store: &Store, roots: &[Id], share: f64, progress: &Progress) -> Result<Survivors, Stop> {
        let marks = [Bits::new(store.branches.len())?, Bits::new(store.leaves.len())?];
        let mut survivors = Survivors { marks, lengths: [0; 3] };
        let youngest = |len: usize| len - (len as f64 * share) as usize..len;
        let check = |number: usize| match number.is_multiple_of(4096) && progress.is_cancelled() {
            true => Err(Stop::Interrupted),
            false => Ok(()),
        };
        roots.iter().for_each(|&root| survivors.mark(root));
        for number in youngest(store.early.len()) {
            check(number)?;
            survivors.mark(store.early[number].branch);
            survivors.mark(store.early[number].result);
        }
        for number in youngest(store.branches.len()).filter(|&number| store.branches[number].result != Id::UNKNOWN) {
            check(number)?;
            survivors.marks[0].insert(number);
            survivors.mark(store.branches[number].result);
        }
        // Quarters come before their branch, so one pass backward reaches them all.
        for number in (1..store.branches.len()).rev() {
            check(number)?;
            if survivors.marks[0].contains(number) {
                store.branches[number].quarters.into_iter().for_each(|quarter| survivors.mark(quarter));
            }
        }
        let early =
            store.early.iter().filter(|early| survivors.has(early.branch) && survivors.has(early.result)).count();
        survivors.lengths = [survivors.marks[1].count(), survivors.marks[0].count(), early];
        Ok(survivors)
    }

    /// Removes all other nodes from the store.
    pub(super) fn compact(&self, store: &mut Store) {
        store.leaves.retain(|number, leaf| self.marks[1].contains(number).then(|| *leaf));
        store.branches.retain(|number, branch| {
            let renumber = |id| self.renumber(id).unwrap_or(Id::UNKNOWN);
            let renumbered = || Branch { quarters: branch.quarters.map(renumber), result: renumber(branch.result) };
            self.marks[0].contains(number).then(renumbered)
        });
        store.early.retain(|_, early| {
            Some(EarlyResult { branch: self.renumber(early.branch)?, result: self.renumber(early.result)?, ..*early })
        });
    }

    /// A survivor's id after [`Survivors::compact`].
    pub(super) fn renumber(&self, id: Id) -> Option<Id> {
        match id {
            Id::UNKNOWN => None,
            _ if id.is_leaf() => self.marks[1].rank(id.number()).map(Id::of_leaf),
            _ => self.marks[0].rank(id.number()).map(Id::of_branch),
        }
    }

    fn mark(&mut self, id: Id) {
        if id != Id::UNKNOWN {
            self.marks[usize::from(id.is_leaf())].insert(id.number());
        }
    }

    fn has(&self, id: Id) -> bool {
        id != Id::UNKNOWN && self.marks[usize::from(id.is_leaf())].contains(id.number())
    }
}
