//! The nodes, each kept once, and what is known of their futures.

use bytemuck::{Pod, Zeroable, cast};

use super::leaf::Leaf;
use super::stop::Stop;
use super::table::{Record, Table, mix};
use crate::world::{LEAF_LEVEL, Level, Rect};

/// A node: nothing, or the number of a leaf or of a branch. Nodes with the same cells have the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Id(u32);

impl Id {
    /// Empty space of any size. It reads as a leaf without cells, and as a branch that is its own child and result.
    pub(super) const EMPTY: Id = Id(0);
    /// A result that has not been computed.
    pub(super) const UNKNOWN: Id = Id(u32::MAX);
    const LEAF_FLAG: u32 = 1 << 31;
    pub(super) const MAX_NUMBER: usize = Id::LEAF_FLAG as usize - 2;

    pub(super) fn of_leaf(number: u32) -> Id {
        Id(number | (u32::from(number != 0) * Id::LEAF_FLAG))
    }

    pub(super) fn of_branch(number: u32) -> Id {
        Id(number)
    }

    pub(super) fn is_leaf(self) -> bool {
        self.0 & Id::LEAF_FLAG != 0
    }

    pub(super) fn number(self) -> usize {
        (self.0 & !Id::LEAF_FLAG) as usize
    }
}

/// The level of a branch of four of a pattern's leaves.
pub(super) const SMALLEST_ROOT: Level = LEAF_LEVEL + 1;

/// A branch whose centre is the origin's top left corner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Root {
    pub(super) id: Id,
    pub(super) level: Level,
}

impl Root {
    pub(super) const EMPTY: Root = Root { id: Id::EMPTY, level: SMALLEST_ROOT };

    pub(super) fn area(self) -> Rect {
        Rect::centred(1 << self.level, 1 << self.level)
    }
}

/// North-west, north-east, south-west, south-east.
pub(super) type Quarters = [Id; 4];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Branch {
    pub(super) quarters: Quarters,
    /// The central half, a quarter of the side in generations later.
    pub(super) result: Id,
}

impl Record for Branch {
    type Key = Quarters;

    #[inline(always)]
    fn new(&quarters: &Quarters) -> Branch {
        Branch { quarters, result: Id::UNKNOWN }
    }

    #[inline(always)]
    fn key(&self) -> Quarters {
        self.quarters
    }

    #[inline(always)]
    fn has_key(&self, &quarters: &Quarters) -> bool {
        cast::<_, u128>(self.quarters) == cast(quarters)
    }

    #[inline(always)]
    fn hash(&quarters: &Quarters) -> u64 {
        let [north, south] = cast(quarters);
        mix(north, south)
    }
}

/// The central half of a branch after fewer generations than its own result stands for.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct EarlyResult {
    /// Twice the generations, and one more if they start at an odd one of a strobing rule.
    pub(super) span: u64,
    pub(super) branch: Id,
    pub(super) result: Id,
}

impl Record for EarlyResult {
    /// The branch and the span.
    type Key = (Id, u64);

    /// Only the future of empty space is known from the start.
    fn new(&(branch, span): &(Id, u64)) -> EarlyResult {
        EarlyResult { span, branch, result: if branch == Id::EMPTY { Id::EMPTY } else { Id::UNKNOWN } }
    }

    fn key(&self) -> (Id, u64) {
        (self.branch, self.span)
    }

    fn has_key(&self, &(branch, span): &(Id, u64)) -> bool {
        (self.branch == branch) & (self.span == span)
    }

    fn hash(&(branch, span): &(Id, u64)) -> u64 {
        mix(span, branch.0.into())
    }
}

/// A record with a place for a future.
pub(super) trait Memo: Record {
    fn table<L>(store: &mut Store<L>) -> &mut [Self];

    fn future(&mut self) -> &mut Id;
}

impl Memo for Branch {
    #[inline(always)]
    fn table<L>(store: &mut Store<L>) -> &mut [Branch] {
        &mut store.branches
    }

