//! One step of the whole pattern. The recursion alternates between looking futures up and computing the missing ones.

use super::leaf::Leaf;
use super::lists::{BranchBatch, RecursionLevel, Scratch, refill, refill_filtered};
use super::stop::Stop;
use super::store::{Branch, EarlyResult, Id, Memo, Quarters, Root, SMALLEST_ROOT, Store};
use crate::progress::Progress;
use crate::world::Level;

/// The most generations that a branch can foresee: as many as there are cells around its central half.
/// The recursion has a frame for each level from that of four leaves up to the branch's own.
fn reach<L: Leaf>(frames: &[RecursionLevel]) -> u64 {
    1 << (L::LEVEL + frames.len() as Level - 2)
}

/// One attempt at one step.
pub(super) struct StepAttempt<'a, L: Leaf> {
    pub(super) store: &'a mut Store<L>,
    pub(super) scratch: &'a mut Scratch<L>,
    pub(super) kernel: &'a L::Kernel,
    /// Whether this is the single generation that brings a strobing rule to an even one.
    pub(super) from_odd: bool,
    /// The most branches in a batch.
    pub(super) width: usize,
    /// Counts the nodes computed.
    pub(super) work: &'a mut u64,
    /// The value of `work` at which to stop.
    pub(super) work_limit: u64,
    pub(super) progress: &'a Progress,
}

