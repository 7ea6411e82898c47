//! Sharing the memory limit among the store's tables.

use std::array::from_fn;

use super::leaf::Leaf;
use super::stop::Stop;
use super::store::{Branch, EarlyResult, Id, Store};
use super::table::Table;
use crate::progress::Progress;

/// A number of records for each table: leaves, branches, early results.
pub(super) type Sizes = [usize; 3];

const FIRST_CAPACITIES: Sizes = [1 << 9, 1 << 11, 1 << 10];

impl<L: Leaf> Store<L> {
    const RECORD_BYTES: Sizes =
        [Table::<L>::BYTES_PER_RECORD, Table::<Branch>::BYTES_PER_RECORD, Table::<EarlyResult>::BYTES_PER_RECORD];

    pub(super) fn bytes(sizes: Sizes) -> usize {
        let tables = sizes.into_iter().zip(Self::RECORD_BYTES);
        tables.map(|(records, each)| records.saturating_mul(each)).fold(0, usize::saturating_add)
    }

    pub(super) fn lengths(&self) -> Sizes {
        [self.leaves.len(), self.branches.len(), self.early.len()]
    }

    pub(super) fn capacities(&self) -> Sizes {
        [self.leaves.capacity(), self.branches.capacity(), self.early.capacity()]
    }

    pub(super) fn truncate(&mut self, [leaves, branches, early]: Sizes) {
        self.leaves.truncate(leaves);
        self.branches.truncate(branches);
        self.early.truncate(early);
    }

    /// Readies the tables for searching.
    pub(super) fn reindex(&mut self, progress: &Progress) -> Result<(), Stop> {
        if !(self.leaves.has_index() && self.branches.has_index() && self.early.has_index()) {
            return Err(Stop::Full);
        }
        self.leaves.reindex(progress)?;
        self.branches.reindex(progress)?;
        self.early.reindex(progress)
    }

    /// Makes room within `limit` bytes without losing anything, if that can be done.
    /// Where the machine has less than the limit, the limit comes down to what it has given.
    pub(super) fn grow(&mut self, limit: &mut usize) -> bool {
        let lengths = self.lengths();
        let capacities = self.capacities();
        let doubled: Sizes = from_fn(|table| match lengths[table] < capacities[table] {
            true => capacities[table],
            false => (2 * capacities[table]).clamp(FIRST_CAPACITIES[table], Id::MAX_NUMBER),
        });
        let outcome = if lengths.contains(&Id::MAX_NUMBER) {
            Err(Stop::OutOfMemory)
        } else if Self::bytes(doubled) <= *limit {
            self.set_capacities(doubled)
        } else if Self::bytes(lengths) <= *limit / 4 * 3 {
            self.distribute(*limit, lengths)
        } else {
            return false;
        };
        outcome.inspect_err(|_| *limit = Self::bytes(lengths).min(*limit)).is_ok()
    }

    /// Gives the tables `limit` bytes: what they hold, and the rest mostly in proportion to their `demand`.
    pub(super) fn distribute(&mut self, limit: usize, demand: Sizes) -> Result<(), Stop> {
        let lengths = self.lengths();
        let spare = limit.saturating_sub(Self::bytes(lengths)) as f64;
        let extra = |table: usize| {
            spare
                * (0.85 * demand[table] as f64 / Self::bytes(demand).max(1) as f64
                    + 0.05 / Self::RECORD_BYTES[table] as f64)
        };
        let extra: Sizes = from_fn(|table| extra(table) as usize);
        if extra.contains(&0) {
            return Err(Stop::OutOfMemory);
        }
        self.set_capacities(from_fn(|table| (lengths[table] + extra[table]).min(Id::MAX_NUMBER)))
    }

    fn set_capacities(&mut self, [leaves, branches, early]: Sizes) -> Result<(), Stop> {
        let refused = |_| Stop::OutOfMemory;
        self.leaves.set_capacity(leaves).map_err(refused)?;
        self.branches.set_capacity(branches).map_err(refused)?;
        self.early.set_capacity(early).map_err(refused)
    }
}
