//! The recursion's lists, which are kept from step to step to spare their allocation.

use super::store::{Id, Quarters};

/// What one level of the recursion is working on.
#[derive(Default)]
pub(super) struct RecursionLevel {
    /// The places, in the list that was asked for, of the branches whose future is not known.
    pub(super) unknown: Vec<u32>,
    /// The places of `unknown`, without those that repeat a branch.
    pub(super) distinct: Vec<u32>,
    pub(super) batch: BranchBatch,
}

/// Branches whose futures are being computed together, and the stages on the way.
#[derive(Default)]
pub(super) struct BranchBatch {
    pub(super) branches: Vec<Id>,
    /// Nine overlapping squares of each branch.
    pub(super) nines: Vec<Id>,
    /// The nodes' central halves after the first stage.
    pub(super) halfway: Vec<Id>,
    /// The four overlapping squares that those make.
    pub(super) fours: Vec<Id>,
    /// The nodes' central halves after the second stage.
    pub(super) quarters: Vec<Id>,
    pub(super) futures: Vec<Id>,
}

impl BranchBatch {
    /// Empties the stages, and gives the nodes that they held.
    pub(super) fn drain(&mut self) -> impl Iterator<Item = Id> {
        let BranchBatch { nines, halfway, fours, quarters, .. } = self;
        nines.drain(..).chain(halfway.drain(..)).chain(fours.drain(..)).chain(quarters.drain(..))
    }
}

/// Nodes on their way into the store.
pub(super) struct Scratch<L> {
    pub(super) leaves: Vec<L>,
    pub(super) branches: Vec<Quarters>,
}

#[inline(always)]
pub(super) fn refill<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) {
    list.clear();
    list.extend(items);
}

/// Refills a list with the items that pass a test, and takes no branch to mispredict.
#[inline(always)]
pub(super) fn refill_filtered(
    list: &mut Vec<u32>,
    items: impl ExactSizeIterator<Item = u32>,
    mut test: impl FnMut(u32) -> bool,
) {
    list.resize(items.len(), 0);
    let places = &mut list[..];
    let mut passed = 0;
    for item in items {
        places[passed] = item;
        passed += usize::from(test(item));
    }
    list.truncate(passed);
}
