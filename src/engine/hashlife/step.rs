//! One step of the whole pattern, and the half of the recursion that remembers.

use super::cache::Root;
use super::leaf::LeafRunner;
use super::lists::{Drafts, Frame, refill, sift};
use super::store::{Branch, EarlyResult, Id, Memo, Store};
use super::{Stop, Work};
use crate::progress::Progress;
use crate::world::{LEAF_LEVEL, Level};

/// The level of a branch of four leaves.
pub(super) const TWIG: Level = LEAF_LEVEL + 1;

/// The most generations that a branch can foresee: as many as there are cells around its central half.
/// The recursion has a frame for each level from [`TWIG`] up to the branch's own.
pub(super) fn reach(frames: &[Frame]) -> u64 {
    1 << (LEAF_LEVEL + frames.len() as Level - 2)
}

/// One attempt at one step.
pub(super) struct Attempt<'a> {
    pub(super) store: &'a mut Store,
    pub(super) drafts: &'a mut Drafts,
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
        root: Root,
        generations: u64,
        frames: &mut Vec<Frame>,
        trail: &mut Vec<Id>,
    ) -> Result<Root, Stop> {
        // The future is half as wide as its branch, and must hold all that light can reach.
        let level = root.level.max(generations.next_power_of_two().ilog2() + 1) + 2;
        let id = (root.level..level).try_fold(root.id, |id, _| self.store.surround(id))?;
        frames.resize_with((level - LEAF_LEVEL) as usize, Frame::default);
        let mut future = Vec::new();
        let outcome = self.futures(&[id], generations, frames, &mut future);
        trail.extend(future.iter().chain([&id]));
        for stages in frames.iter_mut().map(|frame| frame.batch.drain()) {
            if outcome.is_err() {
                trail.extend(stages);
            }
        }
        outcome?;
        self.trim(Root { id: future[0], level: level - 1 })
    }

    fn trim(&mut self, mut root: Root) -> Result<Root, Stop> {
        while root.level > TWIG && self.store.has_empty_rim(root.id) {
            let inner = self.store.inner(self.store.quarters(root.id));
            root = Root { id: self.store.join(inner)?, level: root.level - 1 };
        }
        Ok(root)
    }

    /// Lists the central halves of branches, from 1 to [`reach`] generations later; after a stop, those that are known.
    pub(super) fn futures(
        &mut self,
        ids: &[Id],
        generations: u64,
        frames: &mut [Frame],
        futures: &mut Vec<Id>,
    ) -> Result<(), Stop> {
        if generations == reach(frames) {
            return self.recall::<Branch>(ids, bytemuck::cast_slice(ids), generations, frames, futures);
        }
        let span = 2 * generations + u64::from(self.from_odd);
        let keys: Vec<_> = ids.iter().map(|&id| (id, span)).collect();
        let mut memos = vec![0; ids.len()];
        self.store.early.intern_all(&keys, &mut memos)?;
        self.recall::<EarlyResult>(ids, &memos, generations, frames, futures)
    }

    /// Reads the futures from the memos of these numbers, and fills in those that are not known.
    fn recall<M: Memo>(
        &mut self,
        ids: &[Id],
        memos: &[u32],
        generations: u64,
        frames: &mut [Frame],
        futures: &mut Vec<Id>,
    ) -> Result<(), Stop> {
        let (Frame { unknown, distinct, batch }, lower) = frames.split_last_mut().expect("twigs end the recursion");
        let memo = |place: u32| memos[place as usize] as usize;
        let table = M::table(self.store);
        refill(futures, memos.iter().map(|&memo| *table[memo as usize].future()));
        sift(unknown, 0..ids.len() as u32, |place| futures[place as usize] == Id::UNKNOWN);
        // Each is filled in for the moment, so that it is not listed twice.
        let mut swap = |place, id| std::mem::replace(table[memo(place)].future(), id);
        sift(distinct, unknown.iter().copied(), |place| swap(place, Id::EMPTY) == Id::UNKNOWN);
        distinct.iter().for_each(|&place| _ = swap(place, Id::UNKNOWN));

        let outcome = distinct.chunks(self.width).try_for_each(|places| {
            if self.work.computed() >= self.work_limit || self.progress.is_cancelled() {
                return Err(Stop::Interrupted);
            }
            refill(&mut batch.branches, places.iter().map(|&place| ids[place as usize]));
            self.compute(batch, generations, lower)?;
            let table = M::table(self.store);
            places.iter().zip(&batch.futures).for_each(|(&place, &future)| *table[memo(place)].future() = future);
            Ok(())
        });
        let table = M::table(self.store);
        unknown.iter().for_each(|&place| futures[place as usize] = *table[memo(place)].future());
        outcome
    }
}
