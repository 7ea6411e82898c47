//! The results of steps that have been taken before, for rules whose steps are costly.
//!
//! Sleep serves only periods that divide two steps. Most rules with Hensel letters leave oscillators of other periods,
//! and ships, which keep their tiles awake for ever. But such a tile meets the same few windows again and again, so
//! the result for a window is stored when that window comes up for the second time. Chaos therefore stores nothing.
//! Threads only read the cache; it is filled between steps.

use std::hash::BuildHasher;

use bytemuck::cast;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::engine::simd::{LANES, VECTOR_BYTES, Vector};

/// A digest of a window. Its lowest bits hold exactly what a comparison of cells would not check: the window's height,
/// the generations of the step, and the parity of the first.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct WindowKey(u32);

impl WindowKey {
    const EXACT_BITS: u32 = 7;

    #[inline(always)]
    pub(super) fn of<V: Vector>(window: &[V], generations: usize, is_odd: bool) -> WindowKey {
        let mut folded = window[0];
        for &band in &window[1..] {
            folded = (folded.shift_up(13) | folded.shift_down(51)) ^ band;
        }
        let digest = FxBuildHasher.hash_one(folded.bytes()) as u32;
        let exact = usize::from(is_odd) << 6 | (generations - 1) << 3 | (window.len() - 1);
        WindowKey(digest << WindowKey::EXACT_BITS | exact as u32)
    }

    fn window_bands(self) -> usize {
        self.0 as usize % 8 + 1
    }
}

/// A window, and what its inner bands become.
#[derive(Clone, Copy)]
pub(super) struct CachedStep<'a> {
    window: &'a [StoredBand],
    pub(super) result: &'a [StoredBand],
}

impl CachedStep<'_> {
    /// Whether these bands start with the entry's window.
    #[inline(always)]
    pub(super) fn has_window<V: Vector>(self, bands: &[V]) -> bool {
        let mut differences = bands[0].splat(0);
        for (&band, stored) in bands.iter().zip(self.window) {
            differences = differences | band ^ band.load(&stored.0);
        }
        differences.nonzero_bytes() == 0
    }
}

#[repr(align(64))]
pub(super) struct StoredBand(pub(super) [u8; VECTOR_BYTES]);

#[derive(Default)]
pub(super) struct StepCache {
    /// Each entry is the bands of a window, and then those of its result, which are two fewer.
    bands: Vec<StoredBand>,
    starts: FxHashMap<WindowKey, u32>,
    /// Recent keys that were not found, each at the place that its digest names.
    missed: Vec<WindowKey>,
}

impl StepCache {
    /// How many steps of all awake tiles `missed` has room for, which bounds the periods that are noticed.
    const STEPS_REMEMBERED: usize = 64;
    const MOST_MEMORY: usize = 64 << 20;

    /// The entry with this key, whose memory is asked for. Its window may be another with the same digest.
    #[inline(always)]
    pub(super) fn entry<V: Vector>(&self, key: WindowKey, zero: V) -> Option<CachedStep<'_>> {
        let start = *self.starts.get(&key)? as usize;
        let bands = &self.bands[start..][..2 * key.window_bands() - 2];
        for band in bands {
            zero.prefetch(band);
        }
        let (window, result) = bands.split_at(key.window_bands());
        Some(CachedStep { window, result })
    }

    /// Prepares for the misses of a step, within that many bytes. Half of them are for the bands.
    pub(super) fn make_room(&mut self, tasks: usize, memory: usize) {
        let memory = memory.min(StepCache::MOST_MEMORY);
        if self.bands.capacity() * VECTOR_BYTES > memory {
            *self = StepCache::default();
        }
        let wanted = (tasks * StepCache::STEPS_REMEMBERED).min(memory / 64).next_power_of_two();
        if self.missed.len() < wanted {
            self.missed = vec![WindowKey::default(); wanted];
        }
        if self.bands.capacity() == 0 && self.bands.try_reserve_exact(memory / 2 / VECTOR_BYTES).is_ok() {
            crate::huge_pages::advise(&self.bands);
        }
    }

    /// Notes a miss, and tells whether the same window has missed before.
    pub(super) fn has_missed_before(&mut self, key: WindowKey) -> bool {
        let place = (key.0 >> WindowKey::EXACT_BITS) as usize & (self.missed.len() - 1);
        std::mem::replace(&mut self.missed[place], key) == key
    }

    /// A full cache starts afresh.
    #[inline(always)]
    pub(super) fn store<V: Vector>(&mut self, key: WindowKey, window: &[V], result: &[u64]) {
        let needed = 2 * window.len() - 2;
        if self.bands.len() + needed > self.bands.capacity() {
            self.bands.clear();
            self.starts.clear();
        }
        if needed <= self.bands.capacity() && !self.starts.contains_key(&key) {
            self.starts.insert(key, self.bands.len() as u32);
            for band in window {
                self.bands.push(StoredBand(band.bytes()));
            }
            self.bands.extend(result.as_chunks::<LANES>().0.iter().map(|&rows| StoredBand(cast(rows))));
        }
    }
}