impl<L: Leaf> StepAttempt<'_, L> {
    /// The smallest root that holds the pattern so many generations later. After a stop, `pinned` holds
    /// the nodes through which the next attempt will find its way back to the same place.
    pub(super) fn advance(
        mut self,
        root: Root,
        generations: u64,
        frames: &mut Vec<RecursionLevel>,
        pinned: &mut Vec<Id>,
    ) -> Result<Root, Stop> {
        // The future is half as wide as its branch, and must hold every cell that the pattern can reach in the time.
        let level = root.level.max(generations.next_power_of_two().ilog2() + 1) + 2;
        let id = (root.level..level).try_fold(root.id, |id, _| self.store.surround(id))?;
        frames.resize_with((level - L::LEVEL) as usize, RecursionLevel::default);
        let mut future = Vec::new();
        let outcome = self.futures(&[id], generations, frames, &mut future);
        pinned.extend(future.iter().chain([&id]));
        for stages in frames.iter_mut().map(|frame| frame.batch.drain()) {
            if outcome.is_err() {
                pinned.extend(stages);
            }
        }
        outcome?;
        self.trim(Root { id: future[0], level: level - 1 })
    }

    fn trim(&mut self, mut root: Root) -> Result<Root, Stop> {
        while root.level > SMALLEST_ROOT && self.store.has_empty_border(root.id) {
            let inner = self.store.inner(self.store.quarters(root.id));
            root = Root { id: self.store.join(inner)?, level: root.level - 1 };
        }
        Ok(root)
    }

    /// Lists the central halves of branches, from 1 to [`reach`] generations later; after a stop, those that are known.
    fn futures(
        &mut self,
        ids: &[Id],
        generations: u64,
        frames: &mut [RecursionLevel],
        futures: &mut Vec<Id>,
    ) -> Result<(), Stop> {
        if generations == reach::<L>(frames) {
            return self.look_up_or_compute::<Branch>(ids, bytemuck::cast_slice(ids), generations, frames, futures);
        }
        let span = 2 * generations + u64::from(self.from_odd);
        let keys: Vec<_> = ids.iter().map(|&id| (id, span)).collect();
        let mut memos = vec![0; ids.len()];
        self.store.early.intern_all(&keys, &mut memos)?;
        self.look_up_or_compute::<EarlyResult>(ids, &memos, generations, frames, futures)
    }

    /// Reads the futures from the memos of these numbers, and fills in those that are not known.
    fn look_up_or_compute<M: Memo>(
        &mut self,
        ids: &[Id],
        memos: &[u32],
        generations: u64,
        frames: &mut [RecursionLevel],
        futures: &mut Vec<Id>,
    ) -> Result<(), Stop> {
        let (RecursionLevel { unknown, distinct, batch }, lower) =
            frames.split_last_mut().expect("twigs end the recursion");
        let memo = |place: u32| memos[place as usize] as usize;
        let table = M::table(self.store);
        refill(futures, memos.iter().map(|&memo| *table[memo as usize].future()));
        refill_filtered(unknown, 0..ids.len() as u32, |place| futures[place as usize] == Id::UNKNOWN);
        // Each unknown memo is filled in for the moment, so that its branch is not listed twice.
        let mut swap = |place, id| std::mem::replace(table[memo(place)].future(), id);
        refill_filtered(distinct, unknown.iter().copied(), |place| swap(place, Id::EMPTY) == Id::UNKNOWN);
        for &place in &*distinct {
            swap(place, Id::UNKNOWN);
        }

        let outcome = distinct.chunks(self.width).try_for_each(|places| {
            if *self.work >= self.work_limit || self.progress.is_cancelled() {
                return Err(Stop::Interrupted);
            }
            refill(&mut batch.branches, places.iter().map(|&place| ids[place as usize]));
            self.compute(batch, generations, lower)?;
            let table = M::table(self.store);
            for (&place, &future) in places.iter().zip(&batch.futures) {
                *table[memo(place)].future() = future;
            }
            Ok(())
        });
        let table = M::table(self.store);
        for &place in &*unknown {
            futures[place as usize] = *table[memo(place)].future();
        }
        outcome
    }

    /// Advances nine overlapping squares of each branch by their full reach, or not at all if that is too far. The four
    /// squares that their central halves make then go the rest of the way.
    #[inline(always)]
    fn compute(&mut self, batch: &mut BranchBatch, generations: u64, lower: &mut [RecursionLevel]) -> Result<(), Stop> {
        let BranchBatch { branches, nines, halfway, fours, quarters, futures } = batch;
        if lower.is_empty() {
            return self.run_twigs(branches, generations, futures);
        }
        for &id in &*branches {
            self.store.prefetch_branches(self.store.quarters(id));
        }
        if generations > reach::<L>(lower) {
            self.join_nines(branches, nines)?;
            self.futures(nines, reach::<L>(lower), lower, halfway)?;
            self.join_fours(halfway, fours)?;
            self.futures(fours, generations - reach::<L>(lower), lower, quarters)?;
        } else if lower.len() > 1 {
            self.join_centres(branches, halfway)?;
            self.join_fours(halfway, fours)?;
            self.futures(fours, generations, lower, quarters)?;
        } else {
            self.run_quarters(branches, generations, quarters)?;
        }
        self.store.join_all(quarters.as_chunks().0, futures)?;
        *self.work += branches.len() as u64;
        Ok(())
    }

    /// Lists the nine squares of each branch. Those in the corners are its quarters, and need no search.
    #[inline(always)]
    fn join_nines(&mut self, branches: &[Id], nines: &mut Vec<Id>) -> Result<(), Stop> {
        self.scratch.branches.clear();
        for &id in branches {
            let [_, n, _, w, centre, e, _, s, _] = nine_squares(self.store, id);
            self.scratch.branches.extend_from_slice(&[n, w, centre, e, s]);
        }
        self.store.join_all(&self.scratch.branches, nines)?;
        // Each five become nine from the back of the list, so that none is overwritten before it is read.
        nines.resize(9 * branches.len(), Id::EMPTY);
        for (index, &id) in branches.iter().enumerate().rev() {
            let [nw, ne, sw, se] = self.store.quarters(id);
            let [n, w, centre, e, s] = nines.as_chunks().0[index];
            nines.as_chunks_mut().0[index] = [nw, n, ne, w, centre, e, sw, s, se];
        }
        Ok(())
    }

    /// Lists the central halves of the nine squares of each branch, as they are now.
    fn join_centres(&mut self, branches: &[Id], centres: &mut Vec<Id>) -> Result<(), Stop> {
        self.scratch.branches.clear();
        for &id in branches {
            for id in self.store.quarters(id) {
                self.store.prefetch_branches(self.store.quarters(id));
            }
        }
        for &id in branches {
            let squares = nine_squares(self.store, id);
            self.scratch.branches.extend(squares.iter().map(|&square| self.store.inner(square)));
        }
        self.store.join_all(&self.scratch.branches, centres)
    }

    #[inline(always)]
    fn join_fours(&mut self, nines: &[Id], fours: &mut Vec<Id>) -> Result<(), Stop> {
        self.scratch.branches.clear();
        for &nine in nines.as_chunks().0 {
            self.scratch.branches.extend_from_slice(&four_squares(nine));
        }
        self.store.join_all(&self.scratch.branches, fours)
    }

    fn run_twigs(&mut self, twigs: &[Id], generations: u64, futures: &mut Vec<Id>) -> Result<(), Stop> {
        for &id in twigs {
            self.store.prefetch_leaves(self.store.quarters(id));
        }
        self.scratch.leaves.resize(twigs.len(), L::zeroed());
        for (&id, future) in twigs.iter().zip(&mut self.scratch.leaves) {
            L::run(self.kernel, self.store.leaves_of(self.store.quarters(id)), generations, self.from_odd, future);
        }
        self.store.add_leaves(&self.scratch.leaves, futures)?;
        *self.work += twigs.len() as u64;
        Ok(())
    }

    /// Lists the quarters of the futures of branches of four twigs, within a twig's reach.
    /// The centres on the way are leaves, which would cost more to look up than they could save.
    fn run_quarters(&mut self, branches: &[Id], generations: u64, quarters: &mut Vec<Id>) -> Result<(), Stop> {
        for &id in branches {
            for id in self.store.quarters(id) {
                self.store.prefetch_leaves(self.store.quarters(id));
            }
        }
        refill(&mut self.scratch.leaves, std::iter::repeat_n(L::zeroed(), 4 * branches.len()));
        let mut centres = [L::zeroed(); 9];
        let mut runs = 0;
        for (&id, futures) in branches.iter().zip(self.scratch.leaves.chunks_mut(4)) {
            for (centre, square) in centres.iter_mut().zip(nine_squares(self.store, id)) {
                *centre = L::centre(self.store.leaves_of(square));
            }
            for (leaves, future) in four_squares(centres.each_ref()).into_iter().zip(futures) {
                if !leaves.iter().all(|leaf| leaf.is_empty()) {
                    L::run(self.kernel, leaves, generations, self.from_odd, future);
                    runs += 1;
                }
            }
        }
        self.store.add_leaves(&self.scratch.leaves, quarters)?;
        *self.work += runs;
        Ok(())
    }
}

/// The squares of half a branch's side that lie a quarter of its side apart, in reading order.
#[inline(always)]
fn nine_squares(store: &Store<impl Leaf>, id: Id) -> [Quarters; 9] {
    let [nw, ne, sw, se] = store.quarters(id);
    let [nw, ne, sw, se] = [store.quarters(nw), store.quarters(ne), store.quarters(sw), store.quarters(se)];
    let beside = |west: Quarters, east: Quarters| [west[1], east[0], west[3], east[2]];
    let above = |north: Quarters, south: Quarters| [north[2], north[3], south[0], south[1]];
    let n = beside(nw, ne);
    let s = beside(sw, se);
    [nw, n, ne, above(nw, sw), above(n, s), above(ne, se), sw, s, se]
}

/// The four overlapping squares of two by two in one of three by three.
#[inline(always)]
fn four_squares<T: Copy>([nw, n, ne, w, centre, e, sw, s, se]: [T; 9]) -> [[T; 4]; 4] {
    [[nw, n, w, centre], [n, ne, centre, e], [w, centre, sw, s], [centre, e, s, se]]
}
