//! The recursion that finds the futures of branches from those of smaller ones, a batch at a time.

use bytemuck::Zeroable;

use super::leaf::{Leaf, LeafRunner};
use super::store::{Branch, EarlyResult, Id, Memo, Quarters, Store};
use super::{Root, Stop, Work};
use crate::progress::Progress;
use crate::world::{LEAF_LEVEL, Level};

/// The level of a branch of four leaves.
pub(super) const TWIG: Level = LEAF_LEVEL + 1;

/// The most generations that a branch can foresee: as many as there are cells around its central half.
const fn reach(level: Level) -> u64 {
    1 << (level - 2)
}

/// The recursion's lists, which are kept from step to step to spare their allocation.
#[derive(Default)]
pub(super) struct Scratch {
    /// One for each level from [`TWIG`] up.
    frames: Vec<Frame>,
    new: NewRecords,
}

/// What one level is working on.
#[derive(Default)]
struct Frame {
    /// The places, in the list that was asked for, of the branches whose future is not known.
    unknown: Vec<u32>,
    /// The same without repeats.
    distinct: Vec<u32>,
    batch: Batch,
}

/// Branches whose futures are being computed together, and the stages on the way.
#[derive(Default)]
struct Batch {
    branches: Vec<Id>,
    nines: Vec<Id>,
    halfway: Vec<Id>,
    fours: Vec<Id>,
    quarters: Vec<Id>,
    futures: Vec<Id>,
}

/// Records on their way into the store.
#[derive(Default)]
struct NewRecords {
    leaves: Vec<Leaf>,
    branches: Vec<Branch>,
    early: Vec<EarlyResult>,
}

/// One attempt at one step.
pub(super) struct Attempt<'a> {
    pub(super) store: &'a mut Store,
    pub(super) runner: &'a LeafRunner,
    /// Whether this is the single generation that brings a strobing rule to an even one.
    pub(super) from_odd: bool,
    /// The most branches in a batch.
    pub(super) width: usize,
    pub(super) work: &'a mut Work,
    /// The value of [`Work::computed`] at which to stop.
    pub(super) work_limit: u64,
    pub(super) progress: &'a Progress,
}

