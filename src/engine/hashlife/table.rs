//! A set of records that are numbered in order of arrival.

use std::io;

use bytemuck::Pod;

use super::Stop;
use super::buffer::Buffer;
use crate::progress::Progress;

pub(super) trait Record: Pod {
    /// A hash of the part that tells records apart.
    fn hash(&self) -> u64;

    fn has_key_of(&self, other: &Self) -> bool;
}

/// Spreads two words over all the bits of one.
#[inline(always)]
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd1b5_4a32_d192_ed03);
    product as u64 ^ (product >> 64) as u64
}

/// Records in an array, and an open-addressed index to them. Number 0 is all zeros.
///
/// A slot of the index is 32 bits: a record's number, and in the bits to spare a piece of its hash,
/// so that a search seldom reads a record that it does not want.
pub(super) struct Table<R> {
    records: Buffer<R>,
    len: usize,
    slots: Buffer<u32>,
    /// The bits of a slot that hold the number.
    number_mask: u32,
    /// The records from this one on await [`Table::reindex`].
    indexed: usize,
    /// Spares [`Table::intern_all`] an allocation.
    hashes: Vec<u64>,
}

impl<R> Default for Table<R> {
    fn default() -> Self {
        Table { records: Buffer::default(), len: 1, slots: Buffer::default(), number_mask: 0, indexed: 0, hashes: Vec::new() }
    }
}

impl<R: Record> Table<R> {
    const SLOTS_PER_RECORD: usize = 2;
    pub(super) const BYTES_PER_RECORD: usize = size_of::<R>() + Self::SLOTS_PER_RECORD * size_of::<u32>();

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn capacity(&self) -> usize {
        self.records.len()
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, number: usize) {
        self.records.prefetch(number);
    }

    /// The number of the record with this one's key, which is added if there is none.
    pub(super) fn intern(&mut self, record: &R) -> Result<u32, Stop> {
        self.intern_hashed(record, record.hash())
    }

    /// Interns many records, and lists their numbers. It goes over them three times, asking first for all
    /// the slots and then for all the likely records, so that the waits for memory overlap.
    #[inline(always)]
    pub(super) fn intern_all<T>(&mut self, records: &[R], list: &mut Vec<T>, name: impl Fn(u32) -> T) -> Result<(), Stop> {
        let mut hashes = std::mem::take(&mut self.hashes);
        hashes.clear();
        hashes.extend(records.iter().map(|record| {
            let hash = record.hash();
            self.slots.prefetch(self.home(hash));
            hash
        }));
        for &hash in &hashes {
            let place = self.home(hash);
            let number = (self.slots[place] ^ self.tag(hash)).min(self.slots[self.after(place)] ^ self.tag(hash));
            self.prefetch(std::hint::select_unpredictable(number <= self.number_mask, number, 0) as usize);
        }
        list.clear();
        for (record, &hash) in records.iter().zip(&hashes) {
            list.push(name(self.intern_hashed(record, hash)?));
        }
        self.hashes = hashes;
        Ok(())
    }

    #[inline(always)]
    fn intern_hashed(&mut self, record: &R, hash: u64) -> Result<u32, Stop> {
        let mut place = self.home(hash);
        while self.slots[place] != 0 {
            let number = self.slots[place] ^ self.tag(hash);
            if number <= self.number_mask && self.records[number as usize].has_key_of(record) {
                return Ok(number);
            }
            place = self.after(place);
        }
        let number = self.len;
        *self.records.get_mut(number).ok_or(Stop::Full)? = *record;
        self.slots[place] = self.tag(hash) | number as u32;
        self.len += 1;
        self.indexed = self.len;
        Ok(number as u32)
    }

    /// Keeps the records for which `keep`, given the number, has a new form. They are numbered anew, in order.
    pub(super) fn retain(&mut self, mut keep: impl FnMut(usize, &R) -> Option<R>) {
        let mut kept = 1;
        for number in 1..self.len {
            if let Some(record) = keep(number, &self.records[number]) {
                self.records[kept] = record;
                kept += 1;
            }
        }
        self.len = kept;
        self.slots = Buffer::default();
        self.indexed = 0;
    }

    /// Sets the number of records that fit, at least those that it has.
    pub(super) fn set_capacity(&mut self, capacity: usize) -> io::Result<()> {
        if capacity != self.capacity() {
            self.slots = Buffer::default();
            self.indexed = 0;
            self.records.resize(capacity)?;
        }
        if self.slots.is_empty() {
            self.slots = Buffer::zeroed(capacity * Self::SLOTS_PER_RECORD)?;
            self.number_mask = (capacity.next_power_of_two() - 1) as u32;
        }
        Ok(())
    }

    /// Whether there is an index at all. [`Table::retain`] and a failed allocation leave none.
    pub(super) fn has_slots(&self) -> bool {
        !self.slots.is_empty()
    }

    /// Fills a new index, which must be done before a search. After a cancel it goes on where it stopped.
    pub(super) fn reindex(&mut self, progress: &Progress) -> Result<(), Stop> {
        const BATCH: usize = 64;
        while self.indexed < self.len {
            if progress.is_cancelled() {
                return Err(Stop::Interrupted);
            }
            let batch = self.indexed..self.len.min(self.indexed + BATCH);
            let mut hashes = [0; BATCH];
            for (hash, record) in hashes.iter_mut().zip(&self.records[batch.clone()]) {
                *hash = record.hash();
                self.slots.prefetch(self.home(*hash));
            }
            self.indexed = batch.end;
            for (number, hash) in batch.zip(hashes) {
                let mut place = self.home(hash);
                while self.slots[place] != 0 {
                    place = self.after(place);
                }
                self.slots[place] = self.tag(hash) | number as u32;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, place: usize) -> usize {
        if place + 1 == self.slots.len() { 0 } else { place + 1 }
    }

    /// Never zero, which is a free slot.
    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        hash as u32 & !self.number_mask | 1 << 31
    }
}

impl<R> std::ops::Index<usize> for Table<R> {
    type Output = R;

    #[inline(always)]
    fn index(&self, number: usize) -> &R {
        &self.records[number]
    }
}

impl<R> std::ops::IndexMut<usize> for Table<R> {
    #[inline(always)]
    fn index_mut(&mut self, number: usize) -> &mut R {
        &mut self.records[number]
    }
}
