//! The recursion that finds a branch's future from the futures of smaller ones.

use super::leaf::{self, Kernel, Leaf};
use super::store::{EarlyResult, Id, Quarters, Store};
use super::table::Record;
use super::{Root, Stop, Work};
use crate::progress::Progress;
use crate::world::{LEAF_LEVEL, Level};

/// The level of a branch of four leaves.
pub(super) const TWIG: Level = LEAF_LEVEL + 1;

/// The most generations that a branch can foresee: as many as there are cells around its central half.
const fn reach(level: Level) -> u64 {
    1 << (level - 2)
}

/// One attempt at one step.
pub(super) struct Stepper<'a> {
    pub(super) store: &'a mut Store,
    pub(super) kernel: &'a Kernel,
    /// Whether this is the single generation that brings a strobing rule to an even one.
    pub(super) from_odd: bool,
    pub(super) work: &'a mut Work,
    /// The value of [`Work::computed`] at which to stop.
    pub(super) work_limit: u64,
    pub(super) progress: &'a Progress,
    /// After a stop, the nodes through which the next attempt will find its way back to the same place.
    pub(super) trail: &'a mut Vec<Id>,
}

impl Stepper<'_> {
    /// The smallest root that holds the pattern so many generations later.
    pub(super) fn advance(&mut self, mut root: Root, generations: u64) -> Result<Root, Stop> {
        // The result is half as wide as its branch, and must hold all that light can reach.
        let level = root.level.max(generations.next_power_of_two().ilog2() + 1) + 2;
        while root.level < level {
            root = Root { id: self.store.surround(root.id)?, level: root.level + 1 };
        }
        root = Root { id: self.early_result(root.id, level, generations)?, level: level - 1 };
        self.trail.push(root.id);
        while root.level > TWIG && self.store.has_empty_rim(root.id) {
            let inner = self.store.inner(self.store.quarters(root.id));
            root = Root { id: self.store.join(inner)?, level: root.level - 1 };
        }
        Ok(root)
    }

    /// The central halves of branches, from 1 to [`reach`] generations later.
    #[inline(always)]
    fn futures<const N: usize>(&mut self, ids: [Id; N], level: Level, generations: u64) -> Result<[Id; N], Stop> {
        let mut futures = [Id::EMPTY; N];
        for index in 0..N {
            let future = match generations == reach(level) {
                true => self.result(ids[index], level),
                false => self.early_result(ids[index], level, generations),
            };
            futures[index] = future.inspect_err(|_| self.leave_trail(&ids, &futures))?;
        }
        Ok(futures)
    }

    #[inline(always)]
    fn result(&mut self, id: Id, level: Level) -> Result<Id, Stop> {
        match self.store.branch(id).result {
            Id::UNKNOWN => self.compute_result(id, level),
            known => {
                self.work.hits += 1;
                Ok(known)
            }
        }
    }

    fn compute_result(&mut self, id: Id, level: Level) -> Result<Id, Stop> {
        let result = match level {
            TWIG => self.run_twig(id, reach(TWIG))?,
            _ => self.in_two_stages(id, level, reach(level - 1))?,
        };
        self.store.set_result(id, result);
        Ok(result)
    }

    fn early_result(&mut self, id: Id, level: Level, generations: u64) -> Result<Id, Stop> {
        let mut early = EarlyResult { span: 2 * generations + u64::from(self.from_odd), branch: id, result: id };
        let known = if id == Id::EMPTY { Ok(0) } else { self.store.early.find(&early, early.hash()) };
        if let Ok(number) = known {
            self.work.hits += 1;
            return Ok(self.store.early[number as usize].result);
        }
        early.result = match level {
            TWIG => self.run_twig(id, generations)?,
            _ if generations > reach(level - 1) => self.in_two_stages(id, level, generations - reach(level - 1))?,
            _ => self.in_one_stage(id, level, generations)?,
        };
        self.store.early.intern(&early, early.hash())?;
        Ok(early.result)
    }

    fn run_twig(&mut self, id: Id, generations: u64) -> Result<Id, Stop> {
        self.work.leaves += 1;
        let leaves = self.store.quarters(id).map(|id| self.store.leaf(id));
        let leaf = self.kernel.run(leaves, generations, self.from_odd);
        self.store.add_leaf(&leaf)
    }

    /// Takes nine overlapping squares as far as they reach, then the four that their results make `rest` further.
    #[inline(always)]
    fn in_two_stages(&mut self, id: Id, level: Level, rest: u64) -> Result<Id, Stop> {
        self.count_branch()?;
        let [nw, ne, sw, se] = self.store.quarters(id);
        let [_, n, _, w, centre, e, _, s, _] = self.nine_squares(id);
        let [n, w, centre, e, s] = self.store.join_all([n, w, centre, e, s])?;
        let nine = [nw, n, ne, w, centre, e, sw, s, se];
        let halfway = self.futures(nine, level - 1, reach(level - 1))?;
        self.last_stage(halfway, level, rest).inspect_err(|_| self.leave_trail(&nine, &halfway))
    }

    /// Like [`Stepper::in_two_stages`], but no time passes in the first.
    fn in_one_stage(&mut self, id: Id, level: Level, generations: u64) -> Result<Id, Stop> {
        self.count_branch()?;
        let nine = self.nine_squares(id);
        if level > TWIG + 1 {
            let centres = self.store.join_all(nine.map(|square| self.store.inner(square)))?;
            return self.last_stage(centres, level, generations);
        }
        // These centres are leaves, which cost more to look up than to run.
        let centres: [Leaf; 9] = nine.map(|square| leaf::centre(square.map(|id| self.store.leaf(id))));
        let mut quarters = [Id::EMPTY; 4];
        for (quarter, leaves) in quarters.iter_mut().zip(four_squares(centres.each_ref())) {
            if !leaves.iter().all(|leaf| leaf.is_empty()) {
                self.work.leaves += 1;
                *quarter = self.store.add_leaf(&self.kernel.run(leaves, generations, self.from_odd))?;
            }
        }
        self.store.join(quarters)
    }

    #[inline(always)]
    fn last_stage(&mut self, nine: [Id; 9], level: Level, generations: u64) -> Result<Id, Stop> {
        let four = self.store.join_all(four_squares(nine))?;
        let quarters = self.futures(four, level - 1, generations)?;
        self.store.join(quarters).inspect_err(|_| self.leave_trail(&four, &quarters))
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

    #[inline(always)]
    fn count_branch(&mut self) -> Result<(), Stop> {
        if self.work.computed() >= self.work_limit || self.progress.is_cancelled() {
            return Err(Stop::Interrupted);
        }
        self.work.branches += 1;
        Ok(())
    }

    #[cold]
    fn leave_trail(&mut self, branches: &[Id], futures: &[Id]) {
        self.trail.extend(branches.iter().chain(futures));
    }
}

/// The four overlapping squares of two by two in one of three by three.
#[inline(always)]
fn four_squares<T: Copy>([nw, n, ne, w, centre, e, sw, s, se]: [T; 9]) -> [[T; 4]; 4] {
    [[nw, n, w, centre], [n, ne, centre, e], [w, centre, sw, s], [centre, e, s, se]]
}
