//! The nodes, each kept once, and what is known of their futures.

use bytemuck::{Pod, Zeroable};

use super::Stop;
use super::leaf::Leaf;
use super::table::{Record, Table, mix};

/// A node: nothing, or the number of a leaf or of a branch. Nodes with the same cells have the same id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
        Id(number | Id::LEAF_FLAG)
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

/// North-west, north-east, south-west, south-east.
pub(super) type Quarters = [Id; 4];

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Branch {
    pub(super) quarters: Quarters,
    /// The central half, a quarter of the side in generations later.
    pub(super) result: Id,
}

impl Record for Branch {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [north, south] = bytemuck::cast(self.quarters);
        mix(north, south)
    }

    #[inline(always)]
    fn has_key_of(&self, other: &Branch) -> bool {
        self.quarters == other.quarters
    }
}

/// The central half of a branch after fewer generations than its own result stands for.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct EarlyResult {
    /// Twice the generations, and one more if they start at an odd one of a strobing rule.
    pub(super) span: u64,
    pub(super) branch: Id,
    pub(super) result: Id,
}

impl Record for EarlyResult {
    fn hash(&self) -> u64 {
        mix(self.span, self.branch.0.into())
    }

    fn has_key_of(&self, other: &EarlyResult) -> bool {
        (self.span, self.branch) == (other.span, other.branch)
    }
}

// SAFETY: each is made of whole numbers only, with no padding.
unsafe impl Zeroable for Id {}
unsafe impl Pod for Id {}
unsafe impl Zeroable for Branch {}
unsafe impl Pod for Branch {}
unsafe impl Zeroable for EarlyResult {}
unsafe impl Pod for EarlyResult {}

#[derive(Default)]
pub(super) struct Store {
    pub(super) leaves: Table<Leaf>,
    /// A branch always comes after its quarters.
    pub(super) branches: Table<Branch>,
    pub(super) early: Table<EarlyResult>,
}

impl Store {
    #[inline(always)]
    pub(super) fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves[id.number()]
    }

    #[inline(always)]
    pub(super) fn branch(&self, id: Id) -> &Branch {
        &self.branches[id.0 as usize]
    }

    #[inline(always)]
    pub(super) fn quarters(&self, id: Id) -> Quarters {
        self.branch(id).quarters
    }

    #[inline(always)]
    pub(super) fn set_result(&mut self, id: Id, result: Id) {
        self.branches[id.0 as usize].result = result;
    }

    #[inline(always)]
    pub(super) fn add_leaf(&mut self, leaf: &Leaf) -> Result<Id, Stop> {
        if leaf.is_empty() { Ok(Id::EMPTY) } else { self.leaves.intern(leaf, leaf.hash()).map(Id::of_leaf) }
    }

    #[inline(always)]
    pub(super) fn join(&mut self, quarters: Quarters) -> Result<Id, Stop> {
        self.join_all([quarters]).map(|[id]| id)
    }

    /// Joins several at once, so that their waits for memory overlap.
    #[inline(always)]
    pub(super) fn join_all<const N: usize>(&mut self, all: [Quarters; N]) -> Result<[Id; N], Stop> {
        let branch = |quarters| Branch { quarters, result: Id::UNKNOWN };
        let mut hashes = [0; N];
        for index in 0..N {
            hashes[index] = branch(all[index]).hash();
            self.branches.prefetch_slot(hashes[index]);
        }
        let mut ids = [Id::EMPTY; N];
        for index in 0..N {
            if all[index] != [Id::EMPTY; 4] {
                ids[index] = Id::of_branch(self.branches.intern(&branch(all[index]), hashes[index])?);
            }
        }
        Ok(ids)
    }

    /// The quarters of the central half of four branches.
    #[inline(always)]
    pub(super) fn inner(&self, quarters: Quarters) -> Quarters {
        std::array::from_fn(|quarter| self.quarters(quarters[quarter])[3 - quarter])
    }

    /// The branch twice as wide that has this one in its middle.
    pub(super) fn surround(&mut self, id: Id) -> Result<Id, Stop> {
        let mut corners = [[Id::EMPTY; 4]; 4];
        for (quarter, part) in self.quarters(id).into_iter().enumerate() {
            corners[quarter][3 - quarter] = part;
        }
        let corners = self.join_all(corners)?;
        self.join(corners)
    }

    /// Whether a branch of branches has no cell outside its central half.
    pub(super) fn has_empty_rim(&self, id: Id) -> bool {
        self.quarters(id).into_iter().enumerate().all(|(quarter, part)| {
            self.quarters(part).into_iter().enumerate().all(|(index, id)| index == 3 - quarter || id == Id::EMPTY)
        })
    }
}
