//! A set of records that are numbered in order of arrival.

use std::io;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use super::buffer::Buffer;
use super::index::Index;
use super::stop::Stop;
use crate::progress::Progress;

pub(in crate::engine) trait Record: Pod {
    /// The part that tells records apart.
    type Key;

    fn new(key: &Self::Key) -> Self;

    fn key(&self) -> Self::Key;

    /// Compares without a branch to mispredict.
    fn has_key(&self, key: &Self::Key) -> bool;

    fn hash(key: &Self::Key) -> u64;
}

/// Spreads two words over all the bits of one.
#[inline(always)]
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd1b5_4a32_d192_ed03);
    product as u64 ^ (product >> 64) as u64
}

/// Records in an array, and an index to them. Number 0 is all zeros.
pub(super) struct Table<R> {
    records: Buffer<R>,
    len: usize,
    index: Index,
    /// The records from this one on await [`Table::reindex`].
    indexed: usize,
    /// Working space of [`Table::intern_all`].
    hashes: Vec<u64>,
    misses: Vec<u32>,
}

impl<R> Default for Table<R> {
    fn default() -> Self {
        let (records, index, hashes, misses) = Default::default();
        Table { records, len: 0, index, indexed: 0, hashes, misses }
    }
}

impl<R: Record> Table<R> {
    pub(super) const BYTES_PER_RECORD: usize = size_of::<R>() + Index::BYTES_PER_RECORD;

    pub(super) fn capacity(&self) -> usize {
        self.records.len()
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, number: usize) {
        self.records.prefetch(number);
    }

    /// The number of the record with this key, which is added if there is none.
    pub(super) fn intern(&mut self, key: &R::Key) -> Result<u32, Stop> {
        self.intern_hashed(key, R::hash(key))
    }

    /// Interns many keys. After a failure the numbers mean nothing.
    ///
    /// The buckets of all keys are prefetched, then all the likely records, and only then are any compared. So the
    /// waits for memory overlap, and no mispredicted branch comes between them.
    #[inline(never)]
    pub(super) fn intern_all(&mut self, keys: &[R::Key], numbers: &mut [u32]) -> Result<(), Stop> {
        if self.hashes.len() < keys.len() {
            self.hashes.resize(keys.len(), 0);
            self.misses.resize(keys.len(), 0);
        }
        let hashes = &mut self.hashes[..keys.len()];
        let misses = &mut self.misses[..];
        for (hash, key) in hashes.iter_mut().zip(keys) {
            *hash = R::hash(key);
            self.index.prefetch(*hash);
        }
        for (number, &hash) in numbers.iter_mut().zip(&*hashes) {
            *number = self.index.guess(hash).min(self.len as u32 - 1);
            self.records.prefetch(*number as usize);
        }
        let records = &self.records[..];
        let mut missed = 0;
        for (place, (&number, key)) in numbers.iter().zip(keys).enumerate() {
            misses[missed] = place as u32;
            missed += usize::from(!records[number as usize].has_key(key));
        }
        for miss in 0..missed {
            let place = self.misses[miss] as usize;
            numbers[place] = self.intern_hashed(&keys[place], self.hashes[place])?;
        }
        Ok(())
    }

    #[inline(always)]
    fn intern_hashed(&mut self, key: &R::Key, hash: u64) -> Result<u32, Stop> {
        if let Some(number) = self.index.find(hash, |number| self.records[number as usize].has_key(key)) {
            return Ok(number);
        }
        let number = self.len;
        *self.records.get_mut(number).ok_or(Stop::Full)? = R::new(key);
        self.index.insert(hash, number as u32);
        self.len = number + 1;
        self.indexed = number + 1;
        Ok(number as u32)
    }

    /// Keeps the first records, which may have been changed.
    pub(super) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
        self.drop_index();
    }

    /// Sets the number of records that fit, at least those that it has.
    pub(super) fn set_capacity(&mut self, capacity: usize) -> io::Result<()> {
        if capacity != self.capacity() {
            self.drop_index();
            self.records.resize(capacity)?;
            self.len = self.len.max(1);
        }
        if !self.has_index() {
            self.index = Index::new(capacity)?;
        }
        Ok(())
    }

    /// [`Table::truncate`] and a failed allocation leave the table without an index, until its capacity is set.
    pub(super) fn has_index(&self) -> bool {
        self.index.is_allocated()
    }

    /// Fills a new index, which must be done before a search. After a cancel it goes on where it stopped.
    pub(super) fn reindex(&mut self, progress: &Progress) -> Result<(), Stop> {
        const BATCH: usize = 128;
        while self.indexed < self.len {
            if progress.is_cancelled() {
                return Err(Stop::Interrupted);
            }
            let batch = self.indexed..self.len.min(self.indexed + BATCH);
            let mut hashes = [0; BATCH];
            for (hash, record) in hashes.iter_mut().zip(&self.records[batch.clone()]) {
                *hash = R::hash(&record.key());
                self.index.prefetch(*hash);
            }
            self.indexed = batch.end;
            for (number, hash) in batch.zip(hashes) {
                self.index.insert(hash, number as u32);
            }
        }
        Ok(())
    }

    fn drop_index(&mut self) {
        self.index = Index::default();
        self.indexed = 0;
    }
}

impl<R> Deref for Table<R> {
    type Target = [R];

    #[inline(always)]
    fn deref(&self) -> &[R] {
        &self.records[..self.len]
    }
}

impl<R> DerefMut for Table<R> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [R] {
        &mut self.records[..self.len]
    }
}