impl Attempt<'_> {
    /// The smallest root that holds the pattern so many generations later. After a stop, `trail` holds
    /// the nodes through which the next attempt will find its way back to the same place.
    pub(super) fn advance(
        mut self,
        mut root: Root,
        generations: u64,
        Scratch { frames, new }: &mut Scratch,
        trail: &mut Vec<Id>,
    ) -> Result<Root, Stop> {
        // The future is half as wide as its branch, and must hold all that light can reach.
        let level = root.level.max(generations.next_power_of_two().ilog2() + 1) + 2;
        while root.level < level {
            root = Root { id: self.store.surround(root.id)?, level: root.level + 1 };
        }
        frames.resize_with((level - LEAF_LEVEL) as usize, Frame::default);
        let mut future = Vec::new();
        let outcome = self.futures(&[root.id], generations, frames, new, &mut future);
        for Batch { nines, halfway, fours, quarters, .. } in frames.iter_mut().map(|frame| &mut frame.batch) {
            for list in [nines, halfway, fours, quarters] {
                trail.extend(list.drain(..).filter(|_| outcome.is_err()));
            }
        }
        trail.extend(future.iter().chain([&root.id]));
        outcome?;
        root = Root { id: future[0], level: level - 1 };
        while root.level > TWIG && self.store.has_empty_rim(root.id) {
            let inner = self.store.inner(self.store.quarters(root.id));
            root = Root { id: self.store.join(inner)?, level: root.level - 1 };
        }
        Ok(root)
    }

    /// Lists the central halves of branches from 1 to [`reach`] generations later; after a stop, those that are known.
    /// The last of the frames is that of the branches' level.
    fn futures(
        &mut self,
        ids: &[Id],
        generations: u64,
        frames: &mut [Frame],
        new: &mut NewRecords,
        futures: &mut Vec<Id>,
    ) -> Result<(), Stop> {
        if generations == reach(LEAF_LEVEL + frames.len() as Level) {
            return self.recall::<Branch>(ids, bytemuck::cast_slice(ids), generations, frames, new, futures);
        }
        let span = 2 * generations + u64::from(self.from_odd);
        refill(&mut new.early, ids.iter().map(|&id| EarlyResult::unknown(id, span)));
        let mut memos = vec![0; ids.len()];
        futures.clear();
        self.store.early.intern_all(&new.early, &mut memos)?;
        self.recall::<EarlyResult>(ids, &memos, generations, frames, new, futures)
    }

    fn recall<M: Memo>(
        &mut self,
        ids: &[Id],
        memos: &[u32],
        generations: u64,
        frames: &mut [Frame],
        new: &mut NewRecords,
        futures: &mut Vec<Id>,
    ) -> Result<(), Stop> {
        let (Frame { unknown, distinct, batch }, lower) = frames.split_last_mut().expect("twigs end the recursion");
        let table = M::table(self.store);
        refill(futures, memos.iter().map(|&memo| *table[memo as usize].future()));
        select(unknown, 0..ids.len() as u32, |place| futures[place as usize] == Id::UNKNOWN);
        // Each is filled in for the moment, so that it is not listed twice.
        let mut swap = |place: u32, id| std::mem::replace(table[memos[place as usize] as usize].future(), id);
        select(distinct, unknown.iter().copied(), |place| swap(place, Id::EMPTY) == Id::UNKNOWN);
        distinct.iter().for_each(|&place| _ = swap(place, Id::UNKNOWN));
        self.work.hits += (ids.len() - distinct.len()) as u64;
        let outcome = distinct.chunks(self.width).try_for_each(|places| {
            refill(&mut batch.branches, places.iter().map(|&place| ids[place as usize]));
            self.compute(batch, generations, lower, new)?;
            let table = M::table(self.store);
            for (&place, &future) in places.iter().zip(&batch.futures) {
                *table[memos[place as usize] as usize].future() = future;
            }
            Ok(())
        });
        let table = M::table(self.store);
        for &place in &*unknown {
            futures[place as usize] = *table[memos[place as usize] as usize].future();
        }
        outcome
    }

    /// Takes nine overlapping squares of each branch as far as they reach, if that is not too far,
    /// and then the four squares that their central halves make the rest of the way.
    #[inline(always)]
    fn compute(
        &mut self,
        batch: &mut Batch,
        generations: u64,
        lower: &mut [Frame],
        new: &mut NewRecords,
    ) -> Result<(), Stop> {
        if self.work.computed() >= self.work_limit || self.progress.is_cancelled() {
            return Err(Stop::Interrupted);
        }
        let Batch { branches, nines, halfway, fours, quarters, futures } = batch;
        if lower.is_empty() {
            return self.run_twigs(branches, generations, new, futures);
        }
        branches.iter().for_each(|&id| self.store.prefetch_branches(self.store.quarters(id)));
        let first_stage = reach(LEAF_LEVEL + lower.len() as Level);
        if generations <= reach(TWIG) && lower.len() == 1 {
            self.run_boughs(branches, generations, new, quarters)?;
        } else {
            let rest = if generations > first_stage {
                self.join_nines(branches, new, nines)?;
                self.futures(nines, first_stage, lower, new, halfway)?;
                generations - first_stage
            } else {
                self.join_centres(branches, new, halfway)?;
                generations
            };
            new.branches.clear();
            halfway.as_chunks().0.iter().for_each(|&nine| new.branches.extend(four_squares(nine).map(Branch::new)));
            self.store.join_all(&new.branches, fours)?;
            self.futures(fours, rest, lower, new, quarters)?;
        }
        refill(&mut new.branches, quarters.as_chunks().0.iter().copied().map(Branch::new));
        self.store.join_all(&new.branches, futures)?;
        self.work.branches += branches.len() as u64;
        Ok(())
    }

    /// Lists the nine squares of each branch. Those in the corners are its quarters, and need no search.
    #[inline(always)]
    fn join_nines(&mut self, branches: &[Id], new: &mut NewRecords, nines: &mut Vec<Id>) -> Result<(), Stop> {
        new.branches.clear();
        for &id in branches {
            let [_, n, _, w, centre, e, _, s, _] = self.nine_squares(id);
            new.branches.extend([n, w, centre, e, s].map(Branch::new));
        }
        self.store.join_all(&new.branches, nines)?;
        nines.resize(9 * branches.len(), Id::EMPTY);
        for (index, &id) in branches.iter().enumerate().rev() {
            let ([nw, ne, sw, se], [n, w, centre, e, s]) = (self.store.quarters(id), nines.as_chunks().0[index]);
            nines.as_chunks_mut().0[index] = [nw, n, ne, w, centre, e, sw, s, se];
        }
        Ok(())
    }

    /// Lists the central halves of the nine squares of each branch, as they are now.
    fn join_centres(&mut self, branches: &[Id], new: &mut NewRecords, centres: &mut Vec<Id>) -> Result<(), Stop> {
        new.branches.clear();
        for &id in branches {
            new.branches.extend(self.nine_squares(id).map(|square| Branch::new(self.store.inner(square))));
        }
        self.store.join_all(&new.branches, centres)
    }

    fn run_twigs(&mut self, twigs: &[Id], generations: u64, new: &mut NewRecords, futures: &mut Vec<Id>) -> Result<(), Stop> {
        twigs.iter().for_each(|&id| self.store.prefetch_leaves(self.store.quarters(id)));
        new.leaves.resize(twigs.len(), Leaf::zeroed());
        for (&id, future) in twigs.iter().zip(&mut new.leaves) {
            self.runner.run(self.store.leaves_of(self.store.quarters(id)), generations, self.from_odd, future);
        }
        self.store.add_leaves(&new.leaves, futures)?;
        self.work.leaves += twigs.len() as u64;
        Ok(())
    }

    /// Lists the quarters of the futures of branches of twigs, within the kernel's reach.
    /// The centres on the way are leaves, which would cost more to look up than they could save.
    fn run_boughs(&mut self, boughs: &[Id], generations: u64, new: &mut NewRecords, quarters: &mut Vec<Id>) -> Result<(), Stop> {
        new.leaves.clear();
        new.leaves.resize(4 * boughs.len(), Leaf::zeroed());
        for &id in boughs {
            self.store.quarters(id).into_iter().for_each(|twig| self.store.prefetch_leaves(self.store.quarters(twig)));
        }
        for (&id, futures) in boughs.iter().zip(new.leaves.chunks_mut(4)) {
            let centres = self.nine_squares(id).map(|square| Leaf::centre(self.store.leaves_of(square)));
            for (leaves, future) in four_squares(centres.each_ref()).into_iter().zip(futures) {
                if !leaves.iter().all(|leaf| leaf.is_empty()) {
                    self.work.leaves += 1;
                    self.runner.run(leaves, generations, self.from_odd, future);
                }
            }
        }
        self.store.add_leaves(&new.leaves, quarters)
    }

    /// The squares of half a branch's side that lie a quarter of its side apart, in reading order.
    #[inline(always)]
    fn nine_squares(&self, id: Id) -> [Quarters; 9] {
        let [nw, ne, sw, se] = self.store.quarters(id);
        let [nw, ne, sw, se] =
            [self.store.quarters(nw), self.store.quarters(ne), self.store.quarters(sw), self.store.quarters(se)];
        let beside = |west: Quarters, east: Quarters| [west[1], east[0], west[3], east[2]];
        let above = |north: Quarters, south: Quarters| [north[2], north[3], south[0], south[1]];
        let (n, s) = (beside(nw, ne), beside(sw, se));
        [nw, n, ne, above(nw, sw), above(n, s), above(ne, se), sw, s, se]
    }
}

/// The four overlapping squares of two by two in one of three by three.
#[inline(always)]
fn four_squares<T: Copy>([nw, n, ne, w, centre, e, sw, s, se]: [T; 9]) -> [[T; 4]; 4] {
    [[nw, n, w, centre], [n, ne, centre, e], [w, centre, sw, s], [centre, e, s, se]]
}

#[inline(always)]
fn refill<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) {
    list.clear();
    list.extend(items);
}

/// A filter with no branch to mispredict.
#[inline(always)]
fn select(list: &mut Vec<u32>, items: impl ExactSizeIterator<Item = u32>, mut passes: impl FnMut(u32) -> bool) {
    list.resize(items.len(), 0);
    let (places, mut passed) = (&mut list[..], 0);
    for item in items {
        places[passed] = item;
        passed += usize::from(passes(item));
    }
    list.truncate(passed);
}