    #[inline(always)]
    fn future(&mut self) -> &mut Id {
        &mut self.result
    }
}

impl Memo for EarlyResult {
    #[inline(always)]
    fn table<L>(store: &mut Store<L>) -> &mut [EarlyResult] {
        &mut store.early
    }

    #[inline(always)]
    fn future(&mut self) -> &mut Id {
        &mut self.result
    }
}

pub(super) struct Store<L> {
    pub(super) leaves: Table<L>,
    /// A branch always comes after its quarters.
    pub(super) branches: Table<Branch>,
    pub(super) early: Table<EarlyResult>,
}

impl<L: Leaf> Store<L> {
    pub(super) fn new() -> Store<L> {
        Store { leaves: Table::default(), branches: Table::default(), early: Table::default() }
    }

    #[inline(always)]
    pub(super) fn leaf(&self, id: Id) -> &L {
        &self.leaves[id.number()]
    }

    #[inline(always)]
    pub(super) fn quarters(&self, id: Id) -> Quarters {
        self.branches[id.0 as usize].quarters
    }

    #[inline(always)]
    pub(super) fn leaves_of(&self, [nw, ne, sw, se]: Quarters) -> [&L; 4] {
        [self.leaf(nw), self.leaf(ne), self.leaf(sw), self.leaf(se)]
    }

    #[inline(always)]
    pub(super) fn prefetch_branches(&self, ids: Quarters) {
        for id in ids {
            self.branches.prefetch(id.0 as usize);
        }
    }

    #[inline(always)]
    pub(super) fn prefetch_leaves(&self, ids: Quarters) {
        for id in ids {
            self.leaves.prefetch(id.number());
        }
    }

    pub(super) fn add_leaf(&mut self, leaf: &L) -> Result<Id, Stop> {
        self.leaves.intern(leaf).map(Id::of_leaf)
    }

    pub(super) fn add_leaves(&mut self, leaves: &[L], ids: &mut Vec<Id>) -> Result<(), Stop> {
        intern_ids(&mut self.leaves, leaves, ids)?;
        for id in ids {
            *id = Id::of_leaf(id.0);
        }
        Ok(())
    }

    pub(super) fn join(&mut self, quarters: Quarters) -> Result<Id, Stop> {
        self.branches.intern(&quarters).map(Id::of_branch)
    }

    pub(super) fn join_all(&mut self, branches: &[Quarters], ids: &mut Vec<Id>) -> Result<(), Stop> {
        intern_ids(&mut self.branches, branches, ids)
    }

    /// The quarters of the central half of four branches.
    #[inline(always)]
    pub(super) fn inner(&self, [nw, ne, sw, se]: Quarters) -> Quarters {
        [self.quarters(nw)[3], self.quarters(ne)[2], self.quarters(sw)[1], self.quarters(se)[0]]
    }

    /// The branch twice as wide that has this one in its middle.
    pub(super) fn surround(&mut self, id: Id) -> Result<Id, Stop> {
        let mut corners = self.quarters(id);
        for (quarter, corner) in corners.iter_mut().enumerate() {
            *corner = self.join(std::array::from_fn(|index| if index == 3 - quarter { *corner } else { Id::EMPTY }))?;
        }
        self.join(corners)
    }

    /// Whether a branch of branches has no cell outside its central half.
    pub(super) fn has_empty_border(&self, id: Id) -> bool {
        self.quarters(id).into_iter().enumerate().all(|(quarter, part)| {
            self.quarters(part).into_iter().enumerate().all(|(index, id)| index == 3 - quarter || id == Id::EMPTY)
        })
    }
}

/// Lists the records' numbers, or after a failure nothing.
#[inline(always)]
fn intern_ids<R: Record>(table: &mut Table<R>, keys: &[R::Key], ids: &mut Vec<Id>) -> Result<(), Stop> {
    ids.resize(keys.len(), Id::EMPTY);
    table.intern_all(keys, bytemuck::cast_slice_mut(ids)).inspect_err(|_| ids.clear())
}
