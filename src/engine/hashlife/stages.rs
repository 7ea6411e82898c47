//! The half of the recursion that computes: the futures of a batch of branches, from those of smaller ones.

use bytemuck::Zeroable;

use super::Stop;
use super::leaf::Leaf;
use super::lists::{Batch, Frame, refill};
use super::step::{Attempt, reach};
use super::store::{Id, Quarters, Store};

impl Attempt<'_> {
    /// Takes nine overlapping squares of each branch as far as they reach, unless that is too far,
    /// and then the four squares that their central halves make the rest of the way.
    #[inline(always)]
    pub(super) fn compute(&mut self, batch: &mut Batch, generations: u64, lower: &mut [Frame]) -> Result<(), Stop> {
        let Batch { branches, nines, halfway, fours, quarters, futures } = batch;
        if lower.is_empty() {
            return self.run_twigs(branches, generations, futures);
        }
        branches.iter().for_each(|&id| self.store.prefetch_branches(self.store.quarters(id)));
        if generations > reach(lower) {
            self.join_nines(branches, nines)?;
            self.futures(nines, reach(lower), lower, halfway)?;
            self.join_fours(halfway, fours)?;
            self.futures(fours, generations - reach(lower), lower, quarters)?;
        } else if lower.len() > 1 {
            self.join_centres(branches, halfway)?;
            self.join_fours(halfway, fours)?;
            self.futures(fours, generations, lower, quarters)?;
        } else {
            self.run_quarters(branches, generations, quarters)?;
        }
        self.store.join_all(quarters.as_chunks().0, futures)?;
        self.work.branches += branches.len() as u64;
        Ok(())
    }

    /// Lists the nine squares of each branch. Those in the corners are its quarters, and need no search.
    #[inline(always)]
    fn join_nines(&mut self, branches: &[Id], nines: &mut Vec<Id>) -> Result<(), Stop> {
        self.drafts.branches.clear();
        for &id in branches {
            let [_, n, _, w, centre, e, _, s, _] = nine_squares(self.store, id);
            self.drafts.branches.extend_from_slice(&[n, w, centre, e, s]);
        }
        self.store.join_all(&self.drafts.branches, nines)?;
        // Spread from the back, so that no five are overwritten before they are read.
        nines.resize(9 * branches.len(), Id::EMPTY);
        for (index, &id) in branches.iter().enumerate().rev() {
            let ([nw, ne, sw, se], [n, w, centre, e, s]) = (self.store.quarters(id), nines.as_chunks().0[index]);
            nines.as_chunks_mut().0[index] = [nw, n, ne, w, centre, e, sw, s, se];
        }
        Ok(())
    }

    /// Lists the central halves of the nine squares of each branch, as they are now.
    fn join_centres(&mut self, branches: &[Id], centres: &mut Vec<Id>) -> Result<(), Stop> {
        self.drafts.branches.clear();
        for &id in branches {
            self.store.quarters(id).into_iter().for_each(|id| self.store.prefetch_branches(self.store.quarters(id)));
        }
        for &id in branches {
            let squares = nine_squares(self.store, id);
            self.drafts.branches.extend(squares.iter().map(|&square| self.store.inner(square)));
        }
        self.store.join_all(&self.drafts.branches, centres)
    }

    #[inline(always)]
    fn join_fours(&mut self, nines: &[Id], fours: &mut Vec<Id>) -> Result<(), Stop> {
        self.drafts.branches.clear();
        for &nine in nines.as_chunks().0 {
            self.drafts.branches.extend_from_slice(&four_squares(nine));
        }
        self.store.join_all(&self.drafts.branches, fours)
    }

    fn run_twigs(&mut self, twigs: &[Id], generations: u64, futures: &mut Vec<Id>) -> Result<(), Stop> {
        twigs.iter().for_each(|&id| self.store.prefetch_leaves(self.store.quarters(id)));
        self.drafts.leaves.resize(twigs.len(), Leaf::zeroed());
        for (&id, future) in twigs.iter().zip(&mut self.drafts.leaves) {
            self.runner.run(self.store.leaves_of(self.store.quarters(id)), generations, self.from_odd, future);
        }
        self.store.add_leaves(&self.drafts.leaves, futures)?;
        self.work.leaves += twigs.len() as u64;
        Ok(())
    }

    /// Lists the quarters of the futures of branches of four twigs, within a twig's reach.
    /// The centres on the way are leaves, which would cost more to look up than they could save.
    fn run_quarters(&mut self, branches: &[Id], generations: u64, quarters: &mut Vec<Id>) -> Result<(), Stop> {
        for &id in branches {
            self.store.quarters(id).into_iter().for_each(|id| self.store.prefetch_leaves(self.store.quarters(id)));
        }
        refill(&mut self.drafts.leaves, std::iter::repeat_n(Leaf::zeroed(), 4 * branches.len()));
        let (mut centres, mut runs) = ([Leaf::zeroed(); 9], 0);
        for (&id, futures) in branches.iter().zip(self.drafts.leaves.chunks_mut(4)) {
            for (centre, square) in centres.iter_mut().zip(nine_squares(self.store, id)) {
                *centre = Leaf::centre(self.store.leaves_of(square));
            }
            for (leaves, future) in four_squares(centres.each_ref()).into_iter().zip(futures) {
                if !leaves.iter().all(|leaf| leaf.is_empty()) {
                    self.runner.run(leaves, generations, self.from_odd, future);
                    runs += 1;
                }
            }
        }
        self.store.add_leaves(&self.drafts.leaves, quarters)?;
        self.work.leaves += runs;
        Ok(())
    }
}

/// The squares of half a branch's side that lie a quarter of its side apart, in reading order.
#[inline(always)]
fn nine_squares(store: &Store, id: Id) -> [Quarters; 9] {
    let [nw, ne, sw, se] = store.quarters(id);
    let [nw, ne, sw, se] = [store.quarters(nw), store.quarters(ne), store.quarters(sw), store.quarters(se)];
    let beside = |west: Quarters, east: Quarters| [west[1], east[0], west[3], east[2]];
    let above = |north: Quarters, south: Quarters| [north[2], north[3], south[0], south[1]];
    let (n, s) = (beside(nw, ne), beside(sw, se));
    [nw, n, ne, above(nw, sw), above(n, s), above(ne, se), sw, s, se]
}

/// The four overlapping squares of two by two in one of three by three.
#[inline(always)]
fn four_squares<T: Copy>([nw, n, ne, w, centre, e, sw, s, se]: [T; 9]) -> [[T; 4]; 4] {
    [[nw, n, w, centre], [n, ne, centre, e], [w, centre, sw, s], [centre, e, s, se]]
}
