//! A hash index from a record's hash to its number.

use std::io;

use super::buffer::Buffer;

const BUCKET_SLOTS: usize = 8;

/// Slots fill from the front; a free one is zero. A full bucket overflows into the next.
type Bucket = [u32; BUCKET_SLOTS];

/// A slot holds a number, and in the bits to spare a piece of the hash, its tag.
/// So a search seldom reads a record that it does not want.
#[derive(Default)]
pub(super) struct Index {
    buckets: Buffer<Bucket>,
    tag_mask: u32,
}

impl Index {
    const SLOTS_PER_RECORD: usize = 2;
    pub(super) const BYTES_PER_RECORD: usize = Index::SLOTS_PER_RECORD * size_of::<u32>();

    /// An index for the numbers below `capacity`, which is at most 2^31.
    pub(super) fn new(capacity: usize) -> io::Result<Index> {
        let buckets = Buffer::zeroed((capacity * Index::SLOTS_PER_RECORD).div_ceil(BUCKET_SLOTS))?;
        Ok(Index { buckets, tag_mask: !(capacity.next_power_of_two() - 1) as u32 })
    }

    pub(super) fn is_allocated(&self) -> bool {
        !self.buckets.is_empty()
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        self.buckets.prefetch(self.home(hash));
    }

    /// Guesses the number with this hash, or 0 if there is none. The guess is nearly always right, and needs no branch.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u64) -> u32 {
        self.matches(&self.buckets[self.home(hash)], hash)
            .fold(0, |guess, (number, is_match)| guess | if is_match { number } else { 0 })
    }

    /// The number with this hash that passes the test.
    #[inline(always)]
    pub(super) fn find(&self, hash: u64, is_wanted: impl Fn(u32) -> bool) -> Option<u32> {
        let mut place = self.home(hash);
        loop {
            let bucket = &self.buckets[place];
            if self.matches(bucket, hash).fold(false, |any, (_, is_match)| any | is_match) {
                for (number, is_match) in self.matches(bucket, hash) {
                    if is_match && is_wanted(number) {
                        return Some(number);
                    }
                }
            }
            if bucket[BUCKET_SLOTS - 1] == 0 {
                return None;
            }
            place = self.after(place);
        }
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, hash: u64, number: u32) {
        let mut place = self.home(hash);
        let slot = self.tag(hash) | number;
        while self.buckets[place][BUCKET_SLOTS - 1] != 0 {
            place = self.after(place);
        }
        let bucket = &mut self.buckets[place];
        let used: u32 = bucket.iter().map(|slot| slot >> 31).sum();
        bucket[used as usize % BUCKET_SLOTS] = slot;
    }

    /// Each slot without the tag of this hash, and whether it had that tag.
    #[inline(always)]
    fn matches(&self, bucket: &Bucket, hash: u64) -> impl Iterator<Item = (u32, bool)> {
        let tag = self.tag(hash);
        let tag_mask = self.tag_mask;
        bucket.iter().map(move |slot| (slot ^ tag, slot & tag_mask == tag))
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, place: usize) -> usize {
        if place + 1 == self.buckets.len() { 0 } else { place + 1 }
    }

    /// The piece of the hash that a slot keeps. The tag's top bit marks the slot as used.
    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        hash as u32 & self.tag_mask | 1 << 31
    }
}
